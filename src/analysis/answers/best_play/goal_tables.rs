//! The best play under rules with a goal: the tables below it, and the book of the last rounds.

use alloc::vec::Vec;

use crate::analysis::finite::{Book, Leads};
use crate::analysis::model::{AnalysisError, Choice, PerSeat, Result, row_of};
use crate::analysis::turn::SeatTables;
use crate::game::Game;

#[derive(Clone)]
pub struct GoalTables {
    below_goal: PerSeat<SeatTables>,
    last_rounds: Book,
}

fn row(game: &Game, seat: usize) -> Option<usize> {
    row_of(game.scores(), seat, game.rules.recurring_scores())
}

impl GoalTables {
    pub fn new(below_goal: Vec<SeatTables>, last_rounds: Book) -> Self {
        Self { below_goal: below_goal.into(), last_rounds }
    }

    /// The last turn of a game has no choices and needs no other turn, so it is always covered.
    pub fn covers(&self, game: &Game) -> bool {
        row(game, game.turn().seat()).is_some()
            || game.winning_total().is_some()
            || self.last_rounds.number(game).is_some()
    }

    /// The choices of the turn that `game` is in, unless that is in a last round.
    #[inline(always)]
    pub fn choices(&self, game: &Game) -> Option<impl Fn(Choice) -> bool> {
        let (seat, own) = (game.turn().seat(), game.own_score() as usize);
        row(game, seat).and_then(|row| Some(self.below_goal[seat].choices()?.of_turn(row, own)))
    }

    #[inline(always)]
    pub fn holds(&self, game: &Game, choice: Choice) -> bool {
        self.choices(game)
            .map_or_else(|| self.last_rounds.holds(game, choice), |holds| holds(choice))
    }

    /// The value to `seat` of having ended its turn on the position `next`, which is not over.
    pub fn value_after(&self, seat: usize, next: &Game, lane: usize) -> Result<f64> {
        if let Some(row) = row(next, seat) {
            return Ok(self.below_goal[seat].row(lane, row)[next.scores()[seat] as usize]);
        }
        let turn = self.last_rounds.number(next).ok_or(AnalysisError::NotCovered)?;
        Ok(self.last_rounds.chance(turn, lane))
    }

    /// The values of banking each total from the present one on. The list ends after `count` of
    /// them, or where the tables do.
    pub fn bank_values(&self, game: &Game, count: usize, lane: usize) -> Vec<f64> {
        let (seat, first) = (game.turn().seat(), game.turn().total() as usize);
        let mut values = Vec::with_capacity(count);
        let Some(row) = row(game, seat) else { return values };
        let row = &self.below_goal[seat].row(lane, row)[game.own_score() as usize..];
        values.extend(row.iter().skip(first).take(count));
        let leads = game.winning_total().is_none().then(|| self.last_rounds.leads(game));
        if let Some(Leads { list, first: least }) = leads.flatten() {
            let turns = self.last_rounds.lists()[list][least..].iter();
            let turns = turns.skip(first.saturating_sub(row.len())).take(count - values.len());
            values.extend(turns.map(|&turn| self.last_rounds.chance(turn, lane)));
        }
        values
    }
}
