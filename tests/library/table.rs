//! What happens at a real table: players leave, tie, and choose who starts.

use std::collections::HashSet;

use pig_engine::{
    Effect, Game, Heuristic::HoldAt, PositionError, Record, RecordError, SeededDice, Solver, Step,
    StepError,
};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::generate::{cases, house_rules, play_under, played, positions_of, rules};
use crate::records::any_record;
use crate::text_forms::assert_refused;

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn the_others_keep_their_scores_and_their_order(
        play in play_under(house_rules(24, 3..=10_usize)),
        leaver: Index,
    ) {
        for before in positions_of(play).into_iter().filter(|game| game.winner().is_none()) {
            let (turn, players) = (before.turn(), before.scores().len());
            let seat = leaver.index(players);
            let mut after = before.without(seat)?;
            let mut others = before.scores().to_vec();
            others.remove(seat);
            prop_assert_eq!(after.scores(), &others[..]);
            prop_assert_eq!(after.rules().to_builder().players(players).build()?, before.rules());
            prop_assert_eq!(after.to_string().parse::<Game>()?, after);

            let new_seat = |old: usize| old - usize::from(old > seat);
            let memory = |game: Game| (game.turn().total(), game.can_hold(), game.safe_throws(), game.last_face());
            if seat != turn.seat() {
                prop_assert_eq!((after.turn().seat(), after.round()), (new_seat(turn.seat()), before.round()));
                prop_assert_eq!(memory(after), memory(before));
            } else if let Some(winner) = after.winner() {
                prop_assert_eq!(Some(&others[winner]), others.iter().max());
            } else {
                let round = before.round().map(|round| round + u32::from(seat + 1 == players));
                prop_assert_eq!((after.turn().seat(), after.turn().total(), after.round()), (new_seat((seat + 1) % players), 0, round));
            }

            // Some rules let nobody reach the goal, but a last round and fixed rounds always end.
            let must_end = after.round().is_some() || after.is_last_round();
            (0..4 * players).for_each(|_| _ = after.apply(Step::Pass));
            prop_assert!(after.winner().is_some() || !must_end, "{before}");
        }
    }

    #[test]
    fn the_smaller_game_can_be_played_to_its_end(
        play in play_under(house_rules(12, 3..=10_usize)),
        place: Index,
        leaver: Index,
    ) {
        let before = *place.get(&positions_of(play));
        let finishes = |mut game: Game| {
            let bots = vec![&HoldAt(1) as _; game.scores().len()];
            game.winner().is_some() || game.play(&bots, &mut SeededDice::new(1), drop).is_ok()
        };
        // Some rules let nobody reach the goal.
        prop_assume!(before.winner().is_none() && finishes(Game::new(before.rules())));
        prop_assert!(finishes(before.without(leaver.index(before.scores().len()))?), "{before}");
    }

    #[test]
    fn a_record_of_the_smaller_table_holds_the_present_turn_and_can_be_saved(record in any_record(), leaver: Index) {
        let seat = leaver.index(record.game().scores().len());
        let Ok(expected) = record.game().without(seat) else {
            prop_assert!(matches!(record.without(seat), Err(RecordError::Position(_))));
            return Ok(());
        };
        let smaller = record.without(seat)?;
        let kept = if seat == record.game().turn().seat() { 0 } else { record.throws() as usize };
        prop_assert_eq!((smaller.game(), smaller.throws() as usize), (&expected, kept));
        prop_assert_eq!(smaller.steps(), &record.steps()[record.steps().len() - kept..]);
        let others = record.names().iter().enumerate().filter(|name| name.0 != seat);
        prop_assert!(smaller.names().iter().eq(others.map(|name| name.1)));
        let saved: Record = smaller.to_string().parse()?;
        prop_assert_eq!((&saved, saved.warnings().count()), (&smaller, 0));
    }

    #[test]
    fn either_of_two_may_resign_at_any_time(play in play_under(house_rules(24, Just(2))), seat in 0..2_u8) {
        for before in positions_of(play).into_iter().filter(|game| game.winner().is_none()) {
            let (mut after, resigner) = (before, usize::from(seat));
            let event = after.apply(Step::Resign(seat))?;
            let at_stake = if resigner == before.turn().seat() { before.turn().total() } else { 0 };
            prop_assert_eq!((after.winner(), after.scores()), (Some(1 - resigner), before.scores()));
            prop_assert_eq!((event.seat, event.effect, event.winner), (resigner, Effect::Lose, after.winner()));
            prop_assert_eq!((event.lost, event.banked, event.score), (at_stake, 0, before.scores()[resigner]));
            prop_assert_eq!(after.apply(Step::Resign(1 - seat)), Err(StepError::GameOver));
        }
    }
}

