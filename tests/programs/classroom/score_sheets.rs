//! `classroom --save` and `--resume`.

use std::fs;

use crate::support::classroom::{SAMPLE, ranking};
use crate::support::process::{assert_fails, assert_shows, folder, output, run};

/// A sheet of four rounds, of which two are played, as a spreadsheet saves it.
const EDITED: &str =
    "Rules,rounds=4,,\r\nName,Plan,Round 1,Round 2\r\nIda,,8,30\r\nOmar,,17,17\r\n";

/// Resumes `sheet` and leaves at once. It gives the screen and the sheet that is saved.
fn resumed(test: &str, sheet: &str) -> (String, String) {
    let path = format!("{}/sheet.csv", folder(test));
    fs::write(&path, sheet).unwrap();
    let run = run(&format!("classroom --resume '{path}' --ask-dice"), "quit\n");
    assert_eq!(run.code, Some(0), "{sheet}: {}", run.errors);
    (run.output, fs::read_to_string(path).unwrap())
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
    let names = ["=A1+A2", "+Ana", "-Bo", "@Cy", "'=Di", "'t Hart"];
    let (list, path) = (format!("{folder}/list"), format!("{folder}/sheet.csv"));
    fs::write(&list, names.map(|name| format!("\"{name}\"=random\n")).concat()).unwrap();
    output(&format!("classroom --rules rounds=1 --rolls 1 --pupils '{list}' --save '{path}'"), "");
    let sheet = fs::read_to_string(&path).unwrap();
    assert!(sheet.lines().skip(2).all(|row| row.starts_with('\'')), "{sheet}");
    let screen = output(&format!("classroom --resume '{path}'"), "");
    assert_eq!(ranking(&screen), names.map(|name| format!("1. {name}: 0")));
}

#[test]
fn ordinary_edits_give_the_same_lesson_and_what_is_left_out_is_named() {
    let clean =
        "\u{feff}Rules,classic rounds=4\nName,Plan,Round 1,Round 2\nIda,,8,30\nOmar,,17,17\n";
    let with_column = |heading: &str, ida: &str, omar: &str| {
        let sheet = EDITED.replace("Round 2", &format!("Round 2,{heading}"));
        sheet.replace(",30", &format!(",30,{ida}")).replace("17,17", &format!("17,17,{omar}"))
    };
    let numbered = ",Rules,rounds=4\nNo,Name,Plan,Round 1,Round 2\n1,Ida,,8,30\n2,Omar,,17,17\n";
    for (sheet, left_out) in [
        (EDITED.replace("17,17", "17,"), None),
        (with_column("Round 3,Round 4", ",", ","), None),
        (with_column("Round 3", "", "") + "Total,,25,47,0", Some("row 5 (a summary)")),
        (format!("{EDITED}Sum,,25,47\r\nMedian,,12,23"), Some("rows 5 and 6 (a summary)")),
        (format!("{EDITED}\r\nMean,,12.5,23.5"), Some("row 6 (a summary)")),
        (format!("{clean}Total,,,47\nAverage,,12.5,23.5"), Some("rows 5 and 6 (a summary)")),
        (format!("Year 8 games\n{EDITED}# Omar was late"), Some("rows 1 and 6 (no pupil)")),
        (
            format!("{numbered}3\nTotal,,,25,47"),
            Some("row 6 (a summary); row 5 (no pupil); column 1 (no round)"),
        ),
        (with_column("Rounds won", "0", "0"), Some("column 5 (no round)")),
        (with_column("Team,Total", "A,38", "B,34"), Some("columns 5 and 6 (no round)")),
        (with_column("", "", "\"left\nearly\""), Some("column 5 (no round)")),
    ] {
        let (screen, saved) = resumed("sheet-edits", &sheet);
        assert_eq!(saved, clean, "{sheet}");
        assert_shows(&screen, "Round 3 of 4.");
        match left_out {
            Some(named) => assert_shows(&screen, &format!("Left out: {named}.\n")),
            None => assert!(!screen.contains("Left out"), "{screen}"),
        }
    }
}

