//! `solve`.

use std::fs;

use pig_engine::{Action, Game, Policy, Rules, Solver, Strategy, Turn};
use serde_json::{Value, json};

use crate::support::process::{self, assert_fails, assert_near, assert_shows, folder, output};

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

fn table(flags: &str) -> String {
    String::from_utf8(process::data(&format!("solve {flags} --table -"))).unwrap()
}

/// The numbers after `start` in the row of `csv` that begins so.
fn row(csv: &str, start: &str) -> Vec<f64> {
    let row = csv.lines().find_map(|line| line.strip_prefix(start)).unwrap();
    row.split(',').map(|cell| cell.parse().unwrap()).collect()
}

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
        assert_fails(&format!("solve --rules '{rules}'"), "", "with a bot such as `hold-at:N`");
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

#[test]
fn solve_assumes_the_fewest_throws_unless_it_is_told_the_count() {
    let line = "solve --game 'classic scores=0,0 seat=1 total=24' rolls:4 optimal";
    let report = output(line, "");
    for part in ["wins 57.28%", "it plays hold", "has had 4 throws, the fewest"] {
        assert_shows(&report, part);
    }
    assert_shows(&output(&format!("{line} --throws 1"), ""), "wins 54.68%");
    let turn = "solve --turn --game 'scores=0,0 seat=1 total=6' rolls:3 random";
    assert_near(&process::json(turn)["turn_mean"], 14.0 * 25.0 / 36.0);
    assert_near(&process::json(&format!("{turn} --throws 3"))["turn_mean"], 6.0);
    assert_eq!(process::run(&format!("{turn} --throws 0"), "").code, Some(2));
}

#[test]
fn solve_shows_how_a_turn_ends() {
    let turn = process::json("solve --turn rolls:2 hold-at:20");
    assert_near(&turn["turn_mean"], 8.0 * 25.0 / 36.0);
    assert_near(&turn["turn_outcomes"][0]["chance"], 11.0 / 36.0);
    assert_eq!((&turn["turn_outcomes"][1]["banked"], turn["win"].is_f64()), (&json!(4), true));
    assert_shows(&output("solve --turn hold-at:20", ""), "bust    0  62.45% #####");
    // The whole game is too large, but its turn is not.
    assert_near(
        &process::json("solve --turn rolls:1 random random random random")["turn_mean"],
        20.0 / 6.0,
    );
}

#[test]
fn what_asks_about_a_given_bot_is_a_bad_flag_with_the_best_play() {
    for flag in ["--turn", "--throws 1"] {
        for other in ["--table -", "--plot -", "--policy -", "--against random"] {
            let run = process::run(&format!("solve {flag} {other}"), "");
            assert_eq!((run.code, run.output.as_str()), (Some(2), ""), "{flag} {other}");
            assert_shows(&run.errors, "cannot be used with");
        }
    }
}

#[test]
fn a_lone_players_table_has_each_round_or_the_turns_to_go() {
    let picture = format!("{}/svg", folder("lone-table"));
    let alone = |rules| table(&format!("--rules '{rules} players=1' --plot '{picture}'"));
    let csv = alone("two-dice rounds=5");
    assert!(csv.starts_with("round,score,hold_at,mean_score\n"));
    for (start, hold_at, score) in [
        ("1,0,", 19.0, 36.291533139605),
        ("3,50,", 14.0, 65.490330816568),
        ("5,0,", 19.0, 8.096993333926),
        ("5,100,", 10.0, 103.089849108368),
    ] {
        assert_eq!(row(&csv, start)[0], hold_at);
        assert_near(&row(&csv, start)[1].into(), score);
    }
    let svg = fs::read_to_string(&picture).unwrap();
    assert_shows(&svg, "Mean final score");
    let texts: Vec<_> = svg.lines().filter(|line| !line.starts_with('<')).collect();
    assert!(texts.contains(&"Round") && texts.join(" ").contains(" 1 2 3 4 5 0"), "{texts:?}");

    let csv = alone("classic");
    assert!(csv.starts_with("score,hold_at,turns\n") && csv.contains("\n99,1,"));
    assert_near(&row(&csv, "0,")[1].into(), 12.5452323520);
    assert_shows(&fs::read_to_string(&picture).unwrap(), "Mean turns to go");
}

#[test]
fn a_table_for_two_is_for_the_round_and_seat_of_the_game() {
    let first = table("--rules rounds=5");
    assert_near(&row(&first, "0,0,")[1].into(), 0.409393433740);
    // In the last turn, any throw but a 1 breaks a tie.
    let last = table("--game 'rounds=5 scores=0,0 seat=2 total=0 round=5'");
    assert_eq!([row(&last, "30,30,")[0], row(&last, "10,30,")[0]], [1.0, 21.0]);
    assert_near(&row(&last, "30,30,")[1].into(), 5.0 / 6.0);
}
