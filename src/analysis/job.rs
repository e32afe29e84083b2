//! Choosing the path for each question, and putting its answer together.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use super::answers::{
    BestPlay, Estimates, Estimator, GoalTables, Lineup, LoneRace, Method, Pairs, Solution,
    TabledPlay,
};
use super::finite::{Duel, LastRounds, Rounds, Window, play_out};
use super::limits::{admit, admit_rounds, rough_window};
use super::model::{Budget, Measure, Model, Reach, Result};
use super::recurring::{self, Pass, Reachable, Setup};
use super::turn::{Follower, MidTurn, SeatTables};
use crate::game::Game;
use crate::rules::{MAX_PLAYERS, Rules};
use crate::strategy::{Bot, Sight};

/// One question to the solver, which may take several sweeps out of one budget.
pub struct Job<'p> {
    model: Model,
    budget: Budget,
    progress: &'p dyn Fn(f64),
}

/// How far the best play has to be worked out.
#[derive(Clone)]
enum Extent {
    /// To the goal, and by this much past it if there is a last round.
    Goal(Option<Reach>),
    Rounds(Window),
}

impl<'p> Job<'p> {
    pub fn new(model: Model, budget: Budget, progress: &'p dyn Fn(f64)) -> Self {
        Self { model, budget, progress }
    }

    pub fn solve(&self) -> Result<Solution> {
        let rules = *self.model.rules();
        let seats = vec![None; rules.players()];
        let (play, regret) = self.best_play(&seats, self.extent(&seats, 1)?, self.progress)?;
        Ok(Solution::new(rules, vec![play], regret, Sight::Leads))
    }

    /// Estimates under `rules`, which are those of this job but may have more than its two seats.
    pub fn estimate(&self, rules: Rules) -> Result<Estimator> {
        // Even a lone race must first fit for two. So pairs can always take over from it, and a goal
        // that is too high is refused before any work, whatever the number of seats.
        let extent = match rules.rounds() {
            Some(rounds) => {
                let window = rough_window(&self.model, rounds)?;
                admit_rounds(&self.model, &window, 1, &self.budget)
                    .map(|()| Extent::Rounds(window))?
            }
            None => self.extent(&[None; 2], 1)?,
        };
        let (odds, is_race) = (self.model.odds(), Game::new(rules).has_no_last_round());
        let reach = match rules.goal() {
            Some(goal) if is_race => odds.reach_within(goal)?,
            _ => odds.reach()?,
        };
        let estimator = |method| Ok(Estimator::estimated(rules, Estimates::new(method, reach)));
        if is_race && rules.players() > 3 {
            // With a copy of the budget, so that pairs still fit if this table does not.
            let (players, budget) = (rules.players(), self.budget.clone());
            if let Ok(race) = LoneRace::new(&self.model, players, reach, &budget, self.progress) {
                return estimator(Method::LoneRace(race));
            }
        }
        let (play, _) = self.tabled_play(&[None; 2], extent, self.progress)?;
        estimator(Method::Pairs(Box::new(Pairs::new(*self.model.rules(), play))))
    }

    pub fn respond(&self, opponent: &dyn Bot) -> Result<Solution> {
        let (rules, shortcuts) = (*self.model.rules(), self.model.shortcuts());
        let seats_with = |responder| -> Vec<_> {
            (0..rules.players()).map(|seat| (seat != responder).then_some(opponent)).collect()
        };
        // A bot that can see its seat makes each seating a game of its own.
        let is_race = shortcuts.rotation && Game::new(rules).has_no_last_round();
        let is_symmetric =
            opponent.__bot_insight().sight() == Sight::TwoScores && (is_race || shortcuts.duel);
        let seatings = if is_symmetric { 1 } else { rules.players() };
        let (extent, mut plays) = (self.extent(&seats_with(0), seatings)?, Vec::new());
        for seat in 0..seatings {
            let progress = |done| (self.progress)((seat as f64 + done) / seatings as f64);
            plays.push(self.best_play(&seats_with(seat), extent.clone(), &progress)?.0);
        }
        Ok(Solution::new(rules, plays, 0.0, Sight::Everything))
    }

    pub fn matchup(self, bots: [&dyn Bot; 2]) -> Result<f64> {
        let (start, seats) = (Game::new(*self.model.rules()), bots.map(Some));
        let mut followers = [self.follower(bots[0]), self.follower(bots[1])];
        if self.model.shortcuts().duel {
            let chance = Duel::new(&self.model)?.matchup(followers, &self.budget);
            return chance.inspect(|_| (self.progress)(1.0));
        }
        if start.round().is_some() {
            return Ok(self.lineup(&bots)?.seat_chances(&start)?[0]);
        }
        admit(&self.model, &seats, 1, &self.budget)?;
        let reachable = Reachable::find(&self.model, &mut followers, &self.budget)?;
        let mut last_rounds = LastRounds::new(&self.model, &self.budget, &seats, None);
        let setup = self.setup(&seats, Measure::Chances, &mut last_rounds);
        let (chances, _) =
            self.sweep(Setup { reachable: Some(reachable), ..setup }, self.progress)?;
        Ok(Lineup::new(self.model, &bots, chances, Ok(Vec::new())).seat_chances(&start)?[0])
    }

