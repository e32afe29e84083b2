//! What `solve` found at one position. The report is worded from the same object as the JSON.

use pig_engine::{Action, BotName, Chances, Game, Lineup, Solution};
use serde_json::{Value, json};

use crate::common::{Result, percent, position};
use crate::say;

pub struct Figures {
    title: String,
    game: Game,
    json: Value,
}

impl Figures {
    pub fn of_solution(game: &Game, solution: &Solution, title: String) -> Result<Self> {
        let mover = solution.chances(game)?;
        let mut json = json!({ "roll": mover.roll, "hold": mover.hold });
        if is_for_score(game) {
            let score = solution.mean_score(game)?;
            json["score"] = json!(score.highest);
            json["roll_score"] = json!(score.roll);
            json["hold_score"] = json!(score.hold);
        } else if game.rules().players() == 1 {
            let turns = solution.mean_turns(game)?;
            json["turns"] = json!(turns.fewest);
            json["roll_turns"] = json!(turns.roll);
            json["hold_turns"] = json!(turns.hold);
        } else {
            json["regret"] = json!(solution.regret());
        }
        Ok(Self::new(title, game, &solution.seat_chances(game)?, mover.best, json))
    }

    pub fn of_lineup(
        game: &Game,
        lineup: &Lineup<'_>,
        names: &[BotName],
        throws: u32,
    ) -> Result<Self> {
        let Chances { roll, hold, best, .. } = lineup.chances(game)?;
        let names: Vec<_> = names.iter().map(ToString::to_string).collect();
        // A game can be too long for its turns to be exact, and still have exact chances.
        let turns = lineup.mean_turns(game).ok();
        let mut json = json!({ "roll": roll, "hold": hold, "strategies": names, "turns": turns, "throws": throws });
        if is_for_score(game) {
            json["score"] = json!(lineup.mean_score(game)?);
        }
        let title = format!("Given strategies in {}", game.rules());
        Ok(Self::new(title, game, &lineup.seat_chances(game)?, best, json))
    }

    fn new(title: String, game: &Game, chances: &[f64], action: Action, mut json: Value) -> Self {
        json["rules"] = json!(game.rules().to_string());
        json["game"] = json!(game.to_string());
        json["win"] = json!(chances[game.turn().seat()]);
        json["action"] = json!(action.to_string());
        json["chances"] = json!(chances);
        Self { title, game: *game, json }
    }

    pub fn into_json(self) -> Value {
        self.json
    }

    pub fn print(&self, as_json: bool) -> Result {
        let Self { title, game, json } = self;
        if as_json {
            return say!("{json}");
        }
        let (players, action) = (game.rules().players(), json["action"].as_str().unwrap_or(""));
        let chance = |value: &Value| percent(value.as_f64().unwrap_or_default());
        let (names, number) = (&json["strategies"], |key| json[key].as_f64());
        match players {
            1 => say!("{title}\nAlone, {}.", position(game))?,
            _ => say!("{title}\nThe mover wins {} {}.", chance(&json["win"]), position(game))?,
        }
        if let Some((roll, hold)) = number("roll_turns").zip(number("hold_turns")) {
            say!("Rolling takes {roll:.2} turns and holding {hold:.2}: it plays {action}.")?;
        } else if let Some((roll, hold)) = number("roll_score").zip(number("hold_score")) {
            say!("Rolling ends on {roll:.4} points and holding on {hold:.4}: it plays {action}.")?;
        } else if players > 1 && game.can_hold() {
            let (roll, hold) = (chance(&json["roll"]), chance(&json["hold"]));
            say!("Rolling wins {roll} and holding {hold}: it plays {action}.")?;
        }
        for seat in (0..players).filter(|_| players > 2 || names[1].is_string()) {
            let name = names[seat].as_str().map_or(String::new(), |name| format!(" ({name})"));
            say!("Seat {}{name} wins {}.", seat + 1, chance(&json["chances"][seat]))?;
        }
        if let Some(score) = number("score") {
            say!("The game ends on {score:.4} points on average.")
        } else if let Some(turns) = number("turns") {
            say!("The game takes {turns:.2} turns on average, this one included.")
        } else if names.is_array() {
            say!("The game is too long for its turns to be counted exactly.")
        } else if let Some(regret) = number("regret").filter(|&regret| regret > 0.0) {
            let bound = percent((regret * 1e4).ceil() / 1e4);
            say!("No seat gains more than {bound} by playing a turn otherwise.")
        } else {
            Ok(())
        }
    }
}

fn is_for_score(game: &Game) -> bool {
    game.scores().len() == 1 && game.round().is_some()
}
