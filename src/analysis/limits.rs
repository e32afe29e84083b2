//! The limits on time and memory: an estimate before any work, and a count during it.

use core::cell::Cell;

use super::error::{AnalysisError, Result};
use super::odds::Odds;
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

/// Whether a sweep under these rules is small enough to begin. `overshoot` is how far
/// past the goal a best player has to look, and `None` if all strategies are given.
pub(super) fn sweep_fits(
    rules: Rules,
    odds: &Odds,
    shortcuts: Shortcuts,
    overshoot: Option<usize>,
) -> bool {
    let (players, goal) = (rules.players(), rules.recurring_scores());
    let power = |exponent: usize| (0..exponent).map(|_| goal as f64).product::<f64>();
    let (seats, past) = (players as f64, overshoot.unwrap_or(0) as f64);
    let (totals, per_total) = (goal as f64 + past, odds.steps_per_total() as f64);

    let sweeps = if odds.has_wipes() { WIPE_SWEEPS[usize::from(players > 2)] } else { 1.0 };
    // In a last round, the turns of all seats but the last look up each of their holds.
    let last_round = match players {
        ..=2 => past * past * per_total,
        _ => past * past * (seats - 1.0) * power(players - 2) * ESTIMATED_LOOK_UP,
    };
    let steps = power(players) * totals * per_total * sweeps + last_round;

    let value_bytes = seats * power(players - 1) * totals * 8.0 * (lanes_for(players) + 1) as f64;
    let tables = if shortcuts.rotation { 1.0 } else { seats };
    let choice_bytes = match overshoot {
        Some(_) if !shortcuts.planner => {
            tables * power(players) * totals * odds.phases as f64 / 8.0
        }
        _ => 0.0,
    };
    (players == 1 || goal <= MAX_GOAL)
        && steps <= MAX_ESTIMATED_STEPS
        && value_bytes <= MAX_VALUE_BYTES
        && choice_bytes <= MAX_CHOICE_BYTES
}
