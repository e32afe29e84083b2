//! A cycle: the turns of all seats at the same scores, each of which leads to the next
//! by a bust. For fixed choices they are linear equations. Best choices are found by
//! solving those and letting one seat respond, until nobody wants to.

use super::backward::horizon;
use super::error::{AnalysisError, Result};
use super::limits::STEPS_TO_START_TURN;
use super::players::{Mode, Player, Slot};
use super::sweep::{Scores, Sweep};
use super::table::row_of;
use super::value::{BustRange, Linear, Value};
use crate::game::Game;
use crate::rules::MAX_PLAYERS;

/// A cycle takes a handful of responses, unless they go round for ever.
const MAX_RESPONSES: usize = 200;
/// How many more responses are compared to find the one with the least regret.
const COMPARED_RESPONSES: usize = 40;
/// A result is trusted only if P(some turn ends otherwise than by a bust) is at least
/// this many times the probability that was truncated.
pub(super) const TRUNCATION_MARGIN: f64 = 1e17;

/// One seat's turn in a cycle.
#[derive(Clone, Copy)]
struct Member<const N: usize> {
    row: usize,
    value: Linear<N>,
    /// The value of a bust, given the present choices of all.
    bust: Value<N>,
    /// The value of a bust, to the mover, for which the choices were made.
    planned_for: f64,
    /// Where those choices stay the best. The planner keeps track of that itself.
    valid: BustRange,
}

pub(super) struct Cycle<const N: usize> {
    scores: Scores,
    members: [Member<N>; MAX_PLAYERS],
    /// How many members there are. If the scores repeat, as in (5, 5), it is below the
    /// number of seats.
    turns: usize,
    truncated: f64,
}

impl<const N: usize> Cycle<N> {
    pub fn new() -> Self {
        let (value, bust, valid) = (Linear::BUST, Value::ZERO, BustRange::ALL);
        let member = Member { row: 0, value, bust, planned_for: 0.0, valid };
        Self { scores: [0; MAX_PLAYERS], members: [member; MAX_PLAYERS], turns: 0, truncated: 0.0 }
    }

    /// Solves the cycle at these scores, and stores the value of each seat's bust.
    #[inline]
    pub fn solve(&mut self, sweep: &mut Sweep<'_, N>, scores: &Scores, turns: usize) -> Result<()> {
        sweep.players.budget.spend(turns * STEPS_TO_START_TURN)?;
        (self.scores, self.turns, self.truncated) = (*scores, turns, 0.0);
        for seat in 0..turns {
            let row = row_of(&scores[..sweep.rules.players()], seat, sweep.goal);
            self.members[seat].row = row.unwrap_or_default();
            if self.cell(sweep, seat).lanes[0].is_nan() {
                return Ok(());
            }
            self.start(sweep, seat)?;
        }
        sweep.truncated = sweep.truncated.max(self.truncated);
        self.find_busts(sweep)?;
        if sweep.frozen {
            sweep.regret = sweep.regret.max(self.regret(sweep)?);
        } else if !self.find_equilibrium(sweep)? {
            self.compromise(sweep)?;
        }
        for seat in 0..turns {
            *self.cell(sweep, seat) = self.members[seat].bust;
        }
        Ok(())
    }

    #[inline]
    fn cell<'s>(&self, sweep: &'s mut Sweep<'_, N>, seat: usize) -> &'s mut Value<N> {
        let table = &mut sweep.tables[sweep.players.index_of(seat)];
        &mut table.cells[self.members[seat].row * table.width + self.scores[seat] as usize]
    }

