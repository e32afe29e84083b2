//! Reading a record from text, by replaying it.

use alloc::string::String;
use core::str::FromStr;

use super::cells::trim_padding;
use super::header::Header;
use super::notes::Notes;
use super::{Record, RecordError, encoding, line, name};
use crate::game::{Step, StepError};
use crate::rules::Rules;
use crate::text::{self, ParseError};

/// What people type in a record instead of `hold`.
const HOLD_WORDS: [&str; 4] = ["stop", "s", "stand", "bank"];
const STEP: &str =
    "a throw such as `5` or `5+6`, `hold`, `pass`, `resign1` or `resign2`; `#` starts a remark";
const STEP_OR_NAME: &str =
    "a step, or a name with a colon after it, as in `Ana: 5 4 hold`; `#` starts a remark";

impl Record {
    /// Reads a record as an editor saved it: in UTF-8, or in UTF-16 with a
    /// byte-order mark. If it names no rules, it is under `usual`. For text and
    /// `classic`, use [`parse`](str::parse).
    ///
    /// ```
    /// # use pig_engine::*;
    /// let record = Record::from_bytes(b"5+6 hold\r\n", Rules::TWO_DICE)?;
    /// assert_eq!(record.game().scores(), [11, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    let mut notes = Notes::default();
    let mut lines = line::lines(text).peekable();
    let mut header = Header::default();
    while let Some(line) =
        lines.next_if(|line| line.is_blank() || is_header(&header, line.content()))
    {
        notes.take_remark(&line);
        let number = line.number;
        if !line.is_blank() {
            header.read(line).map_err(|error| error.at(number))?;
        }
    }
    notes.take_header(header.is_typed(), header.first_line());
    let mut record = header.into_record(usual)?;
    let mut takes_names = record.names.is_empty();
    // A mistyped header line such as `frist: 2` looks like a named turn. It is found
    // out when a line without a name follows before every seat has one.
    let mut unconfirmed = None;
    for line in lines {
        notes.take_remark(&line);
        if line.is_blank() {
            continue;
        }
        let at_line = |error: RecordError| error.at(line.number);
        let (name, steps) = split_name(line.content());
        if unconfirmed.is_some() && name.is_none() && !Header::has_key(steps) {
            // A word that cannot be read is a surer fault than the line before it.
            parse_steps(name, steps)
                .try_for_each(|step| step.map(drop))
                .map_err(|error| at_line(error.into()))?;
        }
        let player = name.map(|name| (name, first_to_act(&record, steps)));
        if let Some((_, seat)) = player {
            let is_new = record.names.get(seat).is_none_or(String::is_empty);
            match text::number::<u32>(trim_padding(steps)) {
                Some(_) if takes_names && is_new => notes.doubt_name(seat, line.number),
                _ => notes.confirm_name(seat),
            }
        }
        match player {
            Some((name, seat)) if takes_names => {
                record = take_name(record, seat, name).map_err(at_line)?;
                let expected = "a header line, or named lines until each player has had a turn";
                let error = at_line(ParseError::new(line.content(), expected).into());
                takes_names = record.names.iter().any(String::is_empty);
                unconfirmed = takes_names.then_some(error);
            }
            _ => match unconfirmed {
                Some(error) => return Err(error),
                None => takes_names = false,
            },
        }
        read_steps(&mut record, player, steps).map_err(at_line)?;
        record.lines.resize(record.steps.len(), line.number as u32);
    }
    Ok(Record { notes, ..record })
}

/// A line with a colon is a named turn only if a step follows, as in `Ana: 5 4 hold`.
fn is_header(header: &Header<'_>, line: &str) -> bool {
    let (name, steps) = split_name(line);
    let has_step = || words(steps).next().is_some_and(|word| read_step(word).is_ok());
    Header::has_key(line) || header.takes_number(line) || (name.is_some() && !has_step())
}

/// The name before a line's colon, if it has one, and its steps.
fn split_name(line: &str) -> (Option<&str>, &str) {
    let named = line.rsplit_once(':').filter(|_| !Header::has_key(line));
    named.map_or((None, line), |(name, steps)| (Some(text::trim(name)), steps))
}

