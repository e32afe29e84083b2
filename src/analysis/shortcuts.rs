//! The rules for which each fast path of analysis is valid. Under all others, the
//! general path learns what it needs from `Game`.

use super::odds::Odds;
use crate::rules::{Rules, Win};

#[derive(Clone, Copy, Default)]
pub(super) struct Shortcuts {
    /// Only the order of the seats matters, so that one table of values serves all of them.
    pub rotation: bool,
    /// A turn depends only on the threshold at which it stops, so its ends can be cached.
    pub threshold_cache: bool,
    /// `planner.rs` can find the best play.
    pub planner: bool,
    /// Past the goal the mover may always hold, and among best players a higher lead is
    /// never worse, so `safe_lead.rs` can shorten their turns.
    pub safe_lead: bool,
    /// `duel.rs` can find the best play.
    pub duel: bool,
}

impl Shortcuts {
    pub fn of(rules: Rules, odds: &Odds) -> Self {
        // No `..` and no `_ =>`: a new rule must stop the build here.
        let Rules {
            goal: _,
            open,
            players,
            dice: _,
            sides: _,
            win,
            clauses: _,
            weights: _,
            points: _,
            lookup: _,
        } = rules;
        let forces_rolls = rules.has_forced_roll();
        let holds_freely = open == 0 && !forces_rolls;
        let none = Self::default();
        match win {
            Win::Hold | Win::Reach => Self {
                rotation: true,
                threshold_cache: holds_freely,
                // With three or more seats, wipes can call for choices to be frozen,
                // which only the general path can do.
                planner: holds_freely && (players == 2 || (players > 2 && !odds.has_wipes())),
                ..none
            },
            Win::Round => Self { threshold_cache: holds_freely, safe_lead: !forces_rolls, ..none },
            Win::Duel => Self { threshold_cache: holds_freely, duel: holds_freely, ..none },
        }
    }
}
