//! The limits on time and memory: an estimate before any work, and a count during it.

use core::cell::Cell;

use super::error::{AnalysisError, Result};
use super::odds::Odds;
use super::players::Reduction;
use super::shortcuts::Shortcuts;
use super::value::lanes_for;
use crate::rules::Rules;

/// The most turn totals that one turn is followed through.
pub(super) const MAX_TOTALS: usize = 1 << 22;
/// The most turns of a last round that are remembered.
pub(super) const MAX_LAST_ROUND_TURNS: usize = 1 << 20;
/// The highest goal with two or more players.
const MAX_GOAL: usize = 1000;
const MAX_ESTIMATED_STEPS: f64 = 1e10;
const MAX_VALUE_BYTES: f64 = 125e6;
const MAX_CHOICE_BYTES: f64 = 150e6;
/// About how many sweeps wipes take, with up to two players and with more.
const WIPE_SWEEPS: [f64; 2] = [25.0, 75.0];
/// What a look-up in the last round counts for in the estimate.
const ESTIMATED_LOOK_UP: f64 = 150.0;

// What each piece of work counts for in a budget. They were measured, so that a step takes
// about the same time everywhere: half a nanosecond in an optimised build.
pub(super) const STEPS_TO_PASS_TOTAL: usize = 5;
pub(super) const STEPS_TO_COMPARE: usize = 6;
pub(super) const STEPS_TO_ASK: usize = 9;
pub(super) const STEPS_TO_VALUE_END: usize = 10;
pub(super) const STEPS_TO_START_TURN: usize = 180;
pub(super) const STEPS_TO_LOOK_UP: usize = 400;

/// Counts the steps of one job, whose size may only show as it is done.
pub(crate) struct Budget {
    left: Cell<u64>,
}

impl Budget {
    pub const fn new(steps: u64) -> Self {
        Self { left: Cell::new(steps) }
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        self.left.set(self.left.get().checked_sub(steps as u64).ok_or(AnalysisError::TooLarge)?);
        Ok(())
    }
}

impl Default for Budget {
    /// Up to half a minute.
    fn default() -> Self {
        Self::new(50_000_000_000)
    }
}

/// Whether a sweep under these rules is small enough to begin. `best_play` is `None` if all
/// strategies are given.
pub(super) fn sweep_fits(
    rules: Rules,
    odds: &Odds,
    shortcuts: Shortcuts,
    best_play: Option<Reduction>,
) -> bool {
    let (players, goal) = (rules.players(), rules.recurring_scores());
    let power = |exponent: usize| (0..exponent).map(|_| goal as f64).product::<f64>();
    let Reduction { overshoot, tabled, leads_are_ordered, .. } = best_play.unwrap_or_default();
    let (seats, overshoot, per_total) =
        (players as f64, f64::from(overshoot), odds.steps_per_total() as f64);
    // The mean length of a row. Those of all seats but the last go on past the goal.
    let totals = goal as f64 + f64::from(tabled) * (seats - 1.0) / seats;
    let tables = if shortcuts.rotation || best_play.is_none() { 1.0 } else { seats };

    let sweeps = if odds.has_wipes() { WIPE_SWEEPS[usize::from(players > 2)] } else { 1.0 };
    // In a last round, the turns of all seats but the last look up the value of their holds.
    let look_ups = if leads_are_ordered { overshoot / 10.0 } else { overshoot };
    let last_round = match players {
        ..=2 => overshoot * overshoot * per_total,
        _ => {
            overshoot
                * (seats - 1.0)
                * power(players - 2)
                * (overshoot * per_total + look_ups * ESTIMATED_LOOK_UP)
        }
    };
    let steps = tables * power(players) * totals * per_total * sweeps + last_round;

    let value_bytes = seats * power(players - 1) * totals * 8.0 * (lanes_for(players) + 1) as f64;
    let stores_choices = best_play.is_some() && !shortcuts.planner;
    let choice_bytes = tables * power(players) * totals * odds.phases as f64 / 8.0;
    (players == 1 || goal <= MAX_GOAL)
        && steps <= MAX_ESTIMATED_STEPS
        && value_bytes <= MAX_VALUE_BYTES
        && (!stores_choices || choice_bytes <= MAX_CHOICE_BYTES)
}
