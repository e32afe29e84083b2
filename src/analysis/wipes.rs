//! Games with wipes, which lead back to scores that a sweep solves last.
//!
//! Each sweep starts from a guess at the values after a wipe, and ends with new ones. A
//! small change proves little when games rarely finish, so it is compared with how much
//! the same sweep added to the probability of finishing: the *increase*.

use alloc::vec;
use alloc::vec::Vec;

use super::anderson::{Anderson, Change, subtract};
use super::cycle::TRUNCATION_MARGIN;
use super::error::{AnalysisError, Result};
use super::objective::Measure;
use super::players::Player;
use super::sweep::Sweep;
use super::value::Value;

/// How many decimal places have to be right, for chances and for turns.
const PLACES: [u32; 2] = [12, 9];
const MAX_SWEEPS: usize = 400;
/// A game that cannot be finished within this many wipes counts as endless.
const SWEEPS_TO_FINISH: usize = 40;
/// Three or more best players may change their minds for ever. After this many
/// sweeps their choices are frozen, so that the values of those can converge.
const SWEEPS_TO_FREEZE: usize = 60;
/// The share of the probability of finishing that is dropped after each sweep, so
/// that the next has an increase.
const FINISH_DECAY: f64 = 0.125;
/// The largest share of the way to a certain win or loss that one step may go. At a
/// guess of exactly 0 or 1, stalling ties with winning, and best players would choose badly.
const MAX_STEP: f64 = 0.9;

/// Sweeps until the values after a wipe are within the error bound.
pub(super) fn converge<const N: usize>(
    sweep: &mut Sweep<'_, N>,
    progress: &dyn Fn(f64),
) -> Result<()> {
    let wanted = PLACES[usize::from(sweep.players.objective.measure == Measure::Turns)];
    let may_cycle = sweep.rules.players() > 2
        && !sweep.players.seats.iter().any(|player| matches!(player, Player::Given(_)));
    let (mut anderson, mut places) = (Anderson::default(), 0);
    let mut previous: Option<(Vec<f64>, Vec<f64>)> = None;
    for count in 0..MAX_SWEEPS {
        if may_cycle && count == SWEEPS_TO_FREEZE {
            (sweep.frozen, anderson, previous) = (true, Anderson::default(), None);
        }
        let old: Vec<_> = after_wipes(sweep).map(|value| *value).collect();
        sweep.run(&|_| {})?;
        let new: Vec<_> = after_wipes(sweep).map(|value| *value).collect();

        if new.iter().any(|new| new.finish <= sweep.truncated * TRUNCATION_MARGIN) {
            if count < SWEEPS_TO_FINISH {
                continue;
            }
            return Err(AnalysisError::Endless);
        }
        let result = Comparison::new(&old, &new, sweep.players.objective.lanes());
        let right = (1..=wanted).take_while(|&places| result.is_right_to(places)).count() as u32;
        places = places.max(right);
        progress(f64::from(places) / f64::from(wanted));
        if right == wanted {
            return Ok(());
        }

        if let Some((step, residual)) = previous {
            anderson.remember(step, &residual, &result.residual);
        }
        let step = next_step(sweep, &anderson, &result);
        take_step(sweep, &old, &step);
        previous = Some((step, result.residual));
    }
    Err(AnalysisError::Unsettled)
}

/// The value of ending a turn on 0, for each seat and each set of rivals' scores. The
/// first is at the scores with which the game starts.
fn after_wipes<'s, const N: usize>(
    sweep: &'s mut Sweep<'_, N>,
) -> impl Iterator<Item = &'s mut Value<N>> {
    let cells =
        sweep.tables.iter_mut().flat_map(|table| table.cells.iter_mut().step_by(table.width));
    cells.filter(|value| !value.lanes[0].is_nan())
}

/// What one sweep did to the guess. Each list has an entry for each lane of each value.
#[derive(Default)]
struct Comparison {
    guess: Vec<f64>,
    residual: Vec<f64>,
    /// The probability of finishing, before the sweep.
    finish: Vec<f64>,
    increase: Vec<f64>,
}

