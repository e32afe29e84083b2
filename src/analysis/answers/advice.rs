//! A hint, whatever is played for.

use super::estimator::{Basis, Estimator};
use super::solution::{Chances, MeanScore, MeanTurns};
use crate::analysis::model::Result;
use crate::game::{Action, Game};
use crate::rules::Aim;

/// What to do at one position, with figures in the unit of the rules' [`Aim`].
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Advice {
    /// The action to take.
    pub best: Action,
    /// What the mover can expect by rolling.
    pub roll: f64,
    /// What the mover can expect by holding, if that is legal.
    pub hold: Option<f64>,
}

impl Estimator {
    /// A hint for the mover in `game`, under any rules.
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
    /// As for [`Solution::chances`](crate::Solution::chances) or, alone in a race,
    /// [`Solution::mean_turns`](crate::Solution::mean_turns).
    pub fn advice(&self, game: &Game) -> Result<Advice> {
        Ok(match (self.basis(), game.rules.aim()) {
            (Basis::Exact(solution), Aim::FewestTurns) => {
                let MeanTurns { best, roll, hold, .. } = solution.mean_turns(game)?;
                Advice { best, roll, hold }
            }
            (Basis::Exact(solution), Aim::HighestScore) => {
                let MeanScore { best, roll, hold, .. } = solution.mean_score(game)?;
                Advice { best, roll, hold }
            }
            (_, Aim::Win) | (Basis::Pairs(_), _) => {
                let Chances { best, roll, hold, .. } = self.chances(game)?;
                Advice { best, roll, hold }
            }
        })
    }
}
