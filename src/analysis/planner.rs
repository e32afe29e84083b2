//! The best way to play a turn of a race.
//!
//! Against a given rival's score, a decision depends on the mover's *standing*
//! (score plus turn total), and on the score only through the worth of busting.
//! So one plan serves every score: it is kept from each score to the next lower
//! one, and only the decisions that are in doubt are made anew.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{AnalysisError, Budget};
use super::odds::Odds;
use super::run_up::RunUps;
use super::worth::{Line, Outlook};

/// Values that differ by less than this share of their size count as equal.
pub(super) const TIE: f64 = 1e-15;

#[derive(Clone, Copy, Default)]
struct Standing {
    /// The worth of playing on from here by the plan.
    line: Line,
    /// The least and the most that a bust may be worth for the plan to be best,
    /// here and at every higher standing.
    low: f64,
    high: f64,
}

/// The plan against one score of the rival.
#[derive(Clone, Default)]
struct Plan {
    /// From 0 to the goal. Only those from `front` up are kept up to date.
    standings: Vec<Standing>,
    /// For each standing below the goal: hold there if a bust is worth no more than
    /// this. Any way of rolling on gives a bound on it, and the best gives the lowest.
    break_even: Vec<f64>,
    /// Below this the mover rolls, which is right if a bust is worth more than `doubt`.
    front: usize,
    doubt: f64,
    /// The worth of the first roll of the turn.
    opening: Line,
}

pub(super) struct Planner {
    odds: Odds,
    run_ups: RunUps,
    budget: Budget,
    plans: Vec<Plan>,
}

impl Planner {
    pub fn new(odds: Odds, goal: usize) -> Self {
        let standings = vec![Standing::default(); goal + 1];
        let plan = Plan { standings, break_even: vec![0.0; goal], ..Plan::default() };
        Self {
            run_ups: RunUps::new(&odds, goal),
            odds,
            budget: Budget::default(),
            plans: vec![plan; goal],
        }
    }

    /// By rival's score, then standing.
    pub fn into_break_even(self) -> Vec<f64> {
        self.plans.into_iter().flat_map(|plan| plan.break_even).collect()
    }

    /// Takes the plan that was settled for `own + 1` down to `own`.
    #[inline]
    pub fn extend(&mut self, own: usize, rival: usize, outlook: Outlook<'_>) -> Line {
        let plan = &mut self.plans[rival];
        let (above, hold) = (own + 1, outlook.ending_on(own + 1));
        if let Some(break_even) = plan.break_even.get_mut(above) {
            *break_even = weigh(hold, plan.opening + hold * self.odds.bank, hold.value).0;
            plan.doubt = greater(plan.doubt, *break_even);
        } else {
            plan.standings[above] = Standing { line: hold, low: f64::MIN, high: f64::MAX };
            (plan.front, plan.doubt) = (above, f64::MIN);
        }
        self.open(own, rival, outlook)
    }

    /// A better plan for this worth of a bust, if there is one.
    #[inline]
    pub fn improve(
        &mut self,
        own: usize,
        rival: usize,
        outlook: Outlook<'_>,
        bust: f64,
    ) -> Result<Option<Line>, AnalysisError> {
        let plan = &mut self.plans[rival];
        let stale = plan.standings[plan.front..]
            .iter()
            .take_while(|at| bust < at.low || bust > at.high)
            .count();
        if stale == 0 && (bust > plan.doubt || plan.front == own + 1) {
            return Ok(None);
        }
        let sound = plan.front + stale;
        let sure_rolls = plan.break_even[own + 1..sound].iter().take_while(|&&even| bust > even);
        (plan.front, plan.doubt) = sure_rolls
            .fold((own + 1, f64::MIN), |(front, doubt), &even| (front + 1, greater(doubt, even)));
        self.budget.spend((sound - plan.front) * self.odds.position_cost())?;
        plan.decide(sound, &self.odds, outlook, bust);
        Ok(Some(self.open(own, rival, outlook)))
    }

    #[inline]
    fn open(&mut self, own: usize, rival: usize, outlook: Outlook<'_>) -> Line {
        let Self { odds, run_ups, plans, .. } = self;
        let plan = &mut plans[rival];
        let (throws, landings) = run_ups.of_length(plan.front - own);
        let mut line = outlook.forfeits(odds.wipe, odds.lose) * throws;
        if odds.bank > 0.0 {
            for standing in own + 1..plan.front {
                line = line
                    + outlook.ending_on(standing) * (run_ups.hitting(standing - own) * odds.bank);
            }
        }
        let goal = plan.standings.len() - 1;
        for (past, &chance) in landings.iter().enumerate() {
            line = line + plan.standings[goal.min(plan.front + past)].line * chance;
        }
        plan.opening = line;
        line
    }
}

impl Plan {
    /// Decides anew at each standing from below `sound` down to the front.
    #[inline]
    fn decide(&mut self, sound: usize, odds: &Odds, outlook: Outlook<'_>, bust: f64) {
        let standings = &mut self.standings[..];
        let goal = standings.len() - 1;
        let forfeits = outlook.forfeits(odds.wipe, odds.lose);
        for at in (self.front..sound).rev() {
            let hold = outlook.ending_on(at);
            let roll =
                odds.scores.iter().fold(forfeits + hold * odds.bank, |line, &(points, chance)| {
                    line + standings[goal.min(at + points)].line * chance
                });
            let (even, slack) = weigh(hold, roll, bust);
            self.break_even[at] = lesser(self.break_even[at], even);
            let Standing { low, high, .. } = standings[at + 1];
            // The slack overlaps the two ranges, so that rounding cannot flip a tie for ever.
            standings[at] = if bust <= even {
                Standing { line: hold, low, high: lesser(high, even + slack) }
            } else {
                Standing { line: roll, low: greater(low, even - slack), high }
            };
        }
    }
}

/// The worth of a bust up to which holding is as good as rolling, ties included,
/// and how much of that is owed to ties.
#[inline]
fn weigh(hold: Line, roll: Line, bust: f64) -> (f64, f64) {
    let per_bust = 1.0 / greater(1.0 - roll.exit, 1e-200);
    let slack = TIE * (hold.value.abs() + bust.abs()) * per_bust;
    ((hold.value - roll.value) * per_bust + slack, slack)
}

// `f64::min` and `f64::max` spend several instructions on NaN, which is not met here.
#[inline]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
