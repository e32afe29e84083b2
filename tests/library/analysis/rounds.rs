//! Fixed rounds. The figures come from a separate backward induction.

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt};
use pig_engine::{AnalysisError, Bot, Game, Simulation, Solver, Strategy};

use crate::support::allocation::measure;
use crate::support::bots::named;
use crate::support::figures::{BOUND, assert_all_near, assert_near, starters_chance};
use crate::support::generate::{position, rules};
use crate::support::text::game;

#[test]
fn a_lone_players_mean_scores_match() {
    for (text, name, expected) in [
        // This is THINK in Neller and Presser (2004).
        ("two-dice rounds=5", "optimal", 36.291533139605),
        ("two-dice rounds=20", "optimal", 104.780726658250),
        ("two-dice rounds=5", "rolls:3", 35.613013259042),
        ("two-dice rounds=5", "hold-at:20", 35.857257437965),
        ("rounds=10", "optimal", 81.417948937270),
        ("rounds=10", "rolls:5", 80.375514403292),
        // Without wipes, each round adds the same.
        ("rounds=100", "optimal", 814.17948937270),
    ] {
        let rules = rules(&format!("{text} players=1"));
        let (solver, start, bot) = (Solver::new(rules), Game::new(rules), named(name, rules));
        assert_near(solver.lineup(&[&*bot]).unwrap().mean_score(&start).unwrap(), expected, 1e-10);
        if name == "optimal" {
            assert_near(solver.solve().unwrap().advice(&start).unwrap().value, expected, 1e-10);
        }
    }
}

#[test]
fn two_players_chances_match() {
    for (text, expected) in
        [("rounds=1", 0.362239906926), ("rounds=5", 0.409393433740), ("rounds=10", 0.431909813740)]
    {
        assert_near(starters_chance(rules(text)), expected, BOUND);
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn wipes_and_given_rivals_in_rounds_match() {
    assert_near(starters_chance(rules("two-dice rounds=5")), 0.429635752487, BOUND);
    let (solver, start) = (Solver::new(rules("rounds=5")), Game::new(rules("rounds=5")));
    let hidden = |game: &Game| HoldAt(20).decide(game);
    for rival in [&HoldAt(20) as &dyn Strategy, &hidden] {
        assert_near(solver.matchup(rival, rival).unwrap(), 0.401372334896, BOUND);
        assert_near(
            solver.best_response(rival).unwrap().chances(&start).unwrap().win,
            0.429517098635,
            BOUND,
        );
    }
    let skunk = rules("two-dice rounds=5");
    assert_near(
        Solver::new(skunk).matchup(&*named("rolls:3", skunk), &HoldAt(20)).unwrap(),
        0.427662835168,
        BOUND,
    );
}

#[test]
fn the_window_does_not_show_where_a_position_is_covered() {
    // A playout has no window, so it checks the solution's figures for the solution's play.
    for (text, positions) in [
        ("piglet rounds=4", ["4000000000,4000000003 round=2", "0,500 round=1", "900,2 round=4"]),
        ("piglet rounds=2 players=3", ["70,71,0 round=1", "0,500,502 round=1", "9,9,9 round=2"]),
        (
            "sides=3 rounds=3 any1:bust any2:wipe",
            ["15,14 round=1", "0,20 round=2", "21,22 round=3"],
        ),
    ] {
        let (solver, players) = (Solver::new(rules(text)), rules(text).players());
        let optimal = solver.solve().unwrap();
        let lineup = solver.lineup(&vec![&optimal as _; players]).unwrap();
        for game in
            positions.map(|position| game(&format!("{text} seat=1 total=1 scores={position}")))
        {
            assert_all_near(
                &optimal.seat_chances(&game).unwrap(),
                &lineup.seat_chances(&game).unwrap(),
                BOUND,
            );
        }
    }
    // Two scores that both saturate tie, so the first seat wins whatever the lead was.
    let full = game("piglet rounds=1 scores=4294967294,4294967295 seat=1 total=1 round=1");
    let solver = Solver::new(full.rules());
    assert_eq!(solver.solve().unwrap().chances(&full), Err(AnalysisError::NotCovered));
    assert_eq!(
        solver.lineup(&[&AlwaysHoldAt(1), &HoldAt(1)]).unwrap().seat_chances(&full),
        Ok(vec![1.0, 0.0])
    );

    let wiping = Solver::new(rules("sides=3 rounds=3 any1:bust any2:wipe")).solve().unwrap();
    let far = position(wiping.rules(), &[500, 499], 0, 3);
    assert_eq!(wiping.chances(&far), Err(AnalysisError::NotCovered));
}

#[test]
#[ignore = "it works at the limits"]
fn expert_beats_a_threshold_in_rounds_that_are_too_large_to_solve() {
    for text in [
        "two-dice rounds=5 .. doubles:again",
        "two-dice rounds=5 safe=2 .. doubles:again",
        "two-dice rounds=20",
        "classic rounds=50 any1:bust:+1",
        "pass-the-pigs rounds=30",
    ] {
        let (expert, usage) = measure(|| Solver::new(rules(text)).estimator().unwrap());
        assert!(!expert.is_exact() && usage.peak < 250_000_000, "{text}: {} bytes", usage.peak);
        let wins = |seat: usize| {
            let mut seats = [&HoldAt(20) as &dyn Bot; 2];
            seats[seat] = &expert;
            Simulation::new(rules(text), &seats, 10_000).unwrap().run().wins()[seat]
        };
        assert!(wins(0) + wins(1) > 10_000, "{text}");
    }
}
