//! A file as a spreadsheet or a school's system saves it: rows of cells, perhaps under a header.

use std::fmt::Display;

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
const MAX_LINES: usize = 100_000;
const FULL_NAME: &[&str] = &["fullname", "name", "names", "student", "students", "pupil", "pupils"];
const FIRST_NAME: &[&str] = &["firstname", "forename", "givenname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];

/// What messages count: an editor's lines, or a spreadsheet's rows, which may have several lines.
#[derive(Clone, Copy)]
pub enum Unit {
    Line,
    Row,
}

/// Empty rows are dropped.
pub struct Table {
    pub above: Vec<Row>,
    pub header: Option<Row>,
    pub rows: Vec<Row>,
    /// In the order of the name's parts.
    pub name_columns: Vec<usize>,
    pub plan_column: Option<usize>,
}

pub struct Row {
    unit: Unit,
    pub number: usize,
    pub cells: csv::StringRecord,
    has_open_quote: bool,
}

impl Table {
    pub fn new(bytes: &[u8], unit: Unit) -> Result<Self, String> {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        if text.lines().count() > MAX_LINES {
            return Err(format!("it may have at most {MAX_LINES} lines"));
        }
        let text = text + "\n";
        // Take the separator that gives the most headings. On a tie, prefer a semicolon or a tab
        // that splits some row, because a comma may be part of a name.
        let mut best = Self::of_rows(split(&text, b',', unit));
        for separator in [b';', b'\t'] {
            let table = Self::of_rows(split(&text, separator, unit));
            let splits = table.rows.iter().any(|row| row.cells.len() > 1);
            if (table.width(), splits) > (best.width(), false) {
                best = table;
            }
        }
        let mut rows = best.above.iter().chain(&best.header).chain(&best.rows);
        match rows.find(|row| row.has_open_quote) {
            Some(row) => Err(row.fault("a quote is never closed: close it, or remove it")),
            None => Ok(best),
        }
    }

    fn of_rows(mut rows: Vec<Row>) -> Self {
        let place = rows.iter().position(|row| !name_columns(&row.keys()).is_empty());
        let mut above: Vec<_> = rows.drain(..place.map_or(0, |place| place + 1)).collect();
        let header = above.pop();
        let keys = header.as_ref().map(Row::keys).unwrap_or_default();
        let plan_column = column(&keys, &["plan"]);
        Self { above, header, rows, name_columns: name_columns(&keys), plan_column }
    }

    /// How many cells the header has.
    pub fn width(&self) -> usize {
        self.header.as_ref().map_or(0, |header| header.cells.len())
    }

    pub fn name(&self, row: &Row) -> String {
        let parts: Vec<_> = self.name_columns.iter().map(|&column| row.cell(column)).collect();
        parts.join(" ").trim().into()
    }

    /// The name or, since `Total` may stand in another column, the first cell of a row without one.
    pub fn label(&self, row: &Row) -> String {
        let name = self.name(row);
        if name.contains(char::is_alphabetic) { name } else { row.filled().take(1).collect() }
    }

    pub fn plan<'a>(&self, row: &'a Row) -> &'a str {
        self.plan_column.map_or("", |column| row.cell(column))
    }
}

impl Row {
    /// It is empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
    }

    pub fn keys(&self) -> Vec<String> {
        self.cells.iter().map(key).collect()
    }

    pub fn fault(&self, cause: impl Display) -> String {
        match self.unit {
            Unit::Line => format!("line {}: {cause}", self.number),
            Unit::Row => format!("row {}: {cause}", self.number),
        }
    }
}

/// The rows of `text`, which ends with a line break.
fn split(text: &str, separator: u8, unit: Unit) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let mut rows = Vec::new();
    let mut breaks_in_cells = 0;
    // Reading UTF-8 from memory into rows of any length cannot fail.
    for cells in reader.from_reader(text.as_bytes()).into_records().flatten() {
        // A record's position is before any empty lines that lead up to it.
        let start = cells.position().cloned().unwrap_or_else(csv::Position::new);
        let mut rest = &text[start.byte() as usize..];
        let line = start.line() as usize + rest.bytes().take_while(|&byte| byte == b'\n').count();
        let number = match unit {
            Unit::Line => line,
            Unit::Row => line - breaks_in_cells,
        };
        breaks_in_cells += cells.as_slice().matches('\n').count();
        // `csv` lets an open quote swallow lines. A sound cell with a line break is quoted whole.
        let has_open_quote = cells
            .iter()
            .filter(|cell| cell.contains('\n'))
            .any(|cell| rest.split_once(&quoted(cell)).map(|(_, after)| rest = after).is_none());
        let row = Row { unit, number, cells, has_open_quote };
        if has_open_quote || row.filled().next().is_some() {
            rows.push(row);
        }
    }
    rows
}

pub fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

/// The columns that make up a name, with the first name first.
fn name_columns(keys: &[String]) -> Vec<usize> {
    let [full, first, last] = [FULL_NAME, FIRST_NAME, LAST_NAME].map(|kind| column(keys, kind));
    let start = if last.is_some() { first.or(full) } else { full.or(first) };
    start.into_iter().chain(last).collect()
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
