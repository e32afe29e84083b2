//! The rules of play.

mod ending;
mod house_rules;
mod invariants;
mod leaving;
mod models;
mod position;
mod presets;
mod safe_and_twice;
mod text;
