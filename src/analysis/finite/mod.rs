//! Positions that never recur, so that each is valued once, from those that follow it.

mod book;
mod duel;
mod last_rounds;

pub use book::{Book, Leads, Merging};
pub use duel::{Duel, DuelPlay};
pub use last_rounds::LastRounds;
