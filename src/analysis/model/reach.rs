//! How much turns can gain.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{AnalysisError, Result};
use super::odds::Odds;
use super::throw_odds::ThrowOdds;

/// The most turn totals that one turn is followed through.
pub const MAX_TOTALS: usize = 1 << 22;
/// A turn total that is passed with a lower probability counts as out of reach.
const NEGLIGIBLE: f64 = 1e-15;
/// About `ln(1 / NEGLIGIBLE)`.
const LN_NEGLIGIBLE: f64 = 35.0;
/// A lead that one turn gains less often than this is nearly always worth holding.
const RARE: f64 = 0.01;
/// The probability that defines `Reach::seldom`.
const SELDOM: f64 = 1e-3;
const MAX_TAIL_STEPS: f64 = 1e9;

/// How much one turn can gain.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// A best player who has something to lose seldom rolls on with this much more than it needs.
    pub usual: u32,
    /// The same over all phases: `most` if some phase has no risk, and otherwise `usual`.
    pub rolled: u32,
    /// A turn that never holds gains more with a probability below 1e-3.
    pub seldom: u32,
    /// The same with a probability below 1e-15.
    pub most: u32,
}

impl Odds {
    pub fn reach(&self) -> Result<Reach> {
        self.reach_within(u32::MAX)
    }

    /// The same where no gain above `limit` matters, as when that much wins.
    pub fn reach_within(&self, limit: u32) -> Result<Reach> {
        let tail = self.tail_until(NEGLIGIBLE, limit, 1, |_, _| 0.0)?;
        let (rare, most) =
            (tail.partition_point(|&chance| chance >= RARE) as f64, tail.len() as u32);
        // The more of the ends of a turn are harmless, the longer it pays to roll.
        let forfeits: f64 = self.groups()[0].until_end.forfeits.iter().sum();
        let forfeits = forfeits.max(f64::MIN_POSITIVE);
        let usual = most.min((rare / forfeits) as u32);
        let is_safe = |odds: &ThrowOdds| odds.ending() == odds.bank();
        let has_safe_phase = self.later_groups().iter().any(|group| is_safe(&group.odds));
        let seldom = tail.partition_point(|&chance| chance >= SELDOM) as u32;
        Ok(Reach { usual, rolled: if has_safe_phase { most } else { usual }, seldom, most })
    }

    /// The mean of the points that are thrown in a turn that never holds, from its best phase.
    pub fn mean_points(&self) -> f64 {
        self.groups().iter().fold(0.0, |most, group| group.until_end.points.max(most))
    }

    /// For each `n`, the highest probability in any phase that a turn which never holds gains more
    /// than `n` points. The list ends where that is negligible.
    pub fn tail(&self) -> Result<Vec<f64>> {
        self.tail_until(NEGLIGIBLE, u32::MAX, 1, |_, _| 0.0)
    }

    /// For each number of turns up to `turns`, a gain that they pass with less than this
    /// probability, even if every point that is thrown is kept.
    pub fn rare_gains(&self, turns: u32, probability: f64) -> Result<Vec<u32>> {
        let (mut gains, mut tail) = (vec![0], Vec::new());
        for _ in 0..turns {
            let later = |n: Option<usize>| n.map_or(1.0, |n| tail.get(n).copied().unwrap_or(0.0));
            let after_turn = |odds: &ThrowOdds, n: usize| {
                let forfeits = odds.forfeits().iter();
                let forfeits =
                    forfeits.map(|end| end.chance * later(n.checked_sub(end.banked as usize)));
                odds.bank() * later(Some(n)) + forfeits.sum::<f64>()
            };
            // What is left out of each list must not add up to the probability.
            tail = self.tail_until(probability / 1000.0, u32::MAX, turns, after_turn)?;
            gains.push(tail.partition_point(|&chance| chance >= probability) as u32);
        }
        Ok(gains)
    }

    /// Works out `T(phase, n) = Σ P(points, next) T(next, n - points) + after_turn(phase, n)`, with
    /// `T` = 1 below 0, and lists the highest for each `n` until that is below `least`, or `n` is `limit`.
    /// It is refused if this many `turns` of it would take too long.
    fn tail_until(
        &self,
        least: f64,
        limit: u32,
        turns: u32,
        after_turn: impl Fn(&ThrowOdds, usize) -> f64,
    ) -> Result<Vec<f64>> {
        let groups = self.groups();
        let length = (LN_NEGLIGIBLE + 2.0 * f64::from(turns - 1)) * self.mean_points();
        let length = length.min(limit.into());
        let throws: usize = groups.iter().map(|group| group.odds.scoring().len()).sum();
        if length * groups.len() as f64 > MAX_TOTALS as f64
            || length * throws as f64 * f64::from(turns) > MAX_TAIL_STEPS
        {
            return Err(AnalysisError::TooLarge);
        }
        // By `n`, and then by group.
        let (mut all, mut highest) = (Vec::<f64>::new(), Vec::new());
        while highest.len() < limit as usize && highest.last().is_none_or(|&chance| chance >= least)
        {
            let n = highest.len();
            for group in groups {
                let scoring = group.odds.scoring().iter().map(|score| {
                    let at = |left| all[left * groups.len() + score.next.group()];
                    score.chance * n.checked_sub(score.points).map_or(1.0, at)
                });
                all.push(scoring.sum::<f64>() + after_turn(&group.odds, n));
            }
            highest.push(all[n * groups.len()..].iter().copied().fold(0.0, f64::max));
        }
        Ok(highest)
    }
}
