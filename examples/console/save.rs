//! A file that is written again and again, without losing what anyone else has put in it.

use std::env;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use pig_engine::Record;

use super::{Result, Stop, output, prompt};

pub struct Save {
    path: PathBuf,
    /// What the file held after this run's last write.
    own: Vec<u8>,
    /// What someone else wrote, while it is still the start of the file and has no backup.
    foreign: Vec<u8>,
    has_warned: bool,
}

impl Save {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), own: Vec::new(), foreign: Vec::new(), has_warned: false }
    }

    /// A file that holds exactly `text` needs no backup, because later writes repeat all that it says.
    pub fn replacing(self, text: &str) -> Self {
        Self { own: text.into(), ..self }
    }

    /// Makes the file hold `text`. A failure ends no game, since the next write may succeed.
    /// A stream cannot be rewritten, so it has to wait for `finish`.
    pub fn write(&mut self, text: &str) {
        if output::is_stream(&self.path) {
            return;
        }
        let Err(Stop::Failed(cause)) = self.replace(text.as_bytes(), false) else { return };
        if !self.has_warned {
            prompt::warn(&format!("warning: {cause}. Play goes on, and saving is tried again."));
            self.has_warned = true;
        }
    }

    /// The last write of a game. If the game can go on, `resume` is the program and the flags to do
    /// that with.
    pub fn finish(&mut self, text: &str, resume: Option<&str>) -> Result {
        let unsaved = |stop| match stop {
            Stop::Failed(cause) => Stop::Unsaved { cause, text: text.into() },
            other => other,
        };
        if output::is_stream(&self.path) {
            return output::write(&self.path, text.as_bytes()).map_err(unsaved);
        }
        self.replace(text.as_bytes(), true).map_err(unsaved)?;
        // Forget that this run wrote the file, so that the next game backs it up first.
        self.own.clear();
        let Some(resume) = resume else { return Ok(()) };
        let path = prompt::printable(&self.path.to_string_lossy());
        say!("The game is saved in {path}. To go on:")?;
        let command = format!("{resume} --resume {}", shell_word(&path));
        // Cargo sets this for the programs that it starts. An installed one has no checkout to run in.
        if env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME")) {
            return say!("cargo run --example {}", command.replacen(' ', " -- ", 1));
        }
        say!("{command}")
    }

    fn replace(&mut self, text: &[u8], is_last: bool) -> Result {
        // Without the lock, a game that another program saves between our read and our rename is lost.
        let lock = lock_folder(&self.path);
        self.keep_foreign(text).map_err(|error| output::failed(&self.path, error))?;
        output::write(&self.path, text)?;
        self.own = text.into();
        if is_last && lock.is_err_and(|error| error.kind() == ErrorKind::WouldBlock) {
            let name =
                back_up(&self.path, text).map_err(|error| output::failed(&self.path, error))?;
            prompt::warn(&format!("The folder is locked, so a copy is kept as {}", name.display()));
        }
        Ok(())
    }

    /// Makes a backup if writing `text` would lose what someone else wrote.
    fn keep_foreign(&mut self, text: &[u8]) -> io::Result<()> {
        let mut old = Vec::new();
        if self.path.exists() {
            File::open(&self.path)?.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut old)?;
        }
        if old != self.own {
            self.foreign = old.clone();
            self.own = old;
        }
        if !text.starts_with(self.foreign.trim_ascii_end()) {
            let (path, name) = (self.path.display(), back_up(&self.path, File::open(&self.path)?)?);
            prompt::warn(&format!("What {path} held is kept as {}", name.display()));
            self.foreign.clear();
        }
        Ok(())
    }
}

/// Locks the file's folder until the result is dropped, or gives `WouldBlock` after a second. The file
/// itself will not do, because a spreadsheet may lock it and each save replaces it.
#[cfg(unix)]
fn lock_folder(path: &Path) -> io::Result<File> {
    use rustix::fs::{FlockOperation::NonBlockingLockExclusive, flock};
    use rustix::io::Errno;
    use std::time::{Duration, Instant};

    let folder = File::open(output::real_path(path)?.with_file_name("."))?;
    let start = Instant::now();
    loop {
        match flock(&folder, NonBlockingLockExclusive) {
            Err(Errno::WOULDBLOCK) if start.elapsed() < Duration::from_secs(1) => {}
            locked => return Ok(locked.map(|()| folder)?),
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[cfg(not(unix))]
fn lock_folder(_: &Path) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}

/// Writes `contents` to the first of `FILE.1.bak` and so on that is free, and gives that name.
fn back_up(path: &Path, contents: impl Read) -> io::Result<PathBuf> {
    let real = output::real_path(path)?;
    let (mut backup, mut number) = (output::finished_copy(&real, contents)?, 0_u64);
    loop {
        number += 1;
        let name = [real.as_os_str(), format!(".{number}.bak").as_ref()].join("".as_ref());
        match backup.persist_noclobber(&name) {
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => backup = taken.file,
            kept => return Ok(kept.map(|_| name.into())?),
        }
    }
}

/// `path` as one word for a shell, and one that does not look like a flag.
fn shell_word(path: &str) -> String {
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into() };
    let is_plain = path.chars().all(|letter| letter.is_alphanumeric() || "/.-_".contains(letter));
    if is_plain { path } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
