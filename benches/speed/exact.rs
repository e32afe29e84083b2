//! Exact answers, beside value iteration.

use pig_engine::Heuristic::{HoldAt, KeepPace, ScoreBase};
use pig_engine::{BotName, Estimator, Game, Lineup, Solution, Solver};

use crate::{baselines, rules};

const SOLVED: [&str; 19] = [
    "classic",
    "classic goal=1000",
    "classic players=3",
    "classic win=round",
    "classic win=round players=3",
    "classic open=30",
    "classic safe=2",
    "classic .. twice6:bust",
    "classic .. any6:again",
    "classic weights=2,1,1,1,1,3",
    "two-dice",
    "two-dice win=round",
    "two-dice .. doubles:again",
    "pass-the-pigs",
    "classic win=last-turn",
    "any1:bust:+1",
    "classic rounds=10",
    "two-dice rounds=5",
    "two-dice rounds=100 players=1",
];

pub fn check_baselines() {
    for (text, baseline) in
        [("classic", baselines::iterate_classic()), ("two-dice", baselines::iterate_two_dice())]
    {
        let chance = solve(text).chances(&Game::new(rules(text))).expect("the game is on").win;
        assert!((chance - baseline).abs() < 1e-11, "the baseline does another job");
    }
}

#[divan::bench(sample_count = 10)]
fn baseline_classic() -> f64 {
    baselines::iterate_classic()
}

#[divan::bench(sample_count = 10)]
fn baseline_two_dice() -> f64 {
    baselines::iterate_two_dice()
}

#[divan::bench(args = SOLVED, max_time = 4)]
fn solve(text: &str) -> Solution {
    Solver::new(rules(text)).solve().expect("the rules can be solved")
}

#[divan::bench]
fn matchup() -> f64 {
    Solver::new(rules("classic")).matchup(&KeepPace, &ScoreBase).expect("both finish")
}

#[divan::bench]
fn best_response() -> Solution {
    Solver::new(rules("classic")).best_response(&KeepPace).expect("it finishes")
}

#[divan::bench(args = [BotName::Random(50), BotName::Rolls(5)])]
fn matchup_of_bot(name: BotName) -> f64 {
    let bot = name.resolve(rules("classic")).expect("it needs no solving");
    Solver::new(rules("classic")).matchup(&*bot, &HoldAt(20)).expect("both finish")
}

#[divan::bench(args = [BotName::Random(50), BotName::Rolls(5)])]
fn best_response_to_bot(name: BotName) -> Solution {
    let bot = name.resolve(rules("classic")).expect("it needs no solving");
    Solver::new(rules("classic")).best_response(&*bot).expect("it finishes")
}

#[divan::bench]
fn lineup() -> Lineup<'static> {
    Solver::new(rules("classic")).lineup(&[&HoldAt(20), &KeepPace]).expect("both finish")
}

#[divan::bench]
fn lineup_query(bencher: divan::Bencher<'_, '_>) {
    let (lineup, game) = (lineup(), "scores=41,49 seat=1 total=10".parse().expect("it is valid"));
    bencher.bench(|| lineup.seat_chances(std::hint::black_box(&game)));
}

const ESTIMATED: [&str; 6] = [
    "classic",
    "two-dice",
    "pass-the-pigs",
    "classic goal=1000",
    "two-dice goal=300",
    "classic win=round",
];

/// Early in a game of ten, where a turn has the most totals to consider.
fn ten_seats(text: &str) -> Game {
    let position = "players=10 scores=5,12,20,0,31,8,14,22,9,17 seat=4 total=9";
    format!("{text} {position}").parse().expect("it is valid")
}

#[divan::bench(args = ESTIMATED, max_time = 4)]
fn expert(text: &str) -> Estimator {
    Solver::new(ten_seats(text).rules()).estimator().expect("two seats can be solved")
}

#[divan::bench(args = ESTIMATED)]
fn expert_decision(bencher: divan::Bencher<'_, '_>, text: &str) {
    let (expert, game) = (expert(text), ten_seats(text));
    bencher.bench(|| std::hint::black_box(&game).ask(&expert));
}

#[divan::bench(args = ESTIMATED)]
fn expert_shares(bencher: divan::Bencher<'_, '_>, text: &str) {
    let (expert, game) = (expert(text), ten_seats(text));
    bencher.bench(|| expert.seat_chances(std::hint::black_box(&game)));
}
