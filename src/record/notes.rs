//! What the text of a record has besides the game: remarks, and lines that look mistyped.

use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

use super::Record;
use super::cells::trim_padding;
use super::line::Line;
use crate::game::Step;

const PASS_FORFEITS: &str = "`pass` forfeits the turn's points. Write `hold` to keep them.";
const LINE_ENDS_FIRST: &str = "the turn goes on into the next line. Is a `hold` missing?";
const TURN_ENDS_FIRST: &str =
    "a turn ends before the line does. Was a line number or a total read as a throw?";
const HASH_HIDES: &str = "all that follows the `#` is ignored. Is it a spreadsheet's error or a \
    line number? If it is a remark, put a space after the `#`.";
const HEADING_AS_NAME: &str = "the word before the colon is read as a player, and the number as a \
    throw. If the line is a heading, start it with `# `.";

const TURN_LOST: &str = "a round ends with the last seat, so the seats before this one get a turn \
    less. List the players in the order in which they start.";

/// A line, and what may be wrong with it.
type Warning = (usize, &'static str);

#[derive(Debug, Clone, Default)]
pub(super) struct Notes {
    /// One on each line. A string for each would take many times the size of the file.
    remarks: String,
    remark_lines: Vec<u32>,
    /// The lines with a `#` that no space follows, in order.
    bare_hashes: Vec<u32>,
    /// The seat and line of each name that may be a heading, in the order of the lines.
    doubtful_names: Vec<(usize, usize)>,
    /// Whether a person typed it. A program writes a `pass` or a late `first:` on purpose, as after a
    /// timeout or when a player has left.
    is_typed: bool,
    first_line: Option<usize>,
}

impl Notes {
    pub fn take_remark(&mut self, line: &Line<'_>) {
        let Some(remark) = line.remark() else { return };
        self.remarks.extend([trim_padding(remark), "\n"]);
        self.remark_lines.push(line.number as u32);
        if remark.starts_with(|next| !matches!(next, ' ' | '\u{a0}' | '\u{3000}')) {
            self.bare_hashes.push(line.number as u32);
        }
    }

    /// Notes whether a person typed the record, and the line that says who starts.
    pub fn take_header(&mut self, is_typed: bool, first_line: Option<usize>) {
        (self.is_typed, self.first_line) = (is_typed, first_line);
    }

    /// Notes that a seat got its name from a line such as `Game: 1`.
    pub fn doubt_name(&mut self, seat: usize, line: usize) {
        self.doubtful_names.push((seat, line));
    }

    /// Notes that a seat's name starts another turn, so that it is no heading.
    pub fn confirm_name(&mut self, seat: usize) {
        self.doubtful_names.retain(|&(doubted, _)| doubted != seat);
    }
}

impl Record {
    /// What follows each `#`, trimmed, if the record was read from text. Those on `name:` lines
    /// are left out. Remarks are not written again, and do not count towards equality.
    ///
    /// ```
    /// let record: pig_engine::Record = "# at Ana's\n5 4 hold # too soon".parse()?;
    /// assert!(record.remarks().eq(["at Ana's", "too soon"]));
    /// # Ok::<(), pig_engine::RecordError>(())
    /// ```
    pub fn remarks(&self) -> impl Iterator<Item = &str> {
        self.notes.remarks.lines()
    }

    /// The line, from 1, of the remark with this index.
    pub fn remark_line(&self, index: usize) -> Option<usize> {
        self.notes.remark_lines.get(index).map(|&line| line as usize)
    }

    /// The lines of its text that are legal but [probably mistyped](crate::guide::formats#records),
    /// in order: the number of each, from 1, and the cause in English. The wording may change.
    ///
    /// ```
    /// let record: pig_engine::Record = "5 4 hold\n6 5\n3 3 hold".parse()?;
    /// let (line, cause) = record.warnings().next().unwrap();
    /// assert!(line == 2 && cause.contains("`hold` missing"));
    /// # Ok::<(), pig_engine::RecordError>(())
    /// ```
    pub fn warnings(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let hashes = self.notes.bare_hashes.iter().map(|&line| (line as usize, HASH_HIDES));
        let names = self.notes.doubtful_names.iter().map(|&(_, line)| (line, HEADING_AS_NAME));
        let starts_late = self.notes.is_typed && self.start().skips_seats();
        let first = self.notes.first_line.filter(|_| starts_late).map(|line| (line, TURN_LOST));
        merge(merge(hashes, first.into_iter().chain(names)), self.step_warnings())
    }

    /// Finds typed passes that forfeit points and, if the steps stand on several lines, each
    /// line that is not exactly one turn. The last turn may be unfinished, and a resignation may stand anywhere.
    fn step_warnings(&self) -> impl Iterator<Item = Warning> {
        let has_several_lines = self.lines.first() != self.lines.last();
        let mut flagged_line = None;
        self.replay().zip(&self.lines).enumerate().flat_map(move |(index, ((_, event), &line))| {
            let (line, next_line) = (line as usize, self.line(index + 1));
            let ends_line = Some(line) != next_line;
            let more_play_follows =
                next_line.is_some() && !matches!(self.steps[index + 1], Step::Resign(_));
            let mismatch = has_several_lines && more_play_follows && ends_line != event.turn_over;
            let is_first_on_line = mismatch && flagged_line.replace(line) != Some(line);
            let found = [
                (self.notes.is_typed && event.step == Step::Pass && event.lost > 0, PASS_FORFEITS),
                (is_first_on_line, if ends_line { LINE_ENDS_FIRST } else { TURN_ENDS_FIRST }),
            ];
            found.into_iter().filter_map(move |(applies, cause)| applies.then_some((line, cause)))
        })
    }
}

/// Joins two lists that are each in the order of their lines.
fn merge(
    left: impl Iterator<Item = Warning>,
    right: impl Iterator<Item = Warning>,
) -> impl Iterator<Item = Warning> {
    let (mut left, mut right) = (left.peekable(), right.peekable());
    iter::from_fn(move || {
        left.next_if(|own| right.peek().is_none_or(|other| own.0 <= other.0))
            .or_else(|| right.next())
    })
}
