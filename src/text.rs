//! What every text form shares: words, numbers and the error for a bad word.

use core::fmt::{self, Write};
use core::iter;
use core::str::FromStr;

/// A word that is not what its text form expects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("found {word}, expected {expected}")]
#[non_exhaustive]
pub struct ParseError {
    /// The offending word; empty if one is missing.
    pub word: Excerpt,
    /// What would have been right there.
    pub expected: &'static str,
}

impl ParseError {
    pub(crate) fn new(word: &str, expected: &'static str) -> Self {
        let word = Excerpt::of(word);
        Self { word, expected }
    }
}

/// The start of a word, copied into an error without an allocator.
///
/// It is displayed in backticks, with unprintable characters escaped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Excerpt {
    bytes: [u8; 30],
    len: u8,
    cut: bool,
}

impl Excerpt {
    pub(crate) fn of(word: impl fmt::Display) -> Self {
        struct Filling(Excerpt);

        impl Write for Filling {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                for letter in text.chars() {
                    let free = &mut self.0.bytes[usize::from(self.0.len)..];
                    let place = free.get_mut(..letter.len_utf8()).ok_or(fmt::Error)?;
                    self.0.len += letter.encode_utf8(place).len() as u8;
                }
                Ok(())
            }
        }

        let mut filling = Filling(Self { bytes: [0; 30], len: 0, cut: false });
        filling.0.cut = write!(filling, "{word}").is_err();
        filling.0
    }

    /// As much of the word as was kept.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.len == 0 {
            return f.write_str("nothing");
        }
        f.write_char('`')?;
        for letter in self.as_str().chars() {
            match letter {
                '"' | '\'' | '\\' => f.write_char(letter)?,
                _ => write!(f, "{}", letter.escape_debug())?,
            }
        }
        f.write_str(if self.cut { "...`" } else { "`" })
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// White space, the byte-order mark, and the zero-width space of pasted text.
pub(crate) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// Splits at blanks, except next to `glue`, so that `goal = 25` is one word.
pub(crate) fn words<'a>(text: &'a str, glue: &'a [char]) -> impl Iterator<Item = &'a str> {
    let mut rest = trim(text);
    iter::from_fn(move || {
        let mut end = 0;
        loop {
            end += rest[end..].find(is_blank).unwrap_or(rest.len() - end);
            let (word, after) = (&rest[..end], rest[end..].trim_start_matches(is_blank));
            if after.is_empty() || !(word.ends_with(glue) || after.starts_with(glue)) {
                rest = after;
                return (!word.is_empty()).then_some(word);
            }
            end = rest.len() - after.len();
        }
    })
}

/// The trimmed parts before and after the first `separator`.
pub(crate) fn halves(word: &str, separator: char) -> Option<(&str, &str)> {
    let (left, right) = word.split_once(separator)?;
    Some((trim(left), trim(right)))
}

/// What follows `prefix`, in whatever case that is written.
pub(crate) fn after<'a>(prefix: &str, word: &'a str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The value that `word` names, in whatever case it is written.
pub(crate) fn lookup<T: Copy>(word: &str, names: &[(&str, T)]) -> Option<T> {
    let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, value)| value)
}

/// Plain digits: `str::parse` alone would also take a sign.
pub(crate) fn number<T: FromStr>(word: &str) -> Option<T> {
    let digits = trim(word);
    let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| plain)
}

/// Text counts seats from 1, and code from 0.
pub(crate) fn seat(word: &str) -> Option<usize> {
    number::<usize>(word)?.checked_sub(1)
}

/// Fills the slot of a setting that may be given only once.
pub(crate) fn set_once<T>(slot: &mut Option<T>, value: T, word: &str) -> Result<(), ParseError> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(ParseError::new(word, "it to be given only once")),
    }
}

/// Writes a short text so that a width such as `{:>8}` is heeded.
pub(crate) fn pad(f: &mut fmt::Formatter<'_>, short: impl fmt::Display) -> fmt::Result {
    f.pad(Excerpt::of(short).as_str())
}

/// Items with a separator between them.
pub(crate) struct Joined<'a, T>(pub &'a [T], pub &'a str);

impl<T: fmt::Display> fmt::Display for Joined<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, item) in self.0.iter().enumerate() {
            if index > 0 {
                f.write_str(self.1)?;
            }
            write!(f, "{item}")?;
        }
        Ok(())
    }
}
