//! What all answers do with the position that they are asked about.

use alloc::vec::Vec;
use core::mem;

use crate::analysis::model::{AnalysisError, Result};
use crate::game::{Action, Game};
use crate::rules::Rules;

/// Above this mean, rounding could reach the error bound.
const MAX_MEAN_TURNS: f64 = 100_000.0;

/// Whether `game` has a winner. It fails unless the game is under `rules`.
pub fn is_over(rules: &Rules, game: &Game) -> Result<bool> {
    if game.rules == *rules {
        Ok(game.winner().is_some())
    } else {
        Err(AnalysisError::OtherRules(*rules))
    }
}

/// Fails unless `game` is in progress under `rules`.
pub fn check_in_play(rules: &Rules, game: &Game) -> Result<()> {
    if is_over(rules, game)? { Err(AnalysisError::GameOver) } else { Ok(()) }
}

/// Turns the chances of the mover and the seats after it into those of all seats in order.
/// A missing seat gets `1 - sum`. In a finished game the mover is the winner, so `[1.0]` serves.
pub fn by_seat(from_mover: &[f64], game: &Game) -> Vec<f64> {
    let mut chances = Vec::with_capacity(game.rules.players());
    chances.extend(from_mover);
    chances.resize(game.rules.players(), 1.0 - from_mover.iter().sum::<f64>());
    chances.rotate_right(game.turn().seat());
    chances.iter_mut().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
    chances
}

/// Scales the chances of all but one `seat` so that the whole adds up to 1.
pub fn share_the_rest(chances: &mut [f64], seat: usize) {
    let kept = mem::take(&mut chances[seat]);
    if chances.iter().all(|&chance| chance == 0.0) {
        // The seat is all but sure to win, so it does not matter who gets the rest.
        chances[(seat + 1) % chances.len()] = 1.0;
    }
    let sum: f64 = chances.iter().sum();
    chances.iter_mut().for_each(|chance| *chance = *chance / sum * (1.0 - kept));
    chances[seat] = kept;
}

/// The action that needs no values: a roll where a hold is not legal or gives up the game,
/// and a hold that wins.
#[inline]
pub fn obvious_action(game: &Game) -> Option<Action> {
    if !game.can_hold() || game.hold_concedes() {
        return Some(Action::Roll);
    }
    game.winning_total().filter(|&winning| game.turn().total() >= winning).map(|_| Action::Hold)
}

/// The total to hold at in the last turn of the game, where every action is obvious.
pub fn last_threshold(game: &Game) -> Option<u32> {
    game.is_last_round().then(|| game.winning_total())?
}

pub fn checked_turns(mean: f64) -> Result<f64> {
    if mean <= MAX_MEAN_TURNS { Ok(mean) } else { Err(AnalysisError::Unsettled) }
}
