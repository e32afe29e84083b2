//! `play`.

mod game;
mod real_dice;
mod resuming;
