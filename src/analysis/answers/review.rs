//! A recorded game, judged by a solution or by estimates.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::estimates::Estimates;
use super::estimator::{Basis, Estimator};
use super::solution::Solution;
use crate::analysis::model::{AnalysisError, Choice, Result};
use crate::game::{Action, Game, Step};
use crate::record::Record;
use crate::strategy::{Strategy, check_rules};

/// A smaller estimated cost is too often no true cost at all.
const LEAST_TRUSTED_COST: f64 = 0.005;

/// One choice between rolling and holding in a recorded game.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Decision {
    /// The index of its step in [`Record::steps`], and for [`Record::line`].
    pub index: usize,
    /// The position in which it was made.
    pub game: Game,
    /// What the mover did.
    pub played: Action,
    /// What the solution or the estimator does.
    pub best: Action,
    /// The chance of winning that the mover gave up by it. In a game of one player,
    /// it is the turns that this added on average or, in fixed rounds, the points that it lost.
    pub cost: f64,
}

/// What the decisions of a recorded game cost. Needs the feature `alloc`.
#[derive(Clone)]
pub struct Review<'a> {
    judge: Judge<'a>,
    record: &'a Record,
}

#[derive(Clone, Copy)]
enum Judge<'a> {
    Exact(&'a Solution),
    Estimating(&'a Estimator, &'a Estimates),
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
    /// If the record is under other rules, or has a decision that the solution does
    /// [not cover](AnalysisError::NotCovered).
    pub fn review<'a>(&'a self, record: &'a Record) -> Result<Review<'a>> {
        check_rules(self, record.game().rules()).map_err(AnalysisError::OtherRules)?;
        choices(record).try_for_each(|game| self.play(&game).check_covers(&game))?;
        Ok(Review { judge: Judge::Exact(self), record })
    }
}

impl Estimator {
    /// Judges a recorded game by the estimates. Unless they are exact, a decision that seems
    /// to cost less than 0.005 counts as right, since so small a difference cannot be trusted.
    ///
    /// # Errors
    ///
    /// As for [`Solution::review`].
    pub fn review<'a>(&'a self, record: &'a Record) -> Result<Review<'a>> {
        check_rules(self, record.game().rules()).map_err(AnalysisError::OtherRules)?;
        match self.basis() {
            Basis::Exact(solution) => solution.review(record),
            Basis::Estimated(estimates) => {
                Ok(Review { judge: Judge::Estimating(self, estimates), record })
            }
        }
    }
}

/// The positions of a record at which the mover had a choice.
fn choices(record: &Record) -> impl Iterator<Item = Game> {
    record.replay().map(|(game, _)| game).filter(Game::can_hold)
}

impl<'a> Review<'a> {
    /// Every decision in order, right or wrong. A pass or a resignation is no decision, nor is a roll
    /// where holding was not legal.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> + use<'a> {
        let judge = self.judge;
        // A long record comes to the same turn again and again, so each seat's latest is kept.
        let mut latest =
            vec![Advantages::new(self.record.start()); self.record.game().scores().len()];
        self.record.replay().enumerate().filter_map(move |(index, (game, event))| {
            let played = match event.step {
                Step::Throw(_) if game.can_hold() => Action::Roll,
                Step::Hold => Action::Hold,
                Step::Throw(_) | Step::Pass | Step::Resign(_) => return None,
            };
            let (mut best, least_cost) = match judge {
                Judge::Exact(solution) => (solution.decide(&game), 0.0),
                Judge::Estimating(estimator, _) => (estimator.decide(&game), LEAST_TRUSTED_COST),
            };
            let mut cost = 0.0;
            if played != best {
                let of_holding = latest[event.seat].at(&game, judge);
                debug_assert!(
                    of_holding.is_ok(),
                    "`review` has checked that every turn is covered"
                );
                let of_holding = of_holding.unwrap_or(0.0);
                cost = if best == Action::Hold { of_holding } else { -of_holding }.max(0.0);
            }
            if cost < least_cost {
                (best, cost) = (played, 0.0);
            }
            Some(Decision { index, game, played, best, cost })
        })
    }

    /// For each seat, the sum of the costs of its decisions.
    pub fn costs(&self) -> Vec<f64> {
        let mut costs = vec![0.0; self.record.game().scores().len()];
        self.decisions().for_each(|decision| costs[decision.game.turn().seat()] += decision.cost);
        costs
    }
}

impl fmt::Debug for Review<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Review").field("record", &self.record).finish_non_exhaustive()
    }
}

/// How much better holding is than rolling, at the choices of one turn from some total on.
#[derive(Clone)]
struct Advantages {
    /// The position at the start of that turn.
    turn: Game,
    /// In falling order.
    of_holding: Vec<(Choice, f64)>,
}

impl Advantages {
    fn new(turn: &Game) -> Self {
        Self { turn: *turn, of_holding: Vec::new() }
    }

    fn at(&mut self, game: &Game, judge: Judge<'_>) -> Result<f64> {
        let choice = match judge {
            Judge::Exact(solution) => solution.play(game).choice(game),
            Judge::Estimating(_, estimates) => estimates.choice(game),
        };
        let place = self.of_holding.binary_search_by(|&(known, _)| choice.cmp(&Some(known)));
        if let Some(place) = place.ok().filter(|_| game.turn_start() == self.turn) {
            return Ok(self.of_holding[place].1);
        }
        let mut of_holding = Vec::new();
        let mut watch = |choice, advantage| of_holding.push((choice, advantage));
        let [roll, hold] = match judge {
            Judge::Exact(solution) => solution.action_values(game, watch)?,
            Judge::Estimating(_, estimates) => estimates
                .action_values(game, &mut |choice, advantage, _| watch(choice, advantage))?,
        };
        if !of_holding.is_empty() && !game.hold_concedes() {
            *self = Self { turn: game.turn_start(), of_holding };
        }
        Ok(hold - roll)
    }
}