#[test]
fn seats_are_tied_if_a_game_that_nobody_forfeited_ends_level() {
    let plays = play_under(prop_oneof![house_rules(12, Just(2)), house_rules(60, 1..=10_usize)]);
    let (mut runner, mut level_endings) = (TestRunner::new(cases(1)), HashSet::new());
    for _ in 0..2000 {
        let (start, steps) = plays.new_tree(&mut runner).unwrap().current();
        // Each step is tried beside a resignation by either seat.
        for (before, step) in positions_of((start, steps.clone())).into_iter().zip(steps) {
            for step in [step, Step::Resign(0), Step::Resign(1)] {
                let mut after = before;
                let Ok(event) = after.apply(step) else { continue };
                let (scores, was_lost) = (after.scores(), event.effect == Effect::Lose);
                let is_best = |&seat: &usize| scores.iter().all(|&other| other <= scores[seat]);
                let leaders: Vec<_> = (0..scores.len()).filter(is_best).collect();
                let ends_level = event.winner.is_some() && leaders.len() > 1;
                let tied = if ends_level && !was_lost { leaders } else { Vec::new() };
                assert_eq!(after.tied_seats().collect::<Vec<_>>(), tied, "{before}, {step}");
                if event.winner.is_some() {
                    assert_stored_in_fewest_words(after);
                }
                level_endings
                    .extend(ends_level.then_some((was_lost, step.to_string().starts_with('r'))));
            }
        }
    }
    assert_eq!(level_endings.len(), 3, "a tie-break, a losing throw and a resignation");
}

/// Its text gives it back, and has `by=forfeit` only if it would otherwise be refused or be a tie.
fn assert_stored_in_fewest_words(finished: Game) {
    let text = finished.to_string();
    assert_eq!(game(&text), finished);
    if let Some((start, end)) = text.split_once(" by=forfeit") {
        let shorter = format!("{start}{end}").parse::<Game>();
        assert!(shorter.ok().is_none_or(|game| game.tied_seats().count() > 0), "{text}");
    }
}

#[test]
fn forfeits_are_read_and_written_alike() {
    let forfeits = [
        ("scores=41,90 seat=1 total=27", "resign2"),
        ("rounds=2 any1:lose scores=5,5 seat=2 total=0 round=2", "1"),
        ("rounds=3 scores=9,0 seat=2 total=4 round=1", "resign2"),
        ("win=round scores=104,50 seat=2 total=0", "resign1"),
        ("press-your-luck scores=8,0 seat=2 total=5", "resign1"),
    ];
    let lines: Vec<_> = include_str!("../data/v7/games.txt").lines().collect();
    assert_eq!(lines.len(), forfeits.len());
    for (line, (before, step)) in lines.into_iter().zip(forfeits) {
        let mut after = game(before);
        after.apply(step.parse().unwrap()).unwrap();
        assert_eq!((after.to_string().as_str(), game(line)), (line, after));
    }

    let text = include_str!("../data/v7/record.pig");
    let record: Record = text.parse().unwrap();
    assert_eq!(record.game(), &game("scores=5,0 winner=2 by=forfeit"));
    assert_eq!((record.to_string().as_str(), record.warnings().count()), (text, 0));
}

#[test]
fn a_forfeit_needs_two_players_and_a_game_that_was_still_on() {
    assert_eq!(
        game("any1:lose scores=5,9 winner=1 BY=Forfeit"),
        game("any1:lose scores=5,9 winner=1")
    );
    assert_refused::<Game>(&[
        ("scores=100,0 winner=2 by=forfeit", "cannot have won"),
        ("players=3 scores=5,0,0 winner=2 by=forfeit", "cannot have won"),
        ("scores=5,0 winner=2 by=luck", "expected `by=forfeit`"),
        ("scores=5,0 seat=1 total=0 by=forfeit", "found `by=forfeit`"),
    ]);
    for (text, seat, error) in [
        ("players=1", 0, StepError::NobodyToResignTo),
        ("players=3", 2, StepError::TooManyToResign),
        ("players=2", 2, StepError::NoSuchSeat),
    ] {
        let mut game = Game::new(rules(text));
        assert_eq!((game.apply(Step::Resign(seat)), game), (Err(error), Game::new(rules(text))));
    }
    assert!(StepError::TooManyToResign.to_string().contains("`without`"));
    assert_refused::<Step>(&[("resign", "`resign1`"), ("resign0", "`resign1`")]);
}

