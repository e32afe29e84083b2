//! A seat whose choices are to be found, for every turn of a table.

use alloc::vec::Vec;
use core::mem;

use super::backward::{plain_roll_value, roll_value};
use super::break_even::{BreakEven, BustRange};
use super::choices::{Choices, Rolls};
use super::end_values::EndValues;
use super::planner::Planner;
use super::safe_lead::leads_needed;
use crate::analysis::model::{Budget, Choice, Linear, Model, Odds, Result};
use crate::game::Game;
use crate::rules::MAX_PLAYERS;

/// How much of the way to a win the value of a bust may rise before the safe lead
/// has to be found again.
const BUST_ALLOWANCE: f64 = 0.1;

/// In each row, it must be given the turns from the highest score to the lowest.
pub struct BestPlayer<'a, const N: usize> {
    induction: Induction<'a, N>,
    method: Method<'a, N>,
}

enum Method<'a, const N: usize> {
    /// The fast path.
    Planner(Planner<'a, N>),
    /// The general path. For each seat's latest turn, it knows where those choices stay the best.
    Adapting(Rolls, [BustRange; MAX_PLAYERS]),
    /// The general path, once its choices may no longer change.
    Frozen(Rolls),
}

/// What the general path needs besides the choices.
struct Induction<'a, const N: usize> {
    odds: &'a Odds,
    budget: &'a Budget,
    width: usize,
    uses_safe_lead: bool,
    scratch: Vec<Linear<N>>,
}

impl<'a, const N: usize> BestPlayer<'a, N> {
    /// For a table of `rows` by `width` scores. It seldom rolls at `usual_total` or more.
    pub fn new(
        model: &'a Model,
        budget: &'a Budget,
        (rows, width): (usize, usize),
        usual_total: u32,
        uses_safe_lead: bool,
    ) -> Self {
        let odds = model.odds();
        let method = match model.shortcuts().planner {
            true => Method::Planner(Planner::new(odds, budget, rows, width)),
            false => Method::Adapting(
                Rolls::new(rows * width, usual_total, odds.choices_per_total()),
                [BustRange::ALL; MAX_PLAYERS],
            ),
        };
        let induction = Induction { odds, budget, width, uses_safe_lead, scratch: Vec::new() };
        Self { induction, method }
    }

    /// Makes first choices for the turn from `start`, and returns its value. `bust` guesses
    /// what a bust is worth to the mover.
    #[inline]
    pub fn start(
        &mut self,
        start: &Game,
        row: usize,
        ends: &EndValues<'_, N>,
        bust: impl FnOnce() -> f64,
    ) -> Result<Linear<N>> {
        match &mut self.method {
            Method::Planner(planner) => planner.start(row, ends),
            Method::Adapting(rolls, valid) => self.induction.choose(
                start,
                row,
                ends,
                bust(),
                rolls,
                &mut valid[start.turn().seat()],
            ),
            Method::Frozen(rolls) => self.induction.replay(start, row, ends, rolls),
        }
    }

    /// Makes the choices the best ones for this value of a bust. If that may have changed
    /// them, it returns the new value of the turn.
    #[inline]
    pub fn respond<'e>(
        &mut self,
        start: &Game,
        row: usize,
        ends: impl FnOnce() -> EndValues<'e, N>,
        bust: f64,
    ) -> Result<Option<Linear<N>>> {
        let seat = start.turn().seat();
        match &mut self.method {
            Method::Planner(planner) => match planner.assume(row, start.own_score() as usize, bust)
            {
                true => Ok(None),
                false => planner.improve(row, &ends(), bust).map(Some),
            },
            Method::Adapting(rolls, valid) if !valid[seat].contains(bust) => {
                self.induction.choose(start, row, &ends(), bust, rolls, &mut valid[seat]).map(Some)
            }
            Method::Adapting(..) | Method::Frozen(_) => Ok(None),
        }
    }

    /// What the turn would be worth to its mover with the best choices for this value of a bust.
    pub fn best_value(&self, start: &Game, ends: &EndValues<'_, N>, bust: f64) -> Result<f64> {
        let Induction { odds, budget, .. } = self.induction;
        let own = |value: Linear<N>| value.lanes[0] + (1.0 - value.exit) * bust;
        let totals = 0..=self.induction.horizon(ends, bust);
        let banks: Vec<f64> = totals.map(|total| own(ends.on(ends.own + total))).collect();
        let forfeit = |index: usize| own(ends.of(&odds.forfeits()[index]));
        budget.spend(banks.len() * odds.steps_per_total())?;
        plain_roll_value(start, odds, forfeit, &banks, |_, hold, roll| hold >= roll)
    }

    /// Says that it will be given no more turns of this row, so that their memory can be reused.
    pub fn end_row(&mut self, row: usize) {
        if let Method::Planner(planner) = &mut self.method {
            planner.end_row(row);
        }
    }

    /// From now on it keeps its choices, whatever the values.
    pub fn freeze(&mut self) {
        debug_assert!(!matches!(self.method, Method::Planner(_)));
        if let Method::Adapting(rolls, _) = &mut self.method {
            self.method = Method::Frozen(mem::replace(rolls, Rolls::new(0, 0, 0)));
        }
    }

    pub fn into_choices(self) -> Choices {
        match self.method {
            Method::Planner(planner) => planner.into_choices(),
            Method::Adapting(rolls, _) | Method::Frozen(rolls) => {
                Choices::Listed { rolls, width: self.induction.width }
            }
        }
    }
}

