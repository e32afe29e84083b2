//! Ties, forfeits and resignations.

use std::collections::HashSet;

use pig_engine::{Effect, Game, Step, StepError};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::generate::{cases, house_rules, play_under, played, positions_of, rules};
use crate::support::text::{assert_refused, game};

/// Its text gives it back, and has `by=forfeit` only if it would otherwise be refused or be a tie.
fn assert_stored_in_fewest_words(finished: Game) {
    let text = finished.to_string();
    assert_eq!(game(&text), finished);
    if let Some((start, end)) = text.split_once(" by=forfeit") {
        let shorter = format!("{start}{end}").parse::<Game>();
        assert!(shorter.ok().is_none_or(|game| game.tied_seats().count() > 0), "{text}");
    }
}

proptest! {
    #![proptest_config(cases(256))]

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
fn a_forfeit_is_read_back_where_only_the_loser_could_be_the_mover() {
    for text in ["win=round scores=100,40 seat=2", "win=last-turn scores=100,40 seat=2"] {
        let mut resigned = game(&format!("{text} total=0"));
        resigned.apply(Step::Resign(1)).unwrap();
        // Seat 1 has the goal, so it would not have been its turn.
        assert_eq!(game(&format!("{resigned} by=forfeit")), resigned);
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
fn a_finished_game_is_read_only_if_its_winner_can_have_won() {
    for (text, is_possible) in [
        ("scores=100,0", true),
        ("scores=5,0", false),
        (".. any2:lose scores=5,9", true),
        ("win=last-turn scores=104,101", true),
        ("win=last-turn scores=101,101", true),
        ("win=last-turn scores=101,104", false),
        ("win=last-turn scores=99,5", false),
        ("win=last-turn .. any2:lose scores=5,9", true),
    ] {
        assert_eq!(format!("{text} winner=1").parse::<Game>().is_ok(), is_possible, "{text}");
    }
}
