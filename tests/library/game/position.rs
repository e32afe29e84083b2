//! Setting a position up, numbering it, and counting the throws that lead to it.

use std::collections::HashSet;

use pig_engine::{Game, PositionError, Rules, Step, Turn};
use proptest::prelude::*;

use crate::support::generate::{any_play, cases, played, position, rules, throw};
use crate::support::policies::below_the_goal;

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn the_fewest_throws_are_those_of_a_breadth_first_search((start, _) in any_play()) {
        let (mut seen, mut reached) = (HashSet::from([start]), vec![start]);
        for throws in 0..12 {
            let mut onward = Vec::new();
            // A sample keeps it quick.
            for game in reached.iter().step_by(1 + reached.len() / 8) {
                prop_assert_eq!(game.fewest_throws(), throws, "{}", game);
            }
            for game in reached {
                for (throw, _) in start.rules().throws() {
                    let mut next = game;
                    let goes_on = !next.apply(Step::Throw(throw))?.turn_over;
                    if goes_on && next.turn().total() <= 127 && seen.insert(next) {
                        onward.push(next);
                    }
                }
            }
            reached = onward;
        }
    }
}

#[test]
fn totals_and_scores_saturate() {
    let mut game = position(Rules::CLASSIC, &[50, 0], 0, u32::MAX - 1);
    assert_eq!(game.apply(throw(&[6])).unwrap().total, u32::MAX);
    assert_eq!(game.apply(Step::Hold).unwrap().score, u32::MAX);
}

#[test]
fn impossible_positions_are_refused() {
    let refusal = |rules, scores: &[u32], seat, total| {
        Game::at(rules, scores, Turn::new(seat, total)).unwrap_err()
    };
    assert!(matches!(
        refusal(Rules::CLASSIC, &[0], 0, 0),
        PositionError::Scores { players: 2, .. }
    ));
    assert!(matches!(
        refusal(Rules::CLASSIC, &[0, 0], 2, 0),
        PositionError::Seat { players: 2, .. }
    ));
    assert_eq!(refusal(Rules::CLASSIC, &[0, 100], 0, 0), PositionError::AlreadyWon);
    assert_eq!(refusal(Rules::TWO_DICE, &[90, 0], 0, 10), PositionError::AlreadyWon);
    assert_eq!(refusal(Rules::PRESS_YOUR_LUCK, &[0, 9], 0, 10), PositionError::AlreadyWon);
    assert_eq!(refusal(Rules::PRESS_YOUR_LUCK, &[9, 0], 0, 0), PositionError::SecondTurnInDuel);
}

#[test]
fn a_game_is_a_small_plain_value() {
    fn plain<T: Copy + Eq + std::hash::Hash + Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert!(plain::<Game>() <= 144);
}

#[test]
fn positions_are_numbered_in_order_without_gaps() {
    let small = rules("goal=7");
    assert_eq!((small.positions(), Rules::CLASSIC.positions()), (Some(7 * 28), Some(505_000)));
    for seat in 0..2 {
        assert!(below_the_goal(small, seat).map(|game| game.index()).eq((0..7 * 28).map(Some)));
    }
    assert_eq!(position(rules("goal=1000"), &[999, 999], 0, 0).index(), Some(500_500_000 - 1));
    assert_eq!([played(small, "6 2").index(), played(small, "6 2 hold").index()], [None, None]);
}

#[test]
fn the_fewest_throws_allow_for_what_the_turn_remembers() {
    for (text, throws) in [
        ("safe=2 scores=0,0 seat=1 total=5", 2),
        ("safe=3 scores=0,0 seat=1 total=5 safe-left=2", 1),
        (".. twice6:x2 scores=0,0 seat=1 total=18 last=6", 2),
        (".. twice6:bust scores=0,0 seat=1 total=12 last=6", 3),
    ] {
        assert_eq!(text.parse::<Game>().unwrap().fewest_throws(), throws, "{text}");
    }
}
