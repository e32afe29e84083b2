//! The exact chances and length of a game between given strategies, from any position.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::error::{AnalysisError, Result};
use super::forward::Follower;
use super::limits::Budget;
use super::objective::{Measure, Objective};
use super::odds::Odds;
use super::plan::Plan;
use super::players::{Player, Players, Reduction};
use super::solution::is_over;
use crate::game::Game;
use crate::rules::Rules;
use crate::strategy::Strategy;

/// Above this mean, rounding could reach the error bound of 1e-8.
const MAX_MEAN_TURNS: f64 = 100_000.0;

/// One strategy for each seat, worked out for every position. It comes from
/// [`Solver::lineup`](crate::Solver::lineup). Needs the feature `alloc`.
///
/// An answer follows only the present turn, or the last round if the game is near it,
/// so it is quick enough for a live win bar.
///
/// ```
/// use pig_engine::Heuristic::{HoldAt, KeepPace};
/// use pig_engine::{Game, Rules, Solver};
///
/// let lineup = Solver::new(Rules::CLASSIC).lineup(&[&HoldAt(20), &KeepPace])?;
/// let game: Game = "classic scores=41,49 seat=1 total=10".parse()?;
/// assert_eq!(format!("{:.3?}", lineup.seat_chances(&game)?), "[0.469, 0.531]");
/// assert_eq!(format!("{:.2}", lineup.mean_turns(&game)?), "9.25");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Lineup<'a> {
    pub(super) rules: Rules,
    pub(super) strategies: Vec<&'a dyn Strategy>,
    pub(super) odds: Odds,
    /// For each seat.
    pub(super) chances: Vec<Plan>,
    /// Likewise. Working out the length can fail even where the chances succeed.
    pub(super) turns: Result<Vec<Plan>>,
}

impl Lineup<'_> {
    /// Every seat's chance of winning `game`, each within 1e-11. Once the game is over,
    /// the winner's is 1.
    ///
    /// # Errors
    ///
    /// If the game is under other rules, or a turn is too long to follow.
    pub fn seat_chances(&self, game: &Game) -> Result<Vec<f64>> {
        if is_over(self.rules, game)? {
            return Ok(with_last_seat(vec![1.0], game));
        }
        let (mover, players, budget) =
            (game.turn().seat(), self.rules.players(), Budget::default());
        let chance = |column| {
            let measure = Measure::Chances { origin: Some((mover + column) % players) };
            self.value(game, measure, &self.chances[mover], column, &budget)
        };
        Ok(with_last_seat((0..players - 1).map(chance).collect::<Result<_>>()?, game))
    }

    /// The mean number of turns that `game` still takes, within 1e-8. It counts the turns
    /// of all seats, the present one included.
    ///
    /// # Errors
    ///
    /// As for [`seat_chances`](Self::seat_chances), or if the mean is over 100,000.
    pub fn mean_turns(&self, game: &Game) -> Result<f64> {
        if is_over(self.rules, game)? {
            return Ok(0.0);
        }
        let plan = &self.turns.as_ref().map_err(|&error| error)?[game.turn().seat()];
        checked_turns(-self.value(game, Measure::Turns, plan, 0, &Budget::default())?)
    }

    /// Follows the rest of the turn, and weighs its ends by one column of `plan`.
    fn value(
        &self,
        game: &Game,
        measure: Measure,
        plan: &Plan,
        column: usize,
        budget: &Budget,
    ) -> Result<f64> {
        let given =
            |&strategy| Follower::new(self.rules, strategy, &self.odds, budget).map(Player::Given);
        let seats = self.strategies.iter().map(given).collect::<Result<_>>()?;
        let objective = Objective { measure, players: self.rules.players(), offset: [0.0] };
        let mut players = Players::new(seats, objective, Reduction::default(), &self.odds, budget);
        Ok(players.follow(game, plan.end_values(game, column))?.0.lanes[0])
    }
}

/// Turns the chances of the mover and the seats after it into those of all seats in order.
/// A missing seat gets `1 - sum`. In a finished game the mover is the winner, so `[1.0]` serves.
pub(super) fn with_last_seat(mut from_mover: Vec<f64>, game: &Game) -> Vec<f64> {
    from_mover.resize(game.rules().players(), 1.0 - from_mover.iter().sum::<f64>());
    from_mover.rotate_right(game.turn().seat());
    from_mover.iter().map(|chance| chance.clamp(0.0, 1.0)).collect()
}

pub(super) fn checked_turns(mean: f64) -> Result<f64> {
    if mean <= MAX_MEAN_TURNS { Ok(mean) } else { Err(AnalysisError::Unsettled) }
}

impl fmt::Debug for Lineup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lineup").field("rules", &self.rules).finish_non_exhaustive()
    }
}
