//! The line that says what was left out of a file. It repeats no cell, since any may be private.

use std::collections::BTreeMap;

/// The numbers of the lines, rows or columns, for each reason and each of those nouns.
#[derive(Default)]
pub struct LeftOut(BTreeMap<(&'static str, &'static str), Vec<String>>);

impl LeftOut {
    pub fn add(&mut self, noun: &'static str, number: usize, reason: &'static str) {
        self.0.entry((reason, noun)).or_default().push(number.to_string());
    }

    pub fn line(self) -> Option<String> {
        let part = |((reason, noun), numbers)| format!("{} ({reason})", listed(noun, numbers));
        let parts: Vec<_> = self.0.into_iter().map(part).collect();
        (!parts.is_empty()).then(|| format!("Left out: {}.", parts.join("; ")))
    }
}

/// `line 3`, or `lines 3, 4 and 7`.
pub fn listed(noun: &str, mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    match items.is_empty() {
        true => format!("{noun} {last}"),
        false => format!("{noun}s {} and {last}", items.join(", ")),
    }
}
