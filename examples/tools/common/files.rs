//! Reading the files that a tool is given.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use pig_engine::{Record, Rules};

use super::flags::seat_players;
use crate::console::seat::Seat;
use crate::console::{Result, Stop, bad_flag, output};
use crate::say;

/// Reads a record, which is under `usual` if it names no rules. They must be `required` if
/// that is given, though the record may set the number of players.
pub fn read_record(path: &Path, required: Option<Rules>, usual: Rules) -> Result<Record> {
    let record = Record::from_bytes(&read(path)?, usual).map_err(|error| bad_file(path, error))?;
    let rules = record.game().rules();
    if required.is_some_and(|given| seat_players(given, rules.players()).ok() != Some(rules)) {
        return Err(bad_file(path, format!("its rules are `{rules}`, not those of --rules")));
    }
    Ok(record)
}

/// Reads no more than it takes to know that a record is too long. `-` is standard input.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let limit = Record::MAX_BYTES as u64 + 1;
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().take(limit).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)),
    };
    read.map(|_| bytes).map_err(|error| bad_file(path, error))
}

/// Standard input has to give the answers, and no stream can be saved to again and again.
pub fn check_resume(path: &Path, saves_there: bool) -> Result {
    if path == Path::new("-") || (saves_there && output::is_stream(path)) {
        return Err(bad_flag("--resume", "expected a file that the game can be saved to"));
    }
    Ok(())
}

pub fn bad_file(path: &Path, cause: impl Display) -> Stop {
    Stop::Failed(format!("{}: {cause}", path.display()))
}

/// Lists the lines of a typed record that look mistyped, and leaves an empty line after any.
pub fn show_warnings(record: &Record) -> Result {
    record.warnings().try_for_each(|(line, cause)| say!("Warning, line {line}: {cause}"))?;
    record.warnings().next().map_or(Ok(()), |_| say!(""))
}

/// The seats that the record in `path` was saved with, if it has a remark that starts `seats:`.
pub fn saved_seats(record: &Record, path: &Path) -> Result<Option<Vec<Seat>>> {
    let found = record.remarks().enumerate().find_map(|(index, remark)| {
        let (key, list) = remark.split('#').next()?.split_once(':')?;
        key.trim().eq_ignore_ascii_case("seats").then_some((record.remark_line(index)?, list))
    });
    let Some((line, list)) = found else { return Ok(None) };
    let advice = "Correct the seats there, or give them all here";
    let fault = |cause| bad_file(path, format!("line {line}: {cause}. {advice}"));
    let words = list.split([',', ';']).flat_map(str::split_whitespace);
    let seats = words.map(|word| word.parse().map_err(fault)).collect::<Result<Vec<_>>>()?;
    match record.game().rules().players() {
        players if players == seats.len() => Ok(Some(seats)),
        players => Err(fault(format!("expected {players} seats, found {}", seats.len()))),
    }
}
