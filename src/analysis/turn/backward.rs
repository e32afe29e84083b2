//! Backward induction over one turn, from high totals to low. This is the general path.

use alloc::vec::Vec;
use core::ops::{Add, Mul};

use crate::analysis::model::{Choice, Group, KnownPhase, Odds, Result};
use crate::game::Game;

/// The turn total from which a best player is known to hold. `reach` is a gain that one
/// turn all but never makes, and is needed only where no total wins.
pub fn horizon(game: &Game, reach: u32) -> u32 {
    let total = game.turn().total();
    let safe = match game.round() {
        Some(_) => total.saturating_add(reach),
        // Nobody catches up with a score that is `reach` past the goal.
        None => (game.rules.recurring_scores() as u32 + reach).saturating_sub(game.own_score()),
    };
    let needed = game.winning_total().unwrap_or_else(|| safe.max(game.target_total().unwrap_or(0)));
    // A position that was set up by hand can need any total, far out of reach.
    needed.min(safe.max(total.saturating_add(reach))).max(total).max(1)
}

/// The value of rolling in `game`. `T` is a plain number or a `Linear`.
///
/// `forfeit` gives the value of each of `Odds::forfeits` by its index, and `bank` that of banking a
/// total. `holds` is shown each choice below `horizon`, with the values of holding and of rolling,
/// and makes it. `scratch` is room for the work.
#[inline(always)]
pub fn roll_value<T: Copy + Add<Output = T> + Mul<f64, Output = T>>(
    game: &Game,
    odds: &Odds,
    horizon: u32,
    (forfeit, bank): (impl Fn(usize) -> T, impl Fn(u32) -> T),
    scratch: &mut Vec<T>,
    mut holds: impl FnMut(Choice, T, T) -> bool,
) -> Result<T> {
    let (first, phases, groups) = (game.turn().total(), odds.phases(), odds.later_groups());
    let (first_choice, automatic) = (game.first_choice(), game.automatic_total());
    debug_assert!(first <= horizon && automatic.is_none_or(|winning| horizon <= winning.max(1)));
    let (top, top_hold) = ((horizon - first) as usize, bank(horizon));
    let of_forfeits = |chances: &mut dyn Iterator<Item = f64>| {
        chances
            .enumerate()
            .fold(top_hold * 0.0, |sum, (index, chance)| sum + forfeit(index) * chance)
    };
    let of_one_throw =
        |group: &Group| of_forfeits(&mut group.odds.forfeits().iter().map(|end| end.chance));

    // What the forfeits add to a roll in each group, and then the values by total and phase.
    scratch.resize(scratch.len().max(groups.len() + (top + 1) * phases), top_hold);
    let (forfeits, values) = scratch.split_at_mut(groups.len());
    for (group, forfeits) in groups.iter().zip(&mut *forfeits) {
        *forfeits = of_one_throw(group);
        // From the horizon on all totals are alike, and the mover holds as soon as that is legal.
        for &KnownPhase { index, slot, .. } in &group.phases {
            let run = &group.until_hold;
            values[top * phases + index] = match slot.is_some() || automatic == Some(horizon) {
                true => top_hold,
                false => of_forfeits(&mut run.forfeits.iter().copied()) + top_hold * run.banks,
            };
        }
    }
    let roll = |Group { odds, .. }: &Group, forfeits: T, hold: T, onward: &[T], last: usize| {
        odds.scoring().iter().fold(forfeits + hold * odds.bank(), |sum, score| {
            sum + onward[score.offset.min(last + score.next)] * score.chance
        })
    };
    for total in (first..horizon).rev() {
        let (gained, hold) = ((total - first) as usize, bank(total));
        let (onward, last) = (&mut values[gained * phases..], (top - gained) * phases);
        for (group, &forfeits) in groups.iter().zip(&*forfeits) {
            let roll = roll(group, forfeits, hold, onward, last);
            for &KnownPhase { phase, index, slot } in &group.phases {
                let holds = |slot| {
                    total >= first_choice && holds(Choice { total, phase, slot }, hold, roll)
                };
                onward[index] = if slot.is_some_and(holds) { hold } else { roll };
            }
        }
    }
    let (_, group) = odds.locate(game)?;
    Ok(roll(group, of_one_throw(group), bank(first), values, top * phases))
}

/// The same for plain numbers. `banks` has the value of banking each total, from the
/// present one to the horizon.
pub fn plain_roll_value(
    game: &Game,
    odds: &Odds,
    forfeit: impl Fn(usize) -> f64,
    banks: &[f64],
    holds: impl FnMut(Choice, f64, f64) -> bool,
) -> Result<f64> {
    let first = game.turn().total();
    let (horizon, bank) =
        (first + (banks.len() - 1) as u32, |total| banks[(total - first) as usize]);
    roll_value(game, odds, horizon, (forfeit, bank), &mut Vec::new(), holds)
}
