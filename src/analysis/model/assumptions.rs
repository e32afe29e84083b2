//! What the solver assumes about the rules.
//!
//! It cannot afford to step through `Game` at every throw, so even its general path
//! relies on these:
//!
//! 1. What a throw does depends only on the throw and the phase, and every throw that does not end
//!    the turn raises its total.
//! 2. In a phase that allows a hold, one that is legal at some total is legal at every higher one.
//!    Once a total wins, every higher one does.
//! 3. A turn changes no score but the mover's, and hands over to the next seat. What follows
//!    depends only on that score, unless the turn loses the game.
//! 4. Scores recur only below the goal, and only by a bust or by a wipe to 0.
//!
//! Three things guard them. `Shortcuts::of` stops the build at a new field, `Win` or kind of
//! clause. `Model::of` makes every throw in every phase at the edges of a game, and refuses rules
//! that break them there. And properties compare the solver with one that knows only `Game::apply`.

use super::error::{AnalysisError, Result};
use super::odds::Odds;
use super::probe::{self, Seen};
use crate::game::{Game, Step};
use crate::rules::{Effect, MAX_PLAYERS, Pattern, Rules, Throw, Verdict, Win};

/// Rules that the solver has opted in to.
#[derive(Clone)]
pub struct Model {
    rules: Rules,
    odds: Odds,
    shortcuts: Shortcuts,
}

/// Which fast paths are valid.
#[derive(Clone, Copy, Default)]
pub struct Shortcuts {
    /// Only the order of the seats matters, so that one table of values serves all of them.
    pub rotation: bool,
    /// A turn depends only on the threshold at which it stops, so its ends can be cached.
    pub threshold_cache: bool,
    /// `turn/planner.rs` can find the best play.
    pub planner: bool,
    /// `turn/safe_lead.rs` can shorten turns.
    pub safe_lead: bool,
    /// `finite/duel.rs` can find the best play.
    pub duel: bool,
}

impl Shortcuts {
    fn of(rules: Rules, odds: &Odds) -> Self {
        // No `..` and no `_ =>`: a new rule must stop the build here.
        let Rules {
            goal: _,
            rounds: _,
            open,
            safe: _,
            players,
            dice: _,
            sides: _,
            win,
            clauses: _,
            weights: _,
            points: _,
            lookup: _,
        } = rules;
        let (mut forces_rolls, mut consoles) = (false, false);
        for clause in rules.clauses() {
            use Pattern::{All, Any, Doubles, Else, Sum, Twice};
            let (Any(_) | All(_) | Doubles | Sum(_) | Else | Twice(_)) = clause.pattern();
            match clause.verdict() {
                Verdict::PlusAgain(_) | Verdict::TimesAgain(_) => forces_rolls = true,
                Verdict::BustPlus(_) => consoles = true,
                Verdict::Plus(_) | Verdict::Times(_) => {}
                Verdict::Bust | Verdict::Wipe | Verdict::Bank | Verdict::Lose => {}
            }
        }
        let holds_freely = open == 0 && !forces_rolls;
        let basic = Self { threshold_cache: holds_freely, ..Self::default() };
        // The others know of only one phase.
        let safe_lead = odds.has_one_phase();
        let is_plain = holds_freely && odds.has_one_phase() && !consoles;
        // With three or more seats, wipes can call for choices to be frozen,
        // which only the general path can do.
        let planner = is_plain && (players == 2 || (players > 2 && !rules.has_wipe()));
        match win {
            Win::Hold | Win::Reach => Self { rotation: true, planner, ..basic },
            Win::Round => Self { safe_lead, ..basic },
            Win::LastTurn => Self { rotation: true, safe_lead, ..basic },
            Win::FixedRounds => Self { planner: is_plain, ..basic },
            Win::Duel => Self { duel: is_plain, ..basic },
        }
    }
}

impl Model {
    pub fn of(rules: Rules) -> Result<Self> {
        let odds = Odds::of(rules);
        // A starter who banked 0 would bring the start of a duel back.
        if rules.win() == Win::Duel && odds.can_bank() {
            return Err(AnalysisError::UnsupportedRules);
        }
        let goal = rules.recurring_scores() as u32;
        let near_goal = goal.saturating_sub(1);
        for (own, total) in [(0, 0), (0, 1), (0, near_goal), (near_goal, 0), (near_goal, goal)] {
            let mut game = Game::starting(rules, [0; MAX_PLAYERS], 0).with_score(0, own);
            for &phase in
                odds.groups().iter().flat_map(|group| group.open.iter().chain(&group.closed))
            {
                if total > 0 {
                    game.set_turn(total, phase);
                }
                let is_modelled = |(throw, _)| plays_as_assumed(game, throw, &odds) == Some(true);
                if game.phase() == phase && !game.wins_at_once() && !rules.throws().all(is_modelled)
                {
                    return Err(AnalysisError::UnsupportedRules);
                }
            }
        }
        Ok(Self { rules, shortcuts: Shortcuts::of(rules, &odds), odds })
    }

    #[cfg(test)]
    pub fn without_shortcuts(self) -> Self {
        Self { shortcuts: Shortcuts::default(), ..self }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    #[inline]
    pub fn shortcuts(&self) -> Shortcuts {
        self.shortcuts
    }
}

/// Whether `throw` takes `game` to where the solver expects it, from what it does far from the goal.
fn plays_as_assumed(game: Game, throw: Throw, odds: &Odds) -> Option<bool> {
    let (total, mut expected, mut played) = (game.turn().total(), game, game);
    played.apply(Step::Throw(throw)).ok()?;
    match probe::see(probe::position(game.rules, game.phase()), throw)? {
        Seen::Scores { points: 0, .. } => return Some(false),
        Seen::Scores { points, next } => expected.set_turn(total + points, next),
        Seen::Ends { effect: Effect::Bank, .. } => expected = game.ended(Effect::Bank, total),
        Seen::Ends { effect, consolation } => expected = game.ended(effect, consolation),
    }
    if expected.winner().is_none() && expected.wins_at_once() {
        expected.end_turn(Effect::Bank);
    }
    let may_hold = odds.choice(&played).is_some() && played.turn().total() >= played.lowest_hold();
    Some(played == expected && played.can_hold() == may_hold)
}
