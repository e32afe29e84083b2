//! The general path: one game at a time, throw by throw, through `Game`'s own transitions.

use alloc::boxed::Box;

use rand_core::Rng;

use super::sampler::{self, Cells, Remainder};
use super::{Simulation, Tally};
use crate::analysis::Odds;
use crate::game::{Action, Game};
use crate::play::GAME_STEP_LIMIT;
use crate::rules::{Effect, Outcome};

/// How many throws are drawn at a time. A loop that does only that is quicker, and the
/// processor sees a bust sooner if it is already in memory.
const DRAWN_AHEAD: usize = 64;

/// The distribution of the outcome of one throw.
#[derive(Clone)]
pub(super) struct Outcomes {
    cells: Box<Cells<Option<Outcome>>>,
    remainder: Remainder<Outcome>,
}

/// The randomness of one batch.
pub(super) struct Stream<R> {
    pub rng: R,
    ahead: [Outcome; DRAWN_AHEAD],
    used: usize,
}

impl Outcomes {
    pub fn new(odds: &Odds) -> Self {
        let scores = odds.scores.iter().map(|score| {
            let effect = Effect::Score(score.points as u32);
            (Outcome { effect, phase: score.phase }, score.chance)
        });
        let ends = odds.forfeits.iter().copied().chain([(Effect::Bank, odds.bank)]);
        let ends = ends.filter(|end| end.1 > 0.0).map(|(effect, chance)| (effect.into(), chance));
        let (cells, remainder) = sampler::split(scores.chain(ends), None);
        Self { cells: Box::new(cells), remainder }
    }
}

impl<R: Rng> Stream<R> {
    pub fn new(rng: R) -> Self {
        Self { rng, ahead: [Effect::Bust.into(); DRAWN_AHEAD], used: DRAWN_AHEAD }
    }

    #[inline(always)]
    fn throw(&mut self, outcomes: &Outcomes) -> Outcome {
        if self.used >= DRAWN_AHEAD {
            self.draw_ahead(outcomes);
        }
        self.used += 1;
        self.ahead[(self.used - 1) % DRAWN_AHEAD]
    }

    #[inline(never)]
    fn draw_ahead(&mut self, outcomes: &Outcomes) {
        let mut bytes = [0; DRAWN_AHEAD];
        self.rng.fill_bytes(&mut bytes);
        for (outcome, byte) in self.ahead.iter_mut().zip(bytes) {
            let cell = outcomes.cells[usize::from(byte)];
            *outcome = cell.unwrap_or_else(|| outcomes.remainder.draw(&mut self.rng));
        }
        self.used = 0;
    }
}

impl Simulation<'_> {
    /// Plays `game` on for at most this many turns, and counts it.
    pub(super) fn play_game(
        &self,
        mut game: Game,
        turns: u32,
        stream: &mut Stream<impl Rng>,
        tally: &mut Tally,
    ) {
        let mut steps_left = GAME_STEP_LIMIT;
        for _ in 0..turns {
            if game.winner().is_some() {
                break;
            }
            tally.turns += 1;
            let strategy = self.strategies[game.turn().seat()];
            let played = game.run_turn(
                strategy,
                &mut steps_left,
                #[inline(always)]
                |game, action| match action {
                    Action::Roll => Ok(game.resolve(stream.throw(&self.outcomes))),
                    Action::Hold => Ok(game.resolve(Effect::Bank.into())),
                },
            );
            if played.is_err() {
                break;
            }
        }
        match game.winner() {
            Some(winner) => tally.wins[winner] += 1,
            None => tally.unfinished += 1,
        }
    }
}
