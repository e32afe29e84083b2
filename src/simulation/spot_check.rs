//! Catching a bot that is not a pure function, before tables are made from its answers.

use alloc::vec::Vec;
use core::iter;

use super::SimulationError;
use crate::dice::{DieSource, ScriptedDice, SeededDice};
use crate::game::{Event, Game};
use crate::play::PlayError;
use crate::strategy::{Bot, Sight};

/// Enough that a bot which errs once in a hundred answers all but never slips through.
const FACES: usize = 2048;

/// Plays from `start`, so that every position is one that can come up. Then it asks about them in
/// that order and in reverse, since a closure that counts would count the same way twice.
pub(super) fn seem_pure(start: &Game, bots: &[&dyn Bot]) -> Result<bool, SimulationError> {
    // The crate's own bots need no check.
    if bots.iter().all(|bot| bot.__bot_insight().sight() != Sight::Everything) {
        return Ok(true);
    }
    let (mut source, mut coin, mut choices) = (SeededDice::new(0), SeededDice::new(1), Vec::new());
    let faces = iter::from_fn(|| source.roll(start.rules().sides()).ok());
    let mut dice = ScriptedDice::new(faces.take(FACES));
    for _ in 0..FACES {
        let mut at = *start;
        let note = |event: Event| {
            choices.extend(at.can_hold().then_some(at));
            at.apply(event.step).ok();
        };
        match { *start }.play_turns(|seat| bots[seat], None, u32::MAX, &mut dice, &mut coin, note) {
            Ok(()) => {}
            Err(PlayError::BadProbability) => return Err(SimulationError::BadProbability),
            Err(_) => break,
        }
    }
    let ask = |game: &Game| {
        let bot = bots[game.turn().seat()];
        bot.hold_probability(game, game.throws_for(bot, None))
    };
    let answers: Vec<f64> = choices.iter().map(ask).collect();
    Ok(choices.iter().rev().map(ask).eq(answers.into_iter().rev()))
}
