//! Why a question has no exact answer, and the limits that lead there.

use crate::rules::Rules;

/// Why an exact answer was not given. The [method](crate::guide::method) page
/// states the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The rules are not for two players.
    #[error("exact analysis needs a game of two players")]
    NeedsTwoPlayers,
    /// The work is past the limit.
    #[error("this is too large to work out exactly: try a lower goal or smaller dice")]
    TooLarge,
    /// Play can come to a position from which neither side finishes.
    #[error("play can come to a position from which neither side finishes the game")]
    Endless,
    /// The chances could not be brought within the error bound.
    #[error("the chances under these rules do not settle within the error bound")]
    Unsettled,
    /// A solution or another strategy was made for these rules, not for those at hand.
    #[error("the strategy is for other rules: `{0}`")]
    OtherRules(Rules),
    /// The game has a winner already.
    #[error("the game is over")]
    GameOver,
}

/// The most totals that one turn is followed through, which bounds memory.
pub(super) const MAX_TOTALS: usize = 1 << 22;

/// Counts arithmetic steps, for work whose size only shows as it is done.
#[derive(Default)]
pub(super) struct Budget {
    spent: u64,
}

impl Budget {
    const LIMIT: u64 = 20_000_000_000;

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), AnalysisError> {
        self.spent += steps as u64;
        if self.spent > Self::LIMIT { Err(AnalysisError::TooLarge) } else { Ok(()) }
    }
}
