//! `--save`: a file that holds the whole game after every step.
//!
//! Whatever this run did not write is kept as a backup before it is replaced. A lock keeps other
//! games out. Editors ignore it, so each step first looks whether the file has changed.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pig_engine::{Record, RecordError};
use same_file::Handle;

use super::{Result, output, prompt};

pub struct Save {
    path: PathBuf,
    text: String,
    /// A stream has none. It gets the text once, when the game stops.
    file: Option<Handle>,
    /// The length and the time of the file after the latest step.
    stamp: Option<(u64, SystemTime)>,
    /// How many bytes at its start this run did not write, leaving out a last line end.
    inherited: usize,
    is_new: bool,
}

impl Save {
    pub fn open(path: &Path) -> Result<Self> {
        let (is_new, file) = (!path.exists(), (!output::is_stream(path)).then(|| lock(path)));
        let file = file.transpose().map_err(|error| output::failed(path, error))?;
        Ok(Self { path: path.into(), text: String::new(), file, stamp: None, inherited: 0, is_new })
    }

    /// The path of the game, if there is one that can be resumed.
    pub fn resumable(&self) -> Option<&Path> {
        self.stamp.map(|_| self.path.as_path())
    }

    /// Replaces the whole text, for a new game or after an undo.
    pub fn replace(&mut self, text: &str) -> Result {
        let same = common_prefix(self.text.as_bytes(), text.as_bytes());
        text.clone_into(&mut self.text);
        self.store(same).map_err(|error| output::failed(&self.path, error))
    }

    /// Adds a step. In mid-turn a space replaces the last line end, so that a turn stays on one line.
    pub fn add(&mut self, step: &str, mid_turn: bool) -> Result {
        let same = self.text.len() - usize::from(mid_turn);
        if same + step.len() + 2 > Record::MAX_BYTES {
            return Err(RecordError::TooLong.into());
        }
        self.text.replace_range(same.., &format!("{}{step}\n", if mid_turn { " " } else { "" }));
        self.store(same).map_err(|error| output::failed(&self.path, error))
    }

    /// Gives a stream its text.
    pub fn finish(&mut self) -> Result {
        let is_due = self.file.is_none() && !self.text.is_empty();
        if is_due {
            output::write(&self.path, std::mem::take(&mut self.text).as_bytes())
        } else {
            Ok(())
        }
    }

    /// Makes the file hold the text, of which the first `same` bytes are as at the last call.
    fn store(&mut self, mut same: usize) -> io::Result<()> {
        let (Some(handle), text) = (&mut self.file, self.text.as_bytes()) else { return Ok(()) };
        if !Handle::from_path(&self.path).is_ok_and(|found| found == *handle) {
            (*handle, self.stamp) = (lock(&self.path)?, None);
        }
        let (mut file, mut old) = (handle.as_file(), Vec::new());
        let found @ (length, _) = stamp(file)?;
        if self.stamp != Some(found) {
            file.rewind()
                .and_then(|()| file.take(Record::MAX_BYTES as u64 + 2).read_to_end(&mut old))?;
            (same, self.inherited) =
                (common_prefix(&old, text), old.strip_suffix(b"\n").unwrap_or(&old).len());
        }
        if same < self.inherited {
            back_up(file, &self.path.canonicalize()?)?;
            self.inherited = 0;
        }
        // The file grows first, so that on a full disk it stays as it was.
        let mut write_at = |start: usize, bytes| {
            file.seek(SeekFrom::Start(start as u64)).and_then(|_| file.write_all(bytes))
        };
        let (overwritten, added) = text.split_at(length.min(text.len() as u64) as usize);
        write_at(overwritten.len(), added)
            .or_else(|error| handle.as_file().set_len(length).and(Err(error)))?;
        write_at(same, &overwritten[same..])?;
        file.set_len(text.len() as u64)?;
        // The system's own time for a write is too coarse to tell this one from the next.
        file.set_modified(SystemTime::now()).ok();
        stamp(file).map(|stamp| self.stamp = Some(stamp))
    }
}

impl Drop for Save {
    fn drop(&mut self) {
        // The program is already stopping for another reason, which is the one to report.
        self.finish().ok();
        if self.is_new
            && fs::metadata(&self.path).is_ok_and(|file| file.is_file() && file.len() == 0)
        {
            self.path.canonicalize().and_then(fs::remove_file).ok();
        }
    }
}

fn lock(path: &Path) -> io::Result<Handle> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match fs4::FileExt::try_lock(&file) {
        Err(fs4::TryLockError::WouldBlock) => {
            Err(io::Error::other("another game is being saved there"))
        }
        // Some file systems have no locks.
        _ => Handle::from_file(file),
    }
}

fn stamp(file: &File) -> io::Result<(u64, SystemTime)> {
    file.metadata().and_then(|found| Ok((found.len(), found.modified()?)))
}

fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}

/// Copies the file to the first of `FILE.1.bak` and so on that is free.
fn back_up(mut file: &File, path: &Path) -> io::Result<()> {
    let mut names = (1_u64..)
        .map(|number| [path.as_os_str(), format!(".{number}.bak").as_ref()].join("".as_ref()));
    let name = names.find(|name| fs::symlink_metadata(name).is_err()).unwrap_or_default();
    let mut backup = File::create_new(&name)?;
    backup.set_permissions(file.metadata()?.permissions()).ok();
    let copied = file
        .rewind()
        .and_then(|()| io::copy(&mut file, &mut backup))
        .and_then(|_| backup.sync_all());
    copied.or_else(|error| fs::remove_file(&name).and(Err(error)))?;
    prompt::warn(&format!("What {} held is kept as {}", path.display(), name.to_string_lossy()));
    Ok(())
}
