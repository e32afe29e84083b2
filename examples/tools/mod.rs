//! What the analysis tools share, and `play` borrows: their flags, and solving with a progress bar.
#![allow(dead_code, reason = "each tool uses only a part")]

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pig_engine::{AnalysisError, Game, Rules, Solution, Solver, Strategy, StrategyName};

use crate::common::{self, bad_flag};

/// Work that is over sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;

pub type SharedStrategy = Arc<dyn Strategy>;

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
    pub fn start(&self, strategies: &[StrategyName]) -> common::Result<Game> {
        let seats = strategies.len();
        let Some(game) = self.game else {
            let players = if seats == 0 { self.tool.rules.players() } else { seats };
            let rules = self.tool.rules.to_builder().players(players).build();
            return rules.map(Game::new).map_err(|error| bad_flag("number of strategies", error));
        };
        let players = game.rules().players();
        if game.winner().is_some() {
            Err(bad_flag("--game", "the game is over"))
        } else if seats != 0 && seats != players {
            Err(bad_flag(
                "number of strategies",
                format!("the game needs {players}, found {seats}"),
            ))
        } else {
            Ok(game)
        }
    }
}

/// Solves the rules at most once, however many seats play optimally.
pub struct Analyst {
    rules: Rules,
    solution: OnceCell<Result<Arc<Solution>, AnalysisError>>,
}

impl Analyst {
    pub fn new(rules: Rules) -> Self {
        Self { rules, solution: OnceCell::new() }
    }

    pub fn solution(&self) -> Result<Arc<Solution>, AnalysisError> {
        let solve = || {
            with_progress("solving", |report| Solver::new(self.rules).with_progress(report).solve())
        };
        self.solution.get_or_init(|| solve().map(Arc::new)).clone()
    }

    pub fn strategies(&self, names: &[StrategyName]) -> Result<Vec<SharedStrategy>, AnalysisError> {
        names.iter().map(|&name| self.strategy(name)).collect()
    }

    pub fn strategy(&self, name: StrategyName) -> Result<SharedStrategy, AnalysisError> {
        match name {
            StrategyName::Optimal => Ok(self.solution()?),
            _ => Ok(Arc::<dyn Strategy + Send>::from(name.resolve(self.rules)?)),
        }
    }
}

/// Runs `work`, which reports its progress from 0 to 1. The bar is drawn on standard
/// error, and only if that is a terminal.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T) -> T {
    let (started, bar) = (Instant::now(), OnceLock::new());
    work(&|done| {
        if started.elapsed() > BAR_DELAY {
            bar.get_or_init(|| new_bar(label)).set_position((done * BAR_STEPS as f64) as u64);
        }
    })
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    let bar = ProgressBar::new(BAR_STEPS).with_message(label).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
