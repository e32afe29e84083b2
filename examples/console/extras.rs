//! What the flags `--hints`, `--pace` and `--save` add to a game.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use pig_engine::{Action, Game, Record, Rules};

use super::analyst::{Analyst, refusal};
use super::flags::GameFlags;
use super::save::Save;
use super::seat::{Seat, text_with_seats};
use super::{Result, Stop, help, prompt};

pub const ROLL_OR_STOP: &str = "Enter 'r' to roll again, 's' to stop:";

pub struct Extras {
    analyst: Analyst,
    shows_hints: bool,
    pause: Duration,
    save: Option<Save>,
    seats: Vec<Seat>,
    has_real_dice: bool,
}

impl Extras {
    /// With `--hints` it solves the rules now, so that a refusal comes before play.
    pub fn new(flags: &GameFlags, rules: Rules, seats: &[Seat]) -> Result<Self> {
        let analyst = Analyst::new(rules);
        if flags.hints {
            analyst.adviser().map_err(|error| refusal("--hints", error))?;
        }
        let usual_pace = if io::stdout().is_terminal() { 500 } else { 0 };
        Ok(Self {
            analyst,
            shows_hints: flags.hints,
            pause: Duration::from_millis(flags.pace.unwrap_or(usual_pace)),
            save: flags.save.as_deref().map(Save::new),
            seats: seats.into(),
            has_real_dice: false,
        })
    }

    /// With real dice a person may answer `undo`, which gives `Stop::Undo`.
    pub fn with_real_dice(self, has_real_dice: bool) -> Self {
        Self { has_real_dice, ..self }
    }

    pub fn analyst(&self) -> &Analyst {
        &self.analyst
    }

    /// Shows a hint if `--hints` is given.
    pub fn hint(&self, game: &Game) -> Result {
        if self.shows_hints { help::show_hint(&self.analyst, game) } else { Ok(()) }
    }

    /// Asks whether to roll or to hold, and gives help or a hint on request. In a yes-or-no
    /// question, `yes` is what yes means.
    pub fn ask(&self, record: &Record, question: &str, yes: Option<Action>) -> Result<Action> {
        let keys = match yes {
            None => "r to roll, s to stop",
            Some(Action::Roll) => "y or r to roll, n or s to stop",
            Some(Action::Hold) => "n or r to roll, y or s to stop",
        };
        let keys = format!("{keys}{}", if self.has_real_dice { ", undo" } else { "" });
        let retry = format!("Please answer {keys}, ? for help, hint, or quit.");
        loop {
            match (prompt::answer(question, &retry)?.as_str(), yes) {
                ("y" | "yes", Some(action)) => return Ok(action),
                ("r" | "roll", _) | ("n" | "no", Some(Action::Hold)) => return Ok(Action::Roll),
                ("s" | "stop" | "h" | "hold", _) | ("n" | "no", Some(Action::Roll)) => {
                    return Ok(Action::Hold);
                }
                ("?" | "help", _) => {
                    help::show_game(record)?;
                    say!("Type {keys}, hint, or quit.")?;
                }
                ("hint", _) => help::show_hint(&self.analyst, record.game())?,
                ("undo", _) if self.has_real_dice => return Err(Stop::Undo),
                _ => say!("{retry}")?,
            }
        }
    }

    /// Lets a person follow the computer's steps. The game is saved before any wait.
    pub fn pause(&mut self, record: &Record) {
        if !self.pause.is_zero() {
            self.save(record);
            thread::sleep(self.pause);
        }
    }

    pub fn save(&mut self, record: &Record) {
        if let Some(save) = &mut self.save {
            save.write(&text_with_seats(record, &self.seats));
        }
    }

    /// Saves a game that has stopped and, unless it is over, says how to come back to it.
    pub fn finish(&mut self, record: &Record) -> Result {
        let Some(save) = &mut self.save else { return Ok(()) };
        let resume = if self.has_real_dice { "play --ask-dice" } else { "play" };
        let is_over = record.game().winner().is_some();
        save.finish(&text_with_seats(record, &self.seats), (!is_over).then_some(resume))
    }
}
