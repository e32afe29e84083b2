//! A saved game's file, when something else touches it too.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::support::process::{self, folder, run};

/// Throws a 5, lets `meddle` at the file, then throws a 4 and holds. Gives the backups.
fn backups_after(name: &str, meddle: impl FnOnce(&str)) -> Vec<String> {
    backups_after_answers(name, meddle, "r\ns\n", "5 4 hold")
}

fn backups_after_answers(
    name: &str,
    meddle: impl FnOnce(&str),
    answers: &str,
    steps: &str,
) -> Vec<String> {
    let path = format!("{}/game.pig", folder(name));
    let line = format!("classic_pig --goal 9 --rolls 5,4 --save '{path}'");
    let mut child = process::command(&line).spawn().unwrap();
    let mut screen = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    screen.find(|line| line.starts_with("If you hold")).unwrap();
    meddle(&path);
    child.stdin.take().unwrap().write_all(answers.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.ends_with(&format!("first: 1\n{steps}\n")), "{saved}");
    (1..).map_while(|number| fs::read_to_string(format!("{path}.{number}.bak")).ok()).collect()
}

#[test]
fn a_second_game_on_the_file_is_kept_as_a_backup() {
    let backups = backups_after("second", |path| {
        assert_eq!(run(&format!("play --rolls 3,2 --save '{path}'"), "r\nquit\n").code, Some(0));
    });
    let [first, second] = &backups[..] else { panic!("{backups:?}") };
    assert!(first.ends_with("\n5\n") && second.ends_with("\n3 2\n"), "{backups:?}");
}

#[test]
fn an_edit_that_keeps_the_length_and_the_time_is_kept() {
    let backups = backups_after("same-stamp", |path| {
        let modified = fs::metadata(path).unwrap().modified().unwrap();
        fs::write(path, fs::read_to_string(path).unwrap().replace("You", "Ana")).unwrap();
        fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
    });
    assert!(backups.len() == 1 && backups[0].contains("name: Ana"), "{backups:?}");
}

#[test]
fn two_programs_at_full_speed_leave_only_whole_games() {
    let folder = folder("racing");
    let line = format!("play --rules goal=5000 hold-at:20 rolls:4 --save '{folder}/game.pig'");
    let runs = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| run(&line, ""))).map(|run| run.join().unwrap())
    });
    runs.iter().for_each(|run| assert_eq!(run.code, Some(0), "{}", run.errors));
    let files =
        fs::read_dir(folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let winners: Vec<_> =
        files.map(|text| text.parse::<pig_engine::Record>().unwrap().game().winner()).collect();
    assert!(!winners.is_empty() && !winners.contains(&None), "{winners:?}");
}

