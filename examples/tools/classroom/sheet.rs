//! The score sheet, which a teacher can edit in a spreadsheet. The guide's page on formats has it.

use std::path::Path;

use pig_engine::{Rules, SharedGame, SharedGameError};

use crate::common::files;
use crate::console::Result;
use crate::roster::Roster;
use crate::table::{Table, key};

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

    /// Reads a sheet, and adds its pupils to an empty `roster`.
    pub fn read(path: &Path, roster: &mut Roster) -> Result<Self> {
        let table = Table::read(path)?;
        let at_row = |line, cause| files::bad_file(path, format!("row {line}: {cause}"));
        let Some(row) = table.above.iter().find(|row| key(&row.cells[0]) == "rules") else {
            return Err(files::bad_file(path, "a score sheet has `Rules` in a row above `Name`"));
        };
        let rules = row.cells.get(1).unwrap_or_default().parse::<Rules>();
        let rules = rules.map_err(|error| at_row(row.line, error.to_string()))?;
        let headings: Vec<_> =
            table.headings.iter().filter(|key| key.starts_with("round")).collect();
        if (1..).zip(&headings).any(|(round, key)| **key != format!("round{round}")) {
            return Err(files::bad_file(path, "expected `Round 1`, `Round 2` and so on, in order"));
        }
        let mut rounds = vec![Vec::new(); headings.len()];
        for row in table.rows.iter().filter(|row| !table.name(row).is_empty()) {
            let name = table.name(row);
            let fault = |cause| at_row(row.line, cause);
            let unguarded = name.strip_prefix('\'').filter(|rest| looks_like_formula(rest));
            roster.add(unguarded.unwrap_or(&name), table.cell(row, "plan")).map_err(fault)?;
            for (scores, heading) in rounds.iter_mut().zip(&headings) {
                scores.push(score(table.cell(row, heading)).map_err(fault)?);
            }
        }
        Ok(Self { rules, rounds })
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
    pub fn start(&self, pupils: usize) -> std::result::Result<SharedGame, SharedGameError> {
        SharedGame::at(self.rules, &self.scores(pupils), self.rounds.len() as u32 + 1)
    }

    pub fn add_round(&mut self, scores: Vec<u32>) {
        self.rounds.push(scores);
    }

    pub fn text(&self, roster: &Roster) -> Result<String> {
        // Without the byte-order mark, Excel would not read it as UTF-8.
        let mut csv = csv::WriterBuilder::new().flexible(true).from_writer(Vec::from("\u{feff}"));
        csv.write_record(["Rules", &self.rules.to_string()])?;
        let rounds = (1..=self.rounds.len()).map(|round| format!("Round {round}"));
        csv.write_record(["Name".into(), "Plan".into()].into_iter().chain(rounds))?;
        for (index, pupil) in roster.pupils().iter().enumerate() {
            let guard = if looks_like_formula(&pupil.name) { "'" } else { "" };
            csv.write_field(format!("{guard}{}", pupil.name))?;
            csv.write_field(pupil.plan.map(|plan| plan.to_string()).unwrap_or_default())?;
            let score = |scores: &Vec<u32>| scores.get(index).unwrap_or(&0).to_string();
            csv.write_record(self.rounds.iter().map(score))?;
        }
        Ok(String::from_utf8(csv.into_inner()?)?)
    }
}

/// Such a name is escaped with a leading apostrophe. So is `'=x`, or it would read back as `=x`.
fn looks_like_formula(name: &str) -> bool {
    name.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// A spreadsheet may show 12 as `12.00`. `12.000` is refused, because it could mean 12000.
fn score(cell: &str) -> std::result::Result<u32, String> {
    let zeros = [".0", ".00", ",0", ",00"];
    let digits = zeros.iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let score = if cell.is_empty() { Ok(0) } else { digits.parse() };
    score.map_err(|_| format!("`{cell}` is no score: expected a whole number from 0 up"))
}
