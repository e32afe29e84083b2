//! Exact answers for bots that toss a coin or count their throws.
//! The figures come from a separate value iteration over every state.

use std::sync::Mutex;

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{
    Action, AnalysisError, Bot, BotFn, BotName, DieSource, Game, PlayError, Rules, SeededDice,
    Simulation, SimulationError, Solver, Threshold,
};
use proptest::prelude::proptest;
use proptest::sample::Index;

use crate::support::bots::{erratic, named};
use crate::support::figures::{BOUND, assert_all_near, assert_lineup, assert_near};
use crate::support::generate::{cases, position, rules, small_positions, unless};
use crate::support::simulations::{assert_matches, draws_whole_turns};

/// `hold-at:20`, which takes the other action one time in ten, but always takes a win.
fn noisy(game: &Game, _: u32) -> f64 {
    match game.turn().total() {
        total if Some(total) >= game.winning_total() => 1.0,
        20.. => 0.9,
        _ => 0.1,
    }
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    #[ignore = "it is a long comparison"]
    fn a_strategy_taken_as_a_bot_gives_the_same_figures(games in small_positions(2..=3), place: Index, seed: u32, counts_to in 0..6_u32) {
        let (game, strategy) = (place.get(&games), erratic(seed));
        let (solver, players) = (Solver::new(game.rules()), game.rules().players());
        let bot = BotFn::new(counts_to, |game, _| f64::from(strategy(game) == Action::Hold));
        let lineup = unless(AnalysisError::Endless, solver.lineup(&vec![&strategy as _; players]))?;
        let of_bots = solver.lineup(&vec![&bot as _; players])?;
        assert_all_near(&of_bots.seat_chances(game)?, &lineup.seat_chances(game)?, BOUND);
        let [one, other] = [solver.best_response(&bot)?, solver.best_response(&strategy)?];
        assert_near(one.chances(&games[0])?.win, other.chances(&games[0])?.win, BOUND);
    }
}

#[test]
fn named_bots_match_their_reference_values() {
    let three = [0.265765546116, 0.223233783086, 0.511000670798];
    for (text, names, chances, turns) in [
        ("classic", "rolls:4 hold-at:20", &[0.461507233711][..], 21.0261589348),
        ("classic", "random hold-at:20", &[0.107821222089], 24.4905417575),
        ("classic", "random:20 rolls:5", &[0.327189950617], 22.7708130231),
        ("players=1", "rolls:5", &[1.0], 12.9227974696),
        ("players=1", "random", &[1.0], 21.0436978103),
        ("goal=30 players=3", "rolls:3 random:25 keep-pace", &three, 7.2173257642),
        ("goal=25 win=round", "rolls:3 random:30", &[0.374964636893], 6.6308339421),
        (
            "two-dice goal=50 .. doubles:again",
            "rolls:3 random:30",
            &[0.597162240061],
            10.3174030242,
        ),
    ] {
        assert_lineup(text, names, chances, turns);
    }
}

#[test]
fn plain_counting_matches_a_convolution_of_the_turns() {
    for (text, chance) in [("classic", 0.499396461612), ("rounds=5", 0.485844350173)] {
        let [four, five] =
            ["always-rolls:4", "always-rolls:5"].map(|name| named(name, rules(text)));
        assert_near(Solver::new(rules(text)).matchup(&four, &five).unwrap(), chance, BOUND);
        let tally = Simulation::at(&Game::new(rules(text)), &[&four, &five], 400_000).unwrap();
        assert_near(tally.run().wins()[0] as f64 / 400_000.0, chance, 0.004);
    }
}

