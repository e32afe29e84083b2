//! What the solver assumes about the rules.
//!
//! It cannot afford to step through `Game` at every throw, so even its general path
//! relies on these:
//!
//! 1. A throw's effect depends on the throw alone. The turn total, and whether a roll is
//!    forced, are all the state that a turn has.
//! 2. Once a hold is legal at some total, it is at every higher one, unless a roll is forced.
//!    Once a total wins, every higher one does.
//! 3. A turn changes no score but the mover's, and hands over to the next seat. What follows
//!    depends only on that score, unless the turn loses the game.
//! 4. Scores recur only below the goal, and only by a bust or by a wipe to 0.
//!
//! Three things guard them. `Shortcuts::of` stops the build at a new field, `Win` or kind of
//! clause. `Model::of` tries every throw at the edges of a game, and refuses rules that break
//! them there. And properties compare the solver with one that knows only `Game::apply`.

use super::error::{AnalysisError, Result};
use super::odds::Odds;
use crate::game::Game;
use crate::rules::{Effect, MAX_PLAYERS, Outcome, Phase, Rules, Verdict, Win};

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
    /// Past the goal the mover may always hold, so `turn/safe_lead.rs` can shorten turns.
    pub safe_lead: bool,
    /// `finite/duel.rs` can find the best play.
    pub duel: bool,
}

impl Shortcuts {
    fn of(rules: Rules) -> Self {
        // No `..` and no `_ =>`: a new rule must stop the build here.
        let Rules {
            goal: _,
            rounds: _,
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
        let (mut forces_rolls, mut consoles) = (false, false);
        for clause in rules.clauses() {
            match clause.verdict() {
                Verdict::PlusAgain(_) | Verdict::TimesAgain(_) => forces_rolls = true,
                Verdict::BustPlus(_) => consoles = true,
                Verdict::Plus(_) | Verdict::Times(_) => {}
                Verdict::Bust | Verdict::Wipe | Verdict::Bank | Verdict::Lose => {}
            }
        }
        let holds_freely = open == 0 && !forces_rolls;
        let basic = Self { threshold_cache: holds_freely, ..Self::default() };
        // With three or more seats, wipes can call for choices to be frozen,
        // which only the general path can do.
        let planner =
            holds_freely && !consoles && (players == 2 || (players > 2 && !rules.has_wipe()));
        match win {
            Win::Hold | Win::Reach => Self { rotation: true, planner, ..basic },
            Win::Round => Self { safe_lead: !forces_rolls, ..basic },
            Win::LastTurn => Self { rotation: true, safe_lead: !forces_rolls, ..basic },
            Win::FixedRounds => Self { planner: holds_freely && !consoles, ..basic },
            Win::Duel => Self { duel: holds_freely, ..basic },
        }
    }
}

impl Model {
    pub fn of(rules: Rules) -> Result<Self> {
        let odds = Odds::of(rules);
        let goal = rules.recurring_scores() as u32;
        let near_goal = goal.saturating_sub(1);
        for (own, total) in [(0, 0), (0, 1), (0, near_goal), (near_goal, 0), (near_goal, goal)] {
            let mut scores = [0; MAX_PLAYERS];
            scores[0] = own;
            let mut game = Game::starting(rules, scores, 0);
            game.set_turn(total, Phase::Free);
            let is_modelled = |(outcome, _)| plays_as_assumed(game, outcome);
            if !game.wins_at_once() && !odds.outcomes().all(is_modelled) {
                return Err(AnalysisError::UnsupportedRules);
            }
        }
        Ok(Self { rules, shortcuts: Shortcuts::of(rules), odds })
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

/// Whether a throw with this outcome takes `game` to where the solver expects it.
fn plays_as_assumed(game: Game, outcome: Outcome) -> bool {
    let (total, mut expected, mut played) = (game.turn().total(), game, game);
    played.resolve(outcome);
    match outcome.effect {
        Effect::Score(points) => expected.set_turn(total + points, outcome.phase),
        Effect::Bank => expected = game.ended(Effect::Bank, total),
        forfeit => expected = game.ended(forfeit, outcome.consolation.into()),
    }
    if expected.winner().is_none() && expected.wins_at_once() {
        expected.end_turn(Effect::Bank);
    }
    let may_hold = played.phase() == Phase::Free && played.turn().total() >= played.lowest_hold();
    played == expected && played.can_hold() == may_hold
}
