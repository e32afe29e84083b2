//! `solve`, `tournament`, `simulate` and `q_learning`.

use std::fs;

use pig_engine::{Action, Game, Policy, Rules, Solver, Strategy, Turn};
use serde_json::{Value, json};

use crate::process::{self, assert_fails, assert_near, assert_shows, folder, output};

#[test]
fn solve_answers_for_the_start_a_position_and_a_best_response() {
    let start = process::json("solve");
    assert_near(&start["win"], 0.530592725274);
    assert_eq!((start.get("hold"), &start["action"]), (Some(&Value::Null), &json!("roll")));

    let late = process::json("solve --at 41,49,28");
    assert_near(&late["roll"], 0.666157477518);
    assert_near(&late["hold"], 0.667320244996);
    assert_eq!((&late["win"], &late["action"]), (&late["hold"], &json!("hold")));

    assert_near(&process::json("solve --against hold-at:20")["win"], 0.587367621237);
    // A chaser who is level wins with any throw but the eight that lose.
    assert_near(&process::json("solve --rules press-your-luck --at 0,9,9")["win"], 28.0 / 36.0);
    assert_shows(&output("solve", ""), "53.06%");
    assert_fails("solve --rules goal=1000000", "", "too large");
    for rules in ["players=3 goal=2000", "sides=100 rounds=5"] {
        assert_fails(&format!("solve --rules '{rules}'"), "", "with a bot such as `keep-pace`");
    }
    assert_fails("solve --rules goal=2000 keep-pace keep-pace", "", "memory: use `simulate`");
    assert_fails(
        "solve --rules players=4",
        "",
        "too large to work out exactly: these rules fit up to `goal=31`",
    );
}

#[test]
fn solve_answers_for_one_to_four_seats_and_for_given_strategies() {
    let three = process::json("solve --rules 'goal=25 players=3'");
    for (seat, chance) in [0.456438710384, 0.319673415459, 0.223887874157].into_iter().enumerate() {
        assert_near(&three["chances"][seat], chance);
    }
    assert_eq!((three.get("turns"), &three["regret"]), (None, &json!(0.0)));
    assert_near(&process::json("solve --rules players=1")["turns"], 12.5452323520);
    assert_shows(&output("solve --rules players=1", ""), "12.55 turns");
    assert_near(
        &process::json("solve --rules 'goal=50 players=3' --against hold-at:20")["win"],
        0.519625044548,
    );

    let line = "solve --game 'goal=50 players=3 scores=30,10,41 seat=2 total=8' hold-at:20 keep-pace hold-at:25";
    let given = process::json(line);
    assert_near(&given["chances"][2], 0.604855544680);
    assert_near(&given["turns"], 2.5896216338);
    for key in ["win", "roll"] {
        assert_near(&given[key], 0.254266687480);
    }
    assert_shows(&output(line, ""), "Seat 3 (hold-at:25) wins 60.49%");

    let late = process::json("solve --at 41,49,27 optimal optimal");
    assert_near(&late["roll"], 0.655581994072);
    assert_near(&late["hold"], 0.655364955579);
    assert_near(
        &process::json("solve --game 'scores=49,41 seat=2 total=27'")["chances"][1],
        0.655581994072,
    );
    // The strategies set the number of players.
    assert_near(&process::json("solve hold-at:20")["turns"], 12.6367694905);
}

#[test]
fn simulate_goes_on_from_a_position() {
    let results =
        process::json("simulate --game 'scores=41,49 seat=1 total=10' hold-at:20 keep-pace");
    assert!((results["wins"][0].as_f64().unwrap() / 1e6 - 0.469088375583).abs() < 0.002);
    assert!((results["mean_turns"].as_f64().unwrap() - 9.2501570083).abs() < 0.03);
}

#[test]
fn solve_writes_its_table_plot_and_policy() {
    let folder = folder("solve");
    output(
        &format!("solve --table '{folder}/csv' --plot '{folder}/svg' --policy '{folder}/bin'"),
        "",
    );

    let csv = fs::read_to_string(format!("{folder}/csv")).unwrap();
    assert!(csv.starts_with("score,opponent,hold_at,win\n0,0,21,0.53059272527"));
    assert_shows(&csv, "\n3,99,97,");
    assert_eq!(csv.lines().count(), 1 + 100 * 100);

    let svg = fs::read_to_string(format!("{folder}/svg")).unwrap();
    assert!(svg.starts_with("<svg") && svg.contains("Own score"));

    let bytes = fs::read(format!("{folder}/bin")).unwrap();
    let policy = Policy::from_bytes(&bytes, Rules::CLASSIC).unwrap();
    let decide =
        |total| policy.decide(&format!("scores=41,49 seat=1 total={total}").parse().unwrap());
    assert_eq!([26, 27, 28].map(decide), [Action::Hold, Action::Roll, Action::Hold]);
}

