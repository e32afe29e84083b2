//! Turning names into bots, and solving with a progress bar.

use std::cell::OnceCell;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pig_engine::{AnalysisError, Bot, BotName, Estimator, Rules, Solver};

use super::Stop;

const BAR_STEPS: u64 = 100_000;
const TOO_LARGE: &str = "the rules are too large to solve";

pub type Answer<T> = Result<T, AnalysisError>;

/// Solves the rules at most once, for the hints and for all seats.
pub struct Analyst {
    rules: Rules,
    adviser: OnceCell<Answer<Arc<Estimator>>>,
    estimator: OnceCell<Answer<Arc<Estimator>>>,
}

impl Analyst {
    pub fn new(rules: Rules) -> Self {
        Self { rules, adviser: OnceCell::new(), estimator: OnceCell::new() }
    }

    pub fn adviser(&self) -> Answer<Arc<Estimator>> {
        let solve = || solving(self.rules, |solver| solver.adviser()).map(Arc::new);
        self.adviser.get_or_init(solve).clone()
    }

    fn expert(&self) -> Answer<Arc<Estimator>> {
        if self.rules.players() <= 2 {
            return self.adviser();
        }
        let estimate = || solving(self.rules, |solver| solver.estimator()).map(Arc::new);
        self.estimator.get_or_init(estimate).clone()
    }

    /// As `BotName::resolve`.
    pub fn bot(&self, name: BotName) -> Answer<Arc<dyn Bot>> {
        match name {
            BotName::Expert => Ok(self.expert()?),
            BotName::Optimal => match self.adviser()? {
                adviser if adviser.is_exact() => Ok(adviser),
                _ => Err(AnalysisError::TooLarge),
            },
            _ => Ok(Arc::<dyn Bot + Send>::from(name.resolve(self.rules)?)),
        }
    }

    /// The same, with an error that says what can play instead.
    pub fn seat(&self, name: BotName) -> Result<Arc<dyn Bot>, Stop> {
        self.bot(name).map_err(|error| match self.adviser() {
            Ok(_) => {
                Stop::Failed(format!("`{name}` is refused, but `expert` can play: {TOO_LARGE}"))
            }
            Err(_) => refusal(name, error),
        })
    }

    pub fn seats(&self, names: &[BotName]) -> Result<Vec<Arc<dyn Bot>>, Stop> {
        names.iter().map(|&name| self.seat(name)).collect()
    }
}

/// Names the seat or the flag that needed the rules solved.
pub fn refusal(word: impl Display, error: AnalysisError) -> Stop {
    let cause: &dyn Display = if error == AnalysisError::TooLarge { &TOO_LARGE } else { &error };
    Stop::Failed(format!("`{word}` is refused: {cause}. Bots such as `hold-at:N` play any rules"))
}

/// Puts a question to a solver that shows its progress.
pub fn solving<T>(rules: Rules, question: impl FnOnce(Solver<'_>) -> T) -> T {
    with_progress("solving", |report| question(Solver::new(rules).with_progress(report)))
}

/// Runs `work`, which reports its progress from 0 to 1. The bar is drawn on standard
/// error, and only if that is a terminal.
pub fn with_progress<T>(label: &'static str, work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T) -> T {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    let bar = ProgressBar::new(BAR_STEPS).with_message(label).with_finish(ProgressFinish::AndClear);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(Duration::from_millis(200));
    work(&|done| bar.set_position((done * BAR_STEPS as f64) as u64))
}