    /// Solves `V[i] = value[i] + (1 - exit[i]) * V[i + 1]`, where `V[i + 1]` is seat `i`'s bust.
    #[inline]
    fn find_busts(&mut self, sweep: &Sweep<'_, N>) -> Result<()> {
        let objective = &sweep.players.objective;
        let members = &mut self.members[..self.turns];
        // Substituting backwards once round the table leaves `V[0]` in terms of itself.
        let mut seat = members.len() - 1;
        let mut round = members[seat].value;
        for _ in 1..objective.players {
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

    /// Lets the seats respond until none gains by it, and says whether that came about.
    #[inline]
    fn find_equilibrium(&mut self, sweep: &mut Sweep<'_, N>) -> Result<bool> {
        let (mut seat, mut unchanged) = (0, 0);
        for _ in 0..MAX_RESPONSES {
            let changed = self.respond(sweep, seat, self.own_bust(sweep, seat))?;
            unchanged = if changed { 0 } else { unchanged + 1 };
            if unchanged == self.turns {
                return Ok(true);
            }
            if changed {
                self.find_busts(sweep)?;
            }
            // Of two seats, the second responds only once the first changes nothing. That order
            // (Hoffman and Karp's) cannot go round for ever.
            let restart = seat + 1 == self.turns || (changed && self.turns == 2);
            seat = if restart { 0 } else { seat + 1 };
        }
        Ok(false)
    }

    /// Where the responses go round for ever, keeps the choices with the least regret.
    #[cold]
    fn compromise(&mut self, sweep: &mut Sweep<'_, N>) -> Result<()> {
        if sweep.rules.players() <= 2 {
            return Err(AnalysisError::Unsettled);
        }
        // From here on, each seat's choices can be restored from its `planned_for`.
        for seat in 0..self.turns {
            self.respond(sweep, seat, self.own_bust(sweep, seat))?;
        }
        let (mut least, mut kept) = (f64::MAX, self.members);
        for seat in (0..self.turns).cycle().take(COMPARED_RESPONSES) {
            self.respond(sweep, seat, self.own_bust(sweep, seat))?;
            self.find_busts(sweep)?;
            let regret = self.regret(sweep)?;
            if regret < least {
                (least, kept) = (regret, self.members);
            }
        }
        for (seat, Member { row, planned_for, .. }) in kept.into_iter().enumerate().take(self.turns)
        {
            self.respond(sweep, seat, planned_for)?;
            sweep.compromises.push((row * sweep.goal + self.scores[seat] as usize, planned_for));
        }
        sweep.regret = sweep.regret.max(least);
        self.find_busts(sweep)
    }

    /// The most that a seat gains by responding for one turn. The choices stay as they are.
    fn regret(&mut self, sweep: &mut Sweep<'_, N>) -> Result<f64> {
        let (objective, mut most) = (sweep.players.objective, 0.0_f64);
        for seat in 0..self.turns {
            let old = self.members[seat];
            self.respond(sweep, seat, self.own_bust(sweep, seat))?;
            let [before, after] = [old.value, self.members[seat].value].map(|turn| {
                objective.read(&turn.at(old.bust).lanes, objective.lane_of(seat, seat))
            });
            most = most.max(after - before);
            if !sweep.frozen {
                self.respond(sweep, seat, old.planned_for)?;
            }
            self.members[seat] = old;
        }
        Ok(most)
    }

    #[inline]
    fn own_bust(&self, sweep: &Sweep<'_, N>, seat: usize) -> f64 {
        sweep.players.own(&self.members[seat].bust.lanes, seat)
    }

    /// Gives `seat` its first choices.
    #[inline]
    fn start(&mut self, sweep: &mut Sweep<'_, N>, seat: usize) -> Result<()> {
        let (index, own) = (sweep.players.index_of(seat), self.scores[seat] as usize);
        let member = &mut self.members[seat];
        let row = sweep.tables[index].row(member.row);
        match &mut sweep.players.seats[index] {
            Player::Planned(planner) => {
                member.value = planner.start(member.row, own, row)?;
            }
            Player::Given(_) => {
                let start = Game::starting(sweep.rules, self.scores, seat);
                let (value, truncated) = sweep.players.follow(&start, row)?;
                if value.lanes[0].is_nan() {
                    // The turn has ended on scores that it did not come to when they were pruned.
                    return Err(AnalysisError::Impure);
                }
                member.value = value;
                self.truncated += truncated;
            }
            Player::Best => {
                // The guess is from the last sweep, or else extrapolated from the higher scores.
                let read = |value: &Value<N>| sweep.players.own(&value.lanes, seat);
                let guess = match &row[own..] {
                    [old, next, after, ..] if old.finish == 0.0 => {
                        read(next).min(2.0 * read(next) - read(after))
                    }
                    old => read(&old[0]),
                };
                self.value_best_turn(
                    sweep,
                    seat,
                    guess,
                    if sweep.frozen { Mode::Replay } else { Mode::Store },
                )?;
            }
        }
        Ok(())
    }

    /// Gives `seat` the best choices for this value of a bust, and says whether they are new.
    #[inline]
    fn respond(&mut self, sweep: &mut Sweep<'_, N>, seat: usize, bust: f64) -> Result<bool> {
        let (index, own) = (sweep.players.index_of(seat), self.scores[seat] as usize);
        let member = &mut self.members[seat];
        member.planned_for = bust;
        match &mut sweep.players.seats[index] {
            Player::Planned(planner) if !planner.is_best(member.row, own, bust) => {
                let ends = sweep.tables[index].row(member.row);
                member.value = planner.improve(member.row, own, ends, bust)?;
                Ok(true)
            }
            Player::Best if sweep.frozen || !member.valid.contains(bust) => {
                let mode = if sweep.frozen { Mode::Try } else { Mode::Store };
                self.value_best_turn(sweep, seat, bust, mode).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// Values the turn of a `Player::Best` for this value of a bust.
    #[inline(never)]
    fn value_best_turn(
        &mut self,
        sweep: &mut Sweep<'_, N>,
        seat: usize,
        bust: f64,
        mode: Mode,
    ) -> Result<()> {
        let (index, own) = (sweep.players.index_of(seat), self.scores[seat] as usize);
        let (member, choices) = (&mut self.members[seat], &mut sweep.choices[index]);
        let slot = Slot { choices, turn: member.row * sweep.goal + own, mode };
        let (start, row) =
            (Game::starting(sweep.rules, self.scores, seat), sweep.tables[index].row(member.row));
        let (mut horizon, mut highest_bust) =
            (horizon(&start, sweep.players.reduction.overshoot), f64::MAX);
        if row.len() > sweep.goal {
            horizon = horizon.min((row.len() - own) as u32);
            if sweep.shortcuts.safe_lead && mode != Mode::Replay {
                let (safe, up_to) = sweep.players.safe_horizon(&start, row, bust)?;
                (horizon, highest_bust) = (horizon.min(safe), up_to);
            }
        }
        let (value, valid) = sweep.players.best_turn(&start, row, horizon, bust, slot)?;
        (member.value, member.valid) = (value, valid.up_to(highest_bust));
        Ok(())
    }
}
