//! Computer players, which may toss a coin or count their throws.

use core::fmt;

use super::{Insight, Strategy};
use crate::game::{Action, Game};
use crate::rules::Rules;

/// A computer player: a pure function from a position, and the number of throws in this turn, to
/// a probability of holding.
///
/// A [`Strategy`] is the kind that needs only the position. [`BotName`](crate::BotName) gives bots
/// by name, and [`BotFn`] makes one from a closure. Play them with [`Game::play_bots`], grade them
/// with the [`Solver`](crate::Solver), or [simulate](crate::Simulation::at) them. A `Box` or
/// an `Arc` of `dyn Bot + Send` is a bot too.
pub trait Bot: Sync {
    /// The probability of holding, from 0 to 1. It is asked only when both actions are legal.
    ///
    /// `throws` includes forced rolls, and is never more than [`counts_to`](Self::counts_to).
    fn hold_probability(&self, game: &Game, throws: u32) -> f64;

    /// The number of throws at which it stops counting: 0 if it does not count at all.
    /// Exact answers take longer the higher it is.
    fn counts_to(&self) -> u32;

    // A user's subtrait has the hidden methods in scope, so their names must not be likely ones.

    #[doc(hidden)]
    fn __bot_insight(&self) -> &dyn Insight {
        &()
    }

    /// As `Strategy::made_for`.
    #[doc(hidden)]
    fn __bot_made_for(&self) -> Option<Rules> {
        None
    }
}

impl<S: Strategy + ?Sized> Bot for S {
    #[inline]
    fn hold_probability(&self, game: &Game, _throws: u32) -> f64 {
        f64::from(self.decide(game) == Action::Hold)
    }

    fn counts_to(&self) -> u32 {
        0
    }

    #[inline]
    #[doc(hidden)]
    fn __bot_insight(&self) -> &dyn Insight {
        self.__strategy_insight()
    }

    #[doc(hidden)]
    fn __bot_made_for(&self) -> Option<Rules> {
        self.made_for()
    }
}

/// A [`Bot`] made from a closure.
///
/// ```
/// use pig_engine::{Bot, BotFn, Heuristic::HoldAt, Rules, Solver};
///
/// let three_throws = BotFn::new(3, |_, throws| f64::from(throws == 3));
/// // One time in ten it does what `hold-at:20` would not.
/// let noisy = BotFn::new(0, |game, _| 0.1 + 0.8 * HoldAt(20).hold_probability(game, 0));
/// let chance = Solver::new(Rules::CLASSIC).matchup(&noisy, &three_throws)?;
/// assert!(chance > 0.5);
/// # Ok::<(), pig_engine::AnalysisError>(())
/// ```
#[derive(Clone, Copy)]
pub struct BotFn<F> {
    counts_to: u32,
    hold_probability: F,
}

impl<F: Fn(&Game, u32) -> f64> BotFn<F> {
    /// The closure is given the position and the throws in this turn, and returns the probability
    /// of holding. The count stops at `counts_to`, so a bot that waits for four throws needs at
    /// least 4 there, and one that does not count needs 0.
    pub const fn new(counts_to: u32, hold_probability: F) -> Self {
        Self { counts_to, hold_probability }
    }
}

impl<F: Fn(&Game, u32) -> f64 + Sync> Bot for BotFn<F> {
    #[inline]
    fn hold_probability(&self, game: &Game, throws: u32) -> f64 {
        (self.hold_probability)(game, throws)
    }

    fn counts_to(&self) -> u32 {
        self.counts_to
    }
}

impl<F> fmt::Debug for BotFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BotFn").field("counts_to", &self.counts_to).finish_non_exhaustive()
    }
}

/// The answer of a bot, unless it is NaN or outside 0 to 1.
#[inline]
pub(crate) fn probability(answer: f64) -> Option<f64> {
    (0.0..=1.0).contains(&answer).then_some(answer)
}

/// Fails with the rules that `bot` was made for, if those are not `rules`.
pub(crate) fn check_rules<B: Bot + ?Sized>(bot: &B, rules: Rules) -> Result<(), Rules> {
    bot.__bot_made_for().filter(|&own| own != rules).map_or(Ok(()), Err)
}
