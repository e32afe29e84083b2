//! Many games between written plans.

use std::sync::Arc;

use pig_engine::{Bot, DieSource, Rules, SeededDice, SharedGame};
use serde_json::json;

use crate::console::analyst::with_progress;
use crate::console::{Result, bad_flag, count, percent};
use crate::roster::Roster;
use crate::say;

/// Each list has an entry for each plan.
pub struct Trial {
    games: u64,
    mean_scores: Vec<f64>,
    wins: Vec<u64>,
    shared: Vec<u64>,
}

impl Trial {
    pub fn run(
        start: &SharedGame,
        roster: &Roster,
        plans: &[Option<Arc<dyn Bot>>],
        games: u64,
        mut dice: Box<dyn DieSource>,
        mut coin: SeededDice,
    ) -> Result<Self> {
        if let Some(pupil) = plans.iter().position(Option::is_none) {
            let name = roster.name(pupil);
            return Err(bad_flag(
                "--games",
                format!("`{name}` needs a plan, as in {name}=rolls:3"),
            ));
        }
        let [mut points, mut wins, mut shared] = [(); 3].map(|()| vec![0; plans.len()]);
        with_progress("playing", |report| -> Result {
            for played in 0..games {
                let mut class = start.clone();
                while class.round().is_some() {
                    class.roll(&mut dice)?;
                    class.ask_bots(|pupil| plans[pupil].as_deref(), &mut coin)?;
                }
                points
                    .iter_mut()
                    .zip(class.games())
                    .for_each(|(sum, game)| *sum += u64::from(game.own_score()));
                match &class.leaders()[..] {
                    &[only] => wins[only] += 1,
                    several => several.iter().for_each(|&pupil| shared[pupil] += 1),
                }
                report(played as f64 / games as f64);
            }
            Ok(())
        })?;
        let mean_scores = points.iter().map(|&sum| sum as f64 / games as f64).collect();
        Ok(Self { games, mean_scores, wins, shared })
    }

    pub fn print_json(&self, roster: &Roster) -> Result {
        let Self { games, mean_scores, wins, shared } = self;
        let names: Vec<_> = (0..roster.len()).map(|pupil| roster.name(pupil)).collect();
        say!(
            "{}",
            json!({ "names": names, "games": games, "mean_scores": mean_scores, "wins": wins, "shared": shared })
        )
    }

    pub fn report(&self, roster: &Roster, rules: Rules) -> Result {
        say!("{} of {rules}, with shared dice\n", count(self.games, "game"))?;
        say!("mean score  wins alone  shares the win")?;
        for (pupil, score) in self.mean_scores.iter().enumerate() {
            let [wins, shared] = [&self.wins, &self.shared]
                .map(|counts| percent(counts[pupil] as f64 / self.games as f64));
            say!("{score:10.2}  {wins:>10}  {shared:>14}  {}", roster.name(pupil))?;
        }
        Ok(())
    }
}
