//! The limits on time and memory, and the questions that have no answer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace};
use pig_engine::{
    Action, AnalysisError, Bot, DieSource, Game, Rules, SeededDice, Simulation, Solver, Strategy,
};
use proptest::prelude::*;

use crate::support::allocation::{CLASSIC_FOR_THREE, measure};
use crate::support::bots::never_holds;
use crate::support::figures::{BOUND, assert_near, starters_chance};
use crate::support::generate::{PRESETS, cases, house_rules, rules};

/// Solves `rules` at the largest goal that is named for them.
fn assert_largest_goal_fits(rules: Rules) {
    let goal = Solver::new(rules).largest_goal().unwrap();
    let rules = rules.to_builder().goal(goal).build().unwrap();
    let (error, usage) = measure(|| Solver::new(rules).solve().err());
    assert_ne!(error, Some(AnalysisError::TooLarge), "{rules}");
    assert!(usage.peak < 500_000_000, "{rules} took {} bytes", usage.peak);
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    #[ignore = "it works at the limits"]
    fn all_rules_fit_at_their_largest_goal(rules in house_rules(9, 1..=10_usize)) {
        proptest::prop_assume!(Solver::new(rules).largest_goal().is_some());
        assert_largest_goal_fits(rules);
    }
}

#[test]
fn a_deadlock_is_an_error_only_where_play_can_reach_it() {
    let stuck_at = |score| {
        move |game: &Game| if game.own_score() == score { Action::Roll } else { Action::Hold }
    };
    let solver = Solver::new(rules("goal=10"));
    assert_eq!(solver.matchup(&stuck_at(1), &stuck_at(1)), solver.matchup(&HoldAt(1), &HoldAt(1)));
    assert_eq!(solver.matchup(&stuck_at(2), &stuck_at(2)), Err(AnalysisError::Endless));

    let never_wins = |game: &Game| {
        if Some(game.turn().total()) < game.winning_total() { Action::Hold } else { Action::Roll }
    };
    let wiping = Solver::new(rules("goal=10 any1:bust any2:wipe"));
    assert_eq!(wiping.matchup(&never_wins, &never_wins), Err(AnalysisError::Endless));
}

#[test]
fn chances_that_do_not_settle_are_an_error() {
    let hopeless = rules("dice=3 sides=4 win=reach goal=75 any4:wipe any2:bust all3:+1 any1:wipe");
    assert_eq!(Solver::new(hopeless).solve().unwrap_err(), AnalysisError::Unsettled);
}

#[test]
fn work_past_the_limits_is_refused() {
    for (text, error) in [
        ("goal=1001", AnalysisError::TooLarge),
        ("goal=1000000", AnalysisError::TooLarge),
        ("goal=1000 sides=100", AnalysisError::TooLarge),
        ("two-dice goal=400", AnalysisError::TooLarge),
        ("dice=2 sides=100 win=duel all1:lose", AnalysisError::TooLarge),
    ] {
        let solver = Solver::new(rules(text)).with_progress(&|_| panic!("work was begun"));
        assert_eq!(solver.solve().unwrap_err(), error, "{text}");
        assert_eq!(solver.best_response(&KeepPace).unwrap_err(), error, "{text}");
        assert_eq!(solver.matchup(&KeepPace, &KeepPace), Err(error), "{text}");
    }
    let long_turns = Game::new(rules("sides=100 any1:bust else:x255"));
    assert_eq!(long_turns.turn_outcomes(&never_holds), Err(AnalysisError::TooLarge));
}

#[test]
#[ignore = "it works at the limits"]
fn long_turns_that_are_cached_or_known_are_answered() {
    // The starter wins at once unless one of its first 100 throws is a double 1.
    let patient = rules("goal=100 dice=2 sides=100 all1:bank else:+1");
    let response = Solver::new(patient).best_response(&AlwaysHoldAt(1_000_000)).unwrap();
    let chance = response.chances(&Game::new(patient)).unwrap().win;
    assert!((0.9999_f64.powi(100)..1.0).contains(&chance), "{chance}");

    for text in ["win=duel sides=100 any1:lose", "win=duel dice=2 sides=100 all1:lose else:+11"] {
        let (solver, start) = (Solver::new(rules(text)), Game::new(rules(text)));
        let response = solver.best_response(&solver.solve().unwrap()).unwrap();
        assert_near(response.chances(&start).unwrap().win, starters_chance(rules(text)), BOUND);
    }
}

#[test]
#[ignore = "it works at the limits"]
fn a_game_that_is_all_but_impossible_to_finish_is_endless() {
    let hopeless = Solver::new(rules("goal=430 sides=10 sum10:+1 else:wipe"));
    assert_eq!(hopeless.solve().unwrap_err(), AnalysisError::Endless);
}

