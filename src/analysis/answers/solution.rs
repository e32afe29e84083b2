//! Best play, and its value at any position.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::best_play::BestPlay;
use super::position::{by_seat, check_in_play, is_over, last_threshold, obvious_action};
use crate::analysis::model::{Choice, PerSeat, Result};
use crate::game::{Action, Game};
use crate::rules::Rules;
use crate::strategy::{Heuristic, HoldRule, Insight, Sight, Strategy, hold_if};

/// The best play at every position: against other best players if it comes from
/// [`Solver::solve`](crate::Solver::solve), or against a given bot from
/// [`Solver::best_response`](crate::Solver::best_response). Needs the feature `alloc`.
///
/// As a [`Strategy`] it decides by a look-up. It holds on a tie, unless that gives up
/// the game, and takes every winning hold. Its figures are within the
/// [error bound](crate::guide::method#the-error-bound).
///
/// Asking, playing or grading it under other rules gives an error. `decide` cannot fail, so there
/// it plays [`Heuristic::KeepPace`].
#[derive(Clone)]
pub struct Solution {
    rules: Rules,
    plays: PerSeat<BestPlay>,
    regret: f64,
    sight: Sight,
}

/// The mover's chances of winning at one position. They assume that all seats go on to play as the
/// [`Solution`], [`Lineup`](crate::Lineup) or [`Estimator`](crate::Estimator) that gave them does.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Chances {
    /// By taking the action `best`. For a bot that tosses a coin, it is the mean over both actions.
    pub win: f64,
    /// By rolling.
    pub roll: f64,
    /// By holding, if that is legal.
    pub hold: Option<f64>,
    /// The action that the mover takes. A solution's is the better one, but for the rare positions that
    /// give rise to [`Solution::regret`]. A bot's is its likelier one.
    pub best: Action,
}

impl Chances {
    pub(super) fn new(game: &Game, by_rolling_and_holding: [f64; 2], best: Action) -> Self {
        let [roll, hold] = by_rolling_and_holding.map(|chance| chance.clamp(0.0, 1.0));
        let win = if best == Action::Hold { hold } else { roll };
        Self { win, roll, hold: game.can_hold().then_some(hold), best }
    }
}

impl Solution {
    /// The mover's chances in `game`. This rebuilds one turn,
    /// in time proportional to the goal. Alone, every chance is 1: see
    /// [`advice`](Self::advice).
    ///
    /// A best response answers as if the mover were the one who responds, whichever seat
    /// that is. To follow a game on the opponent's turns too, as a win bar does, give the
    /// response and the opponent their seats in [`Solver::lineup`](crate::Solver::lineup).
    ///
    /// # Errors
    ///
    /// If the game is over, is under other rules, or is [not covered](crate::AnalysisError::NotCovered).
    pub fn chances(&self, game: &Game) -> Result<Chances> {
        check_in_play(&self.rules, game)?;
        let chances = match self.rules.players() {
            1 => [1.0; 2],
            _ => self.action_values(game, ignore)?,
        };
        Ok(Chances::new(game, chances, self.decide(game)))
    }

    /// Every seat's chance of winning `game`. A best response answers
    /// for the mover, as in [`chances`](Self::chances).
    ///
    /// ```
    /// use pig_engine::{Game, Solver};
    ///
    /// let rules = "classic goal=25 players=3".parse()?;
    /// let chances = Solver::new(rules).solve()?.seat_chances(&Game::new(rules))?;
    /// assert_eq!(format!("{chances:.3?}"), "[0.456, 0.320, 0.224]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`chances`](Self::chances), but a game that is over gives its winner 1.
    pub fn seat_chances(&self, game: &Game) -> Result<Vec<f64>> {
        if is_over(&self.rules, game)? {
            return Ok(by_seat(&[1.0], game));
        }
        let Chances { win, best, .. } = self.chances(game)?;
        let mut from_mover = vec![win];
        for lane in 1..self.rules.players() - 1 {
            from_mover.push(match best {
                Action::Hold => self.play(game).hold_value(game, lane)?,
                Action::Roll => self.play(game).roll_value(game, lane, ignore)?,
            });
        }
        Ok(by_seat(&from_mover, game))
    }

    /// The most that any seat could add to its chance by playing one turn otherwise, from
    /// the start of any turn. It is 0 with one or two players, and for a best response.
    ///
    /// With three or more, there are scores at which no choices are best for all seats at
    /// once. The solution then has those with the least regret that were found.
    pub const fn regret(&self) -> f64 {
        self.regret
    }

    /// The rules that were solved.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// `plays` has an entry for each seat, or one that all seats share.
    pub(crate) fn new(rules: Rules, plays: Vec<BestPlay>, regret: f64, sight: Sight) -> Self {
        Self { rules, plays: plays.into(), regret, sight }
    }

    /// The mover's values of rolling and of holding. `watch` is as for `BestPlay::roll_value`.
    pub(super) fn action_values(
        &self,
        game: &Game,
        watch: impl FnMut(Choice, f64),
    ) -> Result<[f64; 2]> {
        let play = self.play(game);
        play.check_covers(game)?;
        let has_choice = game.can_hold() && !game.hold_concedes();
        Ok([
            play.roll_value(game, 0, watch)?,
            if has_choice { play.hold_value(game, 0)? } else { 0.0 },
        ])
    }

    #[inline]
    pub(super) fn play(&self, game: &Game) -> &BestPlay {
        &self.plays[game.turn().seat()]
    }
}

fn ignore(_: Choice, _advantage: f64) {}

impl Strategy for Solution {
    #[inline]
    fn decide(&self, game: &Game) -> Action {
        if game.rules != self.rules {
            return Heuristic::KeepPace.decide(game);
        }
        obvious_action(game).unwrap_or_else(|| hold_if(self.play(game).holds(game)))
    }

    fn made_for(&self) -> Option<Rules> {
        Some(self.rules)
    }

    fn __strategy_insight(&self) -> &dyn Insight {
        self
    }
}

impl Insight for Solution {
    fn hold_rule(&self, game: &Game) -> Option<HoldRule> {
        last_threshold(game).map(HoldRule::Threshold)
    }

    fn sight(&self) -> Sight {
        self.sight
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("rules", &self.rules).finish_non_exhaustive()
    }
}
