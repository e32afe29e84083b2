//! The exact chances at one position, and optimal play as a table, a picture or a policy.

#[path = "../common/mod.rs"]
mod common;
mod plot;
mod regions;
mod table;
#[path = "../tools/mod.rs"]
mod tools;

use std::path::PathBuf;
use std::process::ExitCode;

use common::files::Output;
use common::{Result, bad_flag, percent};
use pig_engine::{Chances, Game, Policy, Rules, Solution, Solver, Strategy, StrategyName, Turn};
use serde_json::json;
use tools::{Analyst, ToolFlags, with_progress};

/// The mover's exact chance of winning under optimal play.
#[derive(clap::Parser)]
#[command(name = "solve")]
struct Flags {
    /// The position; in a duel, an opponent's score above 0 means that the mover is chasing
    #[arg(long, value_name = "SCORE,OPPONENT,TURN", value_parser = position, default_value = "0,0,0")]
    at: [u32; 3],
    /// Play the best response to this strategy instead
    #[arg(long, value_name = "STRATEGY")]
    against: Option<StrategyName>,
    /// Write CSV: for each pair of scores, the lowest total to hold at and the chance of winning
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Draw that table as an SVG heat map
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Write the decisions as a stored policy, for `Policy::from_bytes`
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    tool: ToolFlags,
}

fn position(text: &str) -> std::result::Result<[u32; 3], &'static str> {
    let numbers: Option<Vec<u32>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or("expected three numbers, such as 41,49,27")
}

fn main() -> ExitCode {
    common::run(run)
}

fn run(flags: Flags) -> Result {
    let rules = flags.tool.rules;
    if rules.players() != 2 {
        return Err(pig_engine::AnalysisError::NeedsTwoPlayers.into());
    }
    let [score, opponent, total] = flags.at;
    let game = Game::at(rules, &[score, opponent], Turn::new(0, total))
        .map_err(|error| bad_flag("--at", error))?;
    let mut taken = Vec::new();
    let mut check = |flag, path: &Option<PathBuf>| {
        let Some(path) = path else { return Ok(None) };
        rules.goal().ok_or_else(|| bad_flag(flag, "a duel has no table of scores"))?;
        let output = Output::new(path)?;
        if !output.is_stream && taken.contains(&output.target) {
            return Err(bad_flag(flag, format_args!("another output goes to {}", path.display())));
        }
        taken.push(output.target.clone());
        Ok(Some(output))
    };
    let table_file = check("--table", &flags.table)?;
    let plot_file = check("--plot", &flags.plot)?;
    let policy_file = check("--policy", &flags.policy)?;

    let solution = solve(rules, flags.against)?;
    let title = match flags.against {
        Some(name) => format!("Best response to {name} in {rules}"),
        None => format!("Optimal play in {rules}"),
    };
    if let Some(file) = table_file {
        file.write(table::csv(&solution)?.as_bytes())?;
    }
    if let Some(file) = plot_file {
        file.write(plot::svg(&solution, &title)?.as_bytes())?;
    }
    if let Some(file) = policy_file {
        file.write(&policy(&solution)?)?;
    }

    let Chances { win, roll, hold, best, .. } = solution.chances(&game)?;
    if flags.tool.json {
        let (rules, action) = (rules.to_string(), best.to_string());
        return say!(
            "{}",
            json!({ "rules": rules, "win": win, "roll": roll, "hold": hold, "action": action })
        );
    }
    say!("{title}")?;
    say!(
        "At {score} against {opponent} with {total} at stake, the mover wins {}.",
        percent(win, 8)
    )?;
    match hold {
        Some(hold) => {
            say!("Rolling wins {} and holding {}: {best}.", percent(roll, 8), percent(hold, 8))
        }
        None => Ok(()),
    }
}

fn solve(rules: Rules, against: Option<StrategyName>) -> Result<Solution> {
    let opponent = against.map(|name| Analyst::new(rules).strategy(name)).transpose()?;
    Ok(with_progress("solving", |report| {
        let solver = Solver::new(rules).with_progress(report);
        opponent.map_or_else(|| solver.solve(), |opponent| solver.best_response(&*opponent))
    })?)
}

/// A high goal has millions of positions, so the mover's score is shown as progress.
fn policy(solution: &Solution) -> Result<Vec<u8>> {
    let goal = f64::from(table::goal(solution));
    Ok(with_progress("storing", |report| {
        Policy::encode(solution.rules(), &|game: &Game| {
            if game.rival_score() == 0 && game.turn().total() == 1 {
                report(f64::from(game.own_score()) / goal);
            }
            solution.decide(game)
        })
    })?)
}
