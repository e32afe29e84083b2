//! How many throws a turn has had, as far as its position can tell.

use core::mem;

use super::{Game, Phase};
use crate::rules::Effect;

impl Game {
    /// The fewest throws that can lead to this point of the turn. A position does not say how many
    /// did, so this is what a [`Bot`](crate::Bot) is told where nobody has counted them.
    ///
    /// It is exact up to a turn total of 127. The points above that are counted as if the
    /// highest-scoring throw had made them, and so is a total that no throws can make.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=0,0 seat=1 total=24".parse()?;
    /// assert_eq!(game.fewest_throws(), 4);
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    pub fn fewest_throws(&self) -> u32 {
        // For each throw that scores in this phase: its points, and the next `after_face`.
        let moves = |safe_throws, after_face| {
            self.rules.throws().filter_map(move |(throw, _)| {
                let next =
                    Phase { safe_throws, after_face, ..Phase::PLAIN }.after(throw, &self.rules);
                let Effect::Score(points) = next.effect else { return None };
                Some((points, usize::from(next.phase.after_face)))
            })
        };
        let most =
            moves(0, true).chain(moves(0, false)).fold(1, |most, (points, _)| points.max(most));
        let highest_throws = self.total.saturating_sub(u128::BITS - 1).div_ceil(most);
        let rest = self.total.saturating_sub(highest_throws.saturating_mul(most));
        // For each value of `after_face`, a bit for each total that so many throws can make.
        let mut totals = [1_u128, 0];
        for throws in 0..=rest {
            let safe_throws = u32::from(self.rules.safe()).saturating_sub(throws) as u8;
            if safe_throws == self.safe_throws()
                && totals[usize::from(self.phase.after_face)] >> rest & 1 == 1
            {
                return highest_throws + throws;
            }
            for (before, after_face) in mem::take(&mut totals).into_iter().zip([false, true]) {
                for (points, next) in moves(safe_throws, after_face).take_while(|_| before > 0) {
                    totals[next] |= before.checked_shl(points).unwrap_or(0);
                }
            }
        }
        self.total.div_ceil(most).max((self.rules.safe() - self.safe_throws()).into())
    }
}
