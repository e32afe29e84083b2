//! What a person can ask to be shown: the rules, the scores and a hint.

use pig_engine::{Advice, Aim, Game, Record, Rules};

use super::analyst::{Analyst, Answer};
use super::{Result, percent, prompt};

const PIG_FACES: [&str; 7] =
    ["plain side", "dotted side", "razorback", "trotter", "snouter", "leaning jowler", "touching"];

/// The name of each face, if the dice are those of Pass the Pigs.
pub fn face_names(rules: Rules) -> Option<[&'static str; 7]> {
    let pigs = Rules::PASS_THE_PIGS;
    ((rules.weights(), rules.points()) == (pigs.weights(), pigs.points())).then_some(PIG_FACES)
}

pub fn describe_rules(rules: Rules) -> Result {
    say!("{}", rules.sentences())?;
    describe_faces(rules)
}

pub fn describe_faces(rules: Rules) -> Result {
    let Some(names) = face_names(rules) else { return Ok(()) };
    let faces = (1..).zip(names).map(|(face, name)| format!("{face} {name}"));
    prompt::list("The dice are pigs, whose faces are:", faces)
}

/// The name of each seat for the screen, even if the record has none.
pub fn player_names(record: &Record) -> Vec<String> {
    let name = |seat| match record.names().get(seat).map(|name: &String| prompt::printable(name)) {
        Some(name) if !name.trim().is_empty() => name,
        _ => format!("Player {}", seat + 1),
    };
    (0..record.game().rules().players()).map(name).collect()
}

/// Writes `start` and then every score.
pub fn show_scores(start: &str, record: &Record) -> Result {
    let scores = player_names(record).into_iter().zip(record.game().scores());
    prompt::list(start, scores.map(|(name, score)| format!("{name}: {score}")))
}

/// The answer to `?`.
pub fn show_game(record: &Record) -> Result {
    describe_rules(record.game().rules())?;
    show_scores(&format!("{} at stake.", record.game().turn().total()), record)
}

pub fn show_hint(analyst: &Analyst, game: &Game) -> Result {
    match hint(analyst, game) {
        Ok(hint) => say!("Hint: {hint}."),
        Err(error) => say!("No hint: {error}."),
    }
}

fn hint(analyst: &Analyst, game: &Game) -> Answer<String> {
    let adviser = analyst.adviser()?;
    let Advice { best, roll, hold, .. } = adviser.advice(game)?;
    let hold = hold.unwrap_or_default();
    // Each wording fits in 80 columns.
    let figures = match game.rules().aim() {
        Aim::Win if adviser.is_exact() => {
            let [roll, hold] = [roll, hold].map(percent);
            format!("With perfect play you win {roll} by rolling and {hold} by holding")
        }
        Aim::Win => {
            let [roll, hold] = [roll, hold].map(|chance| format!("{:.0}%", 100.0 * chance));
            format!("By an estimate you win about {roll} by rolling and {hold} by holding")
        }
        Aim::FewestTurns => format!("Rolling takes {roll:.2} turns on average, holding {hold:.2}"),
        Aim::HighestScore => {
            format!("Rolling ends on {roll:.2} points on average, holding {hold:.2}")
        }
    };
    Ok(format!("{best}. {figures}"))
}
