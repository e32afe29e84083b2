//! Simulated games against exact figures, and against each other.

use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace, ScoreBase};
use pig_engine::{
    Action, Bot, Game, Heuristic, Lineup, Rules, Simulation, SimulationError, Solver, Strategy,
    Tally, Threshold,
};

use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use proptest::sample::Index;

use crate::analysis::erratic;
use crate::generate::{PRESETS, cases, position, rules, small_positions};
use crate::reference::assert_near;

const GAMES: u64 = 20_000;

fn set_up<'a>(start: &Game, seats: &'a [impl Strategy], games: u64) -> Simulation<'a> {
    let seats: Vec<_> = seats.iter().map(|strategy| strategy as _).collect();
    Simulation::at(start, &seats, games).unwrap().with_seed(1)
}

fn simulate(rules: Rules, seats: &[impl Strategy], games: u64) -> Tally {
    set_up(&Game::new(rules), seats, games).run()
}

pub fn draws_whole_turns(simulation: &Simulation<'_>) -> bool {
    format!("{simulation:?}").contains("whole_turns: true")
}

/// The same decisions, hidden so that they are asked for after every throw.
fn as_closure(strategy: impl Strategy) -> impl Strategy {
    move |game: &Game| strategy.decide(game)
}

/// The first batches of a run that is long enough to repay any tables.
pub fn long_run(simulation: &Simulation<'_>, games: u64) -> Tally {
    let mut tally = simulation.run_batches(0..0);
    for batch in 0.. {
        if tally.games() < games {
            tally.merge(&simulation.run_batches(batch..batch + 1)).unwrap();
        } else {
            break;
        }
    }
    tally
}

/// Runs of a few games each, which are too short for tables.
fn short_runs(start: &Game, seats: &[impl Strategy], games: u64) -> Tally {
    let simulation = set_up(start, seats, 1);
    assert!(!draws_whole_turns(&simulation), "{start}");
    let mut tally = simulation.run_batches(0..0);
    (0..games).for_each(|seed| tally.merge(&simulation.clone().with_seed(seed).run()).unwrap());
    tally
}

/// By tables where they serve, and throw by throw.
fn both_ways<const N: usize>(
    rules: Rules,
    seats: [impl Strategy + Copy; N],
    games: u64,
) -> [Tally; 2] {
    let start = Game::new(rules);
    [simulate(rules, &seats, games), short_runs(&start, &seats.map(as_closure), games)]
}

fn rate(tally: &Tally, seat: usize) -> f64 {
    tally.wins()[seat] as f64 / tally.games() as f64
}

fn standard_error(chance: f64, games: u64) -> f64 {
    (chance * (1.0 - chance) / games as f64).sqrt()
}

#[track_caller]
fn assert_matches_lineup(tally: &Tally, start: &Game, seats: &[impl Strategy]) {
    let seats: Vec<_> = seats.iter().map(|strategy| strategy as _).collect();
    assert_matches(tally, start, &Solver::new(start.rules()).lineup(&seats).unwrap());
}

