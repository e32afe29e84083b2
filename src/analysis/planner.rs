//! The fast path for the best play in one turn of a plain race.
//!
//! Against given rivals' scores, a choice depends on the mover's *standing* (score
//! plus turn total), and on the score only through the value of a bust. So the
//! choices for one score are nearly those for the next lower one. They are kept from
//! score to score, and only those that the new value of a bust may change are made anew.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::error::Result;
use super::limits::Budget;
use super::odds::Odds;
use super::run_up::RunUps;
use super::value::{BreakEven, BustRange, Linear, Value, greater, lesser};
use crate::rules::Effect;

#[derive(Clone, Copy)]
struct Standing<const N: usize> {
    /// The value of playing on from here.
    value: Linear<N>,
    /// Where the choices here and at every higher standing are the best ones.
    valid: BustRange,
}

/// The choices against one set of rivals' scores.
#[derive(Clone)]
struct RowChoices<const N: usize> {
    /// From 0 to the goal. Only those from `front` up are kept up to date.
    standings: Vec<Standing<N>>,
    /// The mover rolls at every standing below this one.
    front: usize,
    /// The highest `break_even` of those standings: above it, all their rolls are right.
    highest_break_even: f64,
    /// The value of the whole turn, from the score that was last planned.
    turn_value: Linear<N>,
}

/// The scoring throws, in the form that is quickest to sum over.
struct Throws<'a> {
    odds: &'a Odds,
    /// The points from the lowest to the highest.
    span: Range<usize>,
    /// The probability of each of those, unless most of them never come up.
    dense: Option<Vec<f64>>,
}

impl<'a> Throws<'a> {
    fn new(odds: &'a Odds) -> Self {
        let span = odds.scoring[odds.scoring.len() - 1].points..odds.scoring[0].points + 1;
        let chance = |points| odds.expect(|scored| f64::from(scored == points));
        let dense =
            (2 * span.len() <= 3 * odds.scoring.len()).then(|| span.clone().map(chance).collect());
        Self { odds, span, dense }
    }

    /// Adds the scoring throws from the first of `onward`, whose last is the goal, to `sum`.
    #[inline(always)]
    fn roll<const N: usize>(&self, sum: Linear<N>, onward: &[Standing<N>]) -> Linear<N> {
        if let Some((chances, landings)) = self.dense.as_ref().zip(onward.get(self.span.clone())) {
            let throws = landings.iter().zip(chances).rev();
            return throws.fold(sum, |sum, (landing, &chance)| sum + landing.value * chance);
        }
        let landing = |points: usize| onward[points.min(onward.len() - 1)].value;
        self.odds.scoring.iter().fold(sum, |sum, score| sum + landing(score.points) * score.chance)
    }
}

/// Lane 0 is the mover's. Each method takes `end_values`, the value of ending the turn on each
/// score below the goal. Those above the mover's are solved, and that of 0, where a wipe leads,
/// is a guess.
pub(super) struct Planner<'a, const N: usize> {
    odds: &'a Odds,
    budget: &'a Budget,
    wipe: f64,
    win: Linear<N>,
    /// The probability of a losing throw times its value.
    loss: Linear<N>,
    run_ups: RunUps,
    throws: Throws<'a>,
    rows: Vec<RowChoices<N>>,
    /// By row, then standing below the goal: hold there if a bust is worth no more than
    /// this. Every way of rolling on gives an upper bound, and the lowest is kept.
    break_even: Vec<f64>,
}

impl<'a, const N: usize> Planner<'a, N> {
    pub fn new(odds: &'a Odds, budget: &'a Budget, goal: usize, rows: usize) -> Self {
        let row = RowChoices {
            standings: vec![Standing { value: Linear::BUST, valid: BustRange::ALL }; goal + 1],
            front: goal,
            highest_break_even: f64::MIN,
            turn_value: Linear::BUST,
        };
        let (wipe, run_ups) = (odds.of_forfeit(Effect::Wipe), RunUps::new(odds, goal));
        let (win, loss) = (Linear::BUST, Linear::BUST);
        Self {
            odds,
            budget,
            wipe,
            win,
            loss,
            run_ups,
            throws: Throws::new(odds),
            rows: vec![row; rows],
            break_even: vec![0.0; rows * goal],
        }
    }

    /// Sets the values of winning and of losing, which change from sweep to sweep.
    pub fn set_payoffs(&mut self, win: Value<N>, loss: Value<N>) {
        self.win = win.into();
        self.loss = Linear::from(loss) * self.odds.of_forfeit(Effect::Lose);
    }

    /// By row, then standing.
    pub fn into_break_even(self) -> Vec<f64> {
        self.break_even
    }

