//! Counting the time and memory of a job whose size only shows as it is done.

use core::cell::Cell;

use super::error::{AnalysisError, Result};

/// What each piece of work counts for. They were measured, so that a step takes about
/// the same time everywhere: half a nanosecond in an optimised build.
pub mod steps {
    pub const PASS_TOTAL: usize = 7;
    pub const ASK: usize = 7;
    pub const VALUE_END: usize = 6;
    pub const START_TURN: usize = 150;
    pub const LOOK_UP: usize = 400;
}

#[derive(Clone)]
pub struct Budget {
    steps: Cell<u64>,
    bytes: Cell<u64>,
}

impl Budget {
    pub const fn new(steps: u64, bytes: u64) -> Self {
        Self { steps: Cell::new(steps), bytes: Cell::new(bytes) }
    }

    /// This share of a job's time limit. The bytes leave a margin below its memory limit.
    pub fn share(of_time: f64) -> Self {
        Self::new((50e9 * of_time) as u64, 450_000_000)
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        take(&self.steps, steps)
    }

    /// Counts memory that is kept until the job ends.
    pub fn reserve(&self, bytes: usize) -> Result<()> {
        take(&self.bytes, bytes)
    }

    pub fn steps_left(&self) -> u64 {
        self.steps.get()
    }

    pub fn bytes_left(&self) -> u64 {
        self.bytes.get()
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::share(1.0)
    }
}

/// Extrapolates a job's cost as `spent * pieces / done`, and refuses it once that exceeds the budget.
pub struct Forecast {
    steps_at_start: u64,
    done: u64,
    pieces: u64,
}

impl Forecast {
    /// The first pieces may be untypical, so nothing is concluded from fewer steps than this.
    const SAMPLE: u64 = 1_500_000_000;
    /// The rest may cost less each, so a job is refused only if it is this many times too large.
    const MARGIN: f64 = 1.25;

    pub fn new(budget: &Budget, pieces: u64) -> Self {
        Self { steps_at_start: budget.steps_left(), done: 0, pieces }
    }

    /// Counts one piece.
    #[inline]
    pub fn tick(&mut self, budget: &Budget) -> Result<()> {
        self.done += 1;
        let spent = self.steps_at_start - budget.steps_left();
        let all = spent as f64 * self.pieces as f64;
        let fits = spent < Self::SAMPLE
            || all <= Self::MARGIN * self.steps_at_start as f64 * self.done as f64;
        if fits { Ok(()) } else { Err(AnalysisError::TooLarge) }
    }
}

#[inline]
fn take(left: &Cell<u64>, amount: usize) -> Result<()> {
    left.set(left.get().checked_sub(amount as u64).ok_or(AnalysisError::TooLarge)?);
    Ok(())
}
