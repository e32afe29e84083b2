//! What a cell holds, where a name is expected.

use pig_engine::BotName;
use unicode_normalization::UnicodeNormalization;

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
pub const WHOLE_ROW: &str = "the whole row is in one cell: give each value its own";
pub const OPEN_QUOTE: &str = "a quote is never closed: close it, or remove it";
pub const NOT_UTF8: &str = "this is not UTF-8: save the file as \"CSV UTF-8\"";
const SUMMARIES: &str =
    "total totals sum average mean median classaverage date points pointspossible";

/// The letters, digits and `#` of a cell, in lower case and in composed form (NFC).
pub fn key(cell: &str) -> String {
    cell.to_lowercase().nfc().filter(|&letter| letter.is_alphanumeric() || letter == '#').collect()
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
    let may_be_plan = cell.contains('=') || is_bot(cell);
    is_divider(cell) || (!may_be_plan && (cell.ends_with(':') || cell.contains(": ")))
}

pub fn is_divider(cell: &str) -> bool {
    cell.chars().take_while(char::is_ascii_punctuation).count() >= 3
}

pub fn is_bot(cell: &str) -> bool {
    cell.parse::<BotName>().is_ok()
}

/// A number, an address or a bot, which is no part of a name.
pub fn is_data(cell: &str) -> bool {
    let is_number = cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic);
    is_number || cell.split_whitespace().take(1).any(|word| word.contains('@')) || is_bot(cell)
}

/// A row that a spreadsheet has not split, because it expected another separator.
pub fn is_whole_row(cell: &str) -> bool {
    cell.split(SEPARATORS).skip(1).any(|part| part.is_empty() || is_data(part))
}
