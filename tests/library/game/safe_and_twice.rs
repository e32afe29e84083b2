//! Playing the rules that give a turn a memory: `safe=N` and `twiceN`.

use pig_engine::Heuristic::KeepPace;
use pig_engine::{
    AnalysisError, Effect, Game, Policy, PolicyError, PositionError, Rules, Solver, Turn,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::generate::{cases, played, position, rules, throw};

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn none_of_a_turns_safe_throws_can_end_it(
        safe in 0..=9_u8,
        ending in select(&["bust", "wipe", "bank", "lose", "bust:+3"]),
        faces in vec(1..=3_u8, 9),
    ) {
        let rules = rules(&format!("safe={safe} points=7,2,3 any1:{ending} any3:x2"));
        let (mut game, mut total) = (position(rules, &[10, 0], 0, 0), 0);
        for (left, &face) in (0..safe).rev().zip(&faces) {
            let event = game.apply(throw(&[face]))?;
            total += [7, 2, 6][usize::from(face) - 1];
            prop_assert_eq!((event.total, event.saved, event.turn_over), (total, face == 1, false));
            prop_assert_eq!((game.safe_throws(), game.can_hold()), (left, true));
        }
        let event = game.apply(throw(&[1]))?;
        prop_assert!(event.turn_over && !event.saved);
        prop_assert_eq!((game.turn(), game.safe_throws()), (Turn::new(1, 0), safe));
    }

    #[test]
    fn two_sixes_running_in_one_turn_wipe_the_score(own in 0..20_u32, throws in vec([2..=6_u8, 2..=6_u8], 6)) {
        let mut game = position(rules("dice=2 any1:bust twice6:wipe"), &[own, 0], 0, 0);
        let mut after_six = false;
        for faces in throws {
            prop_assert_eq!(game.last_face(), after_six.then_some(6));
            let event = game.apply(throw(&faces))?;
            prop_assert_eq!(event.effect == Effect::Wipe, after_six && faces.contains(&6));
            if event.turn_over {
                prop_assert_eq!((game.scores(), game.turn()), (&[0, 0][..], Turn::new(1, 0)));
                break;
            }
            after_six = faces.contains(&6);
        }
    }
}

#[test]
fn a_third_six_matches_again_a_safe_one_counts_and_the_first_clause_decides() {
    let total = |text, steps| played(rules(text), steps).turn().total();
    assert_eq!(total(".. twice6:x2", "6 6 6 5 6"), 6 + 12 + 12 + 5 + 6);
    assert_eq!(total("safe=2 .. twice6:bust", "6 6"), 12);
    assert_eq!(total("safe=2 .. twice6:bust", "6 6 6"), 0);
    assert_eq!(total("safe=1 twice1:+50 ..", "1 1"), 51);
    assert_eq!(total("dice=2 doubles:+1 twice6:bust", "6+2 6+6"), 9);
    assert_eq!(total(".. twice6:bust", "6 hold 6"), 6);
}

#[test]
fn rules_without_a_memory_keep_their_equal_positions() {
    assert_eq!(played(Rules::CLASSIC, "6"), played(Rules::CLASSIC, "2 4"));
    assert_eq!(rules("safe=0"), Rules::CLASSIC);
    assert_ne!(played(rules(".. twice6:bust"), "6"), played(rules(".. twice6:bust"), "2 4"));
}

#[test]
fn a_turn_that_is_set_up_at_its_start_has_all_the_safe_throws() {
    let start = |left| Game::at(rules("safe=2"), &[0, 0], Turn::new(0, 0).with_safe_throws(left));
    assert_eq!(start(2), Ok(Game::new(rules("safe=2"))));
    assert_eq!([start(1), start(3)], [Err(PositionError::SafeThrows); 2]);
}

#[test]
fn what_cannot_serve_a_memory_says_so() {
    for rules in ["safe=1", ".. twice6:bust"].map(rules) {
        assert_eq!((rules.positions(), Game::new(rules).index()), (None, None));
        assert_eq!(Policy::encode(rules, &KeepPace), Err(PolicyError::UnsupportedRules));
    }
    // Only a 5 forces a roll, so no throw leaves this behind.
    let text = "goal=9 .. any5:again twice6:bust scores=0,0 seat=1 total=6 last=6 roll=forced";
    let game: Game = text.parse().unwrap();
    let solution = Solver::new(game.rules()).solve().unwrap();
    assert_eq!(solution.chances(&game), Err(AnalysisError::NotCovered));
    assert_eq!(game.turn_outcomes(&KeepPace), Err(AnalysisError::NotCovered));
}
