//! The library, tested through its public API alone.

mod analysis;
mod bots;
mod counting;
mod dice;
mod edges;
mod estimates;
mod generate;
mod house_rules;
mod invariants;
mod memory;
mod models;
mod plain_iteration;
mod play;
mod pointers;
mod policies;
mod records;
mod reference;
mod remembering;
mod rounds;
mod rules_of_play;
mod seats;
mod shared;
mod simulation;
#[cfg(feature = "serde")]
mod stored;
mod strategies;
mod table;
mod text_forms;
