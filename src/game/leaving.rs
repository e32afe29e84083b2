//! A player who leaves. There are no empty seats, so the table becomes a smaller one.

use super::{Game, PositionError, Seat};
use crate::rules::{Effect, MAX_PLAYERS};

impl Game {
    /// The game once `seat` has left. The others go on as if the leaver had never played, under the same rules
    /// for one player fewer. The later seats move down by one, and bots and hints must be made for the new rules.
    ///
    /// The mover keeps their turn. If the mover leaves, the next seat starts, and if no turn is left to
    /// play, the best of the others has won. If only the leaver had reached the goal, the race is on again.
    ///
    /// Under [`Win::LastTurn`](crate::Win::LastTurn), the leaver may have opened the last round. Then the next seat
    /// that reached the goal has opened it, and those who moved between the two are owed another turn.
    ///
    /// ```
    /// let game: pig_engine::Game = "players=3 scores=90,20,35 seat=2 total=30".parse()?;
    /// assert_eq!(game.without(0)?.to_string(), "classic scores=20,35 seat=1 total=30");
    /// assert_eq!(game.without(1)?.to_string(), "classic scores=90,35 seat=2 total=0");
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no such seat, the game is over, or it has fewer than three players. One of two
    /// players [resigns](super::Step::Resign) instead.
    pub fn without(&self, seat: usize) -> Result<Self, PositionError> {
        let (mover, players) = (self.seat as usize, self.rules.players());
        match players {
            _ if seat >= players => return Err(PositionError::Seat { players }),
            _ if self.is_over() => return Err(PositionError::GameOver),
            1 => return Err(PositionError::NoPlayerLeft),
            2 => return Err(PositionError::OnePlayerLeft { winner: 1 - seat }),
            _ => {}
        }
        let rules = self.rules.to_builder().players(players - 1).build()?;
        let mut game = Self { rules, ..if seat == mover { self.turn_start() } else { *self } };
        game.scores.copy_within(seat + 1.., seat);
        game.scores[MAX_PLAYERS - 1] = 0;
        if seat < mover {
            game.seat = Seat::ALL[mover - 1];
        } else if seat == mover && (seat > 0 || !self.ends_with_last_seat()) {
            // Play goes on as if the previous seat had just bust. If the leaver opened the round, that
            // would end the previous round again, so the new seat 0 simply starts.
            game.seat = Seat::ALL[seat.checked_sub(1).unwrap_or(players - 2)];
            game.end_turn(Effect::Bust);
        }
        Ok(game)
    }
}
