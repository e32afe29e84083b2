//! Backward induction over one turn, from high totals to low. This is the general path.

use alloc::vec::Vec;
use core::ops::{Add, Mul};

use crate::analysis::model::Odds;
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
/// `forfeits` is the sum of probability times value over the throws that forfeit, and `bank`
/// gives the value of banking a total. `holds` is shown each choice below `horizon`, with its
/// total and the values of holding and of rolling, and makes it. `values` is scratch space.
#[inline(always)]
pub fn roll_value<T: Copy + Add<Output = T> + Mul<f64, Output = T>>(
    game: &Game,
    odds: &Odds,
    horizon: u32,
    (forfeits, bank): (T, impl Fn(u32) -> T),
    values: &mut Vec<T>,
    mut holds: impl FnMut(u32, T, T) -> bool,
) -> T {
    let (first, phases) = (game.turn().total(), odds.phases());
    let (first_choice, automatic) = (game.first_choice(), game.automatic_total());
    debug_assert!(first <= horizon && automatic.is_none_or(|winning| horizon <= winning.max(1)));

    // From the horizon on all totals are alike, so a throw that forces another leads back
    // to the same choice: roll = (forfeits + P(stop) * hold) / (1 - P(forced)).
    let (top, top_hold) = ((horizon - first) as usize, bank(horizon));
    let wins = automatic == Some(horizon);
    let stopping = odds.scoring().iter().filter(|score| wins || !score.phase.is_forced());
    let stop: f64 = stopping.map(|score| score.chance).sum();
    let mut roll = (forfeits + top_hold * (odds.bank() + stop)) * (1.0 / (odds.ending() + stop));
    values.resize(values.len().max((top + 1) * phases), roll);

    // A total has the value of its free phase, and then that of its forced one if there is any.
    let values = &mut values[..(top + 1) * phases];
    values[top * phases + phases - 1] = if wins { top_hold } else { roll };
    values[top * phases] = top_hold;
    for total in (first..horizon).rev() {
        let (gained, hold) = ((total - first) as usize, bank(total));
        let (onward, last) = (&mut values[gained * phases..], (top - gained) * phases);
        roll = odds.scoring().iter().fold(forfeits + hold * odds.bank(), |sum, score| {
            sum + onward[score.offset.min(last + score.phase as usize)] * score.chance
        });
        onward[phases - 1] = roll;
        onward[0] = if total >= first_choice && holds(total, hold, roll) { hold } else { roll };
    }
    roll
}

/// The same for plain numbers. `banks` has the value of banking each total, from the
/// present one to the horizon.
pub fn plain_roll_value(
    game: &Game,
    odds: &Odds,
    forfeits: f64,
    banks: &[f64],
    holds: impl FnMut(u32, f64, f64) -> bool,
) -> f64 {
    let first = game.turn().total();
    let (horizon, bank) =
        (first + (banks.len() - 1) as u32, |total| banks[(total - first) as usize]);
    roll_value(game, odds, horizon, (forfeits, bank), &mut Vec::new(), holds)
}
