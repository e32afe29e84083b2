//! Exact answers, beside value iteration.

use pig_engine::Heuristic::{HoldAt, KeepPace, ScoreBase};
use pig_engine::{BotName, Estimator, Game, Lineup, Solution, Solver, Turn};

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

const ESTIMATED: [&str; 7] = [
    "classic",
    "two-dice",
    "pass-the-pigs",
    "classic goal=1000",
    "two-dice goal=300",
    "classic win=round",
    "piglet goal=1000 players=4",
];

const LAST_ROUNDS: [&str; 3] = [
    "win=round players=3 scores=100,80,80 seat=2 total=0",
    "win=last-turn players=8 scores=100,80,80,80,80,80,80,80 seat=2 total=0",
    "pass-the-pigs rounds=10 players=10 scores=110,80,80,80,0,80,180,80,80,80 seat=1 total=0 round=10",
];

/// Early in a game, where a turn has the most totals to consider. It has ten seats unless `text`
/// gives their number.
fn early(text: &str) -> Game {
    let players = if text.contains("players=") { "" } else { "players=10" };
    let rules = rules(&format!("{text} {players}"));
    let scores = &[5, 12, 20, 0, 31, 8, 14, 22, 9, 17][..rules.players()];
    Game::at(rules, scores, Turn::new(3, 9)).expect("it is valid")
}

#[divan::bench(args = ESTIMATED, max_time = 4)]
fn expert_baseline_for_two(text: &str) -> Solution {
    let rules = rules(text).to_builder().players(2).build().expect("they are valid");
    Solver::new(rules).solve().expect("two seats can be solved")
}

#[divan::bench(args = ESTIMATED, max_time = 4)]
fn expert(text: &str) -> Estimator {
    Solver::new(early(text).rules()).estimator().expect("two seats can be solved")
}

#[divan::bench(args = ESTIMATED)]
fn expert_decision(bencher: divan::Bencher<'_, '_>, text: &str) {
    let (expert, game) = (expert(text), early(text));
    bencher.bench(|| std::hint::black_box(&game).ask(&expert));
}

#[divan::bench(args = ESTIMATED)]
fn expert_shares(bencher: divan::Bencher<'_, '_>, text: &str) {
    let (expert, game) = (expert(text), early(text));
    bencher.bench(|| expert.seat_chances(std::hint::black_box(&game)));
}

#[divan::bench(args = LAST_ROUNDS, max_time = 4)]
fn expert_shares_in_last_round(bencher: divan::Bencher<'_, '_>, position: &str) {
    let game: Game = position.parse().expect("it is valid");
    let expert = Solver::new(game.rules()).estimator().expect("two seats can be solved");
    bencher.bench(|| expert.seat_chances(std::hint::black_box(&game)));
}
