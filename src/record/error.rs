//! Why a record could not be read or added to.

use alloc::boxed::Box;

use crate::game::{PositionError, Step, StepError};
use crate::play::PlayError;
use crate::rules::RulesError;
use crate::text::ParseError;

/// Why a record could not be read or added to.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// One of the other errors, on a line of text.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    AtLine {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong there.
        cause: Box<RecordError>,
    },
    /// The text is, or would become, longer than [`Record::MAX_BYTES`](crate::Record::MAX_BYTES).
    #[error("a record may be at most 16 MiB long")]
    TooLong,
    /// The bytes are neither UTF-8, nor UTF-16 with a byte-order mark.
    #[error(
        "the encoding is neither UTF-8, nor UTF-16 with a byte-order mark: save the file as UTF-8"
    )]
    Encoding,
    /// A word could not be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The rules were refused.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The starting position was refused, or a player cannot leave.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// A record would start from a game that is in mid-turn, or over.
    #[error("a record starts at the start of a turn, but this game is in mid-turn or over")]
    NotAtStartOfTurn,
    /// A seat other than 0 would start, under rules whose rounds end with the last seat.
    #[error("the seats before the starter would get a turn less: seat the starter first")]
    UnfairStart,
    /// A text goes on after the end of the game, and its `first:` cost the earlier seats a turn.
    #[error(
        "the game is over, because a round ends with the last seat and `first:` skipped the earlier \
        ones: seat the starter first, and leave out `first:`"
    )]
    OverAfterUnfairStart,
    /// There are names, but not one for each seat.
    #[error("expected a name for each of {players} players, or none")]
    #[non_exhaustive]
    Names {
        /// How many seats the rules have.
        players: usize,
    },
    /// The game refused a step.
    #[error(transparent)]
    Step(#[from] StepError),
    /// The game refused a step that was read from text.
    #[error("`{step}` is not possible here: {cause}")]
    #[non_exhaustive]
    Impossible {
        /// The step.
        step: Step,
        /// Why it was refused.
        cause: StepError,
    },
    /// A bot was made for other rules, gave no probability, or did not finish its turn.
    #[error(transparent)]
    Play(PlayError),
}

impl RecordError {
    pub(super) fn of_play(error: PlayError) -> Self {
        match error {
            PlayError::Step(cause) => Self::Step(cause),
            other => Self::Play(other),
        }
    }

    pub(super) fn at(self, line: usize) -> Self {
        Self::AtLine { line, cause: Box::new(self) }
    }
}
