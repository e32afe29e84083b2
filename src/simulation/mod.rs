//! Many games between strategies, in batches that can be played anywhere.

mod alias;
mod grid;
mod tally;
#[cfg(feature = "std")]
mod threads;
mod whole_turns;

use alloc::vec::Vec;
use core::ops::Range;
use core::{fmt, iter};

use grid::Grid;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
pub use tally::{SimulationError, Tally};
use whole_turns::WholeTurns;

use crate::dice::draw_below;
use crate::game::{Action, Game};
use crate::play::GAME_STEP_LIMIT;
use crate::rules::{Effect, Outcome, Rules};
use crate::strategy::{Seal, Strategy, check_rules};

/// A batch has about this many points to play for, so its length hardly depends on the goal.
const POINTS_IN_BATCH: u32 = 1 << 19;
const MAX_BATCH: u32 = 2048;

/// Many games between the same strategies, with seat 0 starting. Needs the
/// feature `alloc`.
///
/// Within one release, the tally depends only on what this value was given:
/// never on the platform, or on how its [`batches`](Self::batches) are shared out.
/// Memory stays under 8 MiB whatever the rules and the number of games.
///
/// The turns of a [`Heuristic`](crate::Heuristic) or a [`Threshold`](crate::Threshold)
/// are drawn whole from their exact distribution, in steps of 2^-32. Other
/// strategies are asked after every throw. Fastest of all is a race to at most
/// 253 between heuristics, or between two thresholds of any kind.
///
/// ```
/// use pig_engine::Heuristic::{HoldAt, KeepPace};
/// use pig_engine::Simulation;
///
/// let rules = "classic players=3".parse()?;
/// let tally = Simulation::new(rules, &[&HoldAt(20), &KeepPace, &HoldAt(25)], 100_000)?.run();
/// assert!(tally.wins()[1] > tally.wins()[2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Simulation<'a> {
    rules: Rules,
    strategies: Vec<&'a dyn Strategy>,
    games: u64,
    seed: u64,
    turn_limit: u32,
    /// The effect of each of the equally likely throws.
    effects: Vec<Outcome>,
    whole_turns: WholeTurns,
    grid: Option<Grid>,
}

impl<'a> Simulation<'a> {
    /// Sets up this many games, with one strategy for each seat and a seed of 0.
    ///
    /// # Errors
    ///
    /// If `games` is 0, there are more or fewer strategies than seats, or one was
    /// made for other rules.
    pub fn new(
        rules: Rules,
        strategies: &[&'a dyn Strategy],
        games: u64,
    ) -> Result<Self, SimulationError> {
        if strategies.len() != rules.players() {
            return Err(SimulationError::Seats {
                players: rules.players(),
                found: strategies.len(),
            });
        }
        if games == 0 {
            return Err(SimulationError::NoGames);
        }
        for &strategy in strategies {
            check_rules(strategy, rules).map_err(SimulationError::OtherRules)?;
        }
        let effects = rules
            .throws()
            .flat_map(|(throw, weight)| iter::repeat_n(rules.outcome(throw), weight as usize));
        let whole_turns = WholeTurns::new(rules);
        Ok(Self {
            rules,
            strategies: strategies.to_vec(),
            games,
            seed: 0,
            turn_limit: rules.turn_limit(),
            effects: effects.collect(),
            grid: Grid::new(rules, strategies, &whole_turns),
            whole_turns,
        })
    }

    /// Sets the seed from which every batch gets its own stream.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives a game up after this many turns (at least 1) instead of [`Rules::turn_limit`].
    #[must_use]
    pub fn with_turn_limit(self, turns: u32) -> Self {
        Self { turn_limit: turns.max(1), ..self }
    }

    /// Plays all the games on this thread.
    pub fn run(&self) -> Tally {
        self.run_batches(0..self.batches())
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
        let mut tally = Tally::empty(self.rules.players());
        for batch in batches.start..batches.end.min(self.batches()) {
            let mut rng = self.stream(batch);
            let size = self.batch_size().min(self.games - batch * self.batch_size()) as usize;
            match &self.grid {
                Some(grid) => grid.play(size, self.turn_limit, &mut rng, &mut tally),
                None => (0..size).for_each(|_| self.play_game(&mut rng, &mut tally)),
            }
        }
        tally
    }

    fn batch_size(&self) -> u64 {
        (POINTS_IN_BATCH / self.rules.goal().unwrap_or(1)).clamp(1, MAX_BATCH).into()
    }

    /// Every word of the state depends on both seed and batch, so that runs
    /// with neighbouring seeds share no streams.
    fn stream(&self, batch: u64) -> Xoshiro256PlusPlus {
        let mut of_seed = SplitMix64::seed_from_u64(self.seed);
        let mut state = [0; 32];
        for half in state.chunks_mut(16) {
            SplitMix64::seed_from_u64(of_seed.next_u64() ^ batch).fill_bytes(half);
        }
        Xoshiro256PlusPlus::from_seed(state)
    }

    fn play_game(&self, rng: &mut Xoshiro256PlusPlus, tally: &mut Tally) {
        let mut game = Game::new(self.rules);
        for (_, &strategy) in (0..self.turn_limit).zip(self.strategies.iter().cycle()) {
            tally.turns += 1;
            if let Some(threshold) = strategy.fixed_threshold(&game, Seal) {
                self.whole_turns.draw(&game, threshold, rng).apply(&mut game);
            } else if self.roll_turn(&mut game, strategy, rng).is_none() {
                break;
            }
            if let Some(winner) = game.winner() {
                tally.wins[winner] += 1;
                return;
            }
        }
        tally.unfinished += 1;
    }

    /// Plays one turn throw by throw, unless it has to be given up.
    #[inline]
    fn roll_turn(
        &self,
        game: &mut Game,
        strategy: &dyn Strategy,
        rng: &mut impl Rng,
    ) -> Option<()> {
        for _ in 0..GAME_STEP_LIMIT.min(1_000_000) {
            let throw = draw_below(self.effects.len() as u32, rng).ok()?;
            if game.resolve(self.effects[throw as usize]) {
                return Some(());
            }
            if game.ask(strategy) == Action::Hold {
                game.end_turn(Effect::Bank);
                return Some(());
            }
        }
        None
    }
}

impl fmt::Debug for Simulation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("rules", &self.rules)
            .field("games", &self.games)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
