//! The size of a race or a duel.

use super::WORD_BYTES;
use crate::analysis::finite::{Book, Merging};
use crate::analysis::model::{AnalysisError, Budget, Model, Reach, Result, lanes_for};
use crate::analysis::recurring::USUAL_SWEEPS;
use crate::game::Game;
use crate::rules::{MAX_GOAL, MAX_PLAYERS, Rules};
use crate::strategy::Bot;

/// The highest goal with two or more players.
const MAX_SHARED_GOAL: usize = 1000;
const MAX_VALUE_BYTES: f64 = 125e6;
/// A job may take this many times its estimated steps.
const STEP_ALLOWANCE: f64 = 5.0;
/// About how many sweeps wipes take, with up to two players and with more.
const WIPE_SWEEPS: [f64; 2] = [USUAL_SWEEPS as f64, 3.0 * USUAL_SWEEPS as f64];
/// The fewest copies of the values after a wipe that the iteration keeps in memory.
const WIPE_LISTS: f64 = 20.0;
/// The share of the totals within reach that a turn of a last round values, at the least.
const LAST_TURN_SHARE: f64 = 0.25;

/// What a job is expected to take.
struct Size {
    reach: Option<Reach>,
    sweep_steps: f64,
    last_round_steps: f64,
    /// What the sweeps take. The rest is counted as it is needed.
    table_bytes: f64,
    last_round_bytes: f64,
}

impl Size {
    /// `seats` is the first of this many seatings. A seat without a bot plays its best.
    fn of(model: &Model, seats: &[Option<&dyn Bot>], seatings: usize) -> Result<Self> {
        let (rules, odds, shortcuts) = (model.rules(), model.odds(), model.shortcuts());
        let (players, goal) = (rules.players(), rules.recurring_scores());
        let best_players = seats.iter().filter(|seat| seat.is_none()).count();
        let has_last_round = Game::new(*rules).winning_total().is_none();
        let reach = (has_last_round && best_players > 0).then(|| odds.reach()).transpose()?;
        let (n, per_total) = (players as f64, odds.steps_per_total() as f64);
        let cells = power(goal, players);

        // Turns go on past the goal to a safe lead, or else as far as they can reach.
        let Reach { usual, rolled, most, .. } = reach.unwrap_or_default();
        let past_goal = if shortcuts.safe_lead && best_players == players { usual } else { most };
        let seats_past_goal = if shortcuts.rotation { n } else { n - 1.0 };
        let totals = goal as f64 + f64::from(past_goal) * seats_past_goal / n;
        // Each seat needs its own table, unless only the order of the seats matters.
        let shares_sweep = shortcuts.rotation && (best_players == players || !has_last_round);
        let tables = if shares_sweep || best_players == 0 { 1.0 } else { n };
        let sweeps = if rules.has_wipe() { WIPE_SWEEPS[usize::from(players > 2)] } else { 1.0 };

        let value_bytes = n * cells * WORD_BYTES * (lanes_for(players) + 1) as f64;
        let wipe_bytes = WIPE_LISTS * n * power(goal, players - 1) * WORD_BYTES * (n - 1.0);
        let listed_choices = match best_players {
            _ if shortcuts.planner => 0.0,
            0 | 1 => (best_players * seatings) as f64,
            _ => tables,
        };
        let choice_bytes = listed_choices
            * cells
            * f64::from(
                ((goal as u32 + rolled) * odds.choices_per_total()).next_multiple_of(u64::BITS)
                    / u8::BITS,
            );
        if (players > 1 && goal > MAX_SHARED_GOAL) || value_bytes > MAX_VALUE_BYTES {
            return Err(AnalysisError::TooLarge);
        }

        let merging = Merging::of(model, seats);
        let last_turns = reach.map_or(0.0, |reach| last_turns(rules, merging, reach));
        Ok(Self {
            reach,
            sweep_steps: tables * cells * totals * per_total * sweeps,
            last_round_steps: match best_players {
                0 => 0.0,
                1 => f64::from(most) * f64::from(most) * per_total,
                _ => last_turns * f64::from(most) * per_total * (n - 1.0) * LAST_TURN_SHARE,
            },
            // The values are copied once at the end.
            table_bytes: 2.0 * value_bytes
                + choice_bytes
                + wipe_bytes * f64::from(rules.has_wipe()),
            last_round_bytes: last_turns * Book::new(model, merging, reach).bytes_per_turn() as f64,
        })
    }

    fn fits(&self, budget: &Budget) -> bool {
        (self.sweep_steps + self.last_round_steps) * STEP_ALLOWANCE <= budget.steps_left() as f64
            && self.table_bytes + self.last_round_bytes <= budget.bytes_left() as f64
    }
}

/// How many different turns of the last round a best player in seat 0 can lead to.
fn last_turns(rules: &Rules, merging: Merging, reach: Reach) -> f64 {
    let (players, goal) = (rules.players(), rules.recurring_scores());
    let for_each_lead = (1..players).map(|done| match merging {
        // Any of the seats that are done may lead, and one of the others is 1 short of the goal.
        Merging::Leads | Merging::Rotations if goal > 0 => {
            done as f64 * (power(goal, players - done) - power(goal - 1, players - done))
        }
        Merging::Rotations | Merging::Leads | Merging::Losers => power(goal, players - done),
        Merging::None => power(goal, players - 1),
    });
    for_each_lead.sum::<f64>() * f64::from(reach.most + 2)
}

fn power(base: usize, exponent: usize) -> f64 {
    (0..exponent).map(|_| base as f64).product()
}

/// Refuses a job that cannot fit in `budget`, and otherwise reserves its tables. It returns
/// how far a turn reaches, if best players need that.
pub fn admit(
    model: &Model,
    seats: &[Option<&dyn Bot>],
    seatings: usize,
    budget: &Budget,
) -> Result<Option<Reach>> {
    if model.shortcuts().duel {
        return Ok(None);
    }
    let size = Size::of(model, seats, seatings)?;
    if !size.fits(budget) {
        return Err(AnalysisError::TooLarge);
    }
    budget.reserve(size.table_bytes as usize).map(|()| size.reach)
}

/// The highest goal at which optimal play is sure to fit in `budget`.
pub fn largest_goal(rules: Rules, budget: &Budget) -> Option<u32> {
    let fits = |goal| {
        let model = Model::of(rules.to_builder().goal(goal).build().ok()?).ok()?;
        let size = Size::of(&model, &[None; MAX_PLAYERS][..rules.players()], 1).ok()?;
        // `last_round_steps` is a lower bound, and a last round can take twice that.
        Size { last_round_steps: 2.0 * size.last_round_steps, ..size }.fits(budget).then_some(goal)
    };
    // Binary search, by setting each bit that can be set.
    let bits = (0..=MAX_GOAL.ilog2()).rev().map(|bit| 1 << bit);
    bits.fold(None, |goal, bit| fits(goal.unwrap_or(0) | bit).or(goal))
}
