//! The flags that several programs have, and what they ask for.

use std::path::PathBuf;

use pig_engine::{DieSource, Rules, ScriptedDice, SeededDice};

use super::{Result, Stop, bad_flag, output};

#[derive(clap::Args)]
pub struct GameFlags {
    #[command(flatten)]
    pub chance: DiceFlags,
    /// Before each question, show the better action, and what rolling and holding are worth
    #[arg(long)]
    pub hints: bool,
    /// Pause this many milliseconds before each of the computer's steps [default: 500 at a terminal]
    #[arg(long, value_name = "MS")]
    pub pace: Option<u64>,
    /// Keep the latest game in this file: `play --resume FILE` goes on with it, and `review` judges it
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl GameFlags {
    /// Reports now what would spoil a game later.
    pub fn check(&self, sides: u8) -> Result {
        self.chance.check(sides)?;
        if let Some(path) = &self.save {
            output::check(path)?;
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct DiceFlags {
    /// Make the dice repeatable; a negative seed leaves them unpredictable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Throw these faces instead of dice, such as 5,2,4
    #[arg(long, value_name = "FACES", value_delimiter = ',', value_parser = face)]
    pub rolls: Option<Vec<u8>>,
}

impl DiceFlags {
    pub fn check(&self, sides: u8) -> Result {
        match self.rolls.iter().flatten().find(|face| !(1..=sides).contains(face)) {
            Some(face) => {
                Err(bad_flag("--rolls", format!("{face} is not a face from 1 to {sides}")))
            }
            None => Ok(()),
        }
    }

    pub fn dice(&self) -> Result<Box<dyn DieSource>> {
        Ok(match &self.rolls {
            Some(faces) => Box::new(ScriptedDice::new(faces.clone())),
            None => Box::new(SeededDice::new(seed_or_random(self.seed)?)),
        })
    }

    /// A separate generator for coins and names, so that they never use up a throw.
    pub fn coin(&self) -> Result<SeededDice> {
        // With the seed of the dice, the coin would give the first throw away.
        Ok(SeededDice::new(!seed_or_random(self.seed.or(self.rolls.as_ref().map(|_| 0)))?))
    }
}

fn seed_or_random(seed: Option<i64>) -> Result<u64> {
    let random = || getrandom::u64().map_err(|error| Stop::Failed(error.to_string()));
    seed.and_then(|seed| seed.try_into().ok()).map_or_else(random, Ok)
}

fn face(text: &str) -> std::result::Result<u8, &'static str> {
    text.trim().parse().map_err(|_| "expected a face of the die")
}

pub fn with_goal(rules: Rules, goal: u32) -> Result<Rules> {
    rules.to_builder().goal(goal).build().map_err(|error| bad_flag("--goal", error))
}
