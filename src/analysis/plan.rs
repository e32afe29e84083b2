//! What is kept of a sweep for one seat: the value of each end of a turn, and the
//! choices. Any turn can be rebuilt from those.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::backward::{horizon, roll_value};
use super::error::{AnalysisError, Result};
use super::objective::Measure;
use super::odds::Odds;
use super::players::{LastRound, Player, Reduction};
use super::sweep::Sweep;
use super::table::{Choices, Table, row_of};
use super::value::Value;
use crate::game::Game;
use crate::rules::{Effect, Phase};

#[derive(Clone)]
pub(super) struct Plan {
    odds: Odds,
    goal: usize,
    reduction: Reduction,
    counts_turns: bool,
    /// Column `k` is the chance of the seat `k` places after this one, for all seats
    /// but the last. If turns are counted instead, the only column is minus those.
    pub columns: Vec<Column>,
    pub choices: StoredChoices,
    last_round: LastRound,
}

/// One number for each position in which this seat's turn can end.
#[derive(Clone)]
pub(super) struct Column {
    pub table: Table<f64>,
    /// By the number of the turn that follows.
    last_round: Vec<f64>,
}

#[derive(Clone)]
pub(super) enum StoredChoices {
    Bits(Choices),
    /// The planner's: hold if the bust of the score is worth no more than the break-even
    /// of the standing. Both are by row first.
    BreakEven {
        busts: Vec<f64>,
        break_even: Vec<f64>,
    },
}

impl Plan {
    /// Takes the part of a finished sweep that is about `seat`.
    pub fn take<const N: usize>(sweep: &mut Sweep<'_, N>, seat: usize) -> Self {
        let (index, objective) = (sweep.players.index_of(seat), sweep.players.objective);
        let table = mem::take(&mut sweep.tables[index]);
        let player = mem::replace(&mut sweep.players.seats[index], Player::Best);
        let is_given = matches!(player, Player::Given(_));
        let choices = if let Player::Planned(planner) = player {
            let break_even = planner.into_break_even();
            let mut busts = table.map(|value| value.lanes[0]).cells;
            sweep.compromises.iter().for_each(|&(cell, bust)| busts[cell] = bust);
            StoredChoices::BreakEven { busts, break_even }
        } else {
            StoredChoices::Bits(mem::take(&mut sweep.choices[index]))
        };

        // A line-up follows the last round anew, and a best player needs only its own choices.
        let mut last_round = LastRound::default();
        if !is_given {
            let all = &mut sweep.players.last_round;
            last_round.numbers = all.numbers.clone();
            last_round.choices.resize(all.choices.len(), Choices::default());
            for (_, &turn) in all.numbers.iter().filter(|(key, _)| usize::from(key.0) == seat) {
                last_round.choices[turn] = mem::take(&mut all.choices[turn]);
            }
        }
        let last_round_values = &sweep.players.last_round_values[..last_round.choices.len()];
        let column = |after: usize| {
            let lane = objective.lane_of((seat + after) % objective.players, seat);
            let offset = objective.offset_of(lane);
            let read = |value: &Value<N>| objective.read(&value.lanes, lane) + offset;
            Column {
                table: table.map(read),
                last_round: last_round_values.iter().map(read).collect(),
            }
        };
        Self {
            odds: sweep.players.odds.clone(),
            goal: sweep.goal,
            reduction: sweep.players.reduction,
            counts_turns: objective.measure == Measure::Turns,
            columns: (0..objective.lanes()).map(column).collect(),
            choices,
            last_round,
        }
    }

    #[inline]
    pub fn row(&self, game: &Game) -> Option<usize> {
        row_of(game.scores(), game.turn().seat(), self.goal)
    }

    /// Whether the mover holds. That must be legal, and neither win nor concede.
    /// `row` is that of the game.
    #[inline(always)]
    pub fn holds(&self, game: &Game, row: Option<usize>) -> bool {
        let Some(row) = row else { return self.holds_in_last_round(game) };
        let cell = row * self.goal + game.own_score() as usize;
        match &self.choices {
            StoredChoices::Bits(choices) => choices.holds(cell, game),
            StoredChoices::BreakEven { busts, break_even } => {
                busts[cell] <= break_even[cell + game.turn().total() as usize]
            }
        }
    }

