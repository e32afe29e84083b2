//! Reading a record from text, by replaying it.

use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use super::{Record, RecordError, encoding, name};
use crate::game::Step;
use crate::rules::{MAX_PLAYERS, Rules};
use crate::text::{self, ParseError};

const VERSION_WORD: &str = "pig-record";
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
    let lines = encoding::lines(text).map(|(number, line)| (number, text::trim(line)));
    let mut lines = lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).peekable();
    let mut header = Header::default();
    while let Some((number, line)) = lines.next_if(|(_, line)| is_header(line)) {
        header.read(number, line).map_err(|error| error.at(number))?;
    }
    let mut record = header.into_record(usual)?;
    for (number, line) in lines {
        read_steps(&mut record, line).map_err(|error| error.at(number))?;
        record.lines.resize(record.steps.len(), number as u32);
    }
    Ok(record)
}

fn is_header(line: &str) -> bool {
    line.contains(':') || text::after(VERSION_WORD, line).is_some()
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

#[derive(Default)]
struct Header {
    version: Option<()>,
    rules: Option<Rules>,
    names: Vec<String>,
    scores: Option<Vec<u32>>,
    first: Option<usize>,
    scores_line: usize,
    names_line: usize,
    first_line: usize,
}

impl Header {
    fn read(&mut self, number: usize, line: &str) -> Result<(), RecordError> {
        let expected = |what| ParseError::new(line, what);
        let (key, value) = text::halves(line, ':').unwrap_or_default();
        if let Some(version) = text::after(VERSION_WORD, line) {
            let known = text::number(version).filter(|&version: &u32| version == 1);
            known.ok_or(expected("version 1, as `pig-record 1`"))?;
            text::set_once(&mut self.version, (), line)?;
        } else if key.eq_ignore_ascii_case("rules") {
            text::set_once(&mut self.rules, value.parse()?, line)?;
        } else if key.eq_ignore_ascii_case("first") {
            text::set_once(
                &mut self.first,
                text::seat(value).ok_or(expected("a seat from 1"))?,
                line,
            )?;
            self.first_line = number;
        } else if key.eq_ignore_ascii_case("scores") {
            let scores = value
                .split([',', ';'])
                .take(MAX_PLAYERS + 1)
                .map(text::number)
                .collect::<Option<_>>();
            let scores = scores.ok_or(expected("a score for each seat, as `scores: 0,4`"))?;
            text::set_once(&mut self.scores, scores, line)?;
            self.scores_line = number;
        } else if !key.eq_ignore_ascii_case("name") {
            return Err(expected(
                "steps, or a line that starts `rules:`, `name:`, `scores:` or `first:`",
            )
            .into());
        } else if self.names.len() == MAX_PLAYERS {
            return Err(expected("at most 10 names").into());
        } else {
            self.names.push(name::read(value)?);
            self.names_line = number;
        }
        Ok(())
    }

    fn into_record(self, usual: Rules) -> Result<Record, RecordError> {
        let (rules, first) = (self.rules.unwrap_or(usual), self.first.unwrap_or(0));
        let mut record = Record::new(rules, first).map_err(|error| error.at(self.first_line))?;
        if let Some(scores) = self.scores {
            record =
                Record::at(rules, &scores, first).map_err(|error| error.at(self.scores_line))?;
        }
        record.with_names(self.names).map_err(|error| error.at(self.names_line))
    }
}
