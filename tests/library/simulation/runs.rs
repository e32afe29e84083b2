//! Threads, batches, games that are given up, and bad requests.

use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace};
use pig_engine::{Action, Bot, Game, Rules, Simulation, SimulationError};

use crate::support::bots::{named, wavering};
use crate::support::figures::assert_near;
use crate::support::generate::rules;
use crate::support::simulations::{
    GAMES, as_closure, both_ways, draws_whole_turns, rate, set_up, simulate, standard_error,
};

#[test]
fn threads_and_ranges_do_not_change_the_tally() {
    let closure = as_closure(HoldAt(20));
    for first in [&HoldAt(20) as &dyn Bot, &closure] {
        let simulation = Simulation::new(Rules::CLASSIC, &[first, &KeepPace], 30_001).unwrap();
        let whole = simulation.run();
        assert_eq!(whole.games(), 30_001);
        for threads in [0, 1, 2, 7] {
            assert_eq!(simulation.run_on_threads(threads, |_| Continue(())), whole);
        }
        let mut merged = simulation.run_batches(9..u64::MAX);
        for range in [0..4, 4..4, 4..9] {
            merged.merge(&simulation.run_batches(range)).unwrap();
        }
        assert_eq!(merged, whole);
        assert_ne!(simulation.run_batches(0..1), simulation.run_batches(1..2));
        assert_ne!(simulation.clone().with_seed(1).run_batches(0..1), simulation.run_batches(1..2));
        assert_ne!(simulation.with_seed(1).run(), whole);
    }
}

#[test]
fn stopping_early_keeps_the_first_batches() {
    let simulation = Simulation::new(Rules::CLASSIC, &[&KeepPace, &KeepPace], u64::MAX).unwrap();
    let tally = simulation
        .run_on_threads(3, |so_far| if so_far.games() > 10_000 { Break(()) } else { Continue(()) });
    let batches = tally.games() / simulation.run_batches(0..1).games();
    assert!(tally.games() > 10_000);
    assert_eq!(tally, simulation.run_batches(0..batches));
}

#[test]
fn every_path_gives_up_after_the_same_number_of_turns() {
    for never in [AlwaysHoldAt(250), AlwaysHoldAt(1_000_000)] {
        for tally in both_ways(Rules::PIGLET, [never; 2], 3) {
            assert_eq!(
                (tally.wins(), tally.unfinished(), tally.turns()),
                (&[0, 0][..], 3, 3 * 20_200)
            );
        }
    }
    let stuck = set_up(&Game::new(Rules::PIGLET), &[AlwaysHoldAt(250); 2], u64::MAX);
    let tally = stuck.run_batches(0..1);
    assert!(draws_whole_turns(&stuck) && tally.turns() == 20_200 * tally.unfinished());
    // The starter wins in one turn by two scoring throws; the second seat gets no turn.
    let closure = as_closure(HoldAt(2));
    for strategy in [&HoldAt(2) as &dyn Bot, &closure] {
        let simulation = Simulation::new(rules("piglet goal=2"), &[strategy; 2], GAMES).unwrap();
        let tally = simulation.with_turn_limit(1).run();
        assert_eq!((tally.wins()[1], tally.turns(), tally.games()), (0, GAMES, GAMES));
        assert_near(rate(&tally, 0), 0.25, 4.0 * standard_error(0.25, GAMES));
    }
}

#[test]
fn a_panicking_strategy_ends_the_run_on_whichever_thread() {
    let caller = thread::current().id();
    for on_caller in [true, false] {
        // It is armed only after the set-up, which asks it too.
        let panicked = AtomicBool::new(true);
        let fragile = |_: &Game| {
            if (thread::current().id() == caller) == on_caller
                && !panicked.swap(true, Ordering::Relaxed)
            {
                panic!("a strategy's own fault");
            }
            Action::Hold
        };
        // With three seats, a closure is asked during play.
        let endless =
            Simulation::new(rules("piglet players=3"), &[&fragile as _; 3], u64::MAX).unwrap();
        panicked.store(false, Ordering::Relaxed);
        assert!(
            catch_unwind(AssertUnwindSafe(|| endless.run_on_threads(3, |_| Continue(())))).is_err()
        );
    }
}

#[test]
fn bad_requests_are_refused() {
    assert_eq!(
        Simulation::new(Rules::CLASSIC, &[&KeepPace, &KeepPace], 0).unwrap_err(),
        SimulationError::NoGames
    );
    let too_few = Simulation::new(Rules::CLASSIC, &[&KeepPace], 1).unwrap_err();
    assert!(matches!(too_few, SimulationError::Seats { players: 2, found: 1, .. }));

    let mut tally = simulate(Rules::CLASSIC, &[KeepPace; 2], 1);
    let alone = simulate(rules("players=1"), &[KeepPace], 1);
    assert!(matches!(tally.merge(&alone), Err(SimulationError::Seats { .. })));
    let overflow = (0..64).try_for_each(|_| tally.merge(&tally.clone()));
    assert_eq!(overflow, Err(SimulationError::Overflow));
}

#[test]
fn bots_are_simulated_alike_on_any_number_of_threads() {
    let (closure, start) = (wavering(3), Game::new(rules("goal=30 players=3")));
    let random = named("random", start.rules());
    for (bot, by_tables) in [(&*random as &dyn Bot, true), (&closure, false)] {
        let simulation = Simulation::at(&start, &[bot, &KeepPace, bot], 30_000).unwrap();
        assert_eq!(draws_whole_turns(&simulation), by_tables);
        let on_threads = simulation.run_on_threads(3, |_| std::ops::ControlFlow::Continue(()));
        assert_eq!(on_threads, simulation.run());
    }
}
