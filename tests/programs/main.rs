//! The example programs, run as real processes.

mod bots;
mod classic;
mod duel;
mod estimates;
mod input;
mod minimal;
mod play;
mod process;
mod resuming;
mod rounds;
mod saving;
mod sharing;
mod tools;
mod two_dice;
mod warnings;
