//! Reading a class list. It says what it used and left out, and refuses what is ambiguous.

use std::collections::BTreeMap;

use crate::cells::{
    WHOLE_ROW, after_marker, is_data, is_remark, is_summary, is_title, is_whole_row,
};
use crate::roster::Roster;
use crate::table::{Row, Table, Unit};

const MAX_BYTES: usize = 1 << 20;

/// Adds the list's pupils to an empty `roster`, and gives the lines that say how it was read.
/// `headings` are those of the names, if the teacher gave any.
pub fn read(bytes: &[u8], headings: &[String], roster: &mut Roster) -> Result<Vec<String>, String> {
    if bytes.len() > MAX_BYTES {
        return Err("it may be at most 1 MiB long".into());
    }
    let table = Table::new(bytes, Unit::Line, headings).map_err(with_advice)?;
    if table.header.is_none() && !headings.is_empty() {
        let remedy = "check --name-columns, and that the file is saved as \"CSV UTF-8\"";
        return Err(format!("no line has the headings `{}`: {remedy}", headings.join(",")));
    }
    let is_marked = |row: &Row| {
        let rest = row.filled().next().and_then(after_marker);
        table.headings() < 2
            && rest.is_some_and(|rest| !rest.is_empty() || row.filled().count() > 1)
    };
    let (titles, rows) = table.rows.split_at(table.rows.iter().position(is_marked).unwrap_or(0));
    let mut left_out = Vec::new();
    left_out.extend(table.above.iter().map(|row| ("above the header", row.number)));
    left_out.extend(titles.iter().map(|row| ("above the first marker", row.number)));
    for row in rows {
        let entry = entry(&table, row);
        if let Some(reason) = reason_to_leave_out(&table, row, entry.as_deref().ok()) {
            left_out.push((reason, row.number));
            continue;
        }
        let added = entry.and_then(|entry| match table.plan(row) {
            "" => roster.add_entry(&entry),
            plan => roster.add(&entry, plan),
        });
        let is_table = table.header.is_some() || row.filled().count() > 1;
        added.map_err(|cause| row.fault(if is_table { with_advice(cause) } else { cause }))?;
    }
    let left_out = describe_left_out(&left_out);
    if roster.pupils().is_empty() {
        let cause = with_advice("it has no pupil: write one name on each line".into());
        return Err(format!("{cause}. {}", left_out.unwrap_or_default()).trim_end().into());
    }
    Ok(describe_columns(&table).into_iter().chain(left_out).collect())
}

fn with_advice(cause: String) -> String {
    format!("{cause}. For a table, give the names' headings, as in --name-columns Vorname,Name")
}

/// The `NAME`, `BOT` or `NAME=BOT` of a row, which may be empty.
fn entry(table: &Table, row: &Row) -> Result<String, String> {
    let name = if table.headings() > 1 { table.name(row) } else { name_in_line(table, row)? };
    if row.filled().count() == 1 && is_whole_row(&name) {
        return Err(WHOLE_ROW.into());
    }
    Ok(after_marker(&name).unwrap_or(&name).into())
}

/// Unless a header has several columns, the comma of `Lopez, Ana` needs no quotes.
fn name_in_line(table: &Table, row: &Row) -> Result<String, String> {
    let indent = row.cells.iter().take_while(|cell| cell.trim().is_empty()).count();
    let start = table.name_columns.first().copied().unwrap_or(indent);
    let column = start + usize::from(after_marker(row.cell(start)) == Some(""));
    let [name, next] = [column, column + 1].map(|column| row.cell(column));
    let others = (column + 1..row.cells.len()).filter(|&other| !row.cell(other).is_empty()).count();
    let is_reversed_name = others == 1
        && table.separator == ','
        && row.cells[column + 1].starts_with(char::is_whitespace)
        && [name, next].iter().all(|part| !part.is_empty() && !is_data(part));
    if is_reversed_name {
        Ok(format!("{name}, {next}"))
    } else if others == 0 || table.header.is_some() {
        Ok(name.into())
    } else {
        Err("this has several cells, and no heading says which is the name".into())
    }
}

fn reason_to_leave_out(table: &Table, row: &Row, entry: Option<&str>) -> Option<&'static str> {
    let label =
        entry.filter(|entry| entry.contains(char::is_alphabetic)).or(row.filled().next())?;
    if table.header.as_ref().is_some_and(|header| header.cells == row.cells) {
        Some("the header again")
    } else if row.is_remark() || is_remark(label) {
        Some("a remark")
    } else if is_summary(label) {
        Some("a summary")
    } else if is_title(label) {
        Some("a title")
    } else {
        (entry == Some("")).then_some("no name")
    }
}

fn describe_columns(table: &Table) -> Option<String> {
    let header = table.header.as_ref()?;
    let heading = |&column: &usize| format!("`{}`", header.cell(column));
    let names = listed("column", table.name_columns.iter().map(heading).collect());
    let plans = table.plan_column.map(|column| format!(", and plans from {}", heading(&column)));
    Some(format!("Names are from the {names}{} (see --name-columns).", plans.unwrap_or_default()))
}

/// Takes each reason with the number of its line.
fn describe_left_out(left_out: &[(&str, usize)]) -> Option<String> {
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for (reason, number) in left_out {
        lines.entry(reason).or_default().push(number.to_string());
    }
    let part = |(reason, numbers)| format!("{} ({reason})", listed("line", numbers));
    let parts: Vec<_> = lines.into_iter().map(part).collect();
    (!parts.is_empty()).then(|| format!("Left out: {}.", parts.join("; ")))
}

/// `line 3`, or `lines 3, 4 and 7`.
fn listed(noun: &str, mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    match items.is_empty() {
        true => format!("{noun} {last}"),
        false => format!("{noun}s {} and {last}", items.join(", ")),
    }
}
