//! Races with wipes, which lead back to scores that a sweep solves last.
//!
//! Each sweep starts from a guess at the worth of being wiped and ends with a new
//! one. A small change proves little when games rarely finish, so it is weighed
//! against how much the same sweep added to the chance of finishing.

use alloc::vec::Vec;

use super::anderson::{Anderson, Move};
use super::error::AnalysisError;
use super::race::{CLEAR_OF_CUT, Race};
use super::worth::Banked;

const TOLERANCE: f64 = 1e-12;
const MAX_SWEEPS: usize = 400;
/// A game that cannot be finished within this many wipes counts as endless.
const SWEEPS_TO_FINISH: usize = 40;
/// The share of the chance of finishing that is dropped after each sweep, so
/// that the next has something to add.
const FORGET: f64 = 0.125;
/// How much of the way to a certain result one step may go. At the very end of
/// it, stalling looks as good as winning and plans go astray.
const STRIDE: f64 = 0.9;

pub(super) fn settle(race: &mut Race<'_>, progress: &dyn Fn(f64)) -> Result<(), AnalysisError> {
    let mut anderson = Anderson::default();
    let mut previous: Option<Move> = None;
    let mut digits = 0;
    for sweep in 0..MAX_SWEEPS {
        let old = wiped(race);
        race.sweep(&|_| {})?;
        let new = wiped(race);

        if new.iter().any(|new| new.finish <= race.cut * CLEAR_OF_CUT) {
            if sweep < SWEEPS_TO_FINISH {
                continue;
            }
            return Err(AnalysisError::Endless);
        }

        let pairs = || old.iter().zip(&new);
        let residual: Vec<f64> = pairs().map(|(old, new)| new.value - old.value).collect();
        let gain: Vec<f64> = pairs().map(|(old, new)| new.finish - old.finish).collect();
        let within = |bound: f64| pairs().all(|(old, new)| is_within(bound, old, new));
        if within(TOLERANCE) {
            progress(1.0);
            return Ok(());
        }
        digits += (digits + 1..12)
            .take_while(|&digits| within(1.0 / 10_u64.pow(digits) as f64))
            .count() as u32;
        progress(f64::from(digits) / 12.0);

        if let Some(step) = previous {
            anderson.remember(step, &residual);
        }
        let scales: Vec<f64> =
            gain.iter().zip(&new).map(|(gain, new)| gain.max(new.finish * FORGET)).collect();
        let tilt = tilt(race, &old, &gain);
        let mut step = anderson.step(&residual, &scales, tilt.as_ref());
        if let Some(tilt) = tilt {
            let (win, start) = (race.sides[0].win, old[0].value + step.guess[0] + step.shift);
            let too_far = start - start.max((win - 1.0) * STRIDE).min(win * STRIDE);
            step.take_back(too_far / (1.0 - old[0].finish), &tilt);
        }
        take_step(race, &old, &mut step);
        previous = Some(step);
    }
    Err(AnalysisError::Unsettled)
}

/// If this holds for every guess, then each is within `bound` of the truth.
fn is_within(bound: f64, old: &Banked, new: &Banked) -> bool {
    let hidden_by_rounding = f64::EPSILON * new.value.abs();
    (new.value - old.value).abs() + hidden_by_rounding < bound * (new.finish - old.finish)
}

/// The worth of being wiped, for each side and each score of its rival.
fn wiped(race: &Race<'_>) -> Vec<Banked> {
    race.sides.iter().flat_map(|side| side.banked.iter().step_by(race.goal)).copied().collect()
}

/// The move that sweeps are slowest to find, and whose effect is known without
/// trying it: give every game that does not finish soon to the first side.
fn tilt(race: &Race<'_>, old: &[Banked], gain: &[f64]) -> Option<Move> {
    let signs = || [1.0, -1.0].into_iter().flat_map(|sign| core::iter::repeat_n(sign, race.goal));
    (race.sides.len() == 2).then(|| Move {
        shift: 1.0,
        guess: signs().zip(old).map(|(sign, old)| -sign * old.finish).collect(),
        residual: signs().zip(gain).map(|(sign, gain)| -sign * gain).collect(),
    })
}

/// Sets the next guess, and shortens `step` to what lies between loss and win.
fn take_step(race: &mut Race<'_>, old: &[Banked], step: &mut Move) {
    let goal = race.goal;
    let win = race.sides[0].win;
    let wins = [win - step.shift, 1.0 - (win - step.shift)];
    for (index, (moved, old)) in step.guess.iter_mut().zip(old).enumerate() {
        let win = wins[index / goal];
        *moved = moved.max(win - 1.0 - old.value).min(win - old.value);
    }
    // Values stay counted from that of the start, near which rare finishes keep them.
    let centre = if race.sides.len() == 2 { old[0].value + step.guess[0] } else { 0.0 };
    let mut guesses = old.iter().zip(&step.guess).map(|(old, moved)| old.value + moved);
    let win = wins[0] - centre;
    for (side, (win, centre)) in race.sides.iter_mut().zip([(win, centre), (1.0 - win, -centre)]) {
        side.win = win;
        for (wiped, guess) in side.banked.iter_mut().step_by(goal).zip(&mut guesses) {
            *wiped = Banked { value: guess - centre, finish: wiped.finish * (1.0 - FORGET) };
        }
    }
}
