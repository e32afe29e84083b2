//! Bots and strategies that stand for another: boxes, `Arc`s and references.

use alloc::boxed::Box;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use super::{Bot, HoldRule, Seal, Sight, Strategy};
use crate::game::{Action, Game};
use crate::rules::Rules;

/// Any player that analysis or simulation is given. Before Rust 1.86, a `&dyn Strategy` cannot
/// be turned into a `&dyn Bot`.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Strategy(&'a dyn Strategy),
    Bot(&'a dyn Bot),
}

impl Given<'_> {
    pub fn sight(self) -> Sight {
        self.__bot_sight(Seal)
    }
}

/// Any bot, in a form that can become a `&dyn Bot`.
pub(crate) struct ByRef<'a, B: ?Sized>(pub &'a B);

/// Implements `Bot` by the bot that each pattern leads to.
macro_rules! forward_bot {
    ([$($generics:tt)*] $name:ty: $($pattern:pat => $bot:expr),*) => {
        impl<$($generics)*> Bot for $name {
            #[inline]
            fn hold_probability(&self, game: &Game, throws: u32) -> f64 {
                match self { $($pattern => $bot.hold_probability(game, throws)),* }
            }

            fn counts_to(&self) -> u32 {
                match self { $($pattern => $bot.counts_to()),* }
            }

            #[doc(hidden)]
            #[inline]
            fn __bot_hold_rule(&self, game: &Game, seal: Seal) -> Option<HoldRule> {
                match self { $($pattern => $bot.__bot_hold_rule(game, seal)),* }
            }

            #[doc(hidden)]
            fn __bot_steps_to_ask(&self, game: &Game, seal: Seal) -> usize {
                match self { $($pattern => $bot.__bot_steps_to_ask(game, seal)),* }
            }

            #[doc(hidden)]
            fn __bot_sight(&self, seal: Seal) -> Sight {
                match self { $($pattern => $bot.__bot_sight(seal)),* }
            }

            #[doc(hidden)]
            fn __bot_made_for(&self, seal: Seal) -> Option<Rules> {
                match self { $($pattern => $bot.__bot_made_for(seal)),* }
            }
        }
    };
}

macro_rules! forward_strategy {
    ([$($generics:tt)*] $pointer:ty) => {
        impl<$($generics)*> Strategy for $pointer {
            fn decide(&self, game: &Game) -> Action {
                (**self).decide(game)
            }

            fn made_for(&self) -> Option<Rules> {
                (**self).made_for()
            }

            #[doc(hidden)]
            fn __strategy_hold_rule(&self, game: &Game, seal: Seal) -> Option<HoldRule> {
                (**self).__strategy_hold_rule(game, seal)
            }

            #[doc(hidden)]
            fn __strategy_steps_to_ask(&self, game: &Game, seal: Seal) -> usize {
                (**self).__strategy_steps_to_ask(game, seal)
            }

            #[doc(hidden)]
            fn __strategy_sight(&self, seal: Seal) -> Sight {
                (**self).__strategy_sight(seal)
            }
        }
    };
}

forward_bot!([] Given<'_>: Self::Strategy(strategy) => **strategy, Self::Bot(bot) => **bot);
forward_bot!([B: Bot + ?Sized] ByRef<'_, B>: Self(bot) => **bot);

// An impl for every `Box<S>` would overlap that for closures, and one of `Bot` for every pointer
// would overlap that for strategies.
forward_bot!([] Box<dyn Bot + '_>: bot => **bot);
forward_bot!([] Box<dyn Bot + Send + '_>: bot => **bot);
#[cfg(target_has_atomic = "ptr")]
forward_bot!([] Arc<dyn Bot + Send + '_>: bot => **bot);
forward_strategy!([] Box<dyn Strategy + '_>);
forward_strategy!([] Box<dyn Strategy + Send + '_>);
#[cfg(target_has_atomic = "ptr")]
forward_strategy!([S: Strategy + Send + ?Sized] Arc<S>);
