//! Rules as data.

mod house_rules;
mod safe_and_twice;
mod text;
