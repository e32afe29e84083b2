//! Catching a bot that is not a pure function, by asking some of its questions again.
//!
//! They are asked in reverse order. A closure that counts its calls would otherwise count
//! the same way twice.

use alloc::vec::Vec;

use crate::analysis::model::{AnalysisError, Result};
use crate::game::{Game, Phase};
use crate::strategy::{Bot, HoldRule, Sight};

/// The first turn is asked again until this many answers have been compared. A fair coin
/// then slips through with a probability of 2^-64.
const LEAST_ANSWERS: usize = 64;
/// Every turn is checked until this many have been. A bot that errs once in a hundred
/// answers then slips through with a probability below 1e-17.
const THOROUGH_ANSWERS: usize = 4096;
/// From then on, one turn in this many is checked.
const CHECK_EVERY: usize = 64;

pub struct SpotCheck {
    /// The crate's own bots need no check.
    is_needed: bool,
    turns: usize,
    compared: usize,
    /// The total, the phase, the count of throws and the answer of each question in this turn.
    answers: Vec<(u32, Phase, u32, f64)>,
}

impl SpotCheck {
    pub fn new(bot: &dyn Bot) -> Self {
        Self {
            is_needed: bot.__bot_insight().sight() == Sight::Everything,
            turns: 0,
            compared: 0,
            answers: Vec::new(),
        }
    }

    /// Whether the turn that begins now is to be checked.
    #[inline]
    pub fn start_turn(&mut self) -> bool {
        self.turns = self.turns.wrapping_add(1);
        self.is_needed && (self.compared < THOROUGH_ANSWERS || self.turns % CHECK_EVERY == 0)
    }

    pub fn note(&mut self, at: &Game, throws: u32, answer: f64) {
        if self.answers.len() < THOROUGH_ANSWERS {
            self.answers.push((at.turn().total(), at.phase(), throws, answer));
        }
    }

    /// Asks again for the noted answers, and for the rule of the turn that `game` is in.
    #[cold]
    pub fn ask_again(&mut self, bot: &dyn Bot, game: &Game, rule: Option<HoldRule>) -> Result<()> {
        let mut at = *game;
        loop {
            let is_same = bot.__bot_insight().hold_rule(game) == rule
                && self.answers.iter().rev().all(|&(total, phase, throws, answer)| {
                    at.set_turn(total, phase);
                    bot.hold_probability(&at, throws) == answer
                });
            self.compared = self.compared.saturating_add(self.answers.len().max(1));
            if !is_same || self.compared >= LEAST_ANSWERS {
                self.answers.clear();
                return if is_same { Ok(()) } else { Err(AnalysisError::Impure) };
            }
        }
    }
}
