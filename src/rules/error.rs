//! Why rules were refused.

use super::{MAX_CLAUSES, MAX_LISTED, MAX_THROWS, Pattern, Throw};
use crate::text::{Excerpt, ParseError};

/// Why rules were refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Their text could not be read.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// A setting is too small or too large.
    #[error("found `{setting}={value}`, expected {min} to {max}")]
    #[non_exhaustive]
    OutOfRange {
        /// Its name in the text form.
        setting: &'static str,
        /// The value that was given.
        value: u32,
        /// The least that it may be.
        min: u32,
        /// The most that it may be.
        max: u32,
    },
    /// The dice can fall in more than 10,000 ways.
    #[error("these `dice=` and `sides=` can fall in more than {MAX_THROWS} ways")]
    TooManyThrows,
    /// A list of weights or points is too short or too long.
    #[error("`{setting}=` lists {found}, expected 2 to {MAX_LISTED} faces")]
    #[non_exhaustive]
    ListLength {
        /// Its name in the text form.
        setting: &'static str,
        /// How many faces it lists.
        found: usize,
    },
    /// A list of weights or points does not have one entry for each side.
    #[error("`{setting}=` lists {found} faces, but `sides=` or the other list has {sides}")]
    #[non_exhaustive]
    ListMismatch {
        /// Its name in the text form.
        setting: &'static str,
        /// How many faces it lists.
        found: usize,
        /// How many there are.
        sides: u8,
    },
    /// [`Rules::total_weight`](crate::Rules::total_weight) would not fit in a `u32`.
    #[error(
        "these `weights=` are too large for so many dice: their sum to the power of `dice=` must fit in 32 bits"
    )]
    TooMuchWeight,
    /// This throw would score, but no points.
    #[error(
        "with these `points=` the throw {0} would score 0: leave out a face that does nothing, \
        or give the throw a clause that scores or ends the turn"
    )]
    ScoresZero(Throw),
    /// There are more than 8 clauses.
    #[error("there may be at most {MAX_CLAUSES} clauses")]
    TooManyClauses,
    /// The clause with this pattern scores, but its N is not from 1 to 255.
    #[error(
        "the clause for `{0}` needs `+N` or `xN` with N from 1 to 255: leave out a face that does nothing"
    )]
    Points(Pattern),
    /// No throw matches this clause before it matches another.
    #[error(
        "the clause {0} can never apply: no throw matches it, or earlier clauses take all that do"
    )]
    DeadClause(Excerpt),
    /// Every throw ends the turn.
    #[error("no throw scores: leave some throw to score its sum, `+N` or `xN`")]
    NothingScores,
    /// Every throw scores.
    #[error(
        "no throw ends a turn: add a clause such as `any1:bust` (those given replace the preset's, unless `..` keeps them)"
    )]
    NothingEndsTurn,
    /// [`again`](crate::RulesBuilder::again) did not follow a clause that scores.
    #[error("`again` must follow a clause that scores, once")]
    AgainWithoutScore,
    /// Every throw that scores forces another, and nothing else banks or wins.
    #[error(
        "nobody could ever bank a point: every throw that scores is `again`, so no hold is legal"
    )]
    NothingBanks,
    /// A duel, or a `lose` clause, with other than two players.
    #[error("`win=duel` and `lose` need `players=2`")]
    NeedsTwoPlayers,
    /// A duel was given a goal.
    #[error("a duel has no `goal=`")]
    GoalInDuel,
    /// A duel was given a minimum to open.
    #[error("a duel has no `open=`: nobody has a score to open")]
    OpenInDuel,
    /// Fixed rounds were given this setting: `goal`, `win` or `open`.
    #[error("`rounds=` takes no `{0}=`: there is no goal, and the highest score wins")]
    SettingInRounds(&'static str),
    /// A duel has this clause, which busts, wipes, banks or forces a roll.
    #[error(
        "a duel cannot have the clause {0}: it takes only `+N`, `xN` and `lose`, as in `press-your-luck`"
    )]
    ClauseInDuel(Excerpt),
    /// This throw would be saved, but has no points to score instead.
    #[error(
        "with these `points=` the throw {0} would score 0 when it is safe: give it points, or drop `safe=`"
    )]
    SafeScoresZero(Throw),
    /// A duel was given safe throws.
    #[error("a duel has no `safe=`")]
    SafeInDuel,
    /// There are two clauses with a `twice` pattern.
    #[error("there may be only one `twice` clause")]
    SecondTwice,
}
