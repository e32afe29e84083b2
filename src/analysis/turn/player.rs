//! Who plays a seat's turns while they are solved.

use super::best::BestPlayer;
use super::choices::Choices;
use super::forward::Follower;

pub enum Player<'a, const N: usize> {
    Given(Follower<'a>),
    Best(BestPlayer<'a, N>),
}

impl<const N: usize> Player<'_, N> {
    /// Only a best player has choices to keep.
    pub fn into_choices(self) -> Option<Choices> {
        match self {
            Self::Given(_) => None,
            Self::Best(player) => Some(player.into_choices()),
        }
    }
}
