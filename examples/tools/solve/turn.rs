//! How one turn ends.

use pig_engine::{BotName, Effect, Game, TurnOutcome};
use serde_json::{Value, json};

use crate::common::{bar, position};
use crate::console::{Result, percent};
use crate::say;

/// A less likely outcome would show as 0.00%.
const LEAST_SHOWN: f64 = 0.00005;

fn mean(outcomes: &[TurnOutcome]) -> f64 {
    outcomes.iter().map(|end| f64::from(end.banked) * end.chance).sum()
}

fn effect(end: &TurnOutcome) -> &'static str {
    match end.effect {
        Effect::Bust => "bust",
        Effect::Wipe => "wipe",
        Effect::Lose => "lose",
        _ => "bank",
    }
}

/// Adds the turn to the other figures.
pub fn print_json(outcomes: &[TurnOutcome], mut figures: Value) -> Result {
    let entry = |end| json!({ "effect": effect(end), "banked": end.banked, "chance": end.chance });
    figures["turn_mean"] = json!(mean(outcomes));
    figures["turn_outcomes"] = outcomes.iter().map(entry).collect();
    say!("{figures}")
}

pub fn report(outcomes: &[TurnOutcome], game: &Game, name: BotName) -> Result {
    say!("A turn of {name} in {}, {}", game.rules(), position(game))?;
    say!("It banks {:.2} points on average.\n", mean(outcomes))?;
    let (shown, rare): (Vec<&_>, Vec<_>) =
        outcomes.iter().partition(|end| end.chance >= LEAST_SHOWN);
    for end in shown {
        say!("{} {:>4} {}", effect(end), end.banked, bar(end.chance))?;
    }
    let rest = percent(rare.iter().map(|end| end.chance).sum());
    if rare.is_empty() { Ok(()) } else { say!("the rest  {rest:>7}") }
}
