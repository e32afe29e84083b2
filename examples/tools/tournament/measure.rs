//! The figures of a tournament.

use std::sync::Arc;

use pig_engine::{
    Aim, AnalysisError, Bot, BotName, Effect, Game, Rules, Simulation, Solution, Solver, Turn,
};

use crate::console::analyst::{Analyst, Answer};

/// It can be shared evenly among up to ten seats.
pub const SIMULATED_GAMES: u64 = 25_200;
/// The share of one job's time that all the line-ups of a large table may take together.
const EFFORT: f64 = 0.5;

pub struct Contest {
    start: Game,
    bots: Vec<Answer<Arc<dyn Bot>>>,
    /// Whether each entrant plays optimally.
    is_optimal: Vec<bool>,
    /// Once one line-up has proved too large, the rest are simulated without a try.
    is_exact: bool,
}

impl Contest {
    pub fn new(rules: Rules, analyst: &Analyst, names: &[BotName]) -> Self {
        let bots: Vec<_> = names.iter().map(|&name| analyst.bot(name)).collect();
        let is_optimal = names.iter().map(|&name| name == BotName::Optimal).collect();
        Self { start: Game::new(rules), bots, is_optimal, is_exact: true }
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The cell of `own` against `rival`, who is ignored when playing alone.
    pub fn cell(&mut self, solver: Solver, own: usize, rival: usize) -> Answer<f64> {
        match self.start.rules().players() {
            1 => self.alone(solver, own),
            2 => solver.matchup(&*self.bots[own].clone()?, &*self.bots[rival].clone()?),
            _ => self.among(solver, own, rival),
        }
    }

    fn alone(&self, solver: Solver, own: usize) -> Answer<f64> {
        let bot = self.bots[own].clone()?;
        let lineup = solver.lineup(&[&*bot])?;
        if self.start.rules().aim() == Aim::HighestScore {
            lineup.mean_score(&self.start)
        } else {
            lineup.mean_turns(&self.start)
        }
    }

    /// The chance of one entrant among copies of another, averaged over its seats.
    fn among(&mut self, solver: Solver, own: usize, rival: usize) -> Answer<f64> {
        let players = self.start.rules().players();
        let entrants = self.bots.len();
        let bot = self.bots[own].clone()?;
        let copy = self.bots[rival].clone()?;
        if own == rival {
            return Ok(1.0 / players as f64);
        }
        // These line-ups are short, and each would start the bar anew.
        let solver = solver
            .with_progress(&|_| {})
            .with_effort(EFFORT / (players * entrants * (entrants - 1)) as f64);
        let mut sum = 0.0;
        for seat in 0..players {
            let mut seats = vec![&*copy; players];
            seats[seat] = &*bot;
            let exact = || Ok(solver.lineup(&seats)?.seat_chances(&self.start)?[seat]);
            sum += match if self.is_exact { exact() } else { Err(AnalysisError::TooLarge) } {
                Err(AnalysisError::TooLarge) => {
                    self.is_exact = false;
                    let games = SIMULATED_GAMES / players as u64;
                    let simulation = Simulation::at(&self.start, &seats, games)
                        .or(Err(AnalysisError::TooLarge))?;
                    simulation.with_seed(seat as u64).run().wins()[seat] as f64 / games as f64
                }
                chance => chance?,
            };
        }
        Ok(sum / players as f64)
    }

    /// Over both seats.
    pub fn against_best_response(&self, solver: Solver, own: usize) -> Answer<f64> {
        let bot = self.bots[own].clone()?;
        if self.is_optimal[own] {
            return Ok(0.5);
        }
        let response = solver.best_response(&*bot)?;
        let when_starting = match self.after_first_turn(&*bot, &response) {
            Some(chance) => chance,
            None => solver.with_progress(&|_| {}).matchup(&*bot, &response)?,
        };
        Ok((when_starting + 1.0 - response.chances(&self.start)?.win) / 2.0)
    }

    /// The chance of `starter`, from the response's own chances after each end of the first turn. There
    /// is none if that turn can end the game, or lead to a position that the response does not cover.
    fn after_first_turn(&self, starter: &dyn Bot, response: &Solution) -> Option<f64> {
        let ends = self.start.turn_outcomes(starter).ok()?.into_iter().map(|end| {
            let next = Game::at(self.start.rules(), &[end.banked, 0], Turn::new(1, 0))
                .ok()
                .filter(|_| end.effect != Effect::Lose)?;
            Some(end.chance * (1.0 - response.chances(&next).ok()?.win))
        });
        ends.sum()
    }
}
