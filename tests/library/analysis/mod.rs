//! Exact answers, estimates and reviews.

mod bots;
mod estimator;
mod far_positions;
mod house_rules;
mod last_round;
mod limits;
mod player_counts;
mod reference;
mod review;
mod rounds;
mod solver;
mod turn;
