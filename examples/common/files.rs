//! Reading a record's file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pig_engine::{Record, Rules};

use super::flags::seat_players;
use super::{Result, Stop};

/// Reads a record, which is under `usual` if it names no rules. They must be `required` if
/// that is given, though the record may set the number of players.
pub fn read_record(path: &Path, required: Option<Rules>, usual: Rules) -> Result<Record> {
    let failed = |cause| Stop::Failed(format!("{}: {cause}", path.display()));
    let bytes = read(path).map_err(|error| failed(error.to_string()))?;
    let record = Record::from_bytes(&bytes, usual).map_err(|error| failed(error.to_string()))?;
    let rules = record.game().rules();
    if required.is_some_and(|given| seat_players(given, rules.players()).ok() != Some(rules)) {
        return Err(failed(format!("its rules are `{rules}`, not those of --rules")));
    }
    Ok(record)
}

/// Reads no more than it takes to know that a record is too long. `-` is standard input.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(Record::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}
