//! Finding the phases of a turn and their odds, by making each throw with `Game::apply`.

use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::throw_odds::TurnOutcome;
use crate::game::{Game, Phase, Step};
use crate::rules::{Effect, Rules, Throw};

/// What a throw was seen to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Seen {
    Scores { points: u32, next: Phase },
    Ends { effect: Effect, consolation: u32 },
}

/// The odds of a throw in one phase: `ThrowOdds`, before the phases have columns.
#[derive(PartialEq)]
pub struct PhaseOdds {
    /// The points, the index of the next phase and the probability. The highest are first.
    pub scoring: Vec<(usize, usize, f64)>,
    pub bank: f64,
    pub forfeits: Vec<TurnOutcome>,
}

/// A position in this phase, at which no throw comes near the goal.
pub fn position(rules: Rules, phase: Phase) -> Game {
    let mut game = Game::far_from_goal(rules);
    game.set_turn(1, phase);
    game
}

pub fn see(mut game: Game, throw: Throw) -> Option<Seen> {
    let event = game.apply(Step::Throw(throw)).ok()?;
    Some(match event.effect {
        Effect::Score(points) => Seen::Scores { points, next: game.phase() },
        Effect::Bank => Seen::Ends { effect: Effect::Bank, consolation: 0 },
        effect => Seen::Ends { effect, consolation: event.banked },
    })
}

/// Every phase that can be reached, with its odds. The plain phase comes first, since a position
/// that is set up by hand has it whatever the rules. Any other in which a turn starts comes last.
pub fn phases(rules: Rules) -> Vec<(Phase, PhaseOdds)> {
    let mut phases = vec![Phase::PLAIN];
    add_new(&mut phases, Game::new(rules).phase());
    // By phase, the weight of each outcome.
    let (mut weights, mut forfeits) = (Vec::new(), Vec::new());
    while let Some(&phase) = phases.get(weights.len()) {
        let (game, mut of_phase) = (position(rules, phase), Vec::<(Seen, u32)>::new());
        for (seen, weight) in
            rules.throws().filter_map(|(throw, weight)| Some((see(game, throw)?, weight)))
        {
            match of_phase.iter_mut().rfind(|known| known.0 == seen) {
                Some(known) => known.1 += weight,
                None => of_phase.push((seen, weight)),
            }
        }
        for &(seen, _) in &of_phase {
            match seen {
                Seen::Scores { next, .. } => add_new(&mut phases, next),
                Seen::Ends { effect: Effect::Bank, .. } => {}
                Seen::Ends { effect, consolation } => add_new(&mut forfeits, (effect, consolation)),
            }
        }
        weights.push(of_phase);
    }
    if Game::new(rules).phase() != Phase::PLAIN {
        phases[1..].rotate_left(1);
        weights[1..].rotate_left(1);
    }
    forfeits
        .sort_by_key(|&(effect, banked)| (effect == Effect::Lose, effect == Effect::Wipe, banked));

    let odds = |weights: &Vec<(Seen, u32)>| {
        let share = |weight| f64::from(weight) / f64::from(rules.total_weight());
        let chance = |effect, consolation| {
            let found = weights.iter().find(|known| known.0 == Seen::Ends { effect, consolation });
            found.map_or(0.0, |known| share(known.1))
        };
        let scoring = weights.iter().filter_map(|&(seen, weight)| {
            let Seen::Scores { points, next } = seen else { return None };
            Some((points as usize, phases.iter().position(|&known| known == next)?, share(weight)))
        });
        let mut scoring: Vec<_> = scoring.collect();
        scoring.sort_by_key(|&(points, next, _)| (Reverse(points), next));
        let forfeit =
            |&(effect, banked)| TurnOutcome { effect, banked, chance: chance(effect, banked) };
        PhaseOdds {
            scoring,
            bank: chance(Effect::Bank, 0),
            forfeits: forfeits.iter().map(forfeit).collect(),
        }
    };
    phases.iter().copied().zip(weights.iter().map(odds)).collect()
}

/// Adds `item` to `list` unless it is there.
fn add_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
