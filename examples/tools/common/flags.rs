//! The flags that give a tool its rules and its seats.

use std::fmt::Display;

use pig_engine::{BotName, Game, Rules};

use crate::console::{Result, bad_flag};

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
    /// The position to start from. Without `--game`, any bots set the number of players.
    pub fn start(&self, bots: &[BotName]) -> Result<Game> {
        match (self.game, bots.len()) {
            (None, 0) => Ok(Game::new(self.tool.rules)),
            (None, seats) => seat_players(self.tool.rules, seats).map(Game::new),
            (Some(game), _) if game.winner().is_some() => Err(bad_flag("--game", "it is over")),
            (Some(game), 0) => Ok(game),
            (Some(game), seats) => check_seats("the game", game.rules(), seats).map(|()| game),
        }
    }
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
