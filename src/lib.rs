// Rustdoc cannot follow the README's links to its picture. The first definition of a link wins, so
// here the image is empty, and the link leads to `guide::method`, which shows the picture.
//! [picture]: data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20width='1'%20height='1'/%3E
//! [plot]: guide::method#optimal-play-in-classic
//!
#![doc = include_str!("../README.md")]
//!
//! ## Where to look
//!
//! | To | Start at | Needs |
//! |---|---|---|
//! | see whole tasks done | [`guide::recipes`] | |
//! | choose or invent a variant | [`Rules`], [`guide::formats`] | |
//! | play step by step | [`Game`], [`Event`], [`DieSource`] | |
//! | seat computer players by name | [`BotName`], [`Game::play_bots`] | `alloc` |
//! | write your own | [`Bot`], [`BotFn`], or a [`Strategy`] if it needs only the position | |
//! | let a whole class share each throw | [`SharedGame`] | `alloc` |
//! | play perfectly on a small device | [`Policy`] | |
//! | get exact chances | [`Solver`], [`Lineup`], [`Game::turn_outcomes`], [`guide::method`] | `alloc` |
//! | play well, or estimate chances, at a large table | [`Estimator`] | `alloc` |
//! | measure win rates | [`Simulation`] | `alloc` |
//! | keep, undo or judge a game | [`Record`], [`Solution::review`] | `alloc` |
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

mod rules;

mod dice;

mod game;

mod strategy;

mod play;

#[cfg(feature = "alloc")]
mod record;
#[cfg(feature = "alloc")]
mod shared;

#[cfg(feature = "alloc")]
mod analysis;

#[cfg(feature = "alloc")]
mod simulation;

#[cfg(feature = "serde")]
mod stored;

/// Reference pages and recipes. There is no code here.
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

#[cfg(feature = "alloc")]
pub use analysis::{
    Advice, AnalysisError, BotName, Chances, Decision, Estimator, Lineup, MeanScore, MeanTurns,
    Review, Solution, Solver, StrategyName, TurnOutcome,
};
pub use dice::{DieError, DieSource, JavaDice, RngDice, ScriptedDice, SeededDice};
pub use game::{Action, Event, Game, PositionError, Step, StepError, Turn};
pub use play::PlayError;
/// The version of `rand_core` whose generators [`RngDice`] takes.
#[doc(no_inline)]
pub use rand_core;
#[cfg(feature = "alloc")]
pub use record::{Record, RecordError};
pub use rules::{
    Aim, Clause, Effect, Pattern, Rules, RulesBuilder, RulesError, Throw, ThrowError, Win,
};
#[cfg(feature = "alloc")]
pub use shared::{SharedGame, SharedGameError};
#[cfg(feature = "alloc")]
pub use simulation::{Simulation, SimulationError, Tally};
pub use strategy::{Bot, BotFn, Heuristic, Policy, PolicyError, Strategy, Threshold};
pub use text::{Excerpt, ParseError};
