//! The best play in fixed rounds, by backward induction from the last turn to the first.

use alloc::vec::Vec;
use core::slice;

use super::window::Window;
use crate::analysis::model::{
    AnalysisError, Budget, Choice, Forecast, Linear, Measure, Model, Objective, Prospects, Reach,
    Result, Table, Value, steps,
};
use crate::analysis::turn::{BestPlayer, Choices, EndValues, Follower, Player, SeatTables};
use crate::game::Game;
use crate::rules::Effect;
use crate::strategy::Bot;

/// What is kept of the best play.
#[derive(Clone)]
pub struct RoundTables {
    window: Window,
    /// Entry `t` is for the turn after which `t` turns have been played. It is missing if that
    /// was a given bot's. Entry 0 has the values at the start, and no choices.
    turns: Vec<Option<SeatTables>>,
}

impl RoundTables {
    pub fn covers(&self, game: &Game) -> bool {
        self.window.covers(game)
    }

    /// The values of banking each total from the present one on, in the turn that `game` is in.
    pub fn bank_values(&self, game: &Game, lane: usize) -> Result<impl Iterator<Item = f64>> {
        let (row, own) = self.window.locate(game.scores(), game.turn().seat());
        let row = self.after(game.turns_played() + 1)?.row(lane, row);
        Ok((own + i64::from(game.turn().total())..).map(|score| row[self.window.column(score)]))
    }

    /// The value to `seat` of having ended its turn on the position `next`.
    pub fn value_after(&self, seat: usize, next: &Game, lane: usize) -> Result<f64> {
        let (row, own) = self.window.locate(next.scores(), seat);
        Ok(self.after(next.turns_played())?.row(lane, row)[self.window.column(own)])
    }

    /// Whether the mover holds at a choice. Above the window it always does. Below it, the mover
    /// cannot catch up. It then holds only under a `lose` clause, which may still knock out a rival.
    pub fn holds(&self, game: &Game, choice: Choice) -> bool {
        let (row, own) = self.window.locate(game.scores(), game.turn().seat());
        let column = self.window.column(own);
        let total = own + i64::from(choice.total) - column as i64;
        if total <= 0 {
            return game.rules.has_losing_throw();
        }
        let choice = Choice { total: total.min(u32::MAX.into()) as u32, ..choice };
        let choices = self.after(game.turns_played() + 1).ok().and_then(SeatTables::choices);
        choices.is_none_or(|choices| choices.of_turn(row, column)(choice))
    }

    fn after(&self, turns: usize) -> Result<&SeatTables> {
        self.turns[turns].as_ref().ok_or(AnalysisError::NotCovered)
    }
}

pub struct Rounds<'a> {
    model: &'a Model,
    budget: &'a Budget,
    /// A seat without a bot plays its best.
    seats: &'a [Option<&'a dyn Bot>],
    window: Window,
    reach: Reach,
    objective: Objective,
}

impl<'a> Rounds<'a> {
    /// The most seats whose tables can fit.
    pub const MAX_SEATS: usize = 4;

