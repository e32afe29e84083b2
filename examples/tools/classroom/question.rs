//! The questions that are answered with pupils.

use pig_engine::Rules;

use crate::console::{Result, Stop, prompt};
use crate::roster::{Roster, answers};
use crate::{board, say};

pub struct Question {
    text: &'static str,
    /// What may be typed in answer.
    keys: &'static str,
}

pub const WHO_IS_AWAY: Question = Question {
    text: "Type who is away or no pupil, to strike them out for today. To do so for good,\n\
        delete their row from the file. Press Enter to start:",
    keys: "names or numbers, an empty line to start, undo, ? or quit.",
};
pub const WHO_SITS: Question = Question {
    text: "Who sits down?",
    keys: "names or numbers, all, an empty line for nobody, undo, ? or quit.",
};

impl Question {
    /// Asks until the answer names none but the `eligible`. An empty line gives `None`.
    pub fn ask(
        &self,
        roster: &Roster,
        rules: Rules,
        present: &[usize],
        eligible: &[usize],
    ) -> Result<Option<Vec<usize>>> {
        let pupils = roster.pupils();
        let mut words = pupils.iter().flat_map(|pupil| &pupil.words);
        let q_is_name = words.any(|word| word.written().starts_with('q'));
        let quit = if q_is_name { prompt::QUIT_IN_FULL } else { prompt::QUIT };
        let retry = format!("Please type {}", self.keys);
        let excuse = |pupil: usize| match pupils[pupil].plan {
            _ if !present.contains(&pupil) => "is not playing",
            Some(_) => "follows a plan",
            None => "is sitting already",
        };
        loop {
            let answer = prompt::answer_as_typed(self.text, &retry, quit)?.to_lowercase();
            match (answer.as_str(), answers::named_in(&answer, pupils, eligible)) {
                ("", _) => return Ok(None),
                ("undo", _) => return Err(Stop::Undo),
                ("all", _) => return Ok(Some(eligible.into())),
                ("no" | "none" | "nobody", _) => return Ok(Some(Vec::new())),
                ("?" | "help", _) => {
                    board::describe_rules(rules)?;
                    say!("Type {}", self.keys)?;
                }
                (_, Err(slip)) => say!("{slip}\n{retry}")?,
                (_, Ok(named)) => match named.iter().find(|pupil| !eligible.contains(pupil)) {
                    None => return Ok(Some(named)),
                    Some(&pupil) => say!("{} {}.\n{retry}", roster.name(pupil), excuse(pupil))?,
                },
            }
        }
    }
}
