//! A lesson, and the comparison of plans.

use serde_json::json;

use crate::support::classroom::ranking;
use crate::support::process::{self, assert_fails, assert_shows, output, run};

#[test]
fn a_whole_lesson_goes_through_a_pipe() {
    let line = "classroom --rules 'two-dice rounds=2' --rolls 5,4,3,3,2,2,6,6,5,5,1,1 Ana Anton Bo Cy=rolls:2";
    let answers = ["an", "4", "somebody", "ANT", "anton", "", "1, bo", "Ana", "undo", "bo", ""];
    let screen = output(line, answers.join("\n") + "\n");
    for shown in [
        "Thrown: 5+4. 9 at stake.\nStanding, with 9 at stake: 1 Ana, 2 Anton, 3 Bo, 4 Cy\n",
        "`an` fits 2 pupils: 1 Ana, 2 Anton.\nPlease type names",
        "Cy follows a plan.",
        "`somebody` is no pupil's name or number.",
        "Anton is sitting already.",
        "Thrown: 3+3. 15 at stake.\nSitting down: Cy\n",
        "Round 2 of 2.",
        "All who stand lose their whole score.",
    ] {
        assert_shows(&screen, shown);
    }
    assert_eq!(screen.matches("Thrown: 5+5.").count(), 2, "an undo draws no new throw");
    assert_eq!(ranking(&screen), ["1. Cy: 37", "2. Bo: 31", "3. Ana: 0", "3. Anton: 0"]);
}

#[test]
fn quitting_shows_the_ranking_and_q_does_not_quit_where_it_may_mean_a_pupil() {
    let screen = output("classroom --rolls 5,4,2,2 Ana Quinn", "q\nqu\nquit\n");
    assert_shows(&screen, "`q` is no pupil's name or number.");
    assert_eq!(ranking(&screen), ["1. Quinn: 9", "2. Ana: 0"]);
    assert_eq!(ranking(&output("classroom --rolls 5,4 Ana", "q\n")), ["1. Ana: 0"]);
    assert_fails("classroom --rolls 5,4 Ana", "", "input ended");
}

#[test]
fn hints_mark_those_with_more_to_lose() {
    // In the last round it is right to hold at 19 from a score of 0, and at 10 from 100.
    let rolls = format!("{}1,2,5,5", "5,5,".repeat(10));
    let line = format!("classroom --rules 'two-dice rounds=2' --hints --rolls {rolls} Ana Bo");
    let screen = output(&line, format!("{}ana\nquit\n", "\n".repeat(9)));
    assert_shows(&screen, "with 10 at stake: 1 Ana*, 2 Bo\n* would do better to sit");
}

#[test]
fn the_board_of_a_class_of_35_fits_a_screen() {
    let class: String =
        (1..=35).map(|pupil| format!(" Bartholomew-Featherstonehaugh-{pupil}")).collect();
    let screen = output(&format!("classroom --rules rounds=1 --rolls 5{class}"), "all\n");
    let board = screen.split_once("Scores:\n").unwrap().1.split_once("\n\n").unwrap().0;
    assert_eq!((board.lines().count(), board.matches("Bartholomew").count()), (12, 35));
    assert!(screen.lines().all(|line| line.len() <= 80), "{screen}");
    let ranking = ranking(&screen);
    assert!(ranking.len() <= 20 && ranking.concat().matches(": 5").count() == 35, "{screen}");
}

#[test]
fn columns_line_up_whatever_the_letters() {
    let screen =
        output("classroom --rules rounds=1 --rolls 5 O’Neil 山田 Zoe\u{308} A B C D E F", "all\n");
    for row in [
        "   1 O’Neil             5    4 A ",
        "   2 山田               5    5 B ",
        "   3 Zoe\u{308}                5    6 C ",
    ] {
        assert_shows(&screen, row);
    }
}

#[test]
fn a_name_is_cut_by_its_width_however_many_marks_it_has() {
    let kept = format!("Z{}abcdefghij山", "\u{308}".repeat(40_000));
    let screen = output(&format!("classroom --rules rounds=1 --rolls 5 {kept}田"), "all\n");
    assert!(screen.contains(&format!("   1 {kept}      5\n")));
}

#[test]
fn the_rules_are_told_to_the_class_which_is_then_shown() {
    let line = "classroom --rules 'two-dice rounds=3 safe=1 .. doubles:again' --ask-dice Ana Bo=rolls:2 random";
    let screen = output(line, "?\n2 3\n?\nquit\n");
    assert_eq!(screen.matches("The class plays 3 rounds").count(), 3);
    assert_shows(&screen, "If every die shows 1, your round ends");
    assert_shows(&screen, "The class: 1 Ana, 2 Bo (rolls:2), 3 random\n\nRound 1 of 3.\nWhat was");
    for word in ["alone", "turn", "hold", "roll ", "Please"] {
        assert!(!screen.contains(word), "{word}: {screen}");
    }
}

#[test]
fn optimal_play_for_points_wins_as_seldom_as_the_help_says() {
    let results = process::json(
        "classroom --games 40000 --seed 1 --rules 'rounds=5 any2:bust' optimal hold-at:22",
    );
    let help = output("classroom --help", "");
    for (plan, percent) in [(0, 22.0), (1, 56.0)] {
        assert!(
            (results["wins"][plan].as_f64().unwrap() / 400.0 - percent).abs() < 1.0,
            "{results}"
        );
        assert_shows(&help, &format!("{percent}%"));
    }
}

#[test]
fn what_makes_no_lesson_is_refused_by_cause() {
    for (words, cause) in [
        ("--rules classic Ana", "as in `two-dice rounds=5`"),
        ("Ana ana", "given twice"),
        ("Ana roll:3", "found `roll:3`"),
        ("Ana=clever", "found `clever`"),
        ("7", "not a number"),
        ("--games 9 Ana rolls:3", "`Ana` needs a plan"),
        ("--json --hints Ana", "'--json' cannot be used with '--hints'"),
    ] {
        let run = run(&format!("classroom {words}"), "");
        assert!(run.code == Some(2) && run.errors.contains(cause), "{run:?}");
    }
}

#[test]
fn many_games_compare_plans_as_a_class_meets_them() {
    let line = "classroom --games 100000 --seed 1 rolls:3 hold-at:20";
    let results = process::json(line);
    assert_eq!(
        (&results["games"], &results["shared"][0]),
        (&json!(100_000), &results["shared"][1])
    );
    for (key, plan, expected, tolerance) in [
        ("mean_scores", 0, 35.613, 0.4),
        ("wins", 0, 17_341.0, 500.0),
        ("wins", 1, 15_079.0, 500.0),
        ("shared", 0, 67_580.0, 600.0),
    ] {
        assert!((results[key][plan].as_f64().unwrap() - expected).abs() < tolerance, "{results}");
    }
    assert_shows(&output(line, ""), "shares the win");
}

#[test]
fn a_class_can_throw_real_dice_and_take_back_a_throw_or_an_answer() {
    let answers = ["3 4", "ana", "undo", "undo", "5 5", "ana", "1 2", "undo", "2 2", "all"];
    let screen =
        output("classroom --ask-dice --rules 'two-dice rounds=1' Ana Bo", answers.join("\n"));
    assert!(screen.ends_with("   1. Bo: 14\n   2. Ana: 10\n"), "{screen}");
}
