//! The exact questions: optimal play, a best response, a matchup and a line-up.

use core::fmt;

use super::answers::{Estimator, Lineup, Solution};
use super::job::Job;
use super::limits;
use super::model::{AnalysisError, Budget, Model, Result};
use crate::rules::Rules;
use crate::strategy::{Bot, ByRef, check_rules};

/// Exact answers about a game. Needs the feature `alloc`.
///
/// | Question | Call |
/// |---|---|
/// | What is the best play, and what are its exact chances? | [`solve`](Self::solve) |
/// | What should this player do? Be exact if you can, and estimate if not. | [`adviser`](Self::adviser) |
/// | Give me a strong opponent for many seats, quickly. | [`estimator`](Self::estimator) |
/// | How often does one bot beat another, from the start? | [`matchup`](Self::matchup) |
/// | What are the chances of these bots, at any seats and any position? | [`lineup`](Self::lineup) |
/// | How do I best beat this bot? | [`best_response`](Self::best_response) |
///
/// An exact answer is within the [error bound](crate::guide::method#the-error-bound), and a call that
/// would pass the [limits](crate::guide::method#limits) on time and memory is refused.
#[derive(Clone, Copy)]
pub struct Solver<'a> {
    rules: Rules,
    progress: &'a (dyn Fn(f64) + Sync),
    effort: f64,
}

impl<'a> Solver<'a> {
    /// A solver for these rules. No work is done yet.
    pub const fn new(rules: Rules) -> Self {
        Self { rules, progress: &|_| {}, effort: 1.0 }
    }

    /// Optimal play: the bot named `optimal`.
    ///
    /// | Players | It plays for |
    /// |---|---|
    /// | one | the fewest turns on average or, in fixed rounds, the highest mean score |
    /// | two | the highest chance that can be guaranteed against any opponent |
    /// | more | each seat's own chance, given that all the others play so too |
    ///
    /// With three or more this is an equilibrium and no guarantee: others who play otherwise
    /// can lower your chance, even at their own cost. See also [`Solution::regret`].
    ///
    /// ```
    /// # use pig_engine::*;
    /// let optimal = Solver::new(Rules::CLASSIC).solve()?;
    /// let start = optimal.chances(&Game::new(Rules::CLASSIC))?;
    /// assert_eq!(format!("{:.4}", start.win), "0.5306");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`TooLarge`](AnalysisError::TooLarge), at once, past the limits. If finishing is
    /// extremely rare, [`Unsettled`](AnalysisError::Unsettled), or
    /// [`Endless`](AnalysisError::Endless) where its probability is below about 1e-300.
    pub fn solve(&self) -> Result<Solution> {
        self.job(&[])?.solve()
    }

    /// The source of [hints](Estimator::advice) and reviews. It is [exact](Estimator::is_exact) wherever
    /// [`solve`](Self::solve) has an answer, and estimates for more seats or rounds than that serves.
    /// Solving takes 6 s for `win=round players=3`, where an [`estimator`](Self::estimator) takes 23 ms.
    /// A goal that is too high for two players, such as 1,001, is refused here too.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let game: Game = "two-dice players=5 scores=0,0,0,0,0 seat=1 total=7".parse()?;
    /// let adviser = Solver::new(game.rules()).adviser()?;
    /// assert_eq!((adviser.advice(&game)?.best, adviser.is_exact()), (Action::Roll, false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`estimator`](Self::estimator).
    pub fn adviser(&self) -> Result<Estimator> {
        let players = self.rules.players();
        let can_estimate = players > 2 || (players == 2 && self.rules.rounds().is_some());
        match self.solve() {
            Err(_) if can_estimate => self.estimate(),
            solution => solution.map(Estimator::exact),
        }
    }

    /// Estimates, and play that follows them, for any number of seats: the bot named `expert`. With one
    /// or two seats it is the [`adviser`](Self::adviser). With more it always estimates, and typically
    /// takes about as long as solving a race for two. In fixed rounds it takes about a second, and in
    /// very many of them up to a [whole job](crate::guide::method#limits).
    ///
    /// ```
    /// # use pig_engine::*;
    /// let rules = "classic players=3".parse()?;
    /// let expert = Solver::new(rules).estimator()?;
    /// Game::new(rules).play(&[&expert, &expert, &expert], &mut SeededDice::new(1), drop)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve) with two players, or with one if the rules have one. Long
    /// turns or many fixed rounds can be [too large](crate::guide::method#fixed-rounds-1) even to estimate.
    pub fn estimator(&self) -> Result<Estimator> {
        if self.rules.players() <= 2 { self.adviser() } else { self.estimate() }
    }

