//! `--save`, in every program that has it.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::support::process::{self, assert_fails, assert_shows, folder, output, run};

/// Runs `line` in a shell that first does `set_up`, with `answers` as its input.
#[cfg(unix)]
fn in_shell(set_up: &str, line: &str, answers: &str) -> process::Run {
    let program = process::command(line);
    let script = format!("{set_up}; printf '{answers}' | \"$0\" \"$@\"");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script]).arg(program.get_program()).args(program.get_args());
    shell.output().unwrap().into()
}

#[test]
fn a_game_saved_by_each_program_replays_to_the_result_that_it_showed() {
    let path = format!("{}/game.pig", folder("replays"));
    for (line, input, shown, scores, winner) in [
        (
            "classic_pig --goal 25 --seed 0",
            "s\n",
            "score is 25\nTHE COMPUTER WINS",
            json!([5, 25]),
            2,
        ),
        (
            "two_dice_pig --goal 9 --first computer --rolls 1,2,5,5",
            "# \"M\"\n",
            "points: 10",
            json!([10, 0]),
            1,
        ),
        (
            "press_your_luck --opponent human --first 2 --rolls 4,4,3,3",
            "n\nn\n",
            "Player 2 wins",
            json!([6, 8]),
            2,
        ),
        (
            "play --rules goal=5 --rolls 1,1,6 human human keep-pace",
            "",
            "wins. Player 1: 0, Player 2: 0, Player 3 (keep-pace): 6",
            json!([0, 0, 6]),
            3,
        ),
    ] {
        fs::remove_file(&path).ok();
        assert_shows(&output(&format!("{line} --save '{path}'"), input), shown);
        let reviewed = process::json(&format!("review '{path}'"));
        assert_eq!((&reviewed["scores"], &reviewed["winner"]), (&scores, &json!(winner)), "{line}");
    }
}

