//! The one way to new rules, and the checks on that way.

use super::clause::{Clause, Effect, Outcome, Pattern, Phase, Verdict};
use super::lookup::Lookup;
use super::presets::USUAL_GOAL;
use super::throw::{MAX_DICE, MAX_SIDES, Throw};
use super::{MAX_CLAUSES, MAX_GOAL, MAX_LISTED, MAX_PLAYERS, Rules, Win};
use crate::text::{Excerpt, ParseError};

const MAX_THROWS: u32 = 10_000;

/// Changes to some [`Rules`], checked together by [`build`](Self::build).
///
/// Clauses, if any are given, replace all of the old ones, unless
/// [`keep_clauses`](Self::keep_clauses) puts those among them. The first that matches a throw decides, and a throw that none matches scores the sum of its faces.
///
/// ```
/// use pig_engine::{Effect, Pattern, Rules};
///
/// let house = Rules::PIGGY
///     .to_builder()
///     .sides(8)
///     .clause(Pattern::Sum(9), Effect::Bust)
///     .multiply(Pattern::Doubles, 2)
///     .build()?;
/// assert_eq!(house.to_string(), "dice=2 sides=8 sum9:bust doubles:x2");
/// # Ok::<(), pig_engine::RulesError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use = "a builder does nothing until it is built"]
pub struct RulesBuilder {
    pub(super) base: Rules,
    pub(super) goal: Option<u32>,
    pub(super) open: Option<u32>,
    pub(super) players: Option<u32>,
    pub(super) dice: Option<u32>,
    pub(super) sides: Option<u32>,
    pub(super) win: Option<Win>,
    pub(super) weights: Option<List<u16>>,
    pub(super) points: Option<List<u8>>,
    clauses: [Option<Clause>; MAX_CLAUSES],
    /// The first thing that went wrong, for `build` to report.
    error: Option<RulesError>,
}

/// A value for each face. `len` counts also those that did not fit.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct List<T> {
    values: [T; MAX_LISTED],
    len: usize,
}

impl<T: Default> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut list = Self::default();
        for value in values {
            if let Some(slot) = list.values.get_mut(list.len) {
                *slot = value;
            }
            list.len += 1;
        }
        list
    }
}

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
    /// [`Rules::total_weight`] would not fit in a `u32`.
    #[error(
        "these `weights=` are too large for so many dice: their sum to the power of `dice=` must fit in 32 bits"
    )]
    TooMuchWeight,
    /// This throw would score, but no points.
    #[error("with these `points=` the throw {0} would score 0: give it a clause")]
    ScoresZero(Throw),
    /// There are more than 8 clauses.
    #[error("there may be at most {MAX_CLAUSES} clauses")]
    TooManyClauses,
    /// The clause with this pattern scores, but its N is not from 1 to 255.
    #[error("the clause for `{0}` needs `+N` or `xN` with N from 1 to 255")]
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
    /// [`again`](RulesBuilder::again) did not follow a clause that scores.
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
    /// A duel has this clause, which busts, wipes, banks or forces a roll.
    #[error("a duel cannot have the clause {0}: its throws score, without `again`, or `lose`")]
    ClauseInDuel(Excerpt),
}

impl Rules {
    /// A builder that starts from these rules.
    pub const fn to_builder(self) -> RulesBuilder {
        RulesBuilder {
            base: self,
            goal: None,
            open: None,
            players: None,
            dice: None,
            sides: None,
            win: None,
            weights: None,
            points: None,
            clauses: [None; MAX_CLAUSES],
            error: None,
        }
    }
}

