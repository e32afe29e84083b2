//! A whole class on one pair of dice: all stand, one throw serves all, and pupils sit down to keep
//! their points. Equal scores share a place, so there may be several winners.
//!
//! No rule is decided here. `SharedGame` keeps a `Game` for each pupil in step.

mod board;
#[path = "../common/mod.rs"]
mod common;
#[path = "../../console/mod.rs"]
mod console;
mod lesson;
mod roster;
mod trial;

use std::num::NonZeroU64;
use std::path::PathBuf;

use console::analyst::{Analyst, refusal};
use console::flags::DiceFlags;
use console::{Result, STRATEGIES, bad_flag};
use pig_engine::{BotName, Rules, SharedGame, SharedGameError, StrategyName};
use roster::Roster;

/// Leads a game of SKUNK from the teacher's desk. After each throw, type the names or numbers of
/// those who sit down, `all`, or nothing. `undo` takes back the last answer, and `quit` leaves.
#[derive(clap::Parser)]
struct Flags {
    #[arg(help = format!("A pupil's name, a bot, or NAME=BOT for a pupil's written plan. Bots: {STRATEGIES}"))]
    #[arg(value_name = "PUPIL", required_unless_present = "pupils")]
    words: Vec<String>,
    /// A class list, with the same on each line
    #[arg(long, value_name = "FILE")]
    pupils: Option<PathBuf>,
    /// A variant with fixed rounds. Greedy Pig is "rounds=10", or "rounds=5 safe=2 any2:bust"
    #[arg(long, value_name = "TEXT", default_value = "two-dice rounds=5")]
    rules: Rules,
    /// Mark those who would, on average, do better to sit
    #[arg(long)]
    hints: bool,
    /// Ask for each throw of real dice, such as 5 or 3 4
    #[arg(long, conflicts_with = "rolls")]
    ask_dice: bool,
    /// Compare plans over this many games, with bots only
    #[arg(long, value_name = "N", conflicts_with_all = ["hints", "ask_dice"])]
    games: Option<NonZeroU64>,
    /// Print one JSON object instead of that comparison
    #[arg(long, requires = "games")]
    json: bool,
    #[command(flatten)]
    chance: DiceFlags,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(flags: Flags) -> Result {
    let roster = Roster::read(flags.pupils.as_deref(), &flags.words)?;
    let start = SharedGame::new(flags.rules, roster.len()).map_err(|error| match error {
        SharedGameError::Players => bad_flag("number of pupils", error),
        _ => bad_flag("--rules", error),
    })?;
    flags.chance.check(start.rules().sides())?;
    let analyst = Analyst::new(start.rules());
    let plans = roster.plans().map(|plan| plan.map(|name| analyst.seat(name)).transpose());
    let plans = plans.collect::<Result<Vec<_>>>()?;
    if let Some(games) = flags.games {
        return trial::compare(&start, &roster, &plans, games.get(), &flags);
    }
    let best_plan = || analyst.bot(BotName::from(StrategyName::Expert));
    let adviser =
        flags.hints.then(best_plan).transpose().map_err(|error| refusal("--hints", error))?;
    let dice = if flags.ask_dice { None } else { Some(flags.chance.dice()?) };
    lesson::Lesson { roster, plans, adviser }.lead(start, dice, flags.chance.coin()?)
}
