//! A hint, whatever is played for.

use super::estimator::{Basis, Estimator};
use super::position::{check_in_play, checked_turns};
use super::solution::{Chances, Solution};
use crate::analysis::model::{AnalysisError, Result};
use crate::game::{Action, Game};
use crate::rules::Aim;
use crate::strategy::Strategy;

/// The error bound of a mean score.
const SCORE_BOUND: f64 = 1e-8;

/// What to do at one position. The figures follow the rules' [`Aim`]: they are the chance of winning,
/// the mean turns to go with the present one, or the mean final score.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Advice {
    /// The action to take.
    pub best: Action,
    /// What the mover can expect by taking it: the figure of the position itself.
    pub value: f64,
    /// What the mover can expect by rolling.
    pub roll: f64,
    /// What the mover can expect by holding, if that is legal.
    pub hold: Option<f64>,
}

impl Advice {
    fn new(game: &Game, [roll, hold]: [f64; 2], best: Action) -> Self {
        let value = if best == Action::Hold { hold } else { roll };
        Self { best, value, roll, hold: game.can_hold().then_some(hold) }
    }

    fn of_chances(Chances { win, roll, hold, best }: Chances) -> Self {
        Self { best, value: win, roll, hold }
    }
}

impl Solution {
    /// A hint for the mover in `game`, whatever is played for.
    ///
    /// ```
    /// use pig_engine::{Game, Solver};
    ///
    /// let rules = "classic players=1".parse()?;
    /// let turns = Solver::new(rules).solve()?.advice(&Game::new(rules))?.value;
    /// assert_eq!(format!("{turns:.3}"), "12.545");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`chances`](Self::chances), or if a lone player would take over 100,000 turns.
    pub fn advice(&self, game: &Game) -> Result<Advice> {
        check_in_play(&self.rules(), game)?;
        let figures = match self.rules().aim() {
            Aim::Win => return self.chances(game).map(Advice::of_chances),
            Aim::HighestScore => self.action_values(game, |_, _| {})?,
            Aim::FewestTurns => {
                let [roll, hold] = self.action_values(game, |_, _| {})?;
                [checked_turns(1.0 - roll)?, checked_turns(1.0 - hold)?]
            }
        };
        let advice = Advice::new(game, figures, self.decide(game));
        // A lone player's tables end at the highest likely total, and say "hold" beyond it. If rolling
        // is worth more, the total was set up by hand and lies beyond them.
        let is_past_tables = game.round().is_some() && advice.roll > advice.value + SCORE_BOUND;
        if is_past_tables { Err(AnalysisError::NotCovered) } else { Ok(advice) }
    }
}

impl Estimator {
    /// A hint for the mover in `game`, whatever is played for.
    ///
    /// ```
    /// use pig_engine::{Action, Game, Solver};
    ///
    /// let game: Game = "classic scores=41,49 seat=1 total=28".parse()?;
    /// let advice = Solver::new(game.rules()).adviser()?.advice(&game)?;
    /// assert_eq!(advice.best, Action::Hold);
    /// assert_eq!(format!("{:.3}", advice.roll), "0.666");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Solution::advice`].
    pub fn advice(&self, game: &Game) -> Result<Advice> {
        match self.basis() {
            Basis::Exact(solution) => solution.advice(game),
            Basis::Estimated(_) => self.chances(game).map(Advice::of_chances),
        }
    }
}
