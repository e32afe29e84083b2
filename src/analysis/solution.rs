//! Best play, and what it is worth at any position.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::duel::DuelPlan;
use super::error::AnalysisError;
use super::odds::Odds;
use crate::game::{Action, Game};
use crate::rules::Rules;
use crate::strategy::{Heuristic, Strategy, check_rules, hold_if};

/// The best play at every position: against a perfect opponent if it comes from
/// [`Solver::solve`](crate::Solver::solve), or against a given one from
/// [`Solver::best_response`](crate::Solver::best_response). Needs the feature `alloc`.
///
/// As a [`Strategy`] it decides in constant time. It holds on a tie and takes
/// every winning hold. Under other rules than its own, whatever can return an error
/// does, and `decide` plays [`Heuristic::KeepPace`].
#[derive(Clone)]
pub struct Solution {
    pub(super) rules: Rules,
    /// One for each seat, or one for both.
    pub(super) plans: Vec<Plan>,
}

/// The mover's chances of winning at one position, with best play afterwards.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Chances {
    /// By playing `best`: the greater of the other two.
    pub win: f64,
    /// By rolling.
    pub roll: f64,
    /// By holding, if that is legal.
    pub hold: Option<f64>,
    /// The better action.
    pub best: Action,
}

#[derive(Clone)]
pub(super) enum Plan {
    Race(RacePlan),
    Duel(DuelPlan),
}

/// Two numbers for each pair of scores, from which any turn can be rebuilt.
#[derive(Clone)]
pub(super) struct RacePlan {
    pub odds: Odds,
    pub goal: usize,
    /// The value of a win. A loss is worth 1 less.
    pub win: f64,
    /// The value of ending a turn on a score, by rival's score and then that score.
    pub banked: Vec<f64>,
    /// The highest value of a bust at which to hold, by rival's score and then standing.
    pub break_even: Vec<f64>,
}

impl Solution {
    /// The rules that were solved.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The mover's chances in `game`, each within 1e-11. This rebuilds one turn,
    /// in time proportional to the goal.
    ///
    /// # Errors
    ///
    /// If the game is over, or is under other rules.
    pub fn chances(&self, game: &Game) -> Result<Chances, AnalysisError> {
        check_rules(self, game.rules()).map_err(AnalysisError::OtherRules)?;
        if game.winner().is_some() {
            return Err(AnalysisError::GameOver);
        }
        let chances = match self.plan(game) {
            Plan::Race(plan) => plan.chances(game),
            Plan::Duel(plan) => plan.chances(game),
        };
        let [roll, hold] = chances.map(|chance| chance.clamp(0.0, 1.0));
        let hold = game.actions().contains(&Action::Hold).then_some(hold);
        let best = self.decide(game);
        Ok(Chances { win: hold.filter(|_| best == Action::Hold).unwrap_or(roll), roll, hold, best })
    }

    #[inline]
    fn plan(&self, game: &Game) -> &Plan {
        self.plans.get(game.turn().seat()).unwrap_or(&self.plans[0])
    }
}

impl Strategy for Solution {
    #[inline]
    fn decide(&self, game: &Game) -> Action {
        if game.rules() != self.rules {
            return Heuristic::KeepPace.decide(game);
        }
        hold_if(
            game.turn().total() > 0
                && match self.plan(game) {
                    Plan::Race(plan) => plan.holds(game),
                    Plan::Duel(plan) => plan.holds(game),
                },
        )
    }

    fn made_for(&self) -> Option<Rules> {
        Some(self.rules)
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl RacePlan {
    /// Where the rival's row starts, the mover's score, and their standing up to the goal.
    #[inline]
    fn locate(&self, game: &Game) -> (usize, usize, usize) {
        let standing = game.own_score().saturating_add(game.turn().total()) as usize;
        (
            game.rival_score() as usize * self.goal,
            game.own_score() as usize,
            standing.min(self.goal),
        )
    }

    #[inline]
    fn holds(&self, game: &Game) -> bool {
        let (row, own, standing) = self.locate(game);
        standing == self.goal || self.banked[row + own] <= self.break_even[row + standing]
    }

    fn chances(&self, game: &Game) -> [f64; 2] {
        let Self { odds, goal, win, .. } = self;
        let (row, own, standing) = self.locate(game);
        let banked = &self.banked[row..][..*goal];
        let loss = win - 1.0;
        let forfeits = odds.bust * banked[own] + odds.wipe * banked[0] + odds.lose * loss;
        let mut best = vec![*win; goal + 1];
        let (mut roll, mut hold) = (0.0, 0.0);
        for at in (standing..=*goal).rev() {
            hold = *banked.get(at).unwrap_or(win);
            roll = forfeits
                + odds.bank * hold
                + odds.expect(|points| *best.get(at + points).unwrap_or(win));
            best[at] = roll.max(hold);
        }
        [roll - loss, if standing == *goal { 1.0 } else { hold - loss }]
    }
}
