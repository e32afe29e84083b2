//! One game, led from the teacher's desk.

use std::sync::Arc;

use pig_engine::{Bot, DieSource, Effect, Event, ScriptedDice, SeededDice, SharedGame, Step};

use crate::board;
use crate::common::dice;
use crate::console::help::describe_rules;
use crate::console::{Result, Stop, prompt};
use crate::roster::Roster;
use crate::say;

const HINT: &str = "Please type names or numbers, all, an empty line for nobody, undo, ? or quit.";

pub struct Lesson {
    pub roster: Roster,
    pub plans: Vec<Option<Arc<dyn Bot>>>,
    pub adviser: Option<Arc<dyn Bot>>,
}

/// All that an undo brings back.
#[derive(Clone)]
struct Moment {
    class: SharedGame,
    coin: SeededDice,
    /// How many throws the game has had.
    throws: usize,
    /// Whether the pupils have yet to answer the last throw.
    asks_pupils: bool,
}

impl Lesson {
    pub fn lead(
        &self,
        class: SharedGame,
        dice: Option<Box<dyn DieSource>>,
        coin: SeededDice,
    ) -> Result {
        say!("Each throw counts for all who stand. To sit down is to hold. For each pupil:")?;
        describe_rules(class.rules())?;
        let mut now = Moment { class, coin, throws: 0, asks_pupils: false };
        match self.play(&mut now, dice) {
            Ok(()) | Err(Stop::Quit) => board::show_ranking(&self.roster, &now.class),
            Err(stop) => Err(stop),
        }
    }

    fn play(&self, now: &mut Moment, mut dice: Option<Box<dyn DieSource>>) -> Result {
        let asks_dice = dice.is_none();
        // `answered` is the undo stack. `drawn` has every random throw, to replay it after an undo.
        let (mut answered, mut drawn) = (Vec::new(), Vec::<Step>::new());
        board::show_round(&now.class)?;
        loop {
            let before = now.clone();
            let step = match (now.class.round(), drawn.get(now.throws), &mut dice) {
                (None, _, None) => dice::confirm_end(),
                (None, _, _) => Ok(()),
                _ if now.asks_pupils => self.seat_pupils(now),
                (_, _, None) => dice::ask_throw(now.class.rules()).and_then(|throw| {
                    self.throw(now, &mut ScriptedDice::new(throw.faces().to_vec())).map(drop)
                }),
                (_, Some(Step::Throw(throw)), _) => {
                    self.throw(now, &mut ScriptedDice::new(throw.faces().to_vec())).map(drop)
                }
                (_, _, Some(dice)) => self.throw(now, dice).map(|event| drawn.push(event.step)),
            };
            match step {
                Ok(()) if before.class.round().is_none() => return Ok(()),
                Ok(()) => {
                    if now.class.round() != before.class.round() {
                        board::show_scores(&self.roster, &now.class)?;
                        board::show_round(&now.class)?;
                    }
                    answered.extend((asks_dice || before.asks_pupils).then_some(before));
                }
                Err(Stop::Undo) => match answered.pop() {
                    Some(earlier) => {
                        *now = earlier;
                        say!("The last answer is taken back.")?;
                    }
                    None => say!("There is nothing to take back.")?,
                },
                Err(stop) => return Err(stop),
            }
        }
    }

    /// Makes a throw, and lets the bots answer it.
    fn throw(&self, now: &mut Moment, dice: &mut dyn DieSource) -> Result<Event> {
        let (round, event) = (now.class.round(), now.class.roll(dice)?);
        now.throws += 1;
        let outcome = match event.effect {
            Effect::Score(_) => {
                let safe = if event.saved { "It is safe. " } else { "" };
                let forced = if event.forced_roll { ", and nobody may sit yet" } else { "" };
                format!("{safe}{} at stake{forced}", event.total)
            }
            Effect::Wipe => "All who stand lose their whole score".into(),
            Effect::Bust if event.banked == 0 => "All who stand lose this round's points".into(),
            _ => format!("The round is over, and all who stand bank {}", event.banked),
        };
        if let Step::Throw(throw) = event.step {
            say!("Thrown: {}. {outcome}.", dice::throw_in_words(now.class.rules(), throw))?;
        }
        let sitting = now.class.ask_bots(|pupil| self.plans[pupil].as_deref(), &mut now.coin)?;
        board::show_sitting(&self.roster, &sitting)?;
        let may_sit = now.class.round() == round && !event.forced_roll;
        now.asks_pupils = may_sit && !self.standing_pupils(&now.class).is_empty();
        Ok(event)
    }

    /// Those who stand and have no plan.
    fn standing_pupils(&self, class: &SharedGame) -> Vec<usize> {
        class.standing().iter().copied().filter(|&pupil| self.plans[pupil].is_none()).collect()
    }

    fn seat_pupils(&self, now: &mut Moment) -> Result {
        let (class, standing) = (&now.class, self.standing_pupils(&now.class));
        let should_sit = |pupil: usize| {
            self.adviser
                .as_ref()
                .is_some_and(|best| best.hold_probability(&class.games()[pupil], 0) > 0.5)
        };
        let entry = |&pupil: &usize| {
            let mark = if should_sit(pupil) { "*" } else { "" };
            format!("{} {}{mark}", pupil + 1, self.roster.name(pupil))
        };
        let at_stake = class.games()[standing[0]].turn().total();
        let heading = format!("Standing, with {at_stake} at stake:");
        prompt::list(&heading, class.standing().iter().map(entry))?;
        if class.standing().iter().copied().any(should_sit) {
            say!("* would do better to sit, on average.")?;
        }
        let q_is_free = self.roster.starting_with("q").is_empty();
        let quit = if q_is_free { prompt::QUIT } else { prompt::QUIT_IN_FULL };
        let sitting = loop {
            let answer = prompt::answer_as_typed("Who sits down?", HINT, quit)?.to_lowercase();
            let slip = match answer.as_str() {
                "undo" => return Err(Stop::Undo),
                "all" => break standing,
                "?" | "help" => {
                    describe_rules(class.rules())?;
                    continue;
                }
                answer => match self.roster.named_in(answer) {
                    Ok(named) => match named.iter().find(|pupil| !standing.contains(pupil)) {
                        None => break named,
                        Some(&pupil) if self.plans[pupil].is_some() => {
                            format!("{} follows a plan.", self.roster.name(pupil))
                        }
                        Some(&pupil) => format!("{} is sitting already.", self.roster.name(pupil)),
                    },
                    Err(slip) => slip,
                },
            };
            say!("{slip}\n{HINT}")?;
        };
        sitting.iter().try_for_each(|&pupil| now.class.sit(pupil).map(drop))?;
        now.asks_pupils = false;
        board::show_sitting(&self.roster, &sitting)
    }
}
