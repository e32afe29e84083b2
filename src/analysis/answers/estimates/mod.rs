//! Choices and shares from estimated values of the ends of a turn, whichever method gave those.

mod last_round;
mod lone_race;
mod pairs;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use lone_race::LoneRace;
pub use pairs::Pairs;

use super::position::{obvious_action, share_the_rest};
use super::solution::Chances;
use crate::analysis::model::{Choice, Odds, Reach, Result};
use crate::analysis::turn::prefers_hold;
use crate::game::Game;
use crate::strategy::hold_if;

#[derive(Clone)]
pub struct Estimates {
    method: Method,
    reach: Reach,
}

#[derive(Clone)]
pub enum Method {
    Pairs(Box<Pairs>),
    LoneRace(LoneRace),
}

/// It is shown each choice of a turn, from the highest total down, with the value of holding
/// minus that of rolling, and whether the mover holds.
type Watch<'a> = dyn FnMut(Choice, f64, bool) + 'a;

/// How far a turn is worked out.
#[derive(Clone, Copy)]
struct Span {
    /// From this total on the mover nearly always holds, so only one throw beyond it is worked out.
    usually_held: u32,
    /// All totals from this one on count as alike.
    horizon: u32,
}

impl Estimates {
    pub fn new(method: Method, reach: Reach) -> Self {
        Self { method, reach }
    }

    pub(super) fn method_name(&self) -> &'static str {
        match self.method {
            Method::Pairs(_) => "pairs",
            Method::LoneRace(_) => "lone race",
        }
    }

    pub(super) fn chances(&self, game: &Game, watch: &mut Watch<'_>) -> Result<Chances> {
        let [roll, hold] = self.action_values(game, watch)?;
        let best = obvious_action(game).unwrap_or(hold_if(is_worth_holding(hold, roll)));
        Ok(Chances::new(game, [roll, hold], best))
    }

    /// The rivals split `1 - win` in proportion to their own chances.
    pub(super) fn seat_chances(&self, game: &Game) -> Result<Vec<f64>> {
        let (mover, mut held) = (game.turn().seat(), Vec::new());
        let Chances { win, best, .. } =
            self.chances(game, &mut |choice, _, holds| held.extend(holds.then_some(choice)))?;
        let horizon = self.span(game).horizon;
        let mut shares = match &self.method {
            Method::Pairs(pairs) => {
                match last_round::seat_chances(game, pairs.odds(), self.reach) {
                    Some(chances) => chances,
                    None => pairs.rival_chances(game, horizon, best, &held)?,
                }
            }
            Method::LoneRace(race) => race.rival_chances(game, horizon, best, &held)?,
        };
        shares[mover] = win;
        share_the_rest(&mut shares, mover);
        Ok(shares)
    }

    pub(super) fn choice(&self, game: &Game) -> Option<Choice> {
        self.odds().choice(game)
    }

    /// The values of rolling and of holding.
    pub(super) fn action_values(&self, game: &Game, watch: &mut Watch<'_>) -> Result<[f64; 2]> {
        let choose = |choice: Choice, hold, roll| {
            let holds = is_worth_holding(hold, roll);
            watch(choice, hold - roll, holds);
            holds
        };
        let horizon = self.span(game).horizon;
        match &self.method {
            Method::Pairs(pairs) => pairs.action_values(game, horizon, choose),
            Method::LoneRace(race) => race.action_values(game, horizon, choose),
        }
    }

    /// The total `t` such that the mover rolls below `t` and holds from `t` on, if there is one.
    /// A whole turn then takes one backward pass instead of one for each choice.
    pub(super) fn threshold(&self, game: &Game) -> Option<u32> {
        let Span { usually_held, horizon } = self.span(game);
        let (mut lowest_hold, mut highest_roll) = (usually_held, 0);
        let mut watch = |Choice { total, .. }, _, holds| match holds {
            true => lowest_hold = total,
            false => highest_roll = highest_roll.max(total),
        };
        self.action_values(game, &mut watch).ok()?;
        (usually_held <= horizon && highest_roll < lowest_hold.min(usually_held))
            .then_some(lowest_hold)
    }

    /// The steps that one decision counts for in a budget.
    pub(super) fn steps(&self, game: &Game) -> usize {
        let totals = (self.span(game).horizon - game.turn().total()) as usize;
        let of_ends = match &self.method {
            Method::Pairs(_) => Pairs::steps(game, totals),
            Method::LoneRace(race) => race.steps(game, totals),
        };
        of_ends + totals * self.odds().steps_per_total()
    }

    fn odds(&self) -> &Odds {
        match &self.method {
            Method::Pairs(pairs) => pairs.odds(),
            Method::LoneRace(race) => race.odds(),
        }
    }

    fn span(&self, game: &Game) -> Span {
        let Reach { usual, most, .. } = self.reach;
        let total = game.turn().total();
        let within_reach = |end: u32| end.clamp(total.max(1), total.saturating_add(most));
        if let Some(winning) = game.winning_total() {
            let horizon = within_reach(winning);
            return Span { usually_held: winning.min(horizon), horizon };
        }
        let behind = game.rival_score().saturating_sub(game.own_score());
        let usually_held = game.target_total().unwrap_or(behind).saturating_add(usual);
        let landings = usually_held.max(total).saturating_add(self.odds().most_points() as u32);
        Span { usually_held, horizon: within_reach(landings) }
    }
}

/// A hold that is sure to lose is never chosen, even if a roll is too.
fn is_worth_holding(hold: f64, roll: f64) -> bool {
    hold > 0.0 && prefers_hold(hold, roll)
}
