//! Fair dice from a generator of random bits.

use rand_core::{SeedableRng, TryRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{DieSource, TRIES};
use crate::game::DieError;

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
}

impl<R: TryRng> DieSource for RngDice<R> {
    #[inline]
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        if sides == 0 {
            return Err(DieError::NoSides);
        }
        draw_below(sides.into(), &mut self.rng).map(|drawn| drawn as u8 + 1)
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

/// An unbiased number below `count`, which is above 0.
#[inline]
fn draw_below(count: u32, rng: &mut impl TryRng) -> Result<u32, DieError> {
    for _ in 0..TRIES {
        let bits = rng.try_next_u32().map_err(|_| DieError::Failed)?;
        let product = u64::from(bits) * u64::from(count);
        let fraction = product as u32;
        // The first test spares nearly every draw the division in the second.
        if fraction >= count || fraction >= count.wrapping_neg() % count {
            return Ok((product >> 32) as u32);
        }
    }
    Err(DieError::Failed)
}
