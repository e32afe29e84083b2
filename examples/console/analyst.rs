//! Turning names into bots, and solving with a progress bar.

use std::cell::OnceCell;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pig_engine::{AnalysisError, Bot, BotName, Estimator, Rules, Solution, Solver, StrategyName};

use super::Stop;

/// Work that is over sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(200);
const BAR_STEPS: u64 = 1000;

pub type Answer<T> = Result<T, AnalysisError>;

/// Solves the rules at most once, however many seats need that.
pub struct Analyst {
    rules: Rules,
    solution: OnceCell<Answer<Arc<Solution>>>,
    estimator: OnceCell<Answer<Arc<Estimator>>>,
}

/// Where hints and reviews come from.
pub enum Adviser {
    Exact(Arc<Solution>),
    Estimating(Arc<Estimator>),
}

impl Analyst {
    pub fn new(rules: Rules) -> Self {
        Self { rules, solution: OnceCell::new(), estimator: OnceCell::new() }
    }

    fn solution(&self) -> Answer<Arc<Solution>> {
        self.solution
            .get_or_init(|| solving(self.rules, |solver| solver.solve()).map(Arc::new))
            .clone()
    }

    fn estimator(&self) -> Answer<Arc<Estimator>> {
        let estimate = || solving(self.rules, |solver| solver.estimator()).map(Arc::new);
        self.estimator.get_or_init(estimate).clone()
    }

    /// Whether `expert` may serve where the rules cannot be solved.
    pub fn can_estimate(&self) -> bool {
        self.rules.players() > 2 || (self.rules.players() == 2 && self.rules.rounds().is_some())
    }

    /// It is exact wherever it can be.
    pub fn adviser(&self) -> Answer<Adviser> {
        match self.solution() {
            Err(_) if self.can_estimate() => self.estimator().map(Adviser::Estimating),
            solution => solution.map(Adviser::Exact),
        }
    }

    pub fn bot(&self, name: BotName) -> Answer<Arc<dyn Bot>> {
        match name {
            BotName::Strategy(StrategyName::Expert)
                if self.can_estimate()
                    && (self.rules.players() > 2 || self.solution().is_err()) =>
            {
                Ok(self.estimator()?)
            }
            BotName::Strategy(StrategyName::Optimal | StrategyName::Expert) => Ok(self.solution()?),
            _ => Ok(Arc::<dyn Bot + Send>::from(name.resolve(self.rules)?)),
        }
    }

    /// Names the seat or flag that is refused, and what can play instead.
    pub fn refusal(&self, word: &str, error: AnalysisError) -> Stop {
        let has_expert = self.can_estimate() && self.estimator().is_ok();
        let instead = if has_expert { ", but `expert` can play" } else { "" };
        // The error's own advice, to simulate, is no help to a seat.
        let too_large =
            (error == AnalysisError::TooLarge).then_some("the rules are too large to solve");
        let cause = too_large.map_or(error.to_string(), String::from);
        let last_resort = if has_expert { "" } else { ". Bots such as `keep-pace` play any rules" };
        Stop::Failed(format!("`{word}` is refused{instead}: {cause}{last_resort}"))
    }

    pub fn seat(&self, name: BotName) -> Result<Arc<dyn Bot>, Stop> {
        self.bot(name).map_err(|error| self.refusal(&name.to_string(), error))
    }

    pub fn seats(&self, names: &[BotName]) -> Result<Vec<Arc<dyn Bot>>, Stop> {
        names.iter().map(|&name| self.seat(name)).collect()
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
