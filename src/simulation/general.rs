//! The general path: one game at a time, throw by throw, through `Game`'s own transitions.

use core::array;

use rand_core::Rng;

use super::sampler::{self, Cells, Remainder};
use super::{Simulation, Tally};
use crate::analysis::model::Odds;
use crate::game::{Action, Game};
use crate::play::GAME_STEP_LIMIT;
use crate::rules::{Effect, Outcome, Phase};
use crate::strategy::{Bot, Given, Seal, probability};

/// How many throws are drawn at a time.
const THROWS: usize = 256;
/// The code of a throw that busts. One that does nothing but score has its points for a code.
const BUST: i32 = 0;

/// The distribution of the outcome of one throw.
#[derive(Clone)]
pub(super) struct Outcomes {
    /// For each cell. A negative code is `!cell`, for an outcome that has to be looked up.
    codes: Cells<i32>,
    cells: Cells<Option<Outcome>>,
    remainder: Remainder<Outcome>,
}

/// The randomness of one batch.
pub(super) struct Stream<'a, R> {
    pub rng: R,
    outcomes: &'a Outcomes,
    /// Throws that have been drawn ahead, so that the processor sees a bust at once.
    codes: [i32; THROWS],
    used: usize,
    /// How many more the present game may draw.
    throws_left: usize,
}

impl Outcomes {
    pub fn new(odds: &Odds) -> Self {
        let (cells, remainder) = sampler::split(odds.outcomes(), None);
        let codes = array::from_fn(|cell| match cells[cell] {
            Some(Outcome { effect: Effect::Score(points), phase: Phase::Free, .. }) => {
                points as i32
            }
            Some(Outcome { effect: Effect::Bust, consolation: 0, .. }) => BUST,
            _ => !(cell as i32),
        });
        Self { codes, cells, remainder }
    }
}

impl<'a, R: Rng> Stream<'a, R> {
    pub fn new(rng: R, outcomes: &'a Outcomes) -> Self {
        Self { rng, outcomes, codes: [BUST; THROWS], used: THROWS, throws_left: 0 }
    }

    /// Rolls, and plays on to the end of the turn. `holds` is given the throws made in this call.
    /// The result is `None` if `holds` gives `None`, or if the game runs out of throws.
    #[inline(always)]
    fn roll_on(
        &mut self,
        game: &mut Game,
        holds: impl Fn(&Game, u32, &mut R) -> Option<bool>,
    ) -> Option<()> {
        let mut throws = 0;
        loop {
            let Some(&code) = self.codes.get(self.used) else {
                self.draw_ahead()?;
                continue;
            };
            self.used += 1;
            throws += 1;
            // The common outcomes each get their own copy of the transition, as a constant.
            if code > BUST {
                if game.resolve(Effect::Score(code as u32).into()) {
                    return Some(());
                } else if game.can_hold() && holds(game, throws, &mut self.rng)? {
                    break;
                }
            } else if code == BUST {
                game.end_turn(Effect::Bust);
                return Some(());
            } else if self.other_throw(game, !code as usize) {
                return Some(());
            } else if game.can_hold() && holds(game, throws, &mut self.rng)? {
                break;
            }
        }
        game.end_turn(Effect::Bank);
        Some(())
    }

    /// Plays the rest of any turn for any bot. It fails as `roll_on` does, or if the bot gives
    /// no probability.
    #[inline(never)]
    fn play_bot(&mut self, game: &mut Game, bot: &Given<'_>) -> Option<()> {
        let (earlier_throws, counts_to) = (game.assumed_throws(), bot.counts_to());
        let holds = |at: &Game, throws: u32, rng: &mut R| {
            let hold =
                probability(bot.hold_probability(at, counts_to.min(earlier_throws + throws)))?;
            // The upper 53 bits make a uniform number from 0 to just below 1.
            let mut uniform = || (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
            Some(hold == 1.0 || (hold > 0.0 && uniform() < hold))
        };
        if game.can_hold() && holds(game, 0, &mut self.rng)? {
            game.end_turn(Effect::Bank);
            return Some(());
        }
        self.roll_on(game, holds)
    }

    /// Says whether the throw ended the turn.
    #[cold]
    fn other_throw(&mut self, game: &mut Game, cell: usize) -> bool {
        let Outcomes { cells, remainder, .. } = self.outcomes;
        game.resolve(cells[cell].unwrap_or_else(|| remainder.draw(&mut self.rng)))
    }

    #[cold]
    fn draw_ahead(&mut self) -> Option<()> {
        self.throws_left = self.throws_left.checked_sub(THROWS)?;
        let mut cells = [0; THROWS];
        self.rng.fill_bytes(&mut cells);
        let codes = &self.outcomes.codes;
        self.codes.iter_mut().zip(cells).for_each(|(code, cell)| *code = codes[usize::from(cell)]);
        self.used = 0;
        Some(())
    }
}

impl Simulation<'_> {
    /// Plays `game` on for at most this many turns, and counts it.
    pub(super) fn play_game(
        &self,
        game: &mut Game,
        turns: u32,
        stream: &mut Stream<'_, impl Rng>,
        tally: &mut Tally,
    ) {
        let mut played = 0;
        stream.throws_left = GAME_STEP_LIMIT as usize;
        while played < turns && game.winner().is_none() {
            played += 1;
            let bot = &self.strategies[game.turn().seat()];
            let open = self.has_thresholds.then(|| bot.open_totals(game, Seal)).flatten();
            let turn = match (open.filter(|open| open.is_empty()), bot) {
                _ if game.turn().total() > 0 => stream.play_bot(game, bot),
                (Some(open), _) => {
                    stream.roll_on(game, |at, _, _| Some(at.turn().total() >= open.end))
                }
                (None, &Given::Strategy(strategy)) => {
                    stream.roll_on(game, |at, _, _| Some(strategy.decide(at) == Action::Hold))
                }
                (None, Given::Bot(_)) => stream.play_bot(game, bot),
            };
            if turn.is_none() {
                break;
            }
        }
        tally.turns += u64::from(played);
        match game.winner() {
            Some(winner) => tally.wins[winner] += 1,
            None => tally.unfinished += 1,
        }
    }
}
