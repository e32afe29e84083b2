//! Fair dice from a generator of random bits.

use core::iter;

use rand_core::{SeedableRng, TryRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{DieError, DieSource, TRIES};

/// Fair dice from any `rand_core` 0.10 generator, fallible or not.
///
/// Dice that nobody can predict take one line, with the `getrandom` crate and
/// its feature `sys_rng`:
///
/// ```
/// # use pig_engine::{DieSource, RngDice};
/// let mut dice = RngDice::new(getrandom::SysRng);
/// # assert!((1..=6).contains(&dice.roll(6).unwrap()));
/// ```
///
/// In a browser (`wasm32-unknown-unknown`), `getrandom` 0.4 needs its feature `wasm_js` too.
///
/// **All 32 bits of `try_next_u32` must be random**, since the face comes from the highest.
/// A 16-bit source that leaves those at 0 always shows 1: join two of its outputs.
///
/// A generator's error becomes [`DieError::Failed`]. Pass `&mut generator` to
/// keep the generator for other uses. Its health is not tested.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RngDice<R> {
    rng: R,
}

impl<R: TryRng> RngDice<R> {
    /// Dice that draw from `rng`.
    pub const fn new(rng: R) -> Self {
        Self { rng }
    }

    #[inline]
    fn scaled_draw(&mut self, sides: u8) -> Result<u64, DieError> {
        Ok(u64::from(self.rng.try_next_u32().map_err(|_| DieError::Failed)?) * u64::from(sides))
    }

    /// The face of `first` if that favours none, and otherwise of a later draw that does not.
    #[cold]
    fn without_bias(&mut self, first: u64, sides: u8) -> Result<u8, DieError> {
        let is_biased =
            |product: u64| (product as u32) < u32::from(sides).wrapping_neg() % u32::from(sides);
        let mut products = iter::once(Ok(first)).chain((1..TRIES).map(|_| self.scaled_draw(sides)));
        products
            .find(|product| !product.is_ok_and(is_biased))
            .unwrap_or(Err(DieError::Failed))
            .map(face_of)
    }
}

impl<R: TryRng> DieSource for RngDice<R> {
    #[inline]
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        if sides == 0 {
            return Err(DieError::NoSides);
        }
        let product = self.scaled_draw(sides)?;
        // This test spares nearly every draw the division in the exact one.
        if product as u32 >= sides.into() {
            Ok(face_of(product))
        } else {
            self.without_bias(product, sides)
        }
    }
}

/// Fair dice whose faces follow from a seed, the same on every platform and in
/// every release. They are for replays and tests, not for play with stakes.
///
/// The generator is xoshiro256++, seeded by SplitMix64. A face is 1 plus the
/// upper half of `sides` times the upper 32 bits of an output; the few outputs
/// that would favour some faces are skipped (Lemire's method).
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SeededDice(RngDice<Xoshiro256PlusPlus>);

impl SeededDice {
    /// The dice of this seed.
    pub fn new(seed: u64) -> Self {
        Self(RngDice::new(Xoshiro256PlusPlus::seed_from_u64(seed)))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn state(&self) -> [u8; 32] {
        self.0.rng.state()
    }

    /// The generator never reaches a state of all zeros.
    #[cfg(feature = "serde")]
    pub(crate) fn resume(state: [u8; 32]) -> Option<Self> {
        (state != [0; 32]).then(|| Self(RngDice::new(Xoshiro256PlusPlus::from_seed(state))))
    }
}

impl DieSource for SeededDice {
    #[inline]
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        self.0.roll(sides)
    }
}

#[inline]
const fn face_of(product: u64) -> u8 {
    (product >> 32) as u8 + 1
}