impl RulesBuilder {
    /// Sets the score that wins, from 1 to 1,000,000.
    pub fn goal(self, goal: u32) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Makes a hold legal only when score plus turn total is at least `minimum`, from 0 (no
    /// minimum) to 1,000,000. One above the goal counts as the goal. It applies again after
    /// a wipe, but not to a throw that banks.
    pub fn open(self, minimum: u32) -> Self {
        Self { open: Some(minimum), ..self }
    }

    /// Sets the number of seats, from 1 to 10.
    pub fn players(self, players: usize) -> Self {
        Self { players: Some(players.try_into().unwrap_or(u32::MAX)), ..self }
    }

    /// Sets the number of dice, from 1 to 3.
    pub fn dice(self, dice: u8) -> Self {
        Self { dice: Some(dice.into()), ..self }
    }

    /// Sets the number of sides of each die, from 2 to 100.
    pub fn sides(self, sides: u8) -> Self {
        Self { sides: Some(sides.into()), ..self }
    }

    /// Loads the dice: each face's share of the throws, from 1 to 65,535, for 2 to 8 faces.
    /// This sets the number of sides. Weights of all 1 are fair dice.
    pub fn weights(self, weights: &[u16]) -> Self {
        Self { weights: Some(weights.iter().copied().collect()), ..self }
    }

    /// Sets what each of 2 to 8 faces scores, in place of its number, and so the number of
    /// sides. Patterns still look at the numbers.
    pub fn points(self, points: &[u8]) -> Self {
        Self { points: Some(points.iter().copied().collect()), ..self }
    }

    /// Sets how the game is won. A duel drops the old goal and minimum to open, and a duel
    /// that is turned into a race has a goal of 100 unless it is given one.
    pub fn win(self, win: Win) -> Self {
        Self { win: Some(win), ..self }
    }

    /// Adds a clause with a fixed effect. A score is from 1 to 255.
    pub fn clause(self, pattern: Pattern, effect: Effect) -> Self {
        let verdict = match effect {
            // `build` refuses 0, which so stands for all that is out of range.
            Effect::Score(points) => Verdict::Plus(points.try_into().unwrap_or(0)),
            Effect::Bust => Verdict::Bust,
            Effect::Wipe => Verdict::Wipe,
            Effect::Bank => Verdict::Bank,
            Effect::Lose => Verdict::Lose,
        };
        self.push(Clause(pattern, verdict))
    }

    /// Adds a clause that scores the throw's points times `factor`, from 1 to 255.
    pub fn multiply(self, pattern: Pattern, factor: u8) -> Self {
        self.push(Clause(pattern, Verdict::Times(factor)))
    }

    /// Adds the old clauses at this place, as `..` does in the text form.
    pub fn keep_clauses(self) -> Self {
        self.base.clauses.into_iter().flatten().fold(self, Self::push)
    }

    /// Makes the clause that was added last force a roll: after its throw the mover may not
    /// hold until after another. It must be one that scores. `doubles:again` is
    /// `.multiply(Pattern::Doubles, 1).again()`.
    pub fn again(mut self) -> Self {
        let last = self.clauses.iter_mut().flatten().last();
        if last.and_then(|clause| clause.again().map(|forced| *clause = forced)).is_none() {
            self.error = self.error.or(Some(RulesError::AgainWithoutScore));
        }
        self
    }

    pub(super) fn push(mut self, clause: Clause) -> Self {
        match self.clauses.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => *slot = Some(clause),
            None => self.error = self.error.or(Some(RulesError::TooManyClauses)),
        }
        self
    }

    /// The changed rules.
    ///
    /// # Errors
    ///
    /// If a value is out of its range, or the parts do not make a game.
    pub fn build(self) -> Result<Rules, RulesError> {
        let base = self.base;
        let win = self.win.unwrap_or(base.win);
        let goal = match (win, self.goal) {
            (Win::Duel, Some(_)) => return Err(RulesError::GoalInDuel),
            (Win::Duel, None) => 0,
            (_, given) => {
                in_range("goal", given.or(base.goal()).unwrap_or(USUAL_GOAL), 1, MAX_GOAL)?
            }
        };
        let open = match (win, self.open) {
            (Win::Duel, Some(_)) => return Err(RulesError::OpenInDuel),
            (Win::Duel, None) => 0,
            (_, given) => in_range("open", given.unwrap_or(base.open), 0, MAX_GOAL)?,
        };
        let small = |setting, given: Option<u32>, old: u8, min, max: u8| {
            in_range(setting, given.unwrap_or(old.into()), min, max.into()).map(|value| value as u8)
        };
        let weights = self.weights.or(base.weights().map(|old| old.iter().copied().collect()));
        let points = self.points.or(base.points().map(|old| old.iter().copied().collect()));
        let given_lengths = [self.weights.map(|list| list.len), self.points.map(|list| list.len)];
        let listed_sides =
            given_lengths.into_iter().flatten().find(|len| (2..=MAX_LISTED).contains(len));
        let sides = small(
            "sides",
            self.sides.or(listed_sides.map(|len| len as u32)),
            base.sides,
            2,
            MAX_SIDES,
        )?;
        let weights = checked_list("weights", weights, sides, |_| 1)?;
        for &weight in weights.iter().flatten().take(sides.into()) {
            in_range("weights", weight.into(), 1, u16::MAX.into())?;
        }
        let rules = Rules {
            goal,
            open,
            players: small("players", self.players, base.players, 1, MAX_PLAYERS as u8)?,
            dice: small("dice", self.dice, base.dice, 1, MAX_DICE)?,
            sides,
            lookup: Lookup::EMPTY,
            weights: weights.unwrap_or_default(),
            points: checked_list("points", points, sides, |face| face)?,
            win,
            clauses: if self.clauses[0].is_some() { self.clauses } else { base.clauses },
        };
        self.error.map_or(Ok(()), Err)?;
        if u32::from(sides).pow(rules.dice.into()) > MAX_THROWS {
            return Err(RulesError::TooManyThrows);
        }
        rules.weight_of_die().checked_pow(rules.dice.into()).ok_or(RulesError::TooMuchWeight)?;
        check_clauses(&rules)?;
        check_playable(&rules).map(|()| rules.with_lookup())
    }
}

