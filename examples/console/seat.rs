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
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let is_human = word.trim().eq_ignore_ascii_case("human");
        if is_human { Ok(Self::Human) } else { word.parse().map(Self::Computer) }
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
    record.to_string().replacen('\n', &format!("\n# seats: {}\n", seats.join(" ")), 1)
}
