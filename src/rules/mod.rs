//! Rules as data: the dice, the goal, and what each throw does.
//!
//! Take a preset of [`Rules`], parse [one line of text](crate::guide::formats#rules), or use a
//! [`RulesBuilder`]. A [`Clause`] gives an [`Effect`] to each [`Throw`] that matches its [`Pattern`].
//!
//! ```
//! use pig_engine::rules::{Effect, Rules};
//!
//! let rules: Rules = "dice=2 sides=8 doubles:wipe sum9:bust".parse()?;
//! assert_eq!(rules.effect("4+5".parse()?)?, Effect::Bust);
//! assert_eq!(rules.effect("4+6".parse()?)?, Effect::Score(10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Rustdoc lists the presets first, because their module is first.
mod presets;

mod builder;
mod check;
mod clause;
mod error;
mod lookup;
mod sentences;
mod text;
mod throw;

use core::iter;

pub use builder::RulesBuilder;
pub use clause::{Clause, Effect, Pattern};
pub(crate) use clause::{Outcome, Verdict};
pub use error::RulesError;
use lookup::Lookup;
pub(crate) use throw::MAX_SIDES;
pub use throw::{Throw, ThrowError};

pub use crate::text::{Excerpt, ParseError};

pub(crate) const MAX_PLAYERS: usize = 10;
pub(crate) const MAX_GOAL: u32 = 1_000_000;
const MAX_ROUNDS: u8 = 100;
const MAX_SAFE: u8 = 9;
const MAX_THROWS: u32 = 10_000;
const MAX_CLAUSES: usize = 8;
/// The most faces that can have weights or points of their own.
const MAX_LISTED: usize = 12;

/// How a game is won.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Win {
    /// By banking a score of at least the goal. A player may roll on past it.
    Hold,
    /// The moment that score plus turn total is at least the goal.
    Reach,
    /// Two players have one turn each. The second wins the moment their total
    /// is the higher, and loses in every other case, a tie included.
    Duel,
    /// As `Hold`, but the round in which someone banks the goal is played out, up to the
    /// last seat. The highest score then wins, and of equal ones the earliest seat's.
    /// For all to have as many turns, whoever starts sits in seat 0.
    Round,
    /// As `Hold`, but once someone has banked the goal, every other seat has one more turn,
    /// whoever started. The highest score then wins, and of equal ones that which was made first.
    LastTurn,
    /// There is no goal. Each seat has as many turns as there are [rounds](Rules::rounds), and the
    /// last seat ends a round. The highest score then wins, and of equal ones the earliest seat's.
    FixedRounds,
}

/// What is played for, which gives hints and reviews their unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Aim {
    /// To win, among two or more players. A figure is a chance, from 0 to 1.
    Win,
    /// To reach the goal alone. A figure is the mean number of turns to go, with the present one.
    FewestTurns,
    /// To score alone in fixed rounds. A figure is the mean score at the end.
    HighestScore,
}

/// One variant of the game. Its parts are checked when it is made.
///
/// Take a preset, parse the [text form](crate::guide::formats#rules), or
/// change other rules with [`to_builder`](Self::to_builder).
///
/// ```
/// use pig_engine::Rules;
///
/// let short: Rules = "two-dice goal=40".parse()?;
/// assert_eq!(short, Rules::TWO_DICE.to_builder().goal(40).build()?);
/// # Ok::<(), pig_engine::RulesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    // The crate sees the fields so that each fast path can name them all, and a new one
    // stops the build there.
    /// 0 if there is none.
    pub(crate) goal: u32,
    /// 0 unless they are fixed.
    pub(crate) rounds: u8,
    /// 0 if there is no minimum to open. It may be above the goal.
    pub(crate) open: u32,
    pub(crate) safe: u8,
    pub(crate) players: u8,
    pub(crate) dice: u8,
    pub(crate) sides: u8,
    pub(crate) win: Win,
    pub(crate) clauses: [Option<Clause>; MAX_CLAUSES],
    /// All 0 for fair dice.
    pub(crate) weights: [u16; MAX_LISTED],
    pub(crate) points: Option<[u8; MAX_LISTED]>,
    /// Follows from the other fields.
    pub(crate) lookup: Lookup,
}

