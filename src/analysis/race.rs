//! One sweep over a race to a goal: every pair of scores, from high to low.

use alloc::vec;
use alloc::vec::Vec;

use super::error::AnalysisError;
use super::planner::Planner;
use super::turn::Turns;
use super::worth::{Banked, Line, Outlook};
use crate::game::Game;
use crate::rules::Rules;

/// A pair takes a handful; this is a guard against rounding.
const MAX_ROUNDS: usize = 200;
/// How much likelier than what was cut off an end must be, for the cut not to show.
pub(super) const CLEAR_OF_CUT: f64 = 1e17;

pub(super) enum Player<'a> {
    Best(Planner),
    /// A given strategy in a given seat.
    Fixed(&'a mut dyn Turns, usize),
}

impl Player<'_> {
    /// The decisions that were worked out: none, for a player who came with them.
    pub fn into_break_even(self) -> Vec<f64> {
        match self {
            Self::Best(planner) => planner.into_break_even(),
            Self::Fixed(..) => Vec::new(),
        }
    }
}

pub(super) struct Side<'a> {
    pub player: Player<'a>,
    /// By rival's score, then own score.
    pub banked: Vec<Banked>,
    /// The value of a win.
    pub win: f64,
}

pub(super) struct Race<'a> {
    rules: Rules,
    pub goal: usize,
    /// Two sides, or one that plays against itself.
    pub sides: Vec<Side<'a>>,
    /// Which pairs of scores can come up, if not all are wanted.
    reachable: Option<Vec<bool>>,
    /// The most that was cut off any one turn.
    pub cut: f64,
}

impl<'a> Race<'a> {
    pub fn new(rules: Rules, goal: usize, players: impl IntoIterator<Item = Player<'a>>) -> Self {
        let side = |player| Side { player, banked: vec![Banked::default(); goal * goal], win: 0.5 };
        Self {
            rules,
            goal,
            sides: players.into_iter().map(side).collect(),
            reachable: None,
            cut: 0.0,
        }
    }

    /// Leaves out the scores that two fixed players never come to, so that what
    /// they would do there costs no time and causes no error.
    pub fn prune(&mut self) -> Result<(), AnalysisError> {
        let goal = self.goal;
        let mut reachable = vec![false; goal * goal];
        reachable[0] = true;
        let mut pending = vec![[0, 0]];
        while let Some(scores) = pending.pop() {
            for (index, side) in self.sides.iter_mut().enumerate() {
                let Player::Fixed(turns, seat) = &mut side.player else { return Ok(()) };
                let own = scores[index];
                let ends = turns.ends(&Game::facing(self.rules, *seat, own, scores[1 - index]))?;
                let banked = ends.banks.iter().map(|&(total, _)| own + total as usize);
                let wiped = (ends.wipe > 0.0).then_some(0);
                for score in banked.take_while(|&score| score < goal).chain(wiped) {
                    let mut next = scores;
                    next[index] = score;
                    if !core::mem::replace(&mut reachable[next[0] * goal + next[1]], true) {
                        pending.push(next);
                    }
                }
            }
        }
        self.reachable = Some(reachable);
        Ok(())
    }

    /// Solves every pair, taking the present worth of a wipe as given.
    pub fn sweep(&mut self, progress: &dyn Fn(f64)) -> Result<(), AnalysisError> {
        let (goal, last) = (self.goal, self.sides.len() - 1);
        for first in (0..goal).rev() {
            // A side that plays itself meets each pair once.
            for second in (if last == 0 { first } else { 0 }..goal).rev() {
                let wanted =
                    self.reachable.as_ref().is_none_or(|pairs| pairs[first * goal + second]);
                let won = |side: usize| Banked { value: self.sides[side].win, finish: 1.0 };
                // Nothing leads to a pair that is not wanted, so any settled worth will do.
                let banked =
                    if wanted { self.solve_pair(first, second)? } else { [won(0), won(last)] };
                self.sides[0].banked[second * goal + first] = banked[0];
                self.sides[last].banked[first * goal + second] = banked[1];
            }
            let done = (goal - first) as f64 / goal as f64;
            progress(done * done);
        }
        Ok(())
    }

    /// What each side is left with by a bust at these scores.
    ///
    /// The second side changes its plan only when the first cannot improve on its
    /// own. That order (Hoffman and Karp's) cannot cycle, as changing both can.
    fn solve_pair(&mut self, first: usize, second: usize) -> Result<[Banked; 2], AnalysisError> {
        let (rules, goal, last) = (self.rules, self.goal, self.sides.len() - 1);
        let one_plan = last == 0 && first == second;
        let (mut a, cut_a) = self.sides[0].open(rules, goal, first, second)?;
        let (mut b, cut_b) = self.sides[last].open(rules, goal, second, first)?;
        self.cut = self.cut.max(cut_a + cut_b);
        for _ in 0..MAX_ROUNDS {
            if a.exit + b.exit <= (cut_a + cut_b) * CLEAR_OF_CUT {
                return Err(AnalysisError::Endless);
            }
            let banked = [b.handed_to(a), a.handed_to(b)];
            if let Some(line) = self.sides[0].improve(goal, first, second, banked[0].value)? {
                (a, b) = (line, if one_plan { line } else { b });
            } else if let Some(line) =
                self.sides[last].improve(goal, second, first, banked[1].value)?
            {
                b = line;
            } else {
                return Ok(banked);
            }
        }
        Err(AnalysisError::Unsettled)
    }

    /// The chance that the first side wins when it starts.
    pub fn starters_chance(&self) -> f64 {
        let second = &self.sides[self.sides.len() - 1];
        (second.win - second.banked[0].value).clamp(0.0, 1.0)
    }
}

impl Side<'_> {
    /// A first line for the turn at these scores, and the chance that it leaves out.
    #[inline]
    fn open(
        &mut self,
        rules: Rules,
        goal: usize,
        own: usize,
        rival: usize,
    ) -> Result<(Line, f64), AnalysisError> {
        let outlook = Outlook { banked: &self.banked[rival * goal..][..goal], win: self.win };
        match &mut self.player {
            Player::Best(planner) => Ok((planner.extend(own, rival, outlook), 0.0)),
            Player::Fixed(turns, seat) => {
                let ends = turns.ends(&Game::facing(rules, *seat, own, rival))?;
                Ok((outlook.line(own, ends), ends.cut))
            }
        }
    }

    #[inline]
    fn improve(
        &mut self,
        goal: usize,
        own: usize,
        rival: usize,
        bust: f64,
    ) -> Result<Option<Line>, AnalysisError> {
        let outlook = Outlook { banked: &self.banked[rival * goal..][..goal], win: self.win };
        match &mut self.player {
            Player::Best(planner) => planner.improve(own, rival, outlook, bust),
            Player::Fixed(..) => Ok(None),
        }
    }
}
