//! Refusing a job that is too large, before any work is done.

mod race;
mod rounds;

pub use race::{admit, largest_goal};
pub use rounds::{admit_rounds, rough_window};

/// The size of an `f64`, and of the word to which the bits of a turn's choices are rounded up.
const WORD_BYTES: f64 = 8.0;