impl Rules {
    /// How many seats there are.
    #[inline]
    pub const fn players(&self) -> usize {
        self.players as usize
    }

    /// The score that wins. A duel has none, nor have fixed rounds.
    #[inline]
    pub const fn goal(&self) -> Option<u32> {
        match self.win {
            Win::Hold | Win::Reach | Win::Round | Win::LastTurn => Some(self.goal),
            Win::Duel | Win::FixedRounds => None,
        }
    }

    /// How many turns each seat has, if that is fixed.
    #[inline]
    pub const fn rounds(&self) -> Option<u32> {
        if self.rounds > 0 { Some(self.rounds as u32) } else { None }
    }

    /// How the game is won.
    #[inline]
    pub const fn win(&self) -> Win {
        self.win
    }

    /// What is played for.
    pub const fn aim(&self) -> Aim {
        match (self.players, self.rounds()) {
            (1, None) => Aim::FewestTurns,
            (1, Some(_)) => Aim::HighestScore,
            _ => Aim::Win,
        }
    }

    /// How many dice are thrown at once.
    #[inline]
    pub const fn dice(&self) -> u8 {
        self.dice
    }

    /// How many sides each die has.
    #[inline]
    pub const fn sides(&self) -> u8 {
        self.sides
    }

    /// The least that score plus turn total must be for a hold, at most the goal. It is 0
    /// if there is no minimum to open.
    #[inline]
    pub const fn open(&self) -> u32 {
        if self.open < self.goal { self.open } else { self.goal }
    }

    /// How many of a turn's first throws cannot end it.
    #[inline]
    pub const fn safe(&self) -> u8 {
        self.safe
    }

    /// Each face's share of the throws, if the dice are loaded.
    #[inline]
    pub fn weights(&self) -> Option<&[u16]> {
        (!self.has_fair_dice()).then(|| self.weights.get(..usize::from(self.sides)))?
    }

    #[inline(always)]
    pub(crate) const fn has_fair_dice(&self) -> bool {
        self.weights[0] == 0
    }

    /// What each face scores, if that is not its number.
    #[inline]
    pub fn points(&self) -> Option<&[u8]> {
        self.points.as_ref()?.get(..usize::from(self.sides))
    }