    pub fn new(
        model: &'a Model,
        budget: &'a Budget,
        seats: &'a [Option<&'a dyn Bot>],
        window: Window,
        reach: Reach,
    ) -> Self {
        let measure = if seats.len() == 1 { Measure::Score } else { Measure::Chances };
        Self {
            model,
            budget,
            seats,
            window,
            reach,
            objective: Objective::new(measure, seats.len()),
        }
    }

    pub fn solve(self, progress: &dyn Fn(f64)) -> Result<RoundTables> {
        debug_assert!(self.seats.len() <= Self::MAX_SEATS);
        let turns = match self.objective.lanes() {
            1 => self.solve_in_lanes::<1>(progress),
            _ => self.solve_in_lanes::<3>(progress),
        }?;
        Ok(RoundTables { window: self.window, turns })
    }

    fn solve_in_lanes<const N: usize>(
        &self,
        progress: &dyn Fn(f64),
    ) -> Result<Vec<Option<SeatTables>>> {
        let (players, turns) = (self.seats.len(), self.model.rules().fixed_turns().unwrap_or(0));
        let mut ends = Table::new(self.window.rows(), self.window.width(), Value::<N>::ZERO);
        let (mut starts, mut kept) = (ends.clone(), Vec::new());
        self.fill(&mut ends, turns - 1, |start| {
            self.objective.value(&Prospects::at_end(&start.ended(Effect::Bank, 0), players - 1), 0)
        });
        let cells = self.window.rows() * self.window.width();
        let mut forecast = Forecast::new(self.budget, turns as u64 * cells as u64);
        for turn in (0..turns).rev() {
            let choices = self.solve_turn(turn, &ends, &mut starts, &mut forecast)?;
            // Estimates make their own choices.
            let keep = |choices| self.window.is_exact().then_some(choices);
            kept.push(
                choices.map(|choices| SeatTables::new(&ends, &self.objective, 0, keep(choices))),
            );
            // The ends of the turn before are the starts of this one.
            self.fill(&mut ends, turn + players - 1, |start| {
                let (row, own) = self.window.locate(start.scores(), turn % players);
                let value = starts.row(row)[self.window.column(own)];
                Value { lanes: self.objective.handed_back(value.lanes), ..value }
            });
            progress(1.0 - turn as f64 / turns as f64);
        }
        kept.push(Some(SeatTables::new(&ends, &self.objective, 0, None)));
        kept.reverse();
        Ok(kept)
    }

    /// Sets each entry to `value(start)`, where `start` begins `turn` with that entry's scores.
    fn fill<const N: usize>(
        &self,
        table: &mut Table<Value<N>>,
        turn: usize,
        value: impl Fn(&Game) -> Value<N>,
    ) {
        for row in 0..self.window.rows() {
            let mut start = self.start(turn, row);
            for (own, cell) in (0..).zip(table.row_mut(row)) {
                start.set_score(start.turn().seat(), own);
                *cell = value(&start);
            }
        }
    }

    fn start(&self, turn: usize, row: usize) -> Game {
        Game::after_turns(
            *self.model.rules(),
            self.window.scores(row, turn % self.seats.len()),
            turn,
        )
    }

    /// Fills `starts` with the values of one turn. If a best player moves, it returns the choices.
    fn solve_turn<const N: usize>(
        &self,
        turn: usize,
        ends: &Table<Value<N>>,
        starts: &mut Table<Value<N>>,
        forecast: &mut Forecast,
    ) -> Result<Option<Choices>> {
        let Self { model, budget, window, .. } = self;
        let (players, width) = (self.seats.len(), window.width());
        let [win, loss] =
            [0, 1].map(|winner| self.objective.value(&Prospects::won(winner, 0, players), 0));
        let mut mover = match self.seats[turn % players] {
            Some(bot) => Player::Given(Follower::new(model, bot, budget).for_finite_play()),
            None => {
                let usual_total =
                    if players == 1 { self.reach.rolled } else { window.totals(self.reach) as u32 };
                Player::Best(BestPlayer::new(
                    model,
                    budget,
                    (window.rows(), width),
                    usual_total,
                    false,
                ))
            }
        };
        let sees = if model.shortcuts().planner { width } else { window.totals(self.reach) };
        for row in 0..window.rows() {
            let (mut start, scores) = (self.start(turn, row), ends.row(row));
            for own in (0..width).rev() {
                budget.spend(steps::START_TURN).and_then(|()| forecast.tick(budget))?;
                start.set_score(start.turn().seat(), own as u32);
                let seen = &scores[..width.min(own + sees)];
                let beyond = slice::from_ref(&seen[seen.len() - 1]);
                let ends = EndValues { own: own as u32, row: seen, beyond, win: &win, loss: &loss };
                starts.row_mut(row)[own] =
                    turn_value(&mut mover, &start, row, &ends, budget)?.at(scores[own]);
            }
            if let Player::Best(player) = &mut mover {
                player.end_row(row);
            }
        }
        Ok(mover.into_choices())
    }
}

/// The value of the turn from `start`. That of a bust is known here, so one response gives the
/// best choices.
#[inline]
fn turn_value<const N: usize>(
    mover: &mut Player<'_, N>,
    start: &Game,
    row: usize,
    ends: &EndValues<'_, N>,
    budget: &Budget,
) -> Result<Linear<N>> {
    let (bust, mut value) = (ends.row[ends.own as usize].lanes[0], Linear::BUST);
    match mover {
        Player::Given(follower) => follower.follow(start)?.visit(start, budget, |end| {
            value = value + ends.of(end) * end.chance;
            Ok(())
        })?,
        Player::Best(player) => {
            value = player.start(start, row, ends, || bust)?;
            value = player.respond(start, row, || *ends, bust)?.unwrap_or(value);
        }
    }
    Ok(value)
}
