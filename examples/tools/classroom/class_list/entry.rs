//! What a line or a row of a class list stands for.

use super::notes::{without_asides, without_notes};
use crate::roster::split_entry;
use crate::spreadsheet::cells::{SEPARATORS, is_divider, is_remark, is_summary, is_title};

pub const HEADER_AGAIN: Entry = Entry::LeftOut("the header again");

/// A pupil's `omitted` says what else their line had.
pub enum Entry {
    Pupil { name: String, plan: String, omitted: Vec<&'static str> },
    LeftOut(&'static str),
    Refused(&'static str),
}

impl Entry {
    /// `label` is the name or, since `Total` may stand in another column, the row's first cell.
    /// Each of the name's `parts` may have a marker and notes.
    pub fn new(label: &str, parts: &[&str], plan: &str) -> Self {
        let bare: Vec<_> = parts.iter().map(|part| without_notes(unmarked(part))).collect();
        let name = without_notes(&bare.join(" "));
        let length = |text: &str| text.split_whitespace().map(str::len).sum::<usize>();
        let has_notes = length(&name) < parts.iter().map(|part| length(unmarked(part))).sum();
        let omitted = Vec::from_iter(has_notes.then_some("only the notes"));
        // The colon in `Ana (allergy: nuts)` makes no title.
        let has_colon_in_note =
            label.contains(": ") && !without_asides(unmarked(label)).contains(':');
        let (name, plan) = if plan.is_empty() { split_entry(&name) } else { (&name[..], plan) };
        match name {
            _ if is_remark(label) => Self::LeftOut("a remark"),
            _ if is_summary(label) || is_summary(name) => Self::LeftOut("a summary"),
            _ if is_title(label) && !has_colon_in_note => Self::LeftOut("a title"),
            "" => Self::LeftOut("no name"),
            _ => Self::Pupil { name: name.into(), plan: plan.into(), omitted },
        }
    }
}

/// What an editor or a spreadsheet may put around a name.
pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter == '"' || SEPARATORS.contains(&letter)
}

/// What follows a list's marker, such as `1.`, `01 ` or `•`, if the text starts with one.
pub fn after_marker(text: &str) -> Option<&str> {
    let after_bullet = text.strip_prefix(['•', '-', '*']).filter(|_| !is_divider(text));
    let after_digit = text.strip_prefix(char::is_numeric);
    let after =
        after_bullet.or(after_digit.map(|rest| rest.trim_start_matches(char::is_numeric)))?;
    let is_space = |letter: char| letter.is_whitespace() && letter != '\t';
    let rest = after.trim_start_matches(|letter| is_space(letter) || ".-–—)、".contains(letter));
    // In a cell of its own, a bullet is a marker, but a bare number is not.
    let is_lone_bullet = after_bullet.is_some() && after.chars().next().is_none_or(is_padding);
    (rest.len() < after.len() || is_lone_bullet).then_some(rest)
}

pub fn unmarked(text: &str) -> &str {
    after_marker(text).unwrap_or(text)
}
