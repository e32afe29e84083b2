//! What users hold and ask.

mod best_play;
mod lineup;
mod outcomes;
mod position;
mod review;
mod solution;

pub use best_play::{BestPlay, RacePlay};
pub use lineup::Lineup;
pub use review::{Decision, Review};
pub use solution::{Chances, MeanTurns, Solution};
