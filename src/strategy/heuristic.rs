//! The rules of thumb that have names.
//!
//! A new one needs a variant, a threshold, a name and a row in
//! `tests/library/strategy/heuristic.rs`. It may look at no more than `Sight::TwoScores` allows.

use core::fmt;
use core::ops::Range;
use core::str::FromStr;

use super::{HoldRule, Insight, Sight, Strategy, hold_if};
use crate::game::{Action, Game};
use crate::text::{self, ParseError};

const MAX_THRESHOLD: u32 = 1_000_000;

/// A rule of thumb for when to hold, for any rules and any number of players.
///
/// All but [`AlwaysHoldAt`](Self::AlwaysHoldAt) also hold whenever that reaches the goal
/// in the lead, and never when it loses at once. Below, `own` is [`Game::own_score`] and
/// `rival` is [`Game::rival_score`]; without a goal, nobody is near one. In a last round they
/// hold only at [`Game::target_total`], which beats the leader. In the last of fixed rounds, only
/// the last seat stops there, and the others roll at least that far. The text form is read only
/// with N from 1 to 1,000,000, which covers every goal.
///
/// `keep-pace` and `score-base` come from Neller and Presser, "Practical Play
/// of the Dice Game Pig", UMAP Journal 31, 2010.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// `always-hold-at:N`: holds from a turn total of N, even when fewer would win.
    AlwaysHoldAt(u32),
    /// `hold-at:N`: holds from a turn total of N.
    HoldAt(u32),
    /// `keep-pace`: holds from `21 + (rival - own) / 8`, with halves rounded up;
    /// but only to win once either score is within 29 of the goal.
    KeepPace,
    /// `score-base`: holds from `max(19, rival - own - 14)`; but only to win
    /// once either score is within 31 of the goal.
    ScoreBase,
}

impl Heuristic {
    #[inline(always)]
    fn threshold(self, game: &Game) -> u32 {
        match self {
            Self::AlwaysHoldAt(total) => total,
            Self::HoldAt(total) if game.has_no_last_round() => {
                total.min(game.target_total().unwrap_or(total))
            }
            _ => self.threshold_by_scores(game),
        }
    }

    #[inline(never)]
    fn threshold_by_scores(self, game: &Game) -> u32 {
        const ONLY_TO_WIN: i64 = u32::MAX as i64;
        let behind = || i64::from(game.rival_score()) - i64::from(game.own_score());
        let goal_within = |distance: u32| {
            let best = game.own_score().max(game.rival_score());
            game.rules().goal().is_some_and(|goal| goal.saturating_sub(best) <= distance)
        };
        let wanted = match self {
            Self::AlwaysHoldAt(total) => return total,
            Self::HoldAt(total) => total.into(),
            Self::KeepPace if goal_within(29) => ONLY_TO_WIN,
            Self::KeepPace => 21 + (behind() + 4).div_euclid(8),
            Self::ScoreBase if goal_within(31) => ONLY_TO_WIN,
            Self::ScoreBase => (behind() - 14).max(19),
        };
        let sensible = sensible_totals(game);
        (wanted.max(0) as u32).clamp(sensible.start, sensible.end)
    }
}

/// The turn totals at which heuristics and named bots choose. They roll below them and hold above.
#[inline]
pub(crate) fn sensible_totals(game: &Game) -> Range<u32> {
    let target = game.target_total().unwrap_or(u32::MAX);
    match game.is_last_round() {
        // The seats still to move have not yet set their scores, so a bare lead is not enough.
        true if game.round().is_some() && !game.is_last_seat() => target..u32::MAX,
        true => target..target,
        false => 0..target,
    }
}

impl Strategy for Heuristic {
    #[inline]
    fn decide(&self, game: &Game) -> Action {
        hold_if(game.turn().total() >= self.threshold(game))
    }

    #[inline]
    fn __strategy_insight(&self) -> &dyn Insight {
        self
    }
}

impl Insight for Heuristic {
    #[inline]
    fn hold_rule(&self, game: &Game) -> Option<HoldRule> {
        Some(HoldRule::Threshold(self.threshold(game)))
    }

    fn sight(&self) -> Sight {
        Sight::TwoScores
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AlwaysHoldAt(total) => text::pad(f, format_args!("always-hold-at:{total}")),
            Self::HoldAt(total) => text::pad(f, format_args!("hold-at:{total}")),
            Self::KeepPace => f.pad("keep-pace"),
            Self::ScoreBase => f.pad("score-base"),
        }
    }
}

impl FromStr for Heuristic {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str =
            "`keep-pace`, `score-base`, `hold-at:N` or `always-hold-at:N` (N from 1 to 1000000)";
        let word = text::trim(word);
        let numbered = |(name, total)| {
            let total = text::number(total).filter(|total| (1..=MAX_THRESHOLD).contains(total))?;
            let names =
                [("hold-at", Self::HoldAt(total)), ("always-hold-at", Self::AlwaysHoldAt(total))];
            text::lookup(name, &names)
        };
        text::lookup(word, &[("keep-pace", Self::KeepPace), ("score-base", Self::ScoreBase)])
            .or_else(|| text::halves(word, ':').and_then(numbered))
            .ok_or_else(|| ParseError::new(word, EXPECTED))
    }
}
