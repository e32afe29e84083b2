//! Strategies by name, `optimal` among them.

use alloc::boxed::Box;
use core::fmt;
use core::str::FromStr;

use super::model::AnalysisError;
use super::solver::Solver;
use crate::rules::Rules;
use crate::strategy::{Heuristic, Strategy};
use crate::text::{self, ParseError};

/// Any strategy that has a name, as typed by a user. Needs the feature `alloc`.
///
/// ```
/// use pig_engine::{Game, Rules, SeededDice, StrategyName};
///
/// let rules = Rules::PIGLET;
/// let bot = "optimal".parse::<StrategyName>()?.resolve(rules)?;
/// Game::new(rules).play_turn(&*bot, &mut SeededDice::new(1), |event| println!("{}", event.step))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StrategyName {
    /// `optimal`: what [`Solver::solve`] finds.
    Optimal,
    /// A rule of thumb, under its own name.
    Heuristic(Heuristic),
}

impl StrategyName {
    /// The strategy itself, for games under `rules`.
    ///
    /// # Errors
    ///
    /// For `optimal`, if the rules cannot be solved.
    pub fn resolve(self, rules: Rules) -> Result<Box<dyn Strategy + Send>, AnalysisError> {
        Ok(match self {
            Self::Optimal => Box::new(Solver::new(rules).solve()?),
            Self::Heuristic(heuristic) => Box::new(heuristic),
        })
    }
}

impl fmt::Display for StrategyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.pad("optimal"),
            Self::Heuristic(heuristic) => heuristic.fmt(f),
        }
    }
}

impl FromStr for StrategyName {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        const EXPECTED: &str = "`optimal`, `keep-pace`, `score-base`, `hold-at:N` or \
            `always-hold-at:N` (N from 1 to 1000000)";
        if text::trim(word).eq_ignore_ascii_case("optimal") {
            return Ok(Self::Optimal);
        }
        word.parse()
            .map(Self::Heuristic)
            .map_err(|error| ParseError { expected: EXPECTED, ..error })
    }
}
