//! Real dice, whose faces are asked for.

use pig_engine::{Rules, Throw};

use crate::console::help::{describe_rules, face_names};
use crate::console::{Result, Stop, prompt};
use crate::say;

pub fn ask_throw(rules: Rules) -> Result<Throw> {
    let example = ["2", "1 2", "1 2 2"][usize::from(rules.dice()) - 1];
    let keys =
        format!("each face, from 1 to {}, such as {example}; or undo, ? or quit.", rules.sides());
    let retry = format!("Please type {keys}");
    loop {
        let answer = prompt::answer("What was thrown?", &retry)?;
        let faces: Vec<_> = answer.split(['+', ',']).flat_map(str::split_whitespace).collect();
        match (answer.as_str(), faces.join("+").parse()) {
            (_, Ok(throw)) if rules.effect(throw).is_ok() => return Ok(throw),
            ("undo", _) => return Err(Stop::Undo),
            ("?" | "help", _) => {
                describe_rules(rules)?;
                say!("Type {keys}")?;
            }
            _ => say!("{retry}")?,
        }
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
