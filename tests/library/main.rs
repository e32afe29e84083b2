//! The library, tested through its public API alone.

mod dice;
mod generate;
mod invariants;
mod models;
mod play;
mod rules_of_play;
mod strategies;
mod text_forms;
