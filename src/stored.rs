//! The shapes that `serde` stores. Nearly all are text forms, so that what is
//! read passes the same checks as what is typed.

use core::fmt::{self, Display};
use core::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::dice::{JavaDice, SeededDice};
use crate::game::{Action, Game, Step};
use crate::rules::{Rules, Throw};
use crate::strategy::Heuristic;
use crate::text::{Excerpt, ParseError};

struct Text<T, E>(&'static str, fn(&str) -> Result<T, E>);

impl<T, E: Display> de::Visitor<'_> for Text<T, E> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the text form of `{}`", self.0)
    }

    fn visit_str<Error: de::Error>(self, text: &str) -> Result<T, Error> {
        (self.1)(text).map_err(Error::custom)
    }
}

macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        stored_as_text!(@ $name, core::convert::identity, FromStr::from_str, deserialize_str);
    )*};
    (@ $name:ty, $write:expr, $read:expr, $hint:ident $(, $check:expr)?) => {
        /// As a string: see the guide's page on formats. Needs the feature `serde`.
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $($check(self).map_err(ser::Error::custom)?;)?
                serializer.collect_str(&$write(self))
            }
        }

        /// From a string, which is checked. Needs the feature `serde`.
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.$hint(Text(stringify!($name), $read))
            }
        }
    };
}

stored_as_text!(Rules, Game, Action, Step, Throw);
stored_as_text!(@ SeededDice, seeded_state, read_seeded, deserialize_str);
stored_as_text!(@ JavaDice, java_state, read_java, deserialize_str);
stored_as_text!(@ Heuristic, core::convert::identity, FromStr::from_str, deserialize_str, reread);

/// Code can make a `HoldAt(0)`, whose text is refused. It must fail when it is
/// stored, and not later when it is needed.
fn reread<T: Display + FromStr>(name: &T) -> Result<T, T::Err> {
    Excerpt::of(name).as_str().parse()
}

const XOSHIRO: &str = "xoshiro256++";
const JAVA_DOUBLE: &str = "java-double";
const JAVA_INT: &str = "java-int";

/// A generator's name and state. Hexadecimal survives readers whose numbers are doubles.
struct State<const N: usize>(&'static str, [u8; N]);

impl<const N: usize> Display for State<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.0)?;
        self.1.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

fn read_state<const N: usize>(name: &str, text: &str) -> Option<[u8; N]> {
    let mut digits =
        text.strip_prefix(name)?.strip_prefix(':')?.chars().map(|digit| digit.to_digit(16));
    let mut state = [0; N];
    for byte in &mut state {
        *byte = (digits.next()?? * 16 + digits.next()??) as u8;
    }
    digits.next().is_none().then_some(state)
}

fn seeded_state(dice: &SeededDice) -> State<32> {
    State(XOSHIRO, dice.state())
}

fn read_seeded(text: &str) -> Result<SeededDice, ParseError> {
    let dice = read_state(XOSHIRO, text).and_then(SeededDice::resume);
    dice.ok_or_else(|| {
        ParseError::new(text, "`xoshiro256++:` and 64 hexadecimal digits, not all 0")
    })
}

fn java_state(dice: &JavaDice) -> State<6> {
    let [state @ .., _, _] = dice.state.to_le_bytes();
    State(if dice.by_double { JAVA_DOUBLE } else { JAVA_INT }, state)
}

fn read_java(text: &str) -> Result<JavaDice, ParseError> {
    let by_double = text.starts_with(JAVA_DOUBLE);
    let [a, b, c, d, e, f] = read_state(if by_double { JAVA_DOUBLE } else { JAVA_INT }, text)
        .ok_or_else(|| {
            ParseError::new(text, "`java-double:` or `java-int:` and 12 hexadecimal digits")
        })?;
    Ok(JavaDice { state: u64::from_le_bytes([a, b, c, d, e, f, 0, 0]), by_double })
}

#[cfg(feature = "alloc")]
mod with_alloc {
    use alloc::vec::Vec;

    use serde::ser::SerializeStruct;

    use super::*;
    use crate::analysis::{BotName, Review};
    use crate::record::Record;
    use crate::rules::MAX_PLAYERS;
    use crate::simulation::Tally;

    // Some formats give `deserialize_str` only as much as fits a small buffer.
    stored_as_text!(@ Record, core::convert::identity, FromStr::from_str, deserialize_string);
    stored_as_text!(@ BotName, core::convert::identity, FromStr::from_str, deserialize_str, reread);

    /// As `decisions` and `costs`. Needs the feature `serde`.
    impl Serialize for Review<'_> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut fields = serializer.serialize_struct("Review", 2)?;
            fields.serialize_field("decisions", &self.decisions().collect::<Vec<_>>())?;
            fields.serialize_field("costs", &self.costs())?;
            fields.end()
        }
    }

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Tally")]
    struct Counts {
        wins: Vec<u64>,
        unfinished: u64,
        turns: u64,
    }

    /// As `wins`, `unfinished` and `turns`. Needs the feature `serde`.
    impl Serialize for Tally {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Counts {
                wins: self.wins().to_vec(),
                unfinished: self.unfinished(),
                turns: self.turns(),
            }
            .serialize(serializer)
        }
    }

    /// From the same fields, which are checked. Needs the feature `serde`.
    impl<'de> Deserialize<'de> for Tally {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Counts { wins, unfinished, turns } = Counts::deserialize(deserializer)?;
            if !(1..=MAX_PLAYERS).contains(&wins.len()) {
                return Err(de::Error::invalid_length(wins.len(), &"the wins of 1 to 10 seats"));
            }
            let games = wins.iter().try_fold(unfinished, |games, &wins| games.checked_add(wins));
            if !games.is_some_and(|games| games <= turns && (games > 0 || turns == 0)) {
                return Err(de::Error::custom(
                    "the turns do not fit the games, which have at least one each",
                ));
            }
            let mut tally = Self { unfinished, turns, ..Self::empty(wins.len()) };
            tally.wins[..wins.len()].copy_from_slice(&wins);
            Ok(tally)
        }
    }
}
