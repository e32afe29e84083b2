//! Exact answers for one to four players, from any position.
//! The figures come from a separate value iteration over every state.

use std::collections::HashMap;

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{
    Action, AnalysisError, Bot, Game, Record, Rules, Simulation, Solution, Solver, Strategy, Turn,
};
use proptest::prelude::{prop_assert, prop_assume, proptest};
use proptest::sample::Index;

use crate::support::allocation::CLASSIC_FOR_THREE;
use crate::support::bots::{erratic, never_holds};
use crate::support::figures::{
    BOUND, TURNS_BOUND, assert_all_near, assert_covered_within, assert_lineup, assert_near,
    assert_within, higher,
};
use crate::support::generate::{cases, position, rules, small_positions, small_rules};
use crate::support::plain_iteration::{Graph, successors};

/// The mover's chance with the best play for the rest of this turn, and the solution's after it.
fn best_turn(game: Game, solution: &Solution, known: &mut HashMap<Game, f64>) -> f64 {
    if let Some(&chance) = known.get(&game) {
        return chance;
    }
    let seat = game.turn().seat();
    let mut after = |next: Game| match next.winner() {
        Some(winner) => f64::from(winner == seat),
        None if next.turn().total() == 0 => solution.seat_chances(&next).unwrap()[seat],
        // Far past the goal, where a turn hardly ever comes, the solution is trusted.
        None if next.turn().total() > 120 => solution.chances(&next).unwrap().win,
        None => best_turn(next, solution, known),
    };
    let mut best = 0.0;
    for &action in game.actions().iter().rev() {
        if best < 1.0 {
            let outcomes = successors(game, action).into_iter();
            best = higher(best, outcomes.map(|(next, chance)| chance * after(next)).sum());
        }
    }
    known.insert(game, best);
    best
}

