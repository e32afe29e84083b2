//! Anderson acceleration: a better next guess from the last few guesses.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

const MEMORY: usize = 20;
/// A move with less than this share of its effect left to it is mostly rounding.
const INDEPENDENT: f64 = 1e-7;

/// A change to the guess, and the change in the residual that comes with it.
#[derive(Clone)]
pub(super) struct Move {
    /// The part that all values share, kept apart so as not to swamp the rest.
    pub shift: f64,
    pub guess: Vec<f64>,
    pub residual: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Anderson {
    /// Newest first.
    moves: VecDeque<Move>,
}

impl Anderson {
    /// Notes that `step` was taken and has led to `residual`.
    pub fn remember(&mut self, mut step: Move, residual: &[f64]) {
        step.residual.iter_mut().zip(residual).for_each(|(then, now)| *then = now - *then);
        self.moves.truncate(MEMORY - 1);
        self.moves.push_front(step);
    }

    /// The step to take from a guess with this residual: the mix of known moves
    /// that leaves the least of it, in units of `scales`, and then what is left.
    /// It carries the residual that it starts from.
    pub fn step(&self, residual: &[f64], scales: &[f64], known: Option<&Move>) -> Move {
        let scaled = |values: &[f64]| {
            values.iter().zip(scales).map(|(value, scale)| value / scale).collect()
        };
        let mut mix = Move {
            shift: 0.0,
            guess: alloc::vec![0.0; residual.len()],
            residual: scaled(residual),
        };
        let mut basis: Vec<(Move, f64)> = Vec::new();
        for seen in known.into_iter().chain(&self.moves) {
            let mut new = Move { residual: scaled(&seen.residual), ..seen.clone() };
            let whole = dot(&new.residual, &new.residual);
            for (old, norm) in &basis {
                new.cancel(old, *norm);
            }
            let norm = dot(&new.residual, &new.residual);
            if norm > whole * INDEPENDENT * INDEPENDENT {
                mix.cancel(&new, norm);
                basis.push((new, norm));
            }
        }
        let left = mix.residual.iter().zip(scales).map(|(value, scale)| value * scale);
        let guess = mix.guess.iter().zip(left).map(|(moved, left)| moved + left).collect();
        Move { shift: mix.shift, guess, residual: residual.to_vec() }
    }
}

impl Move {
    /// Takes out as much of `other` as leaves the two residuals orthogonal.
    fn cancel(&mut self, other: &Self, its_squared_norm: f64) {
        let share = dot(&self.residual, &other.residual) / its_squared_norm;
        self.take_back(share, other);
        subtract(&mut self.residual, share, &other.residual);
    }

    pub fn take_back(&mut self, share: f64, other: &Self) {
        self.shift -= share * other.shift;
        subtract(&mut self.guess, share, &other.guess);
    }
}

fn subtract(from: &mut [f64], share: f64, values: &[f64]) {
    from.iter_mut().zip(values).for_each(|(from, value)| *from -= share * value);
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
