//! What this crate's own bots tell the solver and the simulator about themselves.
//!
//! The traits' hidden methods return these items, so they are `pub`, but no other crate can name them.

use crate::game::Game;

/// What is known of a bot without asking it to choose. No other crate can claim any of it.
///
/// ```compile_fail
/// use pig_engine::strategy::Insight;
/// ```
pub trait Insight: Sync {
    /// Its rule for the turn that `game` is in, if it fixes one at the start.
    fn hold_rule(&self, _game: &Game) -> Option<HoldRule> {
        None
    }

    /// What one answer counts for in the solver's budget, if that is more than a look-up.
    fn steps_to_ask(&self, _game: &Game) -> usize {
        0
    }

    /// What it may look at, besides its own turn.
    fn sight(&self) -> Sight {
        Sight::Everything
    }
}

/// Nothing is known of a user's bot.
impl Insight for () {}

/// What a bot's choices can depend on, from the least to the most. The less that is, the more
/// positions the solver and the simulator can treat as one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// Only its own score and the best rival's, and not its seat. What `Leads` says holds for it too.
    TwoScores,
    /// All the scores. In a last round and in fixed rounds, though, only the differences between the
    /// scores of the seats that can still win.
    Leads,
    /// Anything, as with every bot from outside this crate.
    Everything,
}

/// When a bot holds in one turn, if it fixes that at the turn's start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HoldRule {
    /// It holds from this turn total on.
    Threshold(u32),
    /// It rolls below `low` and holds from `high` on. In between it has to be asked, and looks
    /// only at its count of throws.
    Between { low: u32, high: u32 },
}

#[cfg(feature = "alloc")]
impl HoldRule {
    #[inline]
    pub(crate) fn between(low: u32, high: u32) -> Self {
        if low < high { Self::Between { low, high } } else { Self::Threshold(high) }
    }

    #[inline]
    pub(crate) fn rolls_below(self) -> u32 {
        let (Self::Threshold(total) | Self::Between { low: total, .. }) = self;
        total
    }

    #[inline]
    pub(crate) fn holds_from(self) -> u32 {
        let (Self::Threshold(total) | Self::Between { high: total, .. }) = self;
        total
    }
}
