//! Where a best player rolls and where it holds.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::analysis::model::{Choice, Table};

/// The choices of the turns from each score, in each row of a table.
#[derive(Clone)]
pub enum Choices {
    /// From the general path. The turn from `own` has the number `row * width + own`.
    Listed { rolls: Rolls, width: usize },
    /// From the planner.
    BreakEven(Table<BustValues>),
}

/// The mover holds if `assumed` at their score is at most `break_even` at their standing,
/// which is score plus turn total.
#[derive(Clone, Copy, Default)]
pub struct BustValues {
    /// The value of a bust for which the turn from this score was planned.
    pub assumed: f64,
    /// The highest value of a bust at which it is right to hold at this standing.
    pub break_even: f64,
}

impl Choices {
    /// For the turn from `own`: whether the mover holds at a choice, where that
    /// does not give up the game.
    #[inline(always)]
    pub fn of_turn(&self, row: usize, own: usize) -> impl Fn(Choice) -> bool {
        let (listed, busts) = match self {
            Self::Listed { rolls, width } => (Some((rolls, row * width + own)), &[][..]),
            Self::BreakEven(table) => (None, &table.row(row)[own..]),
        };
        move |choice| match listed {
            Some((rolls, turn)) => !rolls.contains(turn, choice),
            None => {
                busts.get(choice.total as usize).is_none_or(|at| busts[0].assumed <= at.break_even)
            }
        }
    }
}

/// For each of some numbered turns, the set of choices at which the mover rolls. Each is kept by its
/// number, `total * groups + group`.
#[derive(Clone)]
pub struct Rolls {
    groups: u32,
    words_per_turn: usize,
    /// A bit for each choice at the usual totals.
    words: Vec<u64>,
    /// The higher numbers of the few turns that have any, in falling order.
    higher: BTreeMap<usize, Vec<u32>>,
}

impl Rolls {
    /// Room for this many turns, which seldom roll at a total of `usual` or more.
    pub fn new(turns: usize, usual: u32, groups: u32) -> Self {
        let words_per_turn = (usual as usize * groups as usize).div_ceil(64);
        Self {
            groups,
            words_per_turn,
            words: vec![0; turns * words_per_turn],
            higher: BTreeMap::new(),
        }
    }

    pub fn bytes_per_turn(&self) -> usize {
        self.words_per_turn * size_of::<u64>()
    }

    /// The number of a choice, and the word that has its bit, if any does.
    #[inline]
    fn place(&self, turn: usize, choice: Choice) -> (u64, Option<usize>) {
        let number = u64::from(choice.total) * u64::from(self.groups) + u64::from(choice.group);
        let has_bit = number / 64 < self.words_per_turn as u64;
        (number, has_bit.then(|| turn * self.words_per_turn + (number / 64) as usize))
    }

    #[inline]
    pub fn contains(&self, turn: usize, choice: Choice) -> bool {
        match self.place(turn, choice) {
            (number, Some(word)) => self.words[word] >> (number % 64) & 1 == 1,
            (number, None) => {
                self.higher(turn).binary_search_by(|&roll| number.cmp(&roll.into())).is_ok()
            }
        }
    }

    fn higher(&self, turn: usize) -> &[u32] {
        self.higher.get(&turn).map_or(&[], Vec::as_slice)
    }

    /// The choices of a turn must come in falling order.
    #[inline]
    pub fn insert(&mut self, turn: usize, choice: Choice) {
        match self.place(turn, choice) {
            (number, Some(word)) => self.words[word] |= 1 << (number % 64),
            (number, None) => self.higher.entry(turn).or_default().push(number as u32),
        }
    }

    /// The highest total at which a turn rolls.
    pub fn highest(&self, turn: usize) -> Option<u32> {
        let higher = self.higher(turn).first().copied();
        let words = &self.words[turn * self.words_per_turn..][..self.words_per_turn];
        let word = words.iter().rposition(|&word| word != 0);
        higher
            .or(word.map(|word| 64 * word as u32 + words[word].ilog2()))
            .map(|number| number / self.groups)
    }

    /// Empties one turn, which may be a new one.
    pub fn clear(&mut self, turn: usize) {
        let words = turn * self.words_per_turn..(turn + 1) * self.words_per_turn;
        self.words.resize(self.words.len().max(words.end), 0);
        self.words[words].fill(0);
        if let Some(higher) = self.higher.get_mut(&turn) {
            higher.clear();
        }
    }
}

#[test]
fn the_highest_roll_is_found_in_any_word() {
    let mut rolls = Rolls::new(1, 200, 1);
    for total in [5, 64, 70, 130] {
        rolls.insert(0, Choice { total, group: 0 });
        assert_eq!(rolls.highest(0), Some(total));
    }
}

#[test]
fn rolls_past_the_usual_totals_are_kept_too() {
    let mut rolls = Rolls::new(2, 10, 1);
    let at = |total| Choice { total, group: 0 };
    for (turn, total) in [(0, 500), (0, 3), (1, 70), (1, 64), (1, 63)] {
        rolls.insert(turn, at(total));
    }
    assert_eq!([rolls.highest(0), rolls.highest(1)], [Some(500), Some(70)]);
    rolls.clear(0);
    rolls.clear(2);
    let kept = (0..3).flat_map(|turn| (0..600).map(move |total| (turn, total)));
    assert!(kept.filter(|&(turn, total)| rolls.contains(turn, at(total))).eq([
        (1, 63),
        (1, 64),
        (1, 70)
    ]));
}
