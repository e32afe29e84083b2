//! What a turn remembers besides its total, and how each throw changes that.

use super::Game;
use crate::rules::{Effect, Outcome, Rules, Throw};

/// The least that the rules need to remember of a turn's throws. Under most it never changes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Phase {
    /// Whether the mover may not hold until after another throw.
    pub(super) forced: bool,
    /// How many of the next throws are safe.
    pub(super) safe_throws: u8,
    /// Whether the last throw showed the face of the `twice` clause.
    pub(super) after_face: bool,
}

/// All that a game needs in order to make a step.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    pub effect: Effect,
    /// The points that a bust banks in place of the turn total.
    pub consolation: u8,
    /// The phase that follows, if the turn goes on.
    pub phase: Phase,
    /// Whether the throw would have ended the turn, had it not been safe.
    pub saved: bool,
}

impl From<Effect> for Transition {
    #[inline]
    fn from(effect: Effect) -> Self {
        Self { effect, consolation: 0, phase: Phase::PLAIN, saved: false }
    }
}

impl Phase {
    /// Nothing is remembered.
    pub const PLAIN: Self = Self { forced: false, safe_throws: 0, after_face: false };

    /// The phase in which a turn starts.
    #[inline]
    pub(super) const fn first(rules: &Rules) -> Self {
        Self { safe_throws: rules.safe(), ..Self::PLAIN }
    }

    /// Every phase that has this many safe throws left.
    pub(super) fn all_with(safe_throws: u8) -> [Self; 4] {
        // No `..`: a new field must stop the build here.
        let flags = [(false, false), (false, true), (true, false), (true, true)];
        flags.map(|(forced, after_face)| Self { forced, safe_throws, after_face })
    }

    /// What a valid throw does in this phase.
    #[inline(never)]
    pub(super) fn after(self, throw: Throw, rules: &Rules) -> Transition {
        let Outcome { effect, forces_roll, consolation } = rules.outcome(throw, self.after_face);
        let phase = Self {
            forced: forces_roll,
            safe_throws: self.safe_throws.saturating_sub(1),
            after_face: rules.twice_face().is_some_and(|face| throw.shows(face)),
        };
        if self.safe_throws > 0 && !matches!(effect, Effect::Score(_)) {
            return Transition {
                phase,
                saved: true,
                ..Effect::Score(rules.points_of(throw)).into()
            };
        }
        Transition { effect, consolation, phase, saved: false }
    }
}

impl Game {
    /// The present phase. At a total of 0 it comes from the rules and the field stays `PLAIN`, so
    /// that `Turn::new(seat, 0)` is the start of a turn under any rules.
    #[inline(always)]
    pub(crate) const fn phase(&self) -> Phase {
        if self.total == 0 { Phase::first(&self.rules) } else { self.phase }
    }

    /// How many of the mover's next throws are [safe](Rules::safe).
    ///
    /// ```
    /// let mut game = pig_engine::Game::new("classic safe=2".parse()?);
    /// assert!(game.apply("1".parse()?)?.saved);
    /// assert_eq!((game.turn().total(), game.safe_throws()), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub const fn safe_throws(&self) -> u8 {
        self.phase().safe_throws
    }

    /// The face of the rules' [`Twice`](crate::Pattern::Twice) clause, if this turn's last throw
    /// showed it, so that the next can match.
    #[inline]
    pub const fn last_face(&self) -> Option<u8> {
        if self.phase.after_face { self.rules.twice_face() } else { None }
    }
}
