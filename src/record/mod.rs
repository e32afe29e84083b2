//! The whole history of a game, to save, resume, undo and review.
//!
//! A [`Record`] is played as a [`Game`] is, and keeps each step. Its
//! [text form](crate::guide::formats#records) is the saved game, and people can type it too.
//!
//! ```
//! use pig_engine::record::Record;
//!
//! let record: Record = "Ana: 5 4 hold \n Bo: 6 1".parse()?;
//! assert_eq!(record.names(), ["Ana", "Bo"]);
//! assert_eq!(record.game().scores(), [9, 0]);
//! # Ok::<(), pig_engine::RecordError>(())
//! ```

// Rustdoc lists the methods of `Record` in the order of these modules.
mod history;
mod read;

mod cells;
mod encoding;
mod error;
mod header;
mod line;
mod name;
mod notes;
mod write;

use alloc::string::String;
use alloc::vec::Vec;

pub use error::RecordError;
use notes::Notes;

use crate::game::{Game, Step};

/// A game from its start: rules, names, scores, round, first seat and steps. It is always
/// valid, and has a [text form](crate::guide::formats#records) that people can
/// type. Needs the feature `alloc`.
///
/// ```
/// use pig_engine::{Action, Record, Rules, SeededDice};
///
/// let mut record = Record::new(Rules::CLASSIC, 0)?.with_names(["Mary", "Tom"])?;
/// let mut dice = SeededDice::new(42);
/// for action in [Action::Roll, Action::Roll, Action::Hold] {
///     record.act(action, &mut dice)?;
/// }
/// assert!(record.to_string().ends_with("\n5 2 hold\n"));
/// assert_eq!(record.to_string().parse(), Ok(record));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Record {
    names: Vec<String>,
    steps: Vec<Step>,
    /// The line of each step that was read from text.
    lines: Vec<u32>,
    notes: Notes,
    /// The start, and the position after every `CHECKPOINT_STEPS` steps, each with its throws.
    checkpoints: Vec<(Game, u32)>,
    game: Game,
    throws: u32,
    /// The length of the text form, so that what is written can always be read.
    bytes: usize,
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.start() == other.start() && self.names == other.names && self.steps == other.steps
    }
}

impl Eq for Record {}
