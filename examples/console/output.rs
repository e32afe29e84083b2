//! Writing a result to the path that a flag names.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Result, Stop, prompt};

/// Whether `path` stands for standard output. Opened afresh, `/dev/stdout` would get an offset of
/// its own, and would overwrite what a redirected output holds already.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-") || path == Path::new("/dev/stdout")
}

/// Whether `path` is a pipe or a device, which can be written once but not rewritten.
pub fn is_stream(path: &Path) -> bool {
    is_standard(path) || fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir())
}

/// Fails now if `path` cannot be written later. It gives a key that is the same for all paths to
/// one file, or to standard output. Other streams have none.
pub fn check(path: &Path) -> Result<Option<PathBuf>> {
    if is_stream(path) {
        return Ok(is_standard(path).then(|| "-".into()));
    }
    // A new file is tried under another name, since a second program may be about to save there.
    let is_new = !path.exists();
    let mut tried = path.as_os_str().to_owned();
    if is_new {
        tried.push(format!(".{}.tmp", std::process::id()));
    }
    let try_file = || {
        File::options().append(true).create_new(is_new).open(&tried)?;
        let real = fs::canonicalize(&tried)?;
        if is_new { fs::remove_file(&real).map(|()| real) } else { Ok(real) }
    };
    try_file().map(Some).map_err(|error| failed(path, error))
}

pub fn write(path: &Path, contents: &[u8]) -> Result {
    if !is_standard(path) {
        return fs::write(path, contents).map_err(|error| failed(path, error));
    }
    io::stdout().write_all(contents).and_then(|()| io::stdout().flush()).map_err(prompt::failed)
}

pub fn failed(path: &Path, error: io::Error) -> Stop {
    Stop::Failed(format!("cannot write {}: {error}", path.display()))
}
