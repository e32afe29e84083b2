//! Writing a record as text.

use core::fmt::{self, Write};

use super::{Record, name};
use crate::text::Joined;

impl fmt::Display for Record {
    /// The header, then one turn on each line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "pig-record 1\nrules: {}", self.start().rules())?;
        for player in &self.names {
            writeln!(f, "name: {}", name::Written(player))?;
        }
        if self.start().scores().iter().any(|&score| score > 0) {
            writeln!(f, "scores: {}", Joined(self.start().scores(), ","))?;
        }
        if let Some(round @ 2..) = self.start().round() {
            writeln!(f, "round: {round}")?;
        }
        let key = if self.start().winner().is_some() { "winner" } else { "first" };
        writeln!(f, "{key}: {}", self.start().turn().seat() + 1)?;
        for (index, (_, event)) in self.replay().enumerate() {
            let ends_line = event.turn_over || index + 1 == self.steps.len();
            write!(f, "{}{}", event.step, if ends_line { '\n' } else { ' ' })?;
        }
        Ok(())
    }
}

/// How many bytes `text` takes when it is written.
pub(super) fn length(text: impl fmt::Display) -> usize {
    struct Counter(usize);

    impl Write for Counter {
        fn write_str(&mut self, part: &str) -> fmt::Result {
            self.0 = self.0.saturating_add(part.len());
            Ok(())
        }
    }

    let mut counter = Counter(0);
    write!(counter, "{text}").map_or(usize::MAX, |()| counter.0)
}
