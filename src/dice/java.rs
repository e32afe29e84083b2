//! The faces of `java.util.Random`, by the algorithm in its documentation.

use super::{DieError, DieSource};

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const INCREMENT: u64 = 11;
const STATE_BITS: u32 = 48;
const STATE_MASK: u64 = (1 << STATE_BITS) - 1;

/// Dice that show what a Java program gets from `new Random(seed)`, so that the
/// known games of a course come out the same.
///
/// ```
/// use pig_engine::{DieSource, JavaDice};
///
/// assert_eq!(JavaDice::with_next_double(0).roll(6), Ok(5));
/// assert_eq!(JavaDice::with_next_int(0).roll(6), Ok(1));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct JavaDice {
    pub(crate) state: u64,
    pub(crate) by_double: bool,
}

impl JavaDice {
    /// Faces made as `(int) (random.nextDouble() * sides) + 1`.
    pub const fn with_next_double(seed: i64) -> Self {
        Self { by_double: true, ..Self::with_next_int(seed) }
    }

    /// Faces made as `random.nextInt(sides) + 1`.
    pub const fn with_next_int(seed: i64) -> Self {
        Self { state: (seed as u64 ^ MULTIPLIER) & STATE_MASK, by_double: false }
    }

    fn next_bits(&mut self, bits: u32) -> u64 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & STATE_MASK;
        self.state >> (STATE_BITS - bits)
    }

    fn next_double(&mut self) -> f64 {
        let mantissa = (self.next_bits(26) << 27) + self.next_bits(27);
        mantissa as f64 / (1_u64 << 53) as f64
    }

    fn next_int(&mut self, bound: u64) -> u64 {
        if bound.is_power_of_two() {
            return (bound * self.next_bits(31)) >> 31;
        }
        let whole_rounds = (1 << 31) / bound * bound;
        loop {
            let drawn = self.next_bits(31);
            if drawn < whole_rounds {
                return drawn % bound;
            }
        }
    }
}

impl DieSource for JavaDice {
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        match sides {
            0 => Err(DieError::NoSides),
            _ if self.by_double => Ok((self.next_double() * f64::from(sides)) as u8 + 1),
            _ => Ok(self.next_int(sides.into()) as u8 + 1),
        }
    }
}
