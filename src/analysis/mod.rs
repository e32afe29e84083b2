//! Exact answers. The guide's page on the method has the equations.
//!
//! Each layer imports only from those below it.
//!
//! | Layer | Job |
//! |---|---|
//! | `solver`, `name`, `job`, `limits/` | check a request, and choose how to solve it |
//! | `answers/` | what users hold and ask |
//! | `recurring/` | scores below the goal, to which play can come back |
//! | `finite/` | positions that never recur |
//! | `turn/` | one turn, given the values of its ends |
//! | `model/` | what the solver assumes about the rules, and its basic types |

mod answers;
mod finite;
mod job;
mod limits;
pub(crate) mod model;
mod name;
mod recurring;
mod solver;
#[cfg(test)]
mod tests;
pub(crate) mod turn;

pub use answers::{
    Advice, Chances, Decision, Estimator, Lineup, MeanScore, MeanTurns, Review, Solution,
};
pub use model::{AnalysisError, TurnOutcome};
pub use name::{BotName, StrategyName};
pub use solver::Solver;
