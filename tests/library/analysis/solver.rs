//! Exact answers for two under generated rules, and their edges.

use std::collections::HashMap;
use std::sync::Mutex;

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace};
use pig_engine::{
    Action, AnalysisError, Effect, Game, PlayError, Policy, PolicyError, Rules, SeededDice,
    Simulation, SimulationError, Solver, Step, Threshold, Win,
};
use proptest::prelude::*;

use crate::support::bots::{erratic, never_holds};
use crate::support::figures::{
    BOUND, assert_covered_within, assert_near, assert_within, starters_chance,
};
use crate::support::generate::{cases, house_rules, played, position, rules, small_rules, unless};
use crate::support::plain_iteration;

fn races(max_goal: u32) -> impl Strategy<Value = Rules> {
    let last_round = small_rules(2..=2).prop_filter("a last round", |rules| {
        matches!(rules.win(), Win::Round | Win::LastTurn | Win::FixedRounds)
    });
    let others = house_rules(max_goal, Just(2))
        .prop_filter("a race", |rules| matches!(rules.win(), Win::Hold | Win::Reach));
    prop_oneof![1 => last_round, 4 => others]
}

fn short_duels() -> impl Strategy<Value = Rules> {
    let is_short = |rules: &Rules| {
        let first_throw = Game::new(*rules).turn_outcomes(&AlwaysHoldAt(1)).unwrap();
        rules.win() == Win::Duel
            && first_throw[0].effect == Effect::Lose
            && first_throw[0].chance > 0.1
    };
    house_rules(1, Just(2)).prop_filter("a short duel", is_short)
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    #[ignore = "it is a long comparison"]
    fn the_solver_agrees_with_plain_iteration(rules in races(10)) {
        let solution = Solver::new(rules).solve()?;
        let bounds = plain_iteration::race(Game::new(rules), [None, None]);
        for (game, bounds) in &bounds {
            assert_covered_within(&solution, game, *bounds, 0);
        }
        let below_goal = |game: &Game| (game.own_score() + game.turn().total()).max(game.rival_score()) < rules.goal().unwrap_or(1);
        prop_assume!(bounds.iter().all(|(game, [low, high])| high - low < BOUND || !below_goal(game)));
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn matchups_and_best_responses_agree_with_plain_iteration(rules in races(8), seeds: [u32; 2]) {
        let (solver, start, [one, other]) = (Solver::new(rules), Game::new(rules), seeds.map(erratic));
        let bounds = plain_iteration::race(start, [Some(&one), Some(&other)])[0].1;
        assert_within(solver.matchup(&one, &other)?, bounds);

        let response = solver.best_response(&other)?;
        for (seat, seats) in [[None, Some(&other as _)], [Some(&other as _), None]].into_iter().enumerate() {
            for (game, bounds) in plain_iteration::race(start, seats) {
                if game.turn().seat() == seat {
                    assert_covered_within(&response, &game, bounds, 0);
                }
            }
        }
        prop_assume!(bounds[1] - bounds[0] < BOUND);
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn duels_agree_with_plain_search(rules in short_duels(), seeds: [u32; 2]) {
        let (solver, start, [one, other]) = (Solver::new(rules), Game::new(rules), seeds.map(erratic));
        let search = |seats| plain_iteration::duel(start, seats, &mut HashMap::new());
        assert_near(starters_chance(rules), search([None, None]), BOUND);
        assert_near(solver.matchup(&one, &other)?, search([Some(&one), Some(&other)]), BOUND);
        let response = solver.best_response(&other)?;
        assert_near(response.chances(&start)?.win, search([None, Some(&other)]), BOUND);
        assert_near(solver.matchup(&other, &response)?, search([Some(&other), None]), BOUND);
    }

    #[test]
    fn no_strategy_beats_the_guarantee_of_optimal(rules in prop_oneof![4 => races(25), 1 => short_duels()], seed: u32, total in 1..30_u32) {
        let (solver, value) = (Solver::new(rules), starters_chance(rules));
        let optimal = solver.solve()?;
        for rival in [&erratic(seed) as &dyn pig_engine::Strategy, &HoldAt(total), &KeepPace] {
            prop_assert!(solver.matchup(&optimal, rival)? >= value - BOUND);
            prop_assert!(solver.matchup(rival, &optimal)? <= value + BOUND);
        }
    }

    #[test]
    fn the_best_response_to_optimal_gains_nothing(rules in prop_oneof![4 => races(25), 1 => short_duels()]) {
        let (solver, value) = (Solver::new(rules), starters_chance(rules));
        let optimal = solver.solve()?;
        let response = solver.best_response(&optimal)?;
        assert_near(response.chances(&Game::new(rules))?.win, value, BOUND);
        assert_near(solver.matchup(&optimal, &response)?, value, BOUND);
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn a_threshold_is_analysed_as_the_same_closure_is(rules in prop_oneof![4 => races(20), 1 => short_duels()], seed: u32) {
        let threshold = Threshold::new(|game| (seed ^ game.own_score() ^ (game.rival_score() << 1)) % 7 + game.turn().seat() as u32);
        let closure = |game: &Game| pig_engine::Strategy::decide(&threshold, game);
        let solver = Solver::new(rules);
        let slow = unless(AnalysisError::Endless, solver.matchup(&closure, &closure))?;
        assert_near(solver.matchup(&threshold, &threshold)?, slow, BOUND);
        let [fast, slow] = [solver.best_response(&threshold)?, solver.best_response(&closure)?];
        assert_near(fast.chances(&Game::new(rules))?.win, slow.chances(&Game::new(rules))?.win, BOUND);
    }
}

#[test]
fn a_tie_holds_and_a_winning_hold_is_taken() {
    let solution = Solver::new(Rules::CLASSIC).solve().unwrap();
    for total in [10, 11, u32::MAX] {
        let chances = solution.chances(&position(Rules::CLASSIC, &[90, 99], 0, total)).unwrap();
        assert_eq!((chances.best, chances.win, chances.hold), (Action::Hold, 1.0, Some(1.0)));
    }
    // Against a rival who never holds, both actions are sure to win.
    let response = Solver::new(Rules::CLASSIC).best_response(&AlwaysHoldAt(1_000_000)).unwrap();
    let tied = response.chances(&position(Rules::CLASSIC, &[30, 40], 0, 5)).unwrap();
    assert_eq!((tied.best, tied.roll, tied.hold), (Action::Hold, 1.0, Some(1.0)));
}

#[test]
fn a_strategy_that_never_holds_gets_its_exact_chance() {
    for text in ["classic", "any1:bust any2:wipe goal=30"] {
        let solver = Solver::new(rules(text));
        assert_near(solver.matchup(&never_holds, &HoldAt(20)).unwrap(), 0.0, BOUND);
        assert_near(solver.matchup(&HoldAt(20), &never_holds).unwrap(), 1.0, BOUND);
        assert_eq!(solver.matchup(&never_holds, &never_holds), Err(AnalysisError::Endless));
    }
    // The rival loses by its first throw with chance 1/6, if the starter's own turn ends in a bust.
    let risky = Solver::new(rules("goal=1 any1:lose any2:bust")).matchup(&never_holds, &HoldAt(1));
    assert_near(risky.unwrap(), (1.0 / 12.0) / (1.0 - 1.0 / 12.0), BOUND);
    assert_eq!(Solver::new(Rules::PRESS_YOUR_LUCK).matchup(&never_holds, &never_holds), Ok(0.0));
}

#[test]
fn a_solution_knows_only_its_own_rules() {
    let solution = Solver::new(Rules::PIGLET).solve().unwrap();
    assert_eq!(
        solution.chances(&Game::new(Rules::CLASSIC)),
        Err(AnalysisError::OtherRules(Rules::PIGLET))
    );
    let mut won = position(Rules::PIGLET, &[9, 0], 0, 1);
    won.apply(Step::Hold).unwrap();
    assert_eq!(solution.chances(&won), Err(AnalysisError::GameOver));
    let decide = |steps| pig_engine::Strategy::decide(&solution, &played(Rules::CLASSIC, steps));
    assert_eq!([decide("5 5 5 5"), decide("5 5 5 6")], [Action::Roll, Action::Hold]);
}

#[test]
fn progress_rises_to_one() {
    for text in ["goal=30", "two-dice goal=30", "press-your-luck"] {
        let shares = Mutex::new(Vec::new());
        let report = |share| shares.lock().unwrap().push(share);
        Solver::new(rules(text)).with_progress(&report).best_response(&erratic(0)).unwrap();
        let shares = shares.into_inner().unwrap();
        assert!(
            shares.len() > 1 && shares.is_sorted() && shares.last() == Some(&1.0),
            "{shares:?}"
        );
    }
}

#[test]
fn a_strategy_made_for_other_rules_is_refused_everywhere() {
    let (own, other) = (Rules::PIGLET, rules("piglet goal=9"));
    let solution = Solver::new(own).solve().unwrap();
    let bytes = Policy::encode(own, &solution).unwrap();
    let policy = Policy::from_bytes(&bytes, own).unwrap();
    let players: [(&dyn pig_engine::Strategy, &dyn pig_engine::Bot); 2] =
        [(&solution, &solution), (&policy, &policy)];
    for (strategy, bot) in players {
        let (solver, mut game, refusal) =
            (Solver::new(other), Game::new(other), AnalysisError::OtherRules(own));
        assert_eq!(solver.matchup(strategy, &KeepPace), Err(refusal));
        assert_eq!(solver.matchup(&KeepPace, strategy), Err(refusal));
        assert_eq!(solver.best_response(strategy).unwrap_err(), refusal);
        assert_eq!(game.turn_outcomes(strategy), Err(refusal));
        assert_eq!(Policy::encode(other, strategy), Err(PolicyError::OtherRules(own)));
        let seats = [strategy, &KeepPace];
        assert_eq!(
            Simulation::new(other, &[bot, &KeepPace], 1).unwrap_err(),
            SimulationError::OtherRules(own)
        );
        assert_eq!(
            game.play(&seats, &mut SeededDice::new(0), drop),
            Err(PlayError::OtherRules(own))
        );
    }
}

#[test]
fn solvers_and_their_answers_can_be_shared_by_threads() {
    let solver = Solver::new(Rules::PIGLET);
    let optimal =
        std::thread::scope(|scope| scope.spawn(|| solver.solve()).join().unwrap()).unwrap();
    assert_near(solver.matchup(&optimal, &optimal).unwrap(), 0.522479407949, BOUND);
}
