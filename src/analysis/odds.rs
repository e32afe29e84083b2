//! The probability of each outcome of one throw.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::error::{AnalysisError, Result};
use super::limits::MAX_TOTALS;
use crate::rules::{Effect, Outcome, Phase, Rules};

/// A turn total that is passed with a lower probability counts as out of reach.
const NEGLIGIBLE: f64 = 1e-15;
/// About `ln(1 / NEGLIGIBLE)`.
const LN_NEGLIGIBLE: f64 = 35.0;
const MAX_TAIL_STEPS: f64 = 1e9;

/// The scoring throws that have one outcome.
#[derive(Clone, Copy)]
pub(crate) struct ScoringThrows {
    pub points: usize,
    pub phase: Phase,
    pub chance: f64,
}

#[derive(Clone)]
pub(crate) struct Odds {
    /// Highest first, and never empty.
    pub scoring: Vec<ScoringThrows>,
    /// The probability of a throw that banks.
    pub bank: f64,
    /// The other effects that can end a turn, none of which depends on the turn total.
    pub forfeits: Vec<(Effect, f64)>,
    /// A turn can be in the first this many of `Phase::ALL`.
    pub phases: usize,
}

impl Odds {
    pub fn of(rules: Rules) -> Self {
        let mut scores = BTreeMap::new();
        let [mut bust, mut wipe, mut bank, mut lose] = [0; 4];
        for (throw, weight) in rules.throws() {
            let Outcome { effect, phase } = rules.outcome(throw);
            *match effect {
                Effect::Score(points) => scores.entry((points as usize, phase)).or_insert(0),
                Effect::Bust => &mut bust,
                Effect::Wipe => &mut wipe,
                Effect::Bank => &mut bank,
                Effect::Lose => &mut lose,
            } += weight;
        }
        let chance = |weight: u32| f64::from(weight) / f64::from(rules.total_weight());
        let score =
            |((points, phase), weight)| ScoringThrows { points, phase, chance: chance(weight) };
        let forfeits = [(Effect::Bust, bust), (Effect::Wipe, wipe), (Effect::Lose, lose)];
        let forfeits = forfeits.into_iter().filter(|&(_, weight)| weight > 0);
        Self {
            phases: scores.keys().fold(1, |count, &(_, phase)| count.max(phase as usize + 1)),
            scoring: scores.into_iter().rev().map(score).collect(),
            bank: chance(bank),
            forfeits: forfeits.map(|(effect, weight)| (effect, chance(weight))).collect(),
        }
    }

    /// The probability of a bust, a wipe or a loss.
    pub fn of_forfeit(&self, effect: Effect) -> f64 {
        self.forfeits.iter().find(|forfeit| forfeit.0 == effect).map_or(0.0, |forfeit| forfeit.1)
    }

    pub fn has_wipes(&self) -> bool {
        self.of_forfeit(Effect::Wipe) > 0.0
    }

    /// The probability that a throw ends the turn.
    pub fn ending(&self) -> f64 {
        self.bank + self.forfeits.iter().map(|forfeit| forfeit.1).sum::<f64>()
    }

    /// The steps that one turn total counts for in the limits on work.
    #[inline]
    pub fn steps_per_total(&self) -> usize {
        self.scoring.len() + 4 * self.phases
    }

    /// The sum over scoring throws of their probability times `value(points)`.
    #[inline]
    pub fn expect(&self, value: impl Fn(usize) -> f64) -> f64 {
        self.scoring.iter().map(|score| score.chance * value(score.points)).sum()
    }

    /// For each `n`, the probability that a turn which never holds gains more than
    /// `n` points. The list ends where that is negligible.
    pub fn tail(&self) -> Result<Vec<f64>> {
        let length = LN_NEGLIGIBLE * self.expect(|points| points as f64) / self.ending();
        if length > MAX_TOTALS as f64 || length * self.scoring.len() as f64 > MAX_TAIL_STEPS {
            return Err(AnalysisError::TooLarge);
        }
        let mut tail: Vec<f64> = Vec::new();
        while tail.last().is_none_or(|&chance| chance >= NEGLIGIBLE) {
            let n = tail.len();
            tail.push(self.expect(|points| n.checked_sub(points).map_or(1.0, |left| tail[left])));
        }
        Ok(tail)
    }
}
