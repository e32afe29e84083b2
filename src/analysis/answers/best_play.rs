//! What is kept of best play: the choices, and the value of each end of a turn. The value
//! of any position can be rebuilt from those in one pass.

use alloc::vec::Vec;

use crate::analysis::finite::{Book, DuelPlay, Leads};
use crate::analysis::model::{AnalysisError, Odds, PerSeat, Reach, Result, row_of};
use crate::analysis::recurring::SeatTables;
use crate::analysis::turn::backward::{horizon, plain_roll_value};
use crate::game::Game;
use crate::rules::Effect;

/// Values are in lanes, as `Measure` describes them, and do not count the present turn.
#[derive(Clone)]
pub enum BestPlay {
    Tabled(TabledPlay),
    Duel(DuelPlay),
}

#[derive(Clone)]
pub struct TabledPlay {
    odds: Odds,
    /// Only rules with a last round have one.
    reach: Option<Reach>,
    below_goal: PerSeat<SeatTables>,
    last_rounds: Book,
}

impl BestPlay {
    /// Whether the mover holds. That must be legal, and neither win nor give up the game.
    #[inline(always)]
    pub fn holds(&self, game: &Game) -> bool {
        match self {
            Self::Tabled(play) => play.holds(game),
            Self::Duel(play) => play.holds(game),
        }
    }

    /// Fails if the turn that `game` is in has not been worked out.
    pub fn check_covers(&self, game: &Game) -> Result<()> {
        match self {
            // The last turn of a game has no choices, and needs no other turn.
            Self::Tabled(play) if play.row(game).is_none() && game.winning_total().is_none() => {
                play.last_turn(game).map(drop)
            }
            Self::Tabled(_) | Self::Duel(_) => Ok(()),
        }
    }

    /// The value of holding.
    pub fn hold_value(&self, game: &Game, lane: usize) -> Result<f64> {
        match self {
            Self::Tabled(play) => play.end_value(game, Effect::Bank, game.turn().total(), lane),
            Self::Duel(play) => Ok(play.chances(game)[1]),
        }
    }

    /// The value of rolling, and then playing on. `watch` may be shown the later choices of the
    /// turn, last first: each total, with the value of holding less that of rolling.
    pub fn roll_value(&self, game: &Game, lane: usize, watch: impl FnMut(u32, f64)) -> Result<f64> {
        match self {
            Self::Tabled(play) => play.roll_value(game, lane, watch),
            Self::Duel(play) => Ok(play.chances(game)[0]),
        }
    }
}

impl TabledPlay {
    pub fn new(
        odds: Odds,
        reach: Option<Reach>,
        below_goal: Vec<SeatTables>,
        last_rounds: Book,
    ) -> Self {
        Self { odds, reach, below_goal: below_goal.into(), last_rounds }
    }

    #[inline]
    fn row(&self, game: &Game) -> Option<usize> {
        row_of(game.scores(), game.turn().seat(), game.rules.recurring_scores())
    }

    fn last_turn(&self, game: &Game) -> Result<u32> {
        self.last_rounds.number(game).ok_or(AnalysisError::NotCovered)
    }

    /// The choices of the turn that `game` is in, unless that is in a last round.
    #[inline(always)]
    fn choices(&self, game: &Game) -> Option<impl Fn(u32) -> bool> {
        let row = self.row(game)?;
        Some(self.below_goal[game.turn().seat()].choices()?.of_turn(row, game.own_score() as usize))
    }

    #[inline(always)]
    fn holds(&self, game: &Game) -> bool {
        self.choices(game)
            .map_or_else(|| self.last_rounds.holds(game), |holds| holds(game.turn().total()))
    }

    pub(super) fn odds(&self) -> &Odds {
        &self.odds
    }

    pub(super) fn reach(&self) -> Option<Reach> {
        self.reach
    }

    /// The value of ending the turn in this way.
    pub(super) fn end_value(
        &self,
        game: &Game,
        effect: Effect,
        banked: u32,
        lane: usize,
    ) -> Result<f64> {
        self.value_after(game.turn().seat(), &game.ended(effect, banked), lane)
    }

    /// The value to `seat` of having ended its turn on the position `next`.
    pub(super) fn value_after(&self, seat: usize, next: &Game, lane: usize) -> Result<f64> {
        if let Some(winner) = next.winner() {
            // Alone, lane 0 counts the turns to go.
            let players = next.rules.players();
            return Ok(f64::from(players > 1 && winner == (seat + lane) % players));
        }
        match row_of(next.scores(), seat, next.rules.recurring_scores()) {
            Some(row) => Ok(self.below_goal[seat].row(lane, row)[next.scores()[seat] as usize]),
            None => Ok(self.last_rounds.chance(self.last_turn(next)?, lane)),
        }
    }

    /// The value of banking each total, from the present one to `horizon`.
    pub(super) fn bank_values(&self, game: &Game, horizon: u32, lane: usize) -> Result<Vec<f64>> {
        let (first, own) = (game.turn().total(), game.own_score() as usize);
        let count = (horizon - first) as usize + 1;
        let mut values = Vec::with_capacity(count);
        if let Some(row) = self.row(game) {
            let row = &self.below_goal[game.turn().seat()].row(lane, row)[own..];
            values.extend(row.iter().skip(first as usize).take(count));
            let leads = game.winning_total().is_none().then(|| self.last_rounds.leads(game));
            if let Some(Leads { list, first: least }) = leads.flatten() {
                let turns = self.last_rounds.lists()[list][least..].iter();
                let turns = turns
                    .skip((first as usize).saturating_sub(row.len()))
                    .take(count - values.len());
                values.extend(turns.map(|&turn| self.last_rounds.chance(turn, lane)));
            }
        }
        for total in (first..=horizon).skip(values.len()) {
            // Where no hold is chosen, only a throw that banks could need the value.
            let is_needed = total >= game.first_choice() || self.odds.bank() > 0.0;
            let value =
                if is_needed { self.end_value(game, Effect::Bank, total, lane)? } else { 0.0 };
            values.push(value);
            if is_needed && game.winning_total().is_some_and(|winning| total >= winning) {
                values.resize(count, value);
                break;
            }
        }
        Ok(values)
    }

    fn roll_value(&self, game: &Game, lane: usize, mut watch: impl FnMut(u32, f64)) -> Result<f64> {
        let horizon = horizon(game, self.reach.map_or(0, |reach| reach.most));
        let (mut forfeits, mut banks) = (0.0, self.bank_values(game, horizon, lane)?);
        // Counting from one half keeps a certain win or loss exact, in spite of rounding.
        banks.iter_mut().for_each(|value| *value -= 0.5);
        for end in self.odds.forfeits() {
            forfeits += (self.end_value(game, end.effect, end.banked, lane)? - 0.5) * end.chance;
        }
        let (choices, mut at) = (self.choices(game), *game);
        let choose = |total, hold, roll| {
            watch(total, hold - roll);
            match &choices {
                Some(holds) => holds(total),
                None => {
                    at.set_turn(total, game.phase());
                    self.last_rounds.holds(&at)
                }
            }
        };
        Ok(plain_roll_value(game, &self.odds, forfeits, &banks, choose) + 0.5)
    }
}
