//! One game of `play`.

use serde_json::json;

use crate::support::process::{self, assert_fails, assert_shows, folder, output};

#[test]
fn every_effect_is_worded_for_any_number_of_seats() {
    let rules = "'goal=9 win=reach any1:bust any2:wipe any3:bank'";
    let game = output(
        &format!("play --rules {rules} --rolls 4,3,4,1,6,2,5,4 human hold-at:9 always-hold-at:1"),
        "roll\n",
    );
    let steps: Vec<_> = game
        .lines()
        .filter(|line| line.starts_with("Rolls") || line.starts_with("Holds"))
        .collect();
    let expected = [
        "Rolls 4 and scores 4: 4 at stake.",
        "Rolls 3 and banks 4 points: score 4.",
        "Rolls 4 and scores 4: 4 at stake.",
        "Rolls 1 and loses 4 points: score 0.",
        "Rolls 6 and scores 6: 6 at stake.",
        "Holds and banks 6 points: score 6.",
        "Rolls 2 and loses 4 points: score 0.",
        "Rolls 5 and scores 5: 5 at stake.",
        "Rolls 4 and banks 9 points: score 9.",
    ];
    assert_eq!(steps, expected);
    let scores = "Player 1: 0, Player 2 (hold-at:9): 9,\n  Player 3 (always-hold-at:1): 6";
    assert!(game.ends_with(&format!("Player 2 (hold-at:9) wins. {scores}\n")));
    assert_shows(
        &output("play --rules press-your-luck --rolls 3,4 optimal human", ""),
        "loses the game.\n\nPlayer 2 wins.",
    );
}

#[test]
fn nobody_loses_or_banks_zero_points() {
    let game =
        output("play --rules 'any1:bust any2:wipe any3:bank' --rolls 1,2,3,4 human human", "q\n");
    for face in 1..=3 {
        assert_shows(&game, &format!("Rolls {face} and the turn is over: score 0.\n"));
    }
    let game = output("classic_pig --goal 9 --rolls 1,1,4", "q\n");
    assert_shows(&game, "You rolled: 1\nYou lose your turn.\nYour score is 0\n");
    assert_shows(&game, "rolled: 1\nThe computer loses its turn.\nThe computer's score is 0\n");
}

#[test]
fn the_default_is_a_person_against_keep_pace_in_classic() {
    let game = output("play --seed 1", "h\n".repeat(500));
    assert!(game.starts_with("Rules: classic\n2 players take turns"));
    assert_shows(&game, "or more wins.\n\nPlayer 1 to play.");
    assert_shows(&game, "Player 2 (keep-pace) to play.");
    let three = output("play --rules players=3 --rolls 5", "q\n");
    assert_shows(&three, "Player 1: 0, Player 2 (keep-pace): 0,");
    assert_shows(&three, "Player 3 (keep-pace): 0");
}

#[test]
fn a_game_that_nobody_finishes_is_given_up() {
    assert_fails("play --rules piglet --seed 0 always-hold-at:999", "", "unfinished");
}

#[test]
fn rules_that_cannot_be_solved_are_reported_before_play() {
    for (line, cause) in [
        ("play --rules goal=5000 human optimal", "`optimal` is refused: the rules are too large"),
        ("play --hints --rules goal=1001 human human human human", "too large"),
        ("two_dice_pig --goal 5000 --hints", "`--hints` is refused: the rules are too large"),
        ("two_dice_pig --goal 5000 --opponent optimal", "too large"),
    ] {
        assert_eq!(assert_fails(line, "", cause), "");
    }
}

#[test]
fn hints_and_optimal_seats_work_alone_and_with_three() {
    // From a score of 1 it takes 2 turns, and from 0 it takes 4.
    let alone = output("play --rules 'piglet goal=2' --hints --rolls 2 human", "q\n");
    assert_shows(&alone, "Rolling takes 3.00 turns on average, holding 3.00.");
    let three = output("play --rules goal=5 --hints --rolls 1,1,5 optimal optimal human", "h\n");
    assert_shows(&three, "Hint: hold. With perfect play you win ");
    assert_shows(&three, " and 100.00% by holding.");
}

#[test]
fn a_last_round_is_announced_and_played_out() {
    let line = "play --rules 'classic goal=10 win=round' --rolls 6,5,6,5,6,6 human human optimal";
    let game = output(line, "r\nh\nr\nh\n");
    assert_eq!(game.matches("This is the last round: it takes 12 points to lead.").count(), 2);
    assert_shows(&game, "Player 3 (optimal) wins.");
}

#[test]
fn a_forced_roll_and_a_closed_score_are_not_asked_about() {
    let forced = output("play --rules 'two-dice .. doubles:again' --rolls 3,3,4,5", "q\n");
    assert_shows(
        &forced,
        "6 at stake, and must roll again.\nRolls 4+5 and scores 9: 15 at stake.\nEnter",
    );
    assert_shows(
        &forced,
        "Otherwise, if all dice show the same face, the throw's points join your turn total, and you must roll again.",
    );
    let closed = output("play --rules open=7 --rolls 3,3,2", "q\n");
    assert_shows(&closed, "6 at stake.\nRolls 2 and scores 2: 8 at stake.\nEnter");
}

