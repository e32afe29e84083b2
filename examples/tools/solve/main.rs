//! The exact figures at one position, and optimal play as a table, a picture or a policy.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../console/mod.rs"]
mod console;
mod figures;
mod plot;
mod regions;
mod table;
mod turn;

use std::collections::HashSet;
use std::path::PathBuf;

use common::flags::StartFlags;
use console::analyst::{Analyst, solving};
use console::{BOTS, Result, Stop, bad_flag, count, output, prompt};
use figures::Figures;
use pig_engine::{AnalysisError, BotName, Game, PolicyError, Rules, Solver, Turn};
use table::Table;

/// The flags for optimal play. They conflict with those for given bots.
const BEST_PLAY: [&str; 4] = ["against", "table", "plot", "policy"];

/// Each seat's exact chance of winning, under optimal play or with the given bots.
/// A lone player plays for the fewest turns or, in fixed rounds, for the highest score.
///
/// One of --table, --plot and --policy may be -, for standard output. The report then goes
/// to standard error.
#[derive(clap::Parser)]
struct Flags {
    #[arg(help = format!("A seat for each: {BOTS}"))]
    #[arg(value_name = "BOT", conflicts_with_all = BEST_PLAY)]
    bots: Vec<BotName>,
    /// A position of two players; in a duel, an opponent's score above 0 means that the mover is chasing
    #[arg(long, value_name = "SCORE,OPPONENT,TURN", value_parser = position, conflicts_with = "game")]
    at: Option<[u32; 3]>,
    /// Let the mover play the best response to this bot in all other seats
    #[arg(long, value_name = "BOT")]
    against: Option<BotName>,
    /// Show how the mover's present turn ends, instead of how the game does
    #[arg(long, requires = "bots", conflicts_with_all = BEST_PLAY)]
    turn: bool,
    /// The throws that the present turn has had, for a bot that counts them
    /// [default: the fewest that can make the total]
    #[arg(long, value_name = "N", requires = "bots", conflicts_with_all = BEST_PLAY)]
    throws: Option<u32>,
    /// Write CSV for one or two players, with a row for each start of a turn: the lowest total to
    /// hold at, and the chance, turns or points to expect. For two in fixed rounds, it covers the
    /// round and the seat of --game
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Draw that table as an SVG picture
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Write the decisions as a stored policy, for `Policy::from_bytes`
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    from: StartFlags,
}

fn position(text: &str) -> std::result::Result<[u32; 3], &'static str> {
    let numbers: Option<Vec<_>> = text.split(',').map(|word| word.trim().parse().ok()).collect();
    numbers.unwrap_or_default().try_into().map_err(|_| "expected three numbers, such as 41,49,27")
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(flags: Flags) -> Result {
    let mut game = flags.from.start(&flags.bots)?;
    if let Some([score, opponent, total]) = flags.at {
        let at = Game::at(game.rules(), &[score, opponent], Turn::new(0, total));
        game = at.map_err(|error| bad_flag("--at", error))?;
    }
    let rules = game.rules();
    let names = &flags.bots;
    let as_json = flags.from.tool.json;
    if names.is_empty() {
        return best_play(&game, &flags);
    }
    let bots = Analyst::new(rules).seats(names)?;
    let seats: Vec<_> = bots.iter().map(AsRef::as_ref).collect();
    let mover = game.turn().seat();
    let fewest = game.fewest_throws();
    let throws = flags.throws.unwrap_or(fewest);
    if (throws == 0) != (fewest == 0) {
        return Err(bad_flag("--throws", "a turn has had 0 throws exactly when its total is 0"));
    }
    let lineup = || {
        solving(rules, |solver| solver.lineup(&seats)).map_err(|error| match error {
            AnalysisError::TooLarge => Stop::Failed(format!("{error}: use `simulate`")),
            _ => error.into(),
        })
    };
    let figures = || Figures::of_lineup(&game, &lineup()?.after_throws(throws), names, throws);
    if flags.turn {
        let ends = game.turn_outcomes_after(seats[mover], throws)?;
        if as_json {
            // A turn can be followed even where the whole game cannot.
            return turn::print_json(&ends, figures().map(Figures::into_json).unwrap_or_default());
        }
        turn::report(&ends, &game, names[mover])?;
    } else {
        prompt::write(figures()?.into_text(as_json))?;
    }
    if as_json || throws == 0 || seats[mover].counts_to() == 0 {
        return Ok(());
    }
    let source = match flags.throws {
        None => ", the fewest that can make the total. --throws gives the true count".into(),
        Some(_) if throws < fewest => format!(", although the total takes {fewest}"),
        Some(_) => String::new(),
    };
    say!("This assumes that the turn has had {}{source}.", count(throws, "throw"))
}

/// Solves the rules, and writes the files that were asked for and the report.
fn best_play(game: &Game, flags: &Flags) -> Result {
    let rules = game.rules();
    if flags.policy.is_some() && rules.positions().is_none() {
        return Err(bad_flag("--policy", PolicyError::UnsupportedRules));
    }
    let outputs = [("--table", &flags.table), ("--plot", &flags.plot), ("--policy", &flags.policy)];
    let mut taken = HashSet::new();
    for (flag, path) in outputs {
        let Some(path) = path else { continue };
        table::check_rules(rules).map_err(|cause| bad_flag(flag, cause))?;
        if output::check(path)?.is_some_and(|file| !taken.insert(file)) {
            return Err(bad_flag(flag, format_args!("another output goes to {}", path.display())));
        }
    }

    let (solution, title) = if let Some(name) = flags.against {
        let opponent = Analyst::new(rules).seat(name)?;
        let response = solving(rules, |solver| solver.best_response(&*opponent))?;
        (response, format!("Best response to {name} in {rules}"))
    } else {
        let optimal = solving(rules, |solver| solver.solve());
        (optimal.map_err(|error| refusal(error, rules))?, format!("Optimal play in {rules}"))
    };
    // Nothing is written until all has been worked out.
    let report = Figures::of_solution(game, &solution, &title)?.into_text(flags.from.tool.json);
    let mut files = Vec::new();
    if let Some(path) = &flags.policy {
        files.push((path, table::policy(&solution)?));
    }
    if flags.table.is_some() || flags.plot.is_some() {
        let table = Table::new(&solution, game)?;
        if let Some(path) = &flags.table {
            files.push((path, table.csv()?.into_bytes()));
        }
        if let Some(path) = &flags.plot {
            files.push((path, plot::svg(&table, &title)?.into_bytes()));
        }
    }
    for (path, contents) in &files {
        output::write(path, contents)?;
    }
    if files.iter().any(|(path, _)| output::is_standard(path)) {
        report.lines().for_each(prompt::warn);
        return Ok(());
    }
    prompt::write(report)
}

/// Names what does work instead: a lower goal, or `expert`.
fn refusal(error: AnalysisError, rules: Rules) -> Stop {
    if error != AnalysisError::TooLarge {
        return error.into();
    }
    let solver = Solver::new(rules);
    let lower_goal = solver.largest_goal().filter(|&goal| rules.goal() > Some(goal));
    let fit = lower_goal
        .map_or(String::new(), |goal| format!("these rules fit up to `goal={goal}`, or "));
    // Only a try shows whether `expert` fits. In fixed rounds, that is kept short.
    let effort = if rules.rounds().is_some() { 0.2 } else { 1.0 };
    let has_expert = rules.players() > 1 && solver.with_effort(effort).estimator().is_ok();
    let bot = if has_expert { "`expert`" } else { "a bot such as `hold-at:N`" };
    Stop::Failed(format!("this is too large to work out exactly: {fit}use `simulate` with {bot}"))
}
