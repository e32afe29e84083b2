//! What analysis and simulation need to know about positions, besides the transitions.

use super::Game;
use crate::rules::{MAX_PLAYERS, Phase, Rules, Win};

/// The seat and the scores at the start of a turn, as the key of a map.
pub(crate) type StartKey = (u8, [u32; MAX_PLAYERS]);

impl Rules {
    /// Play can come back to the same scores only while all are below this.
    /// From any other position, each seat has at most one more turn.
    pub(crate) fn recurring_scores(&self) -> usize {
        match self.win() {
            Win::Hold | Win::Reach => self.goal().unwrap_or(0) as usize,
            Win::Duel => 0,
        }
    }
}

impl Game {
    /// The start of a turn, unchecked. Seats that the rules do not have must be at 0.
    #[inline]
    pub(crate) fn starting(rules: Rules, scores: [u32; MAX_PLAYERS], seat: usize) -> Self {
        Self { scores, seat: seat as u8, ..Self::new(rules) }
    }

    #[inline]
    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn start_key(&self) -> StartKey {
        (self.seat, self.scores)
    }

    /// Whether holding now would give up the mover's last chance to win.
    #[inline]
    pub(crate) fn hold_concedes(&self) -> bool {
        self.is_last_round() && self.target_total().is_none_or(|target| self.total < target)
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
    pub(crate) fn simplified(self) -> Self {
        match self.rules.win() {
            Win::Hold | Win::Reach | Win::Duel => self,
        }
    }

    /// The seat with the highest score, and that score. A tie goes to the earlier seat.
    fn leader(&self) -> (usize, u32) {
        let seats = self.scores().iter().copied().enumerate();
        seats.fold((0, 0), |best, seat| if seat.1 > best.1 { seat } else { best })
    }
}
