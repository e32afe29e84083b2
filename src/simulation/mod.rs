//! Win rates from many games between bots, under any rules.
//!
//! A [`Simulation`] plays the games, on one thread or many, and a [`Tally`] counts them. Use it
//! where the [`Solver`](crate::Solver) finds a table too large.
//!
//! ```
//! use pig_engine::Heuristic::{HoldAt, KeepPace};
//! use pig_engine::simulation::Simulation;
//!
//! let rules = "classic players=3".parse()?;
//! let tally = Simulation::new(rules, &[&HoldAt(20), &KeepPace, &HoldAt(25)], 100_000)?.run();
//! assert!(tally.wins()[1] > tally.wins()[2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// There are two paths. The general one is the loop of play, and serves any rules and bots. The
// fast one opts in: `tables` works out every turn in advance, and `side_by_side` plays from them.

mod sampler;
mod side_by_side;
mod spot_check;
mod tables;
mod tally;
#[cfg(feature = "std")]
mod threads;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus as Generator};
use tables::Tables;
pub use tally::{SimulationError, Tally};

use crate::analysis::AnalysisError;
use crate::dice::RngDice;
use crate::game::{Event, Game};
use crate::play::GAME_STEP_LIMIT;
use crate::rules::Rules;
use crate::strategy::{Bot, check_rules};

/// A batch has about this many points to play for, so its length hardly depends on the goal.
const POINTS_IN_BATCH: u32 = 1 << 19;
const MAX_BATCH: u32 = 2048;

/// The generators of one batch: for its dice, and for its coins.
type Stream = (Generator, Generator);

/// Many games between the same bots, from the same position. Needs the feature `alloc`.
///
/// Within one release, the tally depends only on what this value was given:
/// never on the platform, or on how its [`batches`](Self::batches) are shared out.
/// Memory stays under 8 MiB whatever the rules and the number of games.
///
/// A long run starts by working out the distribution of every turn, to about 2^-36, and then draws
/// turns whole, which is several times as fast. Any two players can use these tables in a race. At
/// larger tables and in fixed rounds, only [`Heuristic`](crate::Heuristic)s, `rolls:N` and `random:P`
/// can. The bots are then asked during set-up, also about positions that never come up.
///
/// The tables must fit in that memory. For two heuristics in `classic` they do up to a goal of 1,024.
/// They may not at a goal of a few hundred if there are many seats, if turns can end on many totals, or
/// if a bot plays differently at most scores. All other runs go through the loop of [`Game::play_bots`],
/// as does a closure that is found to keep state. The tally then depends on that state too.
#[derive(Clone)]
pub struct Simulation<'a> {
    start: Game,
    bots: Vec<&'a dyn Bot>,
    games: u64,
    seed: u64,
    turn_limit: u32,
    /// The throws already made in the turn of `start`, as its bot counts them.
    throws: u32,
    tables: Option<Tables>,
}

