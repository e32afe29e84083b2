//! One type for all the players that analysis and simulation are given.

use core::ops::Range;

use super::{Bot, Seal, Sight, Strategy};
use crate::game::Game;
use crate::rules::Rules;

/// A `&dyn Strategy` is a bot, but cannot be turned into a `&dyn Bot`.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Strategy(&'a dyn Strategy),
    Bot(&'a dyn Bot),
}

impl Given<'_> {
    pub fn sight(self) -> Sight {
        self.scope(Seal).1
    }
}

/// Any bot, in a form that can become a `&dyn Bot`.
pub(crate) struct ByRef<'a, B: ?Sized>(pub &'a B);

/// Implements `Bot` by the bot that each pattern binds.
macro_rules! forward_bot {
    ($($pattern:pat => $bot:ident),*) => {
        #[inline]
        fn hold_probability(&self, game: &Game, throws: u32) -> f64 {
            match *self { $($pattern => $bot.hold_probability(game, throws)),* }
        }

        fn counts_to(&self) -> u32 {
            match *self { $($pattern => $bot.counts_to()),* }
        }

        #[inline]
        fn open_totals(&self, game: &Game, seal: Seal) -> Option<Range<u32>> {
            match *self { $($pattern => $bot.open_totals(game, seal)),* }
        }

        fn scope(&self, seal: Seal) -> (Option<Rules>, Sight) {
            match *self { $($pattern => $bot.scope(seal)),* }
        }
    };
}

impl Bot for Given<'_> {
    forward_bot!(Self::Strategy(strategy) => strategy, Self::Bot(bot) => bot);
}

impl<B: Bot + ?Sized> Bot for ByRef<'_, B> {
    forward_bot!(Self(bot) => bot);
}
