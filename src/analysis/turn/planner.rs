//! The fast path for the best play, where the mover may hold after any scoring throw.
//!
//! Against given rivals' scores, a choice depends on the mover's *standing* (score
//! plus turn total), and on the score only through the value of a bust. So the
//! choices for one score are nearly those for the next lower one. They are kept from
//! score to score, and only those that the new value of a bust may change are made anew.

use alloc::vec;
use alloc::vec::Vec;

use super::break_even::{BreakEven, BustRange, greater, lesser};
use super::choices::{BustValues, Choices};
use super::end_values::EndValues;
use super::run_up::RunUps;
use crate::analysis::model::{Budget, Linear, Odds, Result, Table, ThrowOdds};
use crate::rules::Effect;

#[derive(Clone, Copy)]
struct Standing<const N: usize> {
    /// The value of playing on from here.
    value: Linear<N>,
    /// Where the choices here and at every higher standing are the best ones.
    valid: BustRange,
}

/// How far the planning of one row has come.
#[derive(Clone, Copy)]
struct Front<const N: usize> {
    /// The mover rolls at every standing below this one. Only those from here up are
    /// kept up to date.
    standing: usize,
    /// The highest break-even of the lower standings: above it, all their rolls are right.
    highest_break_even: f64,
    /// The value of the whole turn, from the score that was last planned.
    turn: Linear<N>,
}

/// It takes the value of ending the turn on 0, where a wipe leads, to be known. All scores
/// past a row must have the same value.
pub struct Planner<'a, const N: usize> {
    odds: &'a ThrowOdds,
    budget: &'a Budget,
    steps_per_total: usize,
    wipe: f64,
    lose: f64,
    /// The points and probability of each scoring throw, highest first. None scores more than a
    /// row is long.
    throws: Vec<(usize, f64)>,
    run_ups: RunUps,
    fronts: Vec<Front<N>>,
    /// For each row that is under way. It goes on as far as a throw from its last score can land.
    standings: Vec<Vec<Standing<N>>>,
    /// Every way of rolling on gives an upper bound on a break-even, and the lowest is kept.
    busts: Table<BustValues>,
}

impl<'a, const N: usize> Planner<'a, N> {
    pub fn new(odds: &'a Odds, budget: &'a Budget, rows: usize, width: usize) -> Self {
        let front = Front { standing: width, highest_break_even: f64::MIN, turn: Linear::BUST };
        let (steps_per_total, odds) = (odds.steps_per_total(), odds.plain());
        Self {
            odds,
            budget,
            steps_per_total,
            wipe: odds.of_forfeit(Effect::Wipe),
            lose: odds.of_forfeit(Effect::Lose),
            throws: odds
                .scoring()
                .iter()
                .map(|score| (score.points.min(width), score.chance))
                .collect(),
            run_ups: RunUps::new(odds, width),
            fronts: vec![front; rows],
            standings: vec![Vec::new(); rows],
            busts: Table::new(rows, width, BustValues::default()),
        }
    }

    /// Frees what was needed to plan a row. Its choices are kept.
    pub fn end_row(&mut self, row: usize) {
        self.standings[row] = Vec::new();
    }

    pub fn into_choices(self) -> Choices {
        Choices::BreakEven(self.busts)
    }

    /// First choices for the mover's score: roll until the standing is one that was
    /// planned for the next higher score, and go on as planned there.
    #[inline]
    pub fn start(&mut self, row: usize, ends: &EndValues<'_, N>) -> Result<Linear<N>> {
        debug_assert!(ends.beyond.len() == 1);
        let (front, above) = (&mut self.fronts[row], ends.own as usize + 1);
        if let Some(&hold) = ends.row.get(above) {
            // Rolling at `above` is the turn from that score, but for a throw that banks.
            let roll = front.turn + Linear::from(hold) * self.odds.bank();
            let even = BreakEven::new(hold.lanes[0], roll.lanes[0], roll.exit, hold.lanes[0]);
            self.busts.row_mut(row)[above].break_even = even.bust;
            front.highest_break_even = greater(front.highest_break_even, even.bust);
        } else {
            let past_row = Standing { value: ends.beyond[0].into(), valid: BustRange::ALL };
            self.standings[row].truncate(above);
            self.standings[row].resize(above + self.throws[0].0, past_row);
            (front.standing, front.highest_break_even) = (above, f64::MIN);
        }
        self.value_turn(row, ends)
    }

