//! The library, tested through its public API alone.

mod analysis;
mod dice;
mod generate;
mod invariants;
mod memory;
mod models;
mod plain_iteration;
mod play;
mod policies;
mod reference;
mod rules_of_play;
mod simulation;
mod strategies;
mod text_forms;
