//! Whether settings and clauses, each within its range, make a game together.

use super::clause::{Effect, Outcome, Verdict};
use super::{MAX_THROWS, Pattern, Rules, RulesError, Throw, Win};
use crate::text::Excerpt;

pub(super) fn check(rules: &Rules) -> Result<(), RulesError> {
    if u32::from(rules.sides).pow(rules.dice.into()) > MAX_THROWS {
        return Err(RulesError::TooManyThrows);
    }
    rules.weight_of_die().checked_pow(rules.dice.into()).ok_or(RulesError::TooMuchWeight)?;
    if rules.safe > 0 && rules.win == Win::Duel {
        return Err(RulesError::SafeInDuel);
    }
    if rules.clauses().filter(|clause| matches!(clause.0, Pattern::Twice(_))).count() > 1 {
        return Err(RulesError::SecondTwice);
    }
    check_clauses(rules).and_then(|()| check_playable(rules))
}

fn scores(outcome: Outcome) -> bool {
    matches!(outcome.effect, Effect::Score(_))
}

/// Each `(throw, after_face)` that can occur.
fn cases(rules: &Rules) -> impl Iterator<Item = (Throw, bool)> + Clone {
    let throws = rules.throws().map(|(throw, _)| throw);
    let goes_on = |throw: Throw| rules.safe > 0 || scores(rules.outcome(throw, false));
    let can_repeat = rules
        .twice_face()
        .is_some_and(|face| throws.clone().any(|throw| throw.shows(face) && goes_on(throw)));
    let repeated = throws.clone().take_while(move |_| can_repeat).map(|throw| (throw, true));
    throws.map(|throw| (throw, false)).chain(repeated)
}

fn check_clauses(rules: &Rules) -> Result<(), RulesError> {
    let deciding_clause =
        |(throw, after_face)| rules.clauses().position(|clause| clause.matches(throw, after_face));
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
        if !cases(rules).filter_map(deciding_clause).any(|deciding| deciding == index) {
            return Err(RulesError::DeadClause(Excerpt::of(clause)));
        }
    }
    Ok(())
}

fn check_playable(rules: &Rules) -> Result<(), RulesError> {
    let outcomes = cases(rules).map(|(throw, after_face)| rules.outcome(throw, after_face));
    let lets_bank = |outcome| {
        matches!(
            outcome,
            Outcome { effect: Effect::Score(_) | Effect::Bank, forces_roll: false, .. }
                | Outcome { consolation: 1.., .. }
        )
    };
    let scores_zero =
        |&(throw, after_face): &_| rules.outcome(throw, after_face).effect == Effect::Score(0);
    // Only a second throw can come after the face.
    let is_saved = |&(throw, after_face): &(Throw, bool)| {
        rules.safe > u8::from(after_face) && !scores(rules.outcome(throw, after_face))
    };
    let mut saved = cases(rules).filter(is_saved).map(|(throw, _)| throw);
    let can_bank = outcomes.clone().any(lets_bank) || saved.clone().next().is_some();
    if let Some((throw, _)) = cases(rules).find(scores_zero) {
        Err(RulesError::ScoresZero(throw))
    } else if let Some(throw) = saved.find(|&throw| rules.points_of(throw) == 0) {
        Err(RulesError::SafeScoresZero(throw))
    } else if !rules.throws().any(|(throw, _)| scores(rules.outcome(throw, false))) {
        Err(RulesError::NothingScores)
    } else if outcomes.clone().all(scores) {
        Err(RulesError::NothingEndsTurn)
    } else if rules.win != Win::Reach && !can_bank {
        Err(RulesError::NothingBanks)
    } else if rules.has_losing_throw() && rules.players != 2 {
        // This covers duels too, since only `lose` can end their turns.
        Err(RulesError::NeedsTwoPlayers)
    } else {
        Ok(())
    }
}
