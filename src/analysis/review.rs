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
    /// The chance of winning that the mover gave up by it. In a game of one player,
    /// it is the turns that this added on average.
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
    /// Every decision in order, right or wrong. A pass is no decision, nor is a roll
    /// where holding was not legal.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> + use<'a> {
        let solution = self.solution;
        // A long record comes to the same turn again and again, so each seat's latest is kept.
        let mut latest = vec![Advantages::new(self.record.start()); solution.rules().players()];
        self.record.replay().enumerate().filter_map(move |(index, (game, event))| {
            let played = match event.step {
                Step::Throw(_) if game.can_hold() => Action::Roll,
                Step::Hold => Action::Hold,
                Step::Throw(_) | Step::Pass => return None,
            };
            let best = solution.decide(&game);
            let mut cost = 0.0;
            if played != best {
                let of_holding = latest[event.seat].at(&game, solution)?;
                cost = if best == Action::Hold { of_holding } else { -of_holding }.max(0.0);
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

/// How much better holding is than rolling, at each total of one turn from `first` on.
#[derive(Clone)]
struct Advantages {
    first: Game,
    of_holding: Vec<f64>,
}

impl Advantages {
    fn new(first: &Game) -> Self {
        Self { first: *first, of_holding: Vec::new() }
    }

    fn at(&mut self, game: &Game, solution: &Solution) -> Option<f64> {
        let gained = game.turn().total().checked_sub(self.first.turn().total());
        let known = gained.and_then(|gained| self.of_holding.get(gained as usize));
        if let Some(&known) = known.filter(|_| game.scores() == self.first.scores()) {
            return Some(known);
        }
        let mut of_holding = Vec::new();
        let [roll, hold] = solution.action_values(game, &mut of_holding).ok()?;
        if of_holding.len() > 1 {
            *self = Self { first: *game, of_holding };
        }
        Some(hold - roll)
    }
}
