//! Writing a result to the path that a flag names.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::iter;
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Result, Stop, prompt};

/// The number of the program's own stream that `path` names, as `-`, `/dev/stderr` and `/dev/fd/3` do.
fn descriptor(path: &Path) -> Option<u32> {
    if path == Path::new("-") {
        return Some(1);
    }
    // A loop of links fails here, so following them below comes to an end.
    fs::metadata(path).ok()?;
    let folder = |file: &Path| fs::canonicalize(file.with_file_name(".")).ok();
    let own = fs::canonicalize("/dev/fd").ok()?;
    let target = |link: &PathBuf| Some(link.with_file_name(fs::read_link(link).ok()?));
    let entry = iter::successors(Some(path.into()), target)
        .find(|link| folder(link).as_ref() == Some(&own))?;
    entry.file_name()?.to_str()?.parse().ok()
}

/// Whether `path` stands for standard output.
pub fn is_standard(path: &Path) -> bool {
    descriptor(path) == Some(1)
}

/// Whether `path` is one of the program's streams, a pipe or a device, which cannot be rewritten.
pub fn is_stream(path: &Path) -> bool {
    descriptor(path).is_some()
        || fs::metadata(path).is_ok_and(|old| !old.is_file() && !old.is_dir())
}

/// Fails now if `path` cannot be written later. It gives a key that is the same for all paths to
/// one file, or to standard output. Other streams have none.
pub fn check(path: &Path) -> Result<Option<PathBuf>> {
    if is_stream(path) {
        return Ok(is_standard(path).then(|| "-".into()));
    }
    let tried = real_path(path).and_then(|real| draft(&real).map(|_| Some(real)));
    tried.map_err(|error| failed(path, error))
}

pub fn write(path: &Path, contents: &[u8]) -> Result {
    let send = |stream: &mut dyn Write| stream.write_all(contents).and_then(|()| stream.flush());
    // Opened afresh, a standard stream would get an offset of its own, and other output would overwrite this.
    let written = match descriptor(path) {
        Some(1) => return send(&mut io::stdout()).map_err(prompt::failed),
        Some(2) => send(&mut io::stderr()),
        _ if is_stream(path) => {
            File::options().append(true).open(path).and_then(|mut file| send(&mut file))
        }
        _ => replace(path, contents),
    };
    written.map_err(|error| failed(path, error))
}

/// Renames a finished copy over the file, so that it always has the old contents or the new.
fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let real = real_path(path)?;
    Ok(finished_copy(&real, contents)?.persist(real).map(drop)?)
}

/// A temporary file beside `real`, whose `contents` have been flushed.
pub fn finished_copy(real: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    let mut copy = draft(real)?;
    io::copy(&mut contents, copy.as_file_mut())?;
    // On macOS `sync_all` asks for a full flush, which a network share may refuse.
    #[cfg(unix)]
    rustix::fs::fsync(&copy)?;
    #[cfg(not(unix))]
    copy.as_file().sync_all()?;
    Ok(copy)
}

/// An empty temporary file beside `real`, with the same permissions if that exists.
fn draft(real: &Path) -> io::Result<NamedTempFile> {
    let folder = real.parent().unwrap_or(real);
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if real.exists() {
        // A rename would replace even a read-only file, so it is opened for writing.
        let old = File::options().append(true).open(real)?.metadata()?;
        // Some file systems have no groups or permissions to set.
        #[cfg(unix)]
        std::os::unix::fs::fchown(&draft, None, Some(std::os::unix::fs::MetadataExt::gid(&old)))
            .ok();
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    Ok(draft)
}

/// As `fs::canonicalize`, but the file at the end of the links need not exist yet.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let is_folder = path.to_string_lossy().ends_with(path::is_separator);
    match (fs::canonicalize(path), fs::read_link(path), path.file_name()) {
        (Err(error), ..) if error.kind() != ErrorKind::NotFound || is_folder => Err(error),
        (Err(_), Ok(target), _) => real_path(&path.with_file_name(target)),
        (Err(_), _, Some(name)) => Ok(fs::canonicalize(path.with_file_name("."))?.join(name)),
        (real, ..) => real,
    }
}

pub fn failed(path: &Path, error: io::Error) -> Stop {
    Stop::Failed(format!("cannot write {}: {error}", path.display()))
}