#[test]
fn a_strategy_that_answers_at_random_is_an_error() {
    let dice = Mutex::new(SeededDice::new(0));
    let fickle = |_: &Game| {
        [Action::Hold, Action::Roll][usize::from(dice.lock().unwrap().roll(8).unwrap() > 1)]
    };
    for text in ["classic", "two-dice goal=40"] {
        let solver = Solver::new(rules(text));
        assert_eq!(solver.matchup(&solver.solve().unwrap(), &fickle), Err(AnalysisError::Impure));
        assert_eq!(solver.best_response(&fickle).unwrap_err(), AnalysisError::Impure);
        assert_eq!(solver.lineup(&[&fickle, &KeepPace]).unwrap_err(), AnalysisError::Impure);
    }
    // It changes its mind once and for all, after its first turn.
    let asked = AtomicU32::new(0);
    let changes = |game: &Game| {
        let enough = if asked.fetch_add(1, Ordering::Relaxed) < 12 { 9 } else { 2 };
        if game.turn().total() >= enough { Action::Hold } else { Action::Roll }
    };
    assert_eq!(
        Solver::new(rules("goal=8")).matchup(&changes, &HoldAt(8)),
        Err(AnalysisError::Impure)
    );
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

#[test]
#[ignore = "it works at the limits"]
fn classic_for_three_is_solved_in_under_150_mb() {
    let usage = CLASSIC_FOR_THREE.1;
    assert!(usage.peak < 150_000_000, "{} bytes", usage.peak);
}

#[test]
#[ignore = "it works at the limits"]
fn a_last_round_for_five_fits_at_its_largest_goal() {
    assert_largest_goal_fits(rules("sides=4 players=5 win=round"));
}

#[test]
fn the_promised_tables_are_admitted() {
    let alone = PRESETS.iter().filter_map(|(rules, ..)| rules.to_builder().players(1).build().ok());
    for rules in alone.chain(["two-dice players=3 goal=30", "players=4 goal=30"].map(rules)) {
        let solution = Solver::new(rules).solve().unwrap();
        let chances = solution.seat_chances(&Game::new(rules)).unwrap();
        // In a race, each seat is better off than the next.
        assert!(chances.is_sorted_by(|one, next| one > next) && chances.len() == rules.players());
    }
}

#[test]
fn a_table_past_the_limit_is_refused_at_once_with_what_would_fit() {
    // The error has no room for the rules, so it may quote no limit.
    assert!(!AnalysisError::TooLarge.to_string().contains(char::is_numeric));
    for (text, largest) in
        [("players=2", 1000), ("players=3", 120), ("players=4", 31), ("two-dice", 313)]
    {
        assert_eq!(Solver::new(rules(text)).largest_goal(), Some(largest));
        let past = rules(&format!("{text} goal={}", largest + 1));
        let solver = Solver::new(past).with_progress(&|_| panic!("work was begun"));
        assert_eq!(solver.solve().unwrap_err(), AnalysisError::TooLarge);
        assert_eq!(solver.best_response(&KeepPace).unwrap_err(), AnalysisError::TooLarge);
        assert_eq!(
            solver.lineup(&vec![&KeepPace as _; past.players()]).unwrap_err(),
            AnalysisError::TooLarge
        );
    }
    assert_eq!(Solver::new(Rules::PRESS_YOUR_LUCK).largest_goal(), None);
}

#[test]
fn a_large_table_is_refused_at_once_and_has_expert_and_simulation() {
    let rules = rules("rounds=3 players=5");
    let refusing = Solver::new(rules).with_progress(&|_| panic!("work was begun"));
    assert_eq!(refusing.solve().unwrap_err(), AnalysisError::TooLarge);
    let expert = Solver::new(rules).estimator().unwrap();
    let wins = |first: &dyn Bot| {
        Simulation::new(rules, &[first, &KeepPace, &KeepPace, &KeepPace, &KeepPace], 30_000)
            .unwrap()
            .run()
            .wins()[0]
    };
    assert!(wins(&expert) > wins(&KeepPace) + 500);
}

#[test]
#[ignore = "it works at the limits"]
fn what_can_be_known_to_be_too_large_is_refused_before_any_work() {
    for text in ["sides=50 rounds=5", "sides=100 rounds=1", "sides=30 rounds=50 players=1"] {
        let refusing = Solver::new(rules(text)).with_progress(&|_| panic!("work was begun"));
        assert_eq!(refusing.solve().unwrap_err(), AnalysisError::TooLarge, "{text}");
    }
}

#[test]
fn a_playout_that_cannot_fit_is_refused_long_before_its_budget_is_spent() {
    let (rules, asked) = (rules("piglet rounds=100 players=3"), AtomicU32::new(0));
    let bot = |game: &Game| {
        asked.fetch_max(game.round().unwrap(), Ordering::Relaxed);
        HoldAt(2).decide(game)
    };
    // This effort pays for some 30 rounds.
    let lineup = Solver::new(rules).with_effort(0.001).lineup(&[&bot as _; 3]);
    assert_eq!(lineup.unwrap_err(), AnalysisError::TooLarge);
    assert!((2..15).contains(&asked.into_inner()));
}