impl Comparison {
    fn new<const N: usize>(old: &[Value<N>], new: &[Value<N>], lanes: usize) -> Self {
        let mut lists = Self::default();
        for (old, new) in old.iter().zip(new) {
            for lane in 0..lanes {
                lists.guess.push(old.lanes[lane]);
                lists.residual.push(new.lanes[lane] - old.lanes[lane]);
                lists.finish.push(old.finish);
                lists.increase.push(new.finish - old.finish);
            }
        }
        lists
    }

    /// If `|residual| < bound * increase` everywhere, every value is within `bound` of the truth.
    fn is_right_to(&self, places: u32) -> bool {
        let bound = 1.0 / 10_u64.pow(places) as f64;
        self.residual.iter().zip(&self.guess).zip(&self.increase).all(
            |((residual, guess), increase)| {
                let hidden_by_rounding = f64::EPSILON * (guess + residual).abs();
                residual.abs() + hidden_by_rounding < bound * increase
            },
        )
    }

    /// The change that sweeps are slowest to find: adding 1 to a lane of all the games that
    /// do not finish soon. That raises the lane's offset by 1 and lowers each stored value
    /// by its probability of finishing, so its effect is known without trying it.
    fn offset_change(&self, lane: usize, lanes: usize) -> Change {
        let only_lane = |list: &[f64]| -> Vec<f64> {
            let entries = list.iter().enumerate();
            entries.map(|(index, entry)| if index % lanes == lane { -entry } else { 0.0 }).collect()
        };
        let mut guess = only_lane(&self.finish);
        guess.extend((0..lanes).map(|other| f64::from(other == lane)));
        Change { guess, residual: only_lane(&self.increase) }
    }
}

/// The change to each stored value, followed by the change to each lane's offset.
fn next_step<const N: usize>(
    sweep: &Sweep<'_, N>,
    anderson: &Anderson,
    result: &Comparison,
) -> Vec<f64> {
    let objective = &sweep.players.objective;
    let (lanes, entries) = (objective.lanes(), result.guess.len());
    let movable = if objective.rotates() { 0 } else { lanes };
    let known: Vec<_> = (0..movable).map(|lane| result.offset_change(lane, lanes)).collect();
    let scale = |(increase, finish): (&f64, &f64)| increase.max((finish + increase) * FINISH_DECAY);
    let scales: Vec<_> = result.increase.iter().zip(&result.finish).map(scale).collect();
    let mut step = anderson.step(entries + lanes, &result.residual, &scales, &known);

    for (lane, change) in known.iter().enumerate() {
        let (low, high) = objective.range(lane).into_inner();
        let start = result.guess[lane] + step[lane] + step[entries + lane];
        let excess = start - start.max(low * MAX_STEP).min(high * MAX_STEP);
        if excess != 0.0 {
            subtract(&mut step, excess / (1.0 - result.finish[lane]), &change.guess);
        }
    }
    // No value may be better than a win or worse than a loss.
    let (changes, offsets) = step.split_at_mut(entries);
    for (index, (change, guess)) in changes.iter_mut().zip(&result.guess).enumerate() {
        let (low, high) = objective.range(index % lanes).into_inner();
        let offset = offsets[index % lanes];
        *change = change.max(low - offset - guess).min(high - offset - guess);
    }
    step
}

/// Sets the next guess, and moves the offset to the value of the start.
fn take_step<const N: usize>(sweep: &mut Sweep<'_, N>, old: &[Value<N>], step: &[f64]) {
    let lanes = sweep.players.objective.lanes();
    let (changes, offsets) = step.split_at(step.len() - lanes);
    let mut start = vec![0.0; lanes];
    if !sweep.players.objective.rotates() {
        for lane in 0..lanes {
            start[lane] = old[0].lanes[lane] + changes[lane];
            sweep.raise_offset(lane, offsets[lane] + start[lane]);
        }
    }
    for ((value, old), changes) in after_wipes(sweep).zip(old).zip(changes.chunks(lanes)) {
        for lane in 0..lanes {
            value.lanes[lane] = old.lanes[lane] + changes[lane] - start[lane];
        }
        value.finish *= 1.0 - FINISH_DECAY;
    }
}
