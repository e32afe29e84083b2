//! One turn, given the values of its ends.
//!
//! `forward` follows a given bot to its `ends`, with a `spot_check` that it is pure. `best` finds
//! the best play, by the general path (`backward`, shortened by `safe_lead`) or by the fast one
//! (`planner`, with `run_up`).

pub mod backward;
mod best;
mod break_even;
mod choices;
mod end_values;
mod ends;
mod forward;
mod planner;
mod player;
mod run_up;
pub mod safe_lead;
mod seat_tables;
mod spot_check;

pub use best::BestPlayer;
pub use break_even::prefers_hold;
pub use choices::{BustValues, Choices, Rolls};
pub use end_values::EndValues;
pub use forward::{Follower, MidTurn, TurnKey};
pub use player::Player;
pub use seat_tables::SeatTables;
