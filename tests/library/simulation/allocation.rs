//! The memory that a simulation takes.

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{Action, Bot, Game, Rules, Simulation, Strategy};

use crate::support::allocation::measure;
use crate::support::generate::rules;
use crate::support::simulations::draws_whole_turns;

#[test]
fn simulations_stay_within_their_budget() {
    for (text, strategy) in [
        ("goal=1000000", KeepPace),
        ("any1:bank goal=1000000", HoldAt(1_000_000)),
        ("goal=253 players=10", KeepPace),
        ("two-dice-gentle goal=253 players=10", KeepPace),
        ("dice=2 sides=100 goal=253 all1:bank any1:bust any2:x255", KeepPace),
    ] {
        let seats = vec![&strategy as _; rules(text).players()];
        let (tally, usage) = measure(|| Simulation::new(rules(text), &seats, 2).unwrap().run());
        assert_eq!(tally.wins().iter().sum::<u64>(), 2, "{text}");
        assert!((1..8 << 20).contains(&usage.peak), "{text} took {} bytes", usage.peak);
    }
}

#[test]
#[ignore = "it works at the limits"]
fn the_tables_of_long_simulations_stay_within_the_budget() {
    let varied = |game: &Game| {
        let threshold = 1 + (game.own_score() * 7 + game.rival_score()) % 40;
        let skips = (game.turn().total() + game.rival_score()) % (2 + game.own_score() % 9) == 0;
        if game.turn().total() >= threshold && !skips { Action::Hold } else { Action::Roll }
    };
    // The last three outgrow the budget, and must give up before they pass it.
    for (text, strategy, has_tables) in [
        ("goal=1024", &KeepPace as &dyn Bot, true),
        ("two-dice-gentle goal=512 players=10", &KeepPace, false),
        ("dice=2 sides=100 goal=253 all1:bank any1:bust any2:x255", &KeepPace, false),
        ("two-dice-gentle goal=600", &varied, false),
    ] {
        let seats = vec![strategy; rules(text).players()];
        let (simulation, usage) =
            measure(|| Simulation::new(rules(text), &seats, u64::MAX).unwrap());
        assert_eq!(draws_whole_turns(&simulation), has_tables, "{text}");
        assert!((100_000..8 << 20).contains(&usage.peak), "{text} took {} bytes", usage.peak);
    }
}

#[test]
fn playing_allocates_nothing() {
    let closure = |game: &Game| KeepPace.decide(game);
    for strategy in [&KeepPace as &dyn Bot, &closure] {
        let simulation = Simulation::new(Rules::CLASSIC, &[strategy; 2], 10_000).unwrap();
        assert_eq!(measure(|| simulation.run()).1.allocations, 0);
    }
}
