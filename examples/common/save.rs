//! `--save`: a file that holds the whole game after every step.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;

use pig_engine::{Event, Record, Rules};

use super::files::{self, Output};
use super::{Result, console};

pub struct Save {
    output: Option<Output>,
    /// `None` for a stream, which cannot seek and so gets the record when the game stops.
    file: Option<File>,
    record: Record,
    mid_turn: bool,
}

impl Save {
    /// Writes the record so far. Without a path, nothing is saved.
    pub fn start(path: Option<&Path>, record: Record) -> Result<Self> {
        let output = path.map(Output::new).transpose()?;
        let file = output.as_ref().filter(|output| !output.is_stream).map(|output| {
            let text = record.to_string();
            let replace = |draft: &Path| {
                back_up(&output.target, &text).and_then(|()| fs::rename(draft, &output.target))
            };
            output.with_draft(text.as_bytes(), replace).map_err(|error| output.failed(error))
        });
        let mid_turn = record.replay().last().is_some_and(|(_, event)| !event.turn_over);
        Ok(Self { file: file.transpose()?, output, record, mid_turn })
    }

    pub fn add(&mut self, event: Event) -> Result {
        let Some(output) = &self.output else { return Ok(()) };
        self.record.apply(event.step)?;
        let Some(file) = &mut self.file else {
            return if event.winner.is_some() { self.write_stream() } else { Ok(()) };
        };
        // In mid-turn a space replaces the last line end, so that a turn stays on one line.
        let (offset, space) = if self.mid_turn { (-1, " ") } else { (0, "") };
        self.mid_turn = !event.turn_over;
        append(file, offset, &format!("{space}{}\n", event.step))
            .map_err(|error| output.failed(error))
    }

    fn write_stream(&mut self) -> Result {
        let stream = self.output.take_if(|output| output.is_stream);
        stream.map_or(Ok(()), |stream| stream.write(self.record.to_string().as_bytes()))
    }
}

impl Drop for Save {
    fn drop(&mut self) {
        // The program is already stopping for another reason, which is the one to report.
        let _ = self.write_stream();
    }
}

/// Makes a single write, so that a signal cannot split a step. A partial one is undone.
fn append(file: &mut File, offset: i64, text: &str) -> io::Result<()> {
    let start = file.seek(SeekFrom::End(offset))?;
    if file.write(text.as_bytes())? < text.len() {
        return file.set_len(start).and(Err(ErrorKind::StorageFull.into()));
    }
    Ok(())
}

/// Moves a file to a new name, unless it is empty, a finished game, or the same as `text`.
fn back_up(path: &Path, text: &str) -> io::Result<()> {
    let is_finished = |old| {
        Record::from_bytes(old, Rules::default()).is_ok_and(|old| old.game().winner().is_some())
    };
    let old = files::read(path);
    if !path.exists()
        || old
            .as_ref()
            .is_ok_and(|old| old.is_empty() || old == text.as_bytes() || is_finished(old))
    {
        return Ok(());
    }
    for number in 1_u64.. {
        let mut backup = path.as_os_str().to_owned();
        backup.push(format!(".{number}.bak"));
        // Creating the file claims the name, since a rename alone would overwrite.
        match File::create_new(&backup) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            claimed => claimed.and_then(|_| fs::rename(path, &backup))?,
        }
        console::warn(&format!(
            "What {} held is kept as {}",
            path.display(),
            Path::new(&backup).display()
        ));
        break;
    }
    Ok(())
}
