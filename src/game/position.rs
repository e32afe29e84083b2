//! Setting a game up: at its start, or at a position that is checked against the rules.

use super::{Game, Phase, Seat, Status, Turn};
use crate::rules::{MAX_PLAYERS, Rules, RulesError, Win};
use crate::text::ParseError;

/// Why a position was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// Its text could not be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The rules in its text were refused.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// There are more or fewer scores than seats.
    #[error("expected one score for each of {players} players")]
    #[non_exhaustive]
    Scores {
        /// How many seats the rules have.
        players: usize,
    },
    /// The seat of the mover, or of the winner, is past the last one.
    #[error("there is no such seat in a game of {players}")]
    #[non_exhaustive]
    Seat {
        /// How many seats the rules have.
        players: usize,
    },
    /// Play would have stopped before this position.
    #[error("the game would be over by then: a score or the turn total has already won")]
    AlreadyWon,
    /// The mover in a duel has a score, and so has had their turn.
    #[error("the mover in a duel has no score yet")]
    SecondTurnInDuel,
    /// A roll is forced, but no throw can have forced it.
    #[error("a forced roll needs an `again` clause and a turn total above 0")]
    ForcedRoll,
    /// The rules have no such round.
    #[error("there is no such round: it must be from 1 to the `rounds=` of the rules")]
    Round,
    /// The scores of a finished game do not fit its winner.
    #[error("that seat cannot have won with these scores")]
    WrongWinner,
    /// The turn cannot have that many safe throws left.
    #[error("a turn starts with all the safe throws of `safe=`, and has fewer once it has a total")]
    SafeThrows,
    /// The last throw is said to have shown a face that the rules do not remember.
    #[error("`last=` needs the face of a `twice` clause and a turn total above 0")]
    LastFace,
    /// A player would leave a game that is over.
    #[error("the game is over, so nobody can leave it")]
    GameOver,
    /// One of two players would leave. They [resign](super::Step::Resign) instead.
    #[error("if one of two players leaves, the other has won: apply `Step::Resign`")]
    #[non_exhaustive]
    OnePlayerLeft {
        /// The other's seat.
        winner: usize,
    },
    /// A lone player would leave.
    #[error("if the only player leaves, there is no game")]
    NoPlayerLeft,
}

impl Game {
    /// A game about to start, with seat 0 to move. For another first seat or a
    /// later position, see [`at`](Self::at).
    ///
    /// ```
    /// use pig_engine::{Game, Rules};
    ///
    /// assert_eq!(Game::new(Rules::CLASSIC).scores(), [0, 0]);
    /// assert_eq!(Game::new("two-dice players=3".parse()?).scores(), [0, 0, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn new(rules: Rules) -> Self {
        Self {
            rules,
            scores: [0; MAX_PLAYERS],
            total: 0,
            seat: Seat::S0,
            phase: Phase::PLAIN,
            earlier_rounds: 0,
            status: Status::InPlay,
        }
    }

    /// A game in progress, at any position that the rules allow. Dice need not
    /// be able to lead there, so a handicap of one point is fine.
    ///
    /// In a duel, the mover is chasing if the other score is above 0. Under
    /// [`Win::Round`], the seats before the mover may be at or past the goal, and under
    /// [`Win::LastTurn`] any but the mover.
    ///
    /// ```
    /// use pig_engine::{Game, Rules, Turn};
    ///
    /// let second_seat_starts = Game::at(Rules::CLASSIC, &[0, 0], Turn::new(1, 0))?;
    /// let late = Game::at(Rules::CLASSIC, &[41, 49], Turn::new(0, 27))?;
    /// assert_eq!(late.winning_total(), Some(59));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the scores, the seat or the round do not fit the rules, the game would be
    /// over, or the turn remembers what these rules cannot have left behind.
    pub fn at(rules: Rules, scores: &[u32], turn: Turn) -> Result<Self, PositionError> {
        let mut game = Self::seated(rules, scores, turn)?;
        // No `..`: a new field must stop the build here.
        let Phase { forced, safe_throws, after_face } = turn.phase;
        match (safe_throws, turn.total) {
            (0, _) => {}
            (left, 0) if left == rules.safe() => game.phase.safe_throws = 0,
            (left, 1..) if left < rules.safe() => {}
            _ => return Err(PositionError::SafeThrows),
        }
        if after_face && (turn.total == 0 || rules.twice_face().is_none()) {
            return Err(PositionError::LastFace);
        }
        if forced && (turn.total == 0 || !rules.has_forced_roll()) {
            return Err(PositionError::ForcedRoll);
        }
        let banked_win = match rules.win() {
            Win::Hold | Win::Reach => scores.iter().any(|&score| rules.reaches_goal(score)),
            Win::Round => scores[turn.seat..].iter().any(|&score| rules.reaches_goal(score)),
            Win::LastTurn => rules.reaches_goal(game.own_score()),
            Win::Duel if game.own_score() > 0 => return Err(PositionError::SecondTurnInDuel),
            Win::Duel | Win::FixedRounds => false,
        };
        if banked_win || game.wins_at_once() {
            return Err(PositionError::AlreadyWon);
        }
        Ok(game)
    }

    /// A game that has ended, with the winner's seat and the round as in `last`.
    pub(crate) fn won(rules: Rules, scores: &[u32], last: Turn) -> Result<Self, PositionError> {
        let game = Self { status: Status::Won, ..Self::seated(rules, scores, last)? };
        if game.scores_fit_winner() { Ok(game) } else { Err(PositionError::WrongWinner) }
    }

    /// The same, if the other of two players has forfeited.
    pub(super) fn won_by_forfeit(
        rules: Rules,
        scores: &[u32],
        last: Turn,
    ) -> Result<Self, PositionError> {
        let game = Self::seated(rules, scores, last)?;
        let was_in_play = (0..2).any(|seat| Self::at(rules, scores, Turn { seat, ..last }).is_ok());
        let fits = rules.players() == 2 && was_in_play;
        if fits { Ok(game.after_forfeit()) } else { Err(PositionError::WrongWinner) }
    }

    fn seated(rules: Rules, scores: &[u32], turn: Turn) -> Result<Self, PositionError> {
        let players = rules.players();
        if scores.len() != players {
            return Err(PositionError::Scores { players });
        }
        if turn.seat >= players {
            return Err(PositionError::Seat { players });
        }
        if turn.earlier_rounds >= rules.rounds().unwrap_or(1) {
            return Err(PositionError::Round);
        }
        let (Turn { seat, total, phase, .. }, earlier_rounds) = (turn, turn.earlier_rounds as u8);
        let mut game =
            Self { seat: Seat::ALL[seat], total, phase, earlier_rounds, ..Self::new(rules) };
        game.scores[..players].copy_from_slice(scores);
        Ok(game)
    }
}
