//! A solution written out: a row for each start of a turn, or a policy with every decision.

use std::fmt::Write;
use std::ops::Range;

use pig_engine::{
    Action, Aim, AnalysisError, Game, Pattern, Policy, Rules, Simulation, Solution, Strategy, Turn,
    Win,
};

use crate::console::Result;
use crate::console::analyst::with_progress;

/// In fixed rounds, scores run a quarter further than they go in this many games.
const SAMPLE_GAMES: u64 = 1000;

/// Fails with the reason that the rules have no table.
pub fn check_rules(rules: Rules) -> std::result::Result<(), &'static str> {
    if rules.clauses().any(|clause| matches!(clause.pattern(), Pattern::Twice(_))) {
        Err("the choice depends on the last throw, which a table cannot show: ask with --game")
    } else if rules.players() > 2 {
        Err("a table has room for one or two players: ask about a position with --game")
    } else if rules.win() == Win::Duel {
        Err("a duel has no table of scores: ask about a position with --at")
    } else {
        Ok(())
    }
}

/// A row for each of the mover's scores and, by the aim, each score of the opponent or each round.
pub struct Table<'a> {
    solution: &'a Solution,
    pub aim: Aim,
    /// The mover's scores are those below this.
    pub scores: u32,
    seat: usize,
    round: u32,
}

pub struct Row {
    /// The lowest turn total to hold at once no throw is safe, or that wins without a hold.
    /// It is a summary: best play may roll again at a higher total.
    pub hold_at: u32,
    /// At the start of the turn: the chance of winning, the mean final score or the mean turns to go.
    pub value: f64,
}

impl<'a> Table<'a> {
    /// In fixed rounds, it is for the round and the seat of `game`.
    pub fn new(solution: &'a Solution, game: &Game) -> Result<Self> {
        let rules = game.rules();
        let aim = game.rules().aim();
        let Some(round) = game.round() else {
            let scores = rules.goal().unwrap_or_default();
            return Ok(Self { solution, aim, scores, seat: 0, round: 1 });
        };
        let sample = Simulation::new(rules, &vec![solution as _; rules.players()], SAMPLE_GAMES)?;
        let mut highest = 0;
        sample.run_each(0..u64::MAX, |end, _| highest = highest.max(end.own_score()));
        let scores = (highest + highest / 4).next_multiple_of(10) + 1;
        Ok(Self { solution, aim, scores, seat: game.turn().seat(), round })
    }

    /// The opponent's scores, or the rounds.
    pub fn others(&self) -> Range<u32> {
        match self.aim {
            Aim::Win => 0..self.scores,
            Aim::HighestScore => 1..1 + self.solution.rules().rounds().unwrap_or_default(),
            Aim::FewestTurns => 0..1,
        }
    }

    /// There is none for scores so high, so early, that the solution does not cover them.
    pub fn row(&self, score: u32, other: u32) -> Result<Option<Row>> {
        let solution = self.solution;
        let rules = self.solution.rules();
        let mut scores = vec![other; rules.players()];
        scores[self.seat] = score;
        let round = if self.aim == Aim::HighestScore { other } else { self.round };
        let at = |total| Game::at(rules, &scores, Turn::new(self.seat, total).in_round(round));
        let value = solution.advice(&at(0)?).map(|advice| advice.value);
        if value == Err(AnalysisError::NotCovered) {
            return Ok(None);
        }
        let mut hold_at = 1;
        // A total that has already won is no position.
        while at(hold_at).is_ok_and(|game| game.ask(solution) == Action::Roll) {
            hold_at += 1;
        }
        Ok(Some(Row { hold_at, value: value? }))
    }

    pub fn csv(&self) -> Result<String> {
        let (header, outer, inner) = match self.aim {
            Aim::Win => ("score,opponent,hold_at,win", 0..self.scores, self.others()),
            Aim::HighestScore => ("round,score,hold_at,mean_score", self.others(), 0..self.scores),
            Aim::FewestTurns => ("score,hold_at,turns", 0..self.scores, self.others()),
        };
        with_progress("tabulating", |report| {
            let mut csv = format!("{header}\n");
            for first in outer.clone() {
                for second in inner.clone() {
                    let row = match self.aim {
                        Aim::HighestScore => self.row(second, first),
                        _ => self.row(first, second),
                    };
                    let Some(Row { hold_at, value }) = row? else { continue };
                    match self.aim {
                        Aim::FewestTurns => writeln!(csv, "{first},{hold_at},{value}")?,
                        _ => writeln!(csv, "{first},{second},{hold_at},{value}")?,
                    }
                }
                report(f64::from(first) / f64::from(outer.end));
            }
            Ok(csv)
        })
    }
}

/// A high goal has millions of positions, so the mover's score is shown as progress.
pub fn policy(solution: &Solution) -> Result<Vec<u8>> {
    let goal = f64::from(solution.rules().goal().unwrap_or(1));
    Ok(with_progress("storing", |report| {
        Policy::encode(solution.rules(), &|game: &Game| {
            if game.rival_score() == 0 && game.turn().total() == 1 {
                report(f64::from(game.own_score()) / goal);
            }
            solution.decide(game)
        })
    })?)
}
