//! The words of a name or an answer, and how they are compared.

use deunicode::deunicode;
use unicode_normalization::UnicodeNormalization;

use crate::console::prompt;

const HYPHENS: [char; 4] = ['-', '\u{2010}', '\u{2011}', '–'];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word {
    /// In plain letters and digits, without accents, apostrophes or hyphens.
    folded: String,
    /// With each accent as a character of its own, after its letter.
    decomposed: String,
    /// In lower case, with a plain apostrophe.
    written: String,
}

/// The full stop of an initial counts as a space.
pub fn words(text: &str) -> Vec<Word> {
    let plain = prompt::printable(text).to_lowercase().replace('’', "'").replace('.', " ");
    plain.split_whitespace().map(Word::new).collect()
}

impl Word {
    fn new(written: &str) -> Self {
        let decomposed: String = written.nfd().collect();
        let mut folded = deunicode(&decomposed).to_lowercase();
        folded.retain(|letter| letter.is_ascii_alphanumeric());
        // `1-3` must not become 13, and some letters fold to nothing.
        if folded.is_empty() || !written.contains(char::is_alphabetic) {
            folded = written.into();
        }
        Self { folded, decomposed, written: written.into() }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// `Jean` and `Luc` for `Jean-Luc`.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.written.split(HYPHENS).filter(|part| !part.is_empty()).map(Self::new)
    }

    pub fn starts_with(&self, typed: &Self) -> bool {
        self.decomposed.starts_with(&typed.decomposed)
            || (self.folded.starts_with(&typed.folded) && self.has_special_letters_of(typed))
    }

    pub fn is_whole(&self, typed: &Self) -> bool {
        self.folded == typed.folded && self.has_special_letters_of(typed)
    }

    /// Whether this has each letter outside ASCII that was typed. Folding alone would take `张` for `章`.
    fn has_special_letters_of(&self, typed: &Self) -> bool {
        let letters = typed.written.nfc().filter(|letter| letter.is_alphabetic());
        let mut special = letters.filter(|letter| !letter.is_ascii());
        special.all(|letter| self.decomposed.contains(&letter.nfd().to_string()))
    }
}
