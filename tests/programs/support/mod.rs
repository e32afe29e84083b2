//! Helpers. Tests import only from here.

pub mod classroom;
pub mod process;
