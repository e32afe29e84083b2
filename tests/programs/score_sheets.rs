//! `classroom --save` and `--resume`.

use std::fs;

use crate::classroom::ranking;
use crate::process::{assert_fails, assert_shows, folder, output, run};

const SAMPLE: &str = include_str!("../data/v5/sheet.csv");

#[test]
fn a_lesson_stops_at_the_bell_and_goes_on_with_one_pupil_more() {
    let path = format!("{}/sheet.csv", folder("bell"));
    let line = format!(
        "classroom --rules 'two-dice rounds=3' --save '{path}' --rolls 5,4,1,2,2,3,3,4,6,6,2,2 \
        'Roth, Mia' Zoë =Sam=rolls:1"
    );
    // Mia has sat down in the third round, which is not finished.
    let screen = output(&line, "mia\n\nall\nmia\nquit\n");
    assert_shows(&screen, &format!("--example classroom -- --resume {path}\n"));
    assert_shows(&screen, "Round 3 is not finished, and will be played again.");
    assert_eq!(ranking(&screen), ["1. Roth, Mia: 21", "2. =Sam: 14", "3. Zoë: 12"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE);

    fs::write(&path, format!("{SAMPLE}Al\n")).unwrap();
    let run = run(&format!("classroom --resume '{path}' --rolls 2,2"), "all\n");
    assert_shows(&run.output, "\nRound 3 of 3.\n");
    let result = ["1. Roth, Mia: 25", "2. =Sam: 18", "3. Zoë: 16", "4. Al: 4"];
    assert_eq!(ranking(&run.output), result);
    assert!(fs::read_to_string(&path).unwrap().ends_with(",9,14,18\nAl,,0,0,4\n"));
    let screen = output(&format!("classroom --resume '{path}' --save '{path}.copy'"), "");
    assert_eq!(ranking(&screen), result);
    assert_eq!(fs::read(format!("{path}.copy")).unwrap(), fs::read(&path).unwrap());
}

#[test]
fn an_unedited_sheet_needs_no_backup_and_follows_an_undo() {
    let folder = folder("sheet-undone");
    let path = format!("{folder}/sheet.csv");
    fs::write(&path, SAMPLE).unwrap();
    output(&format!("classroom --resume '{path}' --ask-dice"), "2 2\nall\nundo\nquit\n");
    assert_eq!(fs::read_to_string(path).unwrap(), SAMPLE);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_sheet_with_a_teachers_notes_is_kept_before_it_is_rewritten() {
    let path = format!("{}/sheet.csv", folder("sheet-notes"));
    let noted = SAMPLE.replace("0,12", "0,12,left early");
    fs::write(&path, &noted).unwrap();
    run(&format!("classroom --resume '{path}' --rolls 2,2"), "quit\n");
    assert_eq!(fs::read_to_string(format!("{path}.1.bak")).unwrap(), noted);
}

#[test]
fn a_sheet_is_read_as_spreadsheets_save_it() {
    let path = format!("{}/sheet.csv", folder("sheet-forms"));
    for sheet in [
        "Rules;two-dice rounds=2;;\r\nName;Plan;Round 1;Round 2\r\nRoth, Mia;;9;21,00\r\n=Sam;;;\r\n;;;",
        "\"Rules\"\t\"two-dice rounds=2\"\n\nNAME\tNote\tround 1\tround 2\n\"Roth, Mia\"\tx\t9\t 21 \n'=Sam",
    ] {
        fs::write(&path, sheet).unwrap();
        let screen = output(&format!("classroom --resume '{path}'"), "");
        assert_eq!(ranking(&screen), ["1. Roth, Mia: 21", "2. =Sam: 0"]);
    }
}

#[test]
fn names_that_look_like_formulas_stay_text_and_come_back() {
    let folder = folder("formulas");
    let names = ["=SUM(A1:A2)", "+Ana", "-Bo", "@Cy", "'=Di", "'t Hart"];
    let (list, path) = (format!("{folder}/list"), format!("{folder}/sheet.csv"));
    fs::write(&list, names.map(|name| format!("{name}=random\n")).concat()).unwrap();
    output(&format!("classroom --rules rounds=1 --rolls 1 --pupils '{list}' --save '{path}'"), "");
    let sheet = fs::read_to_string(&path).unwrap();
    assert!(sheet.lines().skip(2).all(|row| row.starts_with('\'')), "{sheet}");
    let screen = output(&format!("classroom --resume '{path}'"), "");
    assert_eq!(ranking(&screen), names.map(|name| format!("1. {name}: 0")));
}

#[test]
fn a_sheet_that_makes_no_sense_is_refused_and_left_alone() {
    let path = format!("{}/sheet.csv", folder("bad-sheets"));
    for (old, new, cause) in [
        ("0,12", "0,twelve", "row 4: `twelve` is no score"),
        ("0,12", "-1,12", "row 4: `-1` is no score"),
        ("0,12", "0,1.000", "row 4: `1.000` is no score"),
        ("Zoë", "mia roth", "row 4: `mia roth` is given twice"),
        ("rolls:1", "roll:1", "row 5: a plan is"),
        ("rounds=3", "rounds=x", "row 1: found `rounds=x`"),
        ("rounds=3", "rounds=1", "no such round"),
        (" rounds=3", "", "need fixed rounds"),
        ("Round 1", "Round 3", "expected `Round 1`"),
        ("Rules", "Title", "has `Rules` in a row"),
    ] {
        fs::write(&path, SAMPLE.replace(old, new)).unwrap();
        assert_fails(&format!("classroom --resume '{path}'"), "", cause);
        assert_eq!(fs::read_to_string(&path).unwrap(), SAMPLE.replace(old, new));
    }
}
