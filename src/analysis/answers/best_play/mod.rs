//! What is kept of best play: the choices, and the value of each end of a turn. The value
//! of any position can be rebuilt from those in one pass.

mod goal_tables;

use alloc::vec::Vec;

pub use goal_tables::GoalTables;

use crate::analysis::finite::{DuelPlay, RoundTables};
use crate::analysis::model::{AnalysisError, Choice, Odds, Reach, Result};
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
    /// `None` if reaching the goal always wins, since the goal then bounds every turn.
    reach: Option<Reach>,
    tables: Tables,
}

#[derive(Clone)]
enum Tables {
    Goal(GoalTables),
    Rounds(RoundTables),
}

impl BestPlay {
    /// Whether the mover holds. That must be legal, and neither win nor give up the game.
    #[inline(always)]
    pub fn holds(&self, game: &Game) -> bool {
        match self {
            Self::Tabled(play) => {
                play.odds.choice(game).is_none_or(|choice| play.holds(game, choice))
            }
            Self::Duel(play) => play.holds(game),
        }
    }

    /// The choice that `game` is at, as `roll_value` shows it.
    pub fn choice(&self, game: &Game) -> Option<Choice> {
        if let Self::Tabled(play) = self { play.odds.choice(game) } else { None }
    }

    /// Fails if `game` has not been worked out.
    pub fn check_covers(&self, game: &Game) -> Result<()> {
        let is_covered = match self {
            Self::Tabled(TabledPlay { tables: Tables::Goal(tables), .. }) => tables.covers(game),
            Self::Tabled(TabledPlay { tables: Tables::Rounds(tables), .. }) => tables.covers(game),
            Self::Duel(_) => true,
        };
        if is_covered { Ok(()) } else { Err(AnalysisError::NotCovered) }
    }

    /// The value of holding.
    pub fn hold_value(&self, game: &Game, lane: usize) -> Result<f64> {
        match self {
            Self::Tabled(play) => play.end_value(game, Effect::Bank, game.turn().total(), lane),
            Self::Duel(play) => Ok(play.chances(game)[1]),
        }
    }

    /// The value of rolling, and then playing on. `watch` may be shown the later choices of the
    /// turn, last first: each with the value of holding less that of rolling.
    pub fn roll_value(
        &self,
        game: &Game,
        lane: usize,
        watch: impl FnMut(Choice, f64),
    ) -> Result<f64> {
        match self {
            Self::Tabled(play) => play.roll_value(game, lane, watch),
            Self::Duel(play) => Ok(play.chances(game)[0]),
        }
    }
}

impl TabledPlay {
    pub fn to_goal(odds: Odds, reach: Option<Reach>, tables: GoalTables) -> Self {
        Self { odds, reach, tables: Tables::Goal(tables) }
    }

    pub fn in_rounds(odds: Odds, reach: Reach, tables: RoundTables) -> Self {
        Self { odds, reach: Some(reach), tables: Tables::Rounds(tables) }
    }

    #[inline(always)]
    fn holds(&self, game: &Game, choice: Choice) -> bool {
        match &self.tables {
            Tables::Goal(tables) => tables.holds(game, choice),
            Tables::Rounds(tables) => tables.holds(game, choice),
        }
    }

    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// The value of ending the turn in this way.
    pub fn end_value(&self, game: &Game, effect: Effect, banked: u32, lane: usize) -> Result<f64> {
        self.value_after(game.turn().seat(), &game.ended(effect, banked), lane)
    }

    /// The value to `seat` of having ended its turn on the position `next`.
    pub fn value_after(&self, seat: usize, next: &Game, lane: usize) -> Result<f64> {
        match (next.winner(), &self.tables) {
            (None, Tables::Goal(tables)) => tables.value_after(seat, next, lane),
            (None, Tables::Rounds(tables)) => tables.value_after(seat, next, lane),
            (Some(winner), _) if next.rules.players() > 1 => {
                Ok(f64::from(winner == (seat + lane) % next.rules.players()))
            }
            // Alone, lane 0 is the turns to go or the score.
            (Some(_), Tables::Goal(_)) => Ok(0.0),
            (Some(_), Tables::Rounds(_)) => Ok(next.own_score().into()),
        }
    }

    /// The value of banking each total, from the present one to `horizon`.
    pub fn bank_values(&self, game: &Game, horizon: u32, lane: usize) -> Result<Vec<f64>> {
        let first = game.turn().total();
        let count = (horizon - first) as usize + 1;
        let mut values = match &self.tables {
            Tables::Goal(tables) => tables.bank_values(game, count, lane),
            Tables::Rounds(tables) => tables.bank_values(game, lane)?.take(count).collect(),
        };
        for total in (first..=horizon).skip(values.len()) {
            // Where no hold is chosen, only a throw that banks could need the value.
            let is_needed = total >= game.first_choice() || self.odds.can_bank();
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

    fn roll_value(
        &self,
        game: &Game,
        lane: usize,
        mut watch: impl FnMut(Choice, f64),
    ) -> Result<f64> {
        let horizon = horizon(game, self.reach.map_or(0, |reach| reach.most));
        let mut banks = self.bank_values(game, horizon, lane)?;
        let forfeits = self.odds.forfeits().iter();
        let forfeits = forfeits.map(|end| self.end_value(game, end.effect, end.banked, lane));
        let forfeits = forfeits.collect::<Result<Vec<_>>>()?;
        let choices =
            if let Tables::Goal(tables) = &self.tables { tables.choices(game) } else { None };
        let choose = |choice, hold, roll| {
            watch(choice, hold - roll);
            choices.as_ref().map_or_else(|| self.holds(game, choice), |holds| holds(choice))
        };
        // Subtracting 1/2 from all values keeps a certain win or loss exact in spite of rounding.
        banks.iter_mut().for_each(|value| *value -= 0.5);
        Ok(plain_roll_value(game, &self.odds, |index| forfeits[index] - 0.5, &banks, choose)? + 0.5)
    }
}
