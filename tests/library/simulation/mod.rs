//! Simulations.

mod allocation;
mod figures;
mod runs;
