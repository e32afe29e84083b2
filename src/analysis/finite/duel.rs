//! The fast path for duels. The chaser's chance depends only on the points still needed,
//! so one pass serves every chase, and one more gives the starter's choices.

use alloc::vec;
use alloc::vec::Vec;

use crate::analysis::model::{Budget, Model, Result, ThrowOdds, steps};
use crate::analysis::turn::{Follower, prefers_hold};
use crate::game::Game;
use crate::rules::{Effect, MAX_PLAYERS, Rules};

#[derive(Clone)]
pub struct Duel {
    rules: Rules,
    odds: ThrowOdds,
    /// The chance of gaining more than each number of points without losing.
    overtake: Vec<f64>,
}

/// The best play in a duel against some chaser.
#[derive(Clone)]
pub struct DuelPlay {
    duel: Duel,
    /// The starter's chances by rolling and by holding, at each total.
    starter: Vec<[f64; 2]>,
}

impl Duel {
    pub fn new(model: &Model) -> Result<Self> {
        Ok(Self {
            rules: *model.rules(),
            odds: model.odds().plain().clone(),
            overtake: model.odds().tail()?,
        })
    }

    fn overtake(&self, lead: usize) -> f64 {
        self.overtake.get(lead).copied().unwrap_or(0.0)
    }

    /// The chance of the starter in `seat` on holding `total`.
    fn holding(
        &self,
        total: usize,
        seat: usize,
        chaser: &mut Follower<'_>,
        budget: &Budget,
    ) -> Result<f64> {
        let mut scores = [0; MAX_PLAYERS];
        scores[seat] = total as u32;
        let chase = Game::starting(self.rules, scores, 1 - seat);
        let rolls_to_win =
            || chaser.key(&chase).and_then(|key| key.threshold()) == chase.winning_total();
        if total == 0 || total >= self.overtake.len() || rolls_to_win() {
            return Ok(1.0 - self.overtake(total));
        }
        let mut chance = 1.0;
        chaser.follow(&chase)?.visit(&chase, budget, |end| {
            let starter_wins = chase.ended(end.effect, end.banked).winner() == Some(seat);
            chance -= if starter_wins { 0.0 } else { end.chance };
            Ok(())
        })?;
        budget.spend(steps::START_TURN).map(|()| chance)
    }

    pub fn matchup(
        &self,
        [mut starter, mut chaser]: [Follower<'_>; 2],
        budget: &Budget,
    ) -> Result<f64> {
        let ends = starter.follow(&Game::new(self.rules))?.outcomes().iter();
        ends.filter(|end| end.effect == Effect::Bank).try_fold(0.0, |sum, end| {
            Ok(sum + end.chance * self.holding(end.banked as usize, 0, &mut chaser, budget)?)
        })
    }

    /// The best play for `seat` against a given chaser, or else against a perfect one.
    pub fn best_play(
        self,
        seat: usize,
        mut chaser: Option<Follower<'_>>,
        budget: &Budget,
    ) -> Result<DuelPlay> {
        let mut starter = vec![[0.0; 2]; self.overtake.len()];
        budget.spend(4 * starter.len() * self.odds.scoring().len())?;
        for total in (0..starter.len()).rev() {
            let hold = match &mut chaser {
                Some(chaser) => self.holding(total, seat, chaser, budget)?,
                None => 1.0 - self.overtake(total),
            };
            let best = |&[roll, hold]: &[f64; 2]| roll.max(hold);
            let roll = self.odds.expect(|points| starter.get(total + points).map_or(1.0, best));
            starter[total] = [roll, hold];
        }
        Ok(DuelPlay { duel: self, starter })
    }
}

impl DuelPlay {
    /// The mover's chances by rolling and by holding.
    pub fn chances(&self, game: &Game) -> [f64; 2] {
        let total = game.turn().total() as usize;
        if game.is_last_round() {
            return [self.duel.overtake((game.rival_score() as usize).saturating_sub(total)), 0.0];
        }
        self.starter.get(total).copied().unwrap_or([1.0 - self.duel.odds.ending(), 1.0])
    }

    /// Whether the starter holds.
    pub fn holds(&self, game: &Game) -> bool {
        let [roll, hold] = self.chances(game);
        prefers_hold(hold, roll)
    }
}
