//! Bots that toss a coin or count their throws, in the programs.

use std::fs;

use serde_json::json;

use crate::process::{self, assert_near, assert_shows, folder, output};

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

#[test]
fn a_seed_gives_the_same_faces_whichever_bots_play() {
    let faces = |seats| -> Vec<String> {
        let game = output(&format!("play --seed 3 {seats}"), "");
        let rolls = game.lines().filter_map(|line| Some(line.strip_prefix("Rolls ")?[..1].into()));
        rolls.take(40).collect()
    };
    assert_eq!(faces("random:30 random"), faces("hold-at:20 rolls:2"));
    let game = || output("classic_pig --goal 30 --seed 1 --opponent random:30", "s\n".repeat(50));
    assert_eq!(game(), game());
}

#[test]
fn a_resumed_bot_knows_its_throws() {
    let path = format!("{}/game", folder("counting"));
    fs::write(&path, "2 2").unwrap();
    let game = output(
        &format!("play --resume '{path}' --save '{path}2' --rolls 3,4 rolls:3 human"),
        "q\n",
    );
    assert_shows(&game, "Holds and banks 7 points");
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