#[test]
fn no_message_repeats_what_a_teacher_wrote_into_a_sheet() {
    let path = format!("{}/sheet.csv", folder("sheet-private"));
    for (old, new, place) in [
        ("Rules", "secret\r\nRules", "row 1 (no pupil)"),
        ("Omar", "# secret\r\nOmar", "row 4 (no pupil)"),
        ("Omar", "Ida: secret\r\nOmar", "row 4 (no pupil)"),
        ("2\r\nIda,,8,30", "2,secret\r\nIda,,8,30,secret", "column 5 (no round)"),
        ("2\r\nIda,,8,30", "2,secret\r\nIda,,8,30,1", "row 2: column 5 may hold scores"),
        ("rounds=4", "rounds=4 secret", "row 1: in the rules, expected"),
        ("Ida,", "Ida,secret", "row 3: a plan is the name of a bot"),
        ("30", "secret", "row 3: column 4 has no score"),
        ("Ida", "40713", "row 3: a pupil needs a name"),
    ] {
        fs::write(&path, EDITED.replace(old, new)).unwrap();
        let run = run(&format!("classroom --resume '{path}' --ask-dice"), "quit\n");
        let shown = (run.output + &run.errors).replace(&path, "");
        assert_shows(&shown, place);
        assert!(!shown.contains("secret") && !shown.contains("40713"), "{shown}");
    }
}

#[test]
fn a_late_pupil_joins_as_the_help_says() {
    assert_shows(
        &output("classroom --help", "").split_whitespace().collect::<Vec<_>>().join(" "),
        "--resume sheet.csv Bo",
    );
    let path = format!("{}/sheet.csv", folder("sheet-late"));
    fs::write(&path, SAMPLE).unwrap();
    output(&format!("classroom --resume '{path}' Bo --ask-dice"), "quit\n");
    assert_eq!(fs::read_to_string(path).unwrap(), format!("{SAMPLE}Bo,,0,0\n"));
}

#[test]
fn a_total_that_falls_is_pointed_out_first_unless_it_was_wiped() {
    let (screen, _) =
        resumed("sheet-falls", &format!("{EDITED}Pia,,20,0\nRex,,20,19\nSid,,9,\nUma,,6,1\nSum"));
    let falls = "row 6 goes on from 19, row 8 goes on from 1.";
    let note = format!("Scores are running totals, so only the last counts: {falls}");
    assert_eq!(screen.lines().next(), Some(note.as_str()));
    assert_eq!(ranking(&screen)[..2], ["1. Ida: 30", "2. Rex: 19"]);
}

#[test]
fn any_name_comes_back_from_a_sheet_and_stays_one_cell() {
    let path = format!("{}/sheet.csv", folder("odd-names"));
    let names =
        ["Total", "Mean", "#1", "1. Al", "Name", "Rules", "Bo,7", "Cy;=1+1", "x;Name;y", "\"Di"];
    let pupils = names.map(|name| format!("'{name}=rolls:1'")).join(" ");
    output(&format!("classroom --rules rounds=1 --rolls 5 --save '{path}' {pupils}"), "");
    assert_shows(&fs::read_to_string(&path).unwrap(), "\n\"Cy;=1+1\",rolls:1,5\n");
    let screen = output(&format!("classroom --resume '{path}'"), "");
    assert_eq!(ranking(&screen), names.map(|name| format!("1. {name}: 5")));
}

#[test]
fn a_sheet_of_an_earlier_release_keeps_pupils_who_are_named_like_other_rows() {
    let start = "\u{feff}Rules,classic rounds=4\nName,Plan";
    for (rest, row) in [
        (",Round 1\nIda,,8\nTotal,,8\nMean,,0\nDate,,8\n#1,,6\n", "Row 4 (`Total`)"),
        (",Round 1\nIda,,8\nOmar,,4\nAverage,,6\nTotal,,12\n", "Row 5 (`Average`)"),
        ("\nTotal,\n#1,\n\"Bo,7\",\n", "Row 3 (`Total`)"),
    ] {
        let (screen, saved) = resumed("sheet-earlier", &format!("{start}{rest}"));
        assert_eq!(saved.replace('\'', ""), format!("{start}{rest}"), "{screen}");
        assert_shows(&screen, &format!("{row} counts as a pupil"));
        assert!(resumed("sheet-earlier", &saved).0.starts_with("The class plays"));
    }
}

