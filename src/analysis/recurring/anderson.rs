//! Anderson acceleration, for finding `x = f(x)`. The residual of a guess is `f(x) - x`.
//!
//! Each earlier step shows how the residual responds to a change of the guess. The next
//! step is the combination of those that cancels most of the present residual, by least
//! squares, plus the residual that is left.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

/// The most steps that are remembered.
const MEMORY: usize = 20;
/// A step is left out if less than this share of its effect is new: the rest is rounding.
const INDEPENDENT: f64 = 1e-7;

/// A change to the guess, and the change in the residual that comes with it.
#[derive(Clone)]
pub struct Change {
    /// It may have extra entries at its end, which are combined like the others.
    pub step: Vec<f64>,
    pub residual: Vec<f64>,
}

pub struct Anderson {
    max_bytes: u64,
    /// Newest first.
    history: VecDeque<Change>,
    /// The step that is being tried, and the residual before it.
    latest: Option<(Vec<f64>, Vec<f64>)>,
}

impl Anderson {
    /// It remembers fewer steps where they would take more than `max_bytes`.
    pub fn new(max_bytes: u64) -> Self {
        Self { max_bytes, history: VecDeque::new(), latest: None }
    }

    /// Notes that `step` was taken from a guess with this residual.
    pub fn took(&mut self, step: Vec<f64>, residual: Vec<f64>) {
        self.latest = Some((step, residual));
    }

    /// The change to make to a guess of `length` entries. Residuals are weighed in units
    /// of `scales`. `known` are changes whose effect is known without trying them.
    pub fn step(
        &mut self,
        length: usize,
        residual: &[f64],
        scales: &[f64],
        known: &[Change],
    ) -> Vec<f64> {
        if let Some((step, before)) = self.latest.take() {
            let mut change = Change { step, residual: residual.to_vec() };
            subtract(&mut change.residual, 1.0, &before);
            // Each change is two lists, and is copied into the basis.
            let room =
                (self.max_bytes / (4 * size_of_val(residual) as u64)).min(u32::MAX.into()) as usize;
            self.history.truncate(room.saturating_sub(known.len()).clamp(2, MEMORY) - 1);
            self.history.push_front(change);
        }
        let scaled = |values: &[f64]| -> Vec<f64> {
            values.iter().zip(scales).map(|(value, scale)| value / scale).collect()
        };
        let mut best = Change { step: alloc::vec![0.0; length], residual: scaled(residual) };
        // Gram-Schmidt: the residuals in the basis are orthogonal.
        let mut basis: Vec<(Change, f64)> = Vec::new();
        for seen in known.iter().chain(&self.history) {
            let mut new = Change { step: seen.step.clone(), residual: scaled(&seen.residual) };
            let whole = dot(&new.residual, &new.residual);
            for (old, squared_norm) in &basis {
                new.project_out(old, *squared_norm);
            }
            let squared_norm = dot(&new.residual, &new.residual);
            if squared_norm > whole * INDEPENDENT * INDEPENDENT {
                best.project_out(&new, squared_norm);
                basis.push((new, squared_norm));
            }
        }
        for ((entry, left), scale) in best.step.iter_mut().zip(&best.residual).zip(scales) {
            *entry += left * scale;
        }
        best.step
    }
}

impl Change {
    /// Subtracts as much of `other` as makes the two residuals orthogonal.
    fn project_out(&mut self, other: &Self, its_squared_norm: f64) {
        let share = dot(&self.residual, &other.residual) / its_squared_norm;
        subtract(&mut self.step, share, &other.step);
        subtract(&mut self.residual, share, &other.residual);
    }
}

pub fn subtract(from: &mut [f64], share: f64, values: &[f64]) {
    from.iter_mut().zip(values).for_each(|(from, value)| *from -= share * value);
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[test]
fn a_linear_map_of_two_unknowns_is_solved_in_three_steps() {
    // Plain iteration would take thousands of steps to the fixed point (1000, 2000 + 2).
    let residual = |x: &[f64]| [1.0 - 0.001 * x[0], 1.0 + x[0] - 0.5 * x[1]];
    let (mut anderson, mut x) = (Anderson::new(u64::MAX), [0.0; 2]);
    for _ in 0..3 {
        let old = residual(&x);
        let step = anderson.step(2, &old, &[1.0, 3.0], &[]);
        subtract(&mut x, -1.0, &step);
        anderson.took(step, old.to_vec());
    }
    assert!((x[0] - 1000.0).abs() < 1e-6 && (x[1] - 2002.0).abs() < 1e-6, "{x:?}");
}
