//! What a cell holds, where a name is expected.

use pig_engine::BotName;
use unicode_normalization::UnicodeNormalization;

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub const WHOLE_ROW: &str = "the whole row is in one cell: give each value its own";
pub const OPEN_QUOTE: &str = "a quote is never closed: close it, or remove it";
pub const NOT_UTF8: &str = "this is not UTF-8: save the file as \"CSV UTF-8\"";
pub const HEADER_AGAIN: &str = "the header again";
const SUMMARIES: &str =
    "total totals sum average mean median classaverage date points pointspossible";

/// What a line or a row of a class list stands for.
pub enum Entry {
    Pupil { name: String, plan: Option<String> },
    LeftOut(&'static str),
    Refused(&'static str),
}

impl Entry {
    /// `label` is the name or, since `Total` may stand in another column, the row's first cell.
    pub fn new(label: &str, name: &str, plan: &str) -> Self {
        let plan = (!plan.is_empty()).then(|| plan.into());
        match after_marker(name).unwrap_or(name) {
            _ if is_remark(label) => Self::LeftOut("a remark"),
            _ if is_summary(label) => Self::LeftOut("a summary"),
            _ if is_title(label) => Self::LeftOut("a title"),
            "" => Self::LeftOut("no name"),
            name => Self::Pupil { name: name.into(), plan },
        }
    }
}

/// The letters, digits and `#` of a cell, in lower case and in composed form (NFC).
pub fn key(cell: &str) -> String {
    cell.to_lowercase().nfc().filter(|&letter| letter.is_alphanumeric() || letter == '#').collect()
}

/// What an editor or a spreadsheet may put around a name.
pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || letter == '"' || SEPARATORS.contains(&letter)
}

/// What follows a list's marker, such as `1.` or `•`, if the cell starts with one.
pub fn after_marker(cell: &str) -> Option<&str> {
    let (marker, rest) = cell.split_once(is_padding).unwrap_or((cell, ""));
    let is_number = marker.strip_suffix(['.', ')']).is_some_and(|rest| rest.parse::<u32>().is_ok());
    (is_number || matches!(marker, "•" | "-" | "*")).then(|| rest.trim())
}

/// `Total`, `Class average: 14` and the like.
pub fn is_summary(cell: &str) -> bool {
    let key = key(cell);
    SUMMARIES.split(' ').any(|summary| summary == key.trim_matches(char::is_numeric))
}

/// Excel's `sep=;` counts as one.
pub fn is_remark(cell: &str) -> bool {
    cell.starts_with('#') || cell.starts_with("sep=")
}

/// `Class: 7B`, `Period 3:` or `--- Red team ---`, but not `rolls: 3` or `Ana = rolls: 3`.
pub fn is_title(cell: &str) -> bool {
    let is_divider = cell.chars().take_while(char::is_ascii_punctuation).count() >= 3;
    let may_be_plan = cell.contains('=') || is_bot(cell);
    is_divider || (!may_be_plan && (cell.ends_with(':') || cell.contains(": ")))
}

pub fn is_bot(cell: &str) -> bool {
    cell.parse::<BotName>().is_ok()
}

/// A number, an address or a bot, which is no part of a name.
pub fn is_data(cell: &str) -> bool {
    let is_number = cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic);
    is_number || cell.contains('@') || is_bot(cell)
}

/// A row that a spreadsheet has not split, because it expected another separator.
pub fn is_whole_row(cell: &str) -> bool {
    cell.split(SEPARATORS).skip(1).any(|part| part.is_empty() || is_data(part))
}
