//! Hints, reviews and `expert` at tables that are too large to solve.

use serde_json::json;

use crate::process::{self, assert_fails, assert_shows, folder, output};

#[test]
fn a_large_table_has_hints_and_a_review_that_say_they_estimate() {
    let path = format!("{}/game", folder("estimates"));
    let seats = "human human expert expert expert expert";
    let game = output(
        &format!("play --rules pass-the-pigs --hints --seed 1 --save '{path}' {seats}"),
        "s\n".repeat(99),
    );
    assert_shows(&game, "By an estimate you win about ");
    let review = process::json(&format!("review '{path}'"));
    let mistakes = review["mistakes"].as_array().unwrap();
    assert!(review["exact"] == json!(false) && !mistakes.is_empty());
    assert!(mistakes.iter().all(|mistake| mistake["seat"].as_u64() <= Some(2)), "{review}");
    assert_shows(&output(&format!("review '{path}'"), ""), "Cost: about ");
}

#[test]
fn a_small_table_stays_exact() {
    let game = output("play --rules goal=20 --hints --rolls 5 human expert expert", "q\n");
    assert_shows(&game, "With perfect play you win");
    assert_shows(
        &output("review - --json --rules 'goal=20 players=3'", "5 hold"),
        "\"exact\":true",
    );
}

#[test]
fn a_refusal_of_optimal_suggests_expert() {
    for program in ["play human", "simulate random", "solve random"] {
        assert_fails(&format!("{program} optimal optimal optimal"), "", "`expert` can play");
    }
    assert_fails("solve --rules players=4", "", "with `expert`");
}
