//! Which scores a sweep visits, and in what order.

use alloc::vec;
use alloc::vec::Vec;

use crate::analysis::model::{Budget, Model, Result, Table, row_of, steps};
use crate::analysis::turn::Follower;
use crate::game::Game;
use crate::rules::{MAX_PLAYERS, Rules};

pub type Scores = [u32; MAX_PLAYERS];

/// How many rows a table of these rules has: one for each set of rivals' scores.
pub fn rows(rules: &Rules) -> usize {
    rules.recurring_scores().pow(rules.players() as u32 - 1)
}

/// The start of `seat`'s turn, with a score of 0, against the rivals of this row.
pub fn start_of_row(rules: &Rules, seat: usize, mut row: usize) -> Game {
    let (players, goal, mut scores) = (rules.players(), rules.recurring_scores(), [0; MAX_PLAYERS]);
    for after in (1..players).rev() {
        scores[(seat + after) % players] = (row % goal) as u32;
        row /= goal;
    }
    Game::starting(*rules, scores, seat)
}

/// Steps to the next scores in falling lexicographic order, and says whether there are any.
/// If `lowest_first`, it leaves out those in which some seat has less than the first.
#[inline]
pub fn step_down(scores: &mut [u32], highest: u32, lowest_first: bool) -> bool {
    let (mut seat, floor) = (scores.len() - 1, if lowest_first { scores[0] } else { 0 });
    while seat > 0 && scores[seat] == floor {
        scores[seat] = highest;
        seat -= 1;
    }
    scores[seat].checked_sub(1).map(|lower| scores[seat] = lower).is_some()
}

/// How many different turns the rotations of `scores` are. It is `None` unless this is
/// the lowest of them, at which a sweep solves them all.
#[inline]
pub fn distinct_rotations(scores: &[u32]) -> Option<usize> {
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

/// The scores that given bots can come to from the start. A sweep may leave out the
/// others, so that what they would do there costs no time and causes no error.
pub struct Reachable(Vec<Table<bool>>);

impl Reachable {
    pub fn find(model: &Model, followers: &mut [Follower<'_>], budget: &Budget) -> Result<Self> {
        let (rules, goal) = (*model.rules(), model.rules().recurring_scores());
        let mut found = Self(vec![Table::new(rows(&rules), goal, false); rules.players()]);
        let mut pending = Vec::new();
        found.add(&[0; MAX_PLAYERS], goal, &mut pending);
        while let Some(scores) = pending.pop() {
            for (seat, follower) in followers.iter_mut().enumerate() {
                let start = Game::starting(rules, scores, seat);
                let Some(row) = row_of(start.scores(), seat, goal) else { continue };
                budget.spend(steps::START_TURN)?;
                follower.follow(&start)?.visit(&start, budget, |end| {
                    let is_new =
                        |&score: &u32| found.row(seat, row).get(score as usize) == Some(&false);
                    if let Some(score) = end.score(scores[seat]).filter(is_new) {
                        let mut next = scores;
                        next[seat] = score;
                        found.add(&next, goal, &mut pending);
                    }
                    Ok(())
                })?;
            }
        }
        Ok(found)
    }

    fn add(&mut self, scores: &Scores, goal: usize, pending: &mut Vec<Scores>) {
        let players = self.0.len();
        for (seat, table) in self.0.iter_mut().enumerate() {
            let Some(row) = row_of(&scores[..players], seat, goal) else { return };
            table.row_mut(row)[scores[seat] as usize] = true;
        }
        pending.push(*scores);
    }

    /// Whether each of `seat`'s scores can come up against the rivals of this row.
    #[inline]
    pub fn row(&self, seat: usize, row: usize) -> &[bool] {
        self.0[seat].row(row)
    }
}
