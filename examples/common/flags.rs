//! The flags of every game, and the dice and hints that they ask for.

use std::path::PathBuf;

use getrandom::SysRng;
use pig_engine::{DieSource, RngDice, Rules, ScriptedDice, SeededDice, Solution, Solver};

use super::files::Output;
use super::{Result, bad_flag};

#[derive(clap::Args)]
pub struct GameFlags {
    /// Make the dice repeatable; a negative seed leaves them unpredictable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Throw these faces instead of dice, such as 5,2,4
    #[arg(long, value_name = "FACES", value_delimiter = ',', value_parser = face)]
    pub rolls: Option<Vec<u8>>,
    /// Show the exact chances of winning, or alone the turns to go, before each question
    #[arg(long)]
    pub hints: bool,
    /// Keep the latest game in this file, for `review` or `play --resume`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

impl GameFlags {
    /// Reports now what would spoil a game later.
    pub fn check(&self, sides: u8) -> Result {
        if let Some(face) = self.rolls.iter().flatten().find(|face| !(1..=sides).contains(face)) {
            return Err(bad_flag("--rolls", format!("{face} is not a face from 1 to {sides}")));
        }
        self.save.as_deref().map_or(Ok(()), |path| Output::new(path).map(drop))
    }

    pub fn dice(&self) -> Box<dyn DieSource> {
        match (&self.rolls, self.seed) {
            (Some(faces), _) => Box::new(ScriptedDice::new(faces.clone())),
            (None, Some(seed @ 0..)) => Box::new(SeededDice::new(seed as u64)),
            _ => Box::new(RngDice::new(SysRng)),
        }
    }

    /// A separate generator for coins and names, so that they never use up a throw.
    pub fn lots(&self) -> Box<dyn DieSource> {
        match self.seed.or(self.rolls.as_ref().map(|_| 0)) {
            // With the seed of the dice, the coin would give the first throw away.
            Some(seed @ 0..) => Box::new(SeededDice::new(!seed as u64)),
            _ => Box::new(RngDice::new(SysRng)),
        }
    }

    /// The solution that hints come from, if they were asked for.
    pub fn hints(&self, rules: Rules) -> Result<Option<Solution>> {
        Ok(self.hints.then(|| Solver::new(rules).solve()).transpose()?)
    }
}

fn face(text: &str) -> std::result::Result<u8, &'static str> {
    text.trim().parse().map_err(|_| "expected a face of the die")
}
