//! Memory budgets, measured by counting what each thread allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::LazyLock;

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{Action, AnalysisError, Bot, Game, Rules, Simulation, Solution, Solver, Strategy};

use crate::generate::{cases, house_rules, rules};
use crate::reference::starters_chance;
use crate::simulation::draws_whole_turns;

#[derive(Clone, Copy)]
pub struct Usage {
    allocations: usize,
    bytes: isize,
    pub peak: isize,
}

const NOTHING: Usage = Usage { allocations: 0, bytes: 0, peak: 0 };

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(NOTHING) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn note(change: isize) {
    let Usage { allocations, bytes, peak } = USAGE.get();
    let bytes = bytes + change;
    USAGE.set(Usage {
        allocations: allocations + usize::from(change > 0),
        bytes,
        peak: peak.max(bytes),
    });
}

// SAFETY: every call is passed on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(NOTHING);
    (work(), USAGE.get())
}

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

#[test]
#[ignore = "it works at the limits"]
fn the_largest_games_are_solved_in_under_100_mb() {
    for (long, short) in [("goal=1000", 0.52152932424), ("two-dice goal=300", 0.519558893861)] {
        let (chance, usage) = measure(|| starters_chance(rules(long)));
        // The longer the race, the less it is worth to start.
        assert!(0.5 < chance && chance < short, "{long}: {chance}");
        assert!(usage.peak < 100_000_000, "{long} took {} bytes", usage.peak);
    }
}

/// `classic players=3` is solved once, for all the tests that need it.
pub static CLASSIC_FOR_THREE: LazyLock<(Solution, Usage)> =
    LazyLock::new(|| measure(|| Solver::new(rules("players=3")).solve().unwrap()));

#[test]
#[ignore = "it works at the limits"]
fn classic_for_three_is_solved_in_under_150_mb() {
    let usage = CLASSIC_FOR_THREE.1;
    assert!(usage.peak < 150_000_000, "{} bytes", usage.peak);
}

/// Solves `rules` at the largest goal that is named for them.
fn assert_largest_goal_fits(rules: Rules) {
    let goal = Solver::new(rules).largest_goal().unwrap();
    let rules = rules.to_builder().goal(goal).build().unwrap();
    let (error, usage) = measure(|| Solver::new(rules).solve().err());
    assert_ne!(error, Some(AnalysisError::TooLarge), "{rules}");
    assert!(usage.peak < 500_000_000, "{rules} took {} bytes", usage.peak);
}

#[test]
#[ignore = "it works at the limits"]
fn a_last_round_for_five_fits_at_its_largest_goal() {
    assert_largest_goal_fits(rules("sides=4 players=5 win=round"));
}

proptest::proptest! {
    #![proptest_config(cases(40))]

    #[test]
    #[ignore = "it works at the limits"]
    fn all_rules_fit_at_their_largest_goal(rules in house_rules(9, 1..=10_usize)) {
        proptest::prop_assume!(Solver::new(rules).largest_goal().is_some());
        assert_largest_goal_fits(rules);
    }
}
