//! The three exact questions about a game of two.

use alloc::vec;
use core::fmt;

use super::duel::Duel;
use super::error::AnalysisError;
use super::odds::Odds;
use super::planner::Planner;
use super::race::{Player, Race};
use super::solution::{Plan, RacePlan, Solution};
use super::turn::{Follower, Turns};
use super::wipes;
use crate::rules::Rules;
use crate::strategy::{Seal, Strategy};

const MAX_COST: u64 = 10_000_000_000;
/// About how many sweeps wipes take.
const WIPE_SWEEPS: u64 = 25;

/// Exact answers about a game of two players. Needs the feature `alloc`.
///
/// Every chance is within 1e-11 of the truth, or an error is returned. The
/// [method](crate::guide::method) page says how, and states the limits.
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

enum Kind {
    Race { odds: Odds, goal: usize },
    Duel(Duel),
}

impl<'a> Solver<'a> {
    /// A solver for these rules. No work is done yet.
    pub const fn new(rules: Rules) -> Self {
        Self { rules, progress: &|_| {} }
    }

    /// Has each piece of work call `report` with a rough share done, rising to 1.
    #[must_use]
    pub const fn with_progress(self, report: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self { progress: report, ..self }
    }

    /// Optimal play: the strategy named `optimal`.
    ///
    /// # Errors
    ///
    /// At once, unless the rules are for two players and within the limit. Later,
    /// if wipes make finishing so rare that the chances do not settle.
    pub fn solve(&self) -> Result<Solution, AnalysisError> {
        let plan = self.plan(None, self.progress)?;
        Ok(Solution { rules: self.rules, plans: vec![plan] })
    }

    /// The play that wins most often against `opponent`, from either seat.
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve), or if the opponent was made for other rules
    /// or its turns are too long to follow.
    pub fn best_response<S: Strategy + ?Sized>(
        &self,
        opponent: &S,
    ) -> Result<Solution, AnalysisError> {
        // A strategy can see its seat, which makes each seating a game of its own.
        let seatings = if opponent.heeds_only_two_scores(Seal) { 1 } else { 2 };
        let mut opponent = Follower::new(self.rules, opponent)?;
        let plans = (0..seatings).map(|seat| {
            let progress = |done| (self.progress)((seat as f64 + done) / seatings as f64);
            self.plan(Some((&mut opponent, 1 - seat)), &progress)
        });
        Ok(Solution { rules: self.rules, plans: plans.collect::<Result<_, _>>()? })
    }

    /// The chance that `starter`, in seat 0, beats `second`. One of the two always wins.
    ///
    /// Strategies may roll on past the goal, or never hold: such a turn is
    /// followed while its chance is above 1e-40.
    ///
    /// # Errors
    ///
    /// As for [`best_response`](Self::best_response), or if the two can come to a
    /// position from which neither finishes the game.
    pub fn matchup<A: Strategy + ?Sized, B: Strategy + ?Sized>(
        &self,
        starter: &A,
        second: &B,
    ) -> Result<f64, AnalysisError> {
        self.contest(
            &mut Follower::new(self.rules, starter)?,
            &mut Follower::new(self.rules, second)?,
        )
    }

    fn contest(
        &self,
        starter: &mut dyn Turns,
        second: &mut dyn Turns,
    ) -> Result<f64, AnalysisError> {
        match self.kind()? {
            Kind::Duel(duel) => duel.matchup(starter, second).inspect(|_| (self.progress)(1.0)),
            Kind::Race { odds, goal } => {
                let mut race = Race::new(
                    self.rules,
                    goal,
                    [Player::Fixed(starter, 0), Player::Fixed(second, 1)],
                );
                race.prune()?;
                run(&mut race, &odds, self.progress)?;
                Ok(race.starters_chance())
            }
        }
    }

    /// Best play against an opponent in the given seat, or against itself.
    fn plan(
        &self,
        opponent: Option<(&mut dyn Turns, usize)>,
        progress: &dyn Fn(f64),
    ) -> Result<Plan, AnalysisError> {
        let (odds, goal) = match self.kind()? {
            Kind::Duel(duel) => {
                return duel.plan(opponent).map(Plan::Duel).inspect(|_| progress(1.0));
            }
            Kind::Race { odds, goal } => (odds, goal),
        };
        let best = Player::Best(Planner::new(odds.clone(), goal));
        let opponent = opponent.map(|(turns, seat)| Player::Fixed(turns, seat));
        let mut race = Race::new(self.rules, goal, [best].into_iter().chain(opponent));
        run(&mut race, &odds, progress)?;

        let side = race.sides.swap_remove(0);
        let break_even = side.player.into_break_even();
        let banked = side.banked.iter().map(|banked| banked.value).collect();
        Ok(Plan::Race(RacePlan { odds, goal, win: side.win, banked, break_even }))
    }

    /// Refuses what is past the limits before any of it is done.
    fn kind(&self) -> Result<Kind, AnalysisError> {
        if self.rules.players() != 2 {
            return Err(AnalysisError::NeedsTwoPlayers);
        }
        let odds = Odds::of(self.rules);
        if self.rules.goal().is_none() {
            return Duel::new(self.rules, odds).map(Kind::Duel);
        }
        let goal = self.rules.indexed_goal().ok_or(AnalysisError::TooLarge)?;
        let sweeps = if odds.wipe > 0.0 { WIPE_SWEEPS } else { 1 };
        if u64::from(goal).pow(3) * odds.position_cost() as u64 * sweeps > MAX_COST {
            return Err(AnalysisError::TooLarge);
        }
        Ok(Kind::Race { odds, goal: goal as usize })
    }
}

fn run(race: &mut Race<'_>, odds: &Odds, progress: &dyn Fn(f64)) -> Result<(), AnalysisError> {
    if odds.wipe > 0.0 { wipes::settle(race, progress) } else { race.sweep(progress) }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}
