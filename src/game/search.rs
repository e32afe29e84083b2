//! What analysis and simulation need to know about positions, besides the transitions.

use super::{Game, Seat};
use crate::rules::{Effect, MAX_PLAYERS, Phase, Rules, Win};

/// The seat and the scores at the start of a turn, as the key of a map.
pub(crate) type StartKey = (u8, [u32; MAX_PLAYERS]);

impl Rules {
    /// Play can come back to the same scores only while all are below this.
    /// From any other position, each seat has at most one more turn.
    pub(crate) fn recurring_scores(&self) -> usize {
        match self.win() {
            Win::Hold | Win::Reach | Win::Round | Win::LastTurn => {
                self.goal().unwrap_or(0) as usize
            }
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

    /// Replaces all scores, unchecked.
    #[inline]
    pub(crate) fn set_scores(&mut self, scores: &[u32; MAX_PLAYERS]) {
        self.scores = *scores;
    }

    /// The same position with another score for one seat, unchecked.
    pub(crate) fn with_score(mut self, seat: usize, score: u32) -> Self {
        self.scores[seat] = score;
        self
    }

    /// The position after the turn has ended with this effect, and banked these points.
    #[inline]
    pub(crate) fn ended(mut self, effect: Effect, banked: u32) -> Self {
        self.total = 0;
        self.end_turn_banking(effect, banked);
        self
    }

    #[inline]
    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn start_key(&self) -> StartKey {
        (self.seat as u8, self.scores)
    }

    /// The lowest turn total at which a hold is legal, unless a roll is forced.
    #[inline]
    pub(crate) fn lowest_hold(&self) -> u32 {
        self.rules.open().saturating_sub(self.own_score()).max(1)
    }

    /// The lowest turn total at which a hold is legal and does not give up the game.
    #[inline]
    pub(crate) fn first_choice(&self) -> u32 {
        self.lowest_hold().max(self.lowest_with_hope())
    }

    /// Whether a hold would give up the mover's last chance to win.
    #[inline]
    pub(crate) fn hold_concedes(&self) -> bool {
        self.total < self.lowest_with_hope()
    }

    /// The lowest turn total that the mover can bank and still win.
    #[inline]
    fn lowest_with_hope(&self) -> u32 {
        if self.is_last_round() { self.target_total().unwrap_or(u32::MAX) } else { 0 }
    }

    /// Whether `seat` has had its last turn.
    pub(crate) fn is_done(&self, seat: usize) -> bool {
        self.seats_done().any(|done| done == seat)
    }

    /// The position as it stands between two seats, the earlier first, under `rules` for two.
    pub(crate) fn between(&self, one: usize, other: usize, rules: Rules) -> Self {
        let mut scores = [0; MAX_PLAYERS];
        (scores[0], scores[1]) = (self.scores[one], self.scores[other]);
        let other_is_next = (one + 1..=other).contains(&(self.seat as usize));
        Self { rules, scores, seat: Seat::ALL[usize::from(other_is_next)], ..*self }
    }

    /// The same position, with no score above `cap` and the same seat in the lead.
    pub(crate) fn capped(mut self, cap: u32) -> Self {
        if let Some((leader, _)) = self.leader_of_done().filter(|&(_, best)| best > cap) {
            self.scores = self.scores.map(|score| score.min(cap - 1));
            self.scores[leader] = cap;
        }
        self
    }

    /// The same position, with as little as can be for the seats that have lost.
    pub(crate) fn without_losers(mut self) -> Self {
        let Some((leader, best)) = self.leader_of_done() else { return self };
        for (place, seat) in self.seats_done().enumerate() {
            // The seat that reached the goal first marks where the game ends.
            let is_marker = place == 0 && self.rules.win() == Win::LastTurn;
            self.scores[seat] = if is_marker { self.rules.goal } else { 0 };
        }
        self.with_score(leader, best)
    }

    /// One position for all those in which the seats that can still win are as far apart.
    pub(crate) fn shifted(mut self) -> Self {
        match (self.rules.win(), self.leader_of_done()) {
            // All move up, until one of the seats still to move is 1 short of the goal.
            (Win::Round | Win::LastTurn, Some((leader, best))) => {
                let to_move = self.rules.players() - self.seats_done().count();
                let seats =
                    (0..self.rules.players()).cycle().skip(self.seat as usize).take(to_move);
                let shift = self.rules.goal
                    - 1
                    - seats.clone().fold(0, |most, seat| self.scores[seat].max(most));
                seats.for_each(|seat| self.scores[seat] += shift);
                self.with_score(leader, best.saturating_add(shift))
            }
            (Win::Hold | Win::Reach | Win::Duel | Win::Round | Win::LastTurn, _) => self,
        }
    }

    /// The same position with the table turned, so that seat 0 was the first to have its last turn.
    pub(crate) fn rotated(mut self) -> Self {
        let (first, players) = (self.seats_done().next().unwrap_or(0), self.rules.players());
        self.scores[..players].rotate_left(first);
        Self { seat: Seat::ALL[(self.seat as usize + players - first) % players], ..self }
    }
}
