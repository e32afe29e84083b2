//! What is kept of one seat's turns.

use alloc::vec::Vec;

use super::choices::Choices;
use crate::analysis::model::{Objective, Table, Value};

#[derive(Clone)]
pub struct SeatTables {
    /// For each lane, the true value of ending a turn on each score.
    lanes: Vec<Table<f64>>,
    /// Only a best player has them.
    choices: Option<Choices>,
}

impl SeatTables {
    pub fn new<const N: usize>(
        ends: &Table<Value<N>>,
        objective: &Objective,
        seat: usize,
        choices: Option<Choices>,
    ) -> Self {
        let lane = |lane| {
            let offset = objective.offset(lane, seat);
            ends.map(|value| value.lanes[lane] + offset)
        };
        Self { lanes: (0..objective.lanes()).map(lane).collect(), choices }
    }

    #[inline]
    pub fn row(&self, lane: usize, row: usize) -> &[f64] {
        self.lanes[lane].row(row)
    }

    #[inline]
    pub fn choices(&self) -> Option<&Choices> {
        self.choices.as_ref()
    }
}
