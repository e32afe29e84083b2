//! Strategies and stored policies.

mod forwarding;
mod heuristic;
mod policy;
