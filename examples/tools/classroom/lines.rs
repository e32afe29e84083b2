//! A plain list, which has an entry on each line.

use crate::cells::{
    Entry, HEADER_AGAIN, OPEN_QUOTE, SEPARATORS, WHOLE_ROW, after_marker, is_bot, is_data,
    is_padding, is_whole_row,
};
use crate::table::Table;

const FEW_MARKERS: &str = "this has a marker, and most entries have none: mark all or none";
const NOTE: &str =
    "this has more than a name: delete the rest, or put it in quotes if it is all name";
const SEVERAL_CELLS: &str = "this has several cells, and no heading says which is the name";

/// The entries, each with the number of its line. `headed` has the list's one heading, if any.
pub fn entries(text: &str, headed: Option<&Table>) -> Vec<(usize, Entry)> {
    let lines = (1..).zip(text.lines()).skip(headed.map_or(0, |table| table.header.line));
    let lines: Vec<_> = lines.filter(|(_, line)| !line.chars().all(is_padding)).collect();
    let mut entries: Vec<_> = lines.iter().map(|&(at, line)| (at, entry(line, headed))).collect();
    let is_marked = |line: &str| after_marker(line.trim_matches(is_padding)) > Some("");
    let first_marked = lines.iter().position(|(_, line)| is_marked(line)).unwrap_or(0);
    let above =
        entries[..first_marked].iter().filter(|(_, entry)| !matches!(entry, Entry::LeftOut(_)));
    if above.count() > lines.iter().filter(|(_, line)| is_marked(line)).count() {
        return vec![(lines[first_marked].0, Entry::Refused(FEW_MARKERS))];
    }
    for (_, entry) in &mut entries[..first_marked] {
        *entry = Entry::LeftOut("above the first marker");
    }
    entries
}

/// The name is in the heading's column or, without one, in the only cell.
fn entry(line: &str, headed: Option<&Table>) -> Entry {
    let mut cells = cells(line);
    match headed {
        Some(table) => cells = cells.split_off(table.name_columns[0].min(cells.len())),
        None => cells.retain(|cell| !cell.chars().all(is_padding)),
    }
    cells.retain(|cell| after_marker(cell.trim_matches('"')) != Some(""));
    let cell = cells.first().map_or("", |cell| after_marker(cell).unwrap_or(cell));
    let name = match cell.strip_prefix('"').and_then(|rest| rest.rsplit_once('"')) {
        Some((inside, after)) => inside.trim().replace("\"\"", "\"") + after,
        None => cell.into(),
    };
    let outside_quotes: String = cell.split('"').step_by(2).collect();
    let parts: Vec<_> = outside_quotes.split(',').map(str::trim).collect();
    let is_reversed =
        parts.len() == 2 && !parts.iter().any(|part| part.is_empty() || is_data(part));
    let is_one_name = (headed.is_some() || cells.len() < 2) && (parts.len() == 1 || is_reversed);
    match Entry::new(&name, &name, "") {
        Entry::LeftOut(reason) => Entry::LeftOut(reason),
        _ if headed.is_some_and(|table| table.name(&table.header) == name) => {
            Entry::LeftOut(HEADER_AGAIN)
        }
        _ if cell.matches('"').count() % 2 == 1 => Entry::Refused(OPEN_QUOTE),
        _ if !is_one_name => Entry::Refused(SEVERAL_CELLS),
        _ if is_whole_row(&name) => Entry::Refused(WHOLE_ROW),
        _ if outside_quotes.split('=').any(|part| !is_bot(part) && has_note(part)) => {
            Entry::Refused(NOTE)
        }
        entry => entry,
    }
}

/// Whether there is more than a name, which may be private and must not reach the projector.
fn has_note(name: &str) -> bool {
    let is_dash = |word: &str| word.chars().all(|letter| "-–—".contains(letter));
    let is_long = |run: &str| run.trim_matches(|letter: char| !letter.is_ascii_digit()).len() >= 5;
    name.contains(|letter| "@()[]{}<>（）".contains(letter))
        || name.split_whitespace().any(is_dash)
        || name.split(char::is_alphabetic).any(is_long)
        || name.matches(char::is_numeric).count() >= 5
}

/// They keep their quotes. None ends within quotes, or at the comma and space of `Lopez, Ana`.
fn cells(line: &str) -> Vec<&str> {
    let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, letter) in line.char_indices() {
        is_quoted ^= letter == '"';
        if !is_quoted && SEPARATORS.contains(&letter) && !line[at..].starts_with(", ") {
            cells.push(&line[start..at]);
            start = at + 1;
        }
    }
    cells.push(&line[start..]);
    cells.iter().map(|cell| cell.trim().trim_matches([',', ' '])).collect()
}
