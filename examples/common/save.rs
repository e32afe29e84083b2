//! `--save`: a file that holds the whole game after every step.
//!
//! Other programs may change the file in between. So it is never kept open, and before each step
//! it is made to hold the game so far, with a backup of anything else that was there.

use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use pig_engine::{Event, Record, RecordError, Rules};

use super::output::Output;
use super::seat::{Seat, saved_seats, text_with_seats};
use super::{Result, console, files};

pub struct Save {
    output: Output,
    text: String,
    mid_turn: bool,
}

impl Save {
    /// Writes the record so far.
    pub fn start(path: &Path, record: &Record, seats: &[Seat]) -> Result<Self> {
        let (text, mid_turn) = (text_with_seats(record, seats), record.game().turn().total() > 0);
        let save = Self { output: Output::new(path)?, text, mid_turn };
        save.restore().map_err(|error| save.output.failed(error)).map(|()| save)
    }

    pub fn add(&mut self, event: Event) -> Result {
        // In mid-turn a space replaces the last line end, so that a turn stays on one line.
        let start = self.text.len() - usize::from(self.mid_turn);
        let step = format!("{}{}\n", if self.mid_turn { " " } else { "" }, event.step);
        if start + step.len() > Record::MAX_BYTES {
            return Err(RecordError::TooLong.into());
        }
        if let Some(path) = self.output.file() {
            let written = self.restore().and_then(|()| write_at(path, start as u64, &step));
            written.map_err(|error| self.output.failed(error))?;
        }
        self.text.replace_range(start.., &step);
        self.mid_turn = !event.turn_over;
        event.winner.map_or(Ok(()), |_| self.write_stream())
    }

    /// Makes the file hold the game so far, unless it does already.
    fn restore(&self) -> io::Result<()> {
        let Some(path) = self.output.file() else { return Ok(()) };
        let old = if path.try_exists()? { files::read(path)? } else { Vec::new() };
        if old == self.text.as_bytes() {
            return Ok(());
        }
        let draft = self.output.draft(self.text.as_bytes())?;
        if !old.is_empty() && !is_finished_save(&old) {
            let backup = (1_u64..).find_map(|number| free_backup(path, number)).unwrap_or_default();
            self.output.draft(File::open(path)?)?.persist_noclobber(&backup)?;
            console::warn(&format!("What {} held is kept as {}", path.display(), backup.display()));
        }
        Ok(draft.into_temp_path().persist(path)?)
    }

    /// A stream cannot be rewritten, so it gets the record once, when the game stops.
    fn write_stream(&mut self) -> Result {
        let is_due = self.output.file().is_none() && !self.text.is_empty();
        if is_due { self.output.write(std::mem::take(&mut self.text).as_bytes()) } else { Ok(()) }
    }
}

impl Drop for Save {
    fn drop(&mut self) {
        // The program is already stopping for another reason, which is the one to report.
        let _ = self.write_stream();
    }
}

/// `FILE.1.bak` and so on, unless that name is taken.
fn free_backup(path: &Path, number: u64) -> Option<PathBuf> {
    let mut name = path.to_owned();
    name.as_mut_os_string().push(format!(".{number}.bak"));
    name.symlink_metadata().is_err().then_some(name)
}

/// Whether this is a finished game, to which nobody has added so much as a remark.
fn is_finished_save(bytes: &[u8]) -> bool {
    let Ok(old) = Record::from_bytes(bytes, Rules::default()) else { return false };
    let text = saved_seats(&old).map_or(old.to_string(), |seats| text_with_seats(&old, &seats));
    old.game().winner().is_some() && text.as_bytes() == bytes
}

/// Makes a single write, so that a signal cannot split a step. A partial one is undone.
fn write_at(path: &Path, start: u64, step: &str) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.seek(SeekFrom::Start(start))?;
    if file.write(step.as_bytes())? < step.len() {
        return file.set_len(start).and(Err(ErrorKind::StorageFull.into()));
    }
    Ok(())
}