#[test]
fn a_closure_is_graded_and_exploited_exactly() {
    let (solver, start, noisy) =
        (Solver::new(Rules::CLASSIC), Game::new(Rules::CLASSIC), BotFn::new(0, noisy));
    assert_near(solver.matchup(&noisy, &HoldAt(20)).unwrap(), 0.426553902499, BOUND);
    let lineup = solver.lineup(&[&noisy, &HoldAt(20)]).unwrap();
    assert_near(lineup.mean_turns(&start).unwrap(), 21.2732788840, 1e-8);
    for (bot, expected) in [
        (&*named("rolls:5", Rules::CLASSIC) as &dyn Bot, 0.606309636420),
        (&*named("random", Rules::CLASSIC), 0.935702466809),
        (&noisy, 0.679409709325),
    ] {
        assert_near(
            solver.best_response(bot).unwrap().chances(&start).unwrap().win,
            expected,
            BOUND,
        );
    }
}

#[test]
fn what_is_no_probability_is_an_error() {
    let (solver, game) = (Solver::new(Rules::PIGLET), position(Rules::PIGLET, &[0, 0], 0, 1));
    for answer in [f64::NAN, -0.1, 1.5, f64::INFINITY] {
        let (bot, error) = (BotFn::new(0, |_, _| answer), AnalysisError::BadProbability);
        assert_eq!(game.ask_bot(&bot, 1, &mut SeededDice::new(0)), Err(PlayError::BadProbability));
        assert_eq!(game.turn_outcomes(&bot), Err(error));
        assert_eq!(solver.matchup(&KeepPace, &bot), Err(error));
        assert_eq!(solver.best_response(&bot).unwrap_err(), error);
        let simulation = Simulation::at(&game, &[&bot, &bot], 1);
        assert_eq!(simulation.unwrap_err(), SimulationError::BadProbability);
    }
}

#[test]
fn closures_with_state_are_not_graded_but_are_simulated_throw_by_throw() {
    let (solver, start) = (Solver::new(Rules::CLASSIC), Game::new(Rules::CLASSIC));
    let seen = Mutex::new((0, 0));
    let counter = |game: &Game| {
        let (last_total, throws) = &mut *seen.lock().unwrap();
        *throws = if game.turn().total() > *last_total { *throws + 1 } else { 1 };
        *last_total = game.turn().total();
        if *throws >= 4 { Action::Hold } else { Action::Roll }
    };
    let dice = Mutex::new(SeededDice::new(0));
    let one_in = |sides| dice.lock().unwrap().roll(sides).unwrap() == 1;
    let coin = |_: &Game| if one_in(2) { Action::Hold } else { Action::Roll };
    let errs = |game: &Game| {
        if (game.turn().total() >= 20) != one_in(100) { Action::Hold } else { Action::Roll }
    };
    let moody = Threshold::new(|_| if one_in(2) { 15 } else { 25 });
    for _ in 0..50 {
        for impure in [&counter as &dyn Bot, &coin, &errs, &moody] {
            assert_eq!(solver.matchup(impure, &HoldAt(20)), Err(AnalysisError::Impure));
            for games in [20_000, u64::MAX] {
                let simulation = Simulation::new(Rules::CLASSIC, &[impure, &HoldAt(20)], games);
                assert!(!draws_whole_turns(&simulation.unwrap()));
            }
        }
        assert_eq!(start.turn_outcomes(&coin), Err(AnalysisError::Impure));
    }
    assert!(AnalysisError::Impure.to_string().contains("must keep no state"));

    let tally = Simulation::new(Rules::CLASSIC, &[&coin, &HoldAt(20)], 20_000).unwrap().run();
    let seats: [&dyn Bot; 2] = [&BotFn::new(0, |_, _| 0.5), &HoldAt(20)];
    assert_matches(&tally, &start, &solver.lineup(&seats).unwrap());
}

#[test]
fn only_a_bots_name_reads_as_a_bot() {
    for (text, canonical) in [
        (" Rolls : 255", "rolls:255"),
        ("Always-Rolls:4", "always-rolls:4"),
        ("random:50", "random"),
        ("RANDOM:100", "random:100"),
        ("optimal", "optimal"),
    ] {
        assert_eq!(text.parse::<BotName>().unwrap().to_string(), canonical);
    }
    for text in ["rolls", "rolls:0", "rolls:256", "random:0", "random:101", "random:0.5"] {
        assert!(text.parse::<BotName>().unwrap_err().to_string().contains("`rolls:N`"), "{text}");
    }
}
