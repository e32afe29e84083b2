//! The probability of each outcome of one throw.

use alloc::vec::Vec;

use super::error::{AnalysisError, Result};
use crate::rules::{Effect, Outcome, Phase, Rules};

/// The most turn totals that one turn is followed through.
pub const MAX_TOTALS: usize = 1 << 22;
/// A turn total that is passed with a lower probability counts as out of reach.
const NEGLIGIBLE: f64 = 1e-15;
/// About `ln(1 / NEGLIGIBLE)`.
const LN_NEGLIGIBLE: f64 = 35.0;
/// A lead that one turn gains less often than this is nearly always worth holding.
const RARE: f64 = 0.01;
const MAX_TAIL_STEPS: f64 = 1e9;

/// One way in which a turn can end.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TurnOutcome {
    /// What ends it. A hold, and a throw that wins at once, count as [`Effect::Bank`].
    pub effect: Effect,
    /// The points that join the mover's score. A bust may have some too.
    pub banked: u32,
    /// How likely this is.
    pub chance: f64,
}

impl TurnOutcome {
    /// The score that it leaves a mover who had `own`, unless it loses the game.
    #[inline]
    pub(crate) fn score(&self, own: u32) -> Option<u32> {
        match self.effect {
            Effect::Score(_) | Effect::Bank | Effect::Bust => Some(own.saturating_add(self.banked)),
            Effect::Wipe => Some(0),
            Effect::Lose => None,
        }
    }
}

/// The scoring throws that have one outcome.
#[derive(Clone, Copy)]
pub struct ScoringThrows {
    pub points: usize,
    pub phase: Phase,
    /// `points * phases + phase`: how far the throw moves in a list by total and then phase.
    pub offset: usize,
    pub chance: f64,
}

/// How much one turn can gain.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// A best player seldom rolls on with this much more than it needs.
    pub usual: u32,
    /// A turn that never holds gains more with a probability below 1e-15.
    pub most: u32,
}

#[derive(Clone)]
pub struct Odds {
    scoring: Vec<ScoringThrows>,
    bank: f64,
    forfeits: Vec<TurnOutcome>,
    phases: usize,
}

impl Odds {
    pub fn of(rules: Rules) -> Self {
        // Highest points first, then the effects that end a turn.
        let rank = |Outcome { effect, phase, consolation }| match effect {
            Effect::Score(points) => (0, u32::MAX - points, 1 - phase as u8),
            Effect::Bust => (1, 0, consolation),
            Effect::Wipe => (2, 0, 0),
            Effect::Lose => (3, 0, 0),
            Effect::Bank => (4, 0, 0),
        };
        let mut weights: Vec<(Outcome, u32)> = Vec::new();
        for (throw, weight) in rules.throws() {
            let outcome = rules.outcome(throw);
            match weights.binary_search_by_key(&rank(outcome), |&(known, _)| rank(known)) {
                Ok(index) => weights[index].1 += weight,
                Err(index) => weights.insert(index, (outcome, weight)),
            }
        }
        let phases = 1 + usize::from(rules.has_forced_roll());
        let mut odds = Self { scoring: Vec::new(), bank: 0.0, forfeits: Vec::new(), phases };
        for (Outcome { effect, phase, consolation }, weight) in weights {
            let chance = f64::from(weight) / f64::from(rules.total_weight());
            match effect {
                Effect::Score(points) => {
                    let (points, offset) =
                        (points as usize, points as usize * phases + phase as usize);
                    odds.scoring.push(ScoringThrows { points, phase, offset, chance });
                }
                Effect::Bank => odds.bank = chance,
                _ => odds.forfeits.push(TurnOutcome { effect, banked: consolation.into(), chance }),
            }
        }
        odds
    }

    /// Highest first, and never empty.
    #[inline]
    pub fn scoring(&self) -> &[ScoringThrows] {
        &self.scoring
    }

    /// The most that one throw scores.
    #[inline]
    pub fn most_points(&self) -> usize {
        self.scoring[0].points
    }

