//! One line of a record, without a remark or what a spreadsheet added to it.

use alloc::string::String;

use super::cells::{SEPARATORS, trim_padding, unquote_cells};
use super::{encoding, name};
use crate::text;

/// What follows `#` in a cell whose formula failed. It must not hide the row as a remark would.
const ERROR_CELLS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];

pub(super) struct Line<'a> {
    pub number: usize,
    /// The line as it stands in the file, trimmed.
    pub raw: &'a str,
    /// The same, without quotes around cells or empty cells at either end.
    pub cells: String,
}

/// Every line of `text`.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    encoding::lines(text).map(|(number, line)| {
        let raw = text::trim(line);
        Line { number, raw, cells: unquote_cells(raw).unwrap_or_else(|| raw.into()) }
    })
}

impl Line<'_> {
    /// What comes before the remark, if there is one.
    pub fn content(&self) -> &str {
        trim_padding(self.split_remark().map_or(&self.cells, |(content, _)| content))
    }

    /// Whether it is empty, only a remark, or Excel's `sep=;`.
    pub fn is_blank(&self) -> bool {
        self.content().is_empty() || self.content().eq_ignore_ascii_case("sep=")
    }

    /// What follows the `#`. On a `name:` line that may be part of the name, so there is none.
    pub fn remark(&self) -> Option<&str> {
        let (content, remark) = self.split_remark()?;
        name::after_key(content).is_none().then_some(remark)
    }

    fn split_remark(&self) -> Option<(&str, &str)> {
        let is_error_cell = |remark: &str| {
            remark.split(SEPARATORS).next().is_some_and(|cell| ERROR_CELLS.contains(&cell))
        };
        self.cells.split_once('#').filter(|(_, remark)| !is_error_cell(remark))
    }

    /// Whether it has a quoted first cell, an empty last cell, or a cell after its key.
    pub fn looks_exported(&self) -> bool {
        let key_ends_cell =
            text::halves(self.raw, ':').is_some_and(|(_, value)| value.starts_with(SEPARATORS));
        self.raw.starts_with('"') || self.raw.ends_with(SEPARATORS) || key_ends_cell
    }
}
