//! How many throws a turn has had, as far as its position can tell.

use core::iter;

use super::Game;
use crate::rules::Effect;

impl Game {
    /// The fewest throws that can make the turn total. A position does not say how many led to it,
    /// so this is what a [`Bot`](crate::Bot) is told where nobody has counted them.
    ///
    /// What is over 127 points, and a total that no throws make, count as made by the highest.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=0,0 seat=1 total=24".parse()?;
    /// assert_eq!(game.fewest_throws(), 4);
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    pub fn fewest_throws(&self) -> u32 {
        let points = self.rules.throws().filter_map(|(throw, _)| match self.rules.effect(throw) {
            Ok(Effect::Score(points)) => Some(points),
            _ => None,
        });
        let most = points.clone().fold(1, u32::max);
        let highest_throws = self.total.saturating_sub(u128::BITS - 1).div_ceil(most);
        let rest = self.total.saturating_sub(highest_throws.saturating_mul(most));
        // Each item has a bit for each total that one more throw can make.
        let totals = iter::successors(Some(1_u128), |totals| {
            Some(
                points
                    .clone()
                    .filter_map(|by| totals.checked_shl(by))
                    .fold(0, |all, new| all | new),
            )
        });
        let exact = totals.take(rest as usize + 1).position(|totals| totals >> rest & 1 == 1);
        exact.map_or(self.total.div_ceil(most), |throws| highest_throws + throws as u32)
    }
}
