//! Who plays a seat.

use std::fmt;
use std::str::FromStr;

use pig_engine::{ParseError, StrategyName};

#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Human,
    Computer(StrategyName),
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