    fn estimate(&self) -> Result<Estimator> {
        let rules =
            self.rules.to_builder().players(2).build().or(Err(AnalysisError::UnsupportedRules))?;
        Self { rules, ..*self }.job(&[])?.estimate(self.rules)
    }

    /// The chance that `starter`, in seat 0, beats `second` in a game of two. It is quicker than a
    /// [`lineup`](Self::lineup), since it visits only the scores that can come up.
    ///
    /// Bots may roll on past the goal, or never hold: such a turn is followed while its chance is
    /// above 1e-40.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let chance = Solver::new(Rules::CLASSIC).matchup(&Heuristic::HoldAt(20), &Heuristic::HoldAt(20))?;
    /// assert_eq!(format!("{chance:.4}"), "0.5347");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`best_response`](Self::best_response); also unless the rules are for two
    /// players, or if the two can come to a position from which neither finishes.
    pub fn matchup<A: Bot + ?Sized, B: Bot + ?Sized>(
        &self,
        starter: &A,
        second: &B,
    ) -> Result<f64> {
        let (starter, second) = (ByRef(starter), ByRef(second));
        let bots: [&dyn Bot; 2] = [&starter, &second];
        let job = self.job(&bots)?;
        if self.rules.players() != 2 {
            return Err(AnalysisError::NeedsTwoPlayers);
        }
        job.matchup(bots)
    }

    /// The play that wins most often from any one seat, when all the others play `opponent`.
    /// Alone, that is [`solve`](Self::solve).
    ///
    /// ```
    /// # use pig_engine::*;
    /// let response = Solver::new(Rules::CLASSIC).best_response(&Heuristic::HoldAt(20))?;
    /// let start = response.chances(&Game::new(Rules::CLASSIC))?;
    /// assert_eq!(format!("{:.4}", start.win), "0.5874");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), or if the opponent was made for other rules, is found
    /// not to be pure, gives no probability, or has turns that are too long to follow.
    pub fn best_response<B: Bot + ?Sized>(&self, opponent: &B) -> Result<Solution> {
        let opponent = ByRef(opponent);
        self.job(&[&opponent])?.respond(&opponent)
    }

    /// Works out every position of a game with one bot for each seat, so that the
    /// result can be asked for all seats' chances and the game's length. It has about the limits of
    /// [`solve`](Self::solve), so four seats of `classic` are refused: use a [`Simulation`](crate::Simulation).
    ///
    /// ```
    /// # use pig_engine::*;
    /// let rules = "classic players=1".parse()?;
    /// let lineup = Solver::new(rules).lineup(&[&Heuristic::HoldAt(20)])?;
    /// assert_eq!(format!("{:.2}", lineup.mean_turns(&Game::new(rules))?), "12.64");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`best_response`](Self::best_response); also if there are more or fewer
    /// bots than seats, or if there is any position from which none of them finishes.
    pub fn lineup<'s>(&self, bots: &[&'s dyn Bot]) -> Result<Lineup<'s>> {
        let players = self.rules.players();
        if bots.len() != players {
            return Err(AnalysisError::Seats { players, found: bots.len() });
        }
        self.job(bots)?.lineup(bots)
    }

    /// The highest goal up to which [`solve`](Self::solve) is within the limits on time and
    /// memory, under rules that are otherwise these. It is `None` for rules without a goal, or if
    /// no goal is low enough. The other questions have limits of their own.
    ///
    /// ```
    /// # use pig_engine::{Rules, Solver};
    /// assert_eq!(Solver::new(Rules::CLASSIC).largest_goal(), Some(1000));
    /// ```
    pub fn largest_goal(&self) -> Option<u32> {
        limits::largest_goal(self.rules, &Budget::share(self.effort))
    }

    /// Calls `report` during each piece of work with the estimated progress, from 0 to 1.
    #[must_use]
    pub const fn with_progress(self, report: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: report, ..self }
    }

    /// Allows each call only this `share`, from 0 to 1, of the usual [time](crate::guide::method#limits).
    /// Work is counted and not timed, so the same calls are [`TooLarge`](AnalysisError::TooLarge) on
    /// every machine.
    #[must_use]
    pub const fn with_effort(self, share: f64) -> Self {
        Self { effort: share.clamp(0.0, 1.0), ..self }
    }

    /// Fails if any of these bots was made for other rules.
    fn job(&self, bots: &[&dyn Bot]) -> Result<Job<'a>> {
        for &bot in bots {
            check_rules(bot, self.rules).map_err(AnalysisError::OtherRules)?;
        }
        Ok(Job::new(Model::of(self.rules)?, Budget::share(self.effort), self.progress))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}