#[test]
fn a_game_is_saved_however_it_ends() {
    let folder = folder("endings");
    let line = format!("classic_pig --goal 25 --rolls 5,4 --save '{folder}/game.pig'");
    let header = "pig-record 1\n# seats: human always-hold-at:20\nrules: classic goal=25\nname: You\nname: Computer\nfirst: 1\n";
    for (input, code, steps) in
        [("quit\n", 0, "5\n"), ("r\n", 1, "5 4\n"), ("r\ns\n", 1, "5 4 hold\n")]
    {
        fs::remove_file(format!("{folder}/game.pig")).ok();
        assert_eq!(run(&line, input).code, Some(code));
        assert_eq!(
            fs::read_to_string(format!("{folder}/game.pig")).unwrap(),
            format!("{header}{steps}")
        );
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn the_file_is_whole_at_every_question_and_after_a_kill() {
    let path = format!("{}/game.pig", folder("killed"));
    let line = format!("classic_pig --goal 25 --rolls 5,4,6,1,3 --save '{path}'");
    let mut child = process::command(&line).spawn().unwrap();
    let (mut answers, screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut screen = BufReader::new(screen).lines().map(Result::unwrap);
    for (answer, steps) in [("", "5\n"), ("r\n", "5 4\n"), ("s\n", "5 4 hold\n6 1\n3\n")] {
        answers.write_all(answer.as_bytes()).unwrap();
        screen.find(|line| line.starts_with("If you hold")).unwrap();
        assert!(fs::read_to_string(&path).unwrap().ends_with(&format!("first: 1\n{steps}")));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(process::json(&format!("review '{path}'"))["scores"], json!([9, 0]));
}

#[test]
fn the_file_is_whole_during_a_pause() {
    let path = format!("{}/game.pig", folder("paused"));
    let line = format!("classic_pig --goal 25 --rolls 1 --pace 600000 --save '{path}'");
    let mut child = process::command(&line).spawn().unwrap();
    let is_saved = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        fs::read_to_string(&path).is_ok_and(|text| text.ends_with("first: 1\n1\n"))
    };
    let was_saved = (0..3000).any(is_saved);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(was_saved);
}

#[test]
fn what_a_file_held_is_kept_unless_it_was_empty() {
    let folder = folder("backups");
    let (path, taken) = (format!("{folder}/game.pig"), format!("{folder}/game.pig.1.bak"));
    let line = format!("play --rolls 5 --save '{path}'");
    fs::write(&taken, "an older backup").unwrap();
    for (number, held) in (2..).zip([
        &b"buy milk"[..],
        b"# only a remark",
        b"\xff\0",
        b"5 hold",
        b"rules: goal=5\n5 hold",
        b"pig-record 1\nrules: classic goal=5\nname: Ana\nname: Bo\nfirst: 1\n5 hold\n",
    ]) {
        fs::write(&path, held).unwrap();
        let run = run(&line, "quit\n");
        assert_eq!((run.code, run.errors.lines().count()), (Some(0), 1));
        assert_shows(&run.errors, &format!("game.pig.{number}.bak\n"));
        assert_eq!(fs::read(format!("{path}.{number}.bak")).unwrap(), held);
        assert!(fs::read_to_string(&path).unwrap().ends_with("first: 1\n5\n"));
    }
    fs::write(&path, "").unwrap();
    output(&line, "quit\n");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 8);
    assert_eq!(fs::read_to_string(taken).unwrap(), "an older backup");
}

#[cfg(unix)]
#[test]
fn a_stream_gets_the_record_once_and_in_one_piece() {
    for (answer, steps) in [("quit\n", "5\n"), ("s\n", "5 hold\n")] {
        let screen = output("classic_pig --goal 5 --rolls 5 --save /dev/stdout", answer);
        assert_shows(&screen, &format!("name: Computer\nfirst: 1\n{steps}"));
        assert_eq!(screen.matches("pig-record").count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_path_to_one_of_the_programs_own_streams_adds_to_its_file() {
    let folder = folder("streams");
    let [log, link] = ["log", "link"].map(|name| format!("{folder}/{name}"));
    std::os::unix::fs::symlink("/dev/stdout", &link).unwrap();
    for (stream, path) in
        [(1, "/dev/fd/1"), (1, &link), (2, "/dev/stderr"), (2, "/dev/fd/2"), (3, "/dev/fd/3")]
    {
        for (line, text) in [
            ("solve --rules goal=2 --table", "score,opponent"),
            ("play --rolls 5 --save", "pig-record"),
        ] {
            fs::write(&log, "kept\n").unwrap();
            let set_up = format!("exec {stream}>>'{log}'");
            assert_eq!(in_shell(&set_up, &format!("{line} '{path}'"), "quit\n").code, Some(0));
            let held = fs::read_to_string(&log).unwrap();
            assert!(
                held.starts_with("kept\n") && held.matches(text).count() == 1,
                "{path}: {held}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn a_kill_in_mid_write_leaves_the_old_text() {
    let folder = folder("torn");
    let path = format!("{folder}/file");
    let class: String = (1..=60).map(|pupil| format!(" 'Child {pupil} of the year'")).collect();
    let long_name = "Ana".repeat(400);
    for (first, second) in [
        (format!("classroom --rolls 6,6,5,5 {class} --save"), "classroom --rolls 6,6,5,5 --resume"),
        (format!("play --rolls 6 --names {long_name},Bo --save"), "play --rolls 6 --resume"),
        ("solve --rules goal=9 --table".into(), "solve --rules goal=10 --table"),
    ] {
        fs::remove_file(&path).ok();
        output(&format!("{first} '{path}'"), "all\nquit\n");
        let old = fs::read(&path).unwrap();
        // The first write past one block of a file ends the program with SIGXFSZ.
        let killed = in_shell("ulimit -f 1", &format!("{second} '{path}'"), "all\\nr\\nquit\\n");
        assert!(killed.code.is_none_or(|code| code > 128), "{killed:?}");
        assert!(old.len() > 1024 && fs::read(&path).unwrap() == old, "{second}");
    }
}

#[cfg(unix)]
#[test]
fn a_game_that_cannot_be_saved_is_played_out_and_then_put_on_the_screen() {
    let folder = folder("full");
    let path = format!("{folder}/game");
    for (line, answers, result, end) in [
        ("classic_pig --goal 9 --rolls 5,4", "r\\ns\\n", "YOU WIN!", "\n5 4 hold\n"),
        ("play --rules goal=9 --rolls 5,4", "r\\ns\\n", "Player 1 wins.", "\n5 4 hold\n"),
        ("play --rolls 5,4", "r\\nquit\\n", "9 at stake", "\n5 4\n"),
        (
            "two_dice_pig --goal 9 --first human --rolls 2,3,4,4",
            "Al\\nn\\n",
            "Al won the game",
            "\n2+3 4+4\n",
        ),
        (
            "press_your_luck --opponent human --first 1 --rolls 2,3,4,4",
            "n\\n",
            "Player 2 wins!\nPlayer 1: 0 wins",
            "\n2+3 hold\n4+4\n",
        ),
        (
            "classroom --rules rounds=2 --rolls 5,4 Al",
            "all\\nall\\n",
            "1. Al: 9",
            "\nRules,classic rounds=2\nName,Plan,Round 1,Round 2\nAl,,5,9\n",
        ),
    ] {
        fs::write(&path, "5 hold").unwrap();
        // There is no room for a single byte, and the signal for that is ignored.
        let run =
            in_shell("trap '' XFSZ; ulimit -f 0", &format!("{line} --save '{path}'"), answers);
        let starts: Vec<_> = run.errors.lines().map(|line| line.split(" /").next()).collect();
        assert_eq!(starts, [Some("warning: cannot write"), Some("error: cannot write")]);
        assert!(run.code == Some(1) && run.output.ends_with(end), "{run:?}");
        assert_shows(&run.output, result);
        assert_eq!(fs::read_to_string(&path).unwrap(), "5 hold");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_save_that_fails_is_tried_again() {
    let path = format!("{}/game.pig", folder("blocked"));
    let line = format!("classic_pig --goal 15 --rolls 5,4,3,3 --save '{path}'");
    let mut child = process::command(&line).spawn().unwrap();
    let (mut answers, screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut screen = BufReader::new(screen).lines().map(Result::unwrap);
    let mut answer = |text: &str| {
        answers.write_all(text.as_bytes()).unwrap();
        screen.find(|line| line.starts_with("If you hold")).unwrap();
    };
    answer("");
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    answer("r\n");
    answer("r\n");
    fs::remove_dir(&path).unwrap();
    answer("r\n");
    assert!(fs::read_to_string(&path).unwrap().ends_with("\n5 4 3 3\n"));
    answers.write_all(b"s\n").unwrap();
    let run = process::Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.errors.lines().count()), (Some(0), 1));
}

#[test]
fn playing_again_keeps_the_game_before() {
    for (line, answers, first, second) in [
        (
            "two_dice_pig --goal 9 --first human --rolls 6,5,2,3",
            "Al\ny\nBo\nquit\n",
            "\n6+5\n",
            "\n2+3\n",
        ),
        (
            "press_your_luck --opponent human --first 1 --rolls 2,3,4,4,2,3",
            "n\ny\nquit\n",
            "\n2+3 hold\n4+4\n",
            "\n2+3\n",
        ),
    ] {
        let folder = folder("again");
        assert_eq!(run(&format!("{line} --save '{folder}/game'"), answers).code, Some(0));
        let read = |name| fs::read_to_string(format!("{folder}/{name}")).unwrap();
        assert!(read("game.1.bak").ends_with(first) && read("game").ends_with(second), "{line}");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
    }
}

#[test]
fn an_earlier_file_outlives_a_game_that_never_starts() {
    let path = format!("{}/game.pig", folder("earlier"));
    fs::write(&path, "5 hold").unwrap();
    output(&format!("two_dice_pig --save '{path}'"), "quit\n");
    assert_fails(&format!("play --hints --rules goal=5000 --save '{path}'"), "", "too large");
    assert_eq!(fs::read_to_string(path).unwrap(), "5 hold");
}

#[test]
fn a_path_that_cannot_be_written_is_reported_before_play() {
    let folder = folder("unwritable");
    for path in [format!("{folder}/missing/game.pig"), format!("{folder}/missing/"), folder] {
        assert_eq!(assert_fails(&format!("play --save '{path}'"), "", "cannot write"), "");
    }
}
