//! What all programs get from `examples/console/`.

mod input;
mod saving;
mod sharing;
