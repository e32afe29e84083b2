//! Generators, oracles and other helpers. Tests import only from here.

pub mod allocation;
pub mod bots;
pub mod dice;
pub mod figures;
pub mod generate;
pub mod plain_iteration;
pub mod policies;
pub mod records;
#[cfg(feature = "serde")]
pub mod serde;
pub mod simulations;
pub mod text;
