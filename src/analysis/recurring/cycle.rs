//! A cycle: the turns of all seats at the same scores, each of which leads to the next
//! by a bust. For fixed choices they are linear equations. Best choices are found by
//! solving those and letting one seat respond, until nobody wants to.

use core::array;

use super::scores::Scores;
use super::store::Store;
use crate::analysis::model::{AnalysisError, Linear, Objective, Result, Value, row_of};
use crate::game::Game;
use crate::rules::{MAX_PLAYERS, Rules};

/// A cycle takes a handful of responses, unless they go round for ever.
const MAX_RESPONSES: usize = 200;
/// How many more responses are compared to find the one with the least regret.
const COMPARED_RESPONSES: usize = 40;
/// A result is trusted only if P(some turn ends otherwise than by a bust) is at least
/// this many times the probability that was truncated.
pub const TRUNCATION_MARGIN: f64 = 1e17;

/// How far a solution falls short of being exact. Each figure is the worst of any cycle.
#[derive(Clone, Copy, Default)]
pub struct Shortfall {
    /// The probability that was truncated.
    pub truncated: f64,
    /// The most that a seat could gain in one turn.
    pub regret: f64,
}

/// Which sweep a cycle is part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    First,
    /// The tables have the values of the sweep before.
    Later,
    /// Likewise, and best players keep the choices that they have.
    Frozen,
}

/// One seat's turn in a cycle.
struct Member<const N: usize> {
    start: Game,
    row: usize,
    value: Linear<N>,
    /// The value of a bust, given the present choices of all.
    bust: Value<N>,
}

/// Room for the work on one cycle after another.
pub struct Cycle<const N: usize> {
    members: [Member<N>; MAX_PLAYERS],
    /// How many members there are. If the seats share a table and the scores repeat, as in
    /// (5, 5), it is below the number of seats.
    turns: usize,
    truncated: f64,
}

impl<const N: usize> Cycle<N> {
    pub fn new(rules: Rules) -> Self {
        let member = |seat| {
            let start = Game::starting(rules, [0; MAX_PLAYERS], seat);
            Member { start, row: 0, value: Linear::BUST, bust: Value::ZERO }
        };
        Self { members: array::from_fn(member), turns: 0, truncated: 0.0 }
    }

    /// Moves to the first `turns` turns at these scores, and says whether the store covers them.
    #[inline]
    pub fn move_to(&mut self, store: &Store<'_, '_, N>, scores: &Scores, turns: usize) -> bool {
        let goal = store.model().rules().recurring_scores();
        self.turns = turns;
        self.members[..turns].iter_mut().enumerate().all(|(seat, member)| {
            member.start.set_scores(scores);
            let row = row_of(member.start.scores(), seat, goal);
            row.inspect(|&row| member.row = row)
                .is_some_and(|row| store.covers(seat, row, scores[seat]))
        })
    }

    /// Solves the cycle. The choices are then in the store, and the values in `busts`.
    #[inline]
    pub fn solve(&mut self, store: &mut Store<'_, '_, N>, pass: Pass) -> Result<Shortfall> {
        self.truncated = 0.0;
        for member in &mut self.members[..self.turns] {
            let (value, truncated) =
                store.first_value(&member.start, member.row, pass != Pass::First)?;
            member.value = value;
            self.truncated += truncated;
        }
        self.find_busts(store)?;
        let regret = match pass {
            Pass::Frozen => self.regret(store)?,
            _ if self.find_equilibrium(store)? => 0.0,
            _ => self.compromise(store)?,
        };
        Ok(Shortfall { truncated: self.truncated, regret })
    }

    /// The start of each turn, its row, and the value of its bust.
    #[inline]
    pub fn busts(&self) -> impl Iterator<Item = (&Game, usize, Value<N>)> {
        self.members[..self.turns].iter().map(|member| (&member.start, member.row, member.bust))
    }

    /// Solves `V[i] = value[i] + (1 - exit[i]) * V[i + 1]`, where `V[i + 1]` is seat `i`'s bust.
    #[inline]
    fn find_busts(&mut self, store: &Store<'_, '_, N>) -> Result<()> {
        let objective: &Objective = store.objective();
        let members = &mut self.members[..self.turns];
        // Substituting backwards once round the table leaves `V[0]` in terms of itself.
        let mut seat = members.len() - 1;
        let mut round = members[seat].value;
        for _ in 1..store.model().rules().players() {
            seat = if seat == 0 { members.len() - 1 } else { seat - 1 };
            round.lanes = objective.handed_back(round.lanes);
            round = members[seat].value + round * (1.0 - members[seat].value.exit);
        }
        if round.exit <= self.truncated * TRUNCATION_MARGIN {
            return Err(AnalysisError::Endless);
        }
        let mut next = round.fixed_point();
        for member in members.iter_mut().rev() {
            member.bust = Value { lanes: objective.handed_back(next.lanes), ..next };
            next = member.value.at(member.bust);
        }
        Ok(())
    }

    /// Gives `seat` the best choices for this value of a bust, and says whether they are new.
    #[inline]
    fn respond(&mut self, store: &mut Store<'_, '_, N>, seat: usize, bust: f64) -> Result<bool> {
        let member = &mut self.members[seat];
        let Some(value) = store.respond(&member.start, member.row, bust)? else { return Ok(false) };
        member.value = value;
        self.find_busts(store).map(|()| true)
    }

    /// Lets the seats respond until none gains by it, and says whether that came about.
    #[inline]
    fn find_equilibrium(&mut self, store: &mut Store<'_, '_, N>) -> Result<bool> {
        let (mut seat, mut unchanged) = (0, 0);
        for _ in 0..MAX_RESPONSES {
            let changed = self.respond(store, seat, self.members[seat].bust.lanes[0])?;
            unchanged = if changed { 0 } else { unchanged + 1 };
            if unchanged == self.turns {
                return Ok(true);
            }
            // Of two seats, the second responds only once the first changes nothing. That order
            // (Hoffman and Karp's) cannot go round for ever.
            let restart = seat + 1 == self.turns || (changed && self.turns == 2);
            seat = if restart { 0 } else { seat + 1 };
        }
        Ok(false)
    }

    /// Where the responses go round for ever, keeps the choices with the least regret, and
    /// returns that.
    #[cold]
    fn compromise(&mut self, store: &mut Store<'_, '_, N>) -> Result<f64> {
        if store.model().rules().players() <= 2 {
            return Err(AnalysisError::Unsettled);
        }
        // A seat's choices follow from the value of a bust that it last responded to.
        let (mut assumed, mut best) = ([0.0; MAX_PLAYERS], (f64::MAX, [0.0; MAX_PLAYERS]));
        for count in 0..self.turns + COMPARED_RESPONSES {
            let seat = count % self.turns;
            assumed[seat] = self.members[seat].bust.lanes[0];
            self.respond(store, seat, assumed[seat])?;
            let regret = self.regret(store)?;
            if count >= self.turns && regret < best.0 {
                best = (regret, assumed);
            }
        }
        for (seat, &bust) in best.1.iter().enumerate().take(self.turns) {
            self.respond(store, seat, bust)?;
        }
        self.regret(store)
    }

    /// The most that a seat would gain by playing its turn otherwise.
    #[cold]
    fn regret(&self, store: &Store<'_, '_, N>) -> Result<f64> {
        let mut most = 0.0_f64;
        for Member { start, row, value, bust } in &self.members[..self.turns] {
            if let Some(best) = store.best_value(start, *row, bust.lanes[0])? {
                most = most.max(best - value.at(*bust).lanes[0]);
            }
        }
        Ok(most)
    }
}
