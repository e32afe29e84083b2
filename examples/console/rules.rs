//! The rules in words.

use pig_engine::Rules;

use super::{Result, prompt};

const PIG_FACES: [&str; 7] =
    ["plain side", "dotted side", "razorback", "trotter", "snouter", "leaning jowler", "touching"];

/// The name of each face, if the dice are those of Pass the Pigs.
pub fn face_names(rules: Rules) -> Option<[&'static str; 7]> {
    let pigs = Rules::PASS_THE_PIGS;
    ((rules.weights(), rules.points()) == (pigs.weights(), pigs.points())).then_some(PIG_FACES)
}

pub fn describe_rules(rules: Rules) -> Result {
    say!("{}", rules.sentences())?;
    let Some(names) = face_names(rules) else { return Ok(()) };
    prompt::list(
        "The dice are pigs, whose faces are:",
        (1..).zip(names).map(|(face, name)| format!("{face} {name}")),
    )
}
