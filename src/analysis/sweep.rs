//! One sweep over all scores below the goal, from high to low.
//!
//! Without a wipe, scores never fall. So when the sweep comes to some scores, every end
//! of a turn has a known value except a bust, which `cycle.rs` deals with.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::cycle::Cycle;
use super::error::Result;
use super::limits::{STEPS_TO_START_TURN, STEPS_TO_VALUE_END};
use super::players::{Player, Players, known_end};
use super::shortcuts::Shortcuts;
use super::table::{Choices, Table, row_of, rows};
use super::value::Value;
use super::wipes;
use crate::game::Game;
use crate::rules::{Effect, MAX_PLAYERS, Phase, Rules};

pub(super) type Scores = [u32; MAX_PLAYERS];

pub(super) struct Sweep<'a, const N: usize> {
    pub rules: Rules,
    pub shortcuts: Shortcuts,
    pub goal: usize,
    pub players: Players<'a, N>,
    /// One for each of `players.seats`. Scores that are left out have the value NaN.
    pub tables: Vec<Table<Value<N>>>,
    /// Likewise, by row and then own score. Only those of a `Player::Best` are used.
    pub choices: Vec<Choices>,
    /// The most probability that was truncated in any one cycle.
    pub truncated: f64,
    /// The most that a seat could gain in one turn, in the latest sweep.
    pub regret: f64,
    /// Where no equilibrium was found: the cell, and the value of a bust that its choices assume.
    pub compromises: Vec<(usize, f64)>,
    /// Whether best players keep the choices that they have.
    pub frozen: bool,
}

impl<'a, const N: usize> Sweep<'a, N> {
    pub fn new(rules: Rules, shortcuts: Shortcuts, players: Players<'a, N>) -> Self {
        let goal = rules.recurring_scores();
        let room = |(seat, player): (usize, &Player<'_, N>)| {
            let is_best = matches!(player, Player::Best);
            let can_win = Game::starting(rules, [0; MAX_PLAYERS], seat).winning_total().is_some();
            let past_goal = if is_best && !can_win { players.reduction.tabled + 1 } else { 0 };
            let width = goal + past_goal as usize;
            let turns = if is_best { rows(rules) * goal } else { 0 };
            let table = Table { width, cells: vec![Value::ZERO; rows(rules) * width] };
            (table, Choices::new(turns, width, players.odds.phases))
        };
        let (tables, choices) = players.seats.iter().enumerate().map(room).unzip();
        let (truncated, regret, compromises, frozen) = Default::default();
        Self {
            rules,
            shortcuts,
            goal,
            players,
            tables,
            choices,
            truncated,
            regret,
            compromises,
            frozen,
        }
    }

    /// Fills the tables, with as many sweeps as it takes.
    pub fn solve(&mut self, progress: &dyn Fn(f64)) -> Result<()> {
        self.fill_past_goal()?;
        // Where no scores recur there is nothing to sweep, and any seat may start.
        for seat in (0..self.tables.len()).take_while(|_| self.goal == 0) {
            if let Player::Best = self.players.seats[seat] {
                self.players.last_turn(&Game::starting(self.rules, [0; MAX_PLAYERS], seat))?;
            }
        }
        if self.players.odds.has_wipes() {
            wipes::converge(self, progress)
        } else {
            self.run(progress)
        }
    }

    /// Values the scores past the goal, which a best player has to weigh in every turn.
    fn fill_past_goal(&mut self) -> Result<()> {
        let (rules, goal) = (self.rules, self.goal);
        if self.tables.iter().all(|table| table.width == goal) {
            return Ok(());
        }
        self.for_all_scores(false, |Self { tables, players, .. }, scores| {
            for (seat, table) in tables
                .iter_mut()
                .enumerate()
                .filter(|(seat, table)| scores[*seat] == 0 && table.width > goal)
            {
                let mut at = Game::starting(rules, *scores, seat);
                let row = row_of(at.scores(), seat, goal).unwrap_or_default();
                // Where a row is cut short, the last rounds that stand for the others are
                // still worked out to the overshoot, so that any position can be asked about.
                at.set_turn(goal as u32, Phase::Free);
                let mut next = at;
                next.end_turn(Effect::Bank);
                let stands_for_others = players.reduction.apply(&next) == next;
                let end = if stands_for_others {
                    goal + players.reduction.overshoot as usize + 1
                } else {
                    table.width
                };
                for score in goal..end {
                    at.set_turn(score as u32, Phase::Free);
                    let value =
                        match known_end(&players.objective, &at, Effect::Bank, &table.cells[..0]) {
                            Some(value) => value,
                            None => players.end_in_last_round(at, Effect::Bank)?,
                        };
                    if score < table.width {
                        table.cells[row * table.width + score] = value.at(Value::ZERO);
                    }
                }
            }
            Ok(())
        })
    }

