//! The example programs, run as real processes. Each has a module here.

mod classic_pig;
mod classroom;
mod common;
mod console;
mod minimal;
mod play;
mod press_your_luck;
mod q_learning;
mod review;
mod simulate;
mod solve;
mod support;
mod tournament;
mod two_dice_pig;

#[path = "../releases/v5.rs"]
mod releases;