    /// The clauses, in the order in which they are tried.
    ///
    /// ```
    /// use pig_engine::{Effect, Rules};
    ///
    /// let clauses: Vec<_> = Rules::BIG_PIG.clauses().map(|clause| clause.to_string()).collect();
    /// assert_eq!(clauses, ["all1:+25", "any1:bust", "doubles:x2"]);
    /// assert_eq!(Rules::BIG_PIG.effect("4+4".parse()?), Ok(Effect::Score(16)));
    /// # Ok::<(), pig_engine::ParseError>(())
    /// ```
    #[inline]
    pub fn clauses(&self) -> impl Iterator<Item = Clause> + '_ {
        self.clauses.iter().map_while(|&clause| clause)
    }

    /// What a throw does in a turn that remembers nothing: it is not [`safe`](Self::safe), and
    /// matches no [`Twice`](Pattern::Twice). For other throws, apply them to a copy of the game.
    /// A forced roll is an [`Effect::Score`] too: the [`Clause`] and
    /// the [`Event`](crate::Event) tell it apart.
    ///
    /// # Errors
    ///
    /// If these dice cannot show the throw.
    pub fn effect(&self, throw: Throw) -> Result<Effect, ThrowError> {
        self.check(throw).map(|()| self.outcome(throw, false).effect)
    }

    /// Every throw with its weight, which over [`total_weight`](Self::total_weight)
    /// is its chance. Throws that differ only in order are listed once, with
    /// rising faces.
    ///
    /// ```
    /// use pig_engine::Rules;
    ///
    /// let rules = Rules::TWO_DICE;
    /// let sevens = rules.throws().filter(|(throw, _)| throw.sum() == 7);
    /// let weight: u32 = sevens.map(|(_, weight)| weight).sum();
    /// assert_eq!((weight, rules.total_weight()), (6, 36));
    /// ```
    pub fn throws(&self) -> impl Iterator<Item = (Throw, u32)> + Clone + use<> {
        let (rules, mut lowest) = (*self, Throw::blank(self.dice));
        lowest.faces_mut().fill(1);
        let weight = move |&face: &u8| {
            rules.weights().map_or(1, |all| u32::from(all[usize::from(face) - 1]))
        };
        iter::successors(Some(lowest), move |throw| throw.next_sorted(rules.sides)).map(
            move |throw| {
                (throw, throw.orders() * throw.faces().iter().map(weight).product::<u32>())
            },
        )
    }

    /// The sum of the weights of all [`throws`](Self::throws).
    pub const fn total_weight(&self) -> u32 {
        self.weight_of_die().pow(self.dice as u32)
    }

    const fn weight_of_die(&self) -> u32 {
        let (mut sum, mut face) = (0, 0);
        while face < MAX_LISTED {
            sum += self.weights[face] as u32;
            face += 1;
        }
        if sum == 0 { self.sides as u32 } else { sum }
    }

    /// Fails unless these dice can show the throw.
    #[inline]
    pub(crate) fn check(&self, throw: Throw) -> Result<(), ThrowError> {
        if throw.dice != self.dice {
            return Err(ThrowError::Dice { expected: self.dice });
        }
        throw.check_faces(self.sides)
    }

    /// The first clause that matches decides; with none, a throw scores its points. `after_face`
    /// says whether the throw before it showed the `twice_face`.
    #[inline]
    pub(crate) const fn outcome(&self, throw: Throw, after_face: bool) -> Outcome {
        let (points, mut clauses) = (self.points_of(throw), self.clauses.as_slice());
        while let [Some(clause), later @ ..] = clauses {
            if clause.matches(throw, after_face) {
                return clause.outcome(points);
            }
            clauses = later;
        }
        Outcome { effect: Effect::Score(points), forces_roll: false, consolation: 0 }
    }

    /// What the faces of a throw are worth together.
    #[inline]
    pub(crate) const fn points_of(&self, throw: Throw) -> u32 {
        let Some(of_face) = &self.points else { return throw.sum() };
        let (mut points, mut index) = (0, 0);
        while index < throw.dice as usize {
            points += of_face[throw.faces[index] as usize - 1] as u32;
            index += 1;
        }
        points
    }

    /// The face of the `twice` clause, if there is one.
    #[inline]
    pub(crate) const fn twice_face(&self) -> Option<u8> {
        let mut clauses = self.clauses.as_slice();
        while let [Some(clause), later @ ..] = clauses {
            if let Pattern::Twice(face) = clause.pattern() {
                return Some(face);
            }
            clauses = later;
        }
        None
    }

    /// Whether what a throw does can depend on the throws before it.
    #[inline]
    pub(crate) const fn has_memory(&self) -> bool {
        // No `..` and no `_ =>`: a new rule must stop the build here, or the lookup would bypass it.
        let Self {
            goal: _,
            rounds: _,
            open: _,
            safe,
            players: _,
            dice: _,
            sides: _,
            win: _,
            clauses,
            weights: _,
            points: _,
            lookup: _,
        } = self;
        let mut clauses = clauses.as_slice();
        while let [Some(clause), later @ ..] = clauses {
            use Pattern::{All, Any, Doubles, Else, Sum, Twice};
            match clause.pattern() {
                Twice(_) => return true,
                Any(_) | All(_) | Doubles | Sum(_) | Else => clauses = later,
            }
        }
        *safe > 0
    }

    /// Whether `score` is the goal or more, under rules that have a goal.
    #[inline]
    pub(crate) const fn reaches_goal(&self, score: u32) -> bool {
        score >= self.goal
    }

    /// Whether some throw forces another.
    pub(crate) fn has_forced_roll(&self) -> bool {
        self.clauses().any(Clause::forces_roll)
    }

    /// Whether some throw wipes the score.
    #[cfg(feature = "alloc")]
    pub(crate) fn has_wipe(&self) -> bool {
        self.clauses().any(|clause| clause.verdict() == Verdict::Wipe)
    }

    /// Whether some throw loses the game on the spot.
    pub(crate) fn has_losing_throw(&self) -> bool {
        self.clauses().any(|clause| clause.verdict() == Verdict::Lose)
    }
}

impl Default for Rules {
    /// [`Rules::CLASSIC`].
    fn default() -> Self {
        Self::CLASSIC
    }
}
