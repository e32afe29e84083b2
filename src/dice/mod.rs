//! Where faces come from: a seed, a generator, a list, or your own [`DieSource`].
//!
//! A game holds no randomness, and is lent its dice for each throw. So the same code plays with
//! fair dice, and is tested with a list of faces.
//!
//! ```
//! use pig_engine::dice::ScriptedDice;
//! use pig_engine::{Action, Game, Rules};
//!
//! let mut dice = ScriptedDice::new([6, 3]);
//! let event = Game::new(Rules::TWO_DICE).act(Action::Roll, &mut dice)?;
//! assert_eq!(event.total, 9);
//! # Ok::<(), pig_engine::StepError>(())
//! ```

mod java;
mod random;

pub use java::JavaDice;
/// The version of `rand_core` whose generators [`RngDice`] takes.
#[doc(no_inline)]
pub use rand_core;
pub use random::{RngDice, SeededDice};

use crate::rules::{MAX_SIDES, Rules, Throw};

/// How often an unusable draw is repeated. A sound source all but never needs so many.
const TRIES: u32 = 32;

/// A source of faces: the only way in which chance enters a game.
///
/// | Dice | Faces |
/// |---|---|
/// | [`SeededDice`] | the same for a seed, on every platform and in every release |
/// | [`RngDice`] | from any `rand_core` generator: unpredictable ones, or hardware |
/// | [`ScriptedDice`] | from a list |
/// | [`JavaDice`] | those of `java.util.Random` |
///
/// ```
/// use pig_engine::{DieError, DieSource};
///
/// struct Lucky;
///
/// impl DieSource for Lucky {
///     fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
///         Ok(sides)
///     }
/// }
/// ```
pub trait DieSource {
    /// One face, from 1 to `sides`. A game refuses any other.
    ///
    /// # Errors
    ///
    /// If the source has run out or failed.
    fn roll(&mut self, sides: u8) -> Result<u8, DieError>;

    /// One face of a loaded die, which has a weight for each face. The provided method
    /// makes it without bias from calls to [`roll`](Self::roll) with at most 100 sides.
    ///
    /// It draws a number below the sum `n` of the weights, and the faces take the numbers in
    /// order. With `h = ceil(n / 100)` and `s = ceil(n / h)`, that number is
    /// `below(n) = s * below(h) + roll(s) - 1`. Here `below(h)` is drawn first, `below(1)` is 0
    /// without a draw, and a result of `n` or more is drawn again.
    ///
    /// # Errors
    ///
    /// As for `roll`; also if that gives an impossible face, or no weight is above 0.
    fn roll_loaded(&mut self, weights: &[u16]) -> Result<u8, DieError> {
        let faces = (1..=u8::MAX).zip(weights.iter().copied().map(u32::from));
        let drawn = number_below(faces.clone().map(|(_, weight)| weight).sum(), self)?;
        // Counting the faces that end at or before the number needs no branch.
        let (passed, _) = faces.fold((0, 0), |(passed, end), (_, weight)| {
            (passed + u8::from(end + weight <= drawn), end + weight)
        });
        Ok(passed + 1)
    }
}

/// Why a [`DieSource`] gave no face.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DieError {
    /// A list of faces has run out.
    #[error("the list of faces has run out")]
    Exhausted,
    /// The generator reported a fault, or gave nothing usable in 32 tries.
    #[error("the source of randomness failed")]
    Failed,
    /// A die of 0 sides was asked for.
    #[error("a die needs at least one side")]
    NoSides,
}

/// One throw of the dice that `rules` call for, whose faces are not yet checked.
#[inline]
pub(crate) fn throw<D: DieSource + ?Sized>(rules: &Rules, dice: &mut D) -> Result<Throw, DieError> {
    let mut face = |is_thrown: bool| match rules.weights() {
        _ if !is_thrown => Ok(0),
        Some(weights) => dice.roll_loaded(weights),
        None => dice.roll(rules.sides()),
    };
    let faces = [face(true)?, face(rules.dice() > 1)?, face(rules.dice() > 2)?];
    Ok(Throw { faces, dice: rules.dice() })
}

/// An unbiased number below `count`, with as many fair dice for its digits as that takes.
pub(crate) fn number_below<D: DieSource + ?Sized>(
    count: u32,
    dice: &mut D,
) -> Result<u32, DieError> {
    if count == 0 {
        return Err(DieError::NoSides);
    }
    // The two digits cover `count` with less than 2% to spare, which is drawn again.
    let high = count.div_ceil(MAX_SIDES.into());
    let sides = count.div_ceil(high);
    for _ in 0..TRIES {
        let upper = if high > 1 { number_below(high, dice)? } else { 0 };
        let lower = u32::from(dice.roll(sides as u8)?).wrapping_sub(1);
        if lower >= sides {
            break;
        }
        if upper * sides + lower < count {
            return Ok(upper * sides + lower);
        }
    }
    Err(DieError::Failed)
}

impl<D: DieSource + ?Sized> DieSource for &mut D {
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        (**self).roll(sides)
    }

    fn roll_loaded(&mut self, weights: &[u16]) -> Result<u8, DieError> {
        (**self).roll_loaded(weights)
    }
}

#[cfg(feature = "alloc")]
impl<D: DieSource + ?Sized> DieSource for alloc::boxed::Box<D> {
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        (**self).roll(sides)
    }

    fn roll_loaded(&mut self, weights: &[u16]) -> Result<u8, DieError> {
        (**self).roll_loaded(weights)
    }
}

/// Dice that show the faces of a list, one die after another, and then run out.
///
/// ```
/// use pig_engine::{DieError, DieSource, ScriptedDice};
///
/// let mut dice = ScriptedDice::new([5]);
/// assert_eq!(dice.roll(6), Ok(5));
/// assert_eq!(dice.roll(6), Err(DieError::Exhausted));
/// ```
#[derive(Debug, Clone)]
pub struct ScriptedDice<I> {
    faces: I,
}

impl<I: Iterator<Item = u8>> ScriptedDice<I> {
    /// Dice that follow an array, a vector or any other run of faces.
    pub fn new(faces: impl IntoIterator<IntoIter = I>) -> Self {
        Self { faces: faces.into_iter() }
    }
}

impl<I: Iterator<Item = u8>> DieSource for ScriptedDice<I> {
    fn roll(&mut self, _sides: u8) -> Result<u8, DieError> {
        self.faces.next().ok_or(DieError::Exhausted)
    }

    fn roll_loaded(&mut self, _weights: &[u16]) -> Result<u8, DieError> {
        self.faces.next().ok_or(DieError::Exhausted)
    }
}
