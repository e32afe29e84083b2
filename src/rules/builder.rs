//! The one way to new rules.

use super::check::check;
use super::clause::{Clause, Effect, Pattern, Verdict};
use super::lookup::Lookup;
use super::presets::USUAL_GOAL;
use super::throw::{MAX_DICE, MAX_SIDES};
use super::{
    MAX_CLAUSES, MAX_GOAL, MAX_LISTED, MAX_PLAYERS, MAX_ROUNDS, MAX_SAFE, Rules, RulesError, Win,
};

/// Changes to some [`Rules`], checked together by [`build`](Self::build).
///
/// Clauses, if any are given, replace all of the old ones, unless
/// [`keep_clauses`](Self::keep_clauses) puts those among them. The first that matches a throw
/// decides, and a throw that none matches scores the [`points`](Self::points) of its faces,
/// which are their numbers unless you give others.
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
    pub(super) rounds: Option<u32>,
    pub(super) open: Option<u32>,
    pub(super) safe: Option<u32>,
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

impl Rules {
    /// A builder that starts from these rules.
    pub const fn to_builder(self) -> RulesBuilder {
        RulesBuilder {
            base: self,
            goal: None,
            rounds: None,
            open: None,
            safe: None,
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
    ///
    /// ```
    /// # use pig_engine::*;
    /// let short = Rules::CLASSIC.to_builder().goal(50).players(4).build()?;
    /// assert_eq!(short.to_string(), "classic goal=50 players=4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn goal(self, goal: u32) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Sets the number of seats, from 1 to 10.
    pub fn players(self, players: usize) -> Self {
        Self { players: Some(players.try_into().unwrap_or(u32::MAX)), ..self }
    }

    /// The changed rules.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let error = Rules::CLASSIC.to_builder().clause(Pattern::Any(7), Effect::Bust).build().unwrap_err();
    /// assert!(error.to_string().contains("`any7:bust` can never apply"));
    /// ```
    ///
    /// # Errors
    ///
    /// If a value is out of its range, or the parts do not make a game.
    pub fn build(self) -> Result<Rules, RulesError> {
        let base = self.base;
        let win = match (self.rounds, self.win) {
            (Some(_), None | Some(Win::FixedRounds)) => Win::FixedRounds,
            (Some(_), Some(_)) => return Err(RulesError::SettingInRounds("win")),
            (None, given) => given.unwrap_or(base.win),
        };
        let goal = match (win, self.goal) {
            (Win::Duel, Some(_)) => return Err(RulesError::GoalInDuel),
            (Win::FixedRounds, Some(_)) => return Err(RulesError::SettingInRounds("goal")),
            (Win::Duel | Win::FixedRounds, None) => 0,
            (_, given) => {
                in_range("goal", given.or(base.goal()).unwrap_or(USUAL_GOAL), 1, MAX_GOAL)?
            }
        };
        let open = match (win, self.open) {
            (Win::Duel, Some(_)) => return Err(RulesError::OpenInDuel),
            (Win::FixedRounds, Some(_)) => return Err(RulesError::SettingInRounds("open")),
            (Win::Duel | Win::FixedRounds, None) => 0,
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
            rounds: match win {
                Win::FixedRounds => small("rounds", self.rounds, base.rounds, 1, MAX_ROUNDS)?,
                _ => 0,
            },
            open,
            safe: small(
                "safe",
                self.safe,
                if win == Win::Duel { 0 } else { base.safe },
                0,
                MAX_SAFE,
            )?,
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
        check(&rules).map(|()| rules.with_lookup())
    }

    /// Plays for the highest score in this many rounds, from 1 to 100. That drops the old goal,
    /// way to win and minimum to open.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let skunk = Rules::TWO_DICE.to_builder().rounds(5).build()?;
    /// assert_eq!((skunk.rounds(), skunk.goal()), (Some(5), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rounds(self, rounds: u32) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// Sets how the game is won. A duel drops the old goal and minimum to open, and rules
    /// without a goal that are turned into a race have one of 100, unless they are given one.
    pub fn win(self, win: Win) -> Self {
        Self { win: Some(win), ..self }
    }

    /// Sets the number of dice, from 1 to 3.
    pub fn dice(self, dice: u8) -> Self {
        Self { dice: Some(dice.into()), ..self }
    }

    /// Sets the number of sides of each die, from 2 to 100.
    pub fn sides(self, sides: u8) -> Self {
        Self { sides: Some(sides.into()), ..self }
    }

    /// Adds a clause with a fixed effect. A score is from 1 to 255.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let rules = Rules::CLASSIC.to_builder().clause(Pattern::Any(2), Effect::Bust).build()?;
    /// assert_eq!(rules.effect("1".parse()?)?, Effect::Score(1)); // The old clause is gone.
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn clause(self, pattern: Pattern, effect: Effect) -> Self {
        let verdict = match effect {
            // Too high a score becomes 0, which `build` refuses with the same error.
            Effect::Score(points) => Verdict::Plus(points.try_into().unwrap_or(0)),
            Effect::Bust => Verdict::Bust,
            Effect::Wipe => Verdict::Wipe,
            Effect::Bank => Verdict::Bank,
            Effect::Lose => Verdict::Lose,
        };
        self.push(Clause(pattern, verdict))
    }

    /// Adds the old clauses at this place, as `..` does in the text form.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let rules = Rules::CLASSIC.to_builder().keep_clauses().multiply(Pattern::Any(6), 2).build()?;
    /// assert_eq!(rules.to_string(), "any1:bust any6:x2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn keep_clauses(self) -> Self {
        self.base.clauses.into_iter().flatten().fold(self, Self::push)
    }

    /// Adds a clause that scores the throw's points times `factor`, from 1 to 255.
    pub fn multiply(self, pattern: Pattern, factor: u8) -> Self {
        self.push(Clause(pattern, Verdict::Times(factor)))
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

    /// Adds a clause that busts, but banks `points`, from 1 to 255: `PATTERN:bust:+N`. They can
    /// reach the goal, and need no minimum to open.
    pub fn consolation(self, pattern: Pattern, points: u8) -> Self {
        self.push(Clause(pattern, Verdict::BustPlus(points)))
    }

    /// Shorthand for [`clause`](Self::clause) with [`Pattern::Twice`].
    pub fn twice(self, face: u8, effect: Effect) -> Self {
        self.clause(Pattern::Twice(face), effect)
    }

    /// Makes a hold legal only when score plus turn total is at least `minimum`, from 0 (no
    /// minimum) to 1,000,000. A higher one than the goal acts as the goal. It applies again after
    /// a wipe, but not to a throw that banks.
    pub fn open(self, minimum: u32) -> Self {
        Self { open: Some(minimum), ..self }
    }

    /// Keeps a turn's first `throws`, from 0 to 9, from ending it. One that would bust, wipe, bank or
    /// lose scores its plain points instead. A duel drops the old number, and refuses a new one.
    pub fn safe(self, throws: u8) -> Self {
        Self { safe: Some(throws.into()), ..self }
    }

    /// Loads the dice: each face's share of the throws, from 1 to 65,535, for 2 to 12 faces.
    /// This sets the number of sides. Weights of all 1 are fair dice.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let loaded = Rules::CLASSIC.to_builder().weights(&[2, 1, 1, 1]).build()?;
    /// assert_eq!((loaded.sides(), loaded.total_weight()), (4, 5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weights(self, weights: &[u16]) -> Self {
        Self { weights: Some(weights.iter().copied().collect()), ..self }
    }

    /// Sets what each of 2 to 12 faces scores, in place of its number, and so the number of
    /// sides. Patterns still look at the numbers.
    pub fn points(self, points: &[u8]) -> Self {
        Self { points: Some(points.iter().copied().collect()), ..self }
    }

    pub(super) fn push(mut self, clause: Clause) -> Self {
        match self.clauses.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => *slot = Some(clause),
            None => self.error = self.error.or(Some(RulesError::TooManyClauses)),
        }
        self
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
