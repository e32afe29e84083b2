//! The value of one turn, for each kind of player.
//!
//! A turn can end in a last round, whose positions are in no table. They never recur,
//! so they are valued by recursion and remembered.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem;

use super::backward::{horizon, roll_value};
use super::error::{AnalysisError, Result};
use super::forward::Follower;
use super::limits::{Budget, MAX_LAST_ROUND_TURNS, STEPS_TO_LOOK_UP, STEPS_TO_VALUE_END};
use super::objective::Objective;
use super::odds::Odds;
use super::planner::Planner;
use super::table::Choices;
use super::value::{BreakEven, BustRange, Linear, Value};
use crate::game::{Game, StartKey};
use crate::rules::Effect;

pub(super) enum Player<'a, const N: usize> {
    /// Follows a strategy.
    Given(Follower<'a>),
    /// Plays its best, by the general path.
    Best,
    /// Plays its best, by the fast path.
    Planned(Planner<'a, N>),
}

/// How the positions of a last round are cut down to a finite number.
#[derive(Clone, Copy, Default)]
pub(super) struct Reduction {
    /// A gain that one turn all but never makes. It is 0 if no best player needs one.
    pub overshoot: u32,
    /// How far past the goal a best player's rows go: the overshoot, or less to save memory.
    pub tabled: u32,
    /// Whether a higher lead is known to be no worse.
    pub leads_are_ordered: bool,
    /// Whether equivalent positions are merged, which a given strategy might notice.
    pub merges: bool,
}

impl Reduction {
    /// The position that stands for the start of `game`'s turn.
    pub fn apply(self, game: &Game) -> Game {
        let start = if self.merges { game.turn_start().simplified() } else { game.turn_start() };
        let cap = game.rules().recurring_scores() as u32 + self.overshoot;
        if self.overshoot > 0 { start.capped(cap) } else { start }
    }
}

/// The turns of the last round that have been worked out.
#[derive(Clone, Default)]
pub(super) struct LastRound {
    /// The number of each turn.
    pub numbers: BTreeMap<StartKey, usize>,
    /// By number. Those of a given player are empty.
    pub choices: Vec<Choices>,
}

/// Where the choices of a turn are kept, and what is done with them.
pub(super) struct Slot<'a> {
    pub choices: &'a mut Choices,
    /// Which of the turns in `choices` it is.
    pub turn: usize,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Make the best choices and store them.
    Store,
    /// Make the best choices, but keep the stored ones.
    Try,
    /// Make the stored choices.
    Replay,
}

pub(super) struct Players<'a, const N: usize> {
    /// One for each seat, or one for all.
    pub seats: Vec<Player<'a, N>>,
    pub objective: Objective<N>,
    pub reduction: Reduction,
    pub last_round: LastRound,
    /// The value at the start of each of those turns.
    pub last_round_values: Vec<Value<N>>,
    pub odds: &'a Odds,
    pub budget: &'a Budget,
    scratch: Vec<Linear<N>>,
    /// How many turns of the last round are being worked out: at most one for each seat.
    depth: usize,
}

impl<'a, const N: usize> Players<'a, N> {
    pub fn new(
        seats: Vec<Player<'a, N>>,
        objective: Objective<N>,
        reduction: Reduction,
        odds: &'a Odds,
        budget: &'a Budget,
    ) -> Self {
        let (last_round, last_round_values, scratch, depth) = Default::default();
        Self {
            seats,
            objective,
            reduction,
            last_round,
            last_round_values,
            odds,
            budget,
            scratch,
            depth,
        }
    }

    /// The place of `seat` in `seats`, and in any other list with one entry for each of those.
    #[inline]
    pub fn index_of(&self, seat: usize) -> usize {
        if self.seats.len() == 1 { 0 } else { seat }
    }

    /// The lane of `seat` in a value of its own turn.
    #[inline]
    pub fn own(&self, lanes: &[f64; N], seat: usize) -> f64 {
        self.objective.read(lanes, self.objective.lane_of(seat, seat))
    }

    /// The value of a given player's turn, and the probability that was truncated.
    #[inline(never)]
    pub fn follow(&mut self, game: &Game, row: impl Row<N>) -> Result<(Linear<N>, f64)> {
        let index = self.index_of(game.turn().seat());
        let Player::Given(follower) = &mut self.seats[index] else {
            return Ok((Linear::BUST, 0.0));
        };
        let ends = follower.follow(game)?;
        let (mut turn, truncated, mut elsewhere) = (Linear::BUST, ends.truncated, Vec::new());
        let visited = ends.visit(game, |at, effect, chance| {
            match known_end(&self.objective, at, effect, row) {
                Some(value) => turn = turn + value * chance,
                None => elsewhere.push((at.turn().total(), effect, chance)),
            }
        });
        self.budget.spend(visited * STEPS_TO_VALUE_END)?;
        for (total, effect, chance) in elsewhere {
            let mut at = *game;
            at.set_turn(total, game.phase());
            turn = turn + self.end_in_last_round(at, effect)? * chance;
        }
        Ok((self.objective.charged(turn), truncated))
    }

