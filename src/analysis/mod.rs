//! Exact answers: optimal play, chances, hints and reviews.
//!
//! Ask a [`Solver`]. It gives a [`Solution`] for best play, a [`Lineup`] for given bots, and an
//! [`Estimator`] that also serves tables too large to solve. The [method](crate::guide::method)
//! page has the equations and the limits.
//!
//! ```
//! use pig_engine::{Game, Solver};
//!
//! let rules = "two-dice goal=40".parse()?;
//! let start = Solver::new(rules).solve()?.chances(&Game::new(rules))?;
//! assert_eq!(format!("{:.4}", start.win), "0.5396");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each layer imports only from those below it.
//
// solver, name, job, limits/   check a request, and choose how to solve it
// answers/                     what users hold and ask
// recurring/                   scores below the goal, to which play can come back
// finite/                      positions that never recur
// turn/                        one turn, given the values of its ends
// model/                       what the solver assumes about the rules, and its basic types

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

pub use answers::{Advice, Chances, Decision, Estimator, Lineup, Review, Solution};
pub use model::{AnalysisError, TurnOutcome};
pub use name::BotName;
pub use solver::Solver;
