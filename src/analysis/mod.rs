//! Exact answers. The guide's page on the method explains how the parts fit.

mod anderson;
mod duel;
mod error;
mod name;
mod odds;
mod planner;
mod race;
mod review;
mod run_up;
mod solution;
mod solver;
mod turn;
mod wipes;
mod worth;

pub use error::AnalysisError;
pub use name::StrategyName;
pub use review::{Decision, Review};
pub use solution::{Chances, Solution};
pub use solver::Solver;
pub use turn::TurnOutcome;
