//! Bots by name, `optimal` among them.

use alloc::boxed::Box;
use core::fmt;
use core::str::FromStr;

use super::model::AnalysisError;
use super::solver::Solver;
use crate::game::Game;
use crate::rules::Rules;
use crate::strategy::{Bot, Heuristic, HoldRule, Insight, Sight, sensible_totals};
use crate::text::{self, ParseError};

/// Any [`Bot`] that has a name, as typed by a user. Needs the feature `alloc`.
///
/// Like `hold-at:N`, `rolls:N` and `random:P` always hold when that reaches the goal in the lead.
/// In a last round they stop counting and tossing, and roll until they lead.
///
/// ```
/// use pig_engine::{BotName, Heuristic, Rules, Solver};
///
/// let four_throws = "rolls:4".parse::<BotName>()?.resolve(Rules::CLASSIC)?;
/// let chance = Solver::new(Rules::CLASSIC).matchup(&four_throws, &Heuristic::HoldAt(20))?;
/// assert_eq!(format!("{chance:.4}"), "0.4615");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BotName {
    /// `optimal`: what [`Solver::solve`] finds.
    Optimal,
    /// `expert`: what [`Solver::estimator`] finds.
    Expert,
    /// A rule of thumb, under its own name.
    Heuristic(Heuristic),
    /// `rolls:N`: holds once it has made N throws in this turn, from 1 to 255.
    Rolls(u8),
    /// `random:P`: holds at each choice with a chance of P percent, from 1 to 100.
    /// `random` is read as `random:50`.
    Random(u8),
    /// `always-rolls:N`: holds after N throws and never before, whatever the scores.
    AlwaysRolls(u8),
}

impl BotName {
    /// The bot itself, for games under `rules`.
    ///
    /// `optimal` and `expert` are solved here, which can take [many seconds](crate::guide::method#limits).
    /// Where users choose the rules, as on a server, limit that effort:
    ///
    /// ```
    /// use pig_engine::{AnalysisError, Bot, BotName, Rules, Solver};
    ///
    /// fn seat(name: BotName, rules: Rules) -> Result<Box<dyn Bot + Send>, AnalysisError> {
    ///     let solver = Solver::new(rules).with_effort(0.05);
    ///     Ok(match name {
    ///         BotName::Optimal => Box::new(solver.solve()?),
    ///         BotName::Expert => Box::new(solver.estimator()?),
    ///         _ => name.resolve(rules)?,
    ///     })
    /// }
    ///
    /// let rules = "win=round players=3".parse()?;
    /// assert_eq!(seat(BotName::Optimal, rules).err(), Some(AnalysisError::TooLarge));
    /// assert!(seat(BotName::Expert, rules).is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For `optimal`, as for [`Solver::solve`]; for `expert`, as for [`Solver::estimator`].
    pub fn resolve(self, rules: Rules) -> Result<Box<dyn Bot + Send>, AnalysisError> {
        let (throws, hold, plays_to_win) = match self {
            Self::Optimal => return Ok(Box::new(Solver::new(rules).solve()?)),
            Self::Expert => return Ok(Box::new(Solver::new(rules).estimator()?)),
            Self::Heuristic(heuristic) => return Ok(Box::new(heuristic)),
            Self::Rolls(throws) => (throws, 1.0, true),
            Self::AlwaysRolls(throws) => (throws, 1.0, false),
            Self::Random(percent) => (0, f64::from(percent) / 100.0, true),
        };
        Ok(Box::new(Habit { throws: throws.into(), hold, plays_to_win }))
    }
}

impl From<Heuristic> for BotName {
    fn from(heuristic: Heuristic) -> Self {
        Self::Heuristic(heuristic)
    }
}

/// From this many throws on, it holds with this probability.
struct Habit {
    throws: u32,
    hold: f64,
    plays_to_win: bool,
}

impl Bot for Habit {
    fn hold_probability(&self, game: &Game, throws: u32) -> f64 {
        let (total, sensible) = (game.turn().total(), sensible_totals(game));
        match self.plays_to_win && !sensible.contains(&total) {
            true => f64::from(total >= sensible.end),
            false => self.hold * f64::from(throws >= self.throws),
        }
    }

    fn counts_to(&self) -> u32 {
        self.throws
    }

    fn __bot_insight(&self) -> &dyn Insight {
        self
    }
}

impl Insight for Habit {
    fn hold_rule(&self, game: &Game) -> Option<HoldRule> {
        let asked = if self.plays_to_win { sensible_totals(game) } else { 0..u32::MAX };
        Some(HoldRule::between(asked.start, asked.end))
    }

    fn sight(&self) -> Sight {
        Sight::TwoScores
    }
}

impl fmt::Display for BotName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.pad("optimal"),
            Self::Expert => f.pad("expert"),
            Self::Heuristic(heuristic) => heuristic.fmt(f),
            Self::Rolls(throws) => text::pad(f, format_args!("rolls:{throws}")),
            Self::AlwaysRolls(throws) => text::pad(f, format_args!("always-rolls:{throws}")),
            Self::Random(50) => f.pad("random"),
            Self::Random(percent) => text::pad(f, format_args!("random:{percent}")),
        }
    }
}

impl FromStr for BotName {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str = "`optimal`, `expert`, `keep-pace`, `score-base`, `hold-at:N` or \
            `always-hold-at:N` (N from 1 to 1000000), `rolls:N` or `always-rolls:N` (1 to 255), \
            `random` or `random:P` (1 to 100 percent)";
        let numbered = |(name, number)| {
            let number = text::number(number).filter(|&number| number > 0)?;
            let random = (number <= 100).then_some(Self::Random(number));
            let counting =
                [("rolls", Self::Rolls(number)), ("always-rolls", Self::AlwaysRolls(number))];
            text::lookup(name, &counting).or(text::lookup(name, &[("random", random)]).flatten())
        };
        let plain =
            [("optimal", Self::Optimal), ("expert", Self::Expert), ("random", Self::Random(50))];
        let bot = text::lookup(text::trim(word), &plain);
        match bot.or_else(|| text::halves(word, ':').and_then(numbered)) {
            Some(bot) => Ok(bot),
            None => word
                .parse()
                .map(Self::Heuristic)
                .map_err(|error| ParseError { expected: EXPECTED, ..error }),
        }
    }
}
