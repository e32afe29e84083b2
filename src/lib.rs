#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

// From the ground up: a module imports only from those above it in this list.
mod text;

mod rules;

mod game;

mod dice;
mod strategy;

mod play;

#[cfg(feature = "alloc")]
mod record;

#[cfg(feature = "alloc")]
mod analysis;

#[cfg(feature = "alloc")]
mod simulation;

#[cfg(feature = "serde")]
mod stored;

#[cfg(feature = "alloc")]
pub use analysis::{
    AnalysisError, Chances, Decision, Review, Solution, Solver, StrategyName, TurnOutcome,
};
pub use dice::{DieSource, JavaDice, RngDice, ScriptedDice, SeededDice};
pub use game::{Action, DieError, Event, Game, PositionError, Step, StepError, Turn};
pub use play::PlayError;
#[cfg(feature = "alloc")]
pub use record::{Record, RecordError};
pub use rules::{Effect, Pattern, Rules, RulesBuilder, RulesError, Throw, ThrowError, Win};
#[cfg(feature = "alloc")]
pub use simulation::{Simulation, SimulationError, Tally};
pub use strategy::{Heuristic, Policy, PolicyError, Strategy, Threshold};
pub use text::{Excerpt, ParseError};
