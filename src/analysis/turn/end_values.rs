//! What each end of one turn is worth to its mover.

use crate::analysis::model::{Linear, ThrowOdds, TurnOutcome, Value};

#[derive(Clone, Copy)]
pub struct EndValues<'a, const N: usize> {
    /// The mover's score. Ending on it is a bust, whose value is left unknown.
    pub own: u32,
    /// The value of ending on each score from 0.
    pub row: &'a [Value<N>],
    /// The same for the scores that follow. Its last entry serves all higher ones.
    pub beyond: &'a [Value<N>],
    pub win: &'a Value<N>,
    pub loss: &'a Value<N>,
}

impl<const N: usize> EndValues<'_, N> {
    #[inline(always)]
    pub fn on(&self, score: u32) -> Linear<N> {
        match self.row.get(score as usize) {
            _ if score == self.own => Linear::BUST,
            Some(&value) => value.into(),
            None => {
                self.beyond[(score as usize - self.row.len()).min(self.beyond.len() - 1)].into()
            }
        }
    }

    #[inline(always)]
    pub fn of(&self, end: &TurnOutcome) -> Linear<N> {
        end.score(self.own).map_or((*self.loss).into(), |score| self.on(score))
    }

    /// What the forfeits of one throw add to its value.
    pub fn forfeits(&self, odds: &ThrowOdds) -> Linear<N> {
        odds.forfeits().iter().fold(Linear::BUST, |sum, end| sum + self.of(end) * end.chance)
    }
}