    pub fn lineup<'s>(self, bots: &[&'s dyn Bot]) -> Result<Lineup<'s>> {
        let start = Game::new(*self.model.rules());
        if start.round().is_some() {
            let Self { model, budget, progress } = &self;
            let prospects = play_out(model, bots, &start, MidTurn::default(), budget, progress)?;
            (self.progress)(1.0);
            return Ok(Lineup::in_rounds(self.model, bots, prospects));
        }
        let seats: Vec<_> = bots.iter().copied().map(Some).collect();
        admit(&self.model, &seats, 1, &self.budget)?;
        let mut last_rounds = LastRounds::new(&self.model, &self.budget, &seats, None);
        let mut half = |before: f64, measure| {
            let progress = |done: f64| (self.progress)(before + done / 2.0);
            self.sweep(self.setup(&seats, measure, &mut last_rounds), &progress)
                .map(|found| found.0)
        };
        let (chances, turns) = match seats.len() {
            1 => (Vec::new(), Ok(half(0.5, Measure::Turns)?)),
            _ => (half(0.0, Measure::Chances)?, half(0.5, Measure::Turns)),
        };
        Ok(Lineup::new(self.model, bots, chances, turns))
    }

    /// The play of the seats that have no bot, and its regret.
    fn best_play(
        &self,
        seats: &[Option<&dyn Bot>],
        extent: Extent,
        progress: &dyn Fn(f64),
    ) -> Result<(BestPlay, f64)> {
        if !self.model.shortcuts().duel {
            let (play, regret) = self.tabled_play(seats, extent, progress)?;
            return Ok((BestPlay::Tabled(play), regret));
        }
        let chaser = seats.iter().flatten().next().map(|&rival| self.follower(rival));
        let starter = usize::from(seats[0].is_some());
        let play = Duel::new(&self.model)?.best_play(starter, chaser, &self.budget)?;
        progress(1.0);
        Ok((BestPlay::Duel(play), 0.0))
    }

    fn tabled_play(
        &self,
        seats: &[Option<&dyn Bot>],
        extent: Extent,
        progress: &dyn Fn(f64),
    ) -> Result<(TabledPlay, f64)> {
        let Self { model, budget, .. } = self;
        let reach = match extent {
            Extent::Goal(reach) => reach,
            Extent::Rounds(window) => {
                let reach = model.odds().reach()?;
                let tables = Rounds::new(model, budget, seats, window, reach).solve(progress)?;
                return Ok((TabledPlay::in_rounds(model.odds().clone(), reach, tables), 0.0));
            }
        };
        let (rules, goal) = (*model.rules(), model.rules().recurring_scores() as u32);
        let mut last_rounds = LastRounds::new(model, budget, seats, reach);
        if goal == 0 {
            // No scores recur, so there is nothing to sweep. Any seat may start.
            for seat in 0..seats.len() {
                last_rounds.solve(&Game::starting(rules, [0; MAX_PLAYERS], seat))?;
            }
        }
        let shares_table = seats.iter().all(Option::is_none) && model.shortcuts().rotation;
        let measure = if seats.len() == 1 { Measure::Turns } else { Measure::Chances };
        let setup =
            self.setup(if shares_table { &seats[..1] } else { seats }, measure, &mut last_rounds);
        let usual_total = goal + reach.map_or(0, |reach| reach.rolled);
        let (tables, regret) = self.sweep(Setup { usual_total, ..setup }, progress)?;
        Ok((
            TabledPlay::to_goal(
                model.odds().clone(),
                reach,
                GoalTables::new(tables, last_rounds.into_book()),
            ),
            regret,
        ))
    }

    /// Fills the tables below the goal with as many sweeps as it takes, and gives their regret.
    fn sweep(
        &self,
        setup: Setup<'_, '_>,
        progress: &dyn Fn(f64),
    ) -> Result<(Vec<SeatTables>, f64)> {
        let rules = self.model.rules();
        if rules.recurring_scores() == 0 {
            progress(1.0);
            return Ok((Vec::new(), 0.0));
        }
        let may_freeze = rules.players() > 2 && setup.seats.iter().all(Option::is_none);
        let mut sweeps = recurring::sweeps(setup)?;
        let shortfall = match rules.has_wipe() {
            true => recurring::converge(&mut *sweeps, may_freeze, &self.budget, progress)?,
            false => sweeps.sweep(Pass::First, progress)?,
        };
        Ok((sweeps.into_tables(), shortfall.regret))
    }

    fn setup<'a, 'l>(
        &'a self,
        seats: &'a [Option<&'a dyn Bot>],
        measure: Measure,
        last_rounds: &'l mut LastRounds<'a>,
    ) -> Setup<'a, 'l> {
        let Self { model, budget, .. } = self;
        Setup { model, budget, measure, seats, usual_total: 0, reachable: None, last_rounds }
    }

    /// Refuses a search for the best play that is too large. A best response may need several
    /// `seatings`, one for each seat that responds, and `seats` is the first of them.
    fn extent(&self, seats: &[Option<&dyn Bot>], seatings: usize) -> Result<Extent> {
        let Self { model, budget, .. } = self;
        let Some(rounds) = model.rules().rounds() else {
            return admit(model, seats, seatings, budget).map(Extent::Goal);
        };
        let window = Window::new(model, seats, rounds)?;
        admit_rounds(model, &window, seatings, budget).map(|()| Extent::Rounds(window))
    }

    fn follower<'a>(&'a self, bot: &'a dyn Bot) -> Follower<'a> {
        Follower::new(&self.model, bot, &self.budget)
    }
}
