//! What a teacher writes beside a name. It may be private, so it is neither shown nor saved.

use crate::spreadsheet::cells::is_bot;

const DASHES: [char; 3] = ['-', '–', '—'];
const OPENING: [char; 6] = ['(', '[', '{', '<', '（', '【'];
const CLOSING: [char; 6] = [')', ']', '}', '>', '）', '】'];

/// Whether each letter is in an aside: a note in brackets, or all from a dash before a space on.
/// Unlike other notes, an aside may have commas of its own.
pub fn asides(text: &str) -> impl Iterator<Item = bool> {
    let (mut depth, mut is_after_dash) = (0_usize, false);
    text.char_indices().map(move |(at, letter)| {
        let is_before_space = text[at + letter.len_utf8()..].starts_with(char::is_whitespace);
        is_after_dash |= depth == 0 && DASHES.contains(&letter) && is_before_space;
        depth += usize::from(OPENING.contains(&letter));
        let is_aside = is_after_dash || depth > 0;
        depth = depth.saturating_sub(usize::from(CLOSING.contains(&letter)));
        is_aside
    })
}

pub fn without_asides(text: &str) -> String {
    let kept = text.chars().zip(asides(text)).filter(|&(_, is_aside)| !is_aside);
    trimmed(&kept.map(|(letter, _)| letter).collect::<String>()).replace(" ,", ",")
}

/// A plan after `=` is kept, even where a note comes before it.
pub fn without_notes(entry: &str) -> String {
    match entry.rsplit_once('=').map(|(name, plan)| (name, before_notes(plan))) {
        Some((name, plan)) if is_bot(&plan) => format!("{}={plan}", before_notes(name)),
        _ => before_notes(entry),
    }
}

/// After the first word, an address starts a note, and so does a date or a long number.
fn before_notes(text: &str) -> String {
    let name = without_asides(text);
    let mut words = name.split_inclusive(char::is_whitespace);
    let first = words.next().unwrap_or_default();
    let mut others: Vec<_> = words.take_while(|word| !word.contains('@')).collect();
    if others.concat().matches(char::is_numeric).count() >= 4 && !is_bot(&name) {
        others.truncate(others.iter().take_while(|word| !word.contains(char::is_numeric)).count());
    }
    trimmed(&[first, &others.concat()].concat()).into()
}

/// Without the comma or the dashes that led up to a note.
fn trimmed(name: &str) -> &str {
    name.trim().trim_end_matches(DASHES).trim_end_matches(',').trim_end()
}
