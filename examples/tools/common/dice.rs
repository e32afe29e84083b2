//! Real dice, whose faces are asked for.

use pig_engine::{Rules, Throw};

use crate::console::help::face_names;
use crate::console::{Result, Stop, prompt};
use crate::say;

/// `describe_rules` is the answer to `?`.
pub fn ask_throw(rules: Rules, describe_rules: fn(Rules) -> Result) -> Result<Throw> {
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

/// The last chance to undo. Since the game is over, leaving is no failure.
pub fn confirm_end() -> Result {
    match confirm("That ends the game.") {
        Err(Stop::Quit | Stop::InputEnded) => Ok(()),
        other => other,
    }
}

/// Waits for Enter, or gives `Stop::Undo`.
pub fn confirm(news: &str) -> Result {
    let question = format!("{news} Press Enter, or type undo:");
    prompt::ask(&question, "Please press Enter or type undo.", |answer| match answer {
        "" => Some(Ok(())),
        "undo" => Some(Err(Stop::Undo)),
        _ => None,
    })?
}

/// `3+5`, or `razorback + snouter`.
pub fn throw_in_words(rules: Rules, throw: Throw) -> String {
    let Some(names) = face_names(rules) else { return throw.to_string() };
    throw.faces().iter().map(|&face| names[usize::from(face) - 1]).collect::<Vec<_>>().join(" + ")
}
