//! Positions that never recur, so that each is valued once, from those that follow it.
//!
//! `last_rounds` fills a `book`, and `duel` is its fast path. Fixed `rounds` are solved within a
//! `window` of scores, and a `playout` follows given bots through them.

mod book;
mod duel;
mod last_rounds;
mod playout;
mod rounds;
mod window;

pub use book::{Book, Leads, Merging};
pub use duel::{Duel, DuelPlay};
pub use last_rounds::LastRounds;
pub use playout::play_out;
pub use rounds::{RoundTables, Rounds};
pub use window::Window;
