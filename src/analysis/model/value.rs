//! The value of a position, and the linear value of a turn.

use core::array;
use core::ops::{Add, Mul};

use crate::rules::MAX_PLAYERS;

/// The `N` that serves any number of seats.
pub const MAX_LANES: usize = MAX_PLAYERS - 1;

/// The `N` for this many seats. Chances add up to 1, so the last seat needs no lane.
pub const fn lanes_for(players: usize) -> usize {
    match players {
        ..=2 => 1,
        3 | 4 => players - 1,
        _ => MAX_LANES,
    }
}

/// What a position is worth.
#[derive(Clone, Copy)]
pub struct Value<const N: usize> {
    /// The quantities being worked out. `Measure` says what each means.
    pub lanes: [f64; N],
    /// The probability that the game ends before many more wipes, which tells
    /// `recurring/wipes.rs` how far a sweep can be trusted.
    pub finish: f64,
}

/// The value of a turn that is played in a fixed way, as a function of the value
/// `B` of a bust, which is not yet known: `lanes + (1 - exit) * B`.
#[derive(Clone, Copy)]
pub struct Linear<const N: usize> {
    /// The sum of probability times value, over the ends other than a bust.
    pub lanes: [f64; N],
    /// The probability of those ends. It is summed, since `1 - P(bust)` would lose its digits.
    pub exit: f64,
    /// The same sum as `lanes`, for `Value::finish`.
    pub finish: f64,
}

impl<const N: usize> Value<N> {
    pub const ZERO: Self = Self { lanes: [0.0; N], finish: 0.0 };
}

impl<const N: usize> Linear<N> {
    /// A certain bust.
    pub const BUST: Self = Self { lanes: [0.0; N], exit: 0.0, finish: 0.0 };

    /// The value, once that of a bust is known.
    #[inline]
    pub fn at(self, bust: Value<N>) -> Value<N> {
        let stay = 1.0 - self.exit;
        let lanes = array::from_fn(|lane| self.lanes[lane] + stay * bust.lanes[lane]);
        Value { lanes, finish: self.finish + stay * bust.finish }
    }

    /// The value if a bust leads back to where it began: `V = lanes + (1 - exit) * V`.
    #[inline]
    pub fn fixed_point(self) -> Value<N> {
        Value { lanes: self.lanes.map(|lane| lane / self.exit), finish: self.finish / self.exit }
    }
}

impl<const N: usize> Default for Linear<N> {
    fn default() -> Self {
        Self::BUST
    }
}

/// A certain end with this value.
impl<const N: usize> From<Value<N>> for Linear<N> {
    #[inline]
    fn from(Value { lanes, finish }: Value<N>) -> Self {
        Self { lanes, exit: 1.0, finish }
    }
}

impl<const N: usize> Add for Linear<N> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            lanes: array::from_fn(|lane| self.lanes[lane] + other.lanes[lane]),
            exit: self.exit + other.exit,
            finish: self.finish + other.finish,
        }
    }
}

impl<const N: usize> Mul<f64> for Linear<N> {
    type Output = Self;

    #[inline]
    fn mul(self, chance: f64) -> Self {
        Self {
            lanes: array::from_fn(|lane| self.lanes[lane] * chance),
            exit: self.exit * chance,
            finish: self.finish * chance,
        }
    }
}
