//! Drawing a whole turn at once, from an alias table for its threshold.

use alloc::vec::Vec;

use rand_core::Rng;

use super::alias::{self, Column};
use crate::game::Game;
use crate::rules::{Effect, Phase, Rules, Win};
use crate::strategy::Heuristic;

/// Higher thresholds are reached in several draws: the dice have no memory.
const MAX_TABLES: u32 = 256;
/// The memory budget of all tables together, under 2 MiB.
const MAX_COLUMNS: usize = 1 << 16;

/// What ends a turn, and the turn total that it banks.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    effect: Effect,
    total: u32,
}

impl Ending {
    #[inline]
    pub fn apply(self, game: &mut Game) {
        game.set_turn(self.total, Phase::Free);
        game.end_turn(self.effect);
    }

    pub fn applied_to(self, mut game: Game) -> Game {
        self.apply(&mut game);
        game
    }
}

#[derive(Clone)]
pub(super) struct WholeTurns {
    /// The table for threshold 1, then for 2, and so on up to `highest`.
    columns: Vec<Column<Ending>>,
    pub width: u32,
    highest: u32,
}

impl WholeTurns {
    pub fn new(rules: Rules) -> Self {
        // Under these rules nothing but its threshold stops a turn that keeps scoring.
        let unhurried = rules.to_builder().win(Win::Hold).goal(MAX_TABLES).build();
        let start = Game::new(unhurried.unwrap_or(rules));
        let mut turns: Vec<Vec<_>> = Vec::new();
        let mut width = 1;
        for threshold in 1..=MAX_TABLES {
            let Ok(ends) = start.turn_outcomes(&Heuristic::AlwaysHoldAt(threshold)) else { break };
            let wider = width.max(ends.len().next_power_of_two());
            if wider * threshold as usize > MAX_COLUMNS {
                break;
            }
            width = wider;
            turns.push(
                ends.iter()
                    .map(|end| (Ending { effect: end.effect, total: end.banked }, end.chance))
                    .collect(),
            );
        }
        let mut columns = Vec::with_capacity(turns.len() * width);
        turns.iter().for_each(|chances| alias::push_table(&mut columns, chances, width));
        Self { columns, width: width as u32, highest: turns.len() as u32 }
    }

    /// The table that gives the whole of this turn, if one does.
    pub fn table(&self, game: &Game, threshold: u32) -> Option<&[Column<Ending>]> {
        self.columns.chunks(self.width as usize).nth(wanted(game, threshold) as usize - 1)
    }

    /// How the turn ends for a mover who holds from `threshold`.
    #[inline]
    pub fn draw(&self, game: &Game, threshold: u32, rng: &mut impl Rng) -> Ending {
        let wanted = wanted(game, threshold);
        let mut total = 0_u32;
        loop {
            let part = (wanted - total).min(self.highest);
            let random = rng.next_u32();
            let column = (part - 1) * self.width + alias::column(random, self.width);
            let ending = self.columns[column as usize].value(random);
            let is_last = part == wanted - total;
            total = total.saturating_add(ending.total);
            if is_last || ending.total < part || total >= wanted {
                return Ending { total, ..ending };
            }
        }
    }
}

/// The total at which a turn that keeps scoring stops.
#[inline]
fn wanted(game: &Game, threshold: u32) -> u32 {
    threshold.min(game.automatic_total().unwrap_or(u32::MAX)).max(1)
}
