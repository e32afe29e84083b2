//! A fast path for rules with a last round. A lead is *safe* if holding it beats rolling
//! even if every scoring throw were to win. A best player need not look much further.

use super::error::{AnalysisError, Result};
use super::players::Players;
use super::value::{TIE, Value};
use crate::game::Game;
use crate::rules::{Effect, Phase};

/// How much of the way to a win the value of a bust may rise before the safe lead
/// has to be found again.
const BUST_ALLOWANCE: f64 = 0.1;

impl<const N: usize> Players<'_, N> {
    /// An upper bound on the value of rolling, if no forfeit is worth more than `forfeit`.
    fn roll_bound(&self, seat: usize, forfeit: f64) -> f64 {
        let (odds, win) = (self.odds, self.own(&self.objective.payoff(seat, seat).lanes, seat));
        let (scoring, forfeiting) = (1.0 - odds.ending(), odds.ending() - odds.bank);
        (scoring * win + forfeiting * forfeit) / (1.0 - odds.bank) - TIE
    }

    /// The horizon of a turn below the goal, whose `row` goes on past the goal, and the highest
    /// value of a bust for which that holds. `bust` is the value that is expected.
    pub fn safe_horizon(&self, start: &Game, row: &[Value<N>], bust: f64) -> Result<(u32, f64)> {
        let (seat, goal) = (start.turn().seat(), start.rules.recurring_scores());
        let win = self.own(&self.objective.payoff(seat, seat).lanes, seat);
        let highest_bust = bust + BUST_ALLOWANCE * (win - bust).max(0.0);
        let bound = self.roll_bound(seat, highest_bust.max(self.own(&row[0].lanes, seat)));
        let unsafe_leads = row[goal..].iter().rposition(|hold| self.own(&hold.lanes, seat) < bound);
        // The totals that a throw from an unsafe lead can land on need their own values.
        let needed = goal + unsafe_leads.map_or(0, |lead| lead + 1) + self.odds.scoring[0].points;
        if needed > row.len() && self.reduction.tabled < self.reduction.overshoot {
            return Err(AnalysisError::TooLarge);
        }
        Ok((needed as u32 - start.own_score(), highest_bust))
    }

    /// The horizon of a turn in the last round, at most `limit`, if a higher lead is never worse.
    pub fn safe_horizon_in_last_round(&mut self, start: &Game, limit: u32) -> Result<u32> {
        let (seat, longest) = (start.turn().seat(), self.odds.scoring[0].points as u32);
        // Whoever fails to take the lead has lost.
        let loss = self.objective.payoff((seat + 1) % self.objective.players, seat);
        let (bound, mut at) = (self.roll_bound(seat, self.own(&loss.lanes, seat)), *start);
        for total in (start.conceding_totals().end..limit).step_by(longest as usize) {
            at.set_turn(total, Phase::Free);
            let hold = self.end_in_last_round(at, Effect::Bank)?;
            if self.own(&hold.lanes, seat) >= bound {
                return Ok(limit.min(total + longest));
            }
        }
        Ok(limit)
    }
}
