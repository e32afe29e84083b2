//! The example programs, run as real processes.

mod bots;
mod class_lists;
mod classic;
mod classroom;
mod duel;
mod estimates;
mod grid;
mod input;
mod minimal;
mod play;
mod process;
#[cfg(unix)]
mod projector;
mod real_dice;
mod resuming;
mod rounds;
mod saving;
mod score_sheets;
mod seating;
mod sharing;
mod spreads;
mod tools;
mod two_dice;
mod warnings;