impl<const N: usize> Induction<'_, N> {
    /// The total from which the mover holds, if a bust is worth at most `bust`.
    fn horizon(&self, ends: &EndValues<'_, N>, bust: f64) -> u32 {
        let mut beyond = ends.beyond.len() as u32 - 1;
        if self.uses_safe_lead && beyond > 0 {
            let (odds, known) = (self.odds.plain(), ends.forfeits(self.odds.plain()));
            let forfeits = known.lanes[0] + (odds.ending() - odds.bank() - known.exit) * bust;
            let needed =
                leads_needed(odds, ends.win.lanes[0], forfeits, ends.beyond, |lead| lead.lanes[0]);
            beyond = beyond.min(needed);
        }
        ends.row.len() as u32 + beyond - ends.own
    }

    /// Stores the best choices for this value of a bust, and the range in which they stay the best.
    #[inline(never)]
    fn choose(
        &mut self,
        start: &Game,
        row: usize,
        ends: &EndValues<'_, N>,
        bust: f64,
        rolls: &mut Rolls,
        valid: &mut BustRange,
    ) -> Result<Linear<N>> {
        let highest_bust = match self.uses_safe_lead && ends.beyond.len() > 1 {
            true => bust + BUST_ALLOWANCE * (ends.win.lanes[0] - bust).max(0.0),
            false => f64::MAX,
        };
        let (turn, horizon) =
            (row * self.width + ends.own as usize, self.horizon(ends, highest_bust));
        let mut range = BustRange::ALL.up_to(highest_bust);
        rolls.clear(turn);
        let value = self.value(start, ends, horizon, |choice, hold, roll| {
            let even = BreakEven::new(hold.lanes[0], roll.lanes[0], roll.exit, bust);
            range = range.narrowed(even);
            if !even.holds {
                rolls.insert(turn, choice);
            }
            even.holds
        });
        *valid = range;
        value
    }

    /// The value of the turn with the stored choices.
    #[cold]
    fn replay(
        &mut self,
        start: &Game,
        row: usize,
        ends: &EndValues<'_, N>,
        rolls: &Rolls,
    ) -> Result<Linear<N>> {
        let turn = row * self.width + ends.own as usize;
        let mut horizon = (ends.row.len() + ends.beyond.len() - 1) as u32 - ends.own;
        if self.uses_safe_lead {
            let last_roll = rolls.highest(turn).unwrap_or(0).max(start.first_choice());
            horizon = horizon.min(last_roll + self.odds.most_points() as u32);
        }
        self.value(start, ends, horizon, |choice, _, _| !rolls.contains(turn, choice))
    }

    #[inline(always)]
    fn value(
        &mut self,
        start: &Game,
        ends: &EndValues<'_, N>,
        horizon: u32,
        holds: impl FnMut(Choice, Linear<N>, Linear<N>) -> bool,
    ) -> Result<Linear<N>> {
        self.budget.spend(horizon as usize * self.odds.steps_per_total() * (N + 2))?;
        let forfeits = self.odds.forfeits();
        let values = (|index: usize| ends.of(&forfeits[index]), |total| ends.on(ends.own + total));
        roll_value(start, self.odds, horizon, values, &mut self.scratch, holds)
    }
}

#[test]
fn frozen_choices_are_followed_to_the_end_of_the_turn() {
    use crate::analysis::model::Value;

    // A die of three sides busts on 1. To end on a score is worth that score, up to 12.
    let start: Game = Game::new("sides=3 goal=4 win=round".parse().unwrap());
    let (model, budget) =
        (Model::of(start.rules()).unwrap().without_shortcuts(), Budget::share(1.0));
    let values: Vec<_> =
        (0..=12).map(|score| Value { lanes: [f64::from(score)], finish: 1.0 }).collect();
    let (row, beyond) = values.split_at(4);
    let ends = EndValues { own: 0, row, beyond, win: &values[12], loss: &values[0] };
    for uses_safe_lead in [false, true] {
        let mut player = BestPlayer::new(&model, &budget, (1, 4), 12, uses_safe_lead);
        player.start(&start, 0, &ends, || 0.0).unwrap();
        player.freeze();
        // It rolls below 5, where V(t) = (V(t + 2) + V(t + 3)) / 3.
        let value = player.start(&start, 0, &ends, || 0.0).unwrap().lanes[0];
        assert!((value - 61.0 / 27.0).abs() < 1e-12, "{value}");
    }
}
