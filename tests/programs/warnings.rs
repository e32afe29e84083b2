//! What `review` says of score sheets that are legal but probably mistyped.

use serde_json::Value;

use crate::process::{self, assert_shows, folder, output};

fn warned_lines(sheet: &str) -> Vec<u64> {
    let reviewed: Value = serde_json::from_str(&output("review - --json", sheet)).unwrap();
    let warnings = reviewed["warnings"].as_array().unwrap();
    warnings.iter().map(|warning| warning["line"].as_u64().unwrap()).collect()
}

#[test]
fn lines_that_are_not_turns_and_passes_that_forfeit_are_flagged() {
    for (sheet, lines, cause) in [
        ("5 4 hold\n6 5\n3 3 hold", &[2][..], "line 2: the turn goes on"),
        ("1 5 4 hold\n2 6 1", &[1], "line 1: a turn ends before the line"),
        ("4 hold 4\n2 3 hold 5", &[1, 2], "line 2: a turn ends before the line"),
        ("5 4 pass\n6 6 pass", &[1, 2], "line 2: `pass` forfeits"),
        ("# one line\n5 4 pass 6 1", &[2], "line 2: `pass` forfeits"),
        ("rules: players=3\n5\n4 hold", &[2], "line 2: the turn goes on"),
        ("5,4,hold\n#ERROR!,1\n3,hold", &[2], "line 2: all that follows the `#`"),
        ("#SPILL!\n5 pass\n6,1,#WERT!\n###", &[1, 2, 3, 4], "line 4: all that follows the `#`"),
        ("#1: 5 4 hold\n#\t6\t1", &[1, 2], "line 1: all that follows the `#`"),
        ("rules: rounds=2\nfirst: 2\n5 hold", &[2], "line 2: a round ends with the last seat"),
        ("rules: win=round\nfirst: 2\n5 hold", &[2], "line 2: a round ends with the last seat"),
        ("SEP=;\n5;4;pass", &[2], "line 2: `pass` forfeits"),
        ("players: 3", &[1], "line 1: the word before the colon is read as a player"),
        ("Game:,1\nAna: 5 4 hold\n6 1", &[1], "line 1: the word before the colon"),
    ] {
        assert_eq!(warned_lines(sheet), lines, "{sheet}");
        assert_shows(&output("review -", sheet), &format!("Warning, {cause}"));
    }
}

#[test]
fn a_clean_sheet_has_no_warnings() {
    for sheet in [
        "",
        "first: 2\n5 4 hold 6 1 3",
        "pig-record 1\nrules: win=round\nfirst: 2\n6 pass",
        "5 4 hold\n\n# next\n6 1\npass\n3 3",
        "#\nAna: 1\nBo: 5 hold # safe\nAna: 4",
        "name: Ana\nname: Bo\nAna: 1",
    ] {
        assert_eq!(warned_lines(sheet), [0; 0], "{sheet}");
        assert!(!output("review -", sheet).contains("Warning"));
    }
}

#[test]
fn a_game_that_was_saved_and_resumed_in_mid_turn_has_no_warnings() {
    let path = format!("{}/game.pig", folder("clean"));
    output(&format!("play --rolls 1,1,5 --save '{path}' human human"), "quit\n");
    output(&format!("play --rolls 4,6 --resume '{path}' human human"), "r\ns\nquit\n");
    let reviewed = process::json(&format!("review '{path}'"));
    assert_eq!((&reviewed["scores"][0], &reviewed["warnings"]), (&9.into(), &Value::Array(vec![])));
}

#[test]
fn resuming_shows_the_warnings_of_a_review_before_play() {
    let path = format!("{}/sheet.txt", folder("warned"));
    std::fs::write(&path, "5 4 pass\n#REF\n6 1").unwrap();
    let review = output(&format!("review '{path}'"), "");
    let warnings: Vec<_> = review.lines().filter(|line| line.starts_with("Warning")).collect();
    let game = process::run(&format!("play --resume '{path}' --rolls 3"), "quit\n").output;
    assert_eq!(game.lines().take(2).collect::<Vec<_>>(), warnings);
}

#[test]
fn a_record_without_a_step_is_said_to_have_none() {
    for record in ["", "rules: two-dice\n# 5 4 hold"] {
        let review = output("review -", record);
        assert!(review.ends_with("has no steps to review.\n") && !review.contains("mistake"));
    }
}
