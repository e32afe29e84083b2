//! How many throws a turn has had, as far as its position can tell.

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
        // For each throw that scores in this phase: its points, and the next phase.
        let moves = |phase: Phase| {
            self.rules.throws().filter_map(move |(throw, _)| {
                let next = phase.after(throw, &self.rules);
                let Effect::Score(points) = next.effect else { return None };
                Some((points, next.phase))
            })
        };
        let later_moves = Phase::all_with(0).into_iter().flat_map(moves);
        let most = later_moves.fold(1, |most, (points, _)| points.max(most));
        let highest_throws = self.total.saturating_sub(u128::BITS - 1).div_ceil(most);
        let rest = self.total.saturating_sub(highest_throws.saturating_mul(most));

        // A breadth-first search. Each phase has a bit for each total that so many throws can make.
        let first = Phase::first(&self.rules);
        let mut safe_throws = first.safe_throws;
        let mut reached = Phase::all_with(safe_throws).map(|at| (at, u128::from(at == first)));
        for throws in 0..=rest {
            if reached.iter().any(|&(at, totals)| at == self.phase() && totals >> rest & 1 == 1) {
                return highest_throws + throws;
            }
            safe_throws = safe_throws.saturating_sub(1);
            let mut onward = Phase::all_with(safe_throws).map(|at| (at, 0));
            for (at, totals) in reached.into_iter().filter(|&(_, totals)| totals > 0) {
                for (points, next) in moves(at) {
                    if let Some((_, sums)) = onward.iter_mut().find(|(at, _)| *at == next) {
                        *sums |= totals.checked_shl(points).unwrap_or(0);
                    }
                }
            }
            reached = onward;
        }
        self.total.div_ceil(most).max((self.rules.safe() - self.safe_throws()).into())
    }
}
