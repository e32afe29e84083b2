//! One line of a record, without a remark or what a spreadsheet added to it.

use alloc::string::String;

use super::encoding;
use crate::text;

/// What separates the cells of a spreadsheet's export.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// What follows `#` in a cell whose formula failed. It must not hide the row as a remark would.
const ERROR_CELLS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];

pub(super) struct Line<'a> {
    pub number: usize,
    /// The line as it stands in the file, trimmed.
    pub raw: &'a str,
    /// The same, without quotes around cells or empty cells at either end.
    pub cells: String,
}

/// The lines that are not empty, a remark, or Excel's `sep=;`.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = encoding::lines(text).map(|(number, line)| {
        let raw = text::trim(line);
        Line { number, raw, cells: unquote_cells(raw).unwrap_or_else(|| raw.into()) }
    });
    lines.filter(|line| !matches!(line.content(), "" | "sep="))
}

impl Line<'_> {
    /// What comes before the remark, if there is one.
    pub fn content(&self) -> &str {
        let (before, remark) = self.cells.split_once('#').unwrap_or((&self.cells, ""));
        let is_error_cell =
            remark.split(SEPARATORS).next().is_some_and(|cell| ERROR_CELLS.contains(&cell));
        trim_padding(if is_error_cell { &self.cells } else { before })
    }

    /// Whether it has a quoted first cell, an empty last cell, or a cell after its key.
    pub fn looks_exported(&self) -> bool {
        let key_ends_cell =
            text::halves(self.raw, ':').is_some_and(|(_, value)| value.starts_with(SEPARATORS));
        self.raw.starts_with('"') || self.raw.ends_with(SEPARATORS) || key_ends_cell
    }
}

pub(super) fn trim_padding(cells: &str) -> &str {
    cells.trim_matches(|letter| SEPARATORS.contains(&letter) || text::is_blank(letter))
}

/// Undoes the quoting of CSV (RFC 4180). It is `None` if a quote is never closed.
fn unquote_cells(row: &str) -> Option<String> {
    let (mut cells, mut filled) = (String::new(), 0);
    let (mut quoted, mut cell_is_empty) = (false, true);
    let mut letters = row.chars().peekable();
    while let Some(letter) = letters.next() {
        if letter == '"' && (quoted || cell_is_empty) {
            let is_doubled = quoted && letters.next_if_eq(&'"').is_some();
            if !is_doubled {
                quoted = !quoted;
                continue;
            }
        }
        let ends_cell = !quoted && SEPARATORS.contains(&letter);
        cell_is_empty = ends_cell || (cell_is_empty && text::is_blank(letter));
        if !cell_is_empty || filled > 0 {
            cells.push(letter);
        }
        if !cell_is_empty {
            filled = cells.len();
        }
    }
    cells.truncate(filled);
    (!quoted).then_some(cells)
}
