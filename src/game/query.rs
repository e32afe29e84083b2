//! What can be asked of a position.

use super::{Action, Game, Status, Turn};
use crate::rules::Rules;

impl Game {
    /// The turn being played. Once the game is over it names the winner, with
    /// nothing at stake.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=41,49 seat=2 total=27".parse()?;
    /// assert_eq!((game.turn().seat(), game.turn().total()), (1, 27));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub const fn turn(&self) -> Turn {
        let Self { seat, total, phase, earlier_rounds, .. } = *self;
        Turn { seat: seat as usize, total, phase, earlier_rounds: earlier_rounds as u32 }
    }

    /// The banked score of each seat.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=41,49 seat=1 total=27".parse()?;
    /// assert_eq!(game.scores(), [41, 49]);
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub fn scores(&self) -> &[u32] {
        &self.scores[..self.rules.players()]
    }

    /// The seat of the winner, once the game is over.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=41,102 winner=2".parse()?;
    /// assert_eq!(game.winner(), Some(1));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub const fn winner(&self) -> Option<usize> {
        if self.is_over() { Some(self.seat as usize) } else { None }
    }

    #[inline]
    pub(super) const fn is_over(&self) -> bool {
        !matches!(self.status, Status::InPlay)
    }

    /// Whether holding is legal, so that the mover has a choice. It is not at the start of
    /// a turn, when a roll is forced, or below a minimum to open.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic open=30 scores=0,49 seat=1 total=27".parse()?;
    /// assert!(!game.can_hold());
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub const fn can_hold(&self) -> bool {
        self.refusal_to_hold().is_none()
    }

    /// What the mover may do: roll, hold too if [`can_hold`](Self::can_hold), and
    /// nothing once the game is over.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=41,49 seat=1 total=0".parse()?;
    /// assert_eq!(game.actions(), [pig_engine::Action::Roll]);
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub const fn actions(&self) -> &'static [Action] {
        match (self.is_over(), self.can_hold()) {
            (true, _) => &[],
            (false, false) => &[Action::Roll],
            (false, true) => &[Action::Roll, Action::Hold],
        }
    }

    /// The mover's banked score.
    #[inline]
    pub const fn own_score(&self) -> u32 {
        self.scores[self.seat as usize]
    }

    /// The best score of the other seats, or 0 when playing alone.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic players=3 scores=41,49,20 seat=2 total=0".parse()?;
    /// assert_eq!((game.own_score(), game.rival_score()), (49, 41));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub fn rival_score(&self) -> u32 {
        let mover = self.seat as usize;
        if let &[first, second] = self.scores() {
            return if mover == 0 { second } else { first };
        }
        self.best_of_several_rivals()
    }

    #[inline(never)]
    fn best_of_several_rivals(&self) -> u32 {
        let (mover, seats) = (self.seat as usize, self.scores().iter().enumerate());
        seats.fold(0, |best, (seat, &score)| best.max(if seat == mover { 0 } else { score }))
    }

    /// The round being played, from 1, if the rules have [fixed rounds](Rules::rounds). Once the
    /// game is over, it is the one in which it ended.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic rounds=5 scores=21,0 seat=2 total=0 round=2".parse()?;
    /// assert_eq!(game.round(), Some(2));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub const fn round(&self) -> Option<u32> {
        if self.rules.rounds > 0 { Some(self.earlier_rounds as u32 + 1) } else { None }
    }

    /// The rules that it is played by.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }
}
