//! Clauses, which give a throw its effect.

use core::fmt;

use super::throw::Throw;
use crate::text::{self, ParseError};

/// The throws to which a clause applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// `anyN`: some die shows this face.
    Any(u8),
    /// `allN`: every die shows this face.
    All(u8),
    /// `doubles`: there are two or more dice, all alike.
    Doubles,
    /// `sumN`: the faces add up to this.
    Sum(u8),
    /// `else`: any throw.
    Else,
    /// `twiceN`: some die shows this face, as one did in the throw before it in the same turn.
    Twice(u8),
}

/// What a step does to the player who makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[non_exhaustive]
pub enum Effect {
    /// These points join the turn total.
    Score(u32),
    /// The turn ends and its total is lost. A [consolation](Clause::consolation) may be banked.
    Bust,
    /// The turn ends, and its total and the score are lost.
    Wipe,
    /// The turn ends and its total joins the score.
    Bank,
    /// The game is lost.
    Lose,
}

/// What the clauses make of a throw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub effect: Effect,
    pub forces_roll: bool,
    /// The points that a bust banks in place of the turn total.
    pub consolation: u8,
}

/// An [`Effect`] as a clause states it, before the throw is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Verdict {
    Plus(u8),
    Times(u8),
    PlusAgain(u8),
    TimesAgain(u8),
    Bust,
    BustPlus(u8),
    Wipe,
    Bank,
    Lose,
}

/// What happens on the throws that match a pattern. It is displayed as in the text form.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Clause(pub(super) Pattern, pub(super) Verdict);

impl Clause {
    /// The throws to which it applies, unless an earlier clause takes them.
    pub const fn pattern(self) -> Pattern {
        self.0
    }

    pub(crate) const fn verdict(self) -> Verdict {
        self.1
    }

    /// Its effect, unless that depends on the throw: then it has a [`factor`](Self::factor).
    pub fn effect(self) -> Option<Effect> {
        self.factor().is_none().then(|| self.outcome(0).effect)
    }

    /// The number by which it multiplies a throw's points, if that is how it scores.
    pub const fn factor(self) -> Option<u8> {
        match self.1 {
            Verdict::Times(factor) | Verdict::TimesAgain(factor) => Some(factor),
            _ => None,
        }
    }

    #[inline]
    pub(super) const fn matches(self, throw: Throw, after_face: bool) -> bool {
        let [first, second, third] = throw.faces;
        let alike = (throw.dice < 2 || second == first) && (throw.dice < 3 || third == first);
        match self.0 {
            Pattern::Any(face) => throw.shows(face),
            Pattern::Twice(face) => after_face && throw.shows(face),
            Pattern::All(face) => alike && first == face,
            Pattern::Doubles => alike && throw.dice > 1,
            Pattern::Sum(sum) => throw.sum() == sum as u32,
            Pattern::Else => true,
        }
    }

    /// The outcome of a throw that it matches, whose faces are worth `sum` points.
    #[inline]
    pub(super) const fn outcome(self, sum: u32) -> Outcome {
        let effect = match self.1 {
            Verdict::Plus(points) | Verdict::PlusAgain(points) => Effect::Score(points as u32),
            Verdict::Times(factor) | Verdict::TimesAgain(factor) => {
                Effect::Score(factor as u32 * sum)
            }
            Verdict::Bust | Verdict::BustPlus(_) => Effect::Bust,
            Verdict::Wipe => Effect::Wipe,
            Verdict::Bank => Effect::Bank,
            Verdict::Lose => Effect::Lose,
        };
        Outcome { effect, forces_roll: self.forces_roll(), consolation: self.consolation() }
    }

    /// The points that it banks although it busts, as `bust:+N` does. Any other clause has 0.
    #[inline]
    pub const fn consolation(self) -> u8 {
        if let Verdict::BustPlus(points) = self.1 { points } else { 0 }
    }

