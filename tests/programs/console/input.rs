//! Bad and missing input, which all programs treat alike.

use std::io::Write;

use crate::support::process::{self, assert_fails, assert_shows, output, run};

/// Each game up to its first question about a roll, and the answer that stops.
const GAMES: [(&str, &str, &str); 4] = [
    ("classic_pig --goal 50 --rolls 5,1,4", "", "s"),
    ("two_dice_pig --first human --rolls 5,5,1,2,4,4", "Mary\n", "y"),
    ("press_your_luck --opponent human --first 1 --rolls 5,5,4,4", "", "n"),
    ("play --rolls 5,1,4", "", "s"),
];

#[test]
fn every_program_with_flags_explains_itself_and_refuses_unknown_flags() {
    assert_eq!(process::names().count(), 11);
    for name in process::names().filter(|&name| name != "minimal") {
        let help =
            process::command(&format!("{name} --help")).env("COLUMNS", "80").output().unwrap();
        let help = String::from_utf8(help.stdout).unwrap();
        assert_shows(&help, &format!("Usage: {name}"));
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        let version = output(&format!("{name} --version"), "");
        assert_eq!(version, format!("{name} {}\n", env!("CARGO_PKG_VERSION")));
        assert_eq!(run(&format!("{name} --colour"), "").code, Some(2));
    }
}

#[test]
fn a_bad_value_exits_with_two_before_any_output() {
    for line in [
        "classic_pig --goal 0",
        "classic_pig --goal 1000001",
        "classic_pig --goal ten",
        "classic_pig --seed 9223372036854775808",
        "classic_pig --rolls 5,7",
        "classic_pig --opponent clever",
        "two_dice_pig --rolls 5,,2",
        "two_dice_pig --rolls 0",
        "two_dice_pig --first me",
        "press_your_luck --first 3",
        "press_your_luck --opponent hold-at:0",
        "play --rules any7:bust",
        "play --rules players=3 human human",
        "play --rules press-your-luck human",
        "play '\u{1b}[2J'",
        "play --names Ana human human",
        "play --names Ana,Bo --rules players=3",
        "play --pace soon",
        "solve --at 1,2",
        "solve --at 100,0,0",
        "solve --rules press-your-luck --table t.csv",
        "solve --rules press-your-luck --plot t.svg",
        "solve --rules press-your-luck --policy t.bin",
        "solve --rules players=3 --at 0,0,0",
        "solve --rules 'players=3 goal=5' --table t.csv",
        "solve --rules classic --game 'scores=0,0 seat=1 total=0'",
        "solve --game 'scores=0,0 seat=1 total=0' keep-pace",
        "solve --game 'scores=100,0 winner=1'",
        "solve --against optimal keep-pace keep-pace",
        "simulate --game classic keep-pace keep-pace",
        "simulate --rules players=3 keep-pace keep-pace",
        "solve --rules players=3 keep-pace keep-pace",
        "tournament",
        "simulate --games 0 keep-pace",
        "simulate --threads 0 keep-pace",
        &format!("simulate {}", "keep-pace ".repeat(11)),
        "review",
    ] {
        let run = run(line, "");
        assert!(
            run.code == Some(2) && run.output.is_empty() && run.errors.starts_with("error"),
            "{line}: {run:#?}"
        );
        assert!(!run.errors.contains('\u{1b}'));
    }
}

#[test]
fn a_bad_answer_gets_a_hint_and_the_same_question_and_costs_no_roll() {
    for (line, before, stop) in GAMES {
        let clean = output(line, format!("{before}{stop}\nquit\n"));
        let too_long = format!("{stop}{}", " ".repeat(4096));
        for bad in [
            &b""[..],
            b"maybe",
            b"7",
            b"\xff\xfe",
            b"\x1b[2J",
            too_long.as_bytes(),
            &[b'x'; 100_000],
        ] {
            let asked_twice = output(
                line,
                [before.as_bytes(), bad, format!("\n{stop}\nquit\n").as_bytes()].concat(),
            );
            assert!(!asked_twice.contains('\u{1b}'));
            let mut lines: Vec<_> = asked_twice.lines().collect();
            let hint = lines.iter().position(|line| line.starts_with("Please answer")).unwrap();
            lines.drain(hint - 1..=hint);
            assert_eq!(lines, clean.lines().collect::<Vec<_>>());
        }
    }
}

#[test]
fn numbers_out_of_range_are_asked_for_again() {
    let game = output("classic_pig", "0\n1000001\n-5\n2.5\n25\n9223372036854775808\nx\n0\ns\n");
    assert_eq!((game.matches("How many").count(), game.matches("'seed'").count()), (5, 3));
    assert!(game.ends_with("The computer's score is 25\nTHE COMPUTER WINS\n"));
}