/// The area of each polygon in an SVG file, by the shoelace formula.
fn polygon_areas(svg: &str) -> Vec<i64> {
    let area = |polygon: &str| {
        let points = polygon.split("points=\"").nth(1).unwrap().split('"').next().unwrap();
        let numbers: Vec<i64> =
            points.trim().split([' ', ',']).map(|number| number.parse().unwrap()).collect();
        let corners = || numbers.chunks(2);
        let twice: i64 =
            corners().zip(corners().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum();
        twice.abs() / 2
    };
    svg.lines().filter(|line| line.starts_with("<polygon")).map(area).collect()
}

#[test]
fn a_plot_is_small_fills_both_maps_and_has_whole_numbers_as_labels() {
    let path = format!("{}/svg", folder("plots"));
    let plot = |rules| {
        output(&format!("solve --rules {rules} --plot '{path}'"), "");
        fs::read_to_string(&path).unwrap()
    };
    // With a goal of 2, any scoring throw wins: the player needs 2 points or 1, and
    // the chance of winning is 6/7 everywhere.
    let areas = polygon_areas(&plot("goal=2"));
    let [needs_two, needs_one, chance] = areas[..] else { panic!("{areas:?}") };
    assert_eq!(needs_two + needs_one, chance);

    // The last table is so ragged that it fits only when it is sampled more coarsely.
    let ragged = "goal=375 --against keep-pace";
    for (rules, capped) in [("goal=2", false), ("classic", false), (ragged, true)] {
        let svg = plot(rules);
        assert!(svg.len() < 200_000, "{rules}: {} bytes", svg.len());
        assert_eq!(polygon_areas(&svg).iter().sum::<i64>(), 2 * chance, "{rules}");
        let mut labels = svg.lines().filter(|line| line.starts_with(char::is_numeric));
        assert!(labels.all(|label| label.parse::<u32>().is_ok()), "{rules}");
        assert_eq!(svg.contains("capped at"), capped, "{rules}");
    }
}

#[cfg(unix)]
#[test]
fn solve_follows_a_link_to_a_file_that_is_not_there_yet() {
    let folder = folder("dangling");
    fs::create_dir(format!("{folder}/tables")).unwrap();
    for (link, target) in [("first", "tables/second"), ("tables/second", "csv"), ("loop", "loop")] {
        std::os::unix::fs::symlink(target, format!("{folder}/{link}")).unwrap();
    }
    output(&format!("solve --rules goal=2 --table '{folder}/first'"), "");
    assert!(fs::symlink_metadata(format!("{folder}/first")).unwrap().is_symlink());
    assert!(fs::read_to_string(format!("{folder}/tables/csv")).unwrap().starts_with("score,"));
    assert_fails(&format!("solve --table '{folder}/loop'"), "", "cannot write");
}

#[cfg(unix)]
#[test]
fn solve_writes_through_a_redirected_standard_output() {
    let log = format!("{}/log", folder("redirected"));
    let line = "solve --rules goal=2 --table /dev/stdout";
    let piped = String::from_utf8(process::data(line)).unwrap();
    assert!(piped.starts_with("score,") && piped.lines().count() == 1 + 2 * 2, "{piped}");
    for (append, earlier) in [(true, "earlier\n"), (false, "")] {
        fs::write(&log, earlier).unwrap();
        let file = fs::File::options().write(true).append(append).open(&log).unwrap();
        assert!(process::command(line).stdout(file).output().unwrap().status.success());
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("{earlier}{piped}"));
    }
}

#[test]
fn standard_output_gets_only_the_data() {
    let path = format!("{}/file", folder("only-data"));
    for flag in ["--table", "--plot", "--policy"] {
        output(&format!("solve --rules goal=9 {flag} '{path}'"), "");
        let piped = process::data(&format!("solve --rules goal=9 {flag} -"));
        assert_eq!(piped, fs::read(&path).unwrap(), "{flag}");
    }
    for second in ["-", "/dev/stdout"] {
        let run = process::run(&format!("solve --table - --plot {second}"), "");
        assert!(run.code == Some(2) && run.output.is_empty(), "{run:?}");
    }
}

#[test]
fn solve_refuses_one_file_for_two_outputs() {
    let folder = folder("twice");
    let line = format!("solve --table '{folder}/out' --policy '{folder}/../twice/out'");
    let run = process::run(&line, "");
    assert_eq!((run.code, fs::read_dir(folder).unwrap().count()), (Some(2), 0));
    assert_shows(&run.errors, "--policy: another output goes to");
}

