//! Where faces come from.

mod java;
mod random;

pub use java::JavaDice;
pub use random::{RngDice, SeededDice};

use crate::game::DieError;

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
/// struct Loaded;
///
/// impl DieSource for Loaded {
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
}

impl<D: DieSource + ?Sized> DieSource for &mut D {
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        (**self).roll(sides)
    }
}

#[cfg(feature = "alloc")]
impl<D: DieSource + ?Sized> DieSource for alloc::boxed::Box<D> {
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        (**self).roll(sides)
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
}
