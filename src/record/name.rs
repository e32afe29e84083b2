//! Names on one line of text: as they are if possible, or else as JSON strings.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::str::Chars;

use super::cells::{SEPARATORS, trim_padding};
use crate::text::{self, ParseError};

const SHORT_ESCAPES: [(char, char); 7] = [
    ('"', '"'),
    ('\\', '\\'),
    ('\n', 'n'),
    ('\r', 'r'),
    ('\t', 't'),
    ('\u{8}', 'b'),
    ('\u{c}', 'f'),
];
/// What editors put where a space was typed.
const SPACES: [char; 3] = [' ', '\t', '\u{a0}'];

pub(super) struct Written<'a>(pub &'a str);

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0;
        let ambiguous = name.contains(is_invisible) || name.ends_with(SEPARATORS);
        if !ambiguous && read(text::trim(name)).is_ok_and(|read| read == name) {
            return f.write_str(name);
        }
        f.write_char('"')?;
        for letter in name.chars() {
            match SHORT_ESCAPES.iter().find(|escape| escape.0 == letter) {
                Some((_, short)) => write!(f, "\\{short}")?,
                None if is_invisible(letter) => {
                    for unit in letter.encode_utf16(&mut [0; 2]) {
                        write!(f, "\\u{unit:04x}")?;
                    }
                }
                None => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    }
}

/// Control characters, unusual white space, and Unicode's default-ignorable code
/// points, which include the bidirectional controls and the tag characters.
fn is_invisible(letter: char) -> bool {
    let unusual_space = text::is_blank(letter) && !matches!(letter, ' ' | '\u{3000}');
    let ignorable = matches!(u32::from(letter),
        0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f
        | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xffa0
        | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff);
    letter.is_control() || unusual_space || ignorable
}

/// What follows `name:`, if the line starts so.
pub(super) fn after_key(line: &str) -> Option<&str> {
    text::halves(line, ':').and_then(|(key, name)| key.eq_ignore_ascii_case("name").then_some(name))
}

/// Reads what follows `name:`, already trimmed.
pub(super) fn read(written: &str) -> Result<String, ParseError> {
    match written.strip_prefix('"') {
        Some(quoted) => {
            let ends_line = |rest| trim_padding(rest).chars().next().is_none_or(|next| next == '#');
            let name = unquote(quoted).and_then(|(name, rest)| ends_line(rest).then_some(name));
            name.ok_or_else(|| {
                ParseError::new(written, "a name that starts with `\"` to be one JSON string")
            })
        }
        None if written.is_empty() => Err(ParseError::new(written, "a name")),
        None => {
            Ok(written.split(SPACES).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "))
        }
    }
}

/// Reads a JSON string from after its opening quote, and returns what follows it too.
/// Escapes stand for UTF-16 code units, so the name is collected in those.
pub(super) fn unquote(quoted: &str) -> Option<(String, &str)> {
    let mut letters = quoted.chars();
    let mut units = Vec::new();
    loop {
        match letters.next()? {
            '"' => return Some((String::from_utf16(&units).ok()?, letters.as_str())),
            '\n' | '\r' => return None,
            '\\' => units.push(escaped_unit(&mut letters)?),
            letter => units.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
        }
    }
}

fn escaped_unit(letters: &mut Chars<'_>) -> Option<u16> {
    match letters.next()? {
        'u' => (0..4).try_fold(0, |unit, _| Some(unit * 16 + letters.next()?.to_digit(16)? as u16)),
        '/' => Some(b'/'.into()),
        short => {
            SHORT_ESCAPES.iter().find(|escape| escape.1 == short).map(|escape| escape.0 as u16)
        }
    }
}
