//! The players of a game: who decides, what a person is told and asked, and what is saved.

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::iter;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use pig_engine::{
    Action, Bot, Chances, Event, Game, MeanScore, MeanTurns, Record, Rules, SeededDice, Step,
};

use super::analyst::{Adviser, Analyst, Answer};
use super::flags::GameFlags;
use super::rules::describe_rules;
use super::save::Save;
use super::seat::{Seat, text_with_seats};
use super::{Result, Stop, percent, prompt};

/// A `Record` has a size limit, so an unsaved game starts a new one after this many steps.
const UNSAVED_STEPS: usize = 1_000_000;
pub const ROLL_OR_STOP: &str = "Enter 'r' to roll again, 's' to stop:";

pub struct Table {
    seats: Vec<Seat>,
    names: Vec<String>,
    /// The bot of each seat, or none for a person.
    computers: Vec<Option<Arc<dyn Bot>>>,
    coin: RefCell<SeededDice>,
    record: Record,
    analyst: Analyst,
    shows_hints: bool,
    pause: Duration,
    save: Option<Save>,
    offers_undo: bool,
}

impl Table {
    /// Seats the players. Rules that hints or a seat need solved are solved now, before play.
    pub fn new(
        rules: Rules,
        seats: &[Seat],
        flags: &GameFlags,
        save: Option<Save>,
    ) -> Result<Self> {
        let analyst = Analyst::new(rules);
        let computer = |seat: &Seat| match *seat {
            Seat::Human => Ok(None),
            Seat::Computer(name) => Ok(Some(analyst.seat(name)?)),
        };
        let usual_pace = if io::stdout().is_terminal() { 500 } else { 0 };
        let computers = seats.iter().map(computer).collect::<Result<_>>()?;
        if flags.hints {
            analyst.adviser().map_err(|error| analyst.refusal("--hints", error))?;
        }
        Ok(Self {
            seats: seats.into(),
            names: Vec::new(),
            computers,
            coin: flags.chance.lots()?.into(),
            record: Record::new(rules, 0)?,
            analyst,
            shows_hints: flags.hints,
            pause: Duration::from_millis(flags.pace.unwrap_or(usual_pace)),
            save,
            offers_undo: false,
        })
    }

    /// Lets a person answer `undo`, which gives `Stop::Undo`.
    pub fn offering_undo(mut self, offers_undo: bool) -> Self {
        self.offers_undo = offers_undo;
        self
    }

    /// Takes back the last throw and all that followed it, if there is one. It gives the throw, and
    /// the position before it.
    pub fn undo(&mut self) -> Result<Option<(Step, Game)>> {
        let mut record = self.record.clone();
        let throw = iter::from_fn(|| record.undo()).find(|step| matches!(step, Step::Throw(_)));
        throw.map(|throw| Ok((throw, self.begin(&record)?))).transpose()
    }

    /// Saves the record so far, and gives the position to play on from.
    pub fn begin(&mut self, record: &Record) -> Result<Game> {
        if let Some(save) = &mut self.save {
            save.replace(&text_with_seats(record, &self.seats))?;
        }
        self.names = prompt::player_names(record);
        self.record = record.clone();
        Ok(*record.game())
    }

