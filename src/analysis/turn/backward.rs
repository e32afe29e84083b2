//! Backward induction over one turn, from high totals to low. This is the general path.

use alloc::vec::Vec;
use core::ops::{Add, Mul};

use crate::analysis::model::{Choice, Column, Group, Odds, Result};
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
pub fn roll_value<T: Copy + Default + Add<Output = T> + Mul<f64, Output = T>>(
    game: &Game,
    odds: &Odds,
    horizon: u32,
    (forfeit, bank): (impl Fn(usize) -> T, impl Fn(u32) -> T),
    scratch: &mut Vec<T>,
    mut holds: impl FnMut(Choice, T, T) -> bool,
) -> Result<T> {
    let (first, groups) = (game.turn().total(), odds.later_groups());
    let columns = odds.columns();
    let (first_choice, automatic) = (game.first_choice(), game.automatic_total());
    debug_assert!(first <= horizon && automatic.is_none_or(|winning| horizon <= winning.max(1)));
    let (top, top_hold) = ((horizon - first) as usize, bank(horizon));
    let of_one_throw =
        |group: &Group| weighed(group.odds.forfeits().iter().map(|end| end.chance), &forfeit);

    // What the forfeits add to a roll in each group, and then the values by total and column.
    scratch.resize(scratch.len().max(groups.len() + (top + 1) * columns), top_hold);
    let (forfeits, values) = scratch.split_at_mut(groups.len());
    let at_horizon = values[top * columns..].chunks_mut(Column::PER_GROUP);
    for ((group, forfeits), values) in groups.iter().zip(&mut *forfeits).zip(at_horizon) {
        *forfeits = of_one_throw(group);
        // From the horizon on all totals are alike, and the mover holds as soon as that is legal.
        values.fill(top_hold);
        if !group.closed.is_empty() && automatic != Some(horizon) {
            let run = &group.until_hold;
            values[0] = weighed(run.forfeits.iter().copied(), &forfeit) + top_hold * run.banks;
        }
    }
    let furthest = odds.most_points() * columns;
    let roll = |Group { odds, .. }: &Group, forfeits: T, hold: T, onward: &[T], last: usize| {
        let (throws, ended) = (odds.scoring().iter(), forfeits + hold * odds.bank());
        // A throw that passes the horizon lands on it. From most totals, none does.
        match last >= furthest {
            true => throws.fold(ended, |sum, score| sum + onward[score.offset] * score.chance),
            false => throws.fold(ended, |sum, score| {
                sum + onward[score.offset.min(last + score.next.index())] * score.chance
            }),
        }
    };
    for total in (first..horizon).rev() {
        let (gained, hold) = ((total - first) as usize, bank(total));
        let (onward, last) = (&mut values[gained * columns..], (top - gained) * columns);
        for (number, group) in groups.iter().enumerate().rev() {
            let roll = roll(group, forfeits[number], hold, onward, last);
            let has_choice = total >= first_choice && group.open.is_some();
            let holds = has_choice && holds(Choice { total, group: number as u32 }, hold, roll);
            onward[Column::new(number, false).index()] = roll;
            onward[Column::new(number, true).index()] = if holds { hold } else { roll };
        }
    }
    let number = odds.column(game)?.group();
    Ok(match &odds.groups()[number] {
        _ if top > 0 && number < groups.len() => values[Column::new(number, false).index()],
        group => roll(group, of_one_throw(group), bank(first), values, top * columns),
    })
}

/// The sum of each chance times the value with its index.
#[inline(always)]
fn weighed<T: Default + Add<Output = T> + Mul<f64, Output = T>>(
    chances: impl Iterator<Item = f64>,
    value: impl Fn(usize) -> T,
) -> T {
    chances.enumerate().fold(T::default(), |sum, (index, chance)| sum + value(index) * chance)
}

/// `roll_value` for plain numbers. `banks` has the value of banking each total, from the
/// present one to the horizon.
#[inline]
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