    /// Whether the mover has to throw again before holding.
    #[inline]
    pub const fn forces_roll(self) -> bool {
        matches!(self.1, Verdict::PlusAgain(_) | Verdict::TimesAgain(_))
    }

    /// The same clause with a forced roll, if it scores.
    pub(super) const fn again(self) -> Option<Self> {
        match self.1 {
            Verdict::Plus(points) => Some(Self(self.0, Verdict::PlusAgain(points))),
            Verdict::Times(factor) => Some(Self(self.0, Verdict::TimesAgain(factor))),
            _ => None,
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any(face) => write!(f, "any{face}"),
            Self::All(face) => write!(f, "all{face}"),
            Self::Doubles => f.write_str("doubles"),
            Self::Sum(sum) => write!(f, "sum{sum}"),
            Self::Else => f.write_str("else"),
            Self::Twice(face) => write!(f, "twice{face}"),
        }
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.0)?;
        match self.1 {
            Verdict::Plus(points) => write!(f, "+{points}"),
            Verdict::Times(factor) => write!(f, "x{factor}"),
            Verdict::PlusAgain(points) => write!(f, "+{points}:again"),
            Verdict::TimesAgain(1) => f.write_str("again"),
            Verdict::TimesAgain(factor) => write!(f, "x{factor}:again"),
            Verdict::Bust => f.write_str("bust"),
            Verdict::BustPlus(points) => write!(f, "bust:+{points}"),
            Verdict::Wipe => f.write_str("wipe"),
            Verdict::Bank => f.write_str("bank"),
            Verdict::Lose => f.write_str("lose"),
        }
    }
}

impl Clause {
    pub(super) fn read(word: &str) -> Result<Self, ParseError> {
        const PATTERNS: &str = "the pattern `anyN`, `allN` or `twiceN` (N a face), `sumN` (N a sum), `doubles` or `else`";
        const EFFECTS: &str = "the effect `bust`, `bust:+N`, `wipe`, `bank`, `lose`, `again`, `+N` or `xN` (N from 1 to 255)";
        const SUFFIXES: &str =
            "only `:again` after `+N` or `xN`, or `:+N` (N from 1 to 255) after `bust`";
        let (pattern, rest) = text::halves(word, ':').unwrap_or((word, ""));
        let (verdict, suffix) =
            text::halves(rest, ':').map_or((rest, None), |(left, right)| (left, Some(right)));
        let clause = Self(
            read_pattern(pattern).ok_or_else(|| ParseError::new(word, PATTERNS))?,
            read_verdict(verdict).ok_or_else(|| ParseError::new(word, EFFECTS))?,
        );
        let Some(suffix) = suffix else { return Ok(clause) };
        let forced = clause.again().filter(|_| suffix.eq_ignore_ascii_case("again"));
        let points = number_after("+", suffix).filter(|_| clause.1 == Verdict::Bust);
        let consoling = points.map(|points| Self(clause.0, Verdict::BustPlus(points)));
        forced.or(consoling).ok_or_else(|| ParseError::new(word, SUFFIXES))
    }
}

fn read_pattern(word: &str) -> Option<Pattern> {
    text::lookup(word, &[("doubles", Pattern::Doubles), ("else", Pattern::Else)])
        .or_else(|| number_after("any", word).map(Pattern::Any))
        .or_else(|| number_after("all", word).map(Pattern::All))
        .or_else(|| number_after("twice", word).map(Pattern::Twice))
        .or_else(|| number_after("sum", word).map(Pattern::Sum))
}

fn read_verdict(word: &str) -> Option<Verdict> {
    use Verdict::{Bank, Bust, Lose, Plus, Times, TimesAgain, Wipe};
    text::lookup(
        word,
        &[("bust", Bust), ("wipe", Wipe), ("bank", Bank), ("lose", Lose), ("again", TimesAgain(1))],
    )
    .or_else(|| number_after("+", word).map(Plus))
    .or_else(|| number_after("x", word).map(Times))
}

fn number_after(prefix: &str, word: &str) -> Option<u8> {
    text::number(text::after(prefix, word)?)
}