    /// Records a step, and saves it.
    pub fn note(&mut self, event: Event) -> Result {
        let mid_turn = self.record.throws() > 0;
        self.record.apply(event.step)?;
        let game = *self.record.game();
        match &mut self.save {
            Some(save) => {
                save.add(&event.step.to_string(), mid_turn)?;
                event.winner.map_or(Ok(()), |_| save.finish())
            }
            None if event.turn_over
                && event.winner.is_none()
                && self.record.steps().len() > UNSAVED_STEPS =>
            {
                self.record = Record::at(game.rules(), game.scores(), game.turn().seat())?;
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// The mover's action. `ask` is called only for a person who has a choice.
    pub fn choose(&self, game: &Game, ask: impl FnOnce() -> Result<Action>) -> Result<Action> {
        match &self.computers[game.turn().seat()] {
            Some(bot) => {
                thread::sleep(self.pause);
                Ok(game.ask_bot(&**bot, self.record.throws(), &mut *self.coin.borrow_mut())?)
            }
            None if game.can_hold() => ask(),
            None => Ok(Action::Roll),
        }
    }

    /// Asks whether to roll or to hold. In a yes-or-no question, `yes` is what yes means.
    pub fn ask_action(&self, game: &Game, question: &str, yes: Option<Action>) -> Result<Action> {
        if self.shows_hints {
            self.show_hint(game)?;
        }
        let (roll, stop) = match yes {
            None => ("r", "s"),
            Some(Action::Roll) => ("y or r", "n or s"),
            Some(Action::Hold) => ("n or r", "y or s"),
        };
        let hint =
            format!("Please answer {roll} to roll, {stop} to stop, ? for help, hint, or quit.");
        let action = |answer: &str| match answer {
            _ if self.gives_help(game, answer) => None,
            "r" | "roll" => Some(Action::Roll),
            "s" | "stop" | "h" | "hold" => Some(Action::Hold),
            _ if prompt::yes_or_no(answer)? => yes,
            _ => yes.map(|yes| if yes == Action::Roll { Action::Hold } else { Action::Roll }),
        };
        prompt::ask(question, &hint, |answer| match answer {
            "undo" if self.offers_undo => Some(Err(Stop::Undo)),
            "hint" => self.show_hint(game).err().map(Err),
            _ => action(answer).map(Ok),
        })?
    }

    /// Shows the rules and the scores if `answer` asks for them, and says whether it did.
    pub fn gives_help(&self, game: &Game, answer: &str) -> bool {
        let show = || {
            describe_rules(game.rules())?;
            self.show_scores(&format!("{} at stake.", game.turn().total()), game)
        };
        // A failure to write is reported when the question is asked again.
        matches!(answer, "?" | "help") && show().is_ok()
    }

    /// Writes `start` and then every score.
    pub fn show_scores(&self, start: &str, game: &Game) -> Result {
        let scores = self.names.iter().zip(game.scores());
        prompt::list(start, scores.map(|(name, score)| format!("{name}: {score}")))
    }

    fn show_hint(&self, game: &Game) -> Result {
        match self.analyst.adviser().and_then(|adviser| advice(&adviser, game)) {
            Ok((best, claim, [roll, hold])) => {
                say!("Hint: {best}. {claim} {roll} by rolling and {hold} by holding.")
            }
            Err(error) => say!("No hint: {error}."),
        }
    }
}

impl Drop for Table {
    /// Whoever leaves a saved game is told how to come back to it.
    fn drop(&mut self) {
        let path = self.save.as_ref().and_then(Save::resumable);
        let Some(path) = path.filter(|_| self.record.game().winner().is_none()) else { return };
        let path = prompt::printable(&path.to_string_lossy());
        let is_plain =
            path.chars().all(|letter| letter.is_alphanumeric() || "/.-_".contains(letter));
        let quoted =
            if is_plain { path.clone() } else { format!("'{}'", path.replace('\'', r"'\''")) };
        let dice = if self.offers_undo { " --ask-dice" } else { "" };
        // If this fails, there is nowhere left to say so.
        say!("The game is saved in {path}. To go on:\ncargo run --example play -- --resume {quoted}{dice}").ok();
    }
}

/// The better action, the start of a sentence, and the figures for rolling and for holding.
fn advice(adviser: &Adviser, game: &Game) -> Answer<(Action, &'static str, [String; 2])> {
    let means = |roll: f64, hold: Option<f64>, unit| {
        [format!("{roll:.2} {unit} on average"), format!("{:.2}", hold.unwrap_or(0.0))]
    };
    Ok(match adviser {
        Adviser::Estimating(estimator) => {
            let Chances { roll, hold, best, .. } = estimator.chances(game)?;
            let about = |chance: f64| format!("about {:.0}%", 100.0 * chance);
            (best, "By an estimate you win", [roll, hold.unwrap_or(0.0)].map(about))
        }
        Adviser::Exact(solution) if game.scores().len() > 1 => {
            let Chances { roll, hold, best, .. } = solution.chances(game)?;
            (best, "With perfect play you win", [roll, hold.unwrap_or(0.0)].map(percent))
        }
        Adviser::Exact(solution) if game.round().is_some() => {
            let MeanScore { roll, hold, best, .. } = solution.mean_score(game)?;
            (best, "With perfect play you end on", means(roll, hold, "points"))
        }
        Adviser::Exact(solution) => {
            let MeanTurns { roll, hold, best, .. } = solution.mean_turns(game)?;
            (best, "With perfect play you need", means(roll, hold, "turns"))
        }
    })
}
