//! Reading a record's file, and writing a file so that it is either whole or as it was.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{self, Path, PathBuf};

use pig_engine::{Record, Rules};

use super::{Result, Stop};

/// Reads a record, whose rules must be `required` if given. Without any, it is under `usual`.
pub fn read_record(path: &Path, required: Option<Rules>, usual: Rules) -> Result<Record> {
    let failed = |cause| Stop::Failed(format!("{}: {cause}", path.display()));
    let bytes = read(path).map_err(|error| failed(error.to_string()))?;
    let record = Record::from_bytes(&bytes, required.unwrap_or(usual))
        .map_err(|error| failed(error.to_string()))?;
    match record.game().rules() {
        rules if required.is_none_or(|required| required == rules) => Ok(record),
        rules => Err(failed(format!("its rules are `{rules}`, not those of --rules"))),
    }
}

/// Reads no more than it takes to know that a record is too long. `-` is standard input.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

/// A path that has been found to be writable.
pub struct Output {
    given: PathBuf,
    /// The path after following symbolic links. No file need be there yet.
    pub target: PathBuf,
    /// A device, a pipe or an open descriptor, which must be appended to and not replaced.
    pub is_stream: bool,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let mut output = Self { given: path.into(), target: path.into(), is_stream: false };
        output.resolve().map_err(|error| output.failed(error)).map(|()| output)
    }

    pub fn write(&self, contents: &[u8]) -> Result {
        let written = if descriptor(&self.target).is_some_and(|number| number == "1") {
            // Opened afresh, it would get its own offset, and the report would overwrite it.
            io::stdout().write_all(contents).and_then(|()| io::stdout().flush())
        } else if self.is_stream {
            File::options()
                .append(true)
                .open(&self.target)
                .and_then(|mut end| end.write_all(contents))
        } else {
            self.with_draft(contents, |draft| fs::rename(draft, &self.target)).map(drop)
        };
        written.map_err(|error| self.failed(error))
    }

    /// Writes a temporary file beside the target, for `finish` to rename, and returns it open.
    pub fn with_draft(
        &self,
        contents: &[u8],
        finish: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<File> {
        let path = self.target.with_file_name(format!(".pig-{:016x}.tmp", getrandom::u64()?));
        let mut file = File::create_new(&path)?;
        let done = fs::metadata(&self.target)
            .map_or(Ok(()), |old| file.set_permissions(old.permissions()))
            .and_then(|()| file.write_all(contents))
            .and_then(|()| file.sync_all())
            .and_then(|()| finish(&path));
        // After a rename there is nothing left to remove.
        let _ = fs::remove_file(&path);
        done.map(|()| file)
    }

    pub fn failed(&self, error: io::Error) -> Stop {
        Stop::Failed(format!("cannot write {}: {error}", self.given.display()))
    }

    fn resolve(&mut self) -> io::Result<()> {
        // This also reports a cycle of links, so the loop below ends.
        match fs::metadata(&self.given) {
            Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(old) if !old.is_file() => self.is_stream = true,
            Ok(old) if old.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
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
        self.with_draft(&[], |_| Ok(())).map(drop)
    }
}

fn folder(path: &Path) -> io::Result<PathBuf> {
    path::absolute(path)?.with_file_name("").canonicalize()
}

/// The number of the file descriptor that a path such as `/dev/fd/1` stands for.
fn descriptor(path: &Path) -> Option<&std::ffi::OsStr> {
    (folder(path).ok()? == fs::canonicalize("/dev/fd").ok()?).then_some(path.file_name()?)
}