#[cfg(unix)]
#[test]
fn two_programs_that_save_at_once_keep_both_games() {
    for _ in 0..20 {
        let folder = folder("together");
        let start = |name| {
            let line = format!("play --names {name},Cy hold-at:20 hold-at:20 --save '{folder}/g'");
            process::command(&line).spawn().unwrap()
        };
        for child in ["Ana", "Bo"].map(start) {
            assert!(child.wait_with_output().unwrap().status.success());
        }
        let kept = ["g", "g.1.bak"].map(|name| fs::read_to_string(format!("{folder}/{name}")));
        let kept = kept.map(Result::unwrap).concat();
        assert!(kept.contains("name: Ana") && kept.contains("name: Bo"), "{kept}");
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_stays_locked_only_delays_a_save() {
    use std::time::{Duration, Instant};

    let folder = folder("locked");
    let line = format!("play --rules goal=5 --rolls 5 keep-pace keep-pace --save '{folder}/game'");
    let (mut program, lock) = (process::command(&line), fs::File::open(&folder).unwrap());
    rustix::fs::flock(&lock, rustix::fs::FlockOperation::LockExclusive).unwrap();
    let start = Instant::now();
    assert!(program.output().unwrap().status.success());
    assert!(start.elapsed() >= Duration::from_secs(1), "it did not wait for the lock");
    assert!(fs::read_to_string(format!("{folder}/game")).unwrap().ends_with("\n5 hold\n"));
}

#[cfg(unix)]
#[test]
fn programs_that_give_up_on_the_lock_each_keep_a_copy() {
    let folder = folder("unlocked");
    let lock = fs::File::open(&folder).unwrap();
    rustix::fs::flock(&lock, rustix::fs::FlockOperation::LockExclusive).unwrap();
    let start = |name| {
        let line = format!("play --names {name},Cy hold-at:20 hold-at:20 --save '{folder}/g'");
        (name, process::command(&line).spawn().unwrap())
    };
    for (name, child) in ["Ana", "Bo", "Di", "Ed", "Flo", "Gus"].map(start) {
        let run = process::Run::from(child.wait_with_output().unwrap());
        assert_eq!(run.code, Some(0), "{}", run.errors);
        let (_, copy) = run.errors.trim_end().rsplit_once("a copy is kept as ").unwrap();
        let record: pig_engine::Record = fs::read_to_string(copy).unwrap().parse().unwrap();
        assert!(record.names()[0] == name && record.game().winner().is_some(), "{record}");
    }
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay_and_a_new_file_gets_the_usual_ones() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    for line in ["play --rolls 5 --save", "solve --rules goal=2 --table"] {
        let folder = folder("linked");
        let [file, link, usual] = ["file", "link", "usual"].map(|name| format!("{folder}/{name}"));
        let mode = |path: &str| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        // At first the link leads to no file.
        symlink("file", &link).and_then(|()| fs::write(&usual, "")).unwrap();
        for expected in [mode(&usual), 0o604] {
            process::output(&format!("{line} '{link}'"), "quit\n");
            assert!(fs::read_link(&link).is_ok() && !fs::read(&file).unwrap().is_empty());
            assert_eq!(mode(&file), expected);
            fs::write(&file, "").unwrap();
            fs::set_permissions(&file, fs::Permissions::from_mode(0o604)).unwrap();
        }
        assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
    }
}

#[test]
fn what_an_editor_wrote_is_kept_and_swallows_no_step() {
    let appended = backups_after("appended", |path| {
        writeln!(fs::File::options().append(true).open(path).unwrap(), "# tea").unwrap();
    });
    assert!(appended.len() == 1 && appended[0].ends_with("\n5\n# tea\n"), "{appended:?}");

    let in_place = backups_after("in-place", |path| {
        fs::write(path, fs::read_to_string(path).unwrap().replace("You", "Ana")).unwrap();
    });
    assert!(in_place.len() == 1 && in_place[0].contains("name: Ana"), "{in_place:?}");

    let replaced = backups_after("replaced", |path| {
        let edited = fs::read_to_string(path).unwrap().replace("\n5\n", "\n6\n");
        fs::write(format!("{path}~"), edited).unwrap();
        fs::rename(format!("{path}~"), path).unwrap();
    });
    assert!(replaced.len() == 1 && replaced[0].ends_with("\n6\n"), "{replaced:?}");
}

#[test]
fn a_file_that_was_removed_comes_back_whole() {
    let remove = |path: &str| fs::remove_file(path).unwrap();
    assert_eq!(backups_after("removed", remove), [""; 0]);
    assert_eq!(backups_after_answers("removed", remove, "quit\n", "5"), [""; 0]);
}

#[test]
fn a_sheet_that_is_finished_under_some_rules_keeps_its_remarks() {
    let path = format!("{}/sheet.txt", folder("remarks"));
    let sheet = format!("{}hold # what a turn", "5 ".repeat(20));
    for (number, flags) in [(1, format!("--save '{path}'")), (2, "--rules goal=200".into())] {
        fs::write(&path, &sheet).unwrap();
        run(&format!("play --resume '{path}' {flags} --rolls 3 human human"), "quit\n");
        assert_eq!(fs::read_to_string(format!("{path}.{number}.bak")).unwrap(), sheet);
    }
}

#[cfg(unix)]
#[test]
fn a_backup_is_a_copy_so_that_the_file_is_never_missing() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let path = format!("{}/game.pig", folder("copied"));
    fs::write(&path, "private").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let old = fs::metadata(&path).unwrap();
    run(&format!("play --rolls 5 --save '{path}'"), "quit\n");
    let [new, backup] = ["", ".1.bak"].map(|end| fs::metadata(format!("{path}{end}")).unwrap());
    assert_ne!(backup.ino(), old.ino());
    assert_eq!([new.mode(), backup.mode()], [old.mode(); 2]);
}

#[cfg(unix)]
#[test]
fn a_read_only_file_or_folder_is_reported_before_play_but_its_finished_game_is_shown() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    // Root may write anything, so it runs a copy of the program as a user without rights.
    let folder = tempfile::tempdir().unwrap();
    let [program, path] = ["play", "game.pig"].map(|name| folder.path().join(name));
    let original = process::command("play").get_program().to_owned();
    // A copy made here could still be open in another test's child, and then would not start.
    assert!(
        std::process::Command::new("cp").arg(original).arg(&program).status().unwrap().success()
    );
    let finished = "rules: goal=5\n5 hold";
    fs::write(&path, finished).unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o777)).unwrap();
    let is_root = fs::metadata(&path).unwrap().uid() == 0;
    fs::set_permissions(&path, fs::Permissions::from_mode(if is_root { 0o644 } else { 0o464 }))
        .unwrap();
    let play = |flag: &str| {
        let mut play = std::process::Command::new(&program);
        if is_root {
            play.uid(65534).gid(65534);
        }
        play.arg(flag).arg(&path).output().unwrap()
    };
    let [saved, resumed] = ["--save", "--resume"].map(play);
    assert_eq!(resumed.status.code(), Some(0));

    // The file may now be written, but no copy can be made beside it.
    fs::set_permissions(&path, fs::Permissions::from_mode(0o666)).unwrap();
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o555)).unwrap();
    let in_closed_folder = play("--save");
    fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o777)).unwrap();
    for refused in [saved, in_closed_folder] {
        process::assert_shows(&String::from_utf8(refused.stderr).unwrap(), "cannot write");
        assert!(refused.stdout.is_empty());
    }
    assert_eq!(fs::read_to_string(path).unwrap(), finished);
}