#[test]
fn a_typed_resignation_may_stand_anywhere_and_is_no_decision() {
    let solution = Solver::new(rules("classic")).solve().unwrap();
    for typed in [
        "5 hold\n4 3 resign1",
        "5 hold\n4 3\nRESIGN1",
        "1\n5 hold resign1",
        "Ana: 5 hold\nBo: 4 3\nAna: resign1",
    ] {
        let record: Record = typed.parse().unwrap();
        assert_eq!((record.game().winner(), record.warnings().count()), (Some(1), 0), "{typed}");
        let decisions = solution.review(&record).unwrap().decisions();
        assert!(decisions.last().unwrap().index < record.steps().len() - 1);
    }
    assert_refused::<Record>(&[
        ("Ana: 5 hold\nBo: resign1", "line 2: found `Bo`"),
        ("Ana: 5 resign2", "line 1: found `resign2`"),
        ("Ana: resign9", "line 1: `resign9` is not possible here"),
    ]);
}

#[test]
fn if_the_opener_of_a_last_round_leaves_the_next_to_reach_the_goal_has_opened_it() {
    let before = game("win=last-turn players=4 scores=100,50,105,60 seat=4 total=0");
    let mut after = before.without(0).unwrap();
    let turns = [(); 2].map(|()| after.apply(Step::Pass).map(|event| (event.seat, event.winner)));
    // The player on 50 has moved since the leaver reached the goal, and now moves again.
    assert_eq!(turns, [Ok((2, None)), Ok((0, Some(1)))]);
}

#[test]
fn a_leaver_can_end_the_game_or_start_the_race_again() {
    for (before, seat, after) in [
        (
            "rounds=3 scores=5,9,40 seat=3 total=7 round=2",
            2,
            "rounds=3 scores=5,9 seat=1 total=0 round=3",
        ),
        (
            "rounds=3 scores=40,5,9 seat=1 total=7 round=3",
            0,
            "rounds=3 scores=5,9 seat=1 total=0 round=3",
        ),
        ("rounds=3 scores=5,9,40 seat=3 total=7 round=3", 2, "rounds=3 scores=5,9 winner=2"),
        ("rounds=3 scores=9,9,40 seat=3 total=7 round=3", 2, "rounds=3 scores=9,9 winner=1"),
        ("win=round scores=104,80,50 seat=3 total=7", 0, "win=round scores=80,50 seat=2 total=7"),
        ("win=round scores=104,80,50 seat=2 total=7", 1, "win=round scores=104,50 seat=2 total=0"),
        ("win=round scores=80,104,50 seat=3 total=7", 2, "win=round scores=80,104 winner=2"),
        (
            "win=last-turn scores=50,104,104 seat=1 total=7",
            0,
            "win=last-turn scores=104,104 winner=1",
        ),
        (
            "win=last-turn scores=104,50,104 seat=2 total=7",
            1,
            "win=last-turn scores=104,104 winner=2",
        ),
        (
            "win=last-turn scores=50,80,104 seat=1 total=7",
            0,
            "win=last-turn scores=80,104 seat=1 total=0",
        ),
    ] {
        assert_eq!(game(&format!("players=3 {before}")).without(seat), Ok(game(after)), "{before}");
    }
}

#[test]
fn after_the_only_leader_has_left_the_game_can_be_played_and_the_hint_chases_nobody() {
    let mut smaller =
        game("players=3 win=round scores=100,20,20 seat=2 total=30").without(0).unwrap();
    let advice = Solver::new(smaller.rules()).adviser().unwrap().advice(&smaller).unwrap();
    assert_eq!((smaller.is_last_round(), advice.best), (false, pig_engine::Action::Hold));
    let winner = smaller.play(&[&HoldAt(20), &HoldAt(20)], &mut SeededDice::new(1), drop).unwrap();
    assert!(smaller.scores()[winner] >= 100);
}

#[test]
fn nobody_leaves_a_table_of_two_or_a_finished_game() {
    let two = Game::new(rules("classic")).without(0).unwrap_err();
    assert!(matches!(two, PositionError::OnePlayerLeft { winner: 1, .. }));
    assert!(two.to_string().contains("the other has won: apply `Step::Resign`"));
    assert_eq!(Game::new(rules("players=1")).without(0), Err(PositionError::NoPlayerLeft));
    assert_eq!(game("players=3 scores=100,0,0 winner=1").without(1), Err(PositionError::GameOver));
    assert!(matches!(Game::new(rules("players=3")).without(3), Err(PositionError::Seat { .. })));
}

