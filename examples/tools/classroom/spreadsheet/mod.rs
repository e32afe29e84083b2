//! A file as a spreadsheet or a school's system saves it: rows of cells under a header.

pub mod cells;
mod headings;
pub mod left_out;

use std::fmt::Display;

use self::cells::{NOT_UTF8, OPEN_QUOTE, SEPARATORS, is_remark, key};

const MAX_LINES: usize = 100_000;
const TWICE: &str = "the names' heading is there twice: put all names in one column";

/// Empty rows are dropped.
pub struct Table {
    pub above: Vec<Row>,
    pub header: Row,
    pub rows: Vec<Row>,
    /// In the order of the name's parts.
    pub name_columns: Vec<usize>,
    pub plan_column: Option<usize>,
    /// A row that would make the whole table be misread, and why.
    pub flaw: Option<(Row, &'static str)>,
}

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    /// As a spreadsheet counts, where a row may have several lines.
    pub number: usize,
    pub cells: csv::StringRecord,
    has_open_quote: bool,
}

/// The text of a file, in which every line ends with `\n`.
pub fn decode(bytes: &[u8], max_mib: usize) -> Result<String, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
    if bytes.len() > max_mib << 20 || text.lines().count() > MAX_LINES {
        return Err(format!("it may have at most {MAX_LINES} lines and {max_mib} MiB"));
    } else if text.contains('\0') {
        // No text has this character, and every workbook does.
        return Err(NOT_UTF8.into());
    }
    Ok(text + "\n")
}

impl Table {
    /// The names are under the `given` headings or, if there are none, under the usual ones.
    pub fn find(text: &str, given: &[String]) -> Option<Self> {
        let tables = SEPARATORS.map(|separator| Self::of_rows(split(text, separator), given));
        // On a tie the comma loses, because it may be part of a name.
        tables.into_iter().flatten().max_by_key(|table| {
            let split_rows = table.rows.iter().filter(|row| row.cells.len() > 1).count();
            (table.header.has_several_headings(), split_rows)
        })
    }

    fn of_rows(mut rows: Vec<Row>, given: &[String]) -> Option<Self> {
        let has_names = |row: &Row| {
            (row.cell(0) == "#" || !row.is_remark())
                && !headings::name_parts(&row.keys(), given).is_empty()
        };
        let place = rows.iter().position(|row| row.has_several_headings() && has_names(row));
        let place = place.or_else(|| rows.iter().position(has_names))?;
        let open = rows.iter().find(|row| row.has_open_quote).map(|row| (row.clone(), OPEN_QUOTE));
        let (above, header) = (rows.drain(..place).collect(), rows.remove(0));
        let parts = headings::name_parts(&header.keys(), given);
        let (name_columns, plan_column) = (parts.concat(), headings::plan(&header.keys()));
        let flaw = open.or((name_columns.len() > parts.len()).then(|| (header.clone(), TWICE)));
        Some(Self { above, header, rows, name_columns, plan_column, flaw })
    }

    pub fn name_parts<'a>(&self, row: &'a Row) -> Vec<&'a str> {
        self.name_columns.iter().map(|&column| row.cell(column)).collect()
    }

    pub fn name(&self, row: &Row) -> String {
        self.name_parts(row).join(" ").trim().into()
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

    /// A number is no heading, so `Students,28` is a title if a fuller header follows.
    pub fn has_several_headings(&self) -> bool {
        self.keys().iter().filter(|key| !key.chars().all(char::is_numeric)).count() > 1
    }

    pub fn keys(&self) -> Vec<String> {
        self.cells.iter().map(key).collect()
    }

    pub fn fault(&self, cause: impl Display) -> String {
        format!("row {}: {cause}", self.number)
    }
}

/// The rows of `text`, which ends with a line break.
fn split(text: &str, separator: char) -> Vec<Row> {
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
        let number = line - breaks_in_cells;
        breaks_in_cells += cells.as_slice().matches('\n').count();
        // `csv` lets an open quote swallow lines. A sound cell with a line break is quoted whole.
        let has_open_quote = cells
            .iter()
            .filter(|cell| cell.contains('\n'))
            .any(|cell| rest.split_once(&quoted(cell)).map(|(_, after)| rest = after).is_none());
        let row = Row { line, number, cells, has_open_quote };
        if has_open_quote || row.filled().next().is_some() {
            rows.push(row);
        }
    }
    rows
}

pub fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}