#[test]
fn the_largest_class_list_gives_a_sheet_that_can_be_read() {
    let folder = folder("sheet-largest");
    let list: String = (0..1000).map(|pupil| format!("{} {pupil}\n", "n".repeat(1043))).collect();
    fs::write(format!("{folder}/list"), list).unwrap();
    let path = format!("{folder}/sheet.csv");
    let line = format!("classroom --rules rounds=1 --rolls 5 --pupils '{folder}/list'");
    output(&format!("{line} --save '{path}'"), "all\n");
    assert!(fs::metadata(&path).unwrap().len() > 1 << 20);
    assert_eq!(output(&format!("classroom --resume '{path}'"), "").matches(": 5").count(), 1000);
}

#[test]
fn a_sheet_that_makes_no_sense_is_refused_and_left_alone() {
    let path = format!("{}/sheet.csv", folder("bad-sheets"));
    let many_rounds: String = (2..=10_000).map(|round| format!("Round {round},")).collect();
    for (old, new, cause) in [
        ("0,12", "0,twelve", "row 4: column 4 has no score"),
        ("0,12", "0,absent", "or leave it empty if the pupil was away"),
        ("0,12", "-1,12", "row 4: column 3 has no score"),
        ("0,12", "0,1.000", "row 4: column 4 has no score"),
        ("21\nZoë,,0,12", "21,\"a\nb\"\n\nZoë,,0,x", "row 5: column 4 has no score"),
        ("Zoë", "mia roth", "row 4: `mia roth` is given twice"),
        ("0,12", "0,12\nZoe\u{308}", "row 5: `Zoe\u{308}` is given twice"),
        ("Zoë", "", "row 4: this has no name"),
        ("Zoë,,0,12", "\"Zoë,,0,12\"", "row 4: the whole row is in one cell"),
        ("Zoë,,0,12", "Zoë;;0;12", "row 4: the whole row is in one cell"),
        ("0,12", "0,12,\"away", "row 4: a quote is never closed"),
        ("Round 2", "Round 2,\"Note", "row 2: a quote is never closed"),
        ("\nName", "\nAl,,3,4\nName", "row 2: this may be a pupil"),
        ("\nName", "\nAl\nName", "row 2: this may be a pupil"),
        ("Rules", "Zed,,3,4\nRules", "row 1: this may be a pupil"),
        ("Round 1,Round 2", "Mon,Tue", "row 2: column 3 may hold scores"),
        ("Round 2", "Final", "row 2: column 4 may hold scores: head it `Round 2`"),
        (",Round 2", "", "row 2: column 4 may hold scores"),
        ("2\n\"Roth, Mia\",,9,21", "2,Tue\n\"Roth, Mia\",,9,21,4", "row 2: column 5 may hold"),
        ("Round 2", &many_rounds, "row 2: the rules have no such round as `Round 4`"),
        ("rolls:1", "roll:1", "row 5: a plan is"),
        ("rounds=3", "rounds=x", "row 1: in the rules, expected"),
        ("rounds=3", "rounds=1", "no such round"),
        (" rounds=3", "", "need fixed rounds"),
        ("Round 1", "Round 3", "expected `Round 1`"),
        ("Rules", "Title", "has `Rules` in a row"),
        ("Zoë", &"\n".repeat(100_000), "at most 100000 lines"),
        ("Zoë", &"z".repeat(8 << 20), "8 MiB"),
    ] {
        fs::write(&path, SAMPLE.replace(old, new)).unwrap();
        assert_fails(&format!("classroom --resume '{path}'"), "", cause);
        assert!(fs::read_to_string(&path).unwrap() == SAMPLE.replace(old, new), "{cause}");
    }
}
