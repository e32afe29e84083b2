//! A plain list, which has an entry on each line.

use crate::spreadsheet::Table;
use crate::spreadsheet::cells::{
    Entry, HEADER_AGAIN, NOT_UTF8, OPEN_QUOTE, SEPARATORS, WHOLE_ROW, after_marker, is_bot,
    is_data, is_padding, is_whole_row,
};

const FEW_MARKERS: &str = "this has a marker, and most entries have none: mark all or none";
const NOTE: &str =
    "this has more than a name: delete the rest, or put it in quotes if it is all name";

/// The entries, each with the number of its line. `headed` has the list's one heading, if any.
pub fn entries(text: &str, headed: Option<&Table>) -> Vec<(usize, Entry)> {
    let lines = (1..).zip(text.lines()).skip(headed.map_or(0, |table| table.header.line));
    let lines: Vec<_> = lines.filter(|(_, line)| !line.chars().all(is_padding)).collect();
    let is_grid = lines.iter().filter(|(_, line)| name_cells(line, headed).len() > 1).count() > 1;
    let read = |&(number, line)| (number, entry(&name_cells(line, headed), headed, is_grid));
    let mut entries: Vec<_> = lines.iter().map(read).collect();

    let first_marked = lines.iter().position(|(_, line)| is_marked(line)).unwrap_or(0);
    let above = &mut entries[..first_marked];
    let unmarked = above.iter().filter(|(_, entry)| !matches!(entry, Entry::LeftOut(_))).count();
    if unmarked > lines.iter().filter(|(_, line)| is_marked(line)).count() {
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

fn entry(cells: &[&str], headed: Option<&Table>, is_grid: bool) -> Entry {
    let cell = cells.first().map_or("", |cell| after_marker(cell).unwrap_or(cell));
    let name = match cell.strip_prefix('"').and_then(|rest| rest.rsplit_once('"')) {
        Some((inside, after)) => inside.trim().replace("\"\"", "\"") + after,
        None => cell.into(),
    };
    let outside_quotes: String = cell.split('"').step_by(2).collect();
    let parts: Vec<_> = outside_quotes.split(',').map(str::trim).collect();
    let is_reversed =
        parts.len() == 2 && parts.iter().all(|part| !part.is_empty() && !is_data(part));
    let is_heading = headed.is_some_and(|table| table.name(&table.header) == name);
    match Entry::new(&name, &name, "") {
        Entry::LeftOut(reason) => Entry::LeftOut(reason),
        _ if is_heading => Entry::LeftOut(HEADER_AGAIN),
        _ if cell.matches('"').count() % 2 == 1 => Entry::Refused(OPEN_QUOTE),
        _ if cells.len() > 1 => Entry::Refused(several_cells(cells, is_grid)),
        _ if outside_quotes.split('=').any(|part| !is_bot(part) && has_note(part)) => {
            Entry::Refused(NOTE)
        }
        _ if parts.len() > 1 && !is_reversed => Entry::Refused(several_cells(&parts, false)),
        _ if is_whole_row(&name) => Entry::Refused(WHOLE_ROW),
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
        "this has several cells: write one name on each line, which may be `Surname, Forename`"
    }
}

/// Whether there is more than a name, which may be private and must not reach the projector.
fn has_note(name: &str) -> bool {
    let is_dash = |word: &str| word.chars().all(|letter| "-–—".contains(letter));
    // `4.7.13` is one long run without letters, and `4 July 2013` has five digits in all.
    let is_long = |run: &str| run.trim_matches(|letter: char| !letter.is_ascii_digit()).len() >= 5;
    name.contains(|letter| "@()[]{}<>（）".contains(letter))
        || name.split_whitespace().any(is_dash)
        || name.split(char::is_alphabetic).any(is_long)
        || name.matches(char::is_numeric).count() >= 5
}

/// The cells of a line, with their quotes. None ends within quotes, or within `Lopez, Ana`.
fn cells(line: &str) -> Vec<&str> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, letter) in line.char_indices() {
        is_quoted ^= letter == '"';
        if !is_quoted && SEPARATORS.contains(&letter) && !continues_name(&line[at..]) {
            cells.push(&line[start..at]);
            start = at + 1;
        }
    }
    cells.push(&line[start..]);
    let is_stray = |letter: char| letter == ',' || letter.is_whitespace();
    cells.iter().map(|cell| cell.trim_matches(is_stray)).collect()
}

/// Whether `rest` starts with a comma, a space and something that may be a first name.
fn continues_name(rest: &str) -> bool {
    let next = rest.split(SEPARATORS).nth(1).unwrap_or("");
    rest.starts_with(',') && next.starts_with(char::is_whitespace) && !is_data(next.trim())
}
