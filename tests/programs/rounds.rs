//! Fixed rounds and consolations, in the programs.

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

#[test]
fn rounds_have_no_table_of_scores() {
    let run =
        process::run(&format!("solve --rules rounds=2 --table '{}/csv'", folder("no-table")), "");
    assert!(run.code == Some(2) && run.errors.contains("a goal"), "{run:?}");
}

#[test]
fn a_consolation_is_worded_as_a_loss_and_a_gain() {
    let game = output("play --rules any1:bust:+1 --rolls 5,1,2 hold-at:20 human", "q\n");
    assert_shows(&game, "Rolls 1 and loses 5 points, but banks 1: score 1.");
}
