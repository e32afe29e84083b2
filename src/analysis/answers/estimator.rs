//! Chances and play for any number of seats, exact or estimated.

use alloc::vec::Vec;
use core::fmt;

use super::estimates::Estimates;
use super::position::{by_seat, check_in_play, is_over, last_threshold, obvious_action};
use super::solution::{Chances, Solution};
use crate::analysis::model::Result;
use crate::game::{Action, Game};
use crate::rules::Rules;
use crate::strategy::{Heuristic, HoldRule, Insight, Sight, Strategy};

/// Chances, hints and play for up to ten seats, estimated where they cannot be exact. It comes from
/// [`Solver::adviser`](crate::Solver::adviser) or, as the bot named `expert`, from
/// [`Solver::estimator`](crate::Solver::estimator). Needs the feature `alloc`.
///
/// Unless it [is exact](Self::is_exact), its error depends on the rules. Under `win=hold` and `win=reach`,
/// the worst seat's share is typically 1 or 2 percentage points off, and seldom over 4. In a last round it is
/// usually within 1, and 3 off at the start of `rounds=1`. In the rounds before a last one it can be about 5 off
/// at five seats, and 21 at ten seats with wipes. For a closer figure, play the position out with
/// [`Simulation::at`](crate::Simulation::at). The [method](crate::guide::method#estimates)
/// page has the formulas and the measured errors.
///
/// Under other rules than its own it behaves as a [`Solution`] does.
///
/// ```
/// use pig_engine::{Game, Solver};
///
/// let game: Game = "players=6 scores=35,52,20,61,44,28 seat=4 total=9".parse()?;
/// let expert = Solver::new(game.rules()).estimator()?;
/// let shares = expert.seat_chances(&game)?;
/// assert!(shares[3] > shares[1] && shares[1] > shares[2]);
/// println!("{}, to win about {:.0}%", game.ask(&expert), 100.0 * shares[3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Estimator {
    rules: Rules,
    basis: Basis,
}

#[derive(Clone)]
pub(super) enum Basis {
    Exact(Solution),
    Estimated(Estimates),
}

impl Estimator {
    pub(crate) fn exact(solution: Solution) -> Self {
        Self { rules: solution.rules(), basis: Basis::Exact(solution) }
    }

    pub(crate) fn estimated(rules: Rules, estimates: Estimates) -> Self {
        Self { rules, basis: Basis::Estimated(estimates) }
    }

    /// Whether its play is optimal and its figures are exact rather than estimated.
    pub fn is_exact(&self) -> bool {
        matches!(self.basis, Basis::Exact(_))
    }

    pub(super) fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The mover's estimated chances in `game`.
    ///
    /// # Errors
    ///
    /// As for [`Solution::chances`].
    pub fn chances(&self, game: &Game) -> Result<Chances> {
        check_in_play(&self.rules, game)?;
        match &self.basis {
            Basis::Exact(solution) => solution.chances(game),
            Basis::Estimated(estimates) => estimates.chances(game, &mut |_, _, _| {}),
        }
    }

    /// Every seat's estimated chance of winning `game`. They add up to 1, and the mover's is
    /// that of [`chances`](Self::chances). This typically takes microseconds. A last round is solved
    /// for the rivals, which takes milliseconds, and is estimated instead if it would take over 0.1 s.
    ///
    /// # Errors
    ///
    /// As for [`Solution::seat_chances`].
    pub fn seat_chances(&self, game: &Game) -> Result<Vec<f64>> {
        match &self.basis {
            Basis::Exact(solution) => solution.seat_chances(game),
            Basis::Estimated(_) if is_over(&self.rules, game)? => Ok(by_seat(&[1.0], game)),
            Basis::Estimated(estimates) => estimates.seat_chances(game),
        }
    }
}

impl Strategy for Estimator {
    fn decide(&self, game: &Game) -> Action {
        match &self.basis {
            Basis::Exact(solution) => solution.decide(game),
            Basis::Estimated(_) => (obvious_action(game).filter(|_| game.rules == self.rules))
                .or_else(|| Some(self.chances(game).ok()?.best))
                .unwrap_or_else(|| Heuristic::KeepPace.decide(game)),
        }
    }

    fn made_for(&self) -> Option<Rules> {
        Some(self.rules)
    }

    fn __strategy_insight(&self) -> &dyn Insight {
        self
    }
}

impl Insight for Estimator {
    fn hold_rule(&self, game: &Game) -> Option<HoldRule> {
        let threshold = last_threshold(game).or_else(|| match &self.basis {
            Basis::Estimated(estimates) if game.rules == self.rules => estimates.threshold(game),
            Basis::Estimated(_) | Basis::Exact(_) => None,
        });
        threshold.map(HoldRule::Threshold)
    }

    fn steps_to_ask(&self, game: &Game) -> usize {
        match &self.basis {
            Basis::Estimated(estimates) if last_threshold(game).is_none() => estimates.steps(game),
            Basis::Estimated(_) | Basis::Exact(_) => 0,
        }
    }

    fn sight(&self) -> Sight {
        Sight::Leads
    }
}

impl fmt::Debug for Estimator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let method = match &self.basis {
            Basis::Exact(_) => "exact",
            Basis::Estimated(estimates) => estimates.method_name(),
        };
        f.debug_struct("Estimator").field("rules", &self.rules).field("method", &method).finish()
    }
}
