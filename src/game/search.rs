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
        match self.rules.win() {
            Win::Hold | Win::Reach => false,
            Win::Duel => self.is_last_round() && seat != self.seat as usize,
            Win::Round => seat < self.seat as usize && self.is_last_round(),
        }
    }

    /// The best of the seats that have had their last turn, and its score.
    pub(crate) fn leader_of_done(&self) -> Option<(usize, u32)> {
        self.is_last_round().then(|| self.leader())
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
        let (leader, best) = self.leader();
        if best > cap {
            self.scores = self.scores.map(|score| score.min(cap - 1));
            self.scores[leader] = cap;
        }
        self
    }

    /// The same position in a last round, without the scores of the seats that have lost.
    pub(crate) fn without_losers(mut self) -> Self {
        match self.rules.win() {
            Win::Round if self.is_last_round() => {
                let (leader, best) = self.leader();
                self.scores[..self.seat as usize].fill(0);
                self.scores[leader] = best;
            }
            Win::Hold | Win::Reach | Win::Duel | Win::Round => {}
        }
        self
    }

    /// One position for all those of a last round in which the leader and the seats still to
    /// move are as far apart. All of those move up, until one is 1 short of the goal.
    pub(crate) fn shifted(mut self) -> Self {
        match self.rules.win() {
            Win::Round if self.is_last_round() => {
                let ((leader, best), seats) = (self.leader(), self.rules.players());
                let to_move = &mut self.scores[self.seat as usize..seats];
                let shift =
                    self.rules.goal - 1 - to_move.iter().fold(0, |most, &own| own.max(most));
                to_move.iter_mut().for_each(|score| *score += shift);
                self.scores[leader] = best.saturating_add(shift);
            }
            Win::Hold | Win::Reach | Win::Duel | Win::Round => {}
        }
        self
    }
}
