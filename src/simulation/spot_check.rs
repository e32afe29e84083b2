//! Catching a bot that is not a pure function, before a simulation relies on it.

use alloc::vec::Vec;

use super::SimulationError;
use crate::dice::SeededDice;
use crate::game::Game;
use crate::play::PlayError;
use crate::strategy::{Bot, BotFn, Given, Sight};

/// Enough that a bot which errs once in a hundred answers all but never slips through.
const STEPS: usize = 2048;

/// Plays some steps from `start`, so that every question is one that can come up. Then it asks
/// them again in reverse order, since a closure that counts would count the same way twice.
pub(super) fn play_and_ask_again(start: &Game, bots: &[Given<'_>]) -> Result<(), SimulationError> {
    // The crate's own strategies need no check.
    if bots.iter().all(|bot| bot.sight() != Sight::Everything) {
        return Ok(());
    }
    let ask = |game: &Game, throws: u32| {
        let bot = bots[game.turn().seat()];
        bot.hold_probability(game, throws.min(bot.counts_to()))
    };
    let first = (*start, start.assumed_throws());
    let ((mut game, mut throws), mut dice, mut answers) = (first, SeededDice::new(0), Vec::new());
    for _ in 0..STEPS {
        let answer = if game.can_hold() { ask(&game, throws) } else { 0.0 };
        answers.extend(game.can_hold().then_some((game, throws, answer)));
        let action = game.ask_bot(&BotFn::new(0, |_, _| answer), 0, &mut dice);
        match action.and_then(|action| Ok(game.act(action, &mut dice)?)) {
            Ok(event) if event.winner.is_none() => {
                throws = if event.turn_over { 0 } else { throws + 1 }
            }
            Err(PlayError::BadProbability) => return Err(SimulationError::BadProbability),
            _ => (game, throws) = first,
        }
    }
    let is_same = answers.iter().rev().all(|(game, throws, answer)| ask(game, *throws) == *answer);
    if is_same { Ok(()) } else { Err(SimulationError::Impure) }
}
