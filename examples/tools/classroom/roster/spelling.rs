//! The words of a name or an answer, and how they are compared.

use deunicode::deunicode;
use unicode_normalization::UnicodeNormalization;

use crate::console::prompt;

const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '–'];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    /// In plain letters and digits, without accents, apostrophes or hyphens.
    folded: String,
    /// In lower case, with a plain apostrophe.
    written: String,
}

/// In lower case and in NFC, where a letter and its accent are one character.
pub fn composed(text: &str) -> String {
    text.to_lowercase().nfc().collect()
}

/// The full stop of an initial counts as a space.
pub fn words(text: &str) -> Vec<Word> {
    let plain = prompt::printable(text).to_lowercase().replace('’', "'").replace('.', " ");
    plain.split_whitespace().map(Word::new).collect()
}

impl Word {
    fn new(written: &str) -> Self {
        let mut folded = deunicode(written).to_lowercase();
        folded.retain(|letter| letter.is_ascii_alphanumeric());
        // `1-3` must not become 13, and some letters fold to nothing.
        if folded.is_empty() || !written.contains(char::is_alphabetic) {
            folded = written.into();
        }
        Self { folded, written: written.into() }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// `Jean` and `Luc` for `Jean-Luc`.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.written.split(HYPHENS).filter(|part| !part.is_empty()).map(Self::new)
    }

    /// Only ASCII is compared with the folded word, or `张` would fit `章`, which sounds the same.
    pub fn starts_with(&self, typed: &Self) -> bool {
        self.written.starts_with(&typed.written)
            || (typed.written.is_ascii() && self.folded.starts_with(&typed.folded))
    }

    pub fn is_whole(&self, typed: &Self) -> bool {
        self.written == typed.written || (typed.written.is_ascii() && self.folded == typed.folded)
    }

    /// One digit, or one letter of an alphabet with capitals. `李` says much more than `l` does.
    pub fn is_initial(&self) -> bool {
        let mut letters = self.written.chars().filter(|letter| letter.is_alphanumeric());
        letters.next().is_some_and(|first| first.is_lowercase() || first.is_ascii_digit())
            && letters.next().is_none()
    }
}
