//! A slow solver that knows the rules only through the public steps of `Game`.

use std::collections::HashMap;

use pig_engine::{Action, Game, Step, Strategy};

use crate::support::figures::higher;

/// How far past the goal positions are followed, and how many. Of the rest nothing is known.
const OVERSHOOT: u32 = 60;
const MAX_POSITIONS: usize = 20_000;
const MAX_ITERATIONS: usize = 2000;

/// Every position of a race that can come up, and where each action leads.
pub struct Graph {
    pub games: Vec<Game>,
    choices: Vec<Vec<Vec<(usize, f64)>>>,
}

impl Graph {
    /// A seat without a strategy may take either action.
    pub fn new(start: Game, seats: &[Option<&dyn Strategy>]) -> Self {
        let furthest = start.rules().goal().unwrap_or_default() + OVERSHOOT;
        let mut games = vec![start];
        let mut numbers = HashMap::from([(start, 0)]);
        let mut choices: Vec<Vec<Vec<(usize, f64)>>> = Vec::new();
        while let Some(&game) = games.get(choices.len()) {
            let mut number = |next: Game| {
                *numbers.entry(next).or_insert_with(|| {
                    games.push(next);
                    games.len() - 1
                })
            };
            let mut actions = actions(&game, seats[game.turn().seat()]);
            let is_far =
                game.own_score() + game.turn().total() > furthest && actions != [Action::Hold];
            if is_far || choices.len() >= MAX_POSITIONS {
                actions.clear();
            }
            let outcomes = actions.into_iter().map(|action| {
                let outcomes = successors(game, action).into_iter();
                outcomes.map(|(next, chance)| (number(next), chance)).collect()
            });
            let outcomes = outcomes.collect();
            choices.push(outcomes);
        }
        Self { games, choices }
    }

    /// Value iteration from `first`. `seat` takes the highest of its choices and all others
    /// the lowest, and each turn that ends adds `per_turn`.
    fn iterate(
        &self,
        seat: usize,
        per_turn: f64,
        first: impl Fn(&Game) -> f64,
    ) -> (Vec<f64>, bool) {
        let mut values: Vec<f64> = self.games.iter().map(first).collect();
        for _ in 0..MAX_ITERATIONS {
            let mut moved = 0.0;
            for (number, game) in self.games.iter().enumerate().rev() {
                let sign = if game.turn().seat() == seat { 1.0 } else { -1.0 };
                let better = |one: f64, other: f64| sign * higher(sign * one, sign * other);
                let after = |&(next, chance): &(usize, f64)| {
                    chance
                        * (values[next]
                            + per_turn * f64::from(self.games[next].turn().total() == 0))
                };
                let means =
                    self.choices[number].iter().map(|outcomes| outcomes.iter().map(after).sum());
                if let Some(best) = means.reduce(better) {
                    moved =
                        higher(moved, (best - std::mem::replace(&mut values[number], best)).abs());
                }
            }
            if moved < 1e-15 + 1e-13 * per_turn.abs() {
                return (values, true);
            }
        }
        (values, false)
    }

    /// Bounds on the chance that `seat` wins, at each position before the end.
    pub fn chances(&self, seat: usize) -> Vec<(Game, [f64; 2])> {
        let [low, high] = [0.0, 1.0].map(|unknown| {
            let known =
                |game: &Game| game.winner().map_or(unknown, |winner| f64::from(winner == seat));
            self.iterate(seat, 0.0, known).0
        });
        let bounds = low.into_iter().zip(high).map(|(low, high)| [low, high]);
        self.games.iter().copied().zip(bounds).filter(|(game, _)| game.winner().is_none()).collect()
    }

    /// The mean number of turns from the start, if it converges. Seat 0 plays for the fewest.
    pub fn turns(&self) -> Option<f64> {
        let (values, converged) = self.iterate(0, -1.0, |_| 0.0);
        converged.then_some(-values[0])
    }
}

/// Bounds on the chance that seat 0 wins a race of two. A seat without a strategy plays its best.
pub fn race(start: Game, seats: [Option<&dyn Strategy>; 2]) -> Vec<(Game, [f64; 2])> {
    Graph::new(start, &seats).chances(0)
}

/// The chance that seat 0 wins a duel, which never comes back to a position.
pub fn duel(game: Game, seats: [Option<&dyn Strategy>; 2], known: &mut HashMap<Game, f64>) -> f64 {
    if let Some(chance) =
        game.winner().map(|seat| f64::from(seat == 0)).or(known.get(&game).copied())
    {
        return chance;
    }
    let seat = game.turn().seat();
    let for_mover = |chance: f64| if seat == 0 { chance } else { 1.0 - chance };
    let surviving = successors(game, Action::Roll)
        .into_iter()
        .filter(|(next, _)| next.winner() != Some(1 - seat));
    let surviving: f64 = surviving.map(|(_, chance)| chance).sum();
    let mut best = f64::MIN;
    // Holding is tried first: once it all but beats surviving one more throw, the search can stop.
    for action in actions(&game, seats[seat]).into_iter().rev() {
        if best < surviving - 1e-14 {
            let outcomes = successors(game, action).into_iter();
            let mean = outcomes.map(|(next, chance)| chance * duel(next, seats, known)).sum();
            best = higher(best, for_mover(mean));
        }
    }
    known.insert(game, for_mover(best));
    for_mover(best)
}

fn actions(game: &Game, strategy: Option<&dyn Strategy>) -> Vec<Action> {
    let mut held = *game;
    let holding_wins = held.apply(Step::Hold).is_ok() && held.winner() == Some(game.turn().seat());
    match (game.actions(), strategy) {
        ([_, _], Some(strategy)) => vec![strategy.decide(game)],
        _ if holding_wins => vec![Action::Hold],
        (legal, _) => legal.to_vec(),
    }
}

pub fn successors(game: Game, action: Action) -> Vec<(Game, f64)> {
    let rules = game.rules();
    let steps = match action {
        Action::Hold => vec![(Step::Hold, rules.total_weight())],
        Action::Roll => {
            rules.throws().map(|(throw, weight)| (Step::Throw(throw), weight)).collect()
        }
    };
    let mut merged: Vec<(Game, f64)> = Vec::new();
    for (step, weight) in steps {
        let (mut next, chance) = (game, f64::from(weight) / f64::from(rules.total_weight()));
        next.apply(step).unwrap();
        match merged.iter_mut().find(|(seen, _)| *seen == next) {
            Some((_, sum)) => *sum += chance,
            None => merged.push((next, chance)),
        }
    }
    merged
}