    /// The probability of a throw that banks the turn total.
    #[inline]
    pub fn bank(&self) -> f64 {
        self.bank
    }

    /// The throws that lose the turn total: busts, wipes and losses.
    #[inline]
    pub fn forfeits(&self) -> &[TurnOutcome] {
        &self.forfeits
    }

    /// 2 if a roll can be forced, and otherwise 1.
    #[inline]
    pub fn phases(&self) -> usize {
        self.phases
    }

    /// Every outcome with its probability.
    pub fn outcomes(&self) -> impl Iterator<Item = (Outcome, f64)> + Clone {
        let scores = self.scoring.iter().map(|score| {
            let effect = Effect::Score(score.points as u32);
            (Outcome { phase: score.phase, ..effect.into() }, score.chance)
        });
        let forfeits = self.forfeits.iter().map(|end| {
            (Outcome { consolation: end.banked as u8, ..end.effect.into() }, end.chance)
        });
        scores.chain(forfeits).chain((self.bank > 0.0).then_some((Effect::Bank.into(), self.bank)))
    }

    /// The probability of a bust, a wipe or a loss.
    pub fn of_forfeit(&self, effect: Effect) -> f64 {
        self.forfeits.iter().filter(|end| end.effect == effect).map(|end| end.chance).sum()
    }

    /// The probability that a throw ends the turn.
    pub fn ending(&self) -> f64 {
        self.bank + self.forfeits.iter().map(|end| end.chance).sum::<f64>()
    }

    /// The steps that one turn total counts for in a budget.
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
        self.tail_until(NEGLIGIBLE, 1, |_| 0.0)
    }

    /// For each number of turns up to `turns`, a gain that they pass with less than this
    /// probability, even if every point that is thrown is kept.
    pub fn rare_gains(&self, turns: u32, probability: f64) -> Result<Vec<u32>> {
        let (mut gains, mut tail) = (alloc::vec![0], Vec::new());
        for _ in 0..turns {
            let later = |n: Option<usize>| n.map_or(1.0, |n| tail.get(n).copied().unwrap_or(0.0));
            let after_turn = |n: usize| {
                let forfeits = self
                    .forfeits
                    .iter()
                    .map(|end| end.chance * later(n.checked_sub(end.banked as usize)));
                self.bank * later(Some(n)) + forfeits.sum::<f64>()
            };
            // What is left out of each list must not add up to the probability.
            tail = self.tail_until(probability / 1000.0, turns, after_turn)?;
            gains.push(tail.partition_point(|&chance| chance >= probability) as u32);
        }
        Ok(gains)
    }

    /// The list `T(n) = sum of P(points) * T(n - points) + after_turn(n)`, with `T` = 1 below 0,
    /// until it is below `least`. It is refused if this many `turns` of it would take too long.
    fn tail_until(
        &self,
        least: f64,
        turns: u32,
        after_turn: impl Fn(usize) -> f64,
    ) -> Result<Vec<f64>> {
        let mean = self.expect(|points| points as f64) / self.ending();
        let length = (LN_NEGLIGIBLE + 2.0 * f64::from(turns - 1)) * mean;
        if length > MAX_TOTALS as f64
            || length * self.scoring.len() as f64 * f64::from(turns) > MAX_TAIL_STEPS
        {
            return Err(AnalysisError::TooLarge);
        }
        let mut tail: Vec<f64> = Vec::new();
        while tail.last().is_none_or(|&chance| chance >= least) {
            let n = tail.len();
            let scoring =
                self.expect(|points| n.checked_sub(points).map_or(1.0, |left| tail[left]));
            tail.push(scoring + after_turn(n));
        }
        Ok(tail)
    }

    pub fn reach(&self) -> Result<Reach> {
        let tail = self.tail()?;
        let rare = tail.partition_point(|&chance| chance >= RARE) as f64;
        // The more of the throws that end a turn are harmless, the longer it pays to roll.
        let usual = rare * self.ending() / (self.ending() - self.bank);
        Ok(Reach { usual: usual.min(tail.len() as f64) as u32, most: tail.len() as u32 })
    }
}
