//! Writing a file so that it is either whole or as it was before.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Result, Stop};

/// Finds out early whether [`replace`] can work, and leaves no trace.
pub fn check_writable(path: &Path) -> Result {
    let tried = Draft::beside(path).map(drop);
    tried.map_err(|error| cannot_write(path, error))
}

/// Writes a draft beside `path`, and renames it only once it is safely on disk.
pub fn replace(path: &Path, contents: &[u8]) -> Result {
    let written = Draft::beside(path).and_then(|draft| match draft {
        Some(draft) => draft.finish(contents),
        None => fs::write(path, contents),
    });
    written.map_err(|error| cannot_write(path, error))
}

fn cannot_write(path: &Path, error: io::Error) -> Stop {
    Stop::Failed(format!("cannot write {}: {error}", path.display()))
}

struct Draft {
    file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// None for a device or a pipe, which must be written to and not replaced.
    fn beside(path: &Path) -> io::Result<Option<Self>> {
        let old = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => return Ok(None),
            Ok(old) if old.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound && names_a_file(path) => None,
            Err(error) => return Err(error),
        };
        // A link is followed, so that it still leads to the file afterwards.
        let target = if old.is_some() { path.canonicalize()? } else { path.to_owned() };
        let path = target.with_file_name(format!(".pig-{:016x}.tmp", getrandom::u64()?));
        let draft = Self { file: File::create_new(&path)?, path, target };
        if let Some(old) = old {
            draft.file.set_permissions(old.permissions())?;
        }
        Ok(Some(draft))
    }

    fn finish(mut self, contents: &[u8]) -> io::Result<()> {
        self.file.write_all(contents)?;
        self.file.sync_all()?;
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // After a rename there is nothing left to remove.
        let _ = fs::remove_file(&self.path);
    }
}

/// `Path` overlooks the slash at the end of `games/`, but a rename does not.
fn names_a_file(path: &Path) -> bool {
    let ends_path = |name: &std::ffi::OsStr| {
        path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())
    };
    path.file_name().is_some_and(ends_path)
}
