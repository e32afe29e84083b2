//! Estimates for a race, as if each seat played alone and the first to finish won.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::analysis::model::{AnalysisError, Budget, Choice, Model, Odds, Result};
use crate::analysis::turn::backward::plain_roll_value;
use crate::game::{Action, Game};

/// The table ends once a whole game lasts longer with a probability below this.
const UNFINISHED: f64 = 1e-6;
/// A table that needs more turns is refused. This bounds its memory and the time of a decision.
const MAX_TURNS: f64 = 10_000.0;

#[derive(Clone)]
pub struct LoneRace {
    odds: Odds,
    /// `finished[t][s]` is the best chance of reaching the goal from score `s` within `t` turns, playing
    /// alone. The last score is the goal. The last row is all 1, so that every game has a winner.
    finished: Vec<Vec<f64>>,
}

impl LoneRace {
    /// For a game of this many `players`. Under the rules of `model`, reaching the goal must win.
    pub fn new(
        model: &Model,
        players: usize,
        budget: &Budget,
        progress: &dyn Fn(f64),
    ) -> Result<Self> {
        let (odds, goal) = (model.odds(), model.rules().recurring_scores());
        let (start, mut finished) = (Game::new(*model.rules()), Vec::new());
        let mut row = vec![0.0; goal];
        row.push(1.0);
        while (0..players).map(|_| 1.0 - row[0]).product::<f64>() >= UNFINISHED {
            // The mean chance of having finished, over all starting scores, rises ever more slowly
            // towards 1. If it took t turns to come to p, the whole table takes at least t / p.
            let mean_finished = row[..goal].iter().sum::<f64>() / goal as f64;
            if finished.len() as f64 > mean_finished * MAX_TURNS {
                return Err(AnalysisError::TooLarge);
            }
            progress(mean_finished);
            budget.spend(goal * (goal + 1) / 2 * odds.steps_per_total())?;
            let mut next = row.clone();
            for (score, chance) in (0..).zip(&mut next[..goal]) {
                let game = start.with_score(0, score);
                [*chance, _] = turn_values(&game, odds, &row, |_, hold, roll| hold >= roll)?;
            }
            finished.push(row);
            row = next;
        }
        progress(1.0);
        finished.extend([row, vec![1.0; goal + 1]]);
        Ok(Self { odds: odds.clone(), finished })
    }

    pub(super) fn odds(&self) -> &Odds {
        &self.odds
    }

    /// The mover's values of rolling and of holding. `holds` makes the later choices.
    pub(super) fn action_values(
        &self,
        game: &Game,
        holds: impl FnMut(Choice, f64, f64) -> bool,
    ) -> Result<[f64; 2]> {
        let mut by_score = self.wins_ahead_of(game, 1..game.rules.players());
        // A win is exactly 1, in spite of rounding.
        by_score[game.rules.recurring_scores()] = 1.0;
        turn_values(game, &self.odds, &by_score, holds)
    }

    /// The steps that valuing the ends of a turn counts for.
    pub(super) fn steps(&self, game: &Game) -> usize {
        self.finished.len() * (game.rules.recurring_scores() + 4 * game.rules.players())
    }

    /// The rivals' chances, if the mover takes `action` and later holds at `holds`, which are
    /// in falling order.
    pub(super) fn rival_chances(
        &self,
        game: &Game,
        action: Action,
        holds: &[Choice],
    ) -> Result<Vec<f64>> {
        let holds = |choice: Choice, _, _| holds.binary_search_by(|hold| choice.cmp(hold)).is_ok();
        let mut chances = vec![0.0];
        for place in 1..game.rules.players() {
            let by_score = self.wins_ahead_of(game, place..place + 1);
            let [roll, hold] = turn_values(game, &self.odds, &by_score, holds)?;
            // P(this rival wins) = P(it finishes first of the rivals) - P(that, and the mover beats it).
            // A mover at the goal beats everyone, so the first term is the value there.
            let first_of_rivals = by_score[game.rules.recurring_scores()];
            chances.push(first_of_rivals - if action == Action::Hold { hold } else { roll });
        }
        chances.rotate_right(game.turn().seat());
        Ok(chances)
    }

    /// For each score on which the mover may end this turn, P(the mover finishes first, and one of the
    /// rivals at `places` second). The seat after the mover has place 1.
    fn wins_ahead_of(&self, game: &Game, places: Range<usize>) -> Vec<f64> {
        let mut scores = game.scores().to_vec();
        scores.rotate_left(game.turn().seat());
        let mut by_score = vec![0.0; game.rules.recurring_scores() + 1];
        for (earlier, later) in self.finished.iter().zip(&self.finished[1..]) {
            // P(no rival has finished), just before the rival at place `next` plays this turn.
            let none_finished = |next: usize| -> f64 {
                let row = |place| if place < next { later } else { earlier };
                (1..scores.len()).map(|place| 1.0 - row(place)[scores[place] as usize]).product()
            };
            let first_finishes_now = none_finished(places.start) - none_finished(places.end);
            by_score
                .iter_mut()
                .zip(earlier)
                .for_each(|(sum, mover)| *sum += first_finishes_now * mover);
        }
        by_score
    }
}

/// The values of rolling and of holding, given that of ending the turn on each score up to the goal.
fn turn_values(
    game: &Game,
    odds: &Odds,
    by_score: &[f64],
    holds: impl FnMut(Choice, f64, f64) -> bool,
) -> Result<[f64; 2]> {
    let own = game.own_score();
    let from = |score: u32| &by_score[(score as usize).min(by_score.len() - 1)..];
    let forfeit = |index: usize| odds.forfeits()[index].score(own).map_or(0.0, |at| from(at)[0]);
    let banks = from(own.saturating_add(game.turn().total()));
    Ok([plain_roll_value(game, odds, forfeit, banks, holds)?, banks[0]])
}

#[test]
fn a_lone_player_finishes_in_time_as_often_as_published() {
    let model = Model::of(crate::rules::Rules::CLASSIC).unwrap();
    let race = LoneRace::new(&model, 4, &Budget::default(), &|_| {}).unwrap();
    // From rxng8's public solver of Pig against the clock.
    for (turns, chance) in (9..).zip([0.3782774176, 0.4654427361, 0.5523713244, 0.6351650508]) {
        assert!((race.finished[turns][0] - chance).abs() < 1e-10, "{turns} turns");
    }
}
