//! A recorded game, judged by a solution.

use alloc::vec;
use alloc::vec::Vec;

use super::error::AnalysisError;
use super::solution::Solution;
use crate::game::{Action, Game, Step};
use crate::record::Record;
use crate::strategy::{Strategy, check_rules};

/// One choice between rolling and holding in a recorded game.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The index of its step in [`Record::steps`], and for [`Record::line`].
    pub index: usize,
    /// The position in which it was made.
    pub game: Game,
    /// What the mover did.
    pub played: Action,
    /// What the solution does.
    pub best: Action,
    /// The chance of winning that the mover gave up by it.
    pub cost: f64,
}

/// What the decisions of a recorded game cost. Needs the feature `alloc`.
#[derive(Debug, Clone)]
pub struct Review<'a> {
    solution: &'a Solution,
    record: &'a Record,
}

impl Solution {
    /// Judges a recorded game.
    ///
    /// ```
    /// use pig_engine::{Action, Record, Solver};
    ///
    /// let record: Record = "5 hold, 6 6 6 6 6 1".parse()?;
    /// let solution = Solver::new(record.game().rules()).solve()?;
    /// let review = solution.review(&record)?;
    /// let mistakes = review.decisions().filter(|decision| decision.played != decision.best);
    /// let played: Vec<_> = mistakes.map(|mistake| mistake.played).collect();
    /// assert_eq!(played, [Action::Hold, Action::Roll, Action::Roll]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the record is under other rules.
    pub fn review<'a>(&'a self, record: &'a Record) -> Result<Review<'a>, AnalysisError> {
        check_rules(self, record.game().rules()).map_err(AnalysisError::OtherRules)?;
        Ok(Review { solution: self, record })
    }
}

impl<'a> Review<'a> {
    /// Every decision in order, right or wrong. The first roll of a turn and a
    /// pass are not decisions.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> + use<'a> {
        let solution = self.solution;
        self.record.replay().enumerate().filter_map(move |(index, (game, event))| {
            let played = match event.step {
                Step::Throw(_) if game.actions().contains(&Action::Hold) => Action::Roll,
                Step::Hold => Action::Hold,
                Step::Throw(_) | Step::Pass => return None,
            };
            let best = solution.decide(&game);
            let mut cost = 0.0;
            if played != best {
                let chances = solution.chances(&game).ok()?;
                cost = (chances.roll - chances.hold?).abs();
            }
            Some(Decision { index, game, played, best, cost })
        })
    }

    /// For each seat, the sum of the costs of its decisions.
    pub fn costs(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.solution.rules().players()];
        self.decisions().for_each(|decision| costs[decision.game.turn().seat()] += decision.cost);
        costs
    }
}
