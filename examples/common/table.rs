//! The table at which the games are played: its dice, hints and record.

use std::path::PathBuf;

use getrandom::SysRng;
use pig_engine::{
    Action, DieSource, Event, Game, PlayError, Record, RngDice, Rules, ScriptedDice, SeededDice,
    StrategyName,
};

use super::analyst::{Analyst, SharedStrategy};
use super::save::Save;
use super::{Result, bad_flag, files, percent};
use crate::say;

/// The flags of every game.
#[derive(clap::Args)]
pub struct TableFlags {
    /// Make the dice repeatable; a negative seed leaves them unpredictable
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<i64>,
    /// Throw these faces instead of dice, such as 5,2,4
    #[arg(long, value_name = "FACES", value_delimiter = ',', value_parser = face)]
    pub rolls: Option<Vec<u8>>,
    /// Show the exact chances of winning before each question
    #[arg(long)]
    hints: bool,
    /// Write the latest game to this file, for `review`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl TableFlags {
    /// Reports now what would spoil a game later.
    pub fn check(&self, sides: u8) -> Result {
        if let Some(face) = self.rolls.iter().flatten().find(|face| !(1..=sides).contains(face)) {
            return Err(bad_flag(
                "--rolls",
                format_args!("{face} is not a face from 1 to {sides}"),
            ));
        }
        self.save.as_deref().map_or(Ok(()), |path| files::Output::new(path).map(drop))
    }
}

fn face(text: &str) -> std::result::Result<u8, &'static str> {
    text.trim().parse().map_err(|_| "expected a face of the die")
}

/// The rules with the goal that `--goal` asks for.
pub fn with_goal(rules: Rules, goal: u32) -> Result<Rules> {
    rules.to_builder().goal(goal).build().map_err(|error| bad_flag("--goal", error))
}

pub struct Table {
    flags: TableFlags,
    analyst: Analyst,
    dice: Box<dyn DieSource>,
    /// For coins and names, so that they never use up a throw.
    lots: Box<dyn DieSource>,
    game: Game,
    save: Option<Save>,
}

impl Table {
    /// Sets the table. What hints need is solved now, so that it cannot fail in play.
    pub fn new(rules: Rules, flags: TableFlags) -> Result<Self> {
        Self::with_seeded_dice(rules, flags, |seed| Box::new(SeededDice::new(seed as u64)))
    }

    /// The same, with another kind of dice for a seed.
    pub fn with_seeded_dice(
        rules: Rules,
        flags: TableFlags,
        seeded: fn(i64) -> Box<dyn DieSource>,
    ) -> Result<Self> {
        flags.check(rules.sides())?;
        let analyst = Analyst::new(rules);
        if flags.hints {
            analyst.solution()?;
        }
        let seed = flags.seed.or(flags.rolls.as_ref().map(|_| 0)).filter(|&seed| seed >= 0);
        let unpredictable = || Box::new(RngDice::new(SysRng)) as Box<dyn DieSource>;
        let dice = match &flags.rolls {
            Some(faces) => Box::new(ScriptedDice::new(faces.clone())),
            None => seed.map_or_else(unpredictable, seeded),
        };
        // With the seed of the dice, the coin would give the first throw away.
        let lots = seed.map_or_else(unpredictable, |seed| Box::new(SeededDice::new(!seed as u64)));
        Ok(Self { flags, analyst, dice, lots, game: Game::new(rules), save: None })
    }

    pub fn strategy(&self, name: StrategyName) -> Result<SharedStrategy> {
        Ok(self.analyst.strategy(name)?)
    }

    /// One of a few choices, at random.
    pub fn draw_lots<T: Copy>(&mut self, choices: &[T]) -> Result<T> {
        let face = self.lots.roll(choices.len().try_into()?)?;
        Ok(choices[usize::from(face) - 1])
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// Plays a new game turn by turn, saves it however it ends, and returns the winner.
    pub fn play(
        &mut self,
        names: &[&str],
        first: usize,
        take_turn: impl FnMut(&mut Self) -> Result,
    ) -> Result<usize> {
        let record = Record::new(self.game.rules(), first)?.with_names(names)?;
        self.game = *record.start();
        self.save = Some(Save::start(self.flags.save.as_deref(), record)?);
        self.take_turns(take_turn)
    }

    fn take_turns(&mut self, mut take_turn: impl FnMut(&mut Self) -> Result) -> Result<usize> {
        for _ in 0..self.game.rules().turn_limit() {
            take_turn(self)?;
            if let Some(winner) = self.game.winner() {
                return Ok(winner);
            }
        }
        Err(PlayError::Unfinished.into())
    }

    /// Plays one turn: the first roll is automatic, and `choose` makes the other choices.
    /// `describe` is given each event, with the position before it.
    pub fn play_turn(
        &mut self,
        choose: impl Fn(&Self) -> Result<Action>,
        describe: impl Fn(Game, Event) -> Result,
    ) -> Result {
        let mut action = Action::Roll;
        loop {
            let before = self.game;
            let event = self.game.act(action, &mut self.dice)?;
            if let Some(save) = &mut self.save {
                save.add(event)?;
            }
            describe(before, event)?;
            if event.turn_over {
                return Ok(());
            }
            action = choose(self)?;
        }
    }

    /// Shows the mover's chances, if hints were asked for.
    pub fn show_hint(&self) -> Result {
        if !self.flags.hints {
            return Ok(());
        }
        let chances = self.analyst.solution()?.chances(&self.game)?;
        let [roll, hold] =
            [chances.roll, chances.hold.unwrap_or_default()].map(|chance| percent(chance, 2));
        say!(
            "Hint: {}. With perfect play you win {roll} by rolling and {hold} by holding.",
            chances.best
        )
    }
}
