//! Scores below the goal, to which play can come back.
//!
//! A `sweep` visits them from high to low, and solves one `cycle` of turns at each. The `store`
//! owns what is found. Under rules with `wipes`, sweeps are repeated until they agree.

mod anderson;
mod cycle;
mod scores;
mod store;
mod sweep;
mod wipes;

pub use cycle::Pass;
pub use scores::Reachable;
pub use store::Setup;
pub use sweep::sweeps;
pub use wipes::{USUAL_SWEEPS, converge};
