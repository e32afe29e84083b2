//! Estimates for a race, as if each seat played alone and the first to finish won.

use alloc::vec;
use alloc::vec::Vec;
use core::array;
use core::ops::Range;

use crate::analysis::model::{AnalysisError, Budget, Choice, Model, Odds, Reach, Result};
use crate::analysis::turn::backward::plain_roll_value;
use crate::game::{Action, Game};

/// The table ends once a whole game lasts longer with a probability below this.
const UNFINISHED: f64 = 1e-6;
/// A table that needs more turns is refused. This bounds its memory and the time of a decision.
const MAX_TURNS: f64 = 10_000.0;

#[derive(Clone)]
pub struct LoneRace {
    odds: Odds,
    /// `finished[s][t]` is the best chance of reaching the goal from score `s` within `t` turns, playing
    /// alone. The last score is the goal. Each list ends with a 1, so that every game has a winner.
    finished: Vec<Vec<f64>>,
}

impl LoneRace {
    /// For a game of this many `players`. Under the rules of `model`, reaching the goal must win.
    pub fn new(
        model: &Model,
        players: usize,
        reach: Reach,
        budget: &Budget,
        progress: &dyn Fn(f64),
    ) -> Result<Self> {
        let (odds, goal) = (model.odds(), model.rules().recurring_scores());
        let start = Game::new(*model.rules());
        let totals: usize = (1..=goal).map(|to_go| to_go.min(reach.most as usize)).sum();
        // By score, the chance of finishing within the turns that have been worked out.
        let mut latest: Vec<f64> = (0..=goal).map(|score| f64::from(score == goal)).collect();
        let mut finished: Vec<_> = latest.iter().map(|&chance| vec![chance]).collect();
        while (0..players).map(|_| 1.0 - latest[0]).product::<f64>() >= UNFINISHED {
            // The mean chance over all scores rises ever more slowly towards 1. So if it took t turns
            // to come to p, the whole table takes at least t / p.
            let (turns, mean) =
                (finished[0].len() - 1, latest[..goal].iter().sum::<f64>() / goal as f64);
            if turns as f64 > mean * MAX_TURNS {
                return Err(AnalysisError::TooLarge);
            }
            progress(mean);
            budget.spend(totals * odds.steps_per_total())?;
            let earlier = latest.clone();
            for (score, chance) in (0..).zip(&mut latest[..goal]) {
                let (game, value) = (start.with_score(0, score), |end| earlier[end]);
                [*chance, _] =
                    turn_values(&game, odds, reach.most, value, |_, hold, roll| hold >= roll)?;
            }
            finished.iter_mut().zip(&latest).for_each(|(list, &chance)| list.push(chance));
        }
        progress(1.0);
        finished.iter_mut().for_each(|list| list.push(1.0));
        Ok(Self { odds: odds.clone(), finished })
    }

    pub(super) fn odds(&self) -> &Odds {
        &self.odds
    }

    /// The mover's values of rolling and of holding. `holds` makes the choices below `horizon`.
    pub(super) fn action_values(
        &self,
        game: &Game,
        horizon: u32,
        holds: impl FnMut(Choice, f64, f64) -> bool,
    ) -> Result<[f64; 2]> {
        let (goal, rivals) = (game.rules.recurring_scores(), 1..game.rules.players());
        let by_turn = self.first_rival_finishes(game, rivals);
        // A win is exactly 1, in spite of rounding.
        let value = |end: usize| if end == goal { 1.0 } else { dot(&by_turn, &self.finished[end]) };
        turn_values(game, &self.odds, horizon, value, holds)
    }

    /// The steps that valuing the ends of a turn with this many totals counts for.
    pub(super) fn steps(&self, game: &Game, totals: usize) -> usize {
        self.finished[0].len() * (totals / 2 + game.rules.players())
    }

    /// The rivals' chances, if the mover takes `action` and later holds at `holds`, which are
    /// in falling order.
    pub(super) fn rival_chances(
        &self,
        game: &Game,
        horizon: u32,
        action: Action,
        holds: &[Choice],
    ) -> Result<Vec<f64>> {
        let holds = |choice: Choice, _, _| holds.binary_search_by(|hold| choice.cmp(hold)).is_ok();
        let mut chances = vec![0.0];
        for place in 1..game.rules.players() {
            let by_turn = self.first_rival_finishes(game, place..place + 1);
            // P(this rival wins) = P(it finishes first of the rivals) - P(that, and the mover is earlier).
            let mover_is_earlier = |end: usize| dot(&by_turn, &self.finished[end]);
            let [roll, hold] = turn_values(game, &self.odds, horizon, mover_is_earlier, holds)?;
            // A mover at the goal is always earlier, so the first term is the value there.
            let first_of_rivals = mover_is_earlier(game.rules.recurring_scores());
            let beaten = if action == Action::Hold { hold } else { roll };
            chances.push((first_of_rivals - beaten).max(0.0));
        }
        chances.rotate_right(game.turn().seat());
        Ok(chances)
    }

