//! `play --resume`.

use std::fs;

use serde_json::Value;

use crate::support::process::{self, assert_fails, assert_shows, command, folder, output, run};

fn seated(screen: &str) -> Vec<&str> {
    let before_play = screen.lines().take_while(|line| !line.starts_with("Rules"));
    before_play
        .filter_map(|line| Some(line.strip_prefix("Seated as ")?.split_once(": ")?.0))
        .collect()
}

#[test]
fn a_saved_game_goes_on_in_mid_turn_in_the_same_file() {
    let folder = folder("resumed");
    let path = format!("{folder}/game.pig");
    output(
        &format!("classic_pig --goal 15 --opponent hold-at:6 --rolls 5,4 --save '{path}'"),
        "r\nquit\n",
    );
    let line = format!("play --resume '{path}' --rolls 2,6,4");
    let screen = output(&line, "r\ns\ns\n");
    assert_shows(&screen, "The turn goes on with 9 at stake.\nEnter 'r'");
    assert_shows(&screen, "\nYou win. You: 15, Computer: 6\n");
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "pig-record 1\n# seats: human hold-at:6\nrules: classic goal=15\nname: You\nname: Computer\nfirst: 1\n5 4 2 hold\n6 hold\n4 hold\n"
    );
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn leaving_a_saved_game_says_how_to_come_back() {
    let path = format!("{}/my game", folder("left"));
    let line = format!("classic_pig --goal 5 --rolls 5 --save '{path}'");
    assert!(output(&line, "exit\n").ends_with(&format!("--example play -- --resume '{path}'\n")));
    assert!(run(&line, "s\n").output.ends_with("YOU WIN!\n"));
}

#[test]
fn a_program_that_cargo_did_not_start_gives_a_command_without_cargo() {
    let folder = folder("installed");
    for (line, advice) in [
        ("classic_pig --goal 9 --rolls 5 --save game", "\nplay --resume game\n"),
        ("classroom --ask-dice Al --save sheet", "\nclassroom --ask-dice --resume sheet\n"),
    ] {
        let ended = command(line).current_dir(&folder).env_remove("CARGO_PKG_NAME").output();
        assert_shows(&String::from_utf8(ended.unwrap().stdout).unwrap(), advice);
    }
}

#[test]
fn the_command_for_resuming_works_for_a_name_like_a_flag() {
    let folder = folder("dash");
    let screen = |line: &str| {
        let ended = command(line).current_dir(&folder).output().unwrap();
        String::from_utf8(ended.stdout).unwrap()
    };
    let first = screen("classic_pig --goal 9 --rolls 5 --save=-x");
    let (_, flags) = first.split_once("--example play -- ").unwrap();
    assert_shows(&screen(&format!("play {flags}")), "The turn goes on with 5 at stake.");
}

#[test]
fn a_typed_sheet_is_kept_before_it_is_rewritten() {
    let path = format!("{}/sheet.txt", folder("typed"));
    let sheet = "# three of us\nscores: 0,4,0\nfirst: 2\n5 stop";
    fs::write(&path, sheet).unwrap();
    let run = run(&format!("play --resume '{path}' human human human --rolls 3"), "quit\n");
    assert_shows(&run.output, "Player 3 to play.");
    assert_shows(&run.errors, "sheet.txt.1.bak\n");
    assert_eq!(fs::read_to_string(format!("{path}.1.bak")).unwrap(), sheet);
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "pig-record 1\n# seats: human human human\nrules: classic players=3\nscores: 0,4,0\nfirst: 2\n5 hold\n3\n"
    );
}

#[test]
fn a_file_is_left_alone_if_it_is_finished_refused_or_saved_elsewhere() {
    let folder = folder("untouched");
    let (path, copy) = (format!("{folder}/game.pig"), format!("{folder}/copy.pig"));
    let line = format!("play --resume '{path}'");
    let finished = "rules: goal=5\nname: \"A\\u001bna\"\nname: Bo\n5 hold # well done";
    fs::write(&path, finished).unwrap();
    assert_shows(&output(&line, ""), "\nAna wins.");
    assert_fails(&format!("{line} --rules piggy"), "", "not those of --rules");
    assert_shows(&run(&format!("{line} human"), "").errors, "the record needs 2, found 1");
    assert_eq!(fs::read_to_string(&path).unwrap(), finished);

    fs::write(&path, "5").unwrap();
    output(&format!("{line} --save '{copy}' --rolls 4"), "r\nquit\n");
    assert!(fs::read_to_string(&copy).unwrap().ends_with("\n5 4\n"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "5");

    fs::write(&path, "5\n7").unwrap();
    assert_fails(&line, "", "line 2: `7`");
    assert_fails(&format!("play --resume '{folder}/missing.pig'"), "", "missing.pig");
    assert_eq!(run("play --resume -", "5").code, Some(2));
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[test]
fn every_game_is_resumed_with_its_own_seats() {
    for (line, answers, seats) in [
        ("play --rolls 1,5 optimal human", "q\n", &["optimal", "human"][..]),
        (
            "play --rules piggy --rolls 1,1,2,3 hold-at:9 human human",
            "q\n",
            &["hold-at:9", "human", "human"],
        ),
        ("classic_pig --goal 50 --rolls 5", "q\n", &["human", "always-hold-at:20"]),
        ("two_dice_pig --first human --rolls 2,3", "Mary\nq\n", &["human", "hold-at:20"]),
        ("press_your_luck --first 2 --rolls 2,3", "p\nq\n", &["human", "human"]),
    ] {
        let path = format!("{}/game.pig", folder("seats"));
        output(&format!("{line} --save '{path}'"), answers);
        let saved = fs::read_to_string(&path).unwrap();
        let rules = if line.contains("piggy") { "--rules piggy" } else { "" };
        let screen = output(&format!("play --resume '{path}' {rules}"), "quit\n");
        assert_eq!(seated(&screen), seats, "{line}");
        assert_eq!(fs::read_to_string(&path).unwrap(), saved, "{line}");
    }
}

#[test]
fn given_seats_replace_saved_ones_and_missing_ones_are_announced() {
    let path = format!("{}/game.pig", folder("reseated"));
    for (sheet, given, seats) in [
        ("# seats: optimal human\n5", "human score-base", &["human", "score-base"][..]),
        ("5", "", &["human", "keep-pace"]),
        ("rules: players=3\n5", "", &["human"; 3]),
        ("# seats: by the window\n5", "human human", &["human"; 2]),
        ("# seats: human, human\n5", "", &["human"; 2]),
        ("# Seats: human human\n5", "", &["human"; 2]),
        ("# seats : human human # Ana and Bo\n5", "", &["human"; 2]),
    ] {
        fs::write(&path, sheet).unwrap();
        assert_eq!(seated(&run(&format!("play --resume '{path}' {given}"), "q\n").output), seats);
        assert_shows(
            &fs::read_to_string(&path).unwrap(),
            &format!("# seats: {}\n", seats.join(" ")),
        );
    }
}

#[test]
fn seats_that_cannot_be_understood_are_an_error_on_their_line() {
    let path = format!("{}/game.pig", folder("misseated"));
    for (seats, cause) in [
        ("human humn", "line 2: found `humn`, expected `human`, `optimal`"),
        ("human", "line 2: expected 2 seats"),
    ] {
        fs::write(&path, format!("# at home\n# seats: {seats}\n5")).unwrap();
        assert_eq!(assert_fails(&format!("play --resume '{path}'"), "", cause), "");
    }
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
