//! The probability of each outcome of one throw, in one phase.

use alloc::vec::Vec;

use crate::rules::Effect;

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

/// A place in a list that has two for each group of phases: one for all its closed phases, and
/// the next for its open one, in which a hold can be legal.
#[derive(Clone, Copy)]
pub struct Column(usize);

impl Column {
    pub const PER_GROUP: usize = 2;

    #[inline]
    pub fn new(group: usize, is_open: bool) -> Self {
        Self(Self::PER_GROUP * group + usize::from(is_open))
    }

    #[inline]
    pub fn group(self) -> usize {
        self.0 / Self::PER_GROUP
    }

    #[inline]
    pub fn is_open(self) -> bool {
        self.0 % Self::PER_GROUP == 1
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0
    }
}

/// The throws that score the same points and lead to the same phase.
#[derive(Clone, Copy)]
pub struct ScoringThrows {
    pub points: usize,
    pub next: Column,
    /// `points * columns + next`: how far the throw moves in a list by total and then column.
    pub offset: usize,
    pub chance: f64,
}

#[derive(Clone, Default)]
pub struct ThrowOdds {
    pub(super) scoring: Vec<ScoringThrows>,
    pub(super) bank: f64,
    pub(super) forfeits: Vec<TurnOutcome>,
}

impl ThrowOdds {
    /// Highest first.
    #[inline]
    pub fn scoring(&self) -> &[ScoringThrows] {
        &self.scoring
    }

    /// The most that one throw scores.
    #[inline]
    pub fn most_points(&self) -> usize {
        self.scoring.first().map_or(0, |score| score.points)
    }

    /// The probability of a throw that banks the turn total.
    #[inline]
    pub fn bank(&self) -> f64 {
        self.bank
    }

    /// The throws that lose the turn total: busts, wipes and losses. All phases list the same ones,
    /// with a chance of 0 where they cannot happen.
    #[inline]
    pub fn forfeits(&self) -> &[TurnOutcome] {
        &self.forfeits
    }

    /// The probability of a bust, a wipe or a loss.
    pub fn of_forfeit(&self, effect: Effect) -> f64 {
        self.forfeits.iter().filter(|end| end.effect == effect).map(|end| end.chance).sum()
    }

    /// The probability that a throw ends the turn.
    pub fn ending(&self) -> f64 {
        self.bank + self.forfeits.iter().map(|end| end.chance).sum::<f64>()
    }

    /// The sum over scoring throws of their probability times `value(points)`.
    #[inline]
    pub fn expect(&self, value: impl Fn(usize) -> f64) -> f64 {
        self.scoring.iter().map(|score| score.chance * value(score.points)).sum()
    }
}