    fn holds_in_last_round(&self, game: &Game) -> bool {
        self.last_turn(game).is_none_or(|turn| self.last_round.choices[turn].holds(0, game))
    }

    /// The number of the turn that `game` is in, if the last round has it.
    fn last_turn(&self, game: &Game) -> Option<usize> {
        self.last_round.numbers.get(&self.reduction.apply(game).start_key()).copied()
    }

    /// The value in one column of ending the turn with `effect`.
    pub fn end_value(&self, at: &Game, effect: Effect, column: usize) -> Result<f64> {
        let end = at.turn_end(effect);
        if let Some(winner) = end.winner {
            let seat = (at.turn().seat() + column) % at.rules.players();
            return Ok(f64::from(!self.counts_turns && winner == seat));
        }
        let mut next = *at;
        next.end_turn(effect);
        let in_last_round = || self.columns[column].last_round.get(self.last_turn(&next)?);
        let known = self.end_values(at, column).get(end.score as usize).or_else(in_last_round);
        known.copied().ok_or(AnalysisError::NotCovered)
    }

    /// The value in one column of ending the turn on each score that the table has.
    pub fn end_values(&self, game: &Game, column: usize) -> &[f64] {
        self.row(game).map_or(&[], |row| self.columns[column].table.row(row))
    }

    /// The value in one column of rolling, and then playing by the plan. `watch` is shown
    /// the later choices of the turn, with the value of holding less that of rolling.
    pub fn roll_value(
        &self,
        game: &Game,
        column: usize,
        mut watch: impl FnMut(&Game, f64),
    ) -> Result<f64> {
        if let (StoredChoices::BreakEven { .. }, Some(winning)) =
            (&self.choices, game.winning_total())
        {
            return self.roll_value_in_plain_race(game, winning, column, watch);
        }
        let (row, ends) = (self.row(game), self.end_values(game, column));
        // Counting from one half keeps a certain win or loss exact, in spite of rounding.
        let from_half = roll_value(
            game,
            &self.odds,
            horizon(game, self.reduction.overshoot),
            &mut Vec::new(),
            #[inline(always)]
            |at, effect| {
                let end = at.turn_end(effect);
                match ends.get(end.score as usize) {
                    Some(value) if end.winner.is_none() => Ok(value - 0.5),
                    _ => Ok(self.end_value(at, effect, column)? - 0.5),
                }
            },
            #[inline(always)]
            |at, hold, roll| {
                watch(at, hold - roll);
                self.holds(at, row)
            },
        );
        Ok(from_half? + 0.5)
    }

    /// The fast path of `roll_value`, for the rules that the planner has opted in to:
    /// `roll(t) = forfeits + P(bank) * hold(t) + sum of P(points) * value(t + points)`,
    /// where `value` is `hold` or `roll` as the plan chooses, and a win from `winning` on.
    fn roll_value_in_plain_race(
        &self,
        game: &Game,
        winning: u32,
        column: usize,
        mut watch: impl FnMut(&Game, f64),
    ) -> Result<f64> {
        let (odds, row, first) = (&self.odds, self.row(game), game.turn().total());
        let banked = &self.end_values(game, column)[game.own_score() as usize..];
        let mut at = *game;
        at.set_turn(winning, Phase::Free);
        let from_half = |effect| Ok(self.end_value(&at, effect, column)? - 0.5);
        let forfeits =
            odds.forfeits.iter().map(|&(effect, chance)| Ok(from_half(effect)? * chance));
        let (forfeits, won) = (forfeits.sum::<Result<f64>>()?, from_half(Effect::Bank)?);

        let mut values = vec![won; winning as usize];
        let mut roll = forfeits + odds.bank * won + odds.expect(|_| won);
        for total in (first as usize..winning as usize).rev() {
            let hold = banked[total] - 0.5;
            let onward = odds.expect(|points| *values.get(total + points).unwrap_or(&won));
            roll = forfeits + odds.bank * hold + onward;
            at.set_turn(total as u32, Phase::Free);
            if at.can_hold() {
                watch(&at, hold - roll);
                values[total] = if self.holds(&at, row) { hold } else { roll };
            }
        }
        Ok(roll + 0.5)
    }
}
