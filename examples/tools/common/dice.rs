//! Real dice, whose faces are asked for.

use std::error::Error;

use pig_engine::{DieError, DieSource, Rules, Throw};

use crate::console::flags::DiceFlags;
use crate::console::rules::{describe_rules, face_names};
use crate::console::{Result, Stop, prompt};

pub enum Dice {
    Drawn(Box<dyn DieSource>),
    Asked(Prompt),
}

impl Dice {
    pub fn new(rules: Rules, is_asked: bool, flags: &DiceFlags) -> Result<Self> {
        Ok(match is_asked {
            true => Self::Asked(Prompt { rules, faces: Vec::new(), stop: None }),
            false => Self::Drawn(flags.dice()?),
        })
    }

    /// Runs `step` with these dice. If a person types `quit` or `undo` for a throw, that is the error.
    pub fn lend<T, E: Error>(
        &mut self,
        step: impl FnOnce(&mut dyn DieSource) -> std::result::Result<T, E>,
    ) -> Result<T> {
        match self {
            Self::Drawn(dice) => Ok(step(dice)?),
            Self::Asked(prompt) => {
                step(prompt).map_err(|error| prompt.stop.take().unwrap_or(error.into()))
            }
        }
    }
}

/// It asks for a whole throw, and then gives its faces one by one.
pub struct Prompt {
    rules: Rules,
    /// Those still to give, the last first.
    faces: Vec<u8>,
    /// Why it last gave no face.
    stop: Option<Stop>,
}

impl Prompt {
    fn ask(&self) -> Result<Throw> {
        let (example, sides) =
            (["2", "1 2", "1 2 2"][usize::from(self.rules.dice()) - 1], self.rules.sides());
        let hint = format!(
            "Please type each face, from 1 to {sides}, such as {example}; or undo, ? or quit."
        );
        prompt::ask("What was thrown?", &hint, |answer| match answer {
            "undo" => Some(Err(Stop::Undo)),
            "?" | "help" => describe_rules(self.rules).err().map(Err),
            _ => {
                let words = answer.split(['+', ',']).flat_map(str::split_whitespace);
                let throw = words.collect::<Vec<_>>().join("+").parse().ok()?;
                self.rules.effect(throw).is_ok().then_some(Ok(throw))
            }
        })?
    }
}

impl DieSource for Prompt {
    fn roll(&mut self, _sides: u8) -> std::result::Result<u8, DieError> {
        if self.faces.is_empty() {
            match self.ask() {
                Ok(throw) => self.faces.extend(throw.faces().iter().rev()),
                Err(stop) => self.stop = Some(stop),
            }
        }
        self.faces.pop().ok_or(DieError::Exhausted)
    }

    fn roll_loaded(&mut self, weights: &[u16]) -> std::result::Result<u8, DieError> {
        self.roll(weights.len() as u8)
    }
}

/// A last throw can be mistyped too, so a game with real dice ends only when this returns.
pub fn confirm_end() -> Result {
    let question = "That ends the game. Press Enter, or type undo:";
    let answer = prompt::ask(question, "Please press Enter or type undo.", |answer| {
        ["", "undo"].contains(&answer).then_some(answer == "undo")
    });
    match answer {
        Ok(true) => Err(Stop::Undo),
        Ok(false) | Err(Stop::Quit | Stop::InputEnded) => Ok(()),
        Err(stop) => Err(stop),
    }
}

/// `3+5`, or `razorback + snouter`.
pub fn throw_in_words(rules: Rules, throw: Throw) -> String {
    let Some(names) = face_names(rules) else { return throw.to_string() };
    throw.faces().iter().map(|&face| names[usize::from(face) - 1]).collect::<Vec<_>>().join(" + ")
}
