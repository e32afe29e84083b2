//! The score sheet, which a teacher can edit in a spreadsheet. The guide's page on formats has it.

mod escaping;
pub mod resume;

use std::collections::BTreeMap;

use pig_engine::{Rules, SharedGame, SharedGameError};

use self::escaping::Release;
use crate::roster::Roster;
use crate::spreadsheet::cells::SEPARATORS;
use crate::spreadsheet::quoted;

/// More than any class makes: its names take 6 MiB if every letter is a quote, and its scores 1.1 MB.
pub const MAX_MIB: usize = 8;

/// Scores by the pupil's place in the roster.
pub type Scores = BTreeMap<usize, u32>;

#[derive(Clone)]
pub struct Sheet {
    rules: Rules,
    /// The scores after each finished round. A pupil who is missing there has 0.
    rounds: Vec<Scores>,
}

impl Sheet {
    pub fn new(rules: Rules) -> Self {
        Self { rules, rounds: Vec::new() }
    }

    pub fn is_finished(&self) -> bool {
        Some(self.rounds.len() as u32) == self.rules.rounds()
    }

    /// The scores after the last finished round, of the `present` and of all who have points.
    pub fn scores(&self, present: &[usize]) -> Scores {
        let mut scores: Scores = present.iter().map(|&pupil| (pupil, 0)).collect();
        scores.extend(self.rounds.last().into_iter().flatten().filter(|&(_, &score)| score > 0));
        scores
    }

    /// The game at the start of the next round, with a seat for each of the `present`.
    pub fn start(&self, present: &[usize]) -> Result<SharedGame, SharedGameError> {
        let scores = self.scores(present);
        let scores: Vec<_> = present.iter().map(|pupil| scores[pupil]).collect();
        SharedGame::at(self.rules, &scores, self.rounds.len() as u32 + 1)
    }

    /// Those who have no new score keep their last one.
    pub fn add_round(&mut self, new: Scores) {
        self.rounds.push(self.scores(&[]).into_iter().chain(new).collect());
    }

    /// It has a row for everyone in the `roster`, whether or not they have played.
    pub fn text(&self, roster: &Roster) -> String {
        let mut text = rules_line(self.rules) + "Name,Plan";
        text.extend((1..=self.rounds.len()).map(|round| format!(",Round {round}")));
        for (index, pupil) in roster.pupils().iter().enumerate() {
            let escape = if Release::Current.escapes(&pupil.name) { "'" } else { "" };
            let plan = pupil.plan.map(|plan| plan.to_string()).unwrap_or_default();
            text += &format!("\n{},{plan}", cell(&format!("{escape}{}", pupil.name)));
            let scores = self.rounds.iter().map(|scores| scores.get(&index).unwrap_or(&0));
            text.extend(scores.map(|score| format!(",{score}")));
        }
        text + "\n"
    }
}

/// The first line of a sheet. Without the byte-order mark, Excel would not read it as UTF-8.
pub fn rules_line(rules: Rules) -> String {
    format!("\u{feff}Rules,{}\n", cell(&rules.to_string()))
}

/// A spreadsheet may split at any of the separators, where `csv` would quote only for commas.
fn cell(text: &str) -> String {
    if text.contains(SEPARATORS) || text.contains('"') { quoted(text) } else { text.into() }
}
