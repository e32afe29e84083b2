//! Tables with an entry for each of one seat's scores, against each set of rivals' scores.

use alloc::vec;
use alloc::vec::Vec;

use crate::game::Game;
use crate::rules::{Phase, Rules};

/// The row for the rivals of `seat`, unless some score is past those in the tables.
#[inline]
pub(super) fn row_of(scores: &[u32], seat: usize, goal: usize) -> Option<usize> {
    let (mut row, mut rival, mut highest) = (0_usize, seat, scores[seat]);
    for _ in 1..scores.len() {
        rival = if rival + 1 == scores.len() { 0 } else { rival + 1 };
        row = row.wrapping_mul(goal).wrapping_add(scores[rival] as usize);
        highest = highest.max(scores[rival]);
    }
    ((highest as usize) < goal).then_some(row)
}

/// How many rows a table has.
pub(super) fn rows(rules: Rules) -> usize {
    rules.recurring_scores().pow(rules.players() as u32 - 1)
}

/// The value of having ended a turn on each score.
#[derive(Clone)]
pub(super) struct Table<T> {
    /// The length of a row. It is the goal, or more if play can go on past the goal.
    pub width: usize,
    pub cells: Vec<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { width: 0, cells: Vec::new() }
    }
}

impl<T> Table<T> {
    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.width..][..self.width]
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Table<U> {
        Table { width: self.width, cells: self.cells.iter().map(convert).collect() }
    }
}

/// The choices of some turns: a bit for each turn total and phase, set where the mover rolls.
#[derive(Clone, Default)]
pub(super) struct Choices {
    phases: usize,
    words_per_turn: usize,
    words: Vec<u64>,
}

impl Choices {
    /// Room for this many turns, with totals up to `highest`.
    pub fn new(turns: usize, highest: usize, phases: usize) -> Self {
        let words_per_turn = ((highest + 1) * phases).div_ceil(64);
        Self { phases, words_per_turn, words: vec![0; turns * words_per_turn] }
    }

    #[inline]
    fn locate(&self, turn: usize, total: u32, phase: Phase) -> Option<(usize, u64)> {
        let bit = (total as usize).checked_mul(self.phases)? + phase as usize;
        let word = bit / 64;
        (word < self.words_per_turn).then(|| (turn * self.words_per_turn + word, 1 << (bit % 64)))
    }

    /// Past the highest total, the mover holds.
    #[inline]
    pub fn holds(&self, turn: usize, at: &Game) -> bool {
        let place = self.locate(turn, at.turn().total(), at.phase());
        place.is_none_or(|(word, mask)| self.words[word] & mask == 0)
    }

    /// Forgets the choices of one turn, so that it holds everywhere.
    pub fn clear(&mut self, turn: usize) {
        self.words[turn * self.words_per_turn..][..self.words_per_turn].fill(0);
    }

    /// Notes a choice in a turn that is new or has been cleared.
    #[inline]
    pub fn record(&mut self, turn: usize, at: &Game, holds: bool) {
        if let Some((word, mask)) =
            self.locate(turn, at.turn().total(), at.phase()).filter(|_| !holds)
        {
            self.words[word] |= mask;
        }
    }
}
