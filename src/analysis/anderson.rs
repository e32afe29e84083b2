//! Anderson acceleration, for finding `x = f(x)`. The residual of a guess is `f(x) - x`.
//!
//! Each earlier step shows how the residual responds to a change of the guess. The next
//! step is the combination of those that cancels most of the present residual, by least
//! squares, plus the residual that is left.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

const MEMORY: usize = 20;
/// A step is left out if less than this share of its effect is new: the rest is rounding.
const INDEPENDENT: f64 = 1e-7;

/// A change to the guess, and the change in the residual that comes with it.
#[derive(Clone)]
pub(super) struct Change {
    /// It may have extra entries at its end, which are combined like the others.
    pub guess: Vec<f64>,
    pub residual: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Anderson {
    /// Newest first.
    history: VecDeque<Change>,
}

impl Anderson {
    /// Notes that the guess was changed by `guess`, which took the residual from `old` to `new`.
    pub fn remember(&mut self, guess: Vec<f64>, old: &[f64], new: &[f64]) {
        let residual = new.iter().zip(old).map(|(new, old)| new - old).collect();
        self.history.truncate(MEMORY - 1);
        self.history.push_front(Change { guess, residual });
    }

    /// The change to make to a guess of `length` entries. Residuals are weighed in units
    /// of `scales`. `known` are changes whose effect is known without trying them.
    pub fn step(
        &self,
        length: usize,
        residual: &[f64],
        scales: &[f64],
        known: &[Change],
    ) -> Vec<f64> {
        let scaled = |values: &[f64]| -> Vec<f64> {
            values.iter().zip(scales).map(|(value, scale)| value / scale).collect()
        };
        let mut step = Change { guess: alloc::vec![0.0; length], residual: scaled(residual) };
        // Gram-Schmidt: the residuals in the basis are orthogonal.
        let mut basis: Vec<(Change, f64)> = Vec::new();
        for seen in known.iter().chain(&self.history) {
            let mut new = Change { guess: seen.guess.clone(), residual: scaled(&seen.residual) };
            let whole = dot(&new.residual, &new.residual);
            for (old, squared_norm) in &basis {
                new.project_out(old, *squared_norm);
            }
            let squared_norm = dot(&new.residual, &new.residual);
            if squared_norm > whole * INDEPENDENT * INDEPENDENT {
                step.project_out(&new, squared_norm);
                basis.push((new, squared_norm));
            }
        }
        for ((entry, left), scale) in step.guess.iter_mut().zip(&step.residual).zip(scales) {
            *entry += left * scale;
        }
        step.guess
    }
}

impl Change {
    /// Subtracts as much of `other` as makes the two residuals orthogonal.
    fn project_out(&mut self, other: &Self, its_squared_norm: f64) {
        let share = dot(&self.residual, &other.residual) / its_squared_norm;
        subtract(&mut self.guess, share, &other.guess);
        subtract(&mut self.residual, share, &other.residual);
    }
}

pub(super) fn subtract(from: &mut [f64], share: f64, values: &[f64]) {
    from.iter_mut().zip(values).for_each(|(from, value)| *from -= share * value);
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[test]
fn a_linear_map_of_two_unknowns_is_solved_in_three_steps() {
    // Plain iteration would take thousands of steps to the fixed point (1000, 2000 + 2).
    let residual = |x: &[f64]| [1.0 - 0.001 * x[0], 1.0 + x[0] - 0.5 * x[1]];
    let (mut anderson, mut x) = (Anderson::default(), [0.0; 2]);
    for _ in 0..3 {
        let old = residual(&x);
        let step = anderson.step(2, &old, &[1.0, 3.0], &[]);
        subtract(&mut x, -1.0, &step);
        anderson.remember(step, &old, &residual(&x));
    }
    assert!((x[0] - 1000.0).abs() < 1e-6 && (x[1] - 2002.0).abs() < 1e-6, "{x:?}");
}
