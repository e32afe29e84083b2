//! Fixed rounds and consolations, in the programs.

use std::fs;

use crate::process::{self, assert_near, assert_shows, folder, output};

#[test]
fn play_announces_each_round_and_a_tie() {
    let game =
        output("play --rules rounds=2 --rolls 5,5,1,1 always-hold-at:1 always-hold-at:1", "");
    let announced: Vec<_> = game.lines().filter(|line| line.starts_with("Round ")).collect();
    assert_eq!(announced, ["Round 1 of 2.", "Round 2 of 2."]);
    assert_shows(&game, "It is a tie");
    assert_shows(&game, "Player 1 (always-hold-at:1) wins.");
    assert!(
        !output("play --rules rounds=1 --rolls 5,1 hold-at:1 hold-at:1", "")
            .contains("It is a tie")
    );
}

#[test]
fn skunk_for_three_has_hints_and_a_review() {
    let path = format!("{}/game", folder("skunk"));
    let line = format!(
        "play --rules 'two-dice rounds=5' --hints --seed 1 --save '{path}' human expert expert"
    );
    assert_shows(&output(&line, "s\n".repeat(9)), "By an estimate you win about ");
    assert_shows(&output(&format!("review '{path}'"), ""), "Cost: about ");
}

#[test]
fn alone_everything_speaks_of_points() {
    let rules = "--rules 'two-dice rounds=5 players=1'";
    assert_shows(&output(&format!("solve {rules}"), ""), "36.2915 points");
    assert_near(&process::json(&format!("solve {rules}"))["score"], 36.291533139605);
    assert_near(&process::json(&format!("solve {rules} rolls:3"))["score"], 35.613013259042);
    assert_shows(
        &output(&format!("play {rules} --hints --rolls 2,3 human"), "q\n"),
        "points on average",
    );
    assert_shows(
        &output(&format!("review - --json {rules}"), "2+3 hold"),
        "\"cost_unit\":\"points\"",
    );
}

#[test]
fn a_review_names_the_round_of_each_mistake() {
    let review = output("review - --rules rounds=3", "1 1 2 hold");
    assert_shows(&review, "at 0 against 0 with 2 at stake in round 2.");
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

#[test]
fn hints_for_two_say_that_they_estimate_where_rounds_cannot_be_solved() {
    let game = output(
        "play --rules 'classic rounds=50 any1:bust:+1' --hints --rolls 5 human expert",
        "q\n",
    );
    assert_shows(&game, "Hint: roll. By an estimate you win about ");
    process::assert_fails("solve --rules 'two-dice rounds=20'", "", "`simulate` with `expert`");
}

#[test]
fn a_consolation_is_worded_as_a_loss_and_a_gain() {
    let game = output("play --rules any1:bust:+1 --rolls 5,1,2 hold-at:20 human", "q\n");
    assert_shows(&game, "Rolls 1 and loses 5 points, but banks 1: score 1.");
}
