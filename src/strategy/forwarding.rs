//! Bots and strategies that stand for another: boxes, `Arc`s and references.

use alloc::boxed::Box;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use core::ops::Deref;

use super::{Bot, Insight, Strategy};
use crate::game::{Action, Game};
use crate::rules::Rules;

/// Any bot, in a form that can become a `&dyn Bot`.
pub(crate) struct ByRef<'a, B: ?Sized>(pub &'a B);

impl<B: ?Sized> Deref for ByRef<'_, B> {
    type Target = B;

    fn deref(&self) -> &B {
        self.0
    }
}

macro_rules! forward_bot {
    ([$($generics:tt)*] $pointer:ty) => {
        impl<$($generics)*> Bot for $pointer {
            #[inline]
            fn hold_probability(&self, game: &Game, throws: u32) -> f64 {
                (**self).hold_probability(game, throws)
            }

            fn counts_to(&self) -> u32 {
                (**self).counts_to()
            }

            #[doc(hidden)]
            fn __bot_insight(&self) -> &dyn Insight {
                (**self).__bot_insight()
            }

            #[doc(hidden)]
            fn __bot_made_for(&self) -> Option<Rules> {
                (**self).__bot_made_for()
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
            fn __strategy_insight(&self) -> &dyn Insight {
                (**self).__strategy_insight()
            }
        }
    };
}

forward_bot!([B: Bot + ?Sized] ByRef<'_, B>);

// An impl for every `Box<S>` would overlap that for closures, and one of `Bot` for every pointer
// would overlap that for strategies.
forward_bot!([] Box<dyn Bot + '_>);
forward_bot!([] Box<dyn Bot + Send + '_>);
#[cfg(target_has_atomic = "ptr")]
forward_bot!([] Arc<dyn Bot + Send + '_>);
forward_strategy!([] Box<dyn Strategy + '_>);
forward_strategy!([] Box<dyn Strategy + Send + '_>);
#[cfg(target_has_atomic = "ptr")]
forward_strategy!([S: Strategy + Send + ?Sized] Arc<S>);
