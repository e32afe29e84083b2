//! What the lanes of a value mean.

use core::array;
use core::ops::{Add, Mul, RangeInclusive};

use super::value::{Linear, Value};
use crate::game::Game;
use crate::rules::MAX_PLAYERS;

/// What is worked out. The mover always wants lane 0 to be high.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// Lane `k` is the chance of the seat `k` places after the mover. The seat before
    /// the mover has no lane: its chance is what the others leave.
    Chances,
    /// Lane 0 is minus the mean number of turns to go.
    Turns,
    /// Lane 0 is a lone player's mean score at the end.
    Score,
}

/// What lies ahead of a position, as plain figures.
#[derive(Clone, Copy, Default)]
pub struct Prospects {
    /// The chance of the mover, and then of the seats that follow.
    pub chances: [f64; MAX_PLAYERS],
    /// The mean number of turns to go.
    pub turns: f64,
    /// The mover's mean score at the end. Only fixed rounds work it out.
    pub score: f64,
}

impl Prospects {
    /// Those of a game that is over.
    pub fn won(winner: usize, mover: usize, players: usize) -> Self {
        let mut prospects = Self::default();
        prospects.chances[(winner + players - mover) % players] = 1.0;
        prospects
    }

    /// The same for `mover` in a finished game, with its score.
    pub fn at_end(game: &Game, mover: usize) -> Self {
        debug_assert!(game.winner().is_some());
        let scores = game.scores();
        Self { score: scores[mover].into(), ..Self::won(game.turn().seat(), mover, scores.len()) }
    }
}

impl Add for Prospects {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let chances = array::from_fn(|seat| self.chances[seat] + other.chances[seat]);
        Self { chances, turns: self.turns + other.turns, score: self.score + other.score }
    }
}

impl Mul<f64> for Prospects {
    type Output = Self;

    fn mul(self, weight: f64) -> Self {
        Self {
            chances: self.chances.map(|chance| chance * weight),
            turns: self.turns * weight,
            score: self.score * weight,
        }
    }
}

/// A measure, and the offsets that are subtracted from its figures before they are stored.
///
/// When games rarely finish, all values are close to that of the start. Without an offset,
/// their differences would lose their digits.
#[derive(Clone, Copy)]
pub struct Objective {
    measure: Measure,
    players: usize,
    /// By seat for chances, where they add up to 1. Otherwise only the first is used.
    offsets: [f64; MAX_PLAYERS],
}

impl Objective {
    pub fn new(measure: Measure, players: usize) -> Self {
        let offset = if measure == Measure::Chances { 1.0 / players as f64 } else { 0.0 };
        Self { measure, players, offsets: [offset; MAX_PLAYERS] }
    }

    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// How many lanes are in use. The others stay at 0.
    #[inline]
    pub fn lanes(&self) -> usize {
        if self.measure == Measure::Chances { self.players - 1 } else { 1 }
    }

    /// What has to be added to a lane of `mover`'s turn to get the true figure.
    pub fn offset(&self, lane: usize, mover: usize) -> f64 {
        self.offsets
            [if self.measure == Measure::Chances { (mover + lane) % self.players } else { 0 }]
    }

    /// Adds `by` to the offsets of the lanes of seat 0's turn.
    pub fn raise_offsets(&mut self, by: &[f64]) {
        self.offsets.iter_mut().zip(by).for_each(|(offset, by)| *offset += by);
        if self.measure == Measure::Chances {
            self.offsets[self.lanes()] = 1.0 - self.offsets[..self.lanes()].iter().sum::<f64>();
        }
    }

    /// The stored values that a lane of seat 0's turn can have.
    pub fn range(&self, lane: usize) -> RangeInclusive<f64> {
        let (low, high) = if self.measure == Measure::Turns { (f64::MIN, 0.0) } else { (0.0, 1.0) };
        low - self.offsets[lane]..=high - self.offsets[lane]
    }

    /// The stored form of the prospects that follow `mover`'s turn, from which the game is
    /// sure to finish.
    pub fn value<const N: usize>(&self, prospects: &Prospects, mover: usize) -> Value<N> {
        let mut value = Value { lanes: [0.0; N], finish: 1.0 };
        for (lane, stored) in value.lanes.iter_mut().enumerate().take(self.lanes()) {
            *stored = match self.measure {
                Measure::Chances => prospects.chances[lane],
                Measure::Turns => -prospects.turns,
                Measure::Score => prospects.score,
            } - self.offset(lane, mover);
        }
        value
    }

    /// Adds the cost of playing one turn.
    #[inline]
    pub fn charged<const N: usize>(&self, mut turn: Linear<N>) -> Linear<N> {
        turn.lanes[0] -= f64::from(self.measure == Measure::Turns);
        turn
    }

    /// The lanes of a turn, as seen from the turn before it.
    #[inline]
    pub fn handed_back<const N: usize>(&self, lanes: [f64; N]) -> [f64; N] {
        if self.measure != Measure::Chances {
            return lanes;
        }
        // The stored chances of all seats add up to 0.
        let last = -lanes.iter().sum::<f64>();
        array::from_fn(|lane| match lane {
            0 => last,
            _ if lane < self.players - 1 => lanes[lane - 1],
            _ => 0.0,
        })
    }

    /// The lanes of a turn, as seen from this many turns before it.
    pub fn handed_back_by<const N: usize>(&self, lanes: [f64; N], turns: usize) -> [f64; N] {
        (0..turns % self.players).fold(lanes, |lanes, _| self.handed_back(lanes))
    }
}
