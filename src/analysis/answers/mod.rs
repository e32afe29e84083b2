//! What users hold and ask.

mod best_play;
mod estimates;
mod estimator;
mod lineup;
mod lone_race;
mod outcomes;
mod pairs;
mod position;
mod race;
mod solution;

// Last, so that rustdoc lists `advice` and `review` after the other methods.
mod advice;
mod review;

pub use advice::Advice;
pub use best_play::{BestPlay, TabledPlay};
pub use estimates::Estimates;
pub use estimator::Estimator;
pub use lineup::Lineup;
pub use lone_race::LoneRace;
pub use pairs::Pairs;
pub use race::RaceTables;
pub use review::{Decision, Review};
pub use solution::{Chances, Solution};
