//! One sweep over all scores below the goal, from high to low.
//!
//! Without a wipe, scores never fall. So when the sweep comes to some scores, every end
//! of a turn has a known value except a bust, which the cycle deals with.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem;

use super::cycle::{Cycle, Pass, Shortfall};
use super::scores::{distinct_rotations, step_down};
use super::store::{AfterWipes, Setup, Store};
use crate::analysis::model::{MAX_LANES, Measure, Objective, Result, lanes_for, steps};
use crate::analysis::turn::SeatTables;
use crate::rules::MAX_PLAYERS;

/// A store with any number of lanes, so that code which repeats sweeps is compiled only once.
pub trait Sweeps {
    /// One sweep, which takes the present values after a wipe as given.
    fn sweep(&mut self, pass: Pass, progress: &dyn Fn(f64)) -> Result<Shortfall>;

    // These are the methods of `Store`.
    fn objective(&self) -> Objective;
    fn is_symmetric(&self) -> bool;
    fn after_wipes(&self) -> AfterWipes;
    fn set_after_wipes(&mut self, all: &AfterWipes, raise_offsets: &[f64]);
    fn into_tables(self: Box<Self>) -> Vec<SeatTables>;
}

pub fn sweeps<'a: 'l, 'l>(setup: Setup<'a, 'l>) -> Result<Box<dyn Sweeps + 'l>> {
    let players = setup.model.rules().players();
    Ok(match if setup.measure == Measure::Chances { lanes_for(players) } else { 1 } {
        1 => Box::new(Store::<1>::new(setup)?),
        2 => Box::new(Store::<2>::new(setup)?),
        3 => Box::new(Store::<3>::new(setup)?),
        _ => Box::new(Store::<MAX_LANES>::new(setup)?),
    })
}

impl<const N: usize> Sweeps for Store<'_, '_, N> {
    fn sweep(&mut self, pass: Pass, progress: &dyn Fn(f64)) -> Result<Shortfall> {
        if pass == Pass::Frozen {
            self.freeze();
        }
        let (rules, is_symmetric) = (*self.model().rules(), self.is_symmetric());
        let (players, goal) = (rules.players(), rules.recurring_scores() as u32);
        let (mut cycle, mut worst) = (Cycle::new(rules), Shortfall::default());
        let (mut scores, mut reported) = ([0; MAX_PLAYERS], goal);
        scores[..players].fill(goal - 1);
        loop {
            if mem::replace(&mut reported, scores[0]) != scores[0] {
                let done = 1.0 - f64::from(scores[0] + 1) / f64::from(goal);
                progress(done * done);
            }
            let turns =
                if is_symmetric { distinct_rotations(&scores[..players]) } else { Some(players) };
            if let Some(turns) = turns.filter(|&turns| cycle.move_to(self, &scores, turns)) {
                self.budget().spend(turns * steps::START_TURN)?;
                let Shortfall { truncated, regret } = cycle.solve(self, pass)?;
                if truncated > 0.0 || regret > 0.0 {
                    worst.truncated = worst.truncated.max(truncated);
                    worst.regret = worst.regret.max(regret);
                }
                cycle.busts().for_each(|(start, row, bust)| self.set_bust(start, row, bust));
            }
            if !step_down(&mut scores[..players], goal - 1, is_symmetric) {
                progress(1.0);
                return Ok(worst);
            }
        }
    }

    fn objective(&self) -> Objective {
        *self.objective()
    }

    fn is_symmetric(&self) -> bool {
        self.is_symmetric()
    }

    fn after_wipes(&self) -> AfterWipes {
        self.after_wipes()
    }

    fn set_after_wipes(&mut self, all: &AfterWipes, raise_offsets: &[f64]) {
        self.set_after_wipes(all, raise_offsets);
    }

    fn into_tables(self: Box<Self>) -> Vec<SeatTables> {
        (*self).into_tables()
    }
}
