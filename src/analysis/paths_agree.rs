//! Checks each fast path against the general one, which only the crate itself can choose.

use alloc::{format, vec};

use proptest::prelude::{Strategy as _, prop_assert, prop_assume, proptest};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::job::Job;
use super::plan::StoredChoices::BreakEven;
use super::shortcuts::Shortcuts;
use super::solution::{SeatPlan, Solution};
use crate::{Game, Heuristic, Rules, SeededDice, Solver, Win};

fn small_rules() -> impl proptest::strategy::Strategy<Value = Rules> {
    let ends = || select(vec!["bust", "bank", "wipe", "lose", "x2", "+1"]);
    let parts =
        (1..=3, 1..=9, 1..=2, select(vec!["hold", "reach", "round", "duel"]), ends(), ends());
    parts.prop_filter_map("the rules make a game", |(players, goal, dice, win, one, two)| {
        let size = format!("players={players} goal={goal}");
        let size = if win == "round" { format!("players=2 goal={goal} sides=3") } else { size };
        let size = if win == "duel" { "" } else { &size };
        format!("{size} dice={dice} win={win} any1:{one} all2:{two}").parse().ok()
    })
}

fn is_general(solution: &Solution) -> bool {
    matches!(&solution.plans[0], SeatPlan::Swept(plan) if !matches!(plan.choices, BreakEven { .. }))
}

fn config() -> Config {
    let config = Config { failure_persistence: None, ..Config::with_cases(96) };
    let rng_seed = Some(config.rng_seed).filter(|&seed| seed != RngSeed::Random);
    Config { rng_seed: rng_seed.unwrap_or(RngSeed::Fixed(1)), ..config }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn fast_and_general_paths_agree(rules in small_rules(), responds: bool, seed: u64) {
        let (solver, rival) = (Solver::new(rules), Heuristic::HoldAt(4));
        let general = Job { shortcuts: Shortcuts::default(), ..Job::new(rules) };
        let [fast, slow] = [Job::new(rules), general].map(|job| match responds {
            true => solver.respond_by(&job, &rival, true),
            false => solver.solve_by(&job),
        });
        let (fast, slow, players) = (fast?, slow?, rules.players());
        let has_fast_path = rules.win() != Win::Round
            && (players == 2 || (players == 3 && !Job::new(rules).odds.has_wipes()));
        prop_assert!(is_general(&slow) && is_general(&fast) != has_fast_path);
        prop_assume!(fast.regret() == 0.0 && slow.regret() == 0.0);

        let (mut game, mut dice) = (Game::new(rules), SeededDice::new(seed));
        while game.winner().is_none() {
            let [fast, slow] = [fast.chances(&game)?, slow.chances(&game)?];
            prop_assert!((fast.roll - slow.roll).abs() < 1e-11 && (fast.win - slow.win).abs() < 1e-11, "{game}");
            game.act(game.ask(&rival), &mut dice)?;
        }
    }
}
