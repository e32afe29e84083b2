//! Exact answers under generated rules, and their edges.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace};
use pig_engine::{
    Action, AnalysisError, Chances, DieSource, Effect, Game, PlayError, Policy, PolicyError, Rules,
    SeededDice, Simulation, SimulationError, Solution, Solver, Step, Threshold, Win,
};
use proptest::prelude::*;

use crate::generate::{
    any_positions, cases, house_rules, played, position, rules, small_rules, unless,
};
use crate::plain_iteration;
use crate::reference::{assert_near, starters_chance};

pub const BOUND: f64 = 1e-11;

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

/// No threshold: it looks at its seat, and may roll past the goal.
pub fn erratic(seed: u32) -> impl Fn(&Game) -> Action {
    move |game| {
        let memory = 16 * game.safe_throws() + game.last_face().unwrap_or(0);
        let seat_and_memory = game.turn().seat() as u32 + 16 * u32::from(memory);
        let parts = [game.own_score(), game.rival_score(), game.turn().total(), seat_and_memory];
        let mixed = parts
            .iter()
            .fold(seed, |mixed, part| (mixed ^ part).wrapping_mul(0x9e37_79b9).rotate_left(13));
        if mixed % 3 == 0 || game.turn().total() > 15 { Action::Hold } else { Action::Roll }
    }
}

pub fn never_holds(_: &Game) -> Action {
    Action::Roll
}

#[track_caller]
pub fn assert_within(found: f64, [low, high]: [f64; 2]) {
    assert!(low - BOUND <= found && found <= high + BOUND, "{found} is not in {low}..={high}");
}

/// Checks the chance of `seat`, who is the mover or the only rival. Fixed rounds may leave out
/// high scores, but never the start.
#[track_caller]
pub fn assert_covered_within(solution: &Solution, game: &Game, bounds: [f64; 2], seat: usize) {
    match solution.chances(game) {
        Ok(Chances { win, .. }) => {
            assert_within(if game.turn().seat() == seat { win } else { 1.0 - win }, bounds);
        }
        Err(error) => {
            let standing = game.rival_score().max(game.own_score() + game.turn().total());
            assert!(
                error == AnalysisError::NotCovered && game.round().is_some() && standing > 4,
                "{game}: {error}"
            );
        }
    }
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

    #[test]
    fn the_ends_of_a_turn_add_up_to_certainty(games in any_positions(), seed: u32) {
        for game in games.into_iter().filter(|game| game.winner().is_none()).take(20) {
            let outcomes = game.turn_outcomes(&erratic(seed))?;
            assert_near(outcomes.iter().map(|outcome| outcome.chance).sum(), 1.0, 1e-13);
        }
    }
}

#[test]
fn a_turn_can_be_followed_from_its_middle() {
    let game = position(Rules::TWO_DICE_GENTLE, &[90, 0], 0, 6);
    let outcomes = game.turn_outcomes(&never_holds).unwrap();
    let in_36: Vec<_> =
        outcomes.iter().map(|end| (end.effect, end.banked, (end.chance * 36.0).round())).collect();
    assert_eq!(
        in_36[..3],
        [(Effect::Wipe, 0, 1.0), (Effect::Bank, 6, 10.0), (Effect::Bank, 10, 1.0)]
    );
    assert_eq!(in_36.last(), Some(&(Effect::Bank, 18, 1.0)));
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
fn a_threshold_is_followed_from_the_middle_of_a_turn() {
    // One throw ends it: a 1 busts, and each other face passes 20.
    let lineup = Solver::new(rules("players=1")).lineup(&[&HoldAt(20)]).unwrap();
    let turns = |score, total| {
        lineup.mean_turns(&position(rules("players=1"), &[score], 0, total)).unwrap()
    };
    let after: f64 = [0, 21, 22, 23, 24, 25].map(|score| turns(score, 0)).iter().sum();
    assert_near(turns(0, 19), 1.0 + after / 6.0, 1e-9);

    let ends = position(Rules::CLASSIC, &[0, 0], 0, 19).turn_outcomes(&HoldAt(20)).unwrap();
    assert_eq!(ends.iter().map(|end| end.banked).collect::<Vec<_>>(), [0, 21, 22, 23, 24, 25]);
    let held = position(Rules::CLASSIC, &[0, 0], 0, 20).turn_outcomes(&HoldAt(20)).unwrap();
    assert_eq!(held.iter().map(|end| (end.banked, end.chance)).collect::<Vec<_>>(), [(20, 1.0)]);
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