    /// The value of a turn with the best choices for this value of a bust, and the
    /// range in which they stay the best.
    #[inline(never)]
    pub fn best_turn(
        &mut self,
        start: &Game,
        row: &[Value<N>],
        horizon: u32,
        bust: f64,
        Slot { choices, turn, mode }: Slot<'_>,
    ) -> Result<(Linear<N>, BustRange)> {
        if mode == Mode::Store {
            choices.clear(turn);
        }
        let (objective, odds, mover) = (self.objective, self.odds, start.turn().seat());
        let own = objective.lane_of(mover, mover);
        self.budget.spend(horizon as usize * odds.steps_per_total() * (N + 5))?;
        let (mut scratch, mut valid) = (mem::take(&mut self.scratch), BustRange::ALL);
        let value = roll_value(
            start,
            odds,
            horizon,
            &mut scratch,
            #[inline(always)]
            |at, effect| match known_end(&objective, at, effect, row) {
                Some(value) => Ok(value),
                None => self.end_in_last_round(*at, effect),
            },
            #[inline(always)]
            |at, hold, roll| {
                let (holding, rolling) =
                    (objective.read(&hold.lanes, own), objective.read(&roll.lanes, own));
                let even = BreakEven::new(holding, rolling, roll.exit, bust);
                valid = valid.narrowed(even);
                if mode == Mode::Store {
                    choices.record(turn, at, even.holds);
                }
                if mode == Mode::Replay { choices.holds(turn, at) } else { even.holds }
            },
        )?;
        self.scratch = scratch;
        Ok((objective.charged(value), valid))
    }

    /// The value of ending the turn with `effect`, where the game goes on outside the tables.
    #[cold]
    pub fn end_in_last_round(&mut self, mut game: Game, effect: Effect) -> Result<Linear<N>> {
        game.end_turn(effect);
        self.last_turn(&game).map(Linear::from)
    }

    /// The value at the start of a turn that is the mover's last.
    pub fn last_turn(&mut self, start: &Game) -> Result<Value<N>> {
        self.budget.spend(STEPS_TO_LOOK_UP)?;
        let start = self.reduction.apply(start);
        if let Some(&number) = self.last_round.numbers.get(&start.start_key()) {
            return Ok(self.last_round_values[number]);
        }
        self.depth += 1;
        if self.last_round_values.len() >= MAX_LAST_ROUND_TURNS
            || self.depth > self.objective.players
        {
            return Err(AnalysisError::TooLarge);
        }
        let (mut choices, no_row) = (Choices::default(), &[Value::ZERO; 0][..]);
        let turn = if let Player::Given(_) = self.seats[self.index_of(start.turn().seat())] {
            self.follow(&start, no_row)?.0
        } else {
            let mut horizon = horizon(&start, self.reduction.overshoot);
            if self.reduction.leads_are_ordered && start.winning_total().is_none() {
                horizon = self.safe_horizon_in_last_round(&start, horizon)?;
            }
            choices = Choices::new(1, horizon as usize, self.odds.phases);
            let slot = Slot { choices: &mut choices, turn: 0, mode: Mode::Store };
            self.best_turn(&start, no_row, horizon, 0.0, slot)?.0
        };
        self.depth -= 1;
        self.last_round.numbers.insert(start.start_key(), self.last_round_values.len());
        self.last_round.choices.push(choices);
        self.last_round_values.push(turn.at(Value::ZERO));
        Ok(turn.at(Value::ZERO))
    }
}

/// The values of ending a turn on each score that a table has.
pub(super) trait Row<const N: usize>: Copy {
    fn value(self, score: usize, own_score: usize) -> Option<Linear<N>>;
}

/// During a sweep, ending on the mover's own score is a bust, whose value is not yet known.
impl<const N: usize> Row<N> for &[Value<N>] {
    #[inline(always)]
    fn value(self, score: usize, own_score: usize) -> Option<Linear<N>> {
        self.get(score).map(|&end| if score == own_score { Linear::BUST } else { end.into() })
    }
}

/// Afterwards, all values are known.
impl Row<1> for &[f64] {
    fn value(self, score: usize, _: usize) -> Option<Linear<1>> {
        self.get(score).map(|&end| Value { lanes: [end], finish: 1.0 }.into())
    }
}

/// The value of ending the turn with `effect`, if that ends the game or `row` has it.
#[inline(always)]
pub(super) fn known_end<const N: usize>(
    objective: &Objective<N>,
    at: &Game,
    effect: Effect,
    row: impl Row<N>,
) -> Option<Linear<N>> {
    let end = at.turn_end(effect);
    match end.winner {
        Some(winner) => Some(objective.payoff(winner, at.turn().seat()).into()),
        None => row.value(end.score as usize, at.own_score() as usize),
    }
}
