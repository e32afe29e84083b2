//! Setting a game up at a position, and numbering positions.

use super::{Game, Turn};
use crate::rules::{Rules, RulesError};
use crate::text::ParseError;

/// Positions grow with the cube of the goal: here there are half a billion.
pub(crate) const MAX_INDEXED_GOAL: u32 = 1000;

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
    /// The scores of a finished game do not fit its winner.
    #[error("that seat cannot have won with these scores")]
    WrongWinner,
}

impl Game {
    /// A game in progress, at any position that the rules allow. Dice need not
    /// be able to lead there, so a handicap of one point is fine.
    ///
    /// In a duel, the mover is chasing if the other score is above 0.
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
    /// If the scores or the seat do not fit the number of players, or the game
    /// would be over.
    pub fn at(rules: Rules, scores: &[u32], turn: Turn) -> Result<Self, PositionError> {
        let game = Self::seated(rules, scores, turn)?;
        if rules.goal().is_none() && game.own_score() > 0 {
            return Err(PositionError::SecondTurnInDuel);
        }
        let banked_win = rules.goal().is_some_and(|goal| scores.iter().any(|&score| score >= goal));
        if banked_win || game.closing_total().is_some_and(|closing| turn.total >= closing) {
            return Err(PositionError::AlreadyWon);
        }
        Ok(game)
    }

    pub(super) fn won(rules: Rules, scores: &[u32], winner: usize) -> Result<Self, PositionError> {
        let game = Self { over: true, ..Self::seated(rules, scores, Turn::new(winner, 0))? };
        let (own, rival) = (game.own_score(), game.rival_score());
        let fits = match rules.goal() {
            Some(goal) => rival < goal && (own >= goal || rules.has_losing_throw()),
            None => own >= rival,
        };
        if fits { Ok(game) } else { Err(PositionError::WrongWinner) }
    }

    fn seated(rules: Rules, scores: &[u32], turn: Turn) -> Result<Self, PositionError> {
        let players = rules.players();
        if scores.len() != players {
            return Err(PositionError::Scores { players });
        }
        if turn.seat >= players {
            return Err(PositionError::Seat { players });
        }
        let mut game = Self { turn, ..Self::new(rules) };
        game.scores[..players].copy_from_slice(scores);
        Ok(game)
    }

    /// The start of a turn in a game of two, unchecked.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn facing(rules: Rules, seat: usize, own: usize, rival: usize) -> Self {
        let mut game = Self { turn: Turn::new(seat, 0), ..Self::new(rules) };
        game.scores[seat] = own as u32;
        game.scores[1 - seat] = rival as u32;
        game
    }

    /// The number of this position, below [`Rules::positions`], for tables of
    /// one entry a position. Both seats share the numbers, which count own score,
    /// then rival's score, then turn total, as a [`Policy`](crate::Policy) does.
    ///
    /// It is `None` under rules without numbered positions, once the game is
    /// over, and when holding would win.
    #[inline]
    pub fn index(&self) -> Option<usize> {
        let goal = self.rules.indexed_goal()?;
        let (own, total) = (self.own_score(), self.turn.total);
        if self.over || total >= goal - own {
            return None;
        }
        let before = positions_below(own, goal) + self.rival_score() * (goal - own);
        (before + total).try_into().ok()
    }
}

impl Rules {
    /// How many positions [`Game::index`] numbers: 505,000 in `classic`. It is
    /// `None` unless two players race to a goal of at most 1,000.
    pub fn positions(&self) -> Option<usize> {
        let goal = self.indexed_goal()?;
        positions_below(goal, goal).try_into().ok()
    }

    #[inline]
    pub(crate) fn indexed_goal(&self) -> Option<u32> {
        self.goal().filter(|&goal| goal <= MAX_INDEXED_GOAL && self.players() == 2)
    }
}

/// In how many positions the mover has less than `own`.
#[inline]
fn positions_below(own: u32, goal: u32) -> u32 {
    goal * (own * (2 * goal + 1 - own) / 2)
}
