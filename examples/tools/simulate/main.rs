//! Win rates by playing, for any number of players.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../console/mod.rs"]
mod console;
mod spread;

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::thread;
use std::time::Instant;

use common::flags::StartFlags;
use common::tie_rule;
use console::analyst::{Analyst, with_progress};
use console::{BOTS, Result, count, percent, prompt};
use pig_engine::{BotName, Game, Simulation, Tally};
use serde_json::json;
use spread::Spread;

/// A cap on `--threads` for `--spread`, which spawns them itself.
const MAX_SPREAD_THREADS: usize = 64;

/// Plays many games, with a seat for each bot. The first starts, unless --game
/// gives a position.
#[derive(clap::Parser)]
struct Flags {
    #[arg(help = format!("One to ten of: {BOTS}"))]
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<BotName>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1000000")]
    games: NonZeroU64,
    /// The same seed gives the same result, on any number of threads
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Show how final scores and lengths are spread, as is always done for one seat. It takes longer
    #[arg(long)]
    spread: bool,
    #[command(flatten)]
    from: StartFlags,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(flags: Flags) -> Result {
    let start = flags.from.start(&flags.bots)?;
    let rules = start.rules();
    let bots = Analyst::new(rules).seats(&flags.bots)?;
    let seats: Vec<_> = bots.iter().map(AsRef::as_ref).collect();
    let threads = flags.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);

    let started = Instant::now();
    let simulation = Simulation::at(&start, &seats, flags.games.get())?.with_seed(flags.seed);
    let (tally, spread) = with_progress("playing", |report| {
        let report = |games: u64| report(games as f64 / flags.games.get() as f64);
        if flags.spread || seats.len() == 1 {
            let spread = Spread::of(&simulation, threads.min(MAX_SPREAD_THREADS), &report);
            return (spread.tally.clone(), Some(spread));
        }
        let watch = |so_far: &Tally| {
            report(so_far.games());
            ControlFlow::Continue(())
        };
        (simulation.run_on_threads(threads, watch), None)
    });
    let speed = tally.games() as f64 / started.elapsed().as_secs_f64();

    let names: Vec<String> = flags.bots.iter().map(ToString::to_string).collect();
    let intervals: Vec<_> =
        (0..).map_while(|seat| Some(tally.interval(seat)?.into_inner())).collect();
    if flags.from.tool.json {
        let mut results = json!({
            "rules": rules.to_string(),
            "game": start.to_string(),
            "strategies": names,
            "seed": flags.seed,
            // JavaScript rounds numbers above 2^53.
            "seed_string": flags.seed.to_string(),
            "games": tally.games(),
            "wins": tally.wins(),
            "intervals": intervals,
            "unfinished": tally.unfinished(),
            "mean_turns": tally.mean_turns(),
            "games_per_second": speed,
        });
        spread.inspect(|spread| spread.add_to(&mut results));
        return say!("{results}");
    }
    let subject = if start == Game::new(rules) { rules.to_string() } else { start.to_string() };
    say!("{} of {subject}, with seed {}", count(tally.games(), "game"), flags.seed)?;
    if seats.len() > 1 {
        let width = names.iter().map(String::len).max().unwrap_or_default();
        say!("\nseat  {:width$}  win rate  95% interval", "")?;
        for (seat, (low, high)) in intervals.into_iter().enumerate() {
            let rate = tally.wins()[seat] as f64 / tally.games() as f64;
            let [rate, low, high] = [rate, low, high].map(percent);
            say!("{:4}  {:width$}  {rate:>8}  {low} to {high}", seat + 1, names[seat])?;
        }
        say!("\nSeats matter: another order gives other rates. `tournament` averages over them.")?;
    }
    prompt::write(tie_rule(rules))?;
    spread.map_or(Ok(()), |spread| spread.report(&names))?;
    say!("Unfinished after {} turns: {}", rules.turn_limit(), tally.unfinished())?;
    say!("Mean length: {:.2} turns, of all players together", tally.mean_turns())?;
    say!("Speed: {speed:.0} games a second on {}", count(threads as u64, "thread"))
}
