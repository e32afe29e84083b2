//! Simulated games against exact figures, and against each other.

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace, ScoreBase};
use pig_engine::{
    AnalysisError, Bot, Game, Heuristic, Rules, Simulation, SimulationError, Solver, Strategy,
    Tally, Threshold,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::bots::{erratic, named, wavering};
use crate::support::figures::assert_near;
use crate::support::generate::{PRESETS, cases, position, rules, small_positions, unless};
use crate::support::simulations::{
    GAMES, as_closure, assert_matches, both_ways, draws_whole_turns, long_run, rate, set_up,
    short_runs, simulate, standard_error,
};
use crate::support::text::game;

#[track_caller]
fn assert_matches_lineup(tally: &Tally, start: &Game, seats: &[impl Strategy]) {
    let seats: Vec<_> = seats.iter().map(|strategy| strategy as _).collect();
    assert_matches(tally, start, &Solver::new(start.rules()).lineup(&seats).unwrap());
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

    #[test]
    #[ignore = "it is a long comparison"]
    fn simulated_bots_agree_with_the_exact_figures(games in small_positions(1..=3), place: Index, seed: u32) {
        let (start, players) = (place.get(&games), games[0].rules().players());
        let closures = [0, 1, 2].map(|seat| wavering(seed ^ seat));
        let names = ["rolls:2", "random:40", "rolls:3"].map(|name| named(name, start.rules()));
        for seats in [closures.each_ref().map(|bot| bot as &dyn Bot), names.each_ref().map(|bot| &**bot as _)] {
            let lineup = unless(AnalysisError::Endless, Solver::new(start.rules()).lineup(&seats[..players]))?;
            prop_assume!(unless(AnalysisError::Unsettled, lineup.mean_turns(start))? < 60.0);
            // A long run takes tables where they serve, and a run of one game never does.
            let [long, short] = [u64::MAX, 1].map(|games| Simulation::at(start, &seats[..players], games).unwrap());
            prop_assert_eq!(draws_whole_turns(&short), false);
            let mut by_throws = short.run();
            for seed in 1..10_000 {
                by_throws.merge(&short.clone().with_seed(seed).run())?;
            }
            for tally in [long_run(&long, 20_000), by_throws] {
                assert_matches(&tally, start, &lineup);
            }
        }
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

#[test]
fn heuristics_are_simulated_by_whole_turns() {
    for start in ["safe=2", ".. twice6:wipe"].map(rules).map(Game::new) {
        let seats = [&HoldAt(20) as _, &KeepPace as _];
        let simulation = Simulation::at(&start, &seats, 200_000).unwrap();
        assert!(draws_whole_turns(&simulation));
        assert_matches(
            &simulation.run(),
            &start,
            &Solver::new(start.rules()).lineup(&seats).unwrap(),
        );
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn long_simulations_draw_whole_turns_and_land_on_the_exact_figures() {
    for text in [
        "rounds=10 scores=0,0 seat=1 total=0 round=1",
        "two-dice rounds=4 players=3 sides=3 scores=9,20,0 seat=2 total=5 round=2",
    ] {
        let (start, random) = (game(text), named("random:40", Rules::CLASSIC));
        let bots = &[&KeepPace, &*random as &dyn Bot, &HoldAt(7)][..start.scores().len()];
        let simulation = Simulation::at(&start, bots, 500_000).unwrap();
        assert!(draws_whole_turns(&simulation), "{text}");
        assert_matches(
            &simulation.run(),
            &start,
            &Solver::new(start.rules()).lineup(bots).unwrap(),
        );
    }
}