/// The seat whose step comes first in `steps`. That is the mover, unless the other resigns.
fn first_to_act(record: &Record, steps: &str) -> usize {
    let event =
        words(steps).next().and_then(|word| { record.game }.apply(read_step(word).ok()?).ok());
    event.map_or(record.game.turn().seat(), |event| event.seat)
}

/// Gives `name` to `seat`, unless that has a name or another seat has this one.
fn take_name(record: Record, seat: usize, name: &str) -> Result<Record, RecordError> {
    let taken = name::read(name)?;
    let is_known = record.names.iter().any(|known| known.eq_ignore_ascii_case(&taken));
    if is_known || record.names.get(seat).is_some_and(|own| !own.is_empty()) {
        return Ok(record);
    }
    // An initial such as `S` is a name, but `1` and `hold Bo` are not.
    let starts_with_step =
        words(name).next().is_some_and(|word| word != name && read_step(word).is_ok());
    if starts_with_step
        || name.starts_with(|first: char| first.is_ascii_digit())
        || name.contains(':')
    {
        return Err(ParseError::new(name, "only a name before the colon").into());
    }
    let mut names = record.names.clone();
    names.resize(record.game.rules().players(), String::new());
    names[seat] = taken;
    record.with_names(names)
}

/// `player` is the line's name, if it has one, and the seat that acts first on it. The name and
/// every step must then be that seat's.
fn read_steps(
    record: &mut Record,
    player: Option<(&str, usize)>,
    steps: &str,
) -> Result<(), RecordError> {
    if Header::has_key(steps) {
        let expected = "only steps, since header lines come before the first";
        return Err(ParseError::new(steps, expected).into());
    }
    if let Some((name, seat)) = player {
        let given = name::read(name)?;
        let is_own = record.names.get(seat).is_some_and(|own| own.eq_ignore_ascii_case(&given));
        if !is_own && record.game.winner().is_none() {
            let expected =
                "the name of the player whose turn it is or, before `resignN`, of seat N";
            return Err(ParseError::new(name, expected).into());
        }
        words(steps).next().ok_or(ParseError::new("", "a step after the name"))?;
    }
    for parsed in parse_steps(player.map(|(name, _)| name), steps) {
        let (word, step) = parsed?;
        let event = record.apply(step).map_err(|error| match error {
            RecordError::Step(StepError::GameOver) if record.start().skips_seats() => {
                RecordError::OverAfterUnfairStart
            }
            RecordError::Step(cause) => RecordError::Impossible { step, cause },
            other => other,
        })?;
        if player.is_some_and(|(_, seat)| event.seat != seat) {
            return Err(
                ParseError::new(word, "no more steps, since that one is another player's").into()
            );
        }
    }
    Ok(())
}

/// Each word with its step. A line without a name may have been meant to start with one.
fn parse_steps<'a>(
    name: Option<&str>,
    steps: &'a str,
) -> impl Iterator<Item = Result<(&'a str, Step), ParseError>> {
    let may_have_name = name.is_none() && steps.starts_with(char::is_alphabetic);
    words(steps).enumerate().map(move |(index, word)| match read_step(word) {
        Err(_) if index == 0 && may_have_name => Err(ParseError::new(word, STEP_OR_NAME)),
        // A word with a `#` is a spreadsheet's error cell, and was not meant as a remark.
        Err(_) if !word.starts_with('#') => Err(ParseError::new(word, STEP)),
        step => Ok((word, step?)),
    })
}

fn words(steps: &str) -> impl Iterator<Item = &str> {
    steps.split([',', ';']).flat_map(|part| text::words(part, &['+']))
}

fn read_step(word: &str) -> Result<Step, ParseError> {
    let is_hold = HOLD_WORDS.iter().any(|hold| hold.eq_ignore_ascii_case(word));
    if is_hold { Ok(Step::Hold) } else { word.parse() }
}
