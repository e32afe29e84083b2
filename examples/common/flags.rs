//! The flags that several programs have, and what they ask for.

use std::fmt::Display;
use std::path::PathBuf;

use getrandom::SysRng;
use pig_engine::{BotName, DieSource, Game, RngDice, Rules, ScriptedDice, SeededDice};

use super::output::Output;
use super::{Result, bad_flag};

#[derive(clap::Args)]
pub struct GameFlags {
    /// Make the dice repeatable; a negative seed leaves them unpredictable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Throw these faces instead of dice, such as 5,2,4
    #[arg(long, value_name = "FACES", value_delimiter = ',', value_parser = face)]
    pub rolls: Option<Vec<u8>>,
    /// Show the chances of winning, or alone the turns or points to expect, before each question
    #[arg(long)]
    pub hints: bool,
    /// Pause this many milliseconds before each of the computer's steps [default: 500 at a terminal]
    #[arg(long, value_name = "MS")]
    pub pace: Option<u64>,
    /// Keep the latest game in this file, for `review` or `play --resume`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl GameFlags {
    /// Reports now what would spoil a game later.
    pub fn check(&self, sides: u8) -> Result {
        if let Some(face) = self.rolls.iter().flatten().find(|face| !(1..=sides).contains(face)) {
            return Err(bad_flag("--rolls", format!("{face} is not a face from 1 to {sides}")));
        }
        self.save.as_deref().map_or(Ok(()), |path| Output::new(path).map(drop))
    }

    pub fn dice(&self) -> Box<dyn DieSource> {
        match (&self.rolls, self.seed) {
            (Some(faces), _) => Box::new(ScriptedDice::new(faces.clone())),
            (None, Some(seed @ 0..)) => Box::new(SeededDice::new(seed as u64)),
            _ => Box::new(RngDice::new(SysRng)),
        }
    }

    /// A separate generator for coins and names, so that they never use up a throw.
    pub fn lots(&self) -> Box<dyn DieSource> {
        match self.seed.or(self.rolls.as_ref().map(|_| 0)) {
            // With the seed of the dice, the coin would give the first throw away.
            Some(seed @ 0..) => Box::new(SeededDice::new(!seed as u64)),
            _ => Box::new(RngDice::new(SysRng)),
        }
    }
}

fn face(text: &str) -> std::result::Result<u8, &'static str> {
    text.trim().parse().map_err(|_| "expected a face of the die")
}

/// The flags of every tool that is given its rules.
#[derive(clap::Args)]
pub struct ToolFlags {
    /// The variant, such as "two-dice goal=40"
    #[arg(long, value_name = "TEXT", default_value_t)]
    pub rules: Rules,
    /// Print one JSON object instead of a report
    #[arg(long)]
    pub json: bool,
}

/// The flags of the tools that can start from any position.
#[derive(clap::Args)]
pub struct StartFlags {
    /// A position with its rules, such as "classic scores=41,49 seat=1 total=10"
    #[arg(long, value_name = "TEXT", conflicts_with = "rules")]
    game: Option<Game>,
    #[command(flatten)]
    pub tool: ToolFlags,
}

impl StartFlags {
    /// The position to start from. Without `--game`, any strategies set the number of players.
    pub fn start(&self, strategies: &[BotName]) -> Result<Game> {
        match (self.game, strategies.len()) {
            (None, 0) => Ok(Game::new(self.tool.rules)),
            (None, seats) => seat_players(self.tool.rules, seats).map(Game::new),
            (Some(game), _) if game.winner().is_some() => Err(bad_flag("--game", "it is over")),
            (Some(game), 0) => Ok(game),
            (Some(game), seats) => check_seats("the game", game.rules(), seats).map(|()| game),
        }
    }
}

pub fn with_goal(rules: Rules, goal: u32) -> Result<Rules> {
    rules.to_builder().goal(goal).build().map_err(|error| bad_flag("--goal", error))
}

/// The seats set the number of players, unless the rules have asked for another.
pub fn seat_players(rules: Rules, seats: usize) -> Result<Rules> {
    if rules.players() != Rules::default().players() {
        check_seats(format_args!("`players={}`", rules.players()), rules, seats)?;
    }
    rules.to_builder().players(seats).build().map_err(|error| bad_flag("number of seats", error))
}

/// Fails unless the rules, which come from `source`, have that many seats.
pub fn check_seats(source: impl Display, rules: Rules, seats: usize) -> Result {
    let cause = format!("{source} needs {}, found {seats}", rules.players());
    if seats == rules.players() { Ok(()) } else { Err(bad_flag("number of seats", cause)) }
}
