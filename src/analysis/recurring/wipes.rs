//! Games with wipes, which lead back to scores that a sweep solves last.
//!
//! Each sweep starts from a guess `x` at the values after a wipe, and ends with new ones,
//! `f(x)`. A small residual `f(x) - x` proves little when games rarely finish, so it is
//! compared with how much the same sweep added to the probability of finishing.

use alloc::vec::Vec;

use super::anderson::{Anderson, Change, subtract};
use super::cycle::{Pass, Shortfall, TRUNCATION_MARGIN};
use super::store::AfterWipes;
use super::sweep::Sweeps;
use crate::analysis::model::{AnalysisError, Budget, Measure, Objective, Result};

/// About how many sweeps two players take.
pub const USUAL_SWEEPS: usize = 25;
const MAX_SWEEPS: usize = 400;
/// A game that cannot be finished within this many wipes counts as endless.
const SWEEPS_TO_FINISH: usize = 40;
/// Three or more best players may change their minds for ever. After this many
/// sweeps their choices are frozen, so that the values of those can converge.
const SWEEPS_TO_FREEZE: usize = 60;
/// The share of the probability of finishing that is dropped after each sweep, so
/// that the next can add to it.
const FINISH_DECAY: f64 = 0.125;
/// The largest share of the way to a certain win or loss that one step may go. At a
/// guess of exactly 0 or 1, stalling ties with winning, and best players would choose badly.
const MAX_STEP: f64 = 0.9;

/// Sweeps until the values after a wipe are within the error bound. `may_freeze` says
/// whether three or more seats play their best.
pub fn converge(
    sweeps: &mut dyn Sweeps,
    may_freeze: bool,
    budget: &Budget,
    progress: &dyn Fn(f64),
) -> Result<Shortfall> {
    let places_wanted = if sweeps.objective().measure() == Measure::Turns { 9 } else { 12 };
    let (mut anderson, mut places_shown) = (Anderson::new(budget.bytes_left()), 0);
    for count in 0..MAX_SWEEPS {
        let pass = match count {
            0 => Pass::First,
            SWEEPS_TO_FREEZE.. if may_freeze => Pass::Frozen,
            _ => Pass::Later,
        };
        if may_freeze && count == SWEEPS_TO_FREEZE {
            anderson = Anderson::new(budget.bytes_left());
        }
        let old = sweeps.after_wipes();
        let shortfall = sweeps.sweep(pass, &|_| {}).map_err(|error| match error {
            // The job was admitted as one that takes fewer sweeps.
            AnalysisError::TooLarge if count >= USUAL_SWEEPS => AnalysisError::Unsettled,
            other => other,
        })?;
        let new = sweeps.after_wipes();
        if new.finish.iter().any(|&finish| finish <= shortfall.truncated * TRUNCATION_MARGIN) {
            if count < SWEEPS_TO_FINISH {
                continue;
            }
            return Err(AnalysisError::Endless);
        }

        let trial = Trial::new(old, &new, sweeps.objective(), !sweeps.is_symmetric());
        let places =
            (1..=places_wanted).take_while(|&places| trial.is_right_to(places)).count() as u32;
        places_shown = places_shown.max(places);
        progress(f64::from(places_shown) / f64::from(places_wanted));
        if places == places_wanted {
            return Ok(shortfall);
        }
        let step = trial.next_step(&mut anderson);
        let (values, raise_offsets) = trial.next_guess(&step);
        let finish = new.finish.iter().map(|finish| finish * (1.0 - FINISH_DECAY)).collect();
        sweeps.set_after_wipes(&AfterWipes { values, finish }, &raise_offsets);
        anderson.took(step, trial.residual);
    }
    Err(AnalysisError::Unsettled)
}

/// What one sweep made of a guess. The lists are laid out as in `AfterWipes`.
///
/// A *step* from it is a list too: the change to each value, then that to each lane's offset.
struct Trial {
    guess: AfterWipes,
    /// `f(x) - x`.
    residual: Vec<f64>,
    /// How much the sweep added to the probability of finishing.
    finish_added: Vec<f64>,
    objective: Objective,
    /// Whether the offsets may move. Seats that share a table must have equal ones.
    moves_offsets: bool,
}

