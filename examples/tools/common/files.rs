//! Reading a record's file.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pig_engine::{Record, Rules};

use super::flags::seat_players;
use super::words;
use crate::console::seat::Seat;
use crate::console::{Result, Stop};
use crate::say;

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

/// Lists the lines of a typed record that look mistyped, and leaves an empty line after any.
pub fn show_warnings(record: &Record) -> Result {
    record.warnings().try_for_each(|(line, cause)| say!("Warning, line {line}: {cause}"))?;
    record.warnings().next().map_or(Ok(()), |_| say!(""))
}

/// The seats that a record was saved with, if it has a remark that starts `seats:`.
pub fn saved_seats(record: &Record) -> std::result::Result<Option<Vec<Seat>>, String> {
    let found = record.remarks().enumerate().find_map(|(index, remark)| {
        let (key, list) = remark.split('#').next()?.split_once(':')?;
        key.trim().eq_ignore_ascii_case("seats").then_some((record.remark_line(index)?, list))
    });
    let Some((line, list)) = found else { return Ok(None) };
    let fault = |cause: &dyn fmt::Display| {
        format!("line {line}: {cause}. Correct the seats there, or give them all here")
    };
    let words = words(list);
    let seats: Vec<_> = words
        .map(str::parse)
        .collect::<std::result::Result<_, _>>()
        .map_err(|error| fault(&error))?;
    match record.game().rules().players() {
        players if players == seats.len() => Ok(Some(seats)),
        players => Err(fault(&format!("expected {players} seats, found {}", seats.len()))),
    }
}
