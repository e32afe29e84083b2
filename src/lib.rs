//! Plays, solves and simulates the dice game Pig and its relatives, with or without `std`.
//!
//! On your turn you roll as often as you dare and add up the faces, then hold to bank that total.
//! A 1 ends your turn with nothing, and the first to bank 100 wins.
//!
//! ```
//! use pig_engine::{Action, Game, Heuristic, Rules, SeededDice};
//!
//! let mut game = Game::new(Rules::CLASSIC); // Or "two-dice goal=40 players=3".parse()?
//! let mut dice = SeededDice::new(42);
//! while game.winner().is_none() {
//!     let action = match game.turn().seat() {
//!         0 if game.turn().total() >= 20 => Action::Hold,
//!         0 => Action::Roll,
//!         _ => game.ask(&Heuristic::KeepPace),
//!     };
//!     let event = game.act(action, &mut dice)?;
//!     println!("{event}"); // Player 1 rolls 5 and has 5 at stake.
//! }
//! assert!(game.scores().iter().any(|&score| score >= 100));
//! # Ok::<(), pig_engine::StepError>(())
//! ```
//!
//! - A [`Game`] is a position under some [`Rules`]: a small value that you copy to undo or to search.
//! - Its [`Turn`] says who moves, and how many points are at stake.
//! - An [`Action`] is a choice, for [`act`](Game::act): `Roll` or `Hold`. A [`Step`] is what happened, such as
//!   a throw of 5, for [`apply`](Game::apply). Either gives an [`Event`] that says what it did.
//! - A [`Strategy`] picks the action for a position. A closure can be one.
//! - A [`DieSource`] gives the faces: from a seed, from hardware, or from a list.
//!
//! # Where to go next
//!
//! The [recipes](guide::recipes) do whole tasks, such as a front end, a learner or firmware. Keep and
//! undo a game with a [`Record`], and get exact chances and hints from a [`Solver`]. Every item of the
//! modules below can also be imported from the root.
//!
//! The modules [`analysis`], [`simulation`], [`record`] and [`shared`] need the feature `alloc`, and the
//! rest needs no allocator. The default feature `std` has `alloc` and threads. The feature `serde` adds
//! [storage](guide::formats#serde).
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(all(feature = "alloc", target_pointer_width = "16"))]
compile_error!("the features `alloc` and `std` need a `usize` of at least 32 bits");

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// From the ground up: a module imports only from those above it in this list.
mod text;

pub mod rules;

pub mod dice;

pub mod game;

pub mod strategy;

mod play;

#[cfg(feature = "alloc")]
pub mod record;
#[cfg(feature = "alloc")]
pub mod shared;

#[cfg(feature = "alloc")]
pub mod analysis;

#[cfg(feature = "alloc")]
pub mod simulation;

#[cfg(feature = "serde")]
mod stored;

/// Recipes, the text forms, and how the solver works.
#[cfg(any(doc, doctest))]
#[cfg_attr(docsrs, doc(auto_cfg = false))]
pub mod guide {
    #[doc = include_str!("guide/formats.md")]
    pub mod formats {}
    #[doc = include_str!("guide/method.md")]
    ///
    /// # Optimal play in `classic`
    ///
    /// <style>.docblock > svg { max-width: 100%; height: auto }</style>
    ///
    #[doc = include_str!("guide/optimal-play.svg")]
    pub mod method {}
    #[doc = include_str!("guide/recipes.md")]
    pub mod recipes {}
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

// The front page lists what a first program needs.
#[doc(inline)]
#[cfg(feature = "alloc")]
pub use self::{analysis::Solver, record::Record};
#[doc(inline)]
pub use self::{
    dice::{DieSource, SeededDice},
    game::{Action, Event, Game, Turn},
    play::PlayError,
    rules::{Effect, Rules},
    strategy::{Bot, Heuristic, Strategy},
};

// The rest is documented in its module.
#[doc(no_inline)]
#[cfg(feature = "alloc")]
pub use self::{analysis::*, record::*, shared::*, simulation::*};
#[doc(no_inline)]
pub use self::{dice::*, game::*, rules::*, strategy::*};
