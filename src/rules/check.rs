//! Whether settings and clauses, each within its range, make a game together.

use super::clause::{Effect, Outcome, Verdict};
use super::{MAX_THROWS, Rules, RulesError, Throw, Win};
use crate::text::Excerpt;

pub(super) fn check(rules: &Rules) -> Result<(), RulesError> {
    if u32::from(rules.sides).pow(rules.dice.into()) > MAX_THROWS {
        return Err(RulesError::TooManyThrows);
    }
    rules.weight_of_die().checked_pow(rules.dice.into()).ok_or(RulesError::TooMuchWeight)?;
    check_clauses(rules).and_then(|()| check_playable(rules))
}

fn check_clauses(rules: &Rules) -> Result<(), RulesError> {
    let deciding_clause = |(throw, _)| rules.clauses().position(|clause| clause.matches(throw));
    for (index, clause) in rules.clauses().enumerate() {
        use Verdict::{Bank, Bust, BustPlus, Plus, PlusAgain, Times, TimesAgain, Wipe};
        match clause.1 {
            Plus(0) | Times(0) | PlusAgain(0) | TimesAgain(0) | BustPlus(0) => {
                return Err(RulesError::Points(clause.0));
            }
            Bust | BustPlus(_) | Wipe | Bank | PlusAgain(_) | TimesAgain(_)
                if rules.win == Win::Duel =>
            {
                return Err(RulesError::ClauseInDuel(Excerpt::of(clause)));
            }
            _ => {}
        }
        if !rules.throws().filter_map(deciding_clause).any(|deciding| deciding == index) {
            return Err(RulesError::DeadClause(Excerpt::of(clause)));
        }
    }
    Ok(())
}

fn check_playable(rules: &Rules) -> Result<(), RulesError> {
    let scores = |(throw, _)| matches!(rules.outcome(throw).effect, Effect::Score(_));
    let lets_bank = |(throw, _)| {
        matches!(
            rules.outcome(throw),
            Outcome { effect: Effect::Score(_) | Effect::Bank, forces_roll: false, .. }
                | Outcome { consolation: 1.., .. }
        )
    };
    let scores_zero = |&(throw, _): &(Throw, u32)| rules.outcome(throw).effect == Effect::Score(0);
    if let Some((throw, _)) = rules.throws().find(scores_zero) {
        Err(RulesError::ScoresZero(throw))
    } else if !rules.throws().any(scores) {
        Err(RulesError::NothingScores)
    } else if rules.throws().all(scores) {
        Err(RulesError::NothingEndsTurn)
    } else if rules.win != Win::Reach && !rules.throws().any(lets_bank) {
        Err(RulesError::NothingBanks)
    } else if rules.has_losing_throw() && rules.players != 2 {
        // This covers duels too, since only `lose` can end their turns.
        Err(RulesError::NeedsTwoPlayers)
    } else {
        Ok(())
    }
}