#[test]
fn a_saved_throw_is_announced_and_a_hint_knows_the_last_one() {
    let saved = output("play --rules safe=2 --rolls 1", "q\n");
    assert_shows(&saved, "Rolls 1, but the throw is safe and scores 1: 1 at stake.");
    let line = "play --rules 'classic .. twice6:wipe' --hints --rolls 5,4,6,6,1,3 human expert";
    let game = output(line, "r\nr\nr\nq\n");
    assert_shows(&game, "15 at stake.\nHint: hold.");
    assert_shows(&game, "Rolls 6 and loses 15 points");
    assert_shows(&output("solve --rules 'classic safe=2'", ""), "54.57%");
    let table = process::run("solve --rules '.. twice6:wipe' --table -", "");
    assert!(table.code == Some(2) && table.errors.contains("the last throw"), "{table:?}");
}

#[test]
fn pigs_are_shown_by_name() {
    let game =
        output("play --rules pass-the-pigs --hints --rolls 3,5,6,6,1,2,7,1,4,1", "r\nr\nq\n");
    assert_shows(&game, "Rolls razorback + snouter and scores 15: 15 at stake.\nHint: roll.");
    assert_shows(
        &game,
        "Rolls leaning jowler + leaning jowler and scores 60: 75 at stake.\nHint: hold.",
    );
    assert_shows(&game, "Rolls plain side + dotted side and loses 75 points");
}

#[test]
#[ignore = "it is a long comparison"]
fn each_house_rule_is_played_saved_reviewed_solved_and_simulated() {
    let path = format!("{}/game.pig", folder("house"));
    for rules in [
        "classic win=round",
        "classic open=30",
        "two-dice .. doubles:again",
        "pass-the-pigs",
        "classic safe=2",
        "classic .. twice6:wipe",
    ] {
        std::fs::remove_file(&path).ok();
        let game = output(
            &format!("play --rules '{rules}' --seed 3 --hints --save '{path}' human optimal"),
            "r\nh\n".repeat(999),
        );
        let reviewed = process::json(&format!("review '{path}'"));
        assert_shows(
            &game,
            &format!(
                "Player 1: {}, Player 2 (optimal): {}\n",
                reviewed["scores"][0], reviewed["scores"][1]
            ),
        );
        let mistakes = reviewed["mistakes"].as_array().unwrap();
        assert!(
            reviewed["winner"].is_u64()
                && !mistakes.is_empty()
                && mistakes.iter().all(|mistake| mistake["seat"] == 1)
        );

        let exact = process::json(&format!("solve --rules '{rules}' hold-at:20 keep-pace"))["win"]
            .as_f64()
            .unwrap();
        let wins =
            process::json(&format!("simulate --rules '{rules}' hold-at:20 keep-pace"))["wins"][0]
                .as_f64()
                .unwrap();
        assert!((wins / 1e6 - exact).abs() < 0.002, "{rules}");
    }
}

#[test]
fn the_scores_of_ten_seats_fit_eighty_columns() {
    let game =
        output(&format!("play --rules goal=30 --seed 1 {}", "always-hold-at:20 ".repeat(10)), "");
    let (_, turns) = game.split_once("\n\n").unwrap();
    assert!(turns.lines().all(|line| line.len() <= 80), "{game}");
    assert_eq!(game.rsplit_once(" wins.").unwrap().1.matches("(always-hold-at:20): ").count(), 10);
}

#[test]
fn names_without_seats_are_people_and_the_question_names_the_mover() {
    let family = output("play --names Mum,Dad,Ivy --rolls 2,3,4", "s\ns\nq\n");
    for name in ["Mum", "Dad", "Ivy"] {
        assert_shows(&family, &format!("at stake.\n{name}: Enter 'r' to roll again"));
    }
    for alone in ["--names Mum", "--names Mum,Bot human keep-pace"] {
        assert_shows(&output(&format!("play {alone} --rolls 2"), "q\n"), "at stake.\nEnter 'r'");
    }
}

#[test]
fn seats_can_be_named_and_the_names_are_saved() {
    let path = format!("{}/game.pig", folder("named"));
    let line = format!("play --names 'Ana, # B\u{1b}o' human keep-pace --rolls 5 --save '{path}'");
    let game = output(&line, "q\n");
    assert_shows(&game, "# Bo is the computer, and plays keep-pace.\nRules");
    assert_shows(&game, "\nAna to play. Ana: 0, # Bo: 0\n");
    assert_eq!(process::json(&format!("review '{path}'"))["names"][1], "# B\u{1b}o");
    assert_shows(
        &process::run(&format!("play --resume '{path}' --names Cy,Di"), "q\n").output,
        "Cy to play.",
    );
}

#[test]
#[ignore = "it works at the limits"]
fn an_unsaved_game_may_outgrow_a_record() {
    // Its 400 turns have about 9,000 throws each, of 7 bytes or so.
    let seats = "always-hold-at:1000000 ".repeat(4);
    let line = format!("play --rules 'rounds=100 dice=3 sides=21 all1:bust' --seed 1 {seats}");
    let ended = process::command(&line).stdout(std::process::Stdio::null()).output().unwrap();
    assert!(ended.status.success(), "{}", String::from_utf8_lossy(&ended.stderr));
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
fn a_hint_stays_under_80_columns() {
    for flags in [
        "--rules weights=1,65535 human human human human",
        "--rules players=1 human",
        "--rules 'rounds=100 players=1' human",
    ] {
        let game = output(&format!("play {flags} --hints --rolls 2"), "q\n");
        let hint = game.lines().find(|line| line.starts_with("Hint")).unwrap();
        assert!(hint.len() < 80, "{hint}");
    }
}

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
