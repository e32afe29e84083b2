//! A solution written out: a row for each pair of scores, or a policy with every decision.

use std::fmt::Write;

use pig_engine::{Action, Game, Policy, Solution, Strategy, Turn};

use crate::common::Result;
use crate::common::analyst::with_progress;

pub struct Row {
    /// The lowest turn total to hold at, or that wins without a hold.
    /// It is a summary: best play may roll again at a higher total.
    pub hold_at: u32,
    /// The chance of winning at the start of the turn.
    pub win: f64,
}

pub fn goal(solution: &Solution) -> u32 {
    solution.rules().goal().unwrap_or_default()
}

pub fn row(solution: &Solution, score: u32, opponent: u32) -> Result<Row> {
    let at = |total| Game::at(solution.rules(), &[score, opponent], Turn::new(0, total));
    let mut hold_at = 1;
    // A total that has already won is no position.
    while at(hold_at).is_ok_and(|game| game.ask(solution) == Action::Roll) {
        hold_at += 1;
    }
    Ok(Row { hold_at, win: solution.chances(&at(0)?)?.win })
}

pub fn csv(solution: &Solution) -> Result<String> {
    let goal = goal(solution);
    with_progress("tabulating", |report| {
        let mut csv = String::from("score,opponent,hold_at,win\n");
        for score in 0..goal {
            for opponent in 0..goal {
                let Row { hold_at, win } = row(solution, score, opponent)?;
                writeln!(csv, "{score},{opponent},{hold_at},{win}")?;
            }
            report(f64::from(score) / f64::from(goal));
        }
        Ok(csv)
    })
}

/// A high goal has millions of positions, so the mover's score is shown as progress.
pub fn policy(solution: &Solution) -> Result<Vec<u8>> {
    let goal = f64::from(goal(solution));
    Ok(with_progress("storing", |report| {
        Policy::encode(solution.rules(), &|game: &Game| {
            if game.rival_score() == 0 && game.turn().total() == 1 {
                report(f64::from(game.own_score()) / goal);
            }
            solution.decide(game)
        })
    })?)
}
