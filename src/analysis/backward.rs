//! Backward induction over one turn, from high totals to low. This is the general
//! path: it asks `Game` about every total.

use alloc::vec::Vec;
use core::ops::{Add, Mul};

use super::error::Result;
use super::odds::Odds;
use crate::game::Game;
use crate::rules::{Effect, Phase};

/// The turn total from which the best player is known to hold. `overshoot` is a
/// gain that one turn all but never makes.
#[inline]
pub(super) fn horizon(game: &Game, overshoot: u32) -> u32 {
    let total = game.turn().total();
    // Nobody catches up with a score that is `overshoot` past the goal.
    let safe = (game.rules.recurring_scores() as u32 + overshoot).saturating_sub(game.own_score());
    let needed = game.winning_total().unwrap_or_else(|| safe.max(game.target_total().unwrap_or(0)));
    // A position that was set up by hand can need any total, far out of reach.
    needed.min(safe.max(total.saturating_add(overshoot))).max(total)
}

/// The value of rolling in `game`. `T` is a plain number or a `Linear`.
///
/// `end_value` gives the value of ending the turn with an effect, at the total that it is
/// shown. `holds` is shown each choice below `horizon`, with the values of holding and of
/// rolling, and makes it. `values` is scratch space.
#[inline(always)]
pub(super) fn roll_value<T: Copy + Add<Output = T> + Mul<f64, Output = T>>(
    game: &Game,
    odds: &Odds,
    horizon: u32,
    values: &mut Vec<T>,
    mut end_value: impl FnMut(&Game, Effect) -> Result<T>,
    mut holds: impl FnMut(&Game, T, T) -> bool,
) -> Result<T> {
    let (first, phases) = (game.turn().total(), odds.phases);
    let (automatic, conceding) = (game.automatic_total(), game.conceding_totals());
    let (mut at, top) = (*game, (horizon - first) as usize);
    at.set_turn(horizon, Phase::Free);
    let top_hold = end_value(&at, Effect::Bank)?;
    let mut forfeits = top_hold * 0.0;
    for &(effect, chance) in &odds.forfeits {
        forfeits = forfeits + end_value(&at, effect)? * chance;
    }

    // From the horizon on all totals are alike, so a throw after which the mover cannot stop
    // leads back to the same choice: roll = (forfeits + P(stop) * hold) / (1 - P(go on)).
    let mut can_stop = |phase| {
        at.set_turn(horizon, phase);
        at.wins_at_once() || at.can_hold()
    };
    let stopping = odds.scoring.iter().filter(|score| can_stop(score.phase));
    let stop = stopping.fold(0.0, |sum, score| sum + score.chance);
    let mut roll = (forfeits + top_hold * (odds.bank + stop)) * (1.0 / (odds.ending() + stop));
    values.resize(values.len().max((top + 1) * phases), roll);
    for (value, phase) in values[top * phases..][..phases].iter_mut().zip(Phase::ALL) {
        *value = if can_stop(phase) { top_hold } else { roll };
    }

    let values = &mut values[..(top + 1) * phases];
    for total in (first..horizon).rev() {
        let (gained, concedes) = ((total - first) as usize, conceding.contains(&total));
        let wins = automatic.is_some_and(|winning| total >= winning);
        at.set_turn(total, Phase::Free);
        // The value of banking can be costly to find, so it is left out where it is not used.
        let has_choice = at.can_hold() && !concedes;
        let hold = if has_choice || wins || odds.bank > 0.0 {
            end_value(&at, Effect::Bank)?
        } else {
            roll
        };
        let (onward, last) = (&mut values[gained * phases..], top - gained);
        roll = odds.scoring.iter().fold(forfeits + hold * odds.bank, |sum, score| {
            sum + onward[last.min(score.points) * phases + score.phase as usize] * score.chance
        });
        for (value, phase) in onward[..phases].iter_mut().zip(Phase::ALL) {
            at.set_turn(total, phase);
            let stops = wins || (has_choice && at.can_hold() && holds(&at, hold, roll));
            *value = if stops { hold } else { roll };
        }
    }
    Ok(roll)
}
