//! The rules of the presets, stated on literal faces.

use pig_engine::{Effect, Game, Rules, Step, Turn};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::generate::{cases, played, position, rules, throw};

/// Own score, rival's score and turn total, far enough from 100 that no throw wins.
fn midgame() -> impl Strategy<Value = (u32, u32, u32)> {
    (0..50_u32, 0..100_u32, 0..30_u32)
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn a_one_forfeits_the_turn_total_and_nothing_else(
        preset in select(&["classic", "piglet", "two-dice", "big-pig"]),
        scores in vec(0..50_u32, 1..=10),
        seat: Index,
        total in 0..50_u32,
        other_die in 2..=6_u8,
        one_is_first: bool,
    ) {
        let rules = rules(&format!("{preset} goal=100 players={}", scores.len()));
        let (seat, players) = (seat.index(scores.len()), scores.len());
        let faces = match (rules.dice(), one_is_first) {
            (1, _) => vec![1],
            (_, true) => vec![1, other_die],
            (_, false) => vec![other_die, 1],
        };
        let mut game = position(rules, &scores, seat, total);
        let event = game.apply(throw(&faces))?;

        prop_assert_eq!((event.effect, event.lost, event.banked), (Effect::Bust, total, 0));
        prop_assert_eq!(game.scores(), &scores[..]);
        prop_assert_eq!(game.turn(), Turn::new((seat + 1) % players, 0));
    }

    #[test]
    fn two_ones_forfeit_the_score((own, rival, total) in midgame()) {
        for rules in [Rules::TWO_DICE, Rules::TWO_DICE_GENTLE] {
            let mut game = position(rules, &[own, rival], 0, total);
            let event = game.apply(throw(&[1, 1]))?;
            prop_assert_eq!(game, position(rules, &[0, rival], 1, 0));
            prop_assert_eq!((event.effect, event.lost), (Effect::Wipe, own + total));
        }
    }

    #[test]
    fn a_gentle_one_banks_the_turn_total((own, rival, total) in midgame(), other in 2..=6_u8) {
        let mut game = position(Rules::TWO_DICE_GENTLE, &[own, rival], 0, total);
        let event = game.apply(throw(&[other, 1]))?;
        prop_assert_eq!(game, position(Rules::TWO_DICE_GENTLE, &[own + total, rival], 1, 0));
        prop_assert_eq!((event.effect, event.lost, event.banked), (Effect::Bank, 0, total));
    }

    #[test]
    fn two_seven_or_twelve_loses_the_duel(
        faces in select(&[[1, 1], [1, 6], [2, 5], [3, 4], [4, 3], [5, 2], [6, 1], [6, 6]]),
        target in 0..40_u32,
        total in 0..40_u32,
        seat in 0..2_usize,
    ) {
        let mut scores = [target; 2];
        scores[seat] = 0;
        let total = if target > 0 { total.min(target) } else { total };
        let mut game = position(Rules::PRESS_YOUR_LUCK, &scores, seat, total);
        prop_assert_eq!(game.apply(throw(&faces))?.winner, Some(1 - seat));
    }

    #[test]
    fn a_tie_loses_for_the_chaser(target in 4..60_u32) {
        let mut game = position(Rules::PRESS_YOUR_LUCK, &[target, 0], 1, target - 3);
        prop_assert_eq!(game.apply(throw(&[1, 2]))?.winner, None);
        prop_assert_eq!(game.apply(Step::Hold)?.winner, Some(0));
    }

    #[test]
    fn one_point_more_wins_for_the_chaser_at_once(target in 4..60_u32) {
        let mut game = position(Rules::PRESS_YOUR_LUCK, &[target, 0], 1, target - 3);
        prop_assert_eq!(game.apply(throw(&[2, 2]))?.winner, Some(1));
        prop_assert_eq!(game.scores(), [target, target + 1]);
    }
}

#[test]
fn the_other_presets_score_as_their_names_promise() {
    for (rules, faces, effect) in [
        (Rules::BIG_PIG, &[1, 1][..], Effect::Score(25)),
        (Rules::BIG_PIG, &[4, 4], Effect::Score(16)),
        (Rules::BIG_PIG, &[4, 5], Effect::Score(9)),
        (Rules::PIGGY, &[4, 4], Effect::Bust),
        (Rules::PIGGY, &[1, 6], Effect::Score(7)),
        (Rules::PIGGY_SEVENS, &[1, 6], Effect::Bust),
        (Rules::PIGGY_SEVENS, &[1, 1], Effect::Score(2)),
        (Rules::PIGLET, &[1], Effect::Bust),
        (Rules::PIGLET, &[2], Effect::Score(1)),
        (rules("dice=3 doubles:wipe"), &[2, 2, 2], Effect::Wipe),
        (rules("dice=3 doubles:wipe"), &[2, 2, 3], Effect::Score(7)),
    ] {
        assert_eq!(
            Game::new(rules).apply(throw(faces)).unwrap().effect,
            effect,
            "{rules} {faces:?}"
        );
    }
}

#[test]
fn under_hold_a_player_may_roll_past_the_goal_and_bust() {
    let game = played(rules("goal=10"), "6 6 1");
    assert_eq!((game.scores(), game.winner()), (&[0, 0][..], None));
}

#[test]
fn a_pass_forfeits_the_turn_or_the_duel() {
    assert_eq!(played(Rules::CLASSIC, "5 hold 1 6 pass"), position(Rules::CLASSIC, &[5, 0], 1, 0));
    assert_eq!(played(Rules::PRESS_YOUR_LUCK, "5+6 pass").winner(), Some(1));
    assert_eq!(played(Rules::PRESS_YOUR_LUCK, "5+6 hold pass").winner(), Some(0));
}

#[test]
fn a_losing_throw_loses_a_race_too() {
    assert_eq!(played(rules("any1:lose"), "6 hold 1").winner(), Some(0));
}
