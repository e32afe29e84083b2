//! Turning names into bots, and solving with a progress bar.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pig_engine::{AnalysisError, Bot, BotName, Rules, Solution, Solver, StrategyName};

/// Work that is over sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;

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
        let solve = || solving(self.rules, |solver| solver.solve()).map(Arc::new);
        self.solution.get_or_init(solve).clone()
    }

    pub fn bots(&self, names: &[BotName]) -> Result<Vec<Arc<dyn Bot>>, AnalysisError> {
        names.iter().map(|&name| self.bot(name)).collect()
    }

    pub fn bot(&self, name: BotName) -> Result<Arc<dyn Bot>, AnalysisError> {
        match name {
            BotName::Strategy(StrategyName::Optimal) => Ok(self.solution()?),
            _ => Ok(Arc::<dyn Bot + Send>::from(name.resolve(self.rules)?)),
        }
    }
}

/// Puts a question to a solver that shows its progress.
pub fn solving<T>(rules: Rules, question: impl FnOnce(Solver<'_>) -> T) -> T {
    with_progress("solving", |report| question(Solver::new(rules).with_progress(report)))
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
