//! Reading a class list. It says what it used and left out, and refuses what is ambiguous.

mod entry;
mod notes;
mod plain_list;

use self::entry::{Entry, HEADER_AGAIN, unmarked};
use self::notes::without_asides;
use crate::roster::Roster;
use crate::spreadsheet::cells::{NOT_UTF8, WHOLE_ROW, is_whole_row};
use crate::spreadsheet::left_out::{LeftOut, listed};
use crate::spreadsheet::{Row, Table, decode};

const MAX_MIB: usize = 1;

/// Adds the list's pupils to an empty `roster`, and gives the lines that say how it was read.
/// `headings` are those of the names, if the teacher gave any.
pub fn read(bytes: &[u8], headings: &[String], roster: &mut Roster) -> Result<Vec<String>, String> {
    let text = decode(bytes, MAX_MIB)?;
    let table = Table::find(&text, headings);
    let table = table.filter(|table| !headings.is_empty() || !has_note_for_header(table));
    if let Some((row, cause)) = table.as_ref().and_then(|table| table.flaw.as_ref()) {
        return Err(format!("line {}: {cause}", row.line));
    } else if table.is_none() && !headings.is_empty() {
        let is_garbled = text.contains(char::REPLACEMENT_CHARACTER);
        let remedy = if is_garbled { NOT_UTF8 } else { "check --name-columns" };
        return Err(format!("no line has the headings `{}`: {remedy}", headings.join(",")));
    }
    let entries = match table.as_ref().filter(|table| table.header.has_several_headings()) {
        Some(table) => table.rows.iter().map(|row| (row.line, entry(table, row))).collect(),
        None => plain_list::entries(&text, table.as_ref()),
    };
    let above = table.iter().flat_map(|table| &table.above);
    let above = above.map(|row| (row.line, Entry::LeftOut("above the header")));
    let mut left_out = LeftOut::default();
    for (line, entry) in above.chain(entries) {
        let fault = |cause| format!("line {line}: {cause}");
        match entry {
            Entry::LeftOut(reason) => left_out.add("line", line, reason),
            Entry::Refused(cause) => return Err(fault(cause.into())),
            Entry::Pupil { name, plan, omitted } => {
                omitted.into_iter().for_each(|part| left_out.add("line", line, part));
                roster.add(&name, &plan).map_err(fault)?;
            }
        }
    }
    let mut report: Vec<_> = table.iter().map(describe_columns).chain(left_out.line()).collect();
    if roster.pupils().is_empty() {
        report.insert(0, "it has no pupil: write one name on each line.".into());
        return Err(report.join(" "));
    }
    Ok(report)
}

/// Whether the heading is only a word in the note of a plain list, as in `Leo (new, student)`.
fn has_note_for_header(Table { header, rows, .. }: &Table) -> bool {
    let is_grid = !rows.is_empty() && rows.iter().all(|row| row.cells.len() >= header.cells.len());
    let line = without_asides(&Vec::from_iter(&header.cells).join(","));
    !is_grid && Table::find(&(line + "\n"), &[]).is_none()
}

fn entry(table: &Table, row: &Row) -> Entry {
    let name = without_asides(unmarked(&table.name(row)));
    // One word before the names, such as `#101`, is data and starts no remark.
    let is_id = |cell: &str| cell.starts_with('#') && !cell.contains(' ');
    let names_start = table.name_columns.iter().copied().min().unwrap_or(0);
    let has_id = (0..names_start).any(|column| is_id(row.cell(column)));
    match Entry::new(&table.label(row), &table.name_parts(row), table.plan(row)) {
        _ if row.cells == table.header.cells => HEADER_AGAIN,
        _ if row.is_remark() && !has_id => Entry::LeftOut("a remark"),
        Entry::Pupil { .. } if row.filled().count() == 1 && is_whole_row(&name) => {
            Entry::Refused(WHOLE_ROW)
        }
        entry => entry,
    }
}

fn describe_columns(table: &Table) -> String {
    let heading = |&column: &usize| format!("`{}`", table.header.cell(column));
    let names = listed("column", table.name_columns.iter().map(heading).collect());
    let plans = table.plan_column.map(|column| format!(", and plans from {}", heading(&column)));
    format!("Names are from the {names}{} (see --name-columns).", plans.unwrap_or_default())
}