fn in_range(setting: &'static str, value: u32, min: u32, max: u32) -> Result<u32, RulesError> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        Err(RulesError::OutOfRange { setting, value, min, max })
    }
}

/// The values of a list with one for each side, unless each is what `plain` gives for its face.
fn checked_list<T: PartialEq>(
    setting: &'static str,
    list: Option<List<T>>,
    sides: u8,
    plain: fn(u8) -> T,
) -> Result<Option<[T; MAX_LISTED]>, RulesError> {
    let Some(List { values, len: found }) = list else { return Ok(None) };
    if !(2..=MAX_LISTED).contains(&found) {
        return Err(RulesError::ListLength { setting, found });
    }
    if found != usize::from(sides) {
        return Err(RulesError::ListMismatch { setting, found, sides });
    }
    let is_plain = (1..=sides).zip(&values).all(|(face, value)| *value == plain(face));
    Ok((!is_plain).then_some(values))
}

fn check_clauses(rules: &Rules) -> Result<(), RulesError> {
    let deciding_clause = |(throw, _)| rules.clauses().position(|clause| clause.matches(throw));
    for (index, clause) in rules.clauses().enumerate() {
        use Verdict::{Bank, Bust, Plus, PlusAgain, Times, TimesAgain, Wipe};
        match clause.1 {
            Plus(0) | Times(0) | PlusAgain(0) | TimesAgain(0) => {
                return Err(RulesError::Points(clause.0));
            }
            Bust | Wipe | Bank | PlusAgain(_) | TimesAgain(_) if rules.win == Win::Duel => {
                return Err(RulesError::ClauseInDuel(Excerpt::of(clause)));
            }
            _ => {}
        }
        if !rules.throws().filter_map(deciding_clause).any(|deciding| deciding == index) {
            return Err(RulesError::DeadClause(Excerpt::of(clause)));
        }
    }
    Ok(())
}

fn check_playable(rules: &Rules) -> Result<(), RulesError> {
    let scores = |(throw, _)| matches!(rules.outcome(throw).effect, Effect::Score(_));
    let lets_bank = |(throw, _)| {
        matches!(
            rules.outcome(throw),
            Outcome { effect: Effect::Score(_) | Effect::Bank, phase: Phase::Free }
        )
    };
    let scores_zero = |&(throw, _): &(Throw, u32)| rules.outcome(throw).effect == Effect::Score(0);
    if let Some((throw, _)) = rules.throws().find(scores_zero) {
        Err(RulesError::ScoresZero(throw))
    } else if !rules.throws().any(scores) {
        Err(RulesError::NothingScores)
    } else if rules.throws().all(scores) {
        Err(RulesError::NothingEndsTurn)
    } else if rules.win != Win::Reach && !rules.throws().any(lets_bank) {
        Err(RulesError::NothingBanks)
    } else if rules.has_losing_throw() && rules.players != 2 {
        // This covers duels too, since only `lose` can end their turns.
        Err(RulesError::NeedsTwoPlayers)
    } else {
        Ok(())
    }
}
