//! A game in which one throw serves a whole class.
//!
//! In a [`SharedGame`], all stand, each throw counts for those who are standing, and a player sits
//! down to bank. It has any number of players up to 1,000, and may have several winners.
//!
//! ```
//! use pig_engine::{ScriptedDice, SharedGame};
//!
//! let mut class = SharedGame::new("two-dice rounds=1".parse()?, 3)?;
//! let mut dice = ScriptedDice::new([5, 4, 1, 3]);
//! class.roll(&mut dice)?;
//! class.sit(0)?;
//! class.sit(2)?;
//! class.roll(&mut dice)?; // A bust, for player 1 alone.
//! assert_eq!((class.round(), class.leaders()), (None, vec![0, 2]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::vec;
use alloc::vec::Vec;

use crate::dice::{self, DieSource};
use crate::game::{Action, Event, Game, PositionError, Step, StepError, Turn};
use crate::play::PlayError;
use crate::rules::{Rules, RulesError};
use crate::strategy::Bot;

const MAX_PLAYERS: usize = 1000;

/// Fixed rounds with shared dice, as a class plays SKUNK. Needs the feature `alloc`.
///
/// It is a [`Game`] of one for each player, kept in step. A refused step changes nothing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SharedGame {
    games: Vec<Game>,
    standing: Vec<usize>,
    throws: u32,
}

/// Why a [`SharedGame`] could not be set up or moved on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SharedGameError {
    /// The rules have no fixed rounds.
    #[error("shared dice need fixed rounds, as in `two-dice rounds=5`")]
    NeedsFixedRounds,
    /// The rules cannot be played alone.
    #[error("shared dice need rules that one can play alone: {0}")]
    Rules(#[from] RulesError),
    /// There are too few or too many players.
    #[error("shared dice serve 1 to {MAX_PLAYERS} players")]
    Players,
    /// This player has sat down already, or does not exist.
    #[error("that player is not standing")]
    NotStanding,
    /// The step was refused, or the dice failed.
    #[error(transparent)]
    Step(#[from] StepError),
    /// A bot could not be asked.
    #[error(transparent)]
    Play(#[from] PlayError),
    /// The rules have no such round.
    #[error(transparent)]
    Position(#[from] PositionError),
}

impl SharedGame {
    /// A game about to start, for 1 to 1,000 `players`. Their number replaces that of the rules.
    ///
    /// # Errors
    ///
    /// For another number of players, or rules without fixed rounds or with a `lose` clause.
    pub fn new(rules: Rules, players: usize) -> Result<Self, SharedGameError> {
        Self::at(rules, &vec![0; players.min(MAX_PLAYERS + 1)], 1)
    }

    /// A game at the start of `round`, counted from 1, with a player for each score.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or if the rules have no such round.
    pub fn at(rules: Rules, scores: &[u32], round: u32) -> Result<Self, SharedGameError> {
        rules.rounds().ok_or(SharedGameError::NeedsFixedRounds)?;
        if !(1..=MAX_PLAYERS).contains(&scores.len()) {
            return Err(SharedGameError::Players);
        }
        let (alone, turn) =
            (rules.to_builder().players(1).build()?, Turn::new(0, 0).in_round(round));
        let games = scores.iter().map(|&score| Game::at(alone, &[score], turn));
        let games = games.collect::<Result<_, _>>()?;
        Ok(Self { games, standing: (0..scores.len()).collect(), throws: 0 })
    }

    /// The rules of each player's game, which is a game of one. Bots are to be made for these.
    pub fn rules(&self) -> Rules {
        self.games[0].rules()
    }

    /// The round being played, from 1, until the game is over.
    pub fn round(&self) -> Option<u32> {
        self.games[*self.standing.first()?].round()
    }

    /// Each player's game. That of a player who has sat down is in the next round already.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The players who are still in this round, in rising order. Once the game is over, none is.
    pub fn standing(&self) -> &[usize] {
        &self.standing
    }

    /// The players with the highest score, in rising order.
    pub fn leaders(&self) -> Vec<usize> {
        let best = self.games.iter().map(Game::own_score).max();
        (0..self.games.len())
            .filter(|&player| Some(self.games[player].own_score()) == best)
            .collect()
    }

    /// Lets a player hold. The next round starts once nobody stands.
    ///
    /// # Errors
    ///
    /// If the player is not standing, or a hold is not legal.
    pub fn sit(&mut self, player: usize) -> Result<Event, SharedGameError> {
        let place = self.standing.binary_search(&player).or(Err(SharedGameError::NotStanding))?;
        let event = self.games[player].apply(Step::Hold)?;
        self.standing.remove(place);
        if self.standing.is_empty() {
            self.end_round();
        }
        Ok(event)
    }

    /// Makes one throw for all who stand. It has the same effect on all of them, and the event is
    /// that of the first.
    ///
    /// # Errors
    ///
    /// If the game is over, or the dice fail or show an impossible face.
    pub fn roll<D: DieSource + ?Sized>(&mut self, dice: &mut D) -> Result<Event, SharedGameError> {
        let (&first, others) = self.standing.split_first().ok_or(StepError::GameOver)?;
        let throw = dice::throw(&self.games[first].rules, dice).map_err(StepError::from)?;
        let event = self.games[first].throw(throw)?;
        for &player in others {
            self.games[player].throw(throw)?;
        }
        self.throws = self.throws.saturating_add(1);
        if event.turn_over {
            self.end_round();
        }
        Ok(event)
    }

    /// Asks the bot of each standing player who has one, seats those that hold, and returns them.
    /// Call it once after each throw. `coin` is as for [`Game::play_bots`].
    ///
    /// # Errors
    ///
    /// As for [`Game::ask_bot`].
    pub fn ask_bots<'b, B: Bot + ?Sized + 'b, C: DieSource + ?Sized>(
        &mut self,
        bot_of_player: impl Fn(usize) -> Option<&'b B>,
        coin: &mut C,
    ) -> Result<Vec<usize>, SharedGameError> {
        let mut sitting = Vec::new();
        for &player in &self.standing {
            let Some(bot) = bot_of_player(player) else { continue };
            if self.games[player].ask_bot(bot, self.throws, coin)? == Action::Hold {
                sitting.push(player);
            }
        }
        sitting.iter().rev().try_for_each(|&player| self.sit(player).map(drop))?;
        Ok(sitting)
    }

    fn end_round(&mut self) {
        let players = if self.games[0].winner().is_none() { self.games.len() } else { 0 };
        self.standing.clear();
        self.standing.extend(0..players);
        self.throws = 0;
    }
}
