//! What is asked of a game, and what it answers.

use core::fmt;
use core::str::FromStr;

use crate::dice::DieError;
use crate::rules::{Effect, Throw, ThrowError};
use crate::text::{self, ParseError};

/// What a player chooses to do. There will never be a third choice.
///
/// Its text form is `roll` or `hold`; `r` and `h` are read too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Action {
    /// Throw the dice.
    Roll,
    /// End the turn and bank its total.
    Hold,
}

/// One move of a game, with nothing left to chance.
///
/// Its text form is that of the throw, `hold` (`h` is read too), `pass`, `resign1` or `resign2`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// The mover rolled, and the dice show this.
    Throw(Throw),
    /// The mover held.
    Hold,
    /// Whoever runs the table skipped the mover, who forfeits the turn total
    /// or, in a duel, the game.
    Pass,
    /// This one of two seats, 0 or 1, gave up, in turn or not. The other wins, and no score changes.
    /// A larger table goes on [`without`](crate::Game::without) the player instead.
    ///
    /// ```
    /// use pig_engine::{Game, Step};
    ///
    /// let mut game: Game = "classic scores=41,90 seat=1 total=27".parse()?;
    /// assert_eq!(game.apply(Step::Resign(1))?.winner, Some(0));
    /// assert_eq!(game.to_string(), "classic scores=41,90 winner=1 by=forfeit");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Resign(u8),
}

/// What one step did: all that a front end needs in order to word it.
///
/// `Display` gives one line of English, which counts players from 1. Its wording may change.
///
/// ```
/// let mut game: pig_engine::Game = "classic scores=41,49 seat=1 total=27".parse()?;
/// let event = game.apply("1".parse()?)?;
/// assert_eq!(event.to_string(), "Player 1 rolls 1, loses 27 and has a score of 41.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Event {
    /// The seat of the mover, from 0. In a resignation, "the mover" is whoever resigned.
    pub seat: usize,
    /// The step, with its throw if it had one.
    pub step: Step,
    /// Its effect. A hold banks, and a resignation loses. A pass busts or, in a duel, loses.
    pub effect: Effect,
    /// The points that joined the mover's score, as they may even in a bust.
    pub banked: u32,
    /// The points that the mover forfeited, from turn total and score together.
    pub lost: u32,
    /// The mover's score afterwards.
    pub score: u32,
    /// The mover's turn total afterwards. It is 0 if the turn is over, as it also is
    /// when a scoring throw wins at once, so look at `winner` first.
    pub total: u32,
    /// Whether the turn ended, as it does when the game ends.
    pub turn_over: bool,
    /// The seat of the winner, if the game ended.
    pub winner: Option<usize>,
    /// Whether the turn goes on and this throw forces another, as an `again` clause does.
    #[cfg_attr(feature = "serde", serde(default))]
    pub forced_roll: bool,
    /// Whether this throw would have ended the turn, but was [safe](crate::Rules::safe) and scored.
    #[cfg_attr(feature = "serde", serde(default))]
    pub saved: bool,
}

/// Why a step was refused. The game is as it was before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// Someone has won already.
    #[error("the game is over")]
    GameOver,
    /// A hold came before the first roll of a turn.
    #[error("there is nothing to hold: a turn starts with a roll")]
    NothingToHold,
    /// A hold came just after a throw that forces another.
    #[error("the last throw forces another before a hold")]
    ForcedRoll,
    /// A hold came before score plus turn total had reached the minimum to open.
    #[error("holding needs a score plus turn total of at least {minimum}")]
    #[non_exhaustive]
    NotOpen {
        /// As in [`Rules::open`](crate::Rules::open).
        minimum: u32,
    },
    /// A lone player would resign.
    #[error("a lone player has nobody to resign to")]
    NobodyToResignTo,
    /// One of three or more players would resign.
    #[error("only one of two players can resign: a larger table goes on `without` the player")]
    TooManyToResign,
    /// The seat that would resign is neither 0 nor 1.
    #[error("there is no such seat in a game of two")]
    NoSuchSeat,
    /// The throw does not fit the rules.
    #[error(transparent)]
    Throw(#[from] ThrowError),
    /// The dice gave no face.
    #[error(transparent)]
    Die(#[from] DieError),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player {} ", self.seat.saturating_add(1))?;
        match self.step {
            Step::Throw(throw) if self.saved => write!(f, "safely rolls {throw}"),
            Step::Throw(throw) => write!(f, "rolls {throw}"),
            Step::Hold => f.write_str("holds"),
            Step::Pass => f.write_str("passes"),
            Step::Resign(_) => f.write_str("resigns"),
        }?;
        for (verb, points) in [("loses", self.lost), ("banks", self.banked)] {
            if points > 0 && self.effect != Effect::Lose {
                write!(f, ", {verb} {points}")?;
            }
        }
        match self.effect {
            Effect::Lose => f.write_str(" and loses the game."),
            _ if self.turn_over => write!(f, " and has a score of {}.", self.score),
            _ if self.forced_roll => {
                write!(f, ", has {} at stake and must roll again.", self.total)
            }
            _ => write!(f, " and has {} at stake.", self.total),
        }?;
        self.winner.map_or(Ok(()), |seat| write!(f, " Player {} wins.", seat.saturating_add(1)))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Roll => "roll",
            Self::Hold => "hold",
        })
    }
}

impl FromStr for Action {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let names =
            [("roll", Self::Roll), ("r", Self::Roll), ("hold", Self::Hold), ("h", Self::Hold)];
        let word = text::trim(word);
        text::lookup(word, &names).ok_or_else(|| ParseError::new(word, "`roll` or `hold`"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Throw(throw) => throw.fmt(f),
            Self::Hold => f.pad("hold"),
            Self::Pass => f.pad("pass"),
            Self::Resign(seat) => text::pad(f, format_args!("resign{}", u32::from(*seat) + 1)),
        }
    }
}

impl FromStr for Step {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let word = text::trim(word);
        if word.starts_with(|letter: char| letter.is_ascii_digit()) {
            return word.parse().map(Self::Throw);
        }
        let resigner =
            text::after("resign", word).and_then(|seat| text::seat(seat)?.try_into().ok());
        let expected = "a throw such as `5` or `5+6`, `hold`, `pass`, `resign1` or `resign2`";
        text::lookup(word, &[("hold", Self::Hold), ("h", Self::Hold), ("pass", Self::Pass)])
            .or(resigner.map(Self::Resign))
            .ok_or_else(|| ParseError::new(word, expected))
    }
}
