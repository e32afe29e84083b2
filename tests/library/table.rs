//! What happens at a real table: players leave, tie, and choose who starts.

use pig_engine::{
    Effect, Game, Heuristic::HoldAt, PositionError, Record, RecordError, SeededDice, Solver, Step,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::generate::{cases, house_rules, play_under, played, positions_of, rules};
use crate::records::any_record;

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
    fn seats_are_tied_if_a_game_that_no_throw_lost_ends_level(record in any_record()) {
        let (game, last) = (record.game(), record.replay().last());
        let best = game.scores().iter().max();
        let leaders: Vec<_> = (0..game.scores().len()).filter(|&seat| Some(&game.scores()[seat]) == best).collect();
        let was_lost = last.is_some_and(|(_, event)| event.effect == Effect::Lose);
        // A position does not say whether its very last turn held level or lost.
        prop_assume!(!(was_lost && game.winner() == Some(0) && game.round().is_some() && game.round() == game.rules().rounds()));
        let is_tie = game.winner().is_some() && leaders.len() > 1 && !was_lost;
        prop_assert_eq!(game.tied_seats().collect::<Vec<_>>(), if is_tie { leaders } else { vec![] });
    }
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
    assert!(two.to_string().contains("the other has won"));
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
