//! What `solve` found at one position, as a report or as JSON.

use pig_engine::{Aim, BotName, Chances, Game, Lineup, MeanScore, MeanTurns, Solution};
use serde_json::{Value, json};

use crate::common::{explain_ties, position};
use crate::console::{Result, percent};
use crate::say;

pub struct Figures {
    title: String,
    game: Game,
    mover: Chances,
    seats: Vec<f64>,
    play: Play,
}

/// What else is known, by whose play it is.
enum Play {
    ForScore(MeanScore),
    ForTurns(MeanTurns),
    ToWin {
        regret: f64,
    },
    /// A game can be too long for its turns to be exact, and still have exact chances.
    Given {
        names: Vec<String>,
        throws: u32,
        turns: Option<f64>,
        score: Option<f64>,
    },
}

impl Figures {
    pub fn of_solution(game: &Game, solution: &Solution, title: String) -> Result<Self> {
        let play = match game.rules().aim() {
            Aim::Win => Play::ToWin { regret: solution.regret() },
            Aim::FewestTurns => Play::ForTurns(solution.mean_turns(game)?),
            Aim::HighestScore => Play::ForScore(solution.mean_score(game)?),
        };
        Ok(Self {
            title,
            game: *game,
            mover: solution.chances(game)?,
            seats: solution.seat_chances(game)?,
            play,
        })
    }

    pub fn of_lineup(
        game: &Game,
        lineup: &Lineup<'_>,
        names: &[BotName],
        throws: u32,
    ) -> Result<Self> {
        let (mover, seats) = (lineup.chances(game)?, lineup.seat_chances(game)?);
        let names = names.iter().map(ToString::to_string).collect();
        let play = Play::Given {
            names,
            throws,
            turns: lineup.mean_turns(game).ok(),
            score: lineup.mean_score(game).ok(),
        };
        Ok(Self {
            title: format!("Given strategies in {}", game.rules()),
            game: *game,
            mover,
            seats,
            play,
        })
    }

    pub fn to_json(&self) -> Value {
        let Self { game, mover, seats, .. } = self;
        let mut json = match &self.play {
            Play::ForScore(score) => {
                json!({ "score": score.highest, "roll_score": score.roll, "hold_score": score.hold })
            }
            Play::ForTurns(turns) => {
                json!({ "turns": turns.fewest, "roll_turns": turns.roll, "hold_turns": turns.hold })
            }
            Play::ToWin { regret } => json!({ "regret": regret }),
            Play::Given { names, throws, turns, .. } => {
                json!({ "strategies": names, "throws": throws, "turns": turns })
            }
        };
        if let Play::Given { score: Some(score), .. } = self.play {
            json["score"] = json!(score);
        }
        json["rules"] = json!(game.rules().to_string());
        json["game"] = json!(game.to_string());
        json["win"] = json!(seats[game.turn().seat()]);
        json["roll"] = json!(mover.roll);
        json["hold"] = json!(mover.hold);
        json["action"] = json!(mover.best.to_string());
        json["chances"] = json!(seats);
        json
    }

    pub fn print(&self, as_json: bool) -> Result {
        if as_json { say!("{}", self.to_json()) } else { self.report() }
    }

    fn report(&self) -> Result {
        let Self { title, game, mover: Chances { roll, hold, best, .. }, seats, play } = self;
        match seats.len() {
            1 => say!("{title}\nAlone, {}.", position(game))?,
            _ => say!(
                "{title}\nThe mover wins {} {}.",
                percent(seats[game.turn().seat()]),
                position(game)
            )?,
        }
        match (play, hold) {
            (Play::ForTurns(MeanTurns { roll, hold: Some(hold), .. }), _) => {
                say!("Rolling takes {roll:.2} turns and holding {hold:.2}: it plays {best}.")?;
            }
            (Play::ForScore(MeanScore { roll, hold: Some(hold), .. }), _) => {
                say!(
                    "Rolling ends on {roll:.4} points and holding on {hold:.4}: it plays {best}."
                )?;
            }
            (_, &Some(hold)) if seats.len() > 1 => {
                say!(
                    "Rolling wins {} and holding {}: it plays {best}.",
                    percent(*roll),
                    percent(hold)
                )?;
            }
            _ => {}
        }
        let names = if let Play::Given { names, .. } = play { &names[..] } else { &[] };
        for (seat, &chance) in
            seats.iter().enumerate().filter(|_| seats.len() > 2 || names.len() > 1)
        {
            let name = names.get(seat).map_or(String::new(), |name| format!(" ({name})"));
            say!("Seat {}{name} wins {}.", seat + 1, percent(chance))?;
        }
        explain_ties(game.rules())?;
        match *play {
            Play::ForScore(MeanScore { highest: score, .. })
            | Play::Given { score: Some(score), .. } => {
                say!("The game ends on {score:.4} points on average.")
            }
            Play::ForTurns(MeanTurns { fewest: turns, .. })
            | Play::Given { turns: Some(turns), .. } => {
                say!("The game takes {turns:.2} turns on average, this one included.")
            }
            Play::Given { .. } => say!("The game is too long for its turns to be counted exactly."),
            Play::ToWin { regret } if regret > 0.0 => {
                say!(
                    "No seat gains more than {} by playing a turn otherwise.",
                    percent((regret * 1e4).ceil() / 1e4)
                )
            }
            Play::ToWin { .. } => Ok(()),
        }
    }
}
