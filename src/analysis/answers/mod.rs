//! What users hold and ask.

mod best_play;
mod estimates;
mod estimator;
mod lineup;
mod outcomes;
mod position;
mod solution;

// Last, so that rustdoc lists `advice` and `review` after the other methods.
mod advice;
mod review;

pub use advice::Advice;
pub use best_play::{BestPlay, GoalTables, TabledPlay};
pub use estimates::{Estimates, LoneRace, Method, Pairs};
pub use estimator::Estimator;
pub use lineup::Lineup;
pub use review::{Decision, Review};
pub use solution::{Chances, Solution};
