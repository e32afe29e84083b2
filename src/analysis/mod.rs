//! Exact answers. The guide's page on the method has the equations and a glossary.
//!
//! | Layer | File | Job |
//! |---|---|---|
//! | questions | `solver`, `name`, `job` | check a request and choose a path |
//! | | `limits`, `error` | refuse what is too large |
//! | | `shortcuts` | name the rules for which each fast path is valid |
//! | answers | `solution`, `plan`, `review` | best play, its values at any position, and a game judged by it |
//! | | `lineup` | the values of given strategies at any position |
//! | all scores | `sweep` | visit the scores from high to low |
//! | | `cycle` | solve the turns that lead to each other by busting |
//! | | `wipes`, `anderson` | repeat the sweep until the values after a wipe converge |
//! | | `duel` | the fast path for duels |
//! | one turn | `players` | value a turn for each kind of player, and the last round by recursion |
//! | | `forward` | follow a given strategy |
//! | | `backward` | find the best play, under any rules |
//! | | `planner`, `run_up` | the fast path for the best play |
//! | | `safe_lead` | a fast path that shortens the turns of rules with a last round |
//! | data | `odds`, `value`, `objective`, `table` | throws, values, payoffs, and where values are kept |

mod anderson;
mod backward;
mod cycle;
mod duel;
mod error;
mod forward;
mod job;
mod limits;
mod lineup;
mod name;
mod objective;
mod odds;
#[cfg(test)]
mod paths_agree;
mod plan;
mod planner;
mod players;
mod review;
mod run_up;
mod safe_lead;
mod shortcuts;
mod solution;
mod solver;
mod sweep;
mod table;
mod value;
mod wipes;

pub use error::AnalysisError;
pub(crate) use forward::Follower;
pub use forward::TurnOutcome;
pub(crate) use limits::Budget;
pub use lineup::Lineup;
pub use name::StrategyName;
pub(crate) use odds::Odds;
pub use review::{Decision, Review};
pub use solution::{Chances, MeanTurns, Solution};
pub use solver::Solver;
