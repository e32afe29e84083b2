//! What `solve` found at one position, as a report or as JSON.

use pig_engine::{Action, Game, Lineup, Solution, Step, StrategyName};
use serde_json::{Value, json};

use crate::common::{Result, percent, position};
use crate::say;

pub struct Figures {
    title: String,
    game: Game,
    /// Empty for best play.
    strategies: Vec<String>,
    chances: Vec<f64>,
    action: Action,
    /// The mover's chance by rolling, and by holding if that is legal.
    by_action: (f64, Option<f64>),
    /// What only some kinds of play have, under its key in the JSON.
    extras: Value,
}

impl Figures {
    pub fn of_solution(game: &Game, solution: &Solution, title: String) -> Result<Self> {
        let mover = solution.chances(game)?;
        let extras = if game.rules().players() == 1 {
            let turns = solution.mean_turns(game)?;
            json!({ "turns": turns.fewest, "roll_turns": turns.roll, "hold_turns": turns.hold })
        } else {
            json!({ "regret": solution.regret() })
        };
        let (chances, by_action) = (solution.seat_chances(game)?, (mover.roll, mover.hold));
        let (game, strategies, action) = (*game, Vec::new(), mover.best);
        Ok(Self { title, game, strategies, chances, action, by_action, extras })
    }

    pub fn of_lineup(
        game: &Game,
        lineup: &Lineup<'_>,
        names: &[StrategyName],
        action: Action,
    ) -> Result<Self> {
        let (rules, mover) = (game.rules(), game.turn().seat());
        let after = |step| -> Result<f64> {
            let mut next = *game;
            Ok(match next.apply(step)?.winner {
                Some(winner) => f64::from(winner == mover),
                None => lineup.seat_chances(&next)?[mover],
            })
        };
        let weighed = rules
            .throws()
            .map(|(throw, weight)| Ok(after(Step::Throw(throw))? * f64::from(weight)));
        let roll = weighed.sum::<Result<f64>>()? / f64::from(rules.total_weight());
        let hold = game.can_hold().then(|| after(Step::Hold)).transpose()?;
        let strategies: Vec<_> = names.iter().map(ToString::to_string).collect();
        // A game can be too long for its turns to be exact, and still have exact chances.
        let extras = json!({ "strategies": strategies, "turns": lineup.mean_turns(game).ok() });
        let (title, chances) = (format!("Given strategies in {rules}"), lineup.seat_chances(game)?);
        Ok(Self {
            title,
            game: *game,
            strategies,
            chances,
            action,
            by_action: (roll, hold),
            extras,
        })
    }

    pub fn json(mut self) -> Value {
        for (key, value) in [
            ("rules", json!(self.game.rules().to_string())),
            ("game", json!(self.game.to_string())),
            ("win", json!(self.chances[self.game.turn().seat()])),
            ("roll", json!(self.by_action.0)),
            ("hold", json!(self.by_action.1)),
            ("action", json!(self.action.to_string())),
            ("chances", json!(self.chances)),
        ] {
            self.extras[key] = value;
        }
        self.extras
    }

    pub fn report(&self) -> Result {
        let Self { game, action, .. } = self;
        let extra = |key: &str| self.extras[key].as_f64();
        say!("{}", self.title)?;
        if self.chances.len() == 1 {
            say!("Alone, {}.", position(game))?;
        } else {
            let win = percent(self.chances[game.turn().seat()]);
            say!("The mover wins {win} {}.", position(game))?;
            if let (roll, Some(hold)) = self.by_action {
                let [roll, hold] = [roll, hold].map(percent);
                let chooser = if self.strategies.is_empty() { "" } else { "it plays " };
                say!("Rolling wins {roll} and holding {hold}: {chooser}{action}.")?;
            }
        }
        if self.chances.len() > 2 || self.strategies.len() == 2 {
            for (seat, &chance) in self.chances.iter().enumerate() {
                let name = self.strategies.get(seat).map(|name| format!(" ({name})"));
                say!("Seat {}{} wins {}.", seat + 1, name.unwrap_or_default(), percent(chance))?;
            }
        }
        match extra("turns") {
            Some(turns) => {
                say!("The game takes {turns:.2} turns on average, this one included.")?;
            }
            None if self.strategies.is_empty() => {}
            None => say!("The game is too long for its turns to be counted exactly.")?,
        }
        if let Some((roll, hold)) = extra("roll_turns").zip(extra("hold_turns")) {
            say!("Rolling takes {roll:.2} turns and holding {hold:.2}: {action}.")?;
        }
        match extra("regret").filter(|&regret| regret > 0.0) {
            Some(regret) => say!(
                "No seat gains more than {} by playing a turn otherwise.",
                percent((regret * 1e4).ceil() / 1e4)
            ),
            None => Ok(()),
        }
    }
}
