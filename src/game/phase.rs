//! What a turn remembers besides its total, and how each throw changes that.

use crate::rules::{Effect, Outcome, Rules, Throw};

/// The least that the rules need to remember of a turn's throws. Under most it never changes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Phase {
    /// Whether the mover may not hold until after another throw.
    pub(super) forced: bool,
}

/// All that a game needs in order to make a step.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub effect: Effect,
    /// The points that a bust banks in place of the turn total.
    pub consolation: u8,
    /// The phase that follows, if the turn goes on.
    pub phase: Phase,
}

impl From<Effect> for Transition {
    #[inline]
    fn from(effect: Effect) -> Self {
        Self { effect, consolation: 0, phase: Phase::PLAIN }
    }
}

impl Phase {
    /// Nothing is remembered.
    pub const PLAIN: Self = Self { forced: false };

    /// What a valid throw does in this phase.
    #[inline(never)]
    pub(super) fn after(self, throw: Throw, rules: &Rules) -> Transition {
        let Outcome { effect, forces_roll, consolation } = rules.outcome(throw);
        Transition { effect, consolation, phase: Self { forced: forces_roll } }
    }
}
