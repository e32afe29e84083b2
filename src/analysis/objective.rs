//! What the lanes of a value mean, and what the end of the game is worth.

use core::array;
use core::ops::RangeInclusive;

use super::value::{Linear, Value};

/// What a sweep works out. In both cases a player wants their own lane to be high.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// Lane `k` is the chance of the seat `k` places after `origin`, or after the
    /// mover if that is `None`. The last seat's chance is what the others leave.
    Chances { origin: Option<usize> },
    /// Lane 0 is minus the mean number of turns to go.
    Turns,
}

#[derive(Clone, Copy)]
pub(super) struct Objective<const N: usize> {
    pub measure: Measure,
    pub players: usize,
    /// Lanes are stored less this offset. When games rarely finish, all values are close
    /// to that of the start, and their differences would otherwise lose their digits.
    pub offset: [f64; N],
}

impl<const N: usize> Objective<N> {
    pub fn new(measure: Measure, players: usize) -> Self {
        let mut objective = Self { measure, players, offset: [0.0; N] };
        if measure != Measure::Turns {
            objective.offset[..players - 1].fill(1.0 / players as f64);
        }
        objective
    }

    /// Whether lanes count from the mover, so that one table serves all seats.
    #[inline]
    pub fn rotates(&self) -> bool {
        self.measure == Measure::Chances { origin: None }
    }

    /// How many lanes are in use. The others stay at 0.
    pub fn lanes(&self) -> usize {
        if self.measure == Measure::Turns { 1 } else { self.players - 1 }
    }

    /// The lane of `seat` in the values of `mover`'s turn.
    #[inline]
    pub fn lane_of(&self, seat: usize, mover: usize) -> usize {
        let Measure::Chances { origin } = self.measure else { return 0 };
        let origin = origin.unwrap_or(mover);
        if seat >= origin { seat - origin } else { seat + self.players - origin }
    }

    /// One lane of a value, or what the others leave for the last seat.
    #[inline]
    pub fn read(&self, lanes: &[f64; N], lane: usize) -> f64 {
        if lane < self.lanes() { lanes[lane] } else { -lanes.iter().sum::<f64>() }
    }

    /// What has to be added to `read` to get the true value.
    pub fn offset_of(&self, lane: usize) -> f64 {
        self.read(&self.offset, lane) + f64::from(lane == self.lanes())
    }

    /// The stored values that a lane can have.
    pub fn range(&self, lane: usize) -> RangeInclusive<f64> {
        let (low, high) = if self.measure == Measure::Turns { (f64::MIN, 0.0) } else { (0.0, 1.0) };
        low - self.offset[lane]..=high - self.offset[lane]
    }

    /// The value of the game's end, in the lanes of `mover`'s turn.
    #[inline]
    pub fn payoff(&self, winner: usize, mover: usize) -> Value<N> {
        let won = self.lane_of(winner, mover);
        let counts = self.measure != Measure::Turns && won < self.lanes();
        let lanes = array::from_fn(|lane| f64::from(counts && lane == won) - self.offset[lane]);
        Value { lanes, finish: 1.0 }
    }

    /// Adds the cost of playing one turn.
    #[inline]
    pub fn charged(&self, mut turn: Linear<N>) -> Linear<N> {
        turn.lanes[0] -= f64::from(self.measure == Measure::Turns);
        turn
    }

    /// The lanes of a turn, as seen from the turn before it.
    #[inline]
    pub fn handed_back(&self, lanes: [f64; N]) -> [f64; N] {
        if !self.rotates() {
            return lanes;
        }
        let last = -lanes.iter().sum::<f64>();
        array::from_fn(|lane| match lane {
            0 => last,
            _ if lane < self.players - 1 => lanes[lane - 1],
            _ => 0.0,
        })
    }
}