#[test]
fn records_that_start_in_a_later_round_are_read_and_written_alike() {
    let start =
        "rules: rounds=2 players=3\nname: Ana\nname: Bo\nname: Cy\n5 hold 6 hold 1 4 hold 3 2";
    for (more, leaver, stored) in [
        ("", 0, include_str!("../data/v6/record.pig")),
        (" hold 4", 2, include_str!("../data/v6/finished.pig")),
    ] {
        let smaller = format!("{start}{more}").parse::<Record>().unwrap().without(leaver).unwrap();
        assert_eq!((smaller.to_string().as_str(), stored.parse()), (stored, Ok(smaller.clone())));
        let solution = Solver::new(smaller.game().rules()).solve().unwrap();
        assert_eq!(
            solution.review(&smaller).unwrap().decisions().count(),
            usize::from(leaver == 0)
        );
    }
    for (text, cause) in [
        ("rules: rounds=2\nround: 3", "line 2: there is no such round"),
        ("\nround: 2\nfirst: 1", "line 2: there is no such round"),
        ("round: two", "line 1: found `round: two`"),
        ("pig-record 1\nscores: 5,0\nwinner: 1", "line 3: that seat cannot have won"),
    ] {
        let message = text.parse::<Record>().unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn a_record_can_start_at_any_turn_but_not_within_one() {
    let start = game("rounds=5 scores=21,8 seat=2 total=0 round=3");
    let record = Record::starting(start).unwrap();
    assert_eq!((record.game(), record.to_string().parse()), (&start, Ok(record.clone())));
    for text in ["scores=21,8 seat=2 total=4", "scores=100,8 winner=1"] {
        assert_eq!(Record::starting(game(text)), Err(RecordError::NotAtStartOfTurn));
    }
}

#[test]
fn only_a_tie_break_leaves_tied_seats() {
    for (text, steps, tied) in [
        ("rounds=1 players=4", "4 hold 5 hold 1 5 hold", &[1, 3][..]),
        ("rounds=1", "1 1", &[0, 1]),
        ("rounds=2", "5 hold 5 hold", &[]),
        ("rounds=1 players=1", "1", &[]),
        ("goal=5 win=last-turn", "1 5 hold 5 hold", &[0, 1]),
        ("goal=5 win=round", "5 hold 5 hold", &[0, 1]),
        ("press-your-luck", "4+4 hold 5+3 hold", &[0, 1]),
        ("press-your-luck", "3+4", &[]),
        ("goal=9 any1:lose", "5 hold 5 hold 1", &[]),
        ("rounds=1 any1:lose", "1", &[]),
        ("rounds=2 any1:lose", "5 hold 5 hold pass 1", &[]),
        ("rounds=1", "1 resign2", &[]),
        ("rounds=3 any1:lose", "5 hold 5 hold pass 1", &[]),
    ] {
        assert_eq!(played(rules(text), steps).tied_seats().collect::<Vec<_>>(), tied, "{text}");
    }
}

#[test]
fn a_start_that_costs_a_seat_a_turn_is_refused_or_named() {
    for text in ["win=round", "rounds=2"] {
        let error = Record::new(rules(text), 1).unwrap_err();
        assert!(
            error == RecordError::UnfairStart
                && error.to_string().contains("seat the starter first")
        );
        assert!(Record::at(rules(text), &[0, 0], 1).is_ok());
    }
    assert!(Record::new(rules("win=last-turn"), 1).is_ok());
    let typed = "rules: rounds=2\nfirst: 2\n5 hold\n4 hold\n3 hold";
    assert_eq!(typed.parse::<Record>().unwrap().game().winner(), Some(1));
    let message = format!("{typed}\n6 hold").parse::<Record>().unwrap_err().to_string();
    assert!(message.starts_with("line 6: ") && message.contains("leave out `first:`"), "{message}");
}

#[test]
fn players_may_be_named_like_the_header_lines_of_a_smaller_table() {
    for text in ["Round: 5 hold\nWinner: 1\nRound: 1", "Winner: 1\nRound: 5 hold\nWinner: 1"] {
        let record: Record = text.parse().unwrap();
        assert_eq!((record.steps().len(), record.game().scores().iter().sum()), (4, 5_u32));
    }
}
