//! What each release stored in `tests/data/v*` is still read and written alike. Those files never change.
//!
//! These are part of the test program `library`. `v5.rs` needs `classroom`, and so is part of `programs`.

#[cfg(feature = "serde")]
mod serde;
mod v1;
mod v2;
mod v3;
mod v4;
mod v6;
mod v7;
