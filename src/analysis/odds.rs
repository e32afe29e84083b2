//! All that analysis needs to know about the dice.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::rules::{Effect, Rules};

/// What is done at a position besides summing over scores, counted in scores.
const OVERHEAD: usize = 4;

/// The chance of each effect in one throw.
#[derive(Clone)]
pub(super) struct Odds {
    /// Points and their chance, highest first. Never empty.
    pub scores: Vec<(usize, f64)>,
    pub bust: f64,
    pub wipe: f64,
    pub bank: f64,
    pub lose: f64,
}

impl Odds {
    pub fn of(rules: Rules) -> Self {
        let mut scores = BTreeMap::new();
        let [mut bust, mut wipe, mut bank, mut lose] = [0; 4];
        for (throw, weight) in rules.throws() {
            *match rules.outcome(throw).effect {
                Effect::Score(points) => scores.entry(points as usize).or_insert(0),
                Effect::Bust => &mut bust,
                Effect::Wipe => &mut wipe,
                Effect::Bank => &mut bank,
                Effect::Lose => &mut lose,
            } += weight;
        }
        let chance = |weight: u32| f64::from(weight) / f64::from(rules.total_weight());
        let scores =
            scores.into_iter().rev().map(|(points, weight)| (points, chance(weight))).collect();
        let [bust, wipe, bank, lose] = [bust, wipe, bank, lose].map(chance);
        Self { scores, bust, wipe, bank, lose }
    }

    /// The steps that one position counts for in the limits on work.
    #[inline]
    pub fn position_cost(&self) -> usize {
        self.scores.len() + OVERHEAD
    }

    /// The sum over scoring throws of their chance times `worth(points)`.
    #[inline]
    pub fn expect(&self, worth: impl Fn(usize) -> f64) -> f64 {
        self.scores.iter().map(|&(points, chance)| chance * worth(points)).sum()
    }
}
