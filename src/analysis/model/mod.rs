//! The solver's model of the game, and the types that all its layers share.

mod assumptions;
mod budget;
mod error;
mod objective;
mod odds;
mod probe;
mod reach;
mod table;
mod throw_odds;
mod value;

pub use assumptions::Model;
pub use budget::{Budget, Forecast, steps};
pub use error::{AnalysisError, Result};
pub use objective::{Measure, Objective, Prospects};
pub use odds::{Choice, Group, Odds};
pub use reach::{MAX_TOTALS, Reach};
pub use table::{PerSeat, Table, row_of};
pub use throw_odds::{Column, ThrowOdds, TurnOutcome};
pub use value::{Linear, MAX_LANES, Value, lanes_for};
