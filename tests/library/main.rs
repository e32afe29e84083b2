//! The library, tested through its public API alone. Each module of `src/` has a module here.

mod analysis;
mod dice;
mod game;
mod play;
mod record;
mod rules;
mod shared;
mod simulation;
#[cfg(feature = "serde")]
mod stored;
mod strategy;
mod support;
mod text;

#[path = "../releases/mod.rs"]
mod releases;
