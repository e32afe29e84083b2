//! What `classroom` leaves on a terminal of 80 by 24 whenever it waits.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Child;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::support::classroom::ranking;
use crate::support::process::{assert_shows, command, folder};

struct Terminal {
    keyboard: File,
    program: Child,
    shown: Vec<u8>,
}

impl Terminal {
    /// A lesson for 28 pupils.
    fn start(flags: &str) -> Self {
        let class: String = (1..=28).map(|pupil| format!(" 'Alexandra Roth{pupil}'")).collect();
        Self::run(&format!("classroom {flags}{class}"))
    }

    fn run(line: &str) -> Self {
        let keyboard = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        fcntl_setfd(&keyboard, FdFlags::CLOEXEC).unwrap();
        grantpt(&keyboard).and_then(|()| unlockpt(&keyboard)).unwrap();
        let path = ptsname(&keyboard, Vec::new()).unwrap().into_string().unwrap();
        let device = || File::options().read(true).write(true).open(&path).unwrap();
        let program = command(line).stdin(device()).stdout(device()).spawn().unwrap();
        Self { keyboard: keyboard.into(), program, shown: Vec::new() }
    }

    /// Types `keys`, and gives the last 24 rows at the next question or at the end.
    fn after(&mut self, keys: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut byte = [0];
        while self.keyboard.read_exact(&mut byte).is_ok() {
            self.shown.push(byte[0]);
            if ["start: ", "undo: ", "down? "]
                .iter()
                .any(|end| self.shown.ends_with(end.as_bytes()))
            {
                break;
            }
        }
        let shown = String::from_utf8_lossy(&self.shown);
        let rows = shown.lines().flat_map(|line| {
            let more = line.len().saturating_sub(1) / 80;
            std::iter::once(line).chain(std::iter::repeat_n("", more))
        });
        let rows: Vec<_> = rows.collect();
        rows[rows.len().saturating_sub(24)..].join("\n")
    }
}

#[test]
fn the_class_sees_the_opening_and_each_throw_that_ends_a_round() {
    const BUST: &str = "Thrown: 1+2. All who stand lose this round's points.\nThat ends the";
    let mut terminal = Terminal::start("--rules 'two-dice rounds=3' --rolls 1,2,5,4,1,2,3,3,1,2");
    let opening = terminal.after("");
    assert!(opening.starts_with("The class plays 3 rounds") && !opening.contains("Thrown"));
    assert_shows(&opening, "28 Alexandra Roth28");

    assert_shows(&terminal.after("\n"), BUST);
    assert_shows(&terminal.after("undo\n"), "There is nothing to take back.\nThat ends the round.");
    assert_shows(&terminal.after("\n"), "Scores:");
    assert_shows(&terminal.after("1\n"), BUST);
    assert_shows(&terminal.after("\n"), "Round 3 of 3.");
    assert_shows(&terminal.after("2\n"), &format!("{BUST} game."));
    assert_shows(&terminal.after("undo\n"), "Standing, with 6 at stake: 1 Alexandra Roth1, 2 ");
    terminal.after("3\n");
    let ranking = terminal.after("\n");
    assert_shows(&ranking, "1. Alexandra Roth1: 9");
    assert_shows(&ranking, "2. Alexandra Roth3: 6");
    assert!(terminal.program.wait().unwrap().success());
}

#[test]
fn a_round_that_the_teacher_ends_needs_no_enter() {
    let mut terminal = Terminal::start("--rules rounds=1 --rolls 5");
    terminal.after("");
    terminal.after("\n");
    assert_shows(&terminal.after("all\n"), "Ranking:");
    assert!(terminal.program.wait().unwrap().success());
}

#[test]
fn those_who_are_away_keep_their_rows_and_are_ranked_only_with_points() {
    let path = format!("{}/sheet.csv", folder("away"));
    let start = "\u{feff}Rules,two-dice rounds=3\nName,Plan,Round 1";
    fs::write(
        &path,
        format!("{start}\nIda,,30\nLate,rolls:2\nOmar,,12\nPia,,0\nRex,rolls:1,7\nSid,,9\n"),
    )
    .unwrap();
    let mut terminal =
        Terminal::run(&format!("classroom --resume '{path}' --rolls 2,3,1,1,4,4 Uma"));
    terminal.after("");
    assert_shows(&terminal.after("ida 2\n"), "Not playing: Ida, Late\n");
    assert_shows(&terminal.after("4, uma\n"), "Not playing: Ida, Late, Pia, Uma\n");
    assert_shows(
        &terminal.after("\n"),
        "Sitting down: Rex\nStanding, with 5 at stake: 3 Omar, 6 Sid\n",
    );
    assert_shows(&terminal.after("ida\n"), "Ida is not playing.");
    assert_shows(&terminal.after("6\n"), "All who stand lose their whole score.");
    let scores = terminal.after("\n").rsplit_once("Scores:").unwrap().1.to_owned();
    assert!(scores.contains("Ida") && !scores.contains("Pia"), "{scores}");
    let places = ["1. Ida: 30", "2. Sid: 22", "3. Rex: 20", "4. Omar: 8"];
    assert_eq!(ranking(&terminal.after("all\n")), places);
    assert!(terminal.program.wait().unwrap().success());
    let rows = "Ida,,30,30,30\nLate,rolls:2,0,0,0\nOmar,,12,0,8\nPia,,0,0,0\n\
        Rex,rolls:1,7,12,20\nSid,,9,14,22\nUma,,0,0,0\n";
    assert_eq!(fs::read_to_string(path).unwrap(), format!("{start},Round 2,Round 3\n{rows}"));
}

#[test]
fn an_answer_about_who_is_away_can_be_undone_and_must_leave_somebody() {
    let path = format!("{}/sheet.csv", folder("away-undone"));
    let rows = || fs::read_to_string(&path).unwrap().split_once("Plan\n").unwrap().1.to_owned();
    let mut terminal =
        Terminal::run(&format!("classroom --save '{path}' --rolls 2,3 Ida Noah Pia"));
    terminal.after("");
    terminal.after("ida\n");
    assert!(!terminal.after("no\n").contains("Not playing: Ida, "));
    assert_shows(&terminal.after("2 3\n"), "That would leave nobody to play.\nNot playing: Ida\n");
    terminal.after("pia\n");
    assert_eq!(rows(), "Ida,\nNoah,\nPia,\n");
    assert_shows(&terminal.after("undo\n"), "is taken back.\nNot playing: Ida\n");
    assert_shows(&terminal.after("\n"), "at stake: 2 Noah, 3 Pia\n");
    assert_shows(&terminal.after("undo\n"), "is taken back.\nType who is away");
    assert_shows(&terminal.after("\n"), "with 5 at stake: 1 Ida, 2 Noah, 3 Pia\n");
    terminal.after("quit\n");
    assert!(terminal.program.wait().unwrap().success());
}