#[test]
fn a_tournament_is_exact_and_ranked_and_survives_an_endless_pairing() {
    let line = "tournament hold-at:20 always-hold-at:1000000 optimal";
    let results = process::json(line);
    assert_eq!(results["strategies"], json!(["hold-at:20", "always-hold-at:1000000", "optimal"]));
    for (a, b, chance) in
        [(0, 0, 0.534698326165), (0, 2, 0.491657935453), (2, 0, 0.571498430277), (1, 0, 0.0)]
    {
        assert_near(&results["win"][a][b], chance);
    }
    assert_eq!(
        (results["win"][1].get(1), &results["ranking"]),
        (Some(&Value::Null), &json!([2, 0, 1]))
    );
    assert_near(
        &results["against_best_response"][0],
        1.0 - (0.587367621237 + 0.522381972391) / 2.0,
    );
    assert_shows(&output(line, ""), "\n 1  optimal ");
}

#[test]
fn a_tournament_ranks_lone_players_by_score_or_by_turns() {
    let rounds = process::json(
        "tournament --rules 'two-dice rounds=5 players=1' rolls:3 hold-at:20 optimal",
    );
    for (entrant, score) in
        [35.613013259042, 35.857257437965, 36.291533139605].into_iter().enumerate()
    {
        assert_near(&rounds["scores"][entrant], score);
    }
    let line = "tournament --rules players=1 random optimal hold-at:20";
    let race = process::json(line);
    assert_near(&race["turns"][2], 12.6367694905);
    assert_eq!((&rounds["ranking"], &race["ranking"]), (&json!([2, 1, 0]), &json!([1, 2, 0])));
    assert_shows(&output(line, ""), "12.55\n");
}

#[test]
fn a_tournament_at_a_larger_table_is_exact_or_says_that_it_simulates() {
    let exact = process::json("tournament --rules 'goal=50 players=3' keep-pace hold-at:20");
    assert_near(&exact["among"][0][1], 0.428733003156);
    assert_eq!((&exact["exact"], &exact["ranking"]), (&json!(true), &json!([0, 1])));

    let line = "tournament --rules players=6 random keep-pace optimal";
    let simulated = process::json(line);
    assert_eq!((&simulated["exact"], &simulated["among"][2][0]), (&json!(false), &Value::Null));
    assert!(
        simulated["among"][1][0].as_f64() > Some(0.5)
            && simulated["among"][0][1].as_f64() < Some(0.05)
    );
    assert_shows(&output(line, ""), "These are simulated");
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
fn the_learner_learns() {
    let report = output("q_learning", "");
    let chances = |line: &str| {
        let percents =
            line.split_whitespace().filter_map(|word| word.strip_suffix('%')?.parse().ok());
        <[f64; 2]>::try_from(percents.collect::<Vec<_>>()).ok()
    };
    let rows: Vec<_> = report.lines().filter_map(chances).collect();
    let [untrained, .., trained, fixed, limit] = rows[..] else { panic!("{report}") };
    assert!(limit[0] == limit[1] && rows.iter().all(|[usual, worst]| worst <= usual), "{report}");
    assert!(
        untrained[0] < 20.0 && fixed[0] + 3.0 < trained[0] && trained[0] <= limit[0],
        "{report}"
    );
    assert_eq!(output("q_learning --games 2000", ""), output("q_learning --games 2000", ""));
}

#[test]
fn a_table_holds_where_the_solution_first_does() {
    let path = format!("{}/csv", folder("advice"));
    for text in ["win=round", "open=15", "win=round open=15 .. any6:again", "win=round any1:bank"] {
        let rules: Rules = format!("goal=20 {text}").parse().unwrap();
        let solution = Solver::new(rules).solve().unwrap();
        output(&format!("solve --rules '{rules}' --table '{path}'"), "");
        for row in fs::read_to_string(&path).unwrap().lines().skip(1) {
            let row: Vec<u32> = row.split(',').take(3).map(|cell| cell.parse().unwrap()).collect();
            let holds = |&total: &u32| {
                let game = Game::at(rules, &row[..2], Turn::new(0, total)).unwrap();
                solution.chances(&game).unwrap().best == Action::Hold
            };
            assert_eq!((1..=row[2]).find(holds), Some(row[2]), "{rules}: {row:?}");
        }
    }
    output(&format!("solve --rules 'two-dice goal=20' --table '{path}'"), "");
    assert_shows(&fs::read_to_string(&path).unwrap(), "\n17,19,3,");
}