impl Trial {
    fn new(guess: AfterWipes, new: &AfterWipes, objective: Objective, moves_offsets: bool) -> Self {
        let (mut residual, mut finish_added) = (new.values.clone(), new.finish.clone());
        subtract(&mut residual, 1.0, &guess.values);
        subtract(&mut finish_added, 1.0, &guess.finish);
        Self { guess, residual, finish_added, objective, moves_offsets }
    }

    /// If `|residual| < bound * finish_added` everywhere, all values are within `bound` of the truth.
    fn is_right_to(&self, places: u32) -> bool {
        let bound = 1.0 / 10_u64.pow(places) as f64;
        self.residual.iter().enumerate().all(|(index, residual)| {
            let hidden_by_rounding = f64::EPSILON * (self.guess.values[index] + residual).abs();
            residual.abs() + hidden_by_rounding < bound * self.finish_added[index]
        })
    }

    /// The step that sweeps are slowest to find: raising one lane's true values by
    /// `1 - finish`. That is +1 to its offset and `-finish` to its stored values, and it
    /// changes the residual by `-finish_added`, so it need not be tried.
    fn offset_step(&self, lane: usize) -> Change {
        let lanes = self.objective.lanes();
        let negated_in_lane = |list: &[f64]| -> Vec<f64> {
            let entries = list.iter().enumerate();
            entries.map(|(index, entry)| if index % lanes == lane { -entry } else { 0.0 }).collect()
        };
        let mut step = negated_in_lane(&self.guess.finish);
        step.extend((0..lanes).map(|other| f64::from(other == lane)));
        Change { step, residual: negated_in_lane(&self.finish_added) }
    }

    fn next_step(&self, anderson: &mut Anderson) -> Vec<f64> {
        let AfterWipes { values, finish } = &self.guess;
        let (lanes, entries) = (self.objective.lanes(), values.len());
        let movable = if self.moves_offsets { lanes } else { 0 };
        let offset_steps: Vec<_> = (0..movable).map(|lane| self.offset_step(lane)).collect();
        let scale = |(added, before): (&f64, &f64)| added.max((before + added) * FINISH_DECAY);
        let scales: Vec<_> = self.finish_added.iter().zip(finish).map(scale).collect();
        let mut step = anderson.step(entries + lanes, &self.residual, &scales, &offset_steps);

        for (lane, offset_step) in offset_steps.iter().enumerate() {
            let (low, high) = self.objective.range(lane).into_inner();
            let start = values[lane] + step[lane] + step[entries + lane];
            let excess = start - start.max(low * MAX_STEP).min(high * MAX_STEP);
            if excess != 0.0 {
                subtract(&mut step, excess / (1.0 - finish[lane]), &offset_step.step);
            }
        }
        // No value may be better than a win or worse than a loss.
        let (to_values, to_offsets) = step.split_at_mut(entries);
        for (index, (change, value)) in to_values.iter_mut().zip(values).enumerate() {
            let (low, high) = self.objective.range(index % lanes).into_inner();
            let offset = to_offsets[index % lanes];
            *change = change.max(low - offset - value).min(high - offset - value);
        }
        step
    }

    /// The values after `step`, and how much the offsets rise. Those that may move go to the
    /// value of the start.
    fn next_guess(&self, step: &[f64]) -> (Vec<f64>, Vec<f64>) {
        let (to_values, to_offsets) = step.split_at(self.guess.values.len());
        let (mut values, mut raise_offsets) = (self.guess.values.clone(), to_offsets.to_vec());
        subtract(&mut values, -1.0, to_values);
        if self.moves_offsets {
            let start = values[..to_offsets.len()].to_vec();
            values.chunks_mut(start.len()).for_each(|value| subtract(value, 1.0, &start));
            subtract(&mut raise_offsets, -1.0, &start);
        }
        (values, raise_offsets)
    }
}
