//! Numbering the positions of a race between two players.

use super::Game;
use crate::rules::{Rules, Win};

/// Positions grow with the cube of the goal: here there are half a billion.
const MAX_INDEXED_GOAL: u32 = 1000;

impl Game {
    /// The number of this position, below [`Rules::positions`], for tables of
    /// one entry a position. Both seats share the numbers, which count own score,
    /// then rival's score, then turn total, as a [`Policy`](crate::Policy) does.
    ///
    /// It is `None` under rules without numbered positions, once the game is
    /// over, when holding would win, and when a roll is forced. For a table under any rules, use the
    /// `Game` itself as the key of a map, as [this learner](crate::guide::recipes#train-a-learner-under-any-rules) does.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=0,2 seat=1 total=7".parse()?;
    /// assert_eq!(game.index(), Some(207));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline]
    pub fn index(&self) -> Option<usize> {
        let goal = self.rules.indexed_goal()?;
        let own = self.own_score();
        if self.is_over() || self.turn().forced_roll() || self.total >= goal - own {
            return None;
        }
        let before = positions_below(own, goal) + self.rival_score() * (goal - own);
        (before + self.total).try_into().ok()
    }
}

impl Rules {
    /// How many positions [`Game::index`] numbers: 505,000 in `classic`. It is
    /// `None` unless two players race to a goal of at most 1,000, without a last round, safe
    /// throws or a `twice` clause.
    /// Where `usize` has 16 bits, the goal may be at most 50.
    pub fn positions(&self) -> Option<usize> {
        let goal = self.indexed_goal()?;
        positions_below(goal, goal).try_into().ok()
    }

    #[inline]
    pub(crate) fn indexed_goal(&self) -> Option<u32> {
        let goal = match self.win() {
            Win::Hold | Win::Reach => self.goal(),
            Win::Duel | Win::Round | Win::LastTurn | Win::FixedRounds => None,
        };
        goal.filter(|&goal| goal <= MAX_INDEXED_GOAL && self.players() == 2 && !self.has_memory())
    }
}

/// In how many positions the mover has less than `own`.
#[inline]
fn positions_below(own: u32, goal: u32) -> u32 {
    goal * (own * (2 * goal + 1 - own) / 2)
}
