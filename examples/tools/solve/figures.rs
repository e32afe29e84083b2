//! What `solve` found at one position, as a report and as JSON.

use std::fmt::Write;

use pig_engine::{Advice, Aim, BotName, Chances, Game, Lineup, Solution};
use serde_json::{Value, json};

use crate::common::{position, tie_rule};
use crate::console::{Result, percent};

pub struct Figures {
    report: String,
    json: Value,
}

impl Figures {
    pub fn of_solution(game: &Game, solution: &Solution, title: &str) -> Result<Self> {
        let seats = solution.seat_chances(game)?;
        let mut figures = Self::of_chances(title, game, solution.chances(game)?, &seats, &[])?;
        let Self { report, json } = &mut figures;
        let Advice { best, value, roll, hold, .. } = solution.advice(game)?;
        match game.rules().aim() {
            Aim::Win => {
                json["regret"] = json!(solution.regret());
                if solution.regret() > 0.0 {
                    let most = percent((solution.regret() * 1e4).ceil() / 1e4);
                    writeln!(
                        report,
                        "No seat gains more than {most} by playing a turn otherwise."
                    )?;
                }
            }
            Aim::FewestTurns => {
                json["roll_turns"] = json!(roll);
                json["hold_turns"] = json!(hold);
                if let Some(hold) = hold {
                    let choice = format!("takes {roll:.2} turns and holding {hold:.2}");
                    writeln!(report, "Rolling {choice}: it plays {best}.")?;
                }
                figures.add_turns(value);
            }
            Aim::HighestScore => {
                json["roll_score"] = json!(roll);
                json["hold_score"] = json!(hold);
                if let Some(hold) = hold {
                    let choice = format!("ends on {roll:.4} points and holding on {hold:.4}");
                    writeln!(report, "Rolling {choice}: it plays {best}.")?;
                }
                figures.add_score(value);
            }
        }
        Ok(figures)
    }

    pub fn of_lineup(game: &Game, lineup: &Lineup, bots: &[BotName], throws: u32) -> Result<Self> {
        let title = format!("Given bots in {}", game.rules());
        let seats = lineup.seat_chances(game)?;
        let mut figures = Self::of_chances(&title, game, lineup.chances(game)?, &seats, bots)?;
        let turns = lineup.mean_turns(game).ok();
        figures.json["strategies"] = bots.iter().map(BotName::to_string).collect();
        figures.json["throws"] = json!(throws);
        figures.json["turns"] = json!(turns);
        match (lineup.mean_score(game), turns) {
            (Ok(score), _) => figures.add_score(score),
            (_, Some(turns)) => figures.add_turns(turns),
            _ => figures.report += "The game is too long for its turns to be counted exactly.\n",
        }
        Ok(figures)
    }

    /// What every answer starts with. `seats` has each seat's chance.
    fn of_chances(
        title: &str,
        game: &Game,
        Chances { roll, hold, best, .. }: Chances,
        seats: &[f64],
        bots: &[BotName],
    ) -> Result<Self> {
        let win = seats[game.turn().seat()];
        let json = json!({
            "rules": game.rules().to_string(), "game": game.to_string(), "chances": seats,
            "win": win, "roll": roll, "hold": hold, "action": best.to_string(),
        });
        if seats.len() == 1 {
            return Ok(Self { report: format!("{title}\nAlone, {}.\n", position(game)), json });
        }
        let mut report = format!("{title}\nThe mover wins {} {}.\n", percent(win), position(game));
        if let Some(hold) = hold {
            let [roll, hold] = [roll, hold].map(percent);
            writeln!(report, "Rolling wins {roll} and holding {hold}: it plays {best}.")?;
        }
        if seats.len() > 2 || !bots.is_empty() {
            for (seat, &chance) in seats.iter().enumerate() {
                let name = bots.get(seat).map_or(String::new(), |name| format!(" ({name})"));
                writeln!(report, "Seat {}{name} wins {}.", seat + 1, percent(chance))?;
            }
        }
        Ok(Self { report: report + tie_rule(game.rules()), json })
    }

    fn add_turns(&mut self, turns: f64) {
        self.json["turns"] = json!(turns);
        self.report += &format!("The game takes {turns:.2} turns on average, this one included.\n");
    }

    fn add_score(&mut self, score: f64) {
        self.json["score"] = json!(score);
        self.report += &format!("The game ends on {score:.4} points on average.\n");
    }

    pub fn into_json(self) -> Value {
        self.json
    }

    pub fn into_text(self, as_json: bool) -> String {
        if as_json { format!("{}\n", self.json) } else { self.report }
    }
}
