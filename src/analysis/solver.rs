//! The exact questions: optimal play, a best response, a matchup and a line-up.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::duel::Duel;
use super::error::{AnalysisError, Result};
use super::job::{BestPlayers, Job};
use super::lineup::Lineup;
use super::objective::Measure;
use super::solution::{SeatPlan, Solution};
use crate::rules::{MAX_GOAL, Rules};
use crate::strategy::{ByRef, Seal, Strategy};

/// Exact answers about a game. Needs the feature `alloc`.
///
/// Every chance is within 1e-11 of the truth and every number of turns within 1e-8, or an
/// error is returned. No call takes more than about half a minute, besides the time of your
/// own strategies. The [method](crate::guide::method) page says how, and states the limits.
///
/// ```
/// use pig_engine::{Game, Heuristic, Rules, Solver};
///
/// let solver = Solver::new(Rules::CLASSIC);
/// let optimal = solver.solve()?;
/// let start = optimal.chances(&Game::new(Rules::CLASSIC))?;
/// assert_eq!(format!("{:.4}", start.win), "0.5306");
///
/// let chance = solver.matchup(&optimal, &Heuristic::HoldAt(20))?;
/// assert_eq!(format!("{chance:.4}"), "0.5715");
/// # Ok::<(), pig_engine::AnalysisError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    rules: Rules,
    progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Solver<'a> {
    /// A solver for these rules. No work is done yet.
    pub const fn new(rules: Rules) -> Self {
        Self { rules, progress: &|_| {} }
    }

    /// Calls `report` during each piece of work with the estimated progress, from 0 to 1.
    #[must_use]
    pub const fn with_progress(self, report: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: report, ..self }
    }

    /// Optimal play: the strategy named `optimal`.
    ///
    /// | Players | It plays for |
    /// |---|---|
    /// | one | the fewest turns on average |
    /// | two | the highest chance that can be guaranteed against any opponent |
    /// | more | each seat's own chance, given that all the others play so too |
    ///
    /// With three or more this is an equilibrium and no guarantee: others who play otherwise
    /// can lower your chance, even at their own cost. See also [`Solution::regret`].
    ///
    /// # Errors
    ///
    /// [`TooLarge`](AnalysisError::TooLarge), at once, past the limits. If finishing is
    /// extremely rare, [`Unsettled`](AnalysisError::Unsettled), or
    /// [`Endless`](AnalysisError::Endless) where its probability is below about 1e-300.
    pub fn solve(&self) -> Result<Solution> {
        self.solve_by(&Job::new(self.rules))
    }

    pub(super) fn solve_by(&self, job: &Job) -> Result<Solution> {
        let (rules, players) = (self.rules, self.rules.players());
        if job.shortcuts.duel {
            let plan = Duel::new(rules, &job.odds)?.plan(0, None, &job.budget)?;
            (self.progress)(1.0);
            return Ok(Solution { rules, plans: vec![SeatPlan::Duel(plan)], regret: 0.0 });
        }
        let (seats, measure) = match players {
            1 => (1, Measure::Turns),
            _ if job.shortcuts.rotation => (1, Measure::Chances { origin: None }),
            _ => (players, Measure::Chances { origin: Some(0) }),
        };
        let (plans, regret) = job.sweep(&vec![None; seats], measure, self.progress)?;
        Ok(Solution { rules, plans: plans.into_iter().map(SeatPlan::Swept).collect(), regret })
    }

    /// The play that wins most often from any one seat, when all the others play `opponent`.
    /// Alone, that is [`solve`](Self::solve).
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), or if the opponent was made for other rules, is found
    /// not to be pure, or has turns that are too long to follow.
    pub fn best_response<S: Strategy + ?Sized>(&self, opponent: &S) -> Result<Solution> {
        let job = Job::new(self.rules);
        self.respond_by(&job, &ByRef(opponent), opponent.heeds_only_two_scores(Seal))
    }

    pub(super) fn respond_by(
        &self,
        job: &Job,
        opponent: &dyn Strategy,
        ignores_seat: bool,
    ) -> Result<Solution> {
        let (rules, players) = (self.rules, self.rules.players());
        job.follower(opponent)?;
        if players == 1 {
            return self.solve_by(job);
        }
        // A strategy that can see its seat makes each seating a game of its own.
        let is_symmetric = ignores_seat && (job.shortcuts.rotation || job.shortcuts.duel);
        let seatings = if is_symmetric { 1 } else { players };
        let mut plans = Vec::new();
        for seat in 0..seatings {
            let progress = |done| (self.progress)((seat as f64 + done) / seatings as f64);
            if job.shortcuts.duel {
                let chaser = Some(job.follower(opponent)?);
                plans.push(SeatPlan::Duel(Duel::new(rules, &job.odds)?.plan(
                    seat,
                    chaser,
                    &job.budget,
                )?));
                progress(1.0);
            } else {
                let seats: Vec<_> =
                    (0..players).map(|other| (other != seat).then_some(opponent)).collect();
                let (plan, _) =
                    job.sweep(&seats, Measure::Chances { origin: Some(seat) }, &progress)?;
                plans.extend(plan.into_iter().map(SeatPlan::Swept));
            }
        }
        Ok(Solution { rules, plans, regret: 0.0 })
    }

    /// The chance that `starter`, in seat 0, beats `second` in a game of two. It is quicker
    /// than a [`lineup`](Self::lineup), since it visits only the scores that can come up.
    ///
    /// Strategies may roll on past the goal, or never hold: such a turn is
    /// followed while its chance is above 1e-40.
    ///
    /// # Errors
    ///
    /// As for [`best_response`](Self::best_response); also unless the rules are for two
    /// players, or if the two can come to a position from which neither finishes.
    pub fn matchup<A: Strategy + ?Sized, B: Strategy + ?Sized>(
        &self,
        starter: &A,
        second: &B,
    ) -> Result<f64> {
        self.matchup_of([&ByRef(starter), &ByRef(second)])
    }

    fn matchup_of(&self, strategies: [&dyn Strategy; 2]) -> Result<f64> {
        let job = Job { prunes: true, ..Job::new(self.rules) };
        let followers = [job.follower(strategies[0])?, job.follower(strategies[1])?];
        if self.rules.players() != 2 {
            return Err(AnalysisError::NeedsTwoPlayers);
        }
        if job.shortcuts.duel {
            let chance = Duel::new(self.rules, &job.odds)?.matchup(followers, &job.budget);
            return chance.inspect(|_| (self.progress)(1.0));
        }
        let measure = Measure::Chances { origin: Some(0) };
        let (chances, _) = job.sweep(&strategies.map(Some), measure, self.progress)?;
        // A bust by seat 1 at scores of 0 and 0 leads to the starting position.
        let seconds = chances[1].columns[0].table.cells.first().ok_or(AnalysisError::TooLarge)?;
        Ok((1.0 - seconds).clamp(0.0, 1.0))
    }

    /// Works out every position of a game with one strategy for each seat, so that the
    /// result can be asked for all seats' chances and the game's length.
    ///
    /// # Errors
    ///
    /// As for [`best_response`](Self::best_response); also if there are more or fewer
    /// strategies than seats, or if there is any position from which none of them finishes.
    pub fn lineup<'s>(&self, strategies: &[&'s dyn Strategy]) -> Result<Lineup<'s>> {
        let (rules, players) = (self.rules, self.rules.players());
        if strategies.len() != players {
            return Err(AnalysisError::Seats { players, found: strategies.len() });
        }
        let job = Job::new(rules);
        let seats: Vec<_> = strategies.iter().copied().map(Some).collect();
        let half = |before: f64, measure| {
            let progress = |done: f64| (self.progress)(before + done / 2.0);
            job.sweep(&seats, measure, &progress).map(|(plans, _)| plans)
        };
        let (chances, turns) = match players {
            1 => (Vec::new(), Ok(half(0.5, Measure::Turns)?)),
            _ => (half(0.0, Measure::Chances { origin: Some(0) })?, half(0.5, Measure::Turns)),
        };
        Ok(Lineup { rules, strategies: strategies.to_vec(), odds: job.odds, chances, turns })
    }

    /// The highest goal with which [`solve`](Self::solve) admits rules that are otherwise
    /// these. It is `None` for a duel, or if no goal is low enough.
    ///
    /// ```
    /// # use pig_engine::{Rules, Solver};
    /// assert_eq!(Solver::new(Rules::CLASSIC).largest_goal(), Some(1000));
    /// ```
    pub fn largest_goal(&self) -> Option<u32> {
        let fits = |goal| {
            let rules = self.rules.to_builder().goal(goal).build();
            rules.is_ok_and(|rules| Job::new(rules).admit(BestPlayers::All).is_ok())
        };
        // Binary search, by setting each bit that can be set.
        let bits = (0..=MAX_GOAL.ilog2()).rev().map(|bit| 1 << bit);
        Some(bits.fold(0, |goal, bit| if fits(goal | bit) { goal | bit } else { goal }))
            .filter(|&goal| goal > 0)
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}
