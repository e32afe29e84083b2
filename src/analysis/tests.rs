//! What only the crate itself can set up: the general path by itself, and a small budget.

use alloc::string::String;
use alloc::{format, vec};

use proptest::prelude::{Strategy as _, prop_assert, prop_assert_eq, prop_assume, proptest};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::job::Job;
use super::limits::largest_goal;
use super::model::{AnalysisError, Budget, Model};
use crate::Heuristic::{HoldAt, KeepPace};
use crate::strategy::Bot;
use crate::{BotName, Game, Rules, SeededDice, Win};

fn clauses() -> impl proptest::strategy::Strategy<Value = String> {
    let ends = || select(vec!["bust", "bank", "wipe", "lose", "x2", "+1", "again", "bust:+1"]);
    let memory = select(vec!["", "", "", "", "safe=1", "twice2:bust", "safe=2 twice2:again"]);
    (1..=2, memory, ends(), ends())
        .prop_map(|(dice, memory, one, two)| format!("dice={dice} {memory} any1:{one} all2:{two}"))
}

fn small_rules() -> impl proptest::strategy::Strategy<Value = Rules> {
    let parts = (
        1..=3_usize,
        1..=9_u32,
        select(vec!["hold", "reach", "round", "last-turn", "duel", "rounds"]),
        select(vec![0, 0, 0, 3]),
        clauses(),
    );
    parts.prop_filter_map("the rules make a game", |(players, goal, win, open, clauses)| {
        let rules = match win {
            "duel" => "win=duel".into(),
            "rounds" => format!("players={} rounds={} sides=2", players.min(2), goal / 4 + 1),
            "round" | "last-turn" => {
                format!("win={win} players={players} goal={goal} open={open} sides=3")
            }
            _ => format!("win={win} players={players} goal={goal} open={open}"),
        };
        format!("{rules} {clauses}").parse().ok()
    })
}

/// With every fast path, and with none.
fn jobs(rules: Rules) -> [Job<'static>; 2] {
    let model = Model::of(rules).unwrap();
    [model.clone(), model.without_shortcuts()]
        .map(|model| Job::new(model, Budget::default(), &|_| {}))
}

fn config() -> Config {
    let config = Config { failure_persistence: None, ..Config::with_cases(96) };
    let rng_seed = Some(config.rng_seed).filter(|&seed| seed != RngSeed::Random);
    Config { rng_seed: rng_seed.unwrap_or(RngSeed::Fixed(1)), ..config }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn each_fast_path_serves_the_rules_that_it_should(rules in small_rules()) {
        let (model, players) = (Model::of(rules)?, rules.players());
        let (fast, is_free) = (model.shortcuts(), !rules.has_forced_roll() && rules.open == 0);
        let can_plan = match rules.win() {
            Win::Hold | Win::Reach => players == 2 || (players == 3 && !rules.has_wipe()),
            win => win == Win::FixedRounds,
        };
        let has_one_phase = !rules.has_forced_roll() && !rules.has_memory();
        prop_assert_eq!(fast.planner, can_plan && is_free && has_one_phase && rules.clauses().all(|clause| clause.consolation() == 0));
        prop_assert_eq!(fast.safe_lead, has_one_phase && matches!(rules.win(), Win::Round | Win::LastTurn));
        prop_assert_eq!((fast.duel, fast.threshold_cache), (rules.win() == Win::Duel && has_one_phase, is_free));
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn fast_and_general_paths_find_the_same_play(rules in small_rules(), responds: bool, seed: u64) {
        let rival = HoldAt(4);
        let [fast, slow] = jobs(rules).map(|job| if responds { job.respond(&rival) } else { job.solve() });
        let (fast, slow) = (fast?, slow?);
        prop_assume!(fast.regret() == 0.0 && slow.regret() == 0.0);

        let (mut game, mut dice) = (Game::new(rules), SeededDice::new(seed));
        while game.winner().is_none() {
            match [fast.chances(&game), slow.chances(&game)] {
                [Ok(fast), Ok(slow)] => {
                    prop_assert!((fast.roll - slow.roll).abs() < 1e-11 && (fast.win - slow.win).abs() < 1e-11, "{game}");
                }
                answers => prop_assert!(responds && answers == [Err(AnalysisError::NotCovered); 2], "{game}"),
            }
            game.act(game.ask(&rival), &mut dice)?;
        }
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn fast_and_general_paths_grade_strategies_alike(rules in small_rules(), total in 1..12_u32, name in select(vec!["always-hold-at:3", "rolls:2", "random"])) {
        let holds = HoldAt(total);
        let named = name.parse::<BotName>()?.resolve(rules)?;
        let (start, seats) = (Game::new(rules), [&holds as &dyn Bot, &named, &KeepPace]);
        let [fast, slow] = jobs(rules).map(|job| match rules.players() {
            2 => job.matchup([seats[0], seats[1]]),
            players => Ok(job.lineup(&seats[..players])?.seat_chances(&start)?[0]),
        });
        prop_assert!((fast? - slow?).abs() < 1e-11);
    }

    #[test]
    #[ignore = "it works at the limits"]
    fn the_largest_goal_can_be_solved(
        clauses in clauses(),
        (players, sides) in (1..=6, 2..=8),
        house_rule in select(vec!["", "win=reach", "win=round", "win=round", "win=last-turn", "open=5"]),
    ) {
        let rules = format!("{clauses} players={players} sides={sides} {house_rule}").parse::<Rules>();
        prop_assume!(rules.is_ok());
        let rules = rules?;
        // A 200th of the usual time, and a 20th of the memory.
        let budget = Budget::new(250_000_000, 22_500_000);
        let goal = largest_goal(rules, &budget);
        // So small a budget can leave no goal for many seats, or for a last round.
        let must_fit = players <= 2 && matches!(rules.win(), Win::Hold | Win::Reach);
        prop_assume!(goal.is_some() || must_fit);
        let rules = rules.to_builder().goal(goal.expect("some goal fits")).build()?;
        let solved = Job::new(Model::of(rules)?, budget, &|_| {}).solve();
        prop_assert!(solved.err() != Some(AnalysisError::TooLarge), "{rules}");
    }
}

#[test]
fn a_job_ends_when_its_budget_does() {
    let model = Model::of("win=round players=3 goal=10".parse().unwrap()).unwrap();
    let lineup = |steps, bytes| {
        let hidden = |game: &Game| game.ask(&KeepPace);
        Job::new(model.clone(), Budget::new(steps, bytes), &|_| {}).lineup(&[&hidden as _; 3]).err()
    };
    // Each of the small budgets is enough for the estimate, which cannot know the strategies.
    assert_eq!(lineup(100_000_000, 10_000_000), None);
    assert_eq!(lineup(500_000, 10_000_000), Some(AnalysisError::TooLarge));
    assert_eq!(lineup(100_000_000, 200_000), Some(AnalysisError::TooLarge));
}
