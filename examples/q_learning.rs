//! A learner that is graded exactly while it trains.
//!
//! Tabular Q-learning by self-play. It knows nothing of the rules: it drives a
//! `Game` step by step, and `Game::index` gives each position its row in the table.

mod console;

use std::fmt::Display;
use std::num::NonZeroU32;

use console::Result;
use pig_engine::{Action, DieSource, Game, Heuristic, Rules, SeededDice, Solver, Strategy};

/// High enough that no fixed turn total to hold at plays optimally.
const GOAL: u32 = 40;
/// One choice in this many is made at random.
const EXPLORE_ONE_IN: u8 = 4;
/// Steps shrink as tries^-this: slower than a mean, so that early errors fade.
const STEP_DECAY: f64 = 0.7;
const FIRST_REPORT: u32 = 1000;

/// Learns `classic goal=40` by self-play, and prints how its exact chances, when it starts,
/// rise towards the limit: against optimal play, and against the best response to itself.
#[derive(clap::Parser)]
struct Flags {
    /// How many games to train on
    #[arg(long, value_name = "N", default_value = "500000")]
    games: NonZeroU32,
    /// The same seed gives the same training
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
}

/// What is known of one action at one position.
#[derive(Clone, Copy)]
struct Estimate {
    chance: f64,
    tries: u32,
}

struct Learner {
    /// By position, then action.
    table: Vec<[Estimate; 2]>,
}

impl Learner {
    fn new(rules: Rules) -> Self {
        let unknown = Estimate { chance: 0.5, tries: 0 };
        Self { table: vec![[unknown; 2]; rules.positions().unwrap_or_default()] }
    }

    /// The action that it trusts most, and the mover's chance with it.
    fn best(&self, game: &Game) -> (Action, f64) {
        // A position without an index is won, or can be won by holding.
        let Some(index) = game.index() else { return (Action::Hold, 1.0) };
        let rated = |&action: &Action| (action, self.table[index][action as usize].chance);
        let best = game.actions().iter().map(rated).max_by(|a, b| a.1.total_cmp(&b.1));
        best.unwrap_or((Action::Roll, 0.0))
    }

    fn play_one_game(&mut self, rules: Rules, dice: &mut SeededDice) -> Result {
        let mut game = Game::new(rules);
        while let Some(index) = game.index() {
            let action = self.try_something(&game, dice)?;
            let mover = game.act(action, dice)?.seat;
            let (_, next) = self.best(&game);
            let outcome = if game.turn().seat() == mover { next } else { 1.0 - next };

            let estimate = &mut self.table[index][action as usize];
            estimate.tries = estimate.tries.saturating_add(1);
            estimate.chance +=
                (outcome - estimate.chance) / f64::from(estimate.tries).powf(STEP_DECAY);
        }
        Ok(())
    }

    fn try_something(&self, game: &Game, dice: &mut SeededDice) -> Result<Action> {
        if dice.roll(EXPLORE_ONE_IN)? > 1 {
            return Ok(self.best(game).0);
        }
        let actions = game.actions();
        Ok(actions[usize::from(dice.roll(actions.len().try_into()?)?) - 1])
    }
}

impl Strategy for Learner {
    fn decide(&self, game: &Game) -> Action {
        self.best(game).0
    }
}

fn main() -> std::process::ExitCode {
    console::run(train)
}

fn train(flags: Flags) -> Result {
    let rules = Rules::CLASSIC.to_builder().goal(GOAL).build()?;
    let solver = Solver::new(rules);
    let optimal = solver.solve()?;
    let mut learner = Learner::new(rules);
    let mut dice = SeededDice::new(flags.seed);

    let grade = |label: &dyn Display, strategy: &dyn Strategy| -> Result {
        let response = solver.best_response(strategy)?;
        let [usual, worst] =
            [solver.matchup(strategy, &optimal)?, solver.matchup(strategy, &response)?];
        say!("{label:>10}  {:>14.3}%  {:>24.3}%", 100.0 * usual, 100.0 * worst)
    };

    say!("{:>10}  against optimal  against its best response", "games")?;
    let mut next_report = 0;
    for played in 0..=flags.games.get() {
        if played == next_report || played == flags.games.get() {
            grade(&played, &learner)?;
            next_report = next_report.saturating_mul(2).max(FIRST_REPORT);
        }
        learner.play_one_game(rules, &mut dice)?;
    }
    grade(&"hold-at:25", &Heuristic::HoldAt(25))?;
    grade(&"limit", &optimal)
}
