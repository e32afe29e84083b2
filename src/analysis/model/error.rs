//! Why a question has no exact answer.

use crate::rules::Rules;

pub type Result<T> = core::result::Result<T, AnalysisError>;

/// Why an exact answer was not given. The [method](crate::guide::method#limits) page
/// states the limits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// A [matchup](crate::Solver::matchup) was asked for, but the rules are not for two players.
    #[error("a matchup needs a game of two players")]
    NeedsTwoPlayers,
    /// A [mean score](crate::Lineup::mean_score) was asked for, but the game has several seats.
    #[error("a mean score needs a game of one player")]
    NeedsOnePlayer,
    /// A mean score was asked for, but the rules have no fixed rounds.
    #[error("a mean score needs a game with `rounds=`")]
    NeedsFixedRounds,
    /// There are more or fewer bots than seats.
    #[error("expected one bot for each of {players} players, found {found}")]
    #[non_exhaustive]
    Seats {
        /// How many seats the rules have.
        players: usize,
        /// How many bots were given.
        found: usize,
    },
    /// The work is past the limits on time and memory. What works instead depends on the question:
    ///
    /// - For best play or a hint, an [`estimator`](crate::Solver::estimator) serves more seats and
    ///   rounds, and [`largest_goal`](crate::Solver::largest_goal) names a goal that fits.
    /// - For the chances of given bots, a [`Simulation`](crate::Simulation) serves any rules.
    #[error("this is too large to work out within the limits on time and memory")]
    TooLarge,
    /// The rules break what the solver [assumes](crate::guide::method#what-the-solver-assumes).
    /// None of this release do.
    #[error("these rules are outside the solver's model, so simulate them instead")]
    UnsupportedRules,
    /// Play can come to a position from which nobody finishes, or does so with a
    /// probability too small to compute.
    #[error("play can come to a position from which the game never, or all but never, finishes")]
    Endless,
    /// The answer could not be brought within the error bound.
    #[error("games under these rules last too long for an answer within the error bound")]
    Unsettled,
    /// A bot gave different answers to the same question. This is a spot check,
    /// so its absence proves nothing.
    #[error(
        "a bot gave different answers to the same question: for exact figures it must keep no \
        state, and must return a probability instead of tossing a coin of its own"
    )]
    Impure,
    /// A bot's probability of holding was NaN, or outside 0 to 1.
    #[error("a bot's probability of holding is not a number from 0 to 1")]
    BadProbability,
    /// The solution has not worked this position out. A best response for three or more covers
    /// only the last rounds that its opponents can start, and fixed rounds may cover only the
    /// scores that [all but always](crate::guide::method#fixed-rounds) come up. A position that
    /// was set up by hand may not be covered if no throws can lead to it, as with a forced roll after
    /// a face that forces none.
    #[error("the solution does not cover this position, which play all but never comes to")]
    NotCovered,
    /// A solution or another bot was made for these rules, not for those at hand.
    #[error("the bot is for other rules: `{0}`")]
    OtherRules(Rules),
    /// The game has a winner already.
    #[error("the game is over")]
    GameOver,
    /// The outcome that was given to [`after_turn`](crate::Game::after_turn) cannot end a turn under
    /// the game's rules.
    #[error("under these rules, no turn ends in that way")]
    ImpossibleOutcome,
}
