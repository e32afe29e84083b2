//! Refusing a job that is too large, before any work is done.

use super::finite::{Book, Merging, Rounds, Window};
use super::model::{AnalysisError, Budget, Model, Reach, Result, lanes_for, steps};
use super::recurring::USUAL_SWEEPS;
use super::turn::BustValues;
use crate::game::Game;
use crate::rules::{Effect, MAX_GOAL, MAX_PLAYERS, Rules};
use crate::strategy::Given;

/// The highest goal with two or more players.
const MAX_SHARED_GOAL: usize = 1000;
const MAX_VALUE_BYTES: f64 = 125e6;
/// A job may take this many times its estimated steps.
const STEP_ALLOWANCE: f64 = 5.0;
/// About how many sweeps wipes take, with up to two players and with more.
const WIPE_SWEEPS: [f64; 2] = [USUAL_SWEEPS as f64, 3.0 * USUAL_SWEEPS as f64];
/// The fewest copies of the values after a wipe that the iteration keeps in memory.
const WIPE_LISTS: f64 = 20.0;
/// That of an `f64`, and of the word to which the bits of a turn's choices are rounded up.
const WORD_BYTES: f64 = 8.0;
/// The share of the totals within reach that a turn of a last round values, at the least.
const LAST_TURN_SHARE: f64 = 0.25;

/// Besides its lanes, the value of a turn has two numbers that are summed like them.
const EXTRA_LANES: usize = 2;
/// As `STEP_ALLOWANCE`, for fixed rounds. The planner's work is known too well to need it.
const ROUNDS_ALLOWANCE: f64 = 2.0;
/// With rivals, the planner has little to do in this many turns at the end of a game.
const LIGHT_TURNS: f64 = 3.0;
/// Its work on a single round, as a share of that on one full turn.
const ONE_ROUND_SHARE: f64 = 0.22;
/// What a cell takes while its turn is solved, in two tables and the planner's, with up to two players
/// and with more.
const WORKING_BYTES: [f64; 2] = [72.0, 120.0];
/// An estimate follows a turn up to this many times its mean points, which it passes once in 400.
const ROUGH_TURN: f64 = 6.0;
/// The least lead that an estimate tells apart, in the same unit.
const ROUGH_LEAD: f64 = 4.0;
/// What an estimate should take: about a second.
const ROUGH_STEPS: f64 = 2.5e9;
const ROUGH_BYTES: f64 = 150e6;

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
    /// `seats` is the first of this many seatings. A seat without a strategy plays its best.
    fn of(model: &Model, seats: &[Option<Given<'_>>], seatings: usize) -> Result<Self> {
        let (rules, odds, shortcuts) = (model.rules(), model.odds(), model.shortcuts());
        let (players, goal) = (rules.players(), rules.recurring_scores());
        let best_players = seats.iter().filter(|seat| seat.is_none()).count();
        let has_last_round = Game::new(*rules).winning_total().is_none();
        let reach = (has_last_round && best_players > 0).then(|| odds.reach()).transpose()?;
        let (n, per_total) = (players as f64, odds.steps_per_total() as f64);
        let cells = power(goal, players);

        // Turns go on past the goal to a safe lead, or else as far as they can reach.
        let Reach { usual, rolled, most } = reach.unwrap_or_default();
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
    seats: &[Option<Given<'_>>],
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

/// The steps and the bytes that the best play in fixed rounds is expected to take.
fn size_of_rounds(model: &Model, window: &Window, seatings: usize) -> Result<(f64, f64)> {
    let (players, odds, reach) = (model.rules().players(), model.odds(), model.odds().reach()?);
    let (width, turns) = (window.width() as f64, model.rules().fixed_turns().unwrap_or(0) as f64);
    let (cells, lanes) = (window.rows() as f64 * width, (players - 1).max(1) as f64);
    let listed = |totals: f64| {
        totals * f64::from(odds.choices_per_total()) / f64::from(u8::BITS) + WORD_BYTES
    };
    // For one turn of a best player: the totals that are valued, and the bytes of its choices.
    let (totals, choices) = match (model.shortcuts().planner, window.totals(reach) as f64) {
        (true, _) => (0.0, size_of::<BustValues>() as f64),
        (false, totals) if players == 1 => (totals, listed(reach.rolled.into())),
        // A turn ends with its row, which for the highest scores comes first.
        (false, totals) => (totals - totals * totals / width / 2.0, listed(totals)),
    };
    let valuing = totals * odds.steps_per_total() as f64 * (lanes + EXTRA_LANES as f64);
    let steps = cells * turns * (valuing + (seatings * 2 * steps::START_TURN) as f64);
    let steps = steps + planner_steps(model, window, reach) / ROUNDS_ALLOWANCE;
    // Each turn is kept once in all seatings.
    let (tables, working) = (turns + seatings as f64, WORKING_BYTES[usize::from(players > 2)]);
    let choices = choices * if window.is_exact() { tables } else { 1.0 };
    Ok((steps, cells * (tables * WORD_BYTES * lanes + choices + working)))
}

/// The steps of the planner in fixed rounds. In a turn, it values about a turn's mean points in totals,
/// for each lead within a turn's reach. That was measured where only a bust ends a turn. Under other
/// rules this is 0, and a `Forecast` has to find out.
fn planner_steps(model: &Model, window: &Window, reach: Reach) -> f64 {
    let (rules, odds) = (model.rules(), model.odds());
    let turns = match rules.fixed_turns().unwrap_or(0) as f64 {
        turns if rules.players() == 1 => turns,
        turns => (turns - LIGHT_TURNS).max(ONE_ROUND_SHARE),
    };
    let only_busts = odds.plain().of_forfeit(Effect::Bust) == odds.plain().ending();
    let leads = (reach.most as usize).min(window.width() / 2) as f64;
    let totals = f64::from(only_busts && model.shortcuts().planner) * odds.mean_points();
    turns * leads * totals * (odds.steps_per_total() * (1 + EXTRA_LANES)) as f64
}

/// As `admit`, for the best play in fixed rounds, in this many seatings.
pub fn admit_rounds(
    model: &Model,
    window: &Window,
    seatings: usize,
    budget: &Budget,
) -> Result<()> {
    let (steps, bytes) = size_of_rounds(model, window, seatings)?;
    let fits = steps * ROUNDS_ALLOWANCE <= budget.steps_left() as f64
        && bytes <= budget.bytes_left() as f64;
    if fits && model.rules().players() <= Rounds::MAX_SEATS {
        Ok(())
    } else {
        Err(AnalysisError::TooLarge)
    }
}

/// The widest window that makes an estimate quickly, for two seats in fixed rounds.
pub fn rough_window(model: &Model, rounds: u32) -> Result<Window> {
    let in_points = |mean_turns: f64| (mean_turns * model.odds().mean_points()) as u32 + 1;
    // The spread of a lead grows with the square root of the rounds.
    let mut most = in_points(ROUGH_TURN + ROUGH_LEAD * f64::from((rounds - 1).isqrt()));
    loop {
        let window = Window::rough(model, most, in_points(ROUGH_TURN));
        let (steps, bytes) = size_of_rounds(model, &window, 1)?;
        if (steps <= ROUGH_STEPS && bytes <= ROUGH_BYTES) || most <= in_points(ROUGH_LEAD) {
            return Ok(window);
        }
        most -= most.div_ceil(16);
    }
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
