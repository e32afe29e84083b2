//! The ends of one turn.

use std::collections::HashMap;

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt};
use pig_engine::{AnalysisError, Effect, Game, Rules, Solver};
use proptest::prelude::*;

use crate::support::bots::{erratic, named, never_holds};
use crate::support::figures::assert_near;
use crate::support::generate::{any_positions, cases, position, rules, small_positions};
use crate::support::plain_iteration::successors;

/// The chance of each position after the turn, by applying every step until little is left.
fn played_out(start: Game, hold_at: u32) -> HashMap<Game, f64> {
    let (mut in_turn, mut after) = (HashMap::from([(start, 1.0)]), HashMap::new());
    while in_turn.values().sum::<f64>() > 1e-12 {
        for (game, chance) in std::mem::take(&mut in_turn) {
            for (next, share) in successors(game, game.ask(&AlwaysHoldAt(hold_at))) {
                let map = if next.turn().total() == 0 { &mut after } else { &mut in_turn };
                *map.entry(next).or_default() += chance * share;
            }
        }
    }
    after
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn the_ends_of_a_turn_add_up_to_certainty(games in any_positions(), seed: u32) {
        for game in games.into_iter().filter(|game| game.winner().is_none()).take(20) {
            let outcomes = game.turn_outcomes(&erratic(seed))?;
            assert_near(outcomes.iter().map(|outcome| outcome.chance).sum(), 1.0, 1e-13);
        }
    }

    #[test]
    fn the_outcomes_lead_where_playing_the_turn_does(games in small_positions(1..=4), hold_at in 1..9_u32) {
        for game in games.iter().rev().take(6) {
            let mut unexplained = played_out(*game, hold_at);
            for outcome in game.turn_outcomes(&AlwaysHoldAt(hold_at))? {
                *unexplained.entry(game.after_turn(outcome)?).or_default() -= outcome.chance;
            }
            prop_assert!(unexplained.values().all(|chance| chance.abs() < 1e-11), "{game}: {unexplained:?}");
        }
    }

    #[test]
    fn no_outcome_leads_to_an_invalid_position(games in any_positions()) {
        let mut outcome = Game::new(Rules::CLASSIC).turn_outcomes(&HoldAt(1))?[0];
        let effects = [Effect::Bank, Effect::Bust, Effect::Wipe, Effect::Lose, Effect::Score(3)];
        for (game, effect) in games.iter().flat_map(|game| effects.map(|effect| (game, effect))) {
            for banked in [0, 1, 30, u32::MAX] {
                (outcome.effect, outcome.banked) = (effect, banked);
                match game.after_turn(outcome) {
                    answer if game.winner().is_some() => prop_assert_eq!(answer, Err(AnalysisError::GameOver)),
                    Ok(next) => prop_assert_eq!(next.to_string().parse(), Ok(next)),
                    Err(error) => prop_assert_eq!(error, AnalysisError::ImpossibleOutcome),
                }
            }
        }
    }
}

#[test]
fn a_wipe_or_a_loss_from_other_rules_is_refused() {
    for other in ["any1:wipe", "any1:lose"] {
        let outcome = Game::new(rules(other)).turn_outcomes(&HoldAt(1)).unwrap()[0];
        let after = Game::new(Rules::CLASSIC).after_turn(outcome);
        assert_eq!(after, Err(AnalysisError::ImpossibleOutcome));
    }
}

#[test]
fn a_turn_can_be_followed_from_its_middle() {
    let game = position(Rules::TWO_DICE_GENTLE, &[90, 0], 0, 6);
    let outcomes = game.turn_outcomes(&never_holds).unwrap();
    let in_36: Vec<_> =
        outcomes.iter().map(|end| (end.effect, end.banked, (end.chance * 36.0).round())).collect();
    assert_eq!(
        in_36[..3],
        [(Effect::Wipe, 0, 1.0), (Effect::Bank, 6, 10.0), (Effect::Bank, 10, 1.0)]
    );
    assert_eq!(in_36.last(), Some(&(Effect::Bank, 18, 1.0)));
}

#[test]
fn a_threshold_is_followed_from_the_middle_of_a_turn() {
    // One throw ends it: a 1 busts, and each other face passes 20.
    let lineup = Solver::new(rules("players=1")).lineup(&[&HoldAt(20)]).unwrap();
    let turns = |score, total| {
        lineup.mean_turns(&position(rules("players=1"), &[score], 0, total)).unwrap()
    };
    let after: f64 = [0, 21, 22, 23, 24, 25].map(|score| turns(score, 0)).iter().sum();
    assert_near(turns(0, 19), 1.0 + after / 6.0, 1e-9);

    let ends = position(Rules::CLASSIC, &[0, 0], 0, 19).turn_outcomes(&HoldAt(20)).unwrap();
    assert_eq!(ends.iter().map(|end| end.banked).collect::<Vec<_>>(), [0, 21, 22, 23, 24, 25]);
    let held = position(Rules::CLASSIC, &[0, 0], 0, 20).turn_outcomes(&HoldAt(20)).unwrap();
    assert_eq!(held.iter().map(|end| (end.banked, end.chance)).collect::<Vec<_>>(), [(20, 1.0)]);
}

/// From Neller's Nifty assignment of 2010.
#[test]
fn one_turn_has_the_published_distribution() {
    let outcomes = Game::new(Rules::CLASSIC).turn_outcomes(&AlwaysHoldAt(20)).unwrap();
    let banked: Vec<_> = outcomes.iter().map(|outcome| outcome.banked).collect();
    assert_eq!((outcomes[0].effect, banked), (Effect::Bust, vec![0, 20, 21, 22, 23, 24, 25]));
    let chances = [0.624541, 0.099713, 0.094991, 0.074189, 0.054196, 0.035198, 0.017173];
    for (outcome, chance) in outcomes.iter().zip(chances) {
        assert_near(outcome.chance, chance, 5e-7);
    }
    let mean = outcomes.iter().map(|outcome| f64::from(outcome.banked) * outcome.chance).sum();
    assert_near(mean, 8.1417949, 5e-8);
}

#[test]
fn n_throws_bank_their_closed_form() {
    let mean = |game: &Game, throws: i32| -> f64 {
        let ends = game.turn_outcomes(&*named(&format!("rolls:{throws}"), game.rules())).unwrap();
        ends.iter().map(|end| f64::from(end.banked) * end.chance).sum()
    };
    let far = rules("goal=10000");
    for throws in [1, 2, 5, 30, 255] {
        let expected = 4.0 * f64::from(throws) * (5.0_f64 / 6.0).powi(throws);
        assert_near(mean(&Game::new(far), throws) / expected, 1.0, 1e-12);
    }
    // Taken up in mid-turn, it has made the three throws that 17 points take.
    assert_near(mean(&position(far, &[0, 0], 0, 17), 3), 17.0, 0.0);
    assert_near(mean(&position(far, &[0, 0], 0, 17), 4), 21.0 * 5.0 / 6.0, 1e-13);
}
