//! The words of a name or an answer, and how they are compared.

use deunicode::deunicode;

use crate::console::prompt;

const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '–'];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    /// In plain letters and digits, without accents, apostrophes or hyphens.
    folded: String,
    /// In lower case, with a plain apostrophe.
    written: String,
    /// Whether a hyphen joins it to another.
    is_part: bool,
}

/// The full stop of an initial counts as a space.
pub fn words(text: &str) -> Vec<Word> {
    let plain = prompt::printable(text).to_lowercase().replace('’', "'").replace('.', " ");
    plain.split_whitespace().map(|word| Word::new(word, false)).collect()
}

impl Word {
    fn new(written: &str, is_part: bool) -> Self {
        let mut folded = deunicode(written).to_lowercase();
        folded.retain(|letter| letter.is_ascii_alphanumeric());
        // `1-3` must not become 13, and some letters fold to nothing.
        if folded.is_empty() || !written.contains(char::is_alphabetic) {
            folded = written.into();
        }
        Self { folded, written: written.into(), is_part }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// `Jean` and `Luc` for `Jean-Luc`.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        let parts = self.written.split(HYPHENS).filter(|part| !part.is_empty());
        parts.map(|part| Self::new(part, part.len() < self.written.len()))
    }

    pub fn starts_with(&self, typed: &Self) -> bool {
        self.folded.starts_with(&typed.folded) || self.written.starts_with(&typed.written)
    }

    /// Whether `typed` has an accent or another script, and this starts with just those letters.
    pub fn has_special_letters_of(&self, typed: &Self) -> bool {
        !typed.written.is_ascii() && self.written.starts_with(&typed.written)
    }

    pub fn is_whole(&self, typed: &Self) -> bool {
        self.folded == typed.folded
    }

    /// 2 if `typed` is this very word. 1 if they fold alike and both or neither are ASCII, as with
    /// the composed and decomposed forms of `ë`. Otherwise 0.
    pub fn exactness(&self, typed: &Self) -> usize {
        let is_close = self.is_whole(typed) && self.written.is_ascii() == typed.written.is_ascii();
        usize::from(is_close) + usize::from(self == typed)
    }
}
