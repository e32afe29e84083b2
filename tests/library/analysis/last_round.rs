//! The shares that `expert` gives in a last round, held to exact ones.

use pig_engine::{AnalysisError, Game, SeededDice, Solver};
use proptest::prelude::{prop_assert, prop_assume, proptest};

use crate::support::figures::{assert_all_near, assert_near};
use crate::support::generate::{cases, rules, small_positions, unless};

fn shares(position: &str) -> Vec<f64> {
    let game: Game = position.parse().unwrap();
    Solver::new(game.rules()).estimator().unwrap().seat_chances(&game).unwrap()
}

/// Whether the rivals' `shares` are within `tolerance` of their true chances, once those are
/// scaled to what the mover leaves.
fn rivals_agree(game: &Game, shares: &[f64], truth: &[f64], tolerance: f64) -> bool {
    let mover = game.turn().seat();
    (0..shares.len()).filter(|&seat| seat != mover).all(|seat| {
        let error = shares[seat] * (1.0 - truth[mover]) - truth[seat] * (1.0 - shares[mover]);
        error.abs() <= tolerance * (1.0 - shares[mover]) + 1e-12
    })
}

/// The figures come from two separate programs, by backward induction over the score to beat.
#[test]
fn every_seat_has_its_known_chance() {
    for (position, known) in [
        (
            "win=last-turn players=8 scores=100,80,80,80,80,80,80,80 seat=2",
            &[0.0987, 0.0639, 0.0750, 0.0901, 0.1110, 0.1419, 0.1838, 0.2356][..],
        ),
        (
            "rounds=5 players=8 scores=43,0,0,21,20,20,22,0 seat=2 round=5",
            &[0.1691, 0.0311, 0.0334, 0.1080, 0.1331, 0.1737, 0.2517, 0.0999],
        ),
        (
            "two-dice rounds=5 players=5 scores=64,0,47,44,35 seat=2 round=5",
            &[0.3130, 0.0188, 0.2243, 0.2523, 0.1916],
        ),
    ] {
        assert_all_near(&shares(&format!("{position} total=0")), known, 1e-4);
    }
    // The mover keeps its estimate, which is 3 points off here.
    let single = shares("rounds=1 players=3 scores=0,0,0 seat=1 total=0 round=1");
    assert_near(single[1] / single[2], 0.2612 / 0.5250, 1e-3);
}

/// Compares all last rounds of some games of optimal play, in mid-turn too.
fn compare_with_solution(text: &str) {
    let solver = Solver::new(rules(text));
    let (exact, expert) = (solver.solve().unwrap(), solver.estimator().unwrap());
    let (mut dice, mut compared) = (SeededDice::new(1), 0);
    while compared < 200 {
        let mut game = Game::new(rules(text));
        while game.winner().is_none() {
            if game.is_last_round() {
                let shares = expert.seat_chances(&game).unwrap();
                let truth = exact.seat_chances(&game).unwrap();
                assert!(rivals_agree(&game, &shares, &truth, 1e-4), "{game}: {shares:?} {truth:?}");
                assert_eq!(shares[game.turn().seat()], expert.chances(&game).unwrap().win);
                compared += 1;
            }
            game.act(game.ask(&exact), &mut dice).unwrap();
        }
    }
}

#[test]
fn the_rivals_share_as_in_the_solution() {
    for text in [
        "piglet rounds=1 players=3",
        "piglet rounds=3 players=3",
        "piglet goal=3 players=4 win=round",
        "sides=3 goal=4 players=4 win=last-turn",
        "sides=3 goal=5 players=3 win=round any1:wipe",
        "sides=3 goal=5 players=3 win=last-turn any1:bust:+2",
        "sides=4 goal=5 players=3 win=round .. any2:bank",
        "sides=3 goal=5 players=3 win=round open=20",
        "sides=3 goal=5 players=3 win=last-turn .. any2:again",
        "sides=3 goal=8 players=3 win=round safe=2 .. twice3:wipe",
    ] {
        compare_with_solution(text);
    }
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    #[ignore = "it is a long comparison"]
    fn the_rivals_share_as_in_the_solution_under_generated_rules(mut games in small_positions(3..=4)) {
        games.retain(Game::is_last_round);
        prop_assume!(!games.is_empty());
        let solver = Solver::new(games[0].rules());
        let (exact, expert) = (unless(AnalysisError::TooLarge, solver.solve())?, solver.estimator()?);
        for game in &games {
            let shares = expert.seat_chances(game)?;
            let truth = unless(AnalysisError::NotCovered, exact.seat_chances(game))?;
            prop_assert!(rivals_agree(game, &shares, &truth, 1e-4), "{game}: {shares:?} {truth:?}");
        }
    }
}

/// Only games of two may have a `lose` clause, and only very long ones are estimated.
#[test]
#[ignore = "it works at the limits"]
fn a_throw_that_loses_the_game_counts_for_the_rival() {
    let position = "scores=30,40 seat=1 total=4";
    let long: Game =
        format!("rounds=100 any1:wipe any2:lose {position} round=100").parse().unwrap();
    let short: Game = format!("rounds=2 any1:wipe any2:lose {position} round=2").parse().unwrap();
    let expert = Solver::new(long.rules()).estimator().unwrap();
    let truth = Solver::new(short.rules()).solve().unwrap().seat_chances(&short).unwrap();
    assert!(!expert.is_exact());
    assert_all_near(&expert.seat_chances(&long).unwrap(), &truth, 1e-3);
}

#[test]
fn a_seat_that_cannot_win_has_exactly_nothing() {
    // Seat 2 lost the tie with seat 1, and in the second game seat 4 is ahead of both already.
    let tied = shares("win=round players=4 scores=100,100,90,90 seat=3 total=5");
    assert!(tied[0] > 0.0 && tied[1] == 0.0, "{tied:?}");
    assert_eq!(shares("rounds=2 players=4 scores=7,7,0,30 seat=3 total=0 round=2")[..2], [0.0; 2]);
    assert_eq!(shares("win=round players=3 scores=100,5,90 seat=3 total=11"), [0.0, 0.0, 1.0]);
    assert_eq!(shares("win=round players=3 scores=100,100,90 winner=1"), [1.0, 0.0, 0.0]);
}

#[test]
fn where_no_table_fits_the_leader_has_the_product_of_its_pairs() {
    // The mover, in seat 2, is too far behind to matter.
    for (text, lead, score) in
        [("rounds=2 sides=20", 3100, 3000), ("rounds=2", u32::MAX - 100, u32::MAX - 120)]
    {
        let turn = "seat=2 total=0 round=2";
        let of_pair = shares(&format!("{text} scores={},0 {turn}", lead - score))[0];
        let shares = shares(&format!("{text} players=4 scores={lead},0,{score},{score} {turn}"));
        assert_near(shares[0], of_pair * of_pair, 0.002);
        assert_near(shares.iter().sum(), 1.0, 1e-12);
    }
}
