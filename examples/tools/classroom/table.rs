//! A file as a spreadsheet or a school's system saves it: rows of cells, perhaps under a header.

use std::cmp::{Reverse, max_by_key};
use std::fmt::Display;

use crate::cells::{SEPARATORS, is_remark, key};
use crate::headings;

const MAX_LINES: usize = 100_000;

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
    pub separator: char,
}

pub struct Row {
    unit: Unit,
    pub number: usize,
    pub cells: csv::StringRecord,
    has_open_quote: bool,
}

impl Table {
    /// The names are under the `given` headings or, if there are none, under the usual ones.
    pub fn new(bytes: &[u8], unit: Unit, given: &[String]) -> Result<Self, String> {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        if text.lines().count() > MAX_LINES {
            return Err(format!("it may have at most {MAX_LINES} lines"));
        }
        let text = text + "\n";
        let split_at = |separator| Self::of_rows(split(&text, separator, unit), separator, given);
        // On a tie the comma loses, because it may be part of a name.
        let [comma, semicolon, tab] = SEPARATORS.map(split_at);
        let mut table = max_by_key(max_by_key(comma, semicolon, Self::fit), tab, Self::fit);
        if let Some(row) = table.all_rows().find(|row| row.has_open_quote) {
            return Err(row.fault("a quote is never closed: close it, or remove it"));
        }
        let Some(header) = &table.header else { return Ok(table) };
        let keys = header.keys();
        for part in headings::name_parts(&keys, given) {
            let [column] = part[..] else {
                return Err(header.fault("the names' heading is there twice: keep one such column"));
            };
            table.name_columns.push(column);
        }
        table.plan_column = headings::plan(&keys);
        Ok(table)
    }

    fn of_rows(mut rows: Vec<Row>, separator: char, given: &[String]) -> Self {
        let has_names = |&place: &usize| {
            let row = &rows[place];
            (row.cell(0) == "#" || !row.is_remark())
                && !headings::name_parts(&row.keys(), given).is_empty()
        };
        // `Students` or `Students,28` is only a title, if a row with more headings follows.
        let likeness = |&place: &usize| {
            let words = rows[place].filled().filter(|cell| cell.contains(char::is_alphabetic));
            (words.count() > 1, rows[place].filled().count() > 1, Reverse(place))
        };
        let place = (0..rows.len()).filter(has_names).max_by_key(likeness);
        let mut above: Vec<_> = rows.drain(..place.map_or(0, |place| place + 1)).collect();
        let header = above.pop();
        Self { above, header, rows, name_columns: Vec::new(), plan_column: None, separator }
    }

    /// How well the separator suits the file: whether it gives headings, and how many rows it splits.
    fn fit(&self) -> (usize, usize) {
        let split = self.all_rows().filter(|row| row.cells.len() > 1 && !row.is_remark()).count();
        (self.headings().min(2), if self.width() > 1 { split + 1 } else { split.min(1) })
    }

    fn all_rows(&self) -> impl Iterator<Item = &Row> {
        self.above.iter().chain(&self.header).chain(&self.rows)
    }

    /// How many cells of the header are filled.
    pub fn headings(&self) -> usize {
        self.header.as_ref().map_or(0, |header| header.filled().count())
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

    pub fn is_remark(&self) -> bool {
        self.filled().next().is_some_and(is_remark)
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
fn split(text: &str, separator: char, unit: Unit) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator as u8).has_headers(false).flexible(true);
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
