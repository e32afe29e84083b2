//! Run-ups: the part of a turn that rolls until its total is at least some length.

use alloc::vec;
use alloc::vec::Vec;

use crate::analysis::model::ThrowOdds;

pub struct RunUps {
    /// How many totals a run-up can land on.
    width: usize,
    /// For each length, the probability of landing 0, 1, 2 and more points past it.
    landings: Vec<f64>,
    /// For each length, the mean number of throws.
    throws: Vec<f64>,
}

impl RunUps {
    /// Those of every length up to `goal`. A throw that scores more counts as `goal`.
    pub fn new(odds: &ThrowOdds, goal: usize) -> Self {
        let width = odds.most_points().min(goal);
        let mut landings = vec![0.0; (goal + 1) * width];
        let mut throws = vec![0.0; goal + 1];
        landings[0] = 1.0;
        for length in 0..goal {
            let (shorter, longer) = (length * width, (length + 1) * width);
            // Only a turn that landed exactly on the shorter length rolls again.
            let exact = landings[shorter];
            landings.copy_within(shorter + 1..longer, longer);
            for score in odds.scoring() {
                landings[longer + score.points.min(width) - 1] += exact * score.chance;
            }
            throws[length + 1] = throws[length] + exact;
        }
        Self { width, landings, throws }
    }

    /// The mean number of throws, and the probability of each landing.
    #[inline]
    pub fn of_length(&self, length: usize) -> (f64, &[f64]) {
        (self.throws[length], &self.landings[length * self.width..][..self.width])
    }

    /// The probability of coming to exactly this total.
    #[inline]
    pub fn hitting(&self, total: usize) -> f64 {
        self.landings[total * self.width]
    }
}

#[test]
fn a_run_up_to_three_in_classic_matches_a_count_by_hand() {
    let run_ups = RunUps::new(crate::analysis::model::Odds::of(crate::Rules::CLASSIC).plain(), 10);
    // Only a first throw of 2 is followed by a second. In 36ths, for totals 3 to 8:
    let (throws, landings) = run_ups.of_length(3);
    let in_36ths: Vec<_> = landings.iter().map(|chance| (chance * 36.0 + 0.5) as u32).collect();
    assert_eq!(in_36ths, [6, 7, 7, 7, 1, 1]);
    assert!((throws - 7.0 / 6.0).abs() < 1e-15 && (run_ups.hitting(4) - 7.0 / 36.0).abs() < 1e-15);
    assert_eq!(run_ups.hitting(1), 0.0);
}
