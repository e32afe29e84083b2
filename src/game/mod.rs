//! The one state machine that plays every variant.
//!
//! A [`Game`] takes an [`Action`] and throws dice for it, or takes a [`Step`] whose throw is known.
//! Either gives an [`Event`]. No other module decides a rule of play.
//!
//! ```
//! use pig_engine::game::{Game, Step};
//!
//! let mut game: Game = "classic scores=90,49 seat=1 total=6".parse()?;
//! game.apply("4".parse()?)?;
//! assert_eq!(game.apply(Step::Hold)?.winner, Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Rustdoc lists the methods of `Game` in the order of these modules.
mod position;

mod act;
mod transition;

mod query;

mod ending;
mod leaving;
mod phase;
mod throws;

mod index;
#[cfg(feature = "alloc")]
mod search;
mod step;
mod text;

pub(crate) use phase::Phase;
pub use position::PositionError;
#[cfg(feature = "alloc")]
pub(crate) use search::StartKey;
pub use step::{Action, Event, Step, StepError};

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

    /// Whether the last throw forces another before the mover may hold.
    #[inline]
    pub const fn forced_roll(self) -> bool {
        self.phase.forced
    }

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
    status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Status {
    InPlay,
    /// The `seat` has won, in a way that the rules and the scores account for.
    Won,
    /// The `seat` has won because the other resigned or lost by a throw, and the scores
    /// alone would show another winner, a tie or a game that goes on.
    WonByForfeit,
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
