//! All that analysis needs to know about the dice.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::rules::{Effect, Rules};

/// The chance of each effect in one throw.
#[derive(Clone, Default)]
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
        let mut weights = BTreeMap::new();
        for (throw, weight) in rules.throws() {
            *weights.entry(rules.effect(throw)).or_insert(0) += weight;
        }
        let mut odds = Self::default();
        for (effect, weight) in weights.into_iter().rev() {
            let chance = f64::from(weight) / f64::from(rules.total_weight());
            match effect {
                Effect::Score(points) => odds.scores.push((points as usize, chance)),
                Effect::Bust => odds.bust = chance,
                Effect::Wipe => odds.wipe = chance,
                Effect::Bank => odds.bank = chance,
                Effect::Lose => odds.lose = chance,
            }
        }
        odds
    }

    /// The sum over scoring throws of their chance times `worth(points)`.
    #[inline]
    pub fn expect(&self, worth: impl Fn(usize) -> f64) -> f64 {
        self.scores.iter().map(|&(points, chance)| chance * worth(points)).sum()
    }
}
