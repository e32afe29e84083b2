//! `simulate`. The figures of `--spread` come from a convolution.

use serde_json::{Value, json};

use crate::support::process::{self, assert_shows, output};

fn share_up_to(histogram: &Value, most: u64) -> f64 {
    let pairs: Vec<(u64, u64)> = serde_json::from_value(histogram.clone()).unwrap();
    let games = |most| pairs.iter().filter(|pair| pair.0 <= most).map(|pair| pair.1).sum::<u64>();
    games(most) as f64 / games(u64::MAX) as f64
}

/// The label and the rest of each row of the chart with this title.
fn chart<'a>(report: &'a str, title: &str) -> Vec<(&'a str, &'a str)> {
    let lines = report.lines().skip_while(|line| !line.starts_with(title)).skip(1);
    lines
        .take_while(|line| !line.is_empty())
        .map(|row| (row[..14].trim(), row[14..].trim()))
        .collect()
}

#[test]
fn simulate_goes_on_from_a_position() {
    let results =
        process::json("simulate --game 'scores=41,49 seat=1 total=10' hold-at:20 keep-pace");
    assert!((results["wins"][0].as_f64().unwrap() / 1e6 - 0.469088375583).abs() < 0.002);
    assert!((results["mean_turns"].as_f64().unwrap() - 9.2501570083).abs() < 0.03);
}

#[test]
fn simulate_seats_every_strategy_and_repeats_itself() {
    let tally = |flags| {
        let results = process::json(&format!(
            "simulate --games 30000 {flags} hold-at:20 keep-pace hold-at:25"
        ));
        ["games", "wins", "unfinished", "mean_turns"].map(|key| results[key].clone())
    };
    let [games, wins, unfinished, _] = tally("--seed 5 --threads 1");
    let wins: [u64; 3] = serde_json::from_value(wins).unwrap();
    assert_eq!((games, wins.iter().sum(), unfinished), (json!(30_000), 30_000_u64, json!(0)));
    assert_eq!(tally("--seed 5 --threads 1"), tally("--seed 5 --threads 7"));
    assert_ne!(tally("--seed 5"), tally("--seed 6"));

    let alone = process::json("simulate hold-at:20")["mean_turns"].as_f64().unwrap();
    assert!((alone - 12.6367695).abs() < 0.02, "{alone}");
    assert_shows(&output("simulate --games 1000 optimal keep-pace", ""), "95% interval");
}

#[test]
fn simulate_gives_its_seed_as_a_string_too() {
    let results = process::json("simulate --games 1 --seed 9007199254740993 keep-pace");
    assert_eq!(results["seed"], 9_007_199_254_740_993_u64);
    assert_eq!(results["seed_string"], "9007199254740993");
}

#[test]
fn a_lone_seat_gets_the_spread_without_the_flag() {
    let results = process::json("simulate --games 200000 hold-at:20");
    for (turns, share) in
        [(5, 0.010197200), (10, 0.359684878), (15, 0.771411599), (20, 0.942889691)]
    {
        assert!((share_up_to(&results["lengths"], turns) - share).abs() < 0.005, "{turns}");
    }
    assert_eq!(results["wins"][0], 200_000);

    let line = "simulate --games 200000 --rules 'two-dice rounds=5' rolls:3";
    let skunk = process::json(line);
    assert!((skunk["mean_scores"][0].as_f64().unwrap() - 35.613013259).abs() < 0.3);
    assert!((share_up_to(&skunk["scores"][0], 0) - 0.221386398).abs() < 0.005);
    let report = output(line, "");
    assert_shows(&report, "\n             0  22.");
    assert!(!report.contains("win rate") && report.lines().count() < 40, "{report}");
    assert!(report.lines().all(|line| line.len() <= 80), "{report}");
}

#[test]
fn ties_are_counted_alike_on_any_number_of_threads() {
    let line =
        "simulate --spread --games 200000 --rules rounds=1 always-hold-at:20 always-hold-at:20";
    let [one, three] = [1, 3].map(|threads| process::json(&format!("{line} --threads {threads}")));
    assert!((one["ties"].as_f64().unwrap() / 200_000.0 - 0.418992155).abs() < 0.005);
    assert!(["ties", "wins", "scores", "lengths"].iter().all(|&key| one[key] == three[key]));
    assert_shows(&output(line, ""), "The highest score is shared in 4");
}

#[test]
fn rows_start_at_round_numbers_and_cover_whole_rounds() {
    let report = output("simulate --spread --games 100000 hold-at:20 hold-at:20", "");
    let scores: Vec<_> = chart(&report, "Final score of seat 1").iter().map(|row| row.0).collect();
    assert_eq!(scores[..4], ["0", "20 to 24", "25 to 29", "30 to 34"]);
    let turns = chart(&report, "Turns in a game");
    for (label, _) in &turns[..turns.len() - 1] {
        let (low, high) = label.split_once(" to ").unwrap();
        let [low, high] = [low, high].map(|number| number.parse::<u32>().unwrap());
        assert_eq!((low % 2, (high + 1 - low) % 2), (0, 0), "{report}");
    }
    assert!(report.contains("0.00%\n") && !report.contains(" 0.00% #"), "{report}");
    assert_shows(&report, "Seats matter");
}

#[test]
fn the_median_is_given_and_a_fixed_length_has_no_chart() {
    // One throw of 2, 3 or 4 is banked, and a 1 is lost with the weight 3 in 7.
    let report = output("simulate --games 9000 --rules 'rounds=1 weights=3,2,1,1' rolls:1", "");
    assert_shows(&report, "on average, and a median of 2\n");
    assert_shows(&report, "Turns in a game: 1 every time\n\n");
    assert!(!report.contains("Seats matter"));
}
