//! What analysis and simulation need to know about positions, besides the transitions.

use super::Game;
use crate::rules::{MAX_PLAYERS, Rules};

impl Game {
    /// The start of a turn, unchecked. Seats that the rules do not have must be at 0.
    #[inline]
    pub(crate) fn starting(rules: Rules, scores: [u32; MAX_PLAYERS], seat: usize) -> Self {
        Self { scores, seat: seat as u8, ..Self::new(rules) }
    }

    /// The start of a turn in a game of two, unchecked.
    #[inline]
    pub(crate) fn facing(rules: Rules, seat: usize, own: usize, rival: usize) -> Self {
        let mut scores = [0; MAX_PLAYERS];
        (scores[seat], scores[1 - seat]) = (own as u32, rival as u32);
        Self::starting(rules, scores, seat)
    }
}
