//! What a run of games came to.

use core::fmt;

use crate::rules::{MAX_PLAYERS, Rules};

/// Why a simulation could not be set up, or tallies not be merged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// Zero games were asked for.
    #[error("a simulation needs at least one game")]
    NoGames,
    /// The bots, or the seats of the other tally, do not match the players.
    #[error("expected {players} players, found {found}")]
    #[non_exhaustive]
    Seats {
        /// How many seats there are.
        players: usize,
        /// How many were given.
        found: usize,
    },
    /// A bot was made for these rules, not for those at hand.
    #[error("a bot is for other rules: `{0}`")]
    OtherRules(Rules),
    /// The position to start from has a winner already.
    #[error("the game is over")]
    GameOver,
    /// A bot's probability of holding was NaN, or outside 0 to 1.
    #[error("a bot's probability of holding is not a number from 0 to 1")]
    BadProbability,
    /// The merged counts would not fit in 64 bits.
    #[error("the merged counts are too large")]
    Overflow,
}

/// The results of some simulated games. Needs the feature `alloc`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tally {
    pub(crate) players: usize,
    pub(crate) wins: [u64; MAX_PLAYERS],
    pub(crate) unfinished: u64,
    pub(crate) turns: u64,
}

impl Tally {
    pub(crate) const fn empty(players: usize) -> Self {
        Self { players, wins: [0; MAX_PLAYERS], unfinished: 0, turns: 0 }
    }

    /// How many games were played, finished or not.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum::<u64>() + self.unfinished
    }

    /// How many games each seat won.
    pub fn wins(&self) -> &[u64] {
        &self.wins[..self.players]
    }

    /// How many games were given up at the limit on turns or throws.
    pub const fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// How many turns were played, by all seats in all games.
    pub const fn turns(&self) -> u64 {
        self.turns
    }

    /// The mean length of a game in turns of all seats, unfinished games
    /// included; 0 if there were no games.
    pub fn mean_turns(&self) -> f64 {
        self.turns as f64 / self.games().max(1) as f64
    }

    /// The 95% Wilson interval for the share of games that `seat` wins, unless
    /// there is no such seat or were no games. Needs the feature `std`.
    #[cfg(feature = "std")]
    pub fn interval(&self, seat: usize) -> Option<core::ops::RangeInclusive<f64>> {
        const Z: f64 = 1.959_963_984_540_054;
        let (wins, games) = (*self.wins().get(seat)? as f64, self.games() as f64);
        // The upper end mirrors the lower end of the losses, so both are exact at 0 and 1.
        let lower = |hits: f64| {
            let spread = Z * (hits * (games - hits) / games + Z * Z / 4.0).sqrt();
            hits * hits / (games * (hits + Z * Z / 2.0 + spread))
        };
        (games > 0.0).then(|| lower(wins)..=1.0 - lower(games - wins))
    }

    /// Adds the games of `other`, such as other batches of the same simulation.
    ///
    /// # Errors
    ///
    /// If it has another number of seats, or a count would overflow. This tally
    /// is then unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<(), SimulationError> {
        if other.players != self.players {
            return Err(SimulationError::Seats { players: self.players, found: other.players });
        }
        // No count is above that of the turns, since every game has one.
        self.turns.checked_add(other.turns).ok_or(SimulationError::Overflow)?;
        self.add(other);
        Ok(())
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.wins.iter_mut().zip(other.wins).for_each(|(wins, more)| *wins += more);
        self.unfinished += other.unfinished;
        self.turns += other.turns;
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tally")
            .field("wins", &self.wins())
            .field("unfinished", &self.unfinished)
            .field("turns", &self.turns)
            .finish()
    }
}
