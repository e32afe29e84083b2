//! `review`, of what was saved or typed, and its warnings of likely typos.

use serde_json::{Value, json};

use crate::support::process::{self, assert_fails, assert_near, assert_shows, output};

fn review(input: impl AsRef<[u8]>) -> Value {
    serde_json::from_str(&output("review - --json", input)).unwrap()
}

fn warned_lines(sheet: &str) -> Vec<u64> {
    let reviewed: Value = serde_json::from_str(&output("review - --json", sheet)).unwrap();
    let warnings = reviewed["warnings"].as_array().unwrap();
    warnings.iter().map(|warning| warning["line"].as_u64().unwrap()).collect()
}

#[test]
fn a_hold_at_41_against_49_with_27_at_stake_is_flagged() {
    let sheet = include_str!("../data/hold-at-27.pig");
    let from_notepad: Vec<u8> = format!("\u{feff}{sheet}")
        .replace('\n', "\r\n")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let reviewed = review(sheet);
    assert_eq!(review(from_notepad), reviewed);
    assert_eq!((&reviewed["scores"], &reviewed["winner"]), (&json!([68, 49]), &Value::Null));
    let last = reviewed["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!(
        [&last["line"], &last["seat"], &last["played"]],
        [&json!(8), &json!(1), &json!("hold")]
    );
    assert_near(&last["cost"], 0.000217038493);
    assert_shows(
        &output("review -", sheet),
        "Line 8: Mary should roll at 41 against 49 with 27 at stake. Cost: 0.02%\n",
    );
}

#[test]
fn rules_that_cannot_be_solved_are_still_replayed() {
    let reviewed = review("rules: players=3 goal=1001\n5 hold");
    assert_eq!(
        (&reviewed["scores"], reviewed.get("mistakes")),
        (&json!([5, 0, 0]), Some(&Value::Null))
    );
    assert_eq!(review("5 5")["mistakes"], json!([]));
}

#[test]
fn the_rules_flag_serves_a_record_without_rules() {
    assert_shows(
        &output("review - --rules piggy", "5+6 hold"),
        "Rules: piggy\nPlayer 1: 11 points",
    );
    assert_fails("review - --rules piggy", "rules: classic", "not those of --rules");
}

#[test]
fn names_in_a_record_cannot_steer_the_terminal() {
    let record = "name: \"\\u001b[2J\\u009b\\n\"\nname: Tom\n5 hold";
    for line in ["review -", "review - --json"] {
        assert!(!output(line, record).contains(['\u{1b}', '\u{9b}']));
    }
    assert_eq!(review(record)["names"][0], "\u{1b}[2J\u{9b}\n");
}

#[test]
fn a_file_that_cannot_be_read_is_refused_by_cause_and_line() {
    assert_fails("review no-such.pig", "", "no-such.pig");
    assert_fails("review -", "5\n7", "line 2: `7`");
    assert_fails("review -", b"\nname: Zo\xeb", "line 2: the encoding");
    assert_fails("review -", vec![b' '; 17 << 20], "16 MiB");
    if cfg!(unix) {
        assert_fails("review /dev/zero", "", "16 MiB");
    }
}

#[test]
fn a_review_speaks_of_turns_alone_and_of_chances_with_three() {
    // Holding would have finished. A bust, with chance 1/2, leaves 2 turns more on average.
    let alone = "rules: piglet goal=1 players=1\n2 2";
    assert_near(&review(alone)["mistakes"][0]["cost"], 1.0);
    assert_shows(&output("review -", alone), "should hold at 0 with 1 at stake. Cost: 1.00 turns");
    // After that bust the mover is the third to throw for the goal, and wins 1/7.
    let three = review("rules: piglet goal=1 players=3\n2 2");
    assert_near(&three["mistakes"][0]["cost"], 3.0 / 7.0);
}

#[test]
fn a_review_gives_every_rivals_score_and_no_mistake_costs_nothing() {
    let three = "rules: goal=30 players=3\nname: You\nname: Bo\nname: Cy\nscores: 0,4,9\n2 hold";
    assert_shows(
        &output("review -", three),
        "Line 6: You should roll at 0 against 4 and 9 with 2 at",
    );
    let hopeless = "rules: goal=300\nscores: 0,299\n2 hold";
    assert_shows(&output("review -", hopeless), "Cost: under 0.01%\n");
}

#[test]
fn a_review_names_the_round_of_each_mistake() {
    let review = output("review - --rules rounds=3", "1 1 2 hold");
    assert_shows(&review, "at 0 against 0 with 2 at stake in round 2.");
}

#[test]
fn a_duel_that_is_lost_at_0_to_0_is_no_tie_and_a_review_names_one() {
    // The chaser never stops, so only a starter who loses leaves the scores level.
    let duels =
        process::json("simulate --rules press-your-luck --spread --games 999 optimal optimal");
    assert_eq!(duels["ties"], 0);
    let level = "rules: rounds=1\n5 hold\n5 hold";
    assert_shows(&output("review -", level), "It is a tie, which goes to whoever");
    assert_shows(&output("review - --json", level), r#""winner":1,"tied":[1,2]"#);
    assert!(!output("review -", "rules: press-your-luck\n3+4").contains("tie"));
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
fn a_record_without_a_step_is_said_to_have_none() {
    for record in ["", "rules: two-dice\n# 5 4 hold"] {
        let review = output("review -", record);
        assert!(review.ends_with("has no steps to review.\n") && !review.contains("mistake"));
    }
}
