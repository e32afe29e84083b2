//! The apostrophe before a name that looks like a formula or like `Total`.

use unicode_normalization::char::is_combining_mark;

use crate::spreadsheet::cells::{is_summary, key};

/// Each release escapes more names than the one before it.
#[derive(Clone, Copy)]
pub enum Release {
    V0_1_4,
    V0_2_0,
    Current,
}

impl Release {
    /// A sheet does not name its release, but a bare `Total` rules out those that would escape it.
    pub fn latest_to_write(names: &[String]) -> Self {
        let bare = || names.iter().filter(|name| !name.starts_with('\''));
        let fits = |release: &Self| !bare().any(|name| release.escapes_as_summary(name));
        [Self::Current, Self::V0_2_0].into_iter().find(fits).unwrap_or(Self::V0_1_4)
    }

    /// `'=x` needs another apostrophe, or it would read back as `=x`.
    pub fn escapes(self, name: &str) -> bool {
        name.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
            || self.escapes_as_summary(name)
    }

    pub fn unescaped(self, cell: &str) -> &str {
        cell.strip_prefix('\'').filter(|name| self.escapes(name)).unwrap_or(cell)
    }

    fn escapes_as_summary(self, name: &str) -> bool {
        // Every release has ignored an accent here if it is encoded apart from its letter.
        let name = key(&name.replace(is_combining_mark, ""));
        let is_newer = ["totals", "sum", "median"].iter().any(|word| name.contains(word));
        match self {
            Self::V0_1_4 => false,
            Self::V0_2_0 => is_summary(&name) && !is_newer,
            Self::Current => is_summary(&name),
        }
    }
}