    /// For each `t`, the probability that the first rival to finish sits at one of these `places`, and
    /// takes `t + 1` turns. The mover then wins by finishing within `t` more. The next seat has place 1.
    fn first_rival_finishes(&self, game: &Game, places: Range<usize>) -> Vec<f64> {
        let (mover, players) = (game.turn().seat(), game.rules.players());
        // For each `t`, P(no rival has finished) just before the one at place `next` plays turn `t + 1`.
        let none_finished = |next: usize| {
            let mut by_turn = vec![1.0; self.finished[0].len() - 1];
            for place in 1..players {
                let score = game.scores()[(mover + place) % players] as usize;
                let finished = &self.finished[score][usize::from(place < next)..];
                by_turn.iter_mut().zip(finished).for_each(|(none, this)| *none *= 1.0 - this);
            }
            by_turn
        };
        let (before, after) = (none_finished(places.start), none_finished(places.end));
        before.into_iter().zip(after).map(|(before, after)| before - after).collect()
    }
}

/// The values of rolling and of holding, given that of ending the turn on a score up to the goal.
fn turn_values(
    game: &Game,
    odds: &Odds,
    horizon: u32,
    value: impl Fn(usize) -> f64,
    holds: impl FnMut(Choice, f64, f64) -> bool,
) -> Result<[f64; 2]> {
    let (own, goal) = (game.own_score(), game.rules.recurring_scores());
    let capped = |score: u32| goal.min(score as usize);
    let forfeit = |index: usize| odds.forfeits()[index].score(own).map(capped).map_or(0.0, &value);
    let [first, last] =
        [game.turn().total(), horizon].map(|total| capped(own.saturating_add(total)));
    let banks: Vec<f64> = (first..last + 1).map(&value).collect();
    Ok([plain_roll_value(game, odds, forfeit, &banks, holds)?, banks[0]])
}

/// The sum of each weight times the value with its index. It keeps several partial sums, since
/// with only one, each addition would have to wait for the one before.
fn dot(weights: &[f64], values: &[f64]) -> f64 {
    let (weights, values) = (weights.chunks_exact(4), values[..weights.len()].chunks_exact(4));
    let rest: f64 = weights.remainder().iter().zip(values.remainder()).map(|(w, v)| w * v).sum();
    let add = |sums: [f64; 4], (w, v): (&[f64], &[f64])| array::from_fn(|i| sums[i] + w[i] * v[i]);
    rest + weights.zip(values).fold([0.0; 4], add).iter().sum::<f64>()
}

#[test]
fn a_lone_player_finishes_in_time_as_often_as_published() {
    let model = Model::of(crate::rules::Rules::CLASSIC).unwrap();
    let race = LoneRace::new(&model, 4, model.odds().reach().unwrap(), &Budget::default(), &|_| {})
        .unwrap();
    // From rxng8's public solver of Pig against the clock.
    for (turns, chance) in (9..).zip([0.3782774176, 0.4654427361, 0.5523713244, 0.6351650508]) {
        assert!((race.finished[0][turns] - chance).abs() < 1e-10, "{turns} turns");
    }
}

#[test]
fn cutting_turns_at_their_reach_saves_work_and_moves_no_chance() {
    let model = Model::of("piglet goal=200".parse().unwrap()).unwrap();
    let table = |reach, steps| LoneRace::new(&model, 4, reach, &Budget::new(steps, 0), &|_| {});
    let reach = model.odds().reach_within(200).unwrap();
    let whole = Reach { usual: 200, rolled: 200, seldom: 200, most: 200 };
    assert!(table(whole, 30_000_000).is_err());
    let (cut, whole) = (table(reach, 30_000_000).unwrap(), table(whole, u64::MAX).unwrap());
    let mut pairs = cut.finished.concat().into_iter().zip(whole.finished.concat());
    assert!(pairs.all(|(cut, whole)| (cut - whole).abs() < 1e-12));
}
