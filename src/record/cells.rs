//! The cells of a row that a spreadsheet exported.

use alloc::string::String;

use crate::text;

/// What separates the cells of a spreadsheet's export.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn trim_padding(cells: &str) -> &str {
    cells.trim_matches(|letter| SEPARATORS.contains(&letter) || text::is_blank(letter))
}

/// Undoes the quoting of CSV (RFC 4180). It is `None` if a quote is never closed.
pub(super) fn unquote_cells(row: &str) -> Option<String> {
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
