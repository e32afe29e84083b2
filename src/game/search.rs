//! What analysis and simulation need to know about positions, besides the transitions.

use core::ops::RangeTo;

use super::{Game, Seat};
use crate::rules::{MAX_PLAYERS, Phase, Rules, Win};

/// The seat and the scores at the start of a turn, as the key of a map.
pub(crate) type StartKey = (u8, [u32; MAX_PLAYERS]);

impl Rules {
    /// Play can come back to the same scores only while all are below this.
    /// From any other position, each seat has at most one more turn.
    pub(crate) fn recurring_scores(&self) -> usize {
        match self.win() {
            Win::Hold | Win::Reach | Win::Round => self.goal().unwrap_or(0) as usize,
            Win::Duel => 0,
        }
    }
}

impl Game {
    /// The start of a turn, unchecked. Seats that the rules do not have must be at 0.
    #[inline]
    pub(crate) fn starting(rules: Rules, scores: [u32; MAX_PLAYERS], seat: usize) -> Self {
        Self { scores, seat: Seat::ALL[seat], ..Self::new(rules) }
    }

    #[inline]
    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn start_key(&self) -> StartKey {
        (self.seat as u8, self.scores)
    }

    /// The turn totals at which a hold would give up the mover's last chance to win.
    #[inline]
    pub(crate) fn conceding_totals(&self) -> RangeTo<u32> {
        ..if self.is_last_round() { self.target_total().unwrap_or(u32::MAX) } else { 0 }
    }

    #[inline]
    pub(crate) fn hold_concedes(&self) -> bool {
        self.conceding_totals().contains(&self.total)
    }

    /// The same position, with no score above `cap` and the same seat in the lead.
    pub(crate) fn capped(mut self, cap: u32) -> Self {
        let (leader, best) = self.leader();
        if best > cap {
            self.scores = self.scores.map(|score| score.min(cap - 1));
            self.scores[leader] = cap;
        }
        self
    }

    /// One position for all those that offer the same choices with the same chances.
    pub(crate) fn simplified(mut self) -> Self {
        match self.rules.win() {
            Win::Round if self.is_last_round() => {
                // Only the leader and the seats still to move count, and only by how far
                // apart they are. So all move up, until one of those is 1 short of the goal.
                let ((leader, best), seats) = (self.leader(), self.rules.players());
                let (done, to_move) = self.scores[..seats].split_at_mut(self.seat as usize);
                let shift =
                    self.rules.goal - 1 - to_move.iter().fold(0, |most, &own| own.max(most));
                to_move.iter_mut().for_each(|score| *score += shift);
                done.fill(0);
                done[leader] = best.saturating_add(shift);
                self
            }
            Win::Hold | Win::Reach | Win::Duel | Win::Round => self,
        }
    }
}
