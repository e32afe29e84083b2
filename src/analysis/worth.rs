//! What the ends of a turn are worth to the mover in a race.

use core::ops::{Add, Mul};

use super::turn::Ends;

/// The worth of a turn that is played in a fixed way. It is linear in the one
/// thing not yet known, the worth of busting: `value + (1 - exit) * bust`.
///
/// A value is a chance of winning less a centre near 1/2, so that one side's
/// value is the negative of the other's and small advantages keep their digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// What the ends other than a bust add to the value.
    pub value: f64,
    /// The chance of those ends: summed, since `1 - bust` would cancel.
    pub exit: f64,
    /// What they add to the chance that the game ends before many more wipes.
    pub finish: f64,
}

impl Line {
    /// The end of the game, at this value.
    #[inline]
    pub const fn game_over(value: f64) -> Self {
        Self { value, exit: 1.0, finish: 1.0 }
    }

    /// Two turns that follow each other for as long as both bust: what the first
    /// leaves the *other* side, who has just handed over.
    #[inline]
    pub fn handed_to(self, other: Self) -> Banked {
        let bust = 1.0 - self.exit;
        let exit = self.exit + bust * other.exit;
        Banked {
            value: (bust * other.value - self.value) / exit,
            finish: (bust * other.finish + self.finish) / exit,
        }
    }
}

impl Add for Line {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            exit: self.exit + other.exit,
            finish: self.finish + other.finish,
        }
    }
}

impl Mul<f64> for Line {
    type Output = Self;

    #[inline]
    fn mul(self, chance: f64) -> Self {
        Self { value: self.value * chance, exit: self.exit * chance, finish: self.finish * chance }
    }
}

/// The worth of having ended a turn on some score, with the rival to move.
#[derive(Clone, Copy, Default)]
pub(super) struct Banked {
    pub value: f64,
    pub finish: f64,
}

/// What the mover can end a turn with, against one score of the rival.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    /// For each score below the goal. Those above the mover's are solved, and 0,
    /// where a wipe leads, is a guess.
    pub banked: &'a [Banked],
    /// The value of a win. A loss is worth 1 less.
    pub win: f64,
}

impl Outlook<'_> {
    #[inline]
    pub fn ending_on(self, score: usize) -> Line {
        match self.banked.get(score) {
            Some(&Banked { value, finish }) => Line { value, exit: 1.0, finish },
            None => Line::game_over(self.win),
        }
    }

    #[inline]
    pub fn forfeits(self, wipe: f64, lose: f64) -> Line {
        self.ending_on(0) * wipe + Line::game_over(self.win - 1.0) * lose
    }

    /// Banking nothing and wiping nothing come to the same as a bust, and so are no exits.
    pub fn line(self, own: usize, ends: &Ends) -> Line {
        let gains = ends.banks.iter().filter(|&&(total, _)| total > 0);
        let wipe = if own > 0 { ends.wipe } else { 0.0 };
        gains.fold(self.forfeits(wipe, ends.lose), |line, &(total, chance)| {
            line + self.ending_on(own + total as usize) * chance
        })
    }
}
