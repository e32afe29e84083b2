//! Setting up the sweeps of one job: who sits where, and which path each seat takes.

use alloc::vec::Vec;

use super::error::{AnalysisError, Result};
use super::forward::Follower;
use super::limits::{Budget, sweep_fits};
use super::objective::{Measure, Objective};
use super::odds::Odds;
use super::plan::Plan;
use super::planner::Planner;
use super::players::{Player, Players, Reduction};
use super::shortcuts::Shortcuts;
use super::sweep::Sweep;
use super::table::rows;
use super::value::{MAX_LANES, lanes_for};
use crate::game::Game;
use crate::rules::Rules;
use crate::strategy::Strategy;

/// A given strategy, or `None` for a seat that plays its best.
pub(super) type SeatStrategy<'a> = Option<&'a dyn Strategy>;

/// One question to the solver, which may take several sweeps out of one budget.
pub(super) struct Job {
    pub rules: Rules,
    pub odds: Odds,
    pub shortcuts: Shortcuts,
    pub budget: Budget,
    /// Whether to leave out the scores that given strategies never come to from the start.
    pub prunes: bool,
}

impl Job {
    pub fn new(rules: Rules) -> Self {
        let odds = Odds::of(rules);
        let shortcuts = Shortcuts::of(rules, &odds);
        Self { rules, odds, shortcuts, budget: Budget::default(), prunes: false }
    }

    pub fn follower<'a>(&'a self, strategy: &'a dyn Strategy) -> Result<Follower<'a>> {
        Follower::new(self.rules, strategy, &self.odds, &self.budget)
    }

    /// Refuses a sweep that is too large. Otherwise returns `Reduction::overshoot`.
    pub fn admit(&self, has_best_player: bool) -> Result<u32> {
        let overshoot = match Game::new(self.rules).winning_total() {
            None if has_best_player => Some(self.odds.tail()?.len()),
            _ => has_best_player.then_some(0),
        };
        let fits = sweep_fits(self.rules, &self.odds, self.shortcuts, overshoot);
        if fits { Ok(overshoot.unwrap_or(0) as u32) } else { Err(AnalysisError::TooLarge) }
    }

    /// The plans of the best players, or of all seats if none is one, and the regret.
    /// `seats` has an entry for each seat, or one for all if `measure` rotates.
    pub fn sweep(
        &self,
        seats: &[SeatStrategy<'_>],
        measure: Measure,
        progress: &dyn Fn(f64),
    ) -> Result<(Vec<Plan>, f64)> {
        match if measure == Measure::Turns { 1 } else { lanes_for(self.rules.players()) } {
            1 => self.sweep_in_lanes::<1>(seats, measure, progress),
            2 => self.sweep_in_lanes::<2>(seats, measure, progress),
            3 => self.sweep_in_lanes::<3>(seats, measure, progress),
            _ => self.sweep_in_lanes::<MAX_LANES>(seats, measure, progress),
        }
    }

    fn sweep_in_lanes<const N: usize>(
        &self,
        seats: &[SeatStrategy<'_>],
        measure: Measure,
        progress: &dyn Fn(f64),
    ) -> Result<(Vec<Plan>, f64)> {
        let Self { rules, odds, budget, .. } = self;
        let best_players = seats.iter().filter(|seat| seat.is_none()).count();
        let overshoot = self.admit(best_players > 0)?;
        let players = seats.iter().map(|&seat| match seat {
            Some(strategy) => self.follower(strategy).map(Player::Given),
            None if self.shortcuts.planner => Ok(Player::Planned(Planner::new(
                odds,
                budget,
                rules.recurring_scores(),
                rows(*rules),
            ))),
            None => Ok(Player::Best),
        });
        let players = players.collect::<Result<_>>()?;
        let reduction = Reduction { overshoot, merges: best_players == seats.len() };
        let objective = Objective::<N>::new(measure, rules.players());
        let mut sweep = Sweep::new(
            *rules,
            self.shortcuts,
            Players::new(players, objective, reduction, odds, budget),
        );
        if self.prunes {
            sweep.prune()?;
        }
        sweep.solve(progress)?;
        let wanted = (0..seats.len()).filter(|&seat| best_players == 0 || seats[seat].is_none());
        Ok((wanted.map(|seat| Plan::take(&mut sweep, seat)).collect(), sweep.regret))
    }
}