#[test]
fn answers_ignore_case_spaces_and_line_ends() {
    let longest = format!("s{}\r\n", " ".repeat(4095));
    for stop in ["s", "S\r\n", "  Stop\t\n", "H\n", "hold\n", "\u{feff}s\n", &longest] {
        let game = output("classic_pig --goal 9 --rolls 4,5", format!(" ROLL \n{stop}"));
        assert!(game.ends_with("YOU WIN!\n") && !game.contains("Please"), "{game}");
    }
    let duel = output("press_your_luck --first 1 --rolls 2,2,2,2,1,1", " HUMAN\nYes \n NO\r\nN\n");
    assert!(duel.contains("Player 1 stops at 8.") && !duel.contains("Please"));
}

#[test]
fn quit_leaves_at_once_and_missing_input_fails() {
    for (line, before, stop) in GAMES {
        for quit in ["quit", "Q", "exit"] {
            assert!(
                output(line, format!("{before}{quit}\n{stop}\n")).ends_with(&format!(" {quit}\n"))
            );
        }
        assert_fails(line, before, "input ended");
    }
    for line in ["classic_pig", "classic_pig --goal 9", "two_dice_pig", "press_your_luck"] {
        assert!(output(line, "quit\n").ends_with(" quit\n"));
        assert_fails(line, "", "input ended");
    }
}

#[test]
fn the_end_of_input_between_games_means_no() {
    assert_shows(
        &output("two_dice_pig --goal 4 --rolls 2,2", "Mary\n"),
        "Is there another player?",
    );
    assert_shows(&output("press_your_luck --opponent human --rolls 1,1", ""), "play again?");
}

#[test]
fn running_out_of_rolls_is_an_error() {
    assert_fails("classic_pig --goal 9 --rolls 5", "r\n", "run out");
    assert_fails("two_dice_pig --rolls 5", "Mary\n", "run out");
}

#[test]
fn names_may_be_q_but_neither_empty_nor_controlling() {
    let game = |names| output("two_dice_pig --goal 4 --first human --rolls 2,2", names);
    assert_shows(&game("q\n"), "\nq won the game");
    assert_shows(&game("\n \u{7}\n山田\n"), "\n山田 won the game");
    let hostile = game("M\u{1b}a\u{9b}r\r\u{202e}y\n");
    assert_shows(&hostile, "What is your name? Mary\n");
    assert_shows(&hostile, "\nMary won the game");
}

#[test]
fn output_that_is_closed_early_ends_a_program_without_a_message() {
    for (line, input) in
        [("classic_pig", "25\n"), ("two_dice_pig", "Mary\n"), ("review -", "5 hold")]
    {
        let mut child = process::command(line).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(
            (ended.status.code(), String::from_utf8(ended.stderr).unwrap().lines().count()),
            (Some(1), 0)
        );
    }
}

#[test]
fn r_s_and_h_mean_the_same_in_every_game() {
    for (line, before, stop) in GAMES {
        let after = |answer: &str| {
            let screen = run(line, format!("{before}{answer}\nquit\n")).output;
            screen.split_once(&format!(" {answer}\n")).unwrap().1.to_owned()
        };
        let roll = match stop {
            "y" => "n",
            "n" => "y",
            _ => "roll",
        };
        assert_eq!([after("s"), after("h"), after("r")], [after(stop), after(stop), after(roll)]);
    }
}

#[test]
fn help_shows_the_rules_and_scores_and_costs_no_roll() {
    for (line, before, stop) in GAMES {
        let clean = output(line, format!("{before}{stop}\nquit\n"));
        for help in ["?", "HELP"] {
            let screen = output(line, format!("{before}{help}\n{stop}\nquit\n"));
            let (_, shown) = screen.split_once(&format!(" {help}\n2 players take turns")).unwrap();
            let (scores, rest) =
                shown.split_once(" at stake. ").unwrap().1.split_once('\n').unwrap();
            let (keys, rest) = rest.split_once('\n').unwrap();
            assert_shows(keys, "to roll");
            assert!(!screen.contains("Please"), "{screen}");
            assert_eq!(scores.matches(": 0").count(), 2, "{screen}");
            assert!(rest.contains(&format!(" {stop}\n")) && clean.ends_with(rest), "{screen}");
        }
    }
}

#[test]
fn hint_gives_the_chances_once() {
    for (line, before, stop) in GAMES {
        let screen = output(line, format!("{before}hint\n{stop}\nquit\n"));
        assert_eq!(screen.matches("With perfect play you win").count(), 1, "{screen}");
        assert!(!screen.contains("Please"), "{screen}");
    }
    assert_shows(
        &output("play --rules goal=5000 --rolls 5", "hint\nq\n"),
        "No hint: this is too large",
    );
}

#[test]
fn a_question_mark_is_no_name() {
    let screen = output("two_dice_pig --goal 4 --first human --rolls 2,2", "?\nMary\n");
    assert_shows(&screen, "name? ?\n2 players take turns");
    assert!(screen.contains("Mary won the game") && !screen.contains("Please"), "{screen}");
}

#[test]
fn every_game_takes_a_pace_which_changes_no_line() {
    for (line, before, stop) in GAMES {
        let answers = format!("{before}{stop}\nquit\n");
        assert_eq!(output(&format!("{line} --pace 1"), &answers), output(line, &answers));
    }
}
