//! Where a best player rolls and where it holds.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use crate::analysis::model::Table;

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
    /// For the turn from `own`: whether the mover holds at a total, where that is legal and
    /// does not give up the game.
    #[inline(always)]
    pub fn of_turn(&self, row: usize, own: usize) -> impl Fn(u32) -> bool {
        let (listed, busts) = match self {
            Self::Listed { rolls, width } => (Some((rolls, row * width + own)), &[][..]),
            Self::BreakEven(table) => (None, &table.row(row)[own..]),
        };
        move |total| match listed {
            Some((rolls, turn)) => !rolls.contains(turn, total),
            None => busts.get(total as usize).is_none_or(|at| busts[0].assumed <= at.break_even),
        }
    }
}

/// For each of some numbered turns, the set of totals at which the mover chooses to roll.
#[derive(Clone)]
pub struct Rolls {
    words_per_turn: usize,
    /// A bit for each of the usual totals.
    words: Vec<u64>,
    /// The higher totals of the few turns that have any, in falling order.
    higher: BTreeMap<usize, Vec<u32>>,
}

impl Rolls {
    /// Room for this many turns, which seldom roll at `usual` or more.
    pub fn new(turns: usize, usual: u32) -> Self {
        let words_per_turn = (usual as usize).div_ceil(64);
        Self { words_per_turn, words: vec![0; turns * words_per_turn], higher: BTreeMap::new() }
    }

    pub fn bytes_per_turn(&self) -> usize {
        self.words_per_turn * size_of::<u64>()
    }

    #[inline]
    fn word(&self, turn: usize, total: u32) -> Option<usize> {
        let word = total as usize / 64;
        (word < self.words_per_turn).then(|| turn * self.words_per_turn + word)
    }

    #[inline]
    pub fn contains(&self, turn: usize, total: u32) -> bool {
        match self.word(turn, total) {
            Some(word) => self.words[word] >> (total % 64) & 1 == 1,
            None => self.higher(turn).binary_search_by(|roll| total.cmp(roll)).is_ok(),
        }
    }

    fn higher(&self, turn: usize) -> &[u32] {
        self.higher.get(&turn).map_or(&[], Vec::as_slice)
    }

    /// The totals of a turn must come in falling order.
    #[inline]
    pub fn insert(&mut self, turn: usize, total: u32) {
        match self.word(turn, total) {
            Some(word) => self.words[word] |= 1 << (total % 64),
            None => self.higher.entry(turn).or_default().push(total),
        }
    }

    /// The highest total at which a turn rolls.
    pub fn highest(&self, turn: usize) -> Option<u32> {
        let higher = self.higher(turn).first().copied();
        let words = &self.words[turn * self.words_per_turn..][..self.words_per_turn];
        let word = words.iter().rposition(|&word| word != 0);
        higher.or(word.map(|word| 64 * word as u32 + words[word].ilog2()))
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
fn rolls_past_the_usual_totals_are_kept_too() {
    let mut rolls = Rolls::new(2, 10);
    for (turn, total) in [(0, 500), (0, 3), (1, 70), (1, 64), (1, 63)] {
        rolls.insert(turn, total);
    }
    assert_eq!([rolls.highest(0), rolls.highest(1)], [Some(500), Some(70)]);
    rolls.clear(0);
    rolls.clear(2);
    let kept = (0..3).flat_map(|turn| (0..600).map(move |total| (turn, total)));
    assert!(kept.filter(|&(turn, total)| rolls.contains(turn, total)).eq([
        (1, 63),
        (1, 64),
        (1, 70)
    ]));
}
