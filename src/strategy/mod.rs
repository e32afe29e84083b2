//! Computer players: rules of thumb, your own closures, and stored policies.
//!
//! Every computer player is a [`Bot`]. A [`Strategy`] is the kind that needs only the position, where
//! other bots also toss a coin or count their throws. [`BotName`](crate::BotName) gives any of the
//! crate's own by name, `optimal` among them.
//!
//! ```
//! use pig_engine::strategy::{Heuristic, Threshold};
//! use pig_engine::{Game, Rules, SeededDice};
//!
//! let chaser = Threshold::new(|game| if game.own_score() < game.rival_score() { 25 } else { 15 });
//! let mut game = Game::new(Rules::CLASSIC);
//! let winner = game.play(&[&chaser, &Heuristic::KeepPace], &mut SeededDice::new(1), drop)?;
//! assert!(game.scores()[winner] >= 100);
//! # Ok::<(), pig_engine::PlayError>(())
//! ```

mod bot;
#[cfg(feature = "alloc")]
mod forwarding;
mod heuristic;
mod policy;
mod sealed;

use core::fmt;

pub use bot::{Bot, BotFn};
pub(crate) use bot::{check_rules, probability};
#[cfg(feature = "alloc")]
pub(crate) use forwarding::ByRef;
pub use heuristic::Heuristic;
#[cfg(feature = "alloc")]
pub(crate) use heuristic::sensible_totals;
pub use policy::{Policy, PolicyError};
pub(crate) use sealed::{HoldRule, Insight, Sight};

use crate::game::{Action, Game};
use crate::rules::Rules;

/// The kind of [`Bot`] that needs only the position: a pure function from that to an action.
///
/// It is asked only when both actions are legal, and must give the same answer
/// for the same position: that is what lets it be graded exactly and shared by
/// threads. People call [`Game::act`] instead.
///
/// Any closure of this shape is a strategy, if its `&Game` is spelt out:
///
/// ```
/// use pig_engine::{Action, Game, Strategy};
///
/// let bold_when_behind = |game: &Game| {
///     let enough = if game.own_score() < game.rival_score() { 30 } else { 15 };
///     if game.turn().total() >= enough { Action::Hold } else { Action::Roll }
/// };
/// let game: Game = "classic scores=10,50 seat=1 total=20".parse()?;
/// assert_eq!(bold_when_behind.decide(&game), Action::Roll);
/// # Ok::<(), pig_engine::PositionError>(())
/// ```
///
/// Any other bot may need a coin, and so is played by [`Game::ask_bot`] or [`Game::play_bots`]:
///
/// ```compile_fail,E0277
/// use pig_engine::{BotFn, Game, Rules};
///
/// Game::new(Rules::CLASSIC).ask(&BotFn::new(0, |_, _| 0.5));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Strategy`",
    note = "any other `Bot` may need a coin: use `ask_bot`, `play_bots` or `play_bot_turn` \
        instead of `ask`, `play` or `play_turn`",
    note = "a closure is a `Strategy` if it is `Sync`, takes a `&Game` and returns an `Action`"
)]
pub trait Strategy: Bot {
    /// The mover's action in this position.
    fn decide(&self, game: &Game) -> Action;

    /// The only rules that it is meant for, as with a solution or a learnt table.
    /// Playing, simulating or analysing it under others is then an error.
    fn made_for(&self) -> Option<Rules> {
        None
    }

    /// As `Bot::__bot_insight`.
    #[doc(hidden)]
    fn __strategy_insight(&self) -> &dyn Insight {
        &()
    }
}

#[diagnostic::do_not_recommend]
impl<F: Fn(&Game) -> Action + Sync> Strategy for F {
    #[inline]
    fn decide(&self, game: &Game) -> Action {
        self(game)
    }
}

/// A strategy that fixes, at the start of each turn, the turn total from which
/// it will hold. Its function is called once a turn, not after every throw.
///
/// The function always sees the position with a turn total of 0, and its answer
/// is followed even past the goal: to take a win when there is one, cap it at
/// [`Game::target_total`].
///
/// ```
/// use pig_engine::{Action, Game, Strategy, Threshold};
///
/// let four_big_turns = Threshold::new(|game| game.target_total().map_or(25, |win| win.min(25)));
/// let game: Game = "classic scores=90,50 seat=1 total=10".parse()?;
/// assert_eq!(four_big_turns.decide(&game), Action::Hold);
/// # Ok::<(), pig_engine::PositionError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Threshold<F>(F);

impl<F: Fn(&Game) -> u32> Threshold<F> {
    /// The strategy that holds once the turn total is at least `threshold(start)`.
    pub const fn new(threshold: F) -> Self {
        Self(threshold)
    }
}

impl<F: Fn(&Game) -> u32 + Sync> Strategy for Threshold<F> {
    #[inline]
    fn decide(&self, game: &Game) -> Action {
        hold_if(game.turn().total() >= (self.0)(&game.turn_start()))
    }

    fn __strategy_insight(&self) -> &dyn Insight {
        self
    }
}

impl<F: Fn(&Game) -> u32 + Sync> Insight for Threshold<F> {
    #[inline]
    fn hold_rule(&self, game: &Game) -> Option<HoldRule> {
        Some(HoldRule::Threshold((self.0)(&game.turn_start())))
    }
}

impl<F> fmt::Debug for Threshold<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Threshold").finish_non_exhaustive()
    }
}

#[inline]
pub(crate) fn hold_if(condition: bool) -> Action {
    if condition { Action::Hold } else { Action::Roll }
}
