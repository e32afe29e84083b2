//! `tournament`.

use serde_json::{Value, json};

use crate::support::process::{self, assert_near, assert_shows, output};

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
fn a_tournament_ranks_bots_exactly() {
    let results = process::json("tournament optimal hold-at:20 rolls:4 rolls:5 random");
    assert_near(&results["win"][2][1], 0.461507233711);
    assert_near(&results["win"][4][1], 0.107821222089);
    assert_eq!(results["ranking"], json!([0, 1, 3, 2, 4]));
    assert_near(&process::json("solve --against rolls:5")["win"], 0.606309636420);
    let wins = process::json("simulate --games 100000 random hold-at:20")["wins"][0].as_u64();
    assert!((10_300..11_300).contains(&wins.unwrap()));
}