    /// First choices for the score `own`: roll until the standing is one that was
    /// planned for `own + 1`, and go on as planned there.
    #[inline]
    pub fn start(&mut self, row: usize, own: usize, end_values: &[Value<N>]) -> Result<Linear<N>> {
        let (choices, above) = (&mut self.rows[row], own + 1);
        if let Some(&hold) = end_values.get(above) {
            // Rolling at `above` is the turn from that score, but for a throw that banks.
            let roll = choices.turn_value + Linear::from(hold) * self.odds.bank;
            let even = BreakEven::new(hold.lanes[0], roll.lanes[0], roll.exit, hold.lanes[0]);
            self.break_even[row * end_values.len() + above] = even.bust;
            choices.highest_break_even = greater(choices.highest_break_even, even.bust);
        } else {
            choices.standings[above] = Standing { value: self.win, valid: BustRange::ALL };
            (choices.front, choices.highest_break_even) = (above, f64::MIN);
        }
        self.value_turn(row, own, end_values)
    }

    /// Whether the present choices are the best ones for this value of a bust.
    #[inline]
    pub fn is_best(&self, row: usize, own: usize, bust: f64) -> bool {
        let choices = &self.rows[row];
        let rolls_are_right = bust > choices.highest_break_even || choices.front == own + 1;
        rolls_are_right && choices.standings[choices.front].valid.contains(bust)
    }

    /// Makes the best choices for this value of a bust, and returns the value of the turn.
    pub fn improve(
        &mut self,
        row: usize,
        own: usize,
        end_values: &[Value<N>],
        bust: f64,
    ) -> Result<Linear<N>> {
        let forfeits = self.forfeits(end_values);
        let choices = &mut self.rows[row];
        let is_stale = |standing: &&Standing<N>| !standing.valid.contains(bust);
        let first_valid =
            choices.front + choices.standings[choices.front..].iter().take_while(is_stale).count();
        let break_even = &mut self.break_even[row * end_values.len()..][..end_values.len()];
        choices.move_front(own + 1, &break_even[own + 1..first_valid], bust);
        self.budget.spend((first_valid - choices.front) * self.odds.steps_per_total() * (N + 2))?;
        choices.choose(&mut break_even[..first_valid], &self.throws, end_values, forfeits, bust);
        self.value_turn(row, own, end_values)
    }

    /// What the wipes and losses of one throw add to its value.
    #[inline]
    fn forfeits(&self, end_values: &[Value<N>]) -> Linear<N> {
        Linear::from(end_values[0]) * self.wipe + self.loss
    }

    /// The value of rolling from `own` to the front, and playing on as planned.
    #[inline(always)]
    fn value_turn(&mut self, row: usize, own: usize, end_values: &[Value<N>]) -> Result<Linear<N>> {
        let forfeits = self.forfeits(end_values);
        let choices = &mut self.rows[row];
        let (mean_throws, landings) = self.run_ups.of_length(choices.front - own);
        let mut turn = forfeits * mean_throws;
        if self.odds.bank > 0.0 {
            for (total, &end) in (1..).zip(&end_values[own + 1..choices.front]) {
                turn = turn + Linear::from(end) * (self.run_ups.hitting(total) * self.odds.bank);
            }
        }
        let planned = &choices.standings[choices.front..];
        for (standing, &chance) in planned.iter().zip(landings) {
            turn = turn + standing.value * chance;
        }
        if let Some(past_goal) = landings.get(planned.len()..) {
            turn = turn + self.win * past_goal.iter().sum();
        }
        choices.turn_value = turn;
        self.budget.spend((N + 1) * (choices.front - own + landings.len())).map(|()| turn)
    }
}

impl<const N: usize> RowChoices<N> {
    /// Puts the front at the first standing from `lowest` at which holding may be right.
    /// `break_even` is for the standings from there on that have to be considered.
    #[inline]
    fn move_front(&mut self, lowest: usize, break_even: &[f64], bust: f64) {
        let rolls = break_even.iter().take_while(|&&even| bust > even);
        (self.front, self.highest_break_even) =
            rolls.fold((lowest, f64::MIN), |(front, most), &even| (front + 1, greater(most, even)));
    }

    /// Makes the choice at each standing from the last in `break_even` down to the front.
    #[inline]
    fn choose(
        &mut self,
        break_even: &mut [f64],
        throws: &Throws<'_>,
        end_values: &[Value<N>],
        forfeits: Linear<N>,
        bust: f64,
    ) {
        let mut valid = self.standings[break_even.len()].valid;
        for at in (self.front..break_even.len()).rev() {
            let hold = Linear::from(end_values[at]);
            let roll = throws.roll(forfeits + hold * throws.odds.bank, &self.standings[at..]);
            let even = BreakEven::new(hold.lanes[0], roll.lanes[0], roll.exit, bust);
            valid = valid.narrowed(even);
            self.standings[at] = Standing { value: if even.holds { hold } else { roll }, valid };
            break_even[at] = lesser(break_even[at], even.bust);
        }
    }
}
