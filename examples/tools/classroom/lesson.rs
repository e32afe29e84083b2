//! One game, led from the teacher's desk.

use std::sync::Arc;

use pig_engine::{
    Action, Bot, DieSource, Effect, Estimator, Game, ScriptedDice, SeededDice, SharedGame, Step,
    Throw,
};

use crate::common::dice;
use crate::console::save::Save;
use crate::console::{Result, Stop, prompt};
use crate::roster::Roster;
use crate::sheet::Sheet;
use crate::{board, names, say};

const KEYS: &str = "names or numbers, all, an empty line for nobody, undo, ? or quit.";

pub struct Lesson {
    pub roster: Roster,
    pub plans: Vec<Option<Arc<dyn Bot>>>,
    pub adviser: Option<Arc<Estimator>>,
    /// There are none if real dice are thrown.
    pub dice: Option<Box<dyn DieSource>>,
    pub save: Option<Save>,
}

/// All that an undo brings back.
#[derive(Clone)]
struct Moment {
    class: SharedGame,
    sheet: Sheet,
    coin: SeededDice,
    /// How many throws the game has had.
    throws: usize,
    next: Next,
}

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Opening,
    Throw,
    /// The pupils have yet to answer the last throw.
    Answer,
    /// A round has ended, and its scores are still to be shown.
    Scores {
        after_throw: bool,
    },
}

impl Lesson {
    pub fn lead(&mut self, class: SharedGame, sheet: Sheet, coin: SeededDice) -> Result {
        board::describe_rules(class.rules())?;
        board::show_class(&self.roster)?;
        let mut now = Moment { class, sheet, coin, throws: 0, next: Next::Opening };
        let ending = self.play(&mut now);
        let saved = self.finish(&now);
        let scores = match self.save {
            Some(_) => now.sheet.scores(self.plans.len()),
            None => scores(&now.class),
        };
        let shown = match ending {
            Ok(()) | Err(Stop::Quit) => board::show_ranking(&self.roster, &scores),
            Err(stop) => Err(stop),
        };
        saved.and(shown)
    }

    /// The last save. The sheet has only finished rounds.
    fn finish(&mut self, now: &Moment) -> Result {
        let Some(save) = &mut self.save else { return Ok(()) };
        let text = now.sheet.text(&self.roster);
        let Some(round) = now.class.round() else { return save.finish(&text, None) };
        let resume = if self.dice.is_none() { "classroom -- --ask-dice" } else { "classroom --" };
        let saved = save.finish(&text, Some(resume));
        saved.and(say!("Round {round} is not finished, and will be played again."))
    }

    fn play(&mut self, now: &mut Moment) -> Result {
        let mut undo_stack = Vec::new();
        let mut drawn = Vec::new();
        self.save(&now.sheet);
        while now.class.round().is_some() || matches!(now.next, Next::Scores { .. }) {
            let done = match now.next {
                Next::Opening => self.open(now),
                Next::Throw | Next::Answer => self.step(now, &mut undo_stack, &mut drawn),
                Next::Scores { after_throw } => self.close_round(now, after_throw),
            };
            match done {
                Err(Stop::Undo) => match undo_stack.pop() {
                    Some(earlier) => {
                        *now = earlier;
                        self.save(&now.sheet);
                        say!("The last answer is taken back.")?;
                    }
                    None => say!("There is nothing to take back.")?,
                },
                other => other?,
            }
        }
        Ok(())
    }

    /// Leaves the rules and the class on the screen until the teacher is ready.
    fn open(&self, now: &mut Moment) -> Result {
        if prompt::is_terminal() {
            let retry = "Please press Enter, or type quit.";
            prompt::ask("Press Enter to start:", retry, |answer| answer.is_empty().then_some(()))?;
        }
        now.next = Next::Throw;
        if now.class.round() > Some(1) {
            board::show_scores(&self.roster, &scores(&now.class))?;
        }
        Ok(())
    }

    /// A throw or the pupils' answer to it. `drawn` has every random throw, so that an undo
    /// does not change the dice.
    fn step(&mut self, now: &mut Moment, undo: &mut Vec<Moment>, drawn: &mut Vec<Step>) -> Result {
        let before = now.clone();
        let rules = now.class.rules();
        if let (0, Some(round)) = (at_stake(&now.class), now.class.round()) {
            say!("\nRound {round} of {}.", rules.rounds().unwrap_or(round))?;
        }
        if now.next == Next::Answer {
            self.seat_pupils(now)?;
        } else if let Some(dice) = &mut self.dice {
            if now.throws == drawn.len() {
                drawn.push(Game::new(rules).act(Action::Roll, dice)?.step);
            }
            if let Step::Throw(throw) = drawn[now.throws] {
                self.throw(now, throw)?;
            }
        } else {
            self.throw(now, dice::ask_throw(rules, board::describe_rules)?)?;
        }
        if now.class.round() != before.class.round() {
            now.sheet.add_round(scores(&now.class));
            self.save(&now.sheet);
            now.next = Next::Scores { after_throw: before.next == Next::Throw };
        }
        if before.next == Next::Answer || self.dice.is_none() {
            undo.push(before);
        }
        Ok(())
    }

