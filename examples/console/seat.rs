//! Who plays a seat, and how a saved game remembers that.

use std::fmt;
use std::str::FromStr;

use pig_engine::{BotName, ParseError, Record};

#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Human,
    Computer(BotName),
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        if word.trim().eq_ignore_ascii_case("human") {
            return Ok(Self::Human);
        }
        word.parse().map(Self::Computer).map_err(|ParseError { word, expected, .. }| {
            format!("found {word}, expected `human`, {expected}")
        })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Computer(name) => name.fmt(f),
        }
    }
}

/// The text of a record, with its seats in a remark so that any reader of records takes it.
pub fn text_with_seats(record: &Record, seats: &[Seat]) -> String {
    let seats: Vec<_> = seats.iter().map(Seat::to_string).collect();
    let remark = format!("\n# seats: {}\n", seats.join(" "));
    let text = record.to_string();
    // A record at its limit could not be read with the remark.
    if text.len() + remark.len() > Record::MAX_BYTES {
        text
    } else {
        text.replacen('\n', &remark, 1)
    }
}