/// Within five standard errors of every exact chance, and 5% of the exact length.
#[track_caller]
pub fn assert_matches(tally: &Tally, start: &Game, lineup: &Lineup<'_>) {
    for (seat, exact) in lineup.seat_chances(start).unwrap().into_iter().enumerate() {
        // The second term allows for a win or two where hardly any are expected.
        let error = 5.0 * standard_error(exact, tally.games()) + 3.0 / tally.games() as f64;
        assert_near(rate(tally, seat), exact, error);
    }
    assert_near(tally.mean_turns() / lineup.mean_turns(start).unwrap(), 1.0, 0.05);
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    #[ignore = "it is a long comparison"]
    fn both_paths_agree_with_the_exact_figures(games in small_positions(1..=4), place: Index, total in 1..9_u32, seed: u32) {
        let start = place.get(&games);
        let (rules, players) = (start.rules(), start.rules().players());
        let heuristics = &[HoldAt(total), KeepPace, AlwaysHoldAt(3), HoldAt(2)][..players];
        let closures: Vec<_> = (0..players as u32).map(|seat| erratic(seed ^ seat)).collect();
        let is_short = |seats: Vec<&dyn Bot>| {
            Solver::new(rules).lineup(&seats).and_then(|lineup| lineup.mean_turns(start)).is_ok_and(|turns| turns < 60.0)
        };
        proptest::prop_assume!(is_short(heuristics.iter().map(|seat| seat as _).collect()));
        proptest::prop_assume!(is_short(closures.iter().map(|seat| seat as _).collect()));

        let is_race = rules.goal().is_some_and(|goal| start.scores().iter().all(|&score| score < goal));
        let by_heuristics = set_up(start, heuristics, u64::MAX);
        prop_assert_eq!(draws_whole_turns(&by_heuristics), is_race || (rules.rounds().is_some() && !start.is_last_round()));
        assert_matches_lineup(&long_run(&by_heuristics, GAMES), start, heuristics);

        let by_closures = set_up(start, &closures, u64::MAX);
        prop_assert!(draws_whole_turns(&by_closures) == (is_race && players <= 2));
        assert_matches_lineup(&long_run(&by_closures, GAMES), start, &closures);
        assert_matches_lineup(&short_runs(start, &closures, GAMES), start, &closures);
    }
}

#[test]
fn a_simulation_goes_on_from_the_middle_of_a_turn() {
    let start = position(rules("goal=50 players=3"), &[30, 10, 41], 1, 8);
    let seats = [HoldAt(20), KeepPace, HoldAt(25)];
    let fast = set_up(&start, &seats, GAMES);
    assert!(draws_whole_turns(&fast));
    for tally in [fast.run(), short_runs(&start, &seats.map(as_closure), GAMES)] {
        for (seat, exact) in
            [0.140877767840, 0.254266687480, 0.604855544680].into_iter().enumerate()
        {
            assert_near(rate(&tally, seat), exact, 4.0 * standard_error(exact, GAMES));
        }
        assert_near(tally.mean_turns(), 2.5896216338, 0.05);
    }
    let over = "goal=5 scores=5,0 winner=1".parse().unwrap();
    assert_eq!(
        Simulation::at(&over, &[&KeepPace, &KeepPace], 1).unwrap_err(),
        SimulationError::GameOver
    );
}

