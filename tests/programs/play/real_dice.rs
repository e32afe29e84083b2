//! `play --ask-dice`.

use std::fs;

use crate::support::process::{assert_fails, assert_shows, folder, output, run};

#[test]
fn play_asks_for_each_throw_and_the_saved_file_follows_an_undo() {
    let folder = folder("real-dice");
    let line = format!(
        "play --ask-dice --rules 'two-dice goal=20' --save '{folder}/game' human hold-at:5"
    );
    // The bust, the rival's throw and the winning throw are each mistyped once.
    let answers = [
        "undo", "3 4", "r", "7 1", "3", "1+2", "undo", "2+2", "s", "6,6", "undo", "2 3", "6 6",
        "undo", "5 5", "",
    ];
    let screen = output(&line, answers.join("\n") + "\n");
    assert_shows(&screen, "There is no throw to take back.");
    assert_eq!(screen.matches("Please type each face").count(), 2);
    assert!(screen.ends_with("Player 1 wins. Player 1: 21, Player 2 (hold-at:5): 5\n"), "{screen}");
    assert!(
        fs::read_to_string(format!("{folder}/game"))
            .unwrap()
            .ends_with("\n3+4 2+2 hold\n2+3 hold\n5+5\n")
    );
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
    assert_fails("play --ask-dice", "5\nr\n", "input ended");
}

#[test]
fn an_undo_of_what_an_earlier_run_saved_keeps_a_backup() {
    let path = format!("{}/game", folder("undone"));
    run(&format!("play --ask-dice --save '{path}'"), "5\nquit\n");
    run(&format!("play --ask-dice --resume '{path}'"), "undo\n4\nquit\n");
    let [new, old] = ["", ".1.bak"].map(|end| fs::read_to_string(format!("{path}{end}")).unwrap());
    assert!(new.ends_with("\n4\n") && old.ends_with("\n5\n"), "{new}{old}");
}

#[test]
fn help_names_the_faces_of_the_pigs() {
    let screen = output("play --ask-dice --rules pass-the-pigs", "?\n3 5\nquit\n");
    assert_shows(screen.split_once("thrown? ?\n").unwrap().1, "3 razorback");
    assert_shows(&screen, "Rolls razorback + snouter and scores 15");
}
