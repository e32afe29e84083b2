//! Duels: one turn each, so one pass for the chaser and one for the starter.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{AnalysisError, MAX_TOTALS};
use super::odds::Odds;
use super::planner::TIE;
use super::turn::Turns;
use crate::game::Game;
use crate::rules::Rules;

/// Totals have no bound, so a lead that is caught less often than this is taken as safe.
const NEGLIGIBLE: f64 = 1e-15;
/// About the natural logarithm of one over that.
const E_FOLDINGS: f64 = 35.0;
const MAX_COST: f64 = 1e9;

#[derive(Clone)]
pub(super) struct Duel {
    rules: Rules,
    odds: Odds,
    /// The chance of gaining more than each number of points without losing.
    overtake: Vec<f64>,
}

/// The best play in a duel against some chaser.
#[derive(Clone)]
pub(super) struct DuelPlan {
    duel: Duel,
    /// The starter's chances by rolling and by holding, at each total.
    starter: Vec<[f64; 2]>,
}

impl Duel {
    pub fn new(rules: Rules, odds: Odds) -> Result<Self, AnalysisError> {
        let totals = E_FOLDINGS * odds.expect(|points| points as f64) / odds.lose;
        if totals > MAX_TOTALS as f64 || totals * odds.scores.len() as f64 > MAX_COST {
            return Err(AnalysisError::TooLarge);
        }
        let mut overtake: Vec<f64> = Vec::new();
        while overtake.last().is_none_or(|&chance| chance >= NEGLIGIBLE) {
            let lead = overtake.len();
            overtake.push(
                odds.expect(|points| lead.checked_sub(points).map_or(1.0, |left| overtake[left])),
            );
        }
        Ok(Self { rules, odds, overtake })
    }

    fn overtake(&self, lead: usize) -> f64 {
        self.overtake.get(lead).copied().unwrap_or(0.0)
    }

    /// The starter's chance on holding `total`, against a chaser in `seat`.
    fn holding(
        &self,
        total: usize,
        chaser: &mut dyn Turns,
        seat: usize,
    ) -> Result<f64, AnalysisError> {
        let chase = Game::facing(self.rules, seat, 0, total);
        if total == 0 || total >= self.overtake.len() || chaser.rolls_to_win(&chase) {
            return Ok(1.0 - self.overtake(total));
        }
        let wins =
            chaser.ends(&chase)?.banks.iter().filter(|&&(banked, _)| banked as usize > total);
        Ok(1.0 - wins.map(|(_, chance)| chance).sum::<f64>())
    }

    pub fn matchup(
        &self,
        starter: &mut dyn Turns,
        chaser: &mut dyn Turns,
    ) -> Result<f64, AnalysisError> {
        let holds = &starter.ends(&Game::new(self.rules))?.banks;
        holds.iter().try_fold(0.0, |sum, &(total, chance)| {
            Ok(sum + chance * self.holding(total as usize, chaser, 1)?)
        })
    }

    /// The plan against a chaser in the given seat, or against a perfect one.
    pub fn plan(
        self,
        mut chaser: Option<(&mut dyn Turns, usize)>,
    ) -> Result<DuelPlan, AnalysisError> {
        let mut plan = DuelPlan { starter: vec![[0.0; 2]; self.overtake.len()], duel: self };
        for total in (0..plan.starter.len()).rev() {
            let hold = match &mut chaser {
                Some((chaser, seat)) => plan.duel.holding(total, *chaser, *seat)?,
                None => 1.0 - plan.duel.overtake(total),
            };
            let best = |&[roll, hold]: &[f64; 2]| roll.max(hold);
            let roll =
                plan.duel.odds.expect(|points| plan.starter.get(total + points).map_or(1.0, best));
            plan.starter[total] = [roll, hold];
        }
        Ok(plan)
    }
}

impl DuelPlan {
    /// The mover's chances by rolling and by holding.
    pub fn chances(&self, game: &Game) -> [f64; 2] {
        let total = game.turn().total() as usize;
        if game.is_last_round() {
            return [self.duel.overtake((game.rival_score() as usize).saturating_sub(total)), 0.0];
        }
        self.starter.get(total).copied().unwrap_or([1.0 - self.duel.odds.lose, 1.0])
    }

    pub fn holds(&self, game: &Game) -> bool {
        let [roll, hold] = self.chances(game);
        !game.is_last_round() && roll <= hold * (1.0 + TIE)
    }
}
