//! A shortcut past the clauses for the commonest throws: two bit masks, made with the rules.

use super::{Effect, Outcome, Rules, Throw};

/// Each mask has a bit for each of the low throws of one or two dice, by `index`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed)] // Its padding would make every `Game` larger.
pub(crate) struct Lookup {
    /// The number of sides if the rules have one fair die, and otherwise 0.
    pub single_die: u8,
    scores_sum: u32,
    busts: u32,
}

impl Lookup {
    /// Leaves every throw to the clauses.
    pub const EMPTY: Self = Self { single_die: 0, scores_sum: 0, busts: 0 };

    /// Whether the throw with this index is known to be valid and to do nothing but score its sum.
    #[inline(always)]
    pub const fn scores_sum(self, index: u32) -> bool {
        index < u32::BITS && self.scores_sum >> index & 1 == 1
    }

    /// Whether the throw with this index is known to be valid and to bust.
    #[inline(always)]
    pub const fn busts(self, index: u32) -> bool {
        index < u32::BITS && (self.busts as u64) >> index & 1 == 1
    }
}

/// The index of a throw, whatever the order of its faces. That of one die is its face. Faces
/// that a die does not have get indices of their own, which are set in no mask.
#[inline(always)]
const fn index(throw: Throw) -> u32 {
    let [first, second, _] = throw.faces;
    let (low, high) = if first < second { (first, second) } else { (second, first) };
    match throw.dice {
        1 => first as u32,
        2 => high as u32 * (high as u32 + 1) / 2 + low as u32,
        _ => u32::BITS,
    }
}

impl Rules {
    /// The effect of a throw that is known to be valid, and to do nothing but score its sum or bust.
    #[inline]
    pub(crate) const fn common_effect(&self, throw: Throw) -> Option<Effect> {
        match index(throw) {
            _ if throw.dice != self.dice => None,
            index if self.lookup.scores_sum(index) => Some(Effect::Score(throw.sum())),
            index if self.lookup.busts(index) => Some(Effect::Bust),
            _ => None,
        }
    }

    /// The same rules, with their masks filled in from their clauses. A mask knows of no phase, so
    /// rules with a memory leave them empty.
    pub(super) const fn with_lookup(mut self) -> Self {
        self.lookup = Lookup::EMPTY;
        if self.dice == 1 && self.has_fair_dice() {
            self.lookup.single_die = self.sides;
        }
        if self.has_memory() {
            return self;
        }
        let mut faces = [1, (self.dice > 1) as u8, 0];
        while faces[0] <= self.sides && index(Throw { faces, dice: self.dice }) < u32::BITS {
            let throw = Throw { faces, dice: self.dice };
            match self.outcome(throw, false) {
                Outcome { effect: Effect::Score(points), forces_roll: false, .. }
                    if points == throw.sum() =>
                {
                    self.lookup.scores_sum |= 1 << index(throw);
                }
                Outcome { effect: Effect::Bust, consolation: 0, .. } => {
                    self.lookup.busts |= 1 << index(throw);
                }
                _ => {}
            }
            faces = match faces {
                [first, second, _] if 0 < second && second < first => [first, second + 1, 0],
                [first, ..] => [first + 1, (self.dice > 1) as u8, 0],
            };
        }
        self
    }
}
