//! One game, led from the teacher's desk.

use std::sync::Arc;

use pig_engine::{
    Action, Bot, DieSource, Effect, Estimator, Game, ScriptedDice, SeededDice, SharedGame, Step,
    Throw,
};

use crate::common::dice;
use crate::console::save::Save;
use crate::console::{Result, Stop, prompt};
use crate::question::{WHO_IS_AWAY, WHO_SITS};
use crate::roster::Roster;
use crate::score_sheet::{Scores, Sheet};
use crate::{board, say};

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
    /// The pupil in each seat of `class`, in rising order. Those who are away have no seat.
    present: Vec<usize>,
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
        let present = (0..self.plans.len()).collect();
        let mut now = Moment { class, present, sheet, coin, throws: 0, next: Next::Opening };
        let ending = self.play(&mut now);
        let saved = self.finish(&now);
        let scores =
            if self.save.is_some() { now.sheet.scores(&now.present) } else { now.scores() };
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
        let resume = if self.dice.is_none() { "classroom --ask-dice" } else { "classroom" };
        let saved = save.finish(&text, Some(resume));
        saved.and(say!("Round {round} is not finished, and will be played again."))
    }

    fn play(&mut self, now: &mut Moment) -> Result {
        let mut undo_stack = Vec::new();
        let mut drawn = Vec::new();
        self.save(now);
        while now.class.round().is_some() || matches!(now.next, Next::Scores { .. }) {
            let done = match now.next {
                Next::Opening => self.open(now, &mut undo_stack),
                Next::Throw | Next::Answer => self.step(now, &mut undo_stack, &mut drawn),
                Next::Scores { after_throw } => self.close_round(now, after_throw),
            };
            match done {
                Err(Stop::Undo) => match undo_stack.pop() {
                    Some(earlier) => {
                        *now = earlier;
                        self.save(now);
                        say!("The last answer is taken back.")?;
                    }
                    None => say!("There is nothing to take back.")?,
                },
                other => other?,
            }
        }
        Ok(())
    }

    /// Leaves the rules and the class on the screen, and takes one answer about who is away.
    fn open(&mut self, now: &mut Moment, undo: &mut Vec<Moment>) -> Result {
        let present = &now.present;
        let away: Vec<_> = (0..self.plans.len()).filter(|pupil| !present.contains(pupil)).collect();
        board::show_names("Not playing:", &self.roster, &away)?;
        let ask = || WHO_IS_AWAY.ask(&self.roster, now.class.rules(), present, present);
        let Some(named) = prompt::is_terminal().then(ask).transpose()?.flatten() else {
            now.next = Next::Throw;
            if now.class.round() > Some(1) {
                board::show_scores(&self.roster, &now.scores())?;
            }
            return Ok(());
        };
        if named == now.present {
            say!("That would leave nobody to play.")?;
        } else if !named.is_empty() {
            undo.push(now.clone());
            now.present.retain(|pupil| !named.contains(pupil));
            now.class = now.sheet.start(&now.present)?;
        }
        Ok(())
    }

    /// A throw or the pupils' answer to it. `drawn` has every random throw, so that an undo
    /// does not change the dice.
    fn step(&mut self, now: &mut Moment, undo: &mut Vec<Moment>, drawn: &mut Vec<Step>) -> Result {
        let before = now.clone();
        let rules = now.class.rules();
        if let (0, Some(round)) = (now.at_stake(), now.class.round()) {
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
            now.sheet.add_round(now.scores());
            self.save(now);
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
        board::show_scores(&self.roster, &now.scores())
    }

    fn save(&mut self, now: &Moment) {
        if let Some(save) = &mut self.save {
            save.write(&now.sheet.text(&self.roster));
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
        let plan = |seat: usize| self.plans[now.present[seat]].as_deref();
        let seats = now.class.ask_bots(plan, &mut now.coin)?;
        let sitting: Vec<_> = seats.into_iter().map(|seat| now.present[seat]).collect();
        let may_sit = now.class.round() == round && !event.forced_roll;
        if may_sit && !self.standing_pupils(now).is_empty() {
            now.next = Next::Answer;
        }
        board::show_names("Sitting down:", &self.roster, &sitting)
    }

    /// Those who stand and have no plan.
    fn standing_pupils(&self, now: &Moment) -> Vec<usize> {
        let standing = now.class.standing().iter().map(|&seat| now.present[seat]);
        standing.filter(|&pupil| self.plans[pupil].is_none()).collect()
    }

    fn seat_pupils(&self, now: &mut Moment) -> Result {
        let class = &now.class;
        let should_sit = |&seat: &usize| {
            self.adviser.as_ref().is_some_and(|best| class.games()[seat].ask(best) == Action::Hold)
        };
        let entry = |seat: &usize| {
            let (pupil, mark) = (now.present[*seat], if should_sit(seat) { "*" } else { "" });
            format!("{} {}{mark}", pupil + 1, self.roster.name(pupil))
        };
        let heading = format!("Standing, with {} at stake:", now.at_stake());
        prompt::list(&heading, class.standing().iter().map(entry))?;
        if class.standing().iter().any(should_sit) {
            say!("* would do better to sit, on average.")?;
        }
        let standing = self.standing_pupils(now);
        let answer = WHO_SITS.ask(&self.roster, class.rules(), &now.present, &standing)?;
        let sitting = answer.unwrap_or_default();
        for &pupil in &sitting {
            now.class.sit(now.present.partition_point(|&other| other < pupil))?;
        }
        now.next = Next::Throw;
        board::show_names("Sitting down:", &self.roster, &sitting)
    }
}

impl Moment {
    fn at_stake(&self) -> u32 {
        self.class.standing().first().map_or(0, |&seat| self.class.games()[seat].turn().total())
    }

    /// It includes those who are away and have points.
    fn scores(&self) -> Scores {
        let playing = self.present.iter().zip(self.class.games());
        let playing = playing.map(|(&pupil, game)| (pupil, game.own_score()));
        self.sheet.scores(&[]).into_iter().chain(playing).collect()
    }
}
