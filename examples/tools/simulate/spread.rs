//! How final scores and lengths are spread.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

use pig_engine::{Game, Simulation, Tally};
use serde_json::{Value, json};

use crate::common::{bar, round_up};
use crate::console::{Result, percent};
use crate::say;

/// About the most rows of a histogram.
const ROWS: u64 = 20;
/// The share of games that the last row may stand for.
const RARE: f64 = 0.005;

/// How many games had each value.
#[derive(Clone, Default)]
struct Histogram(BTreeMap<u64, u64>);

pub struct Spread {
    pub tally: Tally,
    /// The games that a tie-break decided.
    ties: u64,
    lengths: Histogram,
    scores: Vec<Histogram>,
}

impl Spread {
    /// Plays all the games by the loop of play. `report` is given how many are done.
    pub fn of(simulation: &Simulation<'_>, threads: usize, report: &(dyn Fn(u64) + Sync)) -> Self {
        let tally = simulation.run_batches(0..0);
        let scores = vec![Histogram::default(); tally.wins().len()];
        let spread = Mutex::new(Self { tally, ties: 0, lengths: Histogram::default(), scores });
        let work = |first: u64| {
            for batch in (first..simulation.batches()).step_by(threads) {
                let mut games = Vec::new();
                let tally =
                    simulation.run_each(batch..batch + 1, |game, turns| games.push((*game, turns)));
                let Ok(mut spread) = spread.lock() else { return };
                // Counts of games that were really played cannot overflow.
                spread.tally.merge(&tally).ok();
                games.iter().for_each(|(game, turns)| spread.add(game, *turns));
                report(spread.tally.games());
            }
        };
        thread::scope(|scope| {
            (0..threads as u64).for_each(|first| drop(scope.spawn(move || work(first))));
        });
        spread.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn add(&mut self, game: &Game, turns: u64) {
        self.ties += u64::from(game.tied_seats().next().is_some());
        self.lengths.add(turns);
        for (histogram, &score) in self.scores.iter_mut().zip(game.scores()) {
            histogram.add(score.into());
        }
    }

    pub fn add_to(&self, json: &mut Value) {
        json["mean_scores"] = self.scores.iter().map(Histogram::mean).collect();
        json["ties"] = json!(self.ties);
        json["lengths"] = self.lengths.to_json();
        json["scores"] = self.scores.iter().map(Histogram::to_json).collect();
    }

    pub fn report(&self, names: &[String]) -> Result {
        if names.len() > 1 {
            let share = percent(self.ties as f64 / self.tally.games() as f64);
            say!("The highest score is shared in {share} of the games.")?;
        }
        for ((seat, name), scores) in (1..).zip(names).zip(&self.scores) {
            scores.draw(&format!("Final score of seat {seat} ({name})"), 1)?;
        }
        self.lengths.draw("Turns in a game", names.len() as u64)?;
        say!("")
    }
}

impl Histogram {
    fn add(&mut self, value: u64) {
        *self.0.entry(value).or_default() += 1;
    }

    fn games(&self) -> f64 {
        self.0.values().sum::<u64>() as f64
    }

    fn mean(&self) -> f64 {
        self.0.iter().map(|(&value, &count)| value as f64 * count as f64).sum::<f64>()
            / self.games()
    }

    fn to_json(&self) -> Value {
        self.0.iter().map(|(value, count)| json!([value, count])).collect()
    }

    /// The lowest value that is not exceeded in this share of the games.
    fn quantile(&self, share: f64) -> u64 {
        let wanted = share * self.games();
        let mut so_far = 0;
        let found = self.0.iter().find(|&(_, count)| {
            so_far += count;
            so_far as f64 >= wanted
        });
        found.map_or(0, |(&value, _)| value)
    }

    /// A row is a round number of `unit`s wide, and starts at a multiple of that. A value of 0 is
    /// of interest by itself.
    fn draw(&self, title: &str, unit: u64) -> Result {
        if self.0.len() == 1 {
            return say!("\n{title}: {} every time", self.mean());
        }
        say!("\n{title}: {:.2} on average, and a median of {}", self.mean(), self.quantile(0.5))?;
        let lowest = self.0.range(1..).next().map_or(1, |(&value, _)| value);
        let usual = self.quantile(1.0 - RARE).max(lowest);
        let width = unit * u64::from(round_up((usual - lowest + 1).div_ceil(ROWS * unit) as u32));
        let first = lowest / width * width;
        let end = (usual / width + 1) * width;
        let rows = (first..end).step_by(width as usize).map(|low| (low.max(1), low + width - 1));
        for (low, high) in [(0, 0)].into_iter().chain(rows).chain([(end, u64::MAX)]) {
            let games: u64 = self.0.range(low..=high).map(|(_, count)| count).sum();
            let label = match high {
                0 | u64::MAX if games == 0 => continue,
                u64::MAX => format!("{low} or more"),
                _ if low == high => low.to_string(),
                _ => format!("{low} to {high}"),
            };
            say!("{label:>14} {}", bar(games as f64 / self.games()))?;
        }
        Ok(())
    }
}
