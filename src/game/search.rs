//! What analysis and simulation need to know about positions, besides the transitions.

use super::{Game, Seat};
use crate::rules::{Effect, MAX_PLAYERS, Rules, Win};

/// The seat and the scores at the start of a turn, as the key of a map.
pub(crate) type StartKey = (u8, [u32; MAX_PLAYERS]);

/// In fixed rounds, scores are shifted to near this value, which leaves room on both sides.
const SHIFTED_SCORE: i64 = 1 << 30;

impl Rules {
    /// Play can come back to the same scores only while all are below this.
    pub(crate) fn recurring_scores(&self) -> usize {
        match self.win() {
            Win::Hold | Win::Reach | Win::Round | Win::LastTurn => {
                self.goal().unwrap_or(0) as usize
            }
            Win::Duel | Win::FixedRounds => 0,
        }
    }

    /// How many turns a game has, of all seats together, if that is fixed.
    pub(crate) fn fixed_turns(&self) -> Option<usize> {
        Some(self.rounds()? as usize * self.players())
    }
}

impl Game {
    /// The start of a turn, unchecked. Seats that the rules do not have must be at 0.
    #[inline]
    pub(crate) fn starting(rules: Rules, scores: [u32; MAX_PLAYERS], seat: usize) -> Self {
        Self { scores, seat: Seat::ALL[seat], ..Self::new(rules) }
    }

    /// A new game in which no score or total comes near a goal or a minimum to open, so that a throw
    /// shows what it does by itself.
    pub(crate) fn far_from_goal(rules: Rules) -> Self {
        Self::new(Rules { goal: u32::MAX, open: 0, ..rules })
    }

    /// The start of a turn, once this many turns have been played from seat 0.
    pub(crate) fn after_turns(rules: Rules, scores: [u32; MAX_PLAYERS], turns: usize) -> Self {
        let earlier_rounds = rules.rounds().map_or(0, |_| (turns / rules.players()) as u8);
        Self { earlier_rounds, ..Self::starting(rules, scores, turns % rules.players()) }
    }

    /// The inverse of `after_turns`. Unless rounds are fixed, it counts only the present one.
    #[inline]
    pub(crate) fn turns_played(&self) -> usize {
        usize::from(self.earlier_rounds) * self.rules.players() + self.seat as usize
    }

    /// Replaces one score, unchecked.
    #[inline]
    pub(crate) fn set_score(&mut self, seat: usize, score: u32) {
        self.scores[seat] = score;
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
        if !self.is_last_round() {
            return 0;
        }
        // In fixed rounds, a seat that is still to move may lead. A tie with it is enough, and
        // so is less if it can still fall.
        let can_fall = self.rules.has_wipe() || self.rules.has_losing_throw();
        let to_beat = self.leader_of_done().map_or(Some(0), |(_, best)| best.checked_add(1));
        let lowest =
            to_beat.map(|score| if can_fall { score } else { score.max(self.rival_score()) });
        lowest.map_or(u32::MAX, |score| score.saturating_sub(self.own_score()))
    }

    /// Whether `seat` has had its last turn.
    pub(crate) fn is_done(&self, seat: usize) -> bool {
        self.seats_done().any(|done| done == seat)
    }

    /// This position with only the seats `one < other`, under the two-player `rules`.
    pub(crate) fn between(&self, one: usize, other: usize, rules: Rules) -> Self {
        let mut scores = [0; MAX_PLAYERS];
        (scores[0], scores[1]) = (self.scores[one], self.scores[other]);
        let other_is_next = (one + 1..=other).contains(&(self.seat as usize));
        let earlier_rounds =
            self.earlier_rounds + u8::from(rules.rounds > 0 && other < self.seat as usize);
        Self { rules, scores, seat: Seat::ALL[usize::from(other_is_next)], earlier_rounds, ..*self }
    }

    /// The same position, with no score above `cap` and the same seat in the lead.
    pub(crate) fn capped(mut self, cap: u32) -> Self {
        if let Some((leader, _)) = self.leader_of_done().filter(|&(_, best)| best > cap) {
            self.scores = self.scores.map(|score| score.min(cap - 1));
            self.scores[leader] = cap;
        }
        self
    }

    /// The same position, with a fixed score for each seat that has already lost.
    pub(crate) fn without_losers(mut self) -> Self {
        let Some((leader, best)) = self.leader_of_done() else { return self };
        for (place, seat) in self.seats_done().enumerate() {
            // The seat that reached the goal first marks where the game ends.
            let is_marker = place == 0 && self.rules.win() == Win::LastTurn;
            self.scores[seat] = if is_marker { self.rules.goal } else { 0 };
        }
        self.with_score(leader, best)
    }

    /// A canonical position with the same differences between the seats that can still win.
    pub(crate) fn shifted(mut self) -> Self {
        match (self.rules.win(), self.leader_of_done()) {
            // Shift the scores so that the best seat still to move has `goal - 1`.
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
            // Shift the scores so that the next seat has `SHIFTED_SCORE`.
            (Win::FixedRounds, _) if self.rules.players() > 1 && !self.rules.has_wipe() => {
                let shift = SHIFTED_SCORE - i64::from(self.scores[self.next_seat()]);
                let scores = &mut self.scores[..self.rules.players()];
                // Scores that are far apart, or may saturate, stay where they are.
                let has_room = |score: i64| (0..3 * SHIFTED_SCORE).contains(&score);
                if scores.iter().all(|&at| has_room(at.into()) && has_room(i64::from(at) + shift)) {
                    scores.iter_mut().for_each(|score| *score = (i64::from(*score) + shift) as u32);
                }
                self
            }
            (
                Win::Hold | Win::Reach | Win::Duel | Win::Round | Win::LastTurn | Win::FixedRounds,
                _,
            ) => self,
        }
    }

    /// The same position with the table turned, so that seat 0 was the first to have its last turn.
    pub(crate) fn rotated(mut self) -> Self {
        let (first, players) = (self.seats_done().next().unwrap_or(0), self.rules.players());
        self.scores[..players].rotate_left(first);
        Self { seat: Seat::ALL[(self.seat as usize + players - first) % players], ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::Game;

    #[test]
    fn a_pair_gets_the_mover_and_the_round_that_come_next_for_it() {
        for (table, pair) in [
            ("rounds=2 round=1 seat=1", "rounds=2 round=1 seat=1"),
            ("rounds=2 round=1 seat=2", "rounds=2 round=1 seat=2"),
            ("rounds=2 round=1 seat=3", "rounds=2 round=2 seat=1"),
            ("classic seat=3", "classic seat=1"),
        ] {
            let table: Game =
                alloc::format!("{table} players=3 scores=4,5,6 total=0").parse().unwrap();
            let pair: Game = alloc::format!("{pair} scores=4,5 total=0").parse().unwrap();
            assert_eq!(table.between(0, 1, pair.rules), pair);
        }
    }
}
