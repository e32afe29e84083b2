//! A plain list, which has an entry on each line.

use super::entry::{Entry, HEADER_AGAIN, after_marker, is_padding, unmarked};
use super::notes::{asides, without_asides};
use crate::spreadsheet::Table;
use crate::spreadsheet::cells::{
    NOT_UTF8, OPEN_QUOTE, SEPARATORS, WHOLE_ROW, is_data, is_whole_row,
};

const FEW_MARKERS: &str = "this has a marker, and most entries have none: mark all or none";
const ONE_EACH: &str =
    "this has several cells: write one name on each line, which may be `Surname, Forename`";

/// The entries, each with the number of its line. `headed` has the list's one heading, if any.
pub fn entries(text: &str, headed: Option<&Table>) -> Vec<(usize, Entry)> {
    let lines = (1..).zip(text.lines()).skip(headed.map_or(0, |table| table.header.line));
    let lines: Vec<_> = lines.filter(|(_, line)| !line.chars().all(is_padding)).collect();
    let is_grid = lines.iter().filter(|(_, line)| name_cells(line, headed).len() > 1).count() > 1;
    let read = |&(number, line)| (number, entry(line, headed, is_grid));
    let mut entries: Vec<_> = lines.iter().map(read).collect();

    let first_marked = lines.iter().position(|(_, line)| is_marked(line)).unwrap_or(0);
    let above = &mut entries[..first_marked];
    let count_above = above.iter().filter(|(_, entry)| !matches!(entry, Entry::LeftOut(_))).count();
    if count_above > lines.iter().filter(|(_, line)| is_marked(line)).count() {
        return vec![(lines[first_marked].0, Entry::Refused(FEW_MARKERS))];
    }
    above.iter_mut().for_each(|(_, entry)| *entry = Entry::LeftOut("above the first marker"));
    entries
}

fn is_marked(line: &str) -> bool {
    after_marker(line.trim_matches(is_padding)).is_some_and(|rest| !rest.is_empty())
}

/// The cell under the heading or, without one, all that are filled. A marker does not count.
fn name_cells<'a>(line: &'a str, headed: Option<&Table>) -> Vec<&'a str> {
    let cells = cells(line).into_iter().skip(headed.map_or(0, |table| table.name_columns[0]));
    let cells = cells.filter(|cell| after_marker(cell.trim_matches('"')) != Some(""));
    match headed {
        Some(_) => cells.take(1).collect(),
        None => cells.filter(|cell| !cell.chars().all(is_padding)).collect(),
    }
}

fn entry(line: &str, headed: Option<&Table>, is_grid: bool) -> Entry {
    let cells = name_cells(line, headed);
    let cell = cells.first().map_or("", |cell| unmarked(cell));
    let name = match cell.strip_prefix('"').and_then(|rest| rest.rsplit_once('"')) {
        Some((inside, after)) => inside.trim().replace("\"\"", "\"") + after,
        None => cell.into(),
    };
    let outside_quotes: String = cell.split('"').step_by(2).collect();
    let is_heading = headed.is_some_and(|table| table.name(&table.header) == name);
    match Entry::new(&name, &[&name], "") {
        Entry::LeftOut(reason) => Entry::LeftOut(reason),
        _ if is_heading => HEADER_AGAIN,
        _ if cell.matches('"').count() % 2 == 1 => Entry::Refused(OPEN_QUOTE),
        _ if cells.len() > 1 => Entry::Refused(several_cells(&cells, is_grid)),
        _ if without_asides(&outside_quotes).matches(',').count() > 1 => Entry::Refused(ONE_EACH),
        _ if is_whole_row(&without_asides(unmarked(&name))) => Entry::Refused(WHOLE_ROW),
        Entry::Pupil { name, plan, mut omitted } if name_cells(line, None).len() > 1 => {
            omitted.push("only the further cells");
            Entry::Pupil { name, plan, omitted }
        }
        entry => entry,
    }
}

/// The refusal that fits a line of several cells. `is_grid` says that other lines have several too.
fn several_cells(cells: &[&str], is_grid: bool) -> &'static str {
    if cells.iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
        NOT_UTF8
    } else if cells.iter().any(|cell| is_data(cell) || cell.starts_with(char::is_numeric)) {
        "this has several cells: add a first line of headings, with `Name` or `First name` \
        and `Last name` for the names"
    } else if is_grid && !cells.iter().all(|cell| cell.contains(' ')) {
        "this has several cells, and no known heading: start with a line of headings, and give \
        those of the names, as in --name-columns Vorname,Name"
    } else {
        ONE_EACH
    }
}

/// The cells of a line, with their quotes. None ends within quotes, a note or `Lopez, Ana`.
fn cells(line: &str) -> Vec<&str> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    // The dash of a marker starts no note.
    let rest = unmarked(line.trim_start_matches(is_padding));
    let mut asides = asides(rest);
    for (at, letter) in line.char_indices() {
        is_quoted ^= letter == '"';
        let is_in_note = at >= line.len() - rest.len() && asides.next() == Some(true);
        if SEPARATORS.contains(&letter) && !is_quoted && !is_in_note && !is_in_name(line, at) {
            cells.push(&line[start..at]);
            start = at + 1;
        }
    }
    cells.push(&line[start..]);
    let is_stray = |letter: char| letter == ',' || letter.is_whitespace();
    cells.iter().map(|cell| cell.trim_matches(is_stray)).collect()
}

/// Whether the separator at this index is like the comma in `Lopez, Ana`. One that follows an
/// address or a closing quote is not, since the next pupil starts there.
fn is_in_name(line: &str, at: usize) -> bool {
    let last_name = line[..at].rsplit(SEPARATORS).next().unwrap_or("");
    let first_name = line[at + 1..].split(SEPARATORS).next().unwrap_or("");
    let has_space = line[at..].starts_with(',') && first_name.starts_with(char::is_whitespace);
    let is_ended = last_name.contains('@') || last_name.ends_with('"');
    has_space && !is_ended && !is_data(last_name.trim()) && !is_data(first_name.trim())
}