    /// Changes the offset of one lane, and every stored value to match.
    pub fn raise_offset(&mut self, lane: usize, by: f64) {
        self.players.objective.offset[lane] += by;
        let cells = self.tables.iter_mut().flat_map(|table| &mut table.cells);
        let last_round = &mut self.players.last_round_values;
        cells.chain(last_round).for_each(|value| value.lanes[lane] -= by);
    }

    /// Calls `visit` with all scores below the goal, in falling lexicographic order. If
    /// `lowest_first`, it leaves out those in which some seat has less than the first.
    #[inline]
    fn for_all_scores(
        &mut self,
        lowest_first: bool,
        mut visit: impl FnMut(&mut Self, &Scores) -> Result<()>,
    ) -> Result<()> {
        let Some(highest) = (self.goal as u32).checked_sub(1) else { return Ok(()) };
        let (mut scores, last) = ([0; MAX_PLAYERS], self.rules.players() - 1);
        scores[..=last].fill(highest);
        loop {
            visit(self, &scores)?;
            let (mut seat, floor) = (last, if lowest_first { scores[0] } else { 0 });
            while seat > 0 && scores[seat] == floor {
                scores[seat] = highest;
                seat -= 1;
            }
            let Some(lower) = scores[seat].checked_sub(1) else { return Ok(()) };
            scores[seat] = lower;
        }
    }

    /// One sweep, which takes the present values after a wipe as given.
    pub fn run(&mut self, progress: &dyn Fn(f64)) -> Result<()> {
        let players = self.rules.players();
        let mut cycle = Cycle::new();
        (self.regret, self.compromises) = (0.0, Vec::new());
        let objective = &self.players.objective;
        for (seat, player) in self.players.seats.iter_mut().enumerate() {
            if let Player::Planned(planner) = player {
                let winners = [seat, (seat + 1) % players];
                let [win, loss] = winners.map(|winner| objective.payoff(winner, seat));
                planner.set_payoffs(win, loss);
            }
        }
        let (rotates, mut first_score) = (objective.rotates(), self.goal as u32);
        self.for_all_scores(rotates, |sweep, scores| {
            if mem::replace(&mut first_score, scores[0]) != scores[0] {
                let done = 1.0 - f64::from(scores[0] + 1) / sweep.goal as f64;
                progress(done * done);
            }
            let turns =
                if rotates { distinct_rotations(&scores[..players]) } else { Some(players) };
            turns.map_or(Ok(()), |turns| cycle.solve(sweep, scores, turns))
        })?;
        progress(1.0);
        Ok(())
    }

    /// Leaves out the scores that given players never come to from the start, so that
    /// what they would do there costs no time and causes no error.
    pub fn prune(&mut self) -> Result<()> {
        let (rules, goal) = (self.rules, self.goal);
        let left_out = Value { lanes: [f64::NAN; N], finish: 0.0 };
        self.tables.iter_mut().for_each(|table| table.cells.fill(left_out));
        let mut pending: Vec<Scores> = Vec::new();
        let mut reach = |scores: Scores, pending: &mut Vec<Scores>| {
            for (seat, table) in self.tables.iter_mut().enumerate() {
                let Some(row) = row_of(&scores[..rules.players()], seat, goal) else { return };
                let cell = &mut table.cells[row * goal + scores[seat] as usize];
                if !mem::replace(cell, Value::ZERO).lanes[0].is_nan() {
                    return;
                }
            }
            pending.push(scores);
        };
        reach([0; MAX_PLAYERS], &mut pending);
        while let Some(scores) = pending.pop() {
            for (seat, player) in self.players.seats.iter_mut().enumerate() {
                let Player::Given(follower) = player else { continue };
                let start = Game::starting(rules, scores, seat);
                let visited = follower.follow(&start)?.visit(&start, |at, effect, _| {
                    let (end, mut next) = (at.turn_end(effect), scores);
                    next[seat] = end.score;
                    if end.winner.is_none() {
                        reach(next, &mut pending);
                    }
                });
                self.players.budget.spend(STEPS_TO_START_TURN + STEPS_TO_VALUE_END * visited)?;
            }
        }
        Ok(())
    }
}

/// How many different turns the rotations of `scores` are. It is `None` unless this is
/// the lowest of them, at which the sweep solves them all.
#[inline]
fn distinct_rotations(scores: &[u32]) -> Option<usize> {
    for shift in (1..scores.len()).filter(|&shift| scores[shift] <= scores[0]) {
        let rotated = scores[shift..].iter().chain(&scores[..shift]);
        match rotated.zip(scores).find(|(rotated, score)| rotated != score) {
            Some((rotated, score)) if rotated < score => return None,
            Some(_) => {}
            None => return Some(shift),
        }
    }
    Some(scores.len())
}
