//! A file as a spreadsheet or a school's system saves it: rows of cells, perhaps under a header.

use std::mem;
use std::path::Path;

use crate::common::files;
use crate::console::Result;

const MAX_BYTES: usize = 1 << 20;
const FULL_NAME: &[&str] = &["fullname", "name", "names", "student", "students", "pupil", "pupils"];
const FIRST_NAME: &[&str] = &["firstname", "forename", "givenname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];

#[derive(Default)]
pub struct Table {
    pub above: Vec<Row>,
    /// The `key` of each cell of the header. A file without a header has none.
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line: usize,
    pub cells: csv::StringRecord,
}

impl Table {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        if bytes.len() > MAX_BYTES {
            return Err(files::bad_file(path, "it may be at most 1 MiB long"));
        }
        let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        // Take the separator that gives the most headings. On a tie, prefer a semicolon or a tab
        // that splits some row, because a comma may be part of a name.
        let mut best = Self::parse(text.as_bytes(), b',')?;
        for separator in [b';', b'\t'] {
            let table = Self::parse(text.as_bytes(), separator)?;
            let splits = table.rows.iter().any(|row| row.cells.len() > 1);
            if (table.headings.len(), splits) > (best.headings.len(), false) {
                best = table;
            }
        }
        Ok(best)
    }

    fn parse(text: &[u8], separator: u8) -> Result<Self> {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut table = Self::default();
        for cells in reader.from_reader(text).into_records() {
            let cells = cells?;
            if table.headings.is_empty() {
                let keys: Vec<_> = cells.iter().map(key).collect();
                if name_columns(&keys).next().is_some() {
                    table.above = mem::take(&mut table.rows);
                    table.headings = keys;
                    continue;
                }
            }
            // A record's position is before any empty lines that lead up to it.
            let start = cells.position().cloned().unwrap_or_else(csv::Position::new);
            let empty = text[start.byte() as usize..].iter().take_while(|&&byte| byte == b'\n');
            table.rows.push(Row { line: start.line() as usize + empty.count(), cells });
        }
        Ok(table)
    }

    /// The cell under the heading with this key. It is empty if there is none.
    pub fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        column(&self.headings, &[heading]).and_then(|column| row.cells.get(column)).unwrap_or("")
    }

    /// It is empty if the row is no pupil's.
    pub fn name(&self, row: &Row) -> String {
        let parts = name_columns(&self.headings).filter_map(|column| row.cells.get(column));
        let name = parts.collect::<Vec<_>>().join(" ");
        if key(&name) == "pointspossible" { String::new() } else { name.trim().into() }
    }
}

/// The columns that make up a name, with the first name first.
fn name_columns(keys: &[String]) -> impl Iterator<Item = usize> + use<> {
    let [full, first, last] = [FULL_NAME, FIRST_NAME, LAST_NAME].map(|kind| column(keys, kind));
    let start = if last.is_some() { first.or(full) } else { full.or(first) };
    start.into_iter().chain(last)
}

/// The column of the first of the `wanted` headings that is there, perhaps after `student` or `pupil`.
fn column(keys: &[String], wanted: &[&str]) -> Option<usize> {
    let is_start = |start| matches!(start, "" | "student" | "students" | "pupil" | "pupils");
    let place = |end| keys.iter().position(|key| key.strip_suffix(end).is_some_and(is_start));
    wanted.iter().copied().find_map(place)
}

/// The letters and digits of a cell, in lower case.
pub fn key(cell: &str) -> String {
    cell.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}
