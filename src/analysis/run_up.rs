//! Where a turn lands if it rolls until it has some total, for every such total.

use alloc::vec;
use alloc::vec::Vec;

use super::odds::Odds;

pub(super) struct RunUps {
    /// How many totals a run-up can land on.
    width: usize,
    /// For each length, the chance of landing 0, 1, 2 and more points past it.
    landings: Vec<f64>,
    /// For each length, the mean number of throws.
    throws: Vec<f64>,
}

impl RunUps {
    /// Those of every length up to `goal`. A score above that counts as just that.
    pub fn new(odds: &Odds, goal: usize) -> Self {
        let width = odds.scores[0].0.min(goal);
        let mut landings = vec![0.0; (goal + 1) * width];
        let mut throws = vec![0.0; goal + 1];
        landings[0] = 1.0;
        for length in 0..goal {
            let (shorter, longer) = (length * width, (length + 1) * width);
            // Only a turn that landed exactly on the shorter length rolls again.
            let exact = landings[shorter];
            landings.copy_within(shorter + 1..longer, longer);
            for &(points, chance) in &odds.scores {
                landings[longer + points.min(width) - 1] += exact * chance;
            }
            throws[length + 1] = throws[length] + exact;
        }
        Self { width, landings, throws }
    }

    /// The mean number of throws, and the chance of each landing.
    #[inline]
    pub fn of_length(&self, length: usize) -> (f64, &[f64]) {
        (self.throws[length], &self.landings[length * self.width..][..self.width])
    }

    /// The chance of coming to exactly this total.
    #[inline]
    pub fn hitting(&self, total: usize) -> f64 {
        self.landings[total * self.width]
    }
}