#[test]
fn tables_serve_long_runs_of_any_two_strategies_and_of_heuristics() {
    let optimal = Solver::new(Rules::CLASSIC).solve().unwrap();
    let closure = as_closure(HoldAt(20));
    for (text, strategy, games, expected) in [
        ("classic", &optimal as &dyn Bot, 1_000_000, true),
        ("classic", &closure, 1_000_000, true),
        ("classic", &closure, 1_000, false),
        ("players=3", &closure, 1_000_000, false),
        ("goal=1024", &KeepPace, 1_000_000, true),
        ("goal=1025", &KeepPace, 1_000_000, false),
        ("goal=512 players=10", &KeepPace, 1_000_000, true),
        ("press-your-luck", &KeepPace, 1_000_000, false),
    ] {
        let seats = vec![strategy; rules(text).players()];
        let simulation = Simulation::new(rules(text), &seats, games).unwrap();
        assert_eq!(draws_whole_turns(&simulation), expected, "{text}, {games} games");
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn both_paths_land_on_the_exact_matchup() {
    let presets = PRESETS
        .map(|(rules, ..)| (rules, [HoldAt(if rules.sides() == 2 { 2 } else { 15 }), KeepPace]));
    let others = [
        ("goal=30", [AlwaysHoldAt(40), AlwaysHoldAt(35)]),
        ("goal=256 any1:bust else:x5", [HoldAt(100), ScoreBase]),
        ("goal=257 any1:bust else:x5", [HoldAt(100), ScoreBase]),
        ("goal=700 sides=20 any1:bust any2:bank", [HoldAt(300), HoldAt(600)]),
        ("goal=600 sides=20 win=reach any1:bust else:x4", [HoldAt(1000), AlwaysHoldAt(300)]),
        ("goal=40 sides=10 any1:lose any2:bust any3:wipe", [HoldAt(10), HoldAt(25)]),
        ("press-your-luck", [HoldAt(11), AlwaysHoldAt(14)]),
    ];
    for (rules, seats) in
        presets.into_iter().chain(others.map(|(text, seats)| (rules(text), seats)))
    {
        let exact = Solver::new(rules).matchup(&seats[0], &seats[1]).unwrap();
        for tally in both_ways(rules, seats, GAMES) {
            assert_eq!((tally.games(), tally.unfinished()), (GAMES, 0));
            assert_near(rate(&tally, 0), exact, 4.0 * standard_error(exact, GAMES));
        }
    }
}

#[test]
fn thresholds_and_other_strategies_can_share_a_table() {
    let optimal = Solver::new(Rules::CLASSIC).solve().unwrap();
    for games in [GAMES, 2_000_000] {
        let tally = Simulation::new(Rules::CLASSIC, &[&optimal, &HoldAt(20)], games).unwrap().run();
        assert_near(rate(&tally, 0), 0.571498430277, 4.0 * standard_error(0.57, games));
    }
}

#[test]
fn solitaire_takes_the_published_number_of_turns() {
    // The length of one game has a standard deviation below 5.
    for tally in both_ways(rules("players=1"), [HoldAt(20)], 100_000) {
        assert_near(tally.mean_turns(), 12.6367695, 4.0 * 5.0 / 100_000_f64.sqrt());
    }
}

#[test]
fn the_paths_agree_for_three_or_more_players() {
    let watches_seat_two = Threshold::new(|game| 5 + game.scores()[2] / 2);
    let ten: [Heuristic; 10] = std::array::from_fn(|seat| HoldAt(10 + 2 * seat as u32));
    for [fast, slow] in [
        both_ways(rules("players=3"), [HoldAt(20), KeepPace, ScoreBase], GAMES),
        both_ways(
            rules("two-dice players=4 goal=50"),
            [KeepPace, HoldAt(8), AlwaysHoldAt(30), KeepPace],
            GAMES,
        ),
        both_ways(rules("players=10 goal=40"), ten, GAMES),
        both_ways(rules("players=3"), [watches_seat_two; 3], GAMES),
    ] {
        for seat in 0..fast.wins().len() {
            let error = 2_f64.sqrt() * standard_error(rate(&slow, seat), GAMES);
            assert_near(rate(&fast, seat), rate(&slow, seat), 4.0 * error);
        }
        assert_near(fast.mean_turns() / slow.mean_turns(), 1.0, 0.03);
    }
}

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
fn intervals_are_wilsons() {
    // With no wins in n games, the upper end is z^2 / (n + z^2).
    let sure = simulate(Rules::CLASSIC, &[AlwaysHoldAt(1_000_000), HoldAt(20)], 20);
    let [none, all] = [0, 1].map(|seat| sure.interval(seat).unwrap().into_inner());
    assert_eq!((none.0, all.1, sure.interval(2)), (0.0, 1.0, None));
    assert_near(none.1, 0.161125158, 1e-9);

    // Each end is the rate from which the one seen lies 1.96 standard errors away.
    let tally = simulate(Rules::CLASSIC, &[HoldAt(10), HoldAt(20)], 263);
    let (low, high) = tally.interval(0).unwrap().into_inner();
    assert_near((rate(&tally, 0) - low) / standard_error(low, 263), 1.959964, 1e-6);
    assert_near((high - rate(&tally, 0)) / standard_error(high, 263), 1.959964, 1e-6);
}
