//! The whole history of a game.

mod encoding;
mod error;
mod name;
mod read;
mod write;

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

pub use error::RecordError;

use crate::game::{Event, Game, Step, Turn};
use crate::rules::{MAX_PLAYERS, Rules};

/// An undo replays at most this many steps.
const CHECKPOINT_STEPS: usize = 128;

/// A game from its start: rules, names, first seat and steps. It is always
/// valid, and has a [text form](crate::guide::formats#records) that people can
/// type. Needs the feature `alloc`.
///
/// To record a game that is being played, [`push`](Self::push) the step of each event.
///
/// ```
/// use pig_engine::{Action, Record, Rules, SeededDice};
///
/// let mut record = Record::new(Rules::CLASSIC, &["Mary", "Tom"], 0)?;
/// let mut game = record.game();
/// let mut dice = SeededDice::new(42);
/// for action in [Action::Roll, Action::Roll, Action::Hold] {
///     record.push(game.act(action, &mut dice)?.step)?;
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
    /// The start, and the position after every `CHECKPOINT_STEPS` steps.
    checkpoints: Vec<Game>,
    game: Game,
    /// The length of the text form, so that what is written can always be read.
    bytes: usize,
}

impl Record {
    /// The longest text of a record: 16 MiB. Read one byte more than this from a
    /// file, and a longer one is refused without being read whole.
    pub const MAX_BYTES: usize = 16 << 20;

    /// A record without steps. `names` has one for each seat, or is empty, and
    /// seat `first` starts.
    ///
    /// # Errors
    ///
    /// If the names or the seat do not fit the rules, or the names are too long.
    pub fn new(rules: Rules, names: &[&str], first: usize) -> Result<Self, RecordError> {
        let players = rules.players();
        if !names.is_empty() && names.len() != players {
            return Err(RecordError::Names { players });
        }
        let game = Game::at(rules, &[0; MAX_PLAYERS][..players], Turn::new(first, 0))?;
        let names = names.iter().copied().map(String::from).collect();
        let mut record = Self {
            names,
            steps: Vec::new(),
            lines: Vec::new(),
            checkpoints: vec![game],
            game,
            bytes: 0,
        };
        record.grow(write::length(&record))?;
        Ok(record)
    }

    /// The name of each seat, or none at all.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The position before the first step, which has the rules and the first seat.
    pub fn start(&self) -> Game {
        self.checkpoints[0]
    }

    /// The position after the last step.
    pub const fn game(&self) -> Game {
        self.game
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The line, from 1, on which the step with this index stood, if it was read
    /// from text. Lines do not count towards equality.
    pub fn line(&self, index: usize) -> Option<usize> {
        self.lines.get(index).map(|&line| line as usize)
    }

    /// Each step in order: the position before it, and what it did.
    pub fn replay(&self) -> impl Iterator<Item = (Game, Event)> + '_ {
        self.steps.iter().scan(self.start(), |game, &step| Some((*game, game.apply(step).ok()?)))
    }

    /// Adds a step, and says what it did.
    ///
    /// # Errors
    ///
    /// If the game refuses it, or the text would become too long. The record is
    /// then unchanged.
    pub fn push(&mut self, step: Step) -> Result<Event, RecordError> {
        let mut game = self.game;
        let event = game.apply(step).map_err(|cause| RecordError::Step { step, cause })?;
        self.grow(write::length(step) + 1)?;
        self.game = game;
        self.steps.push(step);
        if self.steps.len() % CHECKPOINT_STEPS == 0 {
            self.checkpoints.push(game);
        }
        Ok(event)
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> Option<Step> {
        let undone = self.steps.pop()?;
        self.bytes -= write::length(undone) + 1;
        self.lines.truncate(self.steps.len());
        let checkpoint = self.steps.len() / CHECKPOINT_STEPS;
        self.checkpoints.truncate(checkpoint + 1);
        self.game = self.checkpoints[checkpoint];
        for &step in &self.steps[checkpoint * CHECKPOINT_STEPS..] {
            self.game.apply(step).ok()?;
        }
        Some(undone)
    }

    fn grow(&mut self, bytes: usize) -> Result<(), RecordError> {
        if bytes > Self::MAX_BYTES - self.bytes {
            return Err(RecordError::TooLong);
        }
        self.bytes += bytes;
        Ok(())
    }
}

impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.start() == other.start() && self.names == other.names && self.steps == other.steps
    }
}

impl Eq for Record {}
