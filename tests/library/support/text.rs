//! Checks on text forms.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use pig_engine::Game;

pub fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn assert_round_trips<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
}

pub fn assert_refused_or_valid<T: Display + FromStr<Err: Debug + Display> + PartialEq + Debug>(
    text: &str,
) {
    match text.parse::<T>() {
        Ok(value) => assert_round_trips(&value),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}

pub fn assert_refused<T: FromStr<Err: Display> + Debug>(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let Err(error) = text.parse::<T>() else { panic!("{text:?} was accepted") };
        assert!(error.to_string().contains(cause), "{text:?} gave: {error}");
    }
}