    /// Notes the value of a bust in the turn from `own`, and says whether the present choices
    /// are the best ones for it. If not, `improve` must follow.
    #[inline]
    pub fn assume(&mut self, row: usize, own: usize, bust: f64) -> bool {
        let front = &self.fronts[row];
        self.busts.row_mut(row)[own].assumed = bust;
        let rolls_are_right = bust > front.highest_break_even || front.standing == own + 1;
        rolls_are_right && self.standings[row][front.standing].valid.contains(bust)
    }

    /// Makes anew the choices that may be wrong for this value of a bust.
    pub fn improve(&mut self, row: usize, ends: &EndValues<'_, N>, bust: f64) -> Result<Linear<N>> {
        let (odds, forfeits, lowest) = (self.odds, self.forfeits(ends), ends.own as usize + 1);
        let (front, standings) = (&mut self.fronts[row], &mut self.standings[row][..]);
        let is_stale = |standing: &&Standing<N>| !standing.valid.contains(bust);
        let first_valid =
            front.standing + standings[front.standing..].iter().take_while(is_stale).count();

        // The front moves to the first standing at which holding may be right.
        let busts = &mut self.busts.row_mut(row)[..first_valid];
        let rolls = busts[lowest..].iter().map(|at| at.break_even).take_while(|&even| bust > even);
        (front.standing, front.highest_break_even) =
            rolls.fold((lowest, f64::MIN), |(count, most), even| (count + 1, greater(most, even)));

        let mut valid = standings[first_valid].valid;
        for at in (front.standing..first_valid).rev() {
            let (hold, onward) = (Linear::from(ends.row[at]), &standings[at..]);
            let add_throw =
                |sum, &(points, chance): &(usize, f64)| sum + onward[points].value * chance;
            let roll = self.throws.iter().fold(forfeits + hold * odds.bank(), add_throw);
            let even = BreakEven::new(hold.lanes[0], roll.lanes[0], roll.exit, bust);
            valid = valid.narrowed(even);
            standings[at] = Standing { value: if even.holds { hold } else { roll }, valid };
            busts[at].break_even = lesser(busts[at].break_even, even.bust);
        }
        let (scanned, planned) = (front.standing - lowest, first_valid - front.standing);
        self.budget.spend(2 * scanned + planned * self.steps_per_total * (N + 2))?;
        self.value_turn(row, ends)
    }

    /// What the wipes and losses of one throw add to its value.
    #[inline]
    fn forfeits(&self, ends: &EndValues<'_, N>) -> Linear<N> {
        Linear::from(ends.row[0]) * self.wipe + Linear::from(*ends.loss) * self.lose
    }

    /// The value of rolling from the mover's score to the front, and playing on as planned.
    #[inline(always)]
    fn value_turn(&mut self, row: usize, ends: &EndValues<'_, N>) -> Result<Linear<N>> {
        let (own, front) = (ends.own as usize, self.fronts[row].standing);
        let (mean_throws, landings) = self.run_ups.of_length(front - own);
        let mut turn = self.forfeits(ends) * mean_throws;
        if self.odds.bank() > 0.0 {
            for (total, &end) in (1..).zip(&ends.row[own + 1..front]) {
                turn = turn + Linear::from(end) * (self.run_ups.hitting(total) * self.odds.bank());
            }
        }
        for (standing, &chance) in self.standings[row][front..].iter().zip(landings) {
            turn = turn + standing.value * chance;
        }
        self.fronts[row].turn = turn;
        let banks = if self.odds.bank() > 0.0 { front - own } else { 0 };
        self.budget.spend((N + 1) * (banks + landings.len())).map(|()| turn)
    }
}
