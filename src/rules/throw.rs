//! The faces that the dice show.

use core::fmt;
use core::str::FromStr;

use crate::text::{self, ParseError};

pub(crate) const MAX_DICE: u8 = 3;
pub(crate) const MAX_SIDES: u8 = 100;

/// The faces shown by one throw of the dice, numbered from 1.
///
/// Its text form is `5` for one die and `5+6` for two. A game checks each
/// throw against its rules before it accepts it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Throw {
    /// Those past the number of dice are 0.
    pub(crate) faces: [u8; MAX_DICE as usize],
    pub(crate) dice: u8,
}

/// Faces that the dice cannot show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ThrowError {
    /// No rules have this number of dice.
    #[error("a throw has 1 to {MAX_DICE} faces")]
    Size,
    /// The rules have another number of dice.
    #[error("these rules throw {expected} {}", if *expected == 1 { "die" } else { "dice, whose faces are joined by `+`" })]
    #[non_exhaustive]
    Dice {
        /// How many the rules have.
        expected: u8,
    },
    /// A face is not on the die.
    #[error("{face} is not a face from 1 to {sides}")]
    #[non_exhaustive]
    Face {
        /// The face that was given.
        face: u8,
        /// The highest face there is.
        sides: u8,
    },
}

impl Throw {
    /// The throw that shows these faces.
    ///
    /// # Errors
    ///
    /// Unless there are 1 to 3 faces, each from 1 to 100.
    pub fn new(faces: &[u8]) -> Result<Self, ThrowError> {
        if !(1..=usize::from(MAX_DICE)).contains(&faces.len()) {
            return Err(ThrowError::Size);
        }
        let mut throw = Self::blank(faces.len() as u8);
        throw.faces_mut().copy_from_slice(faces);
        throw.check_faces(MAX_SIDES).map(|()| throw)
    }

    /// The faces, in the order thrown.
    #[inline]
    pub fn faces(&self) -> &[u8] {
        &self.faces[..usize::from(self.dice)]
    }

    /// The sum of the faces.
    #[inline]
    pub const fn sum(&self) -> u32 {
        let [first, second, third] = self.faces;
        first as u32 + second as u32 + third as u32
    }

    /// Whether some die shows this face.
    #[inline]
    pub(crate) const fn shows(&self, face: u8) -> bool {
        let [first, second, third] = self.faces;
        face > 0 && (first == face || second == face || third == face)
    }

    /// A throw of one die, unchecked.
    #[inline(always)]
    pub(crate) const fn of_one(face: u8) -> Self {
        Self { faces: [face, 0, 0], dice: 1 }
    }

    /// A throw whose faces are yet to be filled in.
    #[inline]
    pub(super) fn blank(dice: u8) -> Self {
        Self { faces: [0; MAX_DICE as usize], dice }
    }

    #[inline]
    pub(super) fn faces_mut(&mut self) -> &mut [u8] {
        &mut self.faces[..usize::from(self.dice)]
    }

    pub(super) fn check_faces(&self, sides: u8) -> Result<(), ThrowError> {
        match self.faces().iter().find(|face| !(1..=sides).contains(face)) {
            Some(&face) => Err(ThrowError::Face { face, sides }),
            None => Ok(()),
        }
    }

    /// In how many orders the dice can show these faces, which must be sorted.
    pub(super) fn orders(&self) -> u32 {
        let factorial = |count: usize| (1..=count as u32).product::<u32>();
        let repeats = self.faces().chunk_by(u8::eq).map(|run| factorial(run.len()));
        factorial(self.faces().len()) / repeats.product::<u32>()
    }

    /// The sorted throw that follows this sorted one.
    pub(super) fn next_sorted(mut self, sides: u8) -> Option<Self> {
        let faces = self.faces_mut();
        let rising = faces.iter().rposition(|&face| face < sides)?;
        let face = faces[rising] + 1;
        faces[rising..].fill(face);
        Some(self)
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        text::pad(f, text::Joined(self.faces(), "+"))
    }
}

impl fmt::Debug for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Throw({self})")
    }
}

impl FromStr for Throw {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let bad = || ParseError::new(word, "1 to 3 faces from 1 to 100, such as `5` or `5+6`");
        let mut faces = [0; MAX_DICE as usize];
        let mut dice = 0;
        for face in word.split('+') {
            *faces.get_mut(dice).ok_or_else(bad)? = text::number(face).ok_or_else(bad)?;
            dice += 1;
        }
        Self::new(&faces[..dice]).map_err(|_| bad())
    }
}
