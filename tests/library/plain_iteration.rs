//! A slow solver that knows the rules only through the public steps of `Game`.

use std::collections::HashMap;

use pig_engine::{Action, Game, Step, Strategy};

/// Bounds on the chance that seat 0 wins, at every position of a race that can
/// come up. A seat without a strategy plays its best.
pub fn race(start: Game, seats: [Option<&dyn Strategy>; 2]) -> Vec<(Game, [f64; 2])> {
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
        let outcomes = actions(&game, seats[game.turn().seat()]).into_iter().map(|action| {
            successors(game, action)
                .into_iter()
                .map(|(next, chance)| (number(next), chance))
                .collect()
        });
        let outcomes = outcomes.collect();
        choices.push(outcomes);
    }

    let known = |game: &Game| game.winner().map_or([0.0, 1.0], |seat| [f64::from(seat == 0); 2]);
    let mut bounds: Vec<[f64; 2]> = games.iter().map(known).collect();
    for _ in 0..2000 {
        for (number, game) in games.iter().enumerate().rev() {
            let better = if game.turn().seat() == 0 { f64::max } else { f64::min };
            for side in [0, 1] {
                let mean = |outcomes: &Vec<(usize, f64)>| {
                    outcomes.iter().map(|&(next, chance)| chance * bounds[next][side]).sum()
                };
                if let Some(best) = choices[number].iter().map(mean).reduce(better) {
                    bounds[number][side] = best;
                }
            }
        }
        if bounds.iter().all(|[low, high]| high - low < 1e-13) {
            break;
        }
    }
    games.into_iter().zip(bounds).filter(|(game, _)| game.winner().is_none()).collect()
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
    // Holding is tried first: once it beats surviving one more throw, the search can stop.
    for action in actions(&game, seats[seat]).into_iter().rev() {
        if best < surviving {
            let outcomes = successors(game, action).into_iter();
            best = best.max(for_mover(
                outcomes.map(|(next, chance)| chance * duel(next, seats, known)).sum(),
            ));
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
