//! The size of the best play in fixed rounds, exact or rough.

use super::WORD_BYTES;
use crate::analysis::finite::{Rounds, Window};
use crate::analysis::model::{AnalysisError, Budget, Model, Reach, Result, steps};
use crate::analysis::turn::BustValues;
use crate::rules::Effect;

/// Besides its lanes, the value of a turn has two numbers that are summed like them.
const EXTRA_LANES: usize = 2;
/// The safety factor on estimated steps. The planner's estimate is closer, and gets none.
const ROUNDS_ALLOWANCE: f64 = 2.0;
/// With rivals, the planner has little to do in this many turns at the end of a game.
const LIGHT_TURNS: f64 = 3.0;
/// Its work on a single round, as a share of that on one full turn.
const ONE_ROUND_SHARE: f64 = 0.22;
/// Working memory per cell while a turn is solved: for one or two players, and for more.
const WORKING_BYTES: [f64; 2] = [72.0, 120.0];
/// An estimate follows a turn up to this many times its mean points, which it passes once in 400.
const ROUGH_TURN: f64 = 6.0;
/// The least lead that an estimate tells apart, in the same unit.
const ROUGH_LEAD: f64 = 4.0;
/// Leads are told apart up to at least `LEAST_SPREAD × √rounds` in that unit. With less, estimates
/// differ from self-play by over 5 percentage points.
const LEAST_SPREAD: f64 = 1.6;
/// What an estimate should take, where its window can be narrowed that far: about a second.
const ROUGH_STEPS: f64 = 2.5e9;
const ROUGH_BYTES: f64 = 150e6;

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

/// The planner's steps: about `turns * leads * mean points * steps per total`. The formula is fitted
/// to rules where only a bust ends a turn. For others it gives 0, and `Forecast` checks during the job.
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

/// Refuses a search for the best play, in this many seatings, that cannot fit in `budget`.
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

/// The window of an estimate for two seats in fixed rounds: the widest that is quick, or else the
/// narrowest that keeps the figures right.
pub fn rough_window(model: &Model, rounds: u32) -> Result<Window> {
    let in_points = |mean_turns: f64| (mean_turns * model.odds().mean_points()) as u32 + 1;
    // The spread of a lead grows with the square root of the rounds.
    let mut most = in_points(ROUGH_TURN + ROUGH_LEAD * f64::from((rounds - 1).isqrt()));
    // √rounds to one decimal place, since `core` has no `sqrt`.
    let root = f64::from((100 * rounds).isqrt()) / 10.0;
    let spread = LEAST_SPREAD * root * model.odds().groups()[0].until_end.points;
    let least = in_points(ROUGH_LEAD).max(spread as u32);
    loop {
        let window = Window::rough(model, most, in_points(ROUGH_TURN));
        let (steps, bytes) = size_of_rounds(model, &window, 1)?;
        if (steps <= ROUGH_STEPS && bytes <= ROUGH_BYTES) || most <= least {
            return Ok(window);
        }
        most = least.max(most - most.div_ceil(16));
    }
}
