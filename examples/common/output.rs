//! Writing a file so that it is always either whole or as it was.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{self, Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::{Result, Stop};

/// A path that has been found to be writable.
pub struct Output {
    given: PathBuf,
    /// The path after following symbolic links. No file need be there yet.
    target: PathBuf,
    /// A device, a pipe or an open descriptor, which must be appended to and not replaced.
    is_stream: bool,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let mut output = Self { given: path.into(), target: path.into(), is_stream: false };
        output.resolve().map_err(|error| output.failed(error)).map(|()| output)
    }

    /// The file's real path, unless it is a stream.
    pub fn file(&self) -> Option<&Path> {
        (!self.is_stream).then_some(&self.target)
    }

    pub fn write(&self, contents: &[u8]) -> Result {
        let write = || match descriptor(&self.target) {
            // Opened afresh, it would get its own offset, and the report would overwrite it.
            Some(number) if number == "1" => {
                io::stdout().write_all(contents).and(io::stdout().flush())
            }
            _ if self.is_stream => {
                File::options().append(true).open(&self.target)?.write_all(contents)
            }
            _ => Ok(self.draft(contents)?.into_temp_path().persist(&self.target)?),
        };
        write().map_err(|error| self.failed(error))
    }

    /// A temporary file beside the target and with its permissions, if we may write to that.
    pub fn draft(&self, mut contents: impl Read) -> io::Result<NamedTempFile> {
        // Unlike `tempfile_in`, this gives a new file the usual permissions.
        let mut draft =
            Builder::new().make_in(folder(&self.target)?, |path| File::create_new(path))?;
        if self.target.exists() {
            // Renaming needs no right to the old file, so opening it is the check.
            let old = File::options().append(true).open(&self.target)?;
            draft.as_file().set_permissions(old.metadata()?.permissions())?;
        }
        io::copy(&mut contents, draft.as_file_mut())?;
        draft.as_file().sync_all().map(|()| draft)
    }

    pub fn failed(&self, error: io::Error) -> Stop {
        Stop::Failed(format!("cannot write {}: {error}", self.given.display()))
    }

    fn resolve(&mut self) -> io::Result<()> {
        // This also reports a cycle of links, so the loop below ends.
        match fs::metadata(&self.given) {
            Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory)?,
            Ok(old) if !old.is_file() => self.is_stream = true,
            Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied)?,
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error)?,
            _ => {}
        }
        while descriptor(&self.target).is_none() {
            let Ok(link) = fs::read_link(&self.target) else { break };
            self.target = self.target.with_file_name("").join(link);
        }
        self.is_stream |= descriptor(&self.target).is_some();
        if self.is_stream {
            return fs::metadata(&self.target).map(drop);
        }
        // `Path` ignores the slash at the end of `games/`, which names a folder.
        let text = self.target.as_os_str().as_encoded_bytes();
        let name = self.target.file_name().filter(|name| text.ends_with(name.as_encoded_bytes()));
        self.target = folder(&self.target)?.join(name.ok_or(ErrorKind::NotFound)?);
        self.draft(io::empty()).map(drop)
    }
}

fn folder(path: &Path) -> io::Result<PathBuf> {
    path::absolute(path)?.with_file_name("").canonicalize()
}

/// The number of the file descriptor that a path such as `/dev/fd/1` stands for.
fn descriptor(path: &Path) -> Option<&OsStr> {
    (folder(path).ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(path.file_name()?)
}
