//! Holding figures to their expected values.

use pig_engine::{AnalysisError, Chances, Game, Rules, Solution, Solver};

use crate::support::bots::named;
use crate::support::generate::rules;

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}

pub fn starters_chance(rules: Rules) -> f64 {
    Solver::new(rules).solve().unwrap().chances(&Game::new(rules)).unwrap().win
}

pub const BOUND: f64 = 1e-11;

#[track_caller]
pub fn assert_within(found: f64, [low, high]: [f64; 2]) {
    assert!(low - BOUND <= found && found <= high + BOUND, "{found} is not in {low}..={high}");
}

/// Checks the chance of `seat`, who is the mover or the only rival. Fixed rounds may leave out
/// high scores, but never the start.
#[track_caller]
pub fn assert_covered_within(solution: &Solution, game: &Game, bounds: [f64; 2], seat: usize) {
    match solution.chances(game) {
        Ok(Chances { win, .. }) => {
            assert_within(if game.turn().seat() == seat { win } else { 1.0 - win }, bounds);
        }
        Err(error) => {
            let standing = game.rival_score().max(game.own_score() + game.turn().total());
            assert!(
                error == AnalysisError::NotCovered && game.round().is_some() && standing > 4,
                "{game}: {error}"
            );
        }
    }
}

pub const TURNS_BOUND: f64 = 1e-8;

#[track_caller]
pub fn assert_all_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(near && found.len() >= expected.len(), "found {found:?}, expected {expected:?}");
}

/// Checks the first seats' chances and the turns, for rules or a position and named strategies.
#[track_caller]
pub fn assert_lineup(text: &str, names: &str, chances: &[f64], turns: f64) {
    let game = text.parse().unwrap_or_else(|_| Game::new(rules(text)));
    let bots: Vec<_> = names.split(' ').map(|name| named(name, game.rules())).collect();
    let seats: Vec<_> = bots.iter().map(|bot| &**bot as _).collect();
    let lineup = Solver::new(game.rules()).lineup(&seats).unwrap();
    assert_all_near(&lineup.seat_chances(&game).unwrap(), chances, BOUND);
    assert_near(lineup.mean_turns(&game).unwrap(), turns, TURNS_BOUND);
}

/// The higher of two figures. It fails on a NaN, which `f64::max` would drop.
#[track_caller]
pub fn higher(one: f64, other: f64) -> f64 {
    assert!(!one.is_nan() && !other.is_nan(), "a figure is NaN");
    one.max(other)
}
