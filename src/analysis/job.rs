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

/// A lead that one turn gains less often than this is nearly always safe, so rows can end there.
const RARE_GAIN: f64 = 0.01;

/// How many of the seats play their best.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BestPlayers {
    None,
    Some,
    All,
}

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

    /// Refuses a sweep that is too large, and otherwise says how it cuts down a last round.
    pub fn admit(&self, best_players: BestPlayers) -> Result<Reduction> {
        let merges = best_players == BestPlayers::All;
        let leads_are_ordered = merges && self.shortcuts.safe_lead;
        let has_last_round = Game::new(self.rules).winning_total().is_none();
        let looks_past_goal = has_last_round && best_players != BestPlayers::None;
        let tail = if looks_past_goal { self.odds.tail()? } else { Vec::new() };
        let overshoot = tail.len() as u32;
        let whole = Reduction { overshoot, tabled: overshoot, leads_are_ordered, merges };
        let short = Reduction {
            tabled: tail.partition_point(|&chance| chance >= RARE_GAIN) as u32,
            ..whole
        };
        let fits = |reduction| {
            sweep_fits(
                self.rules,
                &self.odds,
                self.shortcuts,
                (best_players != BestPlayers::None).then_some(reduction),
            )
        };
        match fits(whole) {
            true => Ok(whole),
            false if leads_are_ordered && self.rules.players() > 2 && fits(short) => Ok(short),
            false => Err(AnalysisError::TooLarge),
        }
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
        let reduction = self.admit(match best_players {
            0 => BestPlayers::None,
            count if count < seats.len() => BestPlayers::Some,
            _ => BestPlayers::All,
        })?;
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