impl<'a> Simulation<'a> {
    /// Sets up this many games from the start, with one bot for each seat and a seed of 0.
    ///
    /// # Errors
    ///
    /// As for [`at`](Self::at).
    pub fn new(rules: Rules, bots: &[&'a dyn Bot], games: u64) -> Result<Self, SimulationError> {
        Self::at(&Game::new(rules), bots, games)
    }

    /// The same, but each game goes on from `start`, whose turn may be under way and counts as the
    /// first. If a bot first fails to give a probability during the run, that game counts as unfinished.
    ///
    /// ```
    /// use pig_engine::{Game, Heuristic::KeepPace, Simulation};
    ///
    /// let game: Game = "players=6 scores=10,20,30,40,50,80 seat=6 total=15".parse()?;
    /// let tally = Simulation::at(&game, &[&KeepPace as _; 6], 10_000)?.run();
    /// assert!(tally.wins()[5] > 8_000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `games` is 0, the game is over, there are more or fewer bots than seats, or one was
    /// made for other rules or is found to give no probability.
    pub fn at(start: &Game, bots: &[&'a dyn Bot], games: u64) -> Result<Self, SimulationError> {
        let (rules, players) = (start.rules(), start.rules().players());
        if bots.len() != players {
            return Err(SimulationError::Seats { players, found: bots.len() });
        }
        if games == 0 {
            return Err(SimulationError::NoGames);
        }
        if start.winner().is_some() {
            return Err(SimulationError::GameOver);
        }
        for &bot in bots {
            check_rules(bot, rules).map_err(SimulationError::OtherRules)?;
        }
        let is_pure = spot_check::seem_pure(start, bots)?;
        let tables = match is_pure.then(|| Tables::new(start, bots, games)) {
            Some(Err(AnalysisError::BadProbability)) => {
                return Err(SimulationError::BadProbability);
            }
            tables => tables.and_then(Result::ok),
        };
        let throws = start.throws_for(bots[start.turn().seat()], None);
        let turn_limit = rules.turn_limit();
        Ok(Self { start: *start, bots: bots.to_vec(), games, seed: 0, turn_limit, throws, tables })
    }

    /// Plays all the games on this thread.
    pub fn run(&self) -> Tally {
        self.run_batches(0..self.batches())
    }

    /// Sets the seed from which every batch gets its own stream.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives a game up after this many turns, from 1 to 200 million, instead of
    /// [`Rules::turn_limit`]. The limits of [`Game::play_bots`] on steps apply too.
    #[must_use]
    pub fn with_turn_limit(self, turns: u32) -> Self {
        Self { turn_limit: turns.clamp(1, GAME_STEP_LIMIT), ..self }
    }

    /// Into how many batches the games are divided. One has at most 2,048 games.
    pub fn batches(&self) -> u64 {
        self.games.div_ceil(self.batch_size())
    }

    /// Plays the batches with these numbers, as far as they exist. Use it to
    /// spread a run over `rayon` or over machines, or to pause without `std`.
    ///
    /// ```
    /// # use pig_engine::{Heuristic::KeepPace, Rules, Simulation};
    /// let simulation = Simulation::new(Rules::CLASSIC, &[&KeepPace, &KeepPace], 50_000)?;
    /// let mut tally = simulation.run_batches(0..10);
    /// tally.merge(&simulation.run_batches(10..simulation.batches()))?;
    /// assert_eq!(tally, simulation.run());
    /// # Ok::<(), pig_engine::SimulationError>(())
    /// ```
    pub fn run_batches(&self, batches: Range<u64>) -> Tally {
        let Some(tables) = &self.tables else { return self.run_each(batches, |_, _| {}) };
        let mut tally = Tally::empty(self.bots.len());
        for (size, mut stream) in self.streams(batches) {
            for played in (0..size).step_by(side_by_side::GAMES) {
                let games = side_by_side::GAMES.min(size - played);
                self.play_side_by_side(tables, games, &mut stream, &mut tally);
            }
        }
        tally
    }

    /// The same, but always by the loop of play, so that it can hand over each game as it ended,
    /// with its number of turns. The tally may differ from that of [`run`](Self::run).
    pub fn run_each(&self, batches: Range<u64>, mut on_game: impl FnMut(&Game, u64)) -> Tally {
        let mut tally = Tally::empty(self.bots.len());
        for (size, mut stream) in self.streams(batches) {
            for _ in 0..size {
                let (mut game, earlier_turns) = (self.start, tally.turns);
                self.play_game(&mut game, self.turn_limit, &mut stream, &mut tally);
                on_game(&game, tally.turns - earlier_turns);
            }
        }
        tally
    }

    /// The number of games and the generators of each of these batches.
    fn streams(&self, batches: Range<u64>) -> impl Iterator<Item = (usize, Stream)> {
        (batches.start..batches.end.min(self.batches())).map(|batch| {
            let size = self.batch_size().min(self.games - batch * self.batch_size());
            let mut rng = self.generator(batch);
            (size as usize, (Generator::from_rng(&mut rng), rng))
        })
    }

    /// Plays `game` on for at most this many turns, by the loop of play, and counts it.
    #[inline]
    fn play_game(&self, game: &mut Game, turns: u32, (rng, coin): &mut Stream, tally: &mut Tally) {
        let (dice, coin, mut played) = (&mut RngDice::new(rng), &mut RngDice::new(coin), 0);
        let count = |event: Event| played += u64::from(event.turn_over);
        let bot = |seat| self.bots[seat];
        let result = game.play_turns(bot, Some(self.throws), turns, dice, coin, count);
        // A turn that failed counts too.
        tally.turns += played + u64::from(result.is_err());
        match game.winner() {
            Some(winner) => tally.wins[winner] += 1,
            None => tally.unfinished += 1,
        }
    }

    fn batch_size(&self) -> u64 {
        (POINTS_IN_BATCH / self.start.rules().goal().unwrap_or(1)).clamp(1, MAX_BATCH).into()
    }

    /// Every word of the state depends on both seed and batch, so that runs
    /// with neighbouring seeds share no streams.
    fn generator(&self, batch: u64) -> Generator {
        let mut of_seed = SplitMix64::seed_from_u64(self.seed);
        let mut state = [0; 32];
        for half in state.chunks_mut(16) {
            SplitMix64::seed_from_u64(of_seed.next_u64() ^ batch).fill_bytes(half);
        }
        Generator::from_seed(state)
    }
}

impl fmt::Debug for Simulation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("start", &self.start)
            .field("games", &self.games)
            .field("seed", &self.seed)
            .field("whole_turns", &self.tables.is_some())
            .finish_non_exhaustive()
    }
}
