//! The score sheet, which a teacher can edit in a spreadsheet. The guide's page on formats has it.

use pig_engine::{Rules, SharedGame, SharedGameError};

use crate::cells::{SEPARATORS, is_summary};
use crate::roster::Roster;
use crate::table::quoted;

/// More than any class makes: its names take 6 MiB if every letter is a quote, and its scores 1.1 MB.
pub const MAX_MIB: usize = 8;

#[derive(Clone)]
pub struct Sheet {
    rules: Rules,
    /// The scores after each finished round. A pupil who came later has none.
    rounds: Vec<Vec<u32>>,
}

impl Sheet {
    pub fn new(rules: Rules) -> Self {
        Self { rules, rounds: Vec::new() }
    }

    pub fn is_finished(&self) -> bool {
        Some(self.rounds.len() as u32) == self.rules.rounds()
    }

    /// The scores after the last finished round.
    pub fn scores(&self, pupils: usize) -> Vec<u32> {
        let mut scores = self.rounds.last().cloned().unwrap_or_default();
        scores.resize(pupils, 0);
        scores
    }

    /// The game at the start of the next round.
    pub fn start(&self, pupils: usize) -> Result<SharedGame, SharedGameError> {
        SharedGame::at(self.rules, &self.scores(pupils), self.rounds.len() as u32 + 1)
    }

    pub fn add_round(&mut self, scores: Vec<u32>) {
        self.rounds.push(scores);
    }

    pub fn text(&self, roster: &Roster) -> String {
        let mut text = rules_line(self.rules) + "Name,Plan";
        text.extend((1..=self.rounds.len()).map(|round| format!(",Round {round}")));
        for (index, pupil) in roster.pupils().iter().enumerate() {
            let escape = if needs_escape(&pupil.name) { "'" } else { "" };
            let plan = pupil.plan.map(|plan| plan.to_string()).unwrap_or_default();
            text += &format!("\n{},{plan}", cell(&format!("{escape}{}", pupil.name)));
            let scores = self.rounds.iter().map(|scores| scores.get(index).unwrap_or(&0));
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

/// A name that looks like a formula or like `Total` gets an apostrophe in front. So does `'=x`, or
/// it would read back as `=x`.
fn needs_escape(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@']) || is_summary(name)
}

pub fn unescaped(name: &str) -> &str {
    name.strip_prefix('\'').filter(|rest| needs_escape(rest)).unwrap_or(name)
}
