//! The lines of a record that come before its steps.

use alloc::string::String;
use alloc::vec::Vec;

use super::cells::{SEPARATORS, trim_padding};
use super::line::Line;
use super::{Record, RecordError, name};
use crate::game::{Game, PositionError, Turn};
use crate::rules::{MAX_PLAYERS, Rules};
use crate::text::{self, ParseError};

const VERSION_WORD: &str = "pig-record";

#[derive(Default)]
pub(super) struct Header<'a> {
    version: Option<()>,
    rules: Option<Rules>,
    names: Vec<Line<'a>>,
    scores: Option<Vec<u32>>,
    round: Option<u32>,
    /// The seat of the starter or, if `is_over`, of the winner.
    first: Option<usize>,
    is_over: bool,
    scores_line: usize,
    round_line: usize,
    first_line: usize,
    /// Whether a line other than a name shows that a spreadsheet wrote the file.
    exported: bool,
}

impl<'a> Header<'a> {
    /// Whether `content` starts with a word that only a header line has.
    pub fn has_key(content: &str) -> bool {
        let (key, _) = text::halves(content, ':').unwrap_or_default();
        ["rules", "name", "scores", "first"].iter().any(|known| known.eq_ignore_ascii_case(key))
            || text::after(VERSION_WORD, content).is_some()
    }

    /// Whether `content` is a line such as `round: 2`, rather than the turn of a player with that name.
    pub fn takes_number(&self, content: &str) -> bool {
        let (key, value) = text::halves(content, ':').unwrap_or_default();
        let is_key = text::lookup(key, &[("round", true), ("winner", self.version.is_some())]);
        is_key == Some(true) && text::number::<u32>(trim_padding(value)).is_some()
    }

    pub fn read(&mut self, line: Line<'a>) -> Result<(), RecordError> {
        let content = line.content();
        let expected = |what| ParseError::new(content, what);
        let (key, value) = text::halves(content, ':').unwrap_or_default();
        let value = trim_padding(value);
        if key.eq_ignore_ascii_case("name") {
            if self.names.len() == MAX_PLAYERS {
                return Err(expected("at most 10 names").into());
            }
            self.names.push(line);
            return Ok(());
        }
        self.exported |= line.looks_exported();
        if let Some(version) = text::after(VERSION_WORD, content) {
            let known = text::number(trim_padding(version)).filter(|&version: &u32| version == 1);
            known.ok_or(expected("version 1, as `pig-record 1`"))?;
            text::set_once(&mut self.version, (), content)?;
        } else if key.eq_ignore_ascii_case("rules") {
            text::set_once(&mut self.rules, value.parse()?, content)?;
        } else if key.eq_ignore_ascii_case("round") {
            let round = text::number(value).ok_or(expected("a round from 1"))?;
            text::set_once(&mut self.round, round, content)?;
            self.round_line = line.number;
        } else if let Some(is_over) = text::lookup(key, &[("first", false), ("winner", true)]) {
            let seat = text::seat(value).ok_or(expected("a seat from 1"))?;
            text::set_once(&mut self.first, seat, content)?;
            (self.first_line, self.is_over) = (line.number, is_over);
        } else if key.eq_ignore_ascii_case("scores") {
            let scores = value
                .split(SEPARATORS)
                .take(MAX_PLAYERS + 1)
                .map(text::number)
                .collect::<Option<_>>();
            let scores = scores.ok_or(expected("a score for each seat, as `scores: 0,4`"))?;
            text::set_once(&mut self.scores, scores, content)?;
            self.scores_line = line.number;
        } else {
            let keys = "steps, or a line that starts `rules:`, `name:`, `scores:`, `round:` or \
                `first:`; `#` starts a remark";
            return Err(expected(keys).into());
        }
        Ok(())
    }

    /// Whether a person typed the record. Programs write a version line.
    pub fn is_typed(&self) -> bool {
        self.version.is_none()
    }

    /// The line of `first:`, if there is one.
    pub fn first_line(&self) -> Option<usize> {
        self.first.map(|_| self.first_line)
    }

    pub fn into_record(self, usual: Rules) -> Result<Record, RecordError> {
        let (names, rules) = (self.read_names()?, self.rules.unwrap_or(usual));
        let scores = self.scores.as_deref().unwrap_or(&[0; MAX_PLAYERS][..rules.players()]);
        let turn = Turn::new(self.first.unwrap_or(0), 0).in_round(self.round.unwrap_or(1));
        let start = match self.is_over {
            true => Game::won(rules, scores, turn),
            false => Game::at(rules, scores, turn),
        };
        let record = Record::without_steps(start.map_err(|error| {
            RecordError::from(error).at(match error {
                PositionError::Seat { .. } | PositionError::WrongWinner => self.first_line,
                PositionError::Round => self.round_line,
                _ => self.scores_line,
            })
        })?)?;
        let names_line = self.names.last().map_or(0, |line| line.number);
        record.with_names(names).map_err(|error| error.at(names_line))
    }

    /// A comma at the end of a name is padding only if the rest of the header is
    /// padded too, since a record may hold a name such as `Ana,` without quotes.
    fn read_names(&self) -> Result<Vec<String>, RecordError> {
        let only_names = self.version.is_none() && self.rules.is_none() && self.first.is_none();
        let exported = self.exported || (only_names && self.names.iter().all(Line::looks_exported));
        let read = |line: &Line<'_>| {
            let typed = name::after_key(line.raw).filter(|name| !exported || name.starts_with('"'));
            // A cell doubles its quotes, which no JSON string does.
            let is_cell = |name: &&str| {
                line.raw.contains(":\t") && name.contains("\"\"") && name::read(name).is_err()
            };
            let typed = typed.filter(|name| !is_cell(name));
            let in_cells = name::after_key(&line.cells).unwrap_or_default();
            let written = typed.unwrap_or(text::trim(in_cells.trim_start_matches(SEPARATORS)));
            name::read(written).map_err(|error| RecordError::from(error).at(line.number))
        };
        self.names.iter().map(read).collect()
    }
}
