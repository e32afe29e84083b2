//! Reading a record from text, by replaying it.

use core::str::FromStr;

use super::header::Header;
use super::{Record, RecordError, encoding, line};
use crate::game::Step;
use crate::rules::Rules;
use crate::text::{self, ParseError};

/// What people write on a score sheet instead of `hold`.
const HOLD_WORDS: [&str; 4] = ["stop", "s", "stand", "bank"];

impl Record {
    /// Reads a record as an editor saved it: in UTF-8 or UTF-16, with or without
    /// a byte-order mark. If it names no rules, it is under `usual`. For text and
    /// `classic`, use [`parse`](str::parse).
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_BYTES`](Self::MAX_BYTES), or, with the line,
    /// if they are in another encoding or are not a valid record.
    pub fn from_bytes(bytes: &[u8], usual: Rules) -> Result<Self, RecordError> {
        check_length(bytes)?;
        read(&encoding::decode(bytes)?, usual)
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        check_length(text.as_bytes())?;
        read(text, Rules::default())
    }
}

fn check_length(bytes: &[u8]) -> Result<(), RecordError> {
    if bytes.len() > Record::MAX_BYTES { Err(RecordError::TooLong) } else { Ok(()) }
}

fn read(text: &str, usual: Rules) -> Result<Record, RecordError> {
    let mut lines = line::lines(text).peekable();
    let mut header = Header::default();
    while let Some(line) = lines.next_if(|line| is_header(line.content())) {
        let number = line.number;
        header.read(line).map_err(|error| error.at(number))?;
    }
    let mut record = header.into_record(usual)?;
    for line in lines {
        read_steps(&mut record, line.content()).map_err(|error| error.at(line.number))?;
        record.lines.resize(record.steps.len(), line.number as u32);
    }
    Ok(record)
}

fn is_header(line: &str) -> bool {
    line.contains(':') || Header::has_key(line)
}

fn read_steps(record: &mut Record, line: &str) -> Result<(), RecordError> {
    if is_header(line) {
        return Err(
            ParseError::new(line, "only steps, since header lines come before the first").into()
        );
    }
    for word in line.split([',', ';']).flat_map(|part| text::words(part, &['+'])) {
        let step = read_step(word)?;
        record.apply(step).map_err(|error| match error {
            RecordError::Step(cause) => RecordError::Impossible { step, cause },
            other => other,
        })?;
    }
    Ok(())
}

fn read_step(word: &str) -> Result<Step, ParseError> {
    let is_hold = HOLD_WORDS.iter().any(|hold| hold.eq_ignore_ascii_case(word));
    if is_hold { Ok(Step::Hold) } else { word.parse() }
}