/// The most that the mover gains by one turn, over all three scores that `wanted` accepts.
fn true_regret(solution: &Solution, wanted: impl Fn(&Game) -> bool) -> f64 {
    let (rules, goal) = (solution.rules(), solution.rules().goal().unwrap_or(3));
    let scores =
        (0..goal.pow(3)).map(|index| [index / goal / goal, index / goal % goal, index % goal]);
    let starts =
        scores.flat_map(|scores| (0..3).map(move |seat| position(rules, &scores, seat, 0)));
    let gain = |game| {
        best_turn(game, solution, &mut HashMap::new()) - solution.chances(&game).unwrap().win
    };
    starts.filter(wanted).map(gain).fold(0.0, higher)
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn lineups_agree_with_plain_iteration(games in small_positions(1..=3), place: Index, seed: u32) {
        let (start, players) = (*place.get(&games), games[0].rules().players());
        let closures: Vec<_> = (0..players as u32).map(|seat| erratic(seed ^ seat)).collect();
        let seats: Vec<&dyn Bot> = closures.iter().map(|closure| closure as _).collect();
        let graph = Graph::new(start, &closures.iter().map(|closure| Some(closure as _)).collect::<Vec<_>>());
        let turns = graph.turns();
        prop_assume!(turns.is_some());
        let lineup = Solver::new(start.rules()).lineup(&seats)?;
        for seat in 0..players {
            for (game, bounds) in graph.chances(seat).into_iter().step_by(3).take(100) {
                assert_within(lineup.seat_chances(&game)?[seat], bounds);
            }
        }
        let [low, high] = graph.chances(0)[0].1;
        prop_assume!(high - low < BOUND);
        assert_near(lineup.mean_turns(&start)?, turns.unwrap(), TURNS_BOUND);
    }

    #[test]
    fn a_lone_player_takes_the_fewest_turns(rules in small_rules(1..=1)) {
        prop_assume!(rules.aim() == pig_engine::Aim::FewestTurns);
        let (start, graph) = (Game::new(rules), Graph::new(Game::new(rules), &[None]));
        let ([low, high], turns) = (graph.chances(0)[0].1, graph.turns());
        prop_assume!(high - low < BOUND && turns.is_some() && graph.games.iter().all(|game| game.turn().total() < 60));
        assert_near(Solver::new(rules).solve()?.advice(&start)?.value, turns.unwrap(), TURNS_BOUND);
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn a_best_response_to_two_agrees_with_plain_iteration(rules in small_rules(3..=3), seat in 0..3_usize, seed: u32) {
        let (others, start) = (erratic(seed), Game::new(rules));
        let mut seats = [Some(&others as &dyn Strategy); 3];
        seats[seat] = None;
        let (solver, bounds) = (Solver::new(rules), Graph::new(start, &seats).chances(seat));
        prop_assume!(bounds[0].1[1] - bounds[0].1[0] < BOUND);
        let response = solver.best_response(&others)?;
        let lineup = solver.lineup(&seats.map(|given| if given.is_some() { &others as &dyn Bot } else { &response }))?;
        assert_within(lineup.seat_chances(&start)?[seat], bounds[0].1);
        for (game, bounds) in bounds.into_iter().filter(|(game, _)| game.turn().seat() == seat).take(100) {
            assert_covered_within(&response, &game, bounds, seat);
            if let Ok(chances) = response.seat_chances(&game) {
                assert_all_near(&chances, &lineup.seat_chances(&game)?, 2.0 * BOUND);
            }
        }
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn an_equilibrium_has_exact_chances_and_a_true_regret(games in small_positions(3..=3)) {
        let solution = Solver::new(games[0].rules()).solve()?;
        let lineup = Solver::new(games[0].rules()).lineup(&[&solution as _; 3])?;
        for game in games.iter().take(30) {
            assert_all_near(&solution.seat_chances(game)?, &lineup.seat_chances(game)?, 2.0 * BOUND);
        }
        prop_assert!((true_regret(&solution, |_| true) - solution.regret()).abs() < BOUND);
    }
}

#[test]
fn lineups_match_their_reference_values() {
    let three = "hold-at:20 keep-pace hold-at:25";
    for (text, names, chances, turns) in [
        ("classic", "optimal optimal", &[0.530592725274][..], 19.2512735237),
        ("classic", "hold-at:20 hold-at:20", &[0.534698326165], 19.8666203924),
        ("scores=0,4 seat=1 total=0", "optimal optimal", &[0.501594743047], 18.8715230065),
        ("scores=41,49 seat=1 total=10", "hold-at:20 keep-pace", &[0.469088375583], 9.2501570083),
        ("players=1", "optimal", &[1.0], 12.5452323520),
        ("players=1", "hold-at:20", &[1.0], 12.6367694905),
        ("two-dice players=1", "optimal", &[1.0], 16.9228305804),
        (
            "goal=50 players=3",
            three,
            &[0.297041838338, 0.391857558386, 0.311100603276],
            10.5578195658,
        ),
        (
            "goal=50 players=3 scores=30,10,41 seat=2 total=8",
            three,
            &[0.140877767840, 0.254266687480, 0.604855544680],
            2.5896216338,
        ),
        (
            "goal=20 players=4",
            "hold-at:8 keep-pace hold-at:12 hold-at:5",
            &[0.213285754024, 0.617611020373, 0.158683534665, 0.010419690937],
            5.3991744852,
        ),
    ] {
        assert_lineup(text, names, chances, turns);
    }
}

#[test]
fn equilibria_match_their_reference_values() {
    for (text, chances) in [
        ("piglet goal=6 players=3", &[0.365320335794, 0.332008773771, 0.302670890435][..]),
        ("goal=25 players=3", &[0.456438710384, 0.319673415459, 0.223887874157]),
        ("goal=50 players=3", &[0.380617459607, 0.329982725391, 0.289399815001]),
        ("two-dice goal=20 players=3", &[0.477842597280, 0.314786599487, 0.207370803232]),
        ("goal=12 players=4", &[0.563524442074, 0.260456127162, 0.120380571119, 0.055638859645]),
    ] {
        let solution = Solver::new(rules(text)).solve().unwrap();
        assert_all_near(&solution.seat_chances(&Game::new(rules(text))).unwrap(), chances, BOUND);
    }
    let three = rules("goal=50 players=3");
    let response = Solver::new(three).best_response(&HoldAt(20)).unwrap();
    assert_near(response.chances(&Game::new(three)).unwrap().win, 0.519625044548, BOUND);
}

#[test]
#[ignore = "it is a long comparison"]
fn classic_for_three_has_a_small_regret_and_exact_chances_for_its_play() {
    let (rules, start) = (rules("players=3"), Game::new(rules("players=3")));
    let solution = &CLASSIC_FOR_THREE.0;
    let chances = solution.seat_chances(&start).unwrap();
    assert_all_near(&chances, &[0.3655936, 0.3318555, 0.3025509], 1e-6);
    assert!(solution.regret() > 0.0 && solution.regret() <= 1e-4, "{}", solution.regret());
    let lineup = Solver::new(rules).lineup(&[solution as _; 3]).unwrap();
    assert_all_near(&lineup.seat_chances(&start).unwrap(), &chances, BOUND);
}

#[test]
#[ignore = "it is a long comparison"]
fn the_regret_is_true_where_responses_go_round_for_ever() {
    // With the last of these, the sweeps for wipes go round too, until choices are frozen.
    for text in [
        "players=3 goal=14 sides=3",
        "players=3 goal=13 dice=2 all1:wipe any1:bust else:+1",
        "players=3 goal=20 dice=2 all1:wipe any1:bust else:+1",
    ] {
        let solution = Solver::new(rules(text)).solve().unwrap();
        assert!(solution.regret() > 1e-9, "{text}");
        assert_near(
            true_regret(&solution, |game| game.turn().seat() == 0),
            solution.regret(),
            BOUND,
        );
        let lineup = Solver::new(rules(text)).lineup(&[&solution as _; 3]).unwrap();
        let start = Game::new(rules(text));
        assert_all_near(
            &lineup.seat_chances(&start).unwrap(),
            &solution.seat_chances(&start).unwrap(),
            BOUND,
        );
    }
}

#[test]
fn five_seats_agree_with_plain_iteration() {
    for text in ["sides=3 goal=3", "sides=3 goal=3 any1:bust any2:wipe", "piglet goal=2 win=round"]
    {
        let (rules, erratic) = (rules(&format!("{text} players=5")), erratic(1));
        let (solver, start) = (Solver::new(rules), Game::new(rules));
        let optimal = solver.solve().unwrap();
        let cautious =
            |game: &Game| if game.turn().total() > 1 { Action::Hold } else { erratic(game) };
        let mixed: [&dyn Strategy; 5] = [&HoldAt(1), &cautious, &HoldAt(2), &KeepPace, &cautious];
        let bots: [&dyn Bot; 5] = [&HoldAt(1), &cautious, &HoldAt(2), &KeepPace, &cautious];
        let exact =
            [solver.lineup(&bots).unwrap().seat_chances(&start), optimal.seat_chances(&start)];
        for (seats, chances) in [mixed, [&optimal as _; 5]].into_iter().zip(exact) {
            let graph = Graph::new(start, &seats.map(Some));
            for (seat, chance) in chances.unwrap().into_iter().enumerate() {
                let [low, high] = graph.chances(seat)[0].1;
                assert!(high - low < 1e-6, "the oracle knows too little of {text}");
                assert_within(chance, [low, high]);
            }
        }
    }
}

#[test]
fn a_last_round_that_the_opponents_never_start_is_not_covered() {
    let rules = rules("piglet goal=3 win=round players=3");
    let hidden = |game: &Game| game.ask(&HoldAt(3));
    let response = Solver::new(rules).best_response(&hidden).unwrap();
    assert!(response.chances(&position(rules, &[3, 0, 0], 1, 0)).is_ok());
    let far = position(rules, &[5, 0, 0], 1, 0);
    assert_eq!(response.chances(&far), Err(AnalysisError::NotCovered));

    // A review fails as a whole, and leaves no decision out.
    let record = Record::from_bytes(b"2 2 2 2 2 hold 2 hold", rules).unwrap();
    assert_eq!(response.review(&record).unwrap_err(), AnalysisError::NotCovered);
}

#[test]
fn a_last_round_with_forced_rolls_is_answered_for_four() {
    let rules = rules("win=round players=4 goal=2 .. any6:again");
    let seats = [&KeepPace as &dyn Bot; 4];
    let chances =
        Solver::new(rules).lineup(&seats).unwrap().seat_chances(&Game::new(rules)).unwrap();
    let tally = Simulation::new(rules, &seats, 200_000).unwrap().run();
    let rates: Vec<_> = tally.wins().iter().map(|&wins| wins as f64 / 200_000.0).collect();
    assert_all_near(&chances, &rates, 0.005);
}

#[test]
fn a_best_response_on_the_opponents_turn_is_read_through_a_lineup() {
    let (solver, second_starts) =
        (Solver::new(Rules::CLASSIC), position(Rules::CLASSIC, &[0, 0], 1, 0));
    let response = solver.best_response(&HoldAt(20)).unwrap();
    let lineup = solver.lineup(&[&response, &HoldAt(20)]).unwrap();
    assert_near(lineup.seat_chances(&second_starts).unwrap()[0], 0.522381972391, BOUND);
}

#[test]
fn questions_that_do_not_fit_the_table_are_refused() {
    let solver = Solver::new(Rules::PIGLET);
    assert!(matches!(
        solver.lineup(&[&KeepPace]),
        Err(AnalysisError::Seats { players: 2, found: 1, .. })
    ));
    let rounds = rules("piglet rounds=1");
    let of_two = Solver::new(rounds).lineup(&[&KeepPace, &KeepPace]).unwrap();
    assert_eq!(of_two.mean_score(&Game::new(rounds)), Err(AnalysisError::NeedsOnePlayer));
    assert_eq!(solver.lineup(&[&never_holds, &never_holds]).unwrap_err(), AnalysisError::Endless);
    for text in ["players=1", "players=3"] {
        assert_eq!(
            Solver::new(rules(text)).matchup(&KeepPace, &KeepPace),
            Err(AnalysisError::NeedsTwoPlayers)
        );
    }
    let lineup = solver.lineup(&[&KeepPace, &KeepPace]).unwrap();
    let other = Game::at(Rules::CLASSIC, &[0, 0], Turn::new(0, 0)).unwrap();
    assert_eq!(lineup.mean_turns(&other), Err(AnalysisError::OtherRules(Rules::PIGLET)));
}

#[test]
fn a_win_bar_can_show_the_final_position() {
    let over: Game = "piglet players=3 scores=3,10,0 winner=2".parse().unwrap();
    let solver = Solver::new(over.rules());
    let lineup = solver.lineup(&[&KeepPace as _; 3]).unwrap();
    assert_eq!(
        (lineup.seat_chances(&over), lineup.mean_turns(&over)),
        (Ok(vec![0.0, 1.0, 0.0]), Ok(0.0))
    );
    assert_eq!(solver.solve().unwrap().seat_chances(&over), Ok(vec![0.0, 1.0, 0.0]));
}

#[test]
fn a_very_long_game_has_exact_chances_but_no_length() {
    // Each turn wins with chance 2^-20, and otherwise starts over.
    for text in ["piglet goal=20", "sides=2 goal=20 any1:wipe else:+1"] {
        let lineup = Solver::new(rules(text)).lineup(&[&HoldAt(20), &HoldAt(20)]).unwrap();
        let start = Game::new(rules(text));
        assert_near(lineup.seat_chances(&start).unwrap()[0], 1.0 / (2.0 - 0.5_f64.powi(20)), BOUND);
        assert_eq!(lineup.mean_turns(&start), Err(AnalysisError::Unsettled));
    }
    let shorter = rules("sides=2 goal=16 any1:wipe else:+1");
    let lineup = Solver::new(shorter).lineup(&[&HoldAt(20), &HoldAt(20)]).unwrap();
    assert_near(lineup.mean_turns(&Game::new(shorter)).unwrap(), 65_536.0, TURNS_BOUND);
}