    /// Lets the class see the throw that ended a round, before the scores push it off the screen.
    fn close_round(&self, now: &mut Moment, after_throw: bool) -> Result {
        let waits = after_throw && prompt::is_terminal();
        match now.class.round() {
            Some(_) if waits => dice::confirm("That ends the round.")?,
            None if waits || self.dice.is_none() => dice::confirm_end()?,
            _ => {}
        }
        now.next = Next::Throw;
        board::show_scores(&self.roster, &scores(&now.class))
    }

    fn save(&mut self, sheet: &Sheet) {
        if let Some(save) = &mut self.save {
            save.write(&sheet.text(&self.roster));
        }
    }

    /// Makes a throw, and lets the bots answer it.
    fn throw(&self, now: &mut Moment, throw: Throw) -> Result {
        let round = now.class.round();
        let event = now.class.roll(&mut ScriptedDice::new(throw.faces().to_vec()))?;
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
        say!("Thrown: {}. {outcome}.", dice::throw_in_words(now.class.rules(), throw))?;
        let sitting = now.class.ask_bots(|pupil| self.plans[pupil].as_deref(), &mut now.coin)?;
        let may_sit = now.class.round() == round && !event.forced_roll;
        if may_sit && !self.standing_pupils(&now.class).is_empty() {
            now.next = Next::Answer;
        }
        board::show_sitting(&self.roster, &sitting)
    }

    /// Those who stand and have no plan.
    fn standing_pupils(&self, class: &SharedGame) -> Vec<usize> {
        class.standing().iter().copied().filter(|&pupil| self.plans[pupil].is_none()).collect()
    }

    fn seat_pupils(&self, now: &mut Moment) -> Result {
        let class = &now.class;
        let should_sit = |&pupil: &usize| {
            self.adviser.as_ref().is_some_and(|best| class.games()[pupil].ask(best) == Action::Hold)
        };
        let entry = |pupil: &usize| {
            let mark = if should_sit(pupil) { "*" } else { "" };
            format!("{} {}{mark}", pupil + 1, self.roster.name(*pupil))
        };
        let heading = format!("Standing, with {} at stake:", at_stake(class));
        prompt::list(&heading, class.standing().iter().map(entry))?;
        if class.standing().iter().any(should_sit) {
            say!("* would do better to sit, on average.")?;
        }
        let sitting = self.ask_who_sits(class)?;
        for &pupil in &sitting {
            now.class.sit(pupil)?;
        }
        now.next = Next::Throw;
        board::show_sitting(&self.roster, &sitting)
    }

    fn ask_who_sits(&self, class: &SharedGame) -> Result<Vec<usize>> {
        let pupils = self.roster.pupils();
        let standing = self.standing_pupils(class);
        let mut words = pupils.iter().flat_map(|pupil| &pupil.words);
        let q_is_name = words.any(|word| word.written().starts_with('q'));
        let quit = if q_is_name { prompt::QUIT_IN_FULL } else { prompt::QUIT };
        let retry = format!("Please type {KEYS}");
        loop {
            let answer = prompt::answer_as_typed("Who sits down?", &retry, quit)?.to_lowercase();
            match (answer.as_str(), names::named_in(&answer, pupils, &standing)) {
                ("undo", _) => return Err(Stop::Undo),
                ("all", _) => return Ok(standing),
                ("no" | "none" | "nobody", _) => return Ok(Vec::new()),
                ("?" | "help", _) => {
                    board::describe_rules(class.rules())?;
                    say!("Type {KEYS}")?;
                }
                (_, Err(slip)) => say!("{slip}\n{retry}")?,
                (_, Ok(named)) => match named.iter().find(|pupil| !standing.contains(pupil)) {
                    None => return Ok(named),
                    Some(&pupil) if self.plans[pupil].is_some() => {
                        say!("{} follows a plan.\n{retry}", pupils[pupil].name)?;
                    }
                    Some(&pupil) => say!("{} is sitting already.\n{retry}", pupils[pupil].name)?,
                },
            }
        }
    }
}

fn at_stake(class: &SharedGame) -> u32 {
    class.standing().first().map_or(0, |&pupil| class.games()[pupil].turn().total())
}

fn scores(class: &SharedGame) -> Vec<u32> {
    class.games().iter().map(Game::own_score).collect()
}
