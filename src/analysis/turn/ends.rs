//! The distribution of the ends of one turn.

use alloc::vec::Vec;

use crate::analysis::model::{Budget, Odds, Result, TurnOutcome, steps};
use crate::game::Game;
use crate::rules::Effect;

#[derive(Default)]
pub struct Ends {
    /// In the order of `Game::turn_outcomes`.
    outcomes: Vec<TurnOutcome>,
    /// For each outcome, the probability of it or any later one.
    tails: Vec<f64>,
    truncated: f64,
}

impl Ends {
    /// Replaces the ends. `mean_throws` has the throws that are made in each group of phases, and
    /// `banks` the probability of banking each total, in rising order.
    pub(super) fn refill(
        &mut self,
        odds: &Odds,
        mean_throws: &[f64],
        banks: impl Iterator<Item = (u32, f64)>,
        truncated: f64,
    ) {
        let forfeits = odds.forfeits().iter().enumerate().map(|(index, &end)| {
            let groups = odds.groups().iter().zip(mean_throws);
            let chance = groups.map(|(group, throws)| group.odds.forfeits()[index].chance * throws);
            TurnOutcome { chance: chance.sum(), ..end }
        });
        let banks =
            banks.map(|(banked, chance)| TurnOutcome { effect: Effect::Bank, banked, chance });
        self.outcomes.clear();
        forfeits
            .chain(banks)
            .filter(|end| end.chance > 0.0)
            .for_each(|end| self.outcomes.push(end));
        self.tails.resize(self.outcomes.len(), 0.0);
        let mut sum = 0.0;
        for (tail, end) in self.tails.iter_mut().zip(&self.outcomes).rev() {
            sum += end.chance;
            *tail = sum;
        }
        self.truncated = truncated;
    }

    pub fn outcomes(&self) -> &[TurnOutcome] {
        &self.outcomes
    }

    /// The probability of what was not followed to its end.
    pub fn truncated(&self) -> f64 {
        self.truncated
    }

    /// Calls `visit` with each end of the turn that `game` is in. All the ends that bank a
    /// winning total are merged into one.
    #[inline(always)]
    pub fn visit(
        &self,
        game: &Game,
        budget: &Budget,
        mut visit: impl FnMut(&TurnOutcome) -> Result<()>,
    ) -> Result<()> {
        let (winning, mut visited) = (game.winning_total().map_or(u64::MAX, u64::from), 0);
        for (end, &tail) in self.outcomes.iter().zip(&self.tails) {
            let wins = u64::from(end.banked) >= winning && end.effect == Effect::Bank;
            visit(&TurnOutcome { chance: if wins { tail } else { end.chance }, ..*end })?;
            visited += 1;
            if wins {
                break;
            }
        }
        budget.spend(visited * steps::VALUE_END)
    }
}
