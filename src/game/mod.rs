//! The state machine that plays every variant. No other module knows the rules of play.
//!
//! This file has the position and what can be asked of it, `transition.rs` has what a step does,
//! `phase.rs` has what a turn remembers, `ending.rs` has how a game ends, and `position.rs` checks
//! positions that are set up by hand.

mod ending;
mod index;
mod phase;
mod position;
#[cfg(feature = "alloc")]
mod search;
mod step;
mod text;
mod throws;
mod transition;

pub(crate) use phase::Phase;
pub use position::PositionError;
#[cfg(feature = "alloc")]
pub(crate) use search::StartKey;
pub use step::{Action, DieError, Event, Step, StepError};

use crate::rules::{MAX_PLAYERS, Rules};

/// Whose turn it is, and the points at stake.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    seat: usize,
    total: u32,
    phase: Phase,
    earlier_rounds: u32,
}

impl Turn {
    /// A turn for [`Game::at`], which checks it. With a total above 0, it has no safe throws left.
    pub const fn new(seat: usize, total: u32) -> Self {
        Self { seat, total, phase: Phase::PLAIN, earlier_rounds: 0 }
    }

    /// The same turn in this [round](Game::round), from 1. Without fixed rounds, only 1 is valid.
    #[must_use]
    pub const fn in_round(self, round: u32) -> Self {
        Self { earlier_rounds: round.wrapping_sub(1), ..self }
    }

    /// The same turn just after a throw that forces another, as an `again` clause does.
    #[must_use]
    pub const fn with_forced_roll(mut self) -> Self {
        self.phase.forced = true;
        self
    }

    /// The same turn with this many [safe throws](Game::safe_throws) left.
    #[must_use]
    pub const fn with_safe_throws(mut self, throws: u8) -> Self {
        self.phase.safe_throws = throws;
        self
    }

    /// The same turn just after a throw that showed the [face of a `twice` clause](Game::last_face).
    #[must_use]
    pub const fn with_last_face(mut self) -> Self {
        self.phase.after_face = true;
        self
    }

    /// Whether the last throw forces another before the mover may hold.
    #[inline]
    pub const fn forced_roll(self) -> bool {
        self.phase.forced
    }

    /// The seat of the mover, from 0.
    #[inline]
    pub const fn seat(self) -> usize {
        self.seat
    }

    /// The turn total: what holding would bank.
    #[inline]
    pub const fn total(self) -> u32 {
        self.total
    }
}

/// A position under some rules: the scores, the turn and the winner.
///
/// It holds no history and no randomness, so a copy is an undo. It moves on by
/// [`act`](Self::act), which rolls dice, or by [`apply`](Self::apply), which is
/// told what they show. Scores and totals saturate at `u32::MAX`. It has a
/// one-line [text form](crate::guide::formats#games), in which seats count from 1
/// and not, as everywhere in code, from 0.
///
/// ```
/// use pig_engine::{Action, Game, Rules, ScriptedDice};
///
/// let mut game = Game::new(Rules::CLASSIC);
/// let mut dice = ScriptedDice::new([5, 4]);
/// for action in [Action::Roll, Action::Roll, Action::Hold] {
///     game.act(action, &mut dice)?;
/// }
/// assert_eq!(game.to_string(), "classic scores=9,0 seat=2 total=0");
/// # Ok::<(), pig_engine::StepError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) rules: Rules,
    /// Seats that the rules do not have stay at 0.
    scores: [u32; MAX_PLAYERS],
    // The parts of a `Turn`, which take less room this way.
    total: u32,
    seat: Seat,
    phase: Phase,
    /// Only fixed rounds are counted.
    earlier_rounds: u8,
    over: bool,
}

/// The number of a seat. As an enum it is known to be in range, so indexing by it is unchecked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[rustfmt::skip]
enum Seat { S0, S1, S2, S3, S4, S5, S6, S7, S8, S9 }

impl Seat {
    const ALL: [Self; MAX_PLAYERS] = {
        use Seat::*;
        [S0, S1, S2, S3, S4, S5, S6, S7, S8, S9]
    };
}

impl Game {
    /// A game about to start, with seat 0 to move. For another first seat or a
    /// later position, see [`at`](Self::at).
    #[inline]
    pub const fn new(rules: Rules) -> Self {
        Self {
            rules,
            scores: [0; MAX_PLAYERS],
            total: 0,
            seat: Seat::S0,
            phase: Phase::PLAIN,
            earlier_rounds: 0,
            over: false,
        }
    }

    /// The rules that it is played by.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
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

    /// The seat of the winner, once the game is over.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=41,102 winner=2".parse()?;
    /// assert_eq!(game.winner(), Some(1));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub const fn winner(&self) -> Option<usize> {
        if self.over { Some(self.seat as usize) } else { None }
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
        match (self.over, self.can_hold()) {
            (true, _) => &[],
            (false, false) => &[Action::Roll],
            (false, true) => &[Action::Roll, Action::Hold],
        }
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
}
