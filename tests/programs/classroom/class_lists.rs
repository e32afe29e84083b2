//! `classroom --pupils`.

use std::fs;

use crate::support::classroom::ranking;
use crate::support::process::{assert_fails, assert_shows, folder, output, run};

/// The line that plays with this class list.
fn with_list(test: &str, list: impl AsRef<[u8]>) -> String {
    let path = format!("{}/class.csv", folder(test));
    fs::write(&path, list).unwrap();
    format!("classroom --rolls 5,4 --pupils '{path}'")
}

/// What is shown and what is saved by a lesson that is left at once. Zed joins, since a class
/// of bots alone would not wait for that.
fn screen_and_sheet(test: &str, list: &str) -> (String, String) {
    let path = format!("{}/sheet.csv", folder(test));
    let screen = output(&format!("{} Zed --save '{path}'", with_list(test, list)), "quit\n");
    (screen, fs::read_to_string(path).unwrap().replace("Zed,\n", ""))
}

#[test]
fn only_names_and_plans_are_taken_from_a_table() {
    let (plain, reversed) = ("1 Mia Roth, 2 Sam Oke", "1 Roth, Mia, 2 Oke, Sam");
    for (list, class) in [
        ("First name,Last name\nMia,Roth\nSam,Oke", plain),
        (
            "\u{feff}Surname,FORENAME,E-mail\r\n,,Marks\r\nRoth,Mia,m@x.example\r\nOke,Sam,\r\n",
            plain,
        ),
        ("Year 8, spring;;\n;;\nNo;Pupil's name;Form\n2;Mia Roth;8A\n1;Sam Oke;8A\n;;\n", plain),
        (
            "student_given_name\tFamily-Name\tHome\nMia\tRoth\t\"1 Elm Road\nAsh\"\nSam\tOke\t",
            plain,
        ),
        ("#,Student #,Name\r1,771,Mia Roth\r2,772,Sam Oke", plain),
        ("Name,Surname\nMia,Roth\nSam,Oke", plain),
        ("sep=;\nMia Roth;\n# away: Al, Bea, Cas\nSam Oke;", plain),
        ("Student,ID\n  Points Possible,\n\"Roth, Mia\",1\n\"Oke, Sam\",2", reversed),
        ("Roth, Mia\nOke, Sam", reversed),
        ("Names\nRoth, Mia\nOke, Sam", reversed),
        ("Names\nRoth,\u{a0}Mia, 12\nOke, Sam, s@x.example", reversed),
        ("Name\nRoth, Mia;m@x.example\nOke, Sam;7", reversed),
        ("Pupils\nMail,Given names,Surnames\nm@x.example,Mia,Roth\ns@x.example,Sam,Oke", plain),
        ("Pupils:,2\nMail,Name\nm@x.example,Mia Roth\ns@x.example,Sam Oke", plain),
        ("Pupils, 8A, spring;\nNo;Name\n1;Mia Roth\n2;Sam Oke", plain),
        ("Name,Role\nMia Roth,Student\nSam Oke,Pupil;Chess;Choir", plain),
        ("Pupil #,Pupil\nP7,Mia Roth\nP8,Sam Oke", plain),
        ("Roll,Legal Surname,Preferred Forename(s)\nR1,Roth,Mia\nR2,Oke,Sam", plain),
        ("Legal Forename,Forename,Surname\nMaria,Mia,Roth\nSamuel,Sam,Oke", plain),
        ("Name\nMia Roth,asthma\n,late\nSam Oke", plain),
        (",Name\nm@x.example,Mia Roth\ns@x.example,Sam Oke", plain),
        ("Mia Roth\n# Names\nSam Oke", plain),
        ("Form 8A, spring\n1)\tMia Roth\n2)\tSam Oke", plain),
        ("```text\nMia Roth\n--- Red team ---\nSam Oke\n```", plain),
        ("- Mia Roth\n* Sam Oke", plain),
        ("Names\n•\tMia Roth\n• Sam Oke", plain),
        ("1. Roth, Mia\n2. Oke, Sam\nTotal, 2", reversed),
        ("Name\nMia Roth\n\nName\nSam Oke", plain),
        ("8A\n1.;Mia Roth\n\"2.\";\"Sam Oke\";\"\"", plain),
        ("\"1. Roth, Mia\"\n2. \"Oke, Sam\"", reversed),
        ("Key,Surname,Forename\n#7,Roth,Mia\n# left: Al,Bea,Cas\n#8,Oke,Sam", plain),
        ("Surname,Forename\nRoth,Mia\n#Bell,Al\nOke,Sam", plain),
        ("Mia Roth\nSam Oke\nSum\nTotals: 2\nMedian 4", plain),
        ("Form 8A\nTerm: spring\nPupils:\n# new\n- Mia Roth\n- Sam Oke", plain),
        ("8A\n01 Mia Roth\n02 - Sam Oke", plain),
        ("8A\n1、Mia Roth\n2.-Sam Oke", plain),
        ("Name\n1 – Mia Roth,x\n2 \"Sam Oke\"", plain),
        ("Surname,Forename\n1. Roth,Mia\n2. Oke,Sam", plain),
        ("7B\nTeam 12\n-Al\nJean-Luc 123", "1 7B, 2 Team 12, 3 -Al, 4 Jean-Luc 123"),
        ("Al\nhold-at:10000\nBo = hold-at: 2000", "1 Al, 2 hold-at:10000, 3 Bo (hold-at:2000)"),
        ("Period 3 - maths:\nForm 8A: 2031\nMia Roth\nSam Oke\nTotal (both groups)", plain),
        ("Me\u{301}an\nMean", "1 Me\u{301}an"),
        ("Pupil 1\nPupil 2", "1 Pupil 1, 2 Pupil 2"),
        ("Name,Plan\nMia,optimal\nSam,", "1 Mia (optimal), 2 Sam"),
    ] {
        let screen = output(&with_list("tables", list), "quit\n");
        let shown = screen.lines().find_map(|line| line.strip_prefix("The class: "));
        assert_eq!(shown, Some(class), "{list}");
    }
}

#[test]
fn a_list_that_could_be_misread_is_refused_by_its_line_with_the_remedy_that_fits() {
    const ADD_HEADER: &str = "this has several cells: add a first line of headings";
    const ONE_EACH: &str = "this has several cells: write one name on each line";
    const TWICE: &str = "the names' heading is there twice: put all names in one column";
    for (list, number, cause) in [
        ("Mia\r\n\r\nOke,Sam,8A", 3, ADD_HEADER),
        ("Mia, optimal", 1, ADD_HEADER),
        ("Mia;m@x.example\nSam;s@x.example", 1, ADD_HEADER),
        ("Sam\n12\tMia", 2, ADD_HEADER),
        ("Mia Roth,Sam Oke", 1, ONE_EACH),
        ("Mia Roth; Sam Oke\nAl Bell; Bea Cole", 1, ONE_EACH),
        ("Mia, Sam, Al", 1, ONE_EACH),
        ("Name\nMia, Sam, Al", 2, ONE_EACH),
        ("\"Roth, Mia\", \"Oke, Sam\"", 1, ONE_EACH),
        ("Mia <m@x.example>; Sam <s@x.example>", 1, ONE_EACH),
        ("Mia <m@x.example>, Sam <s@x.example>", 1, ONE_EACH),
        ("Al\n1 - Mia Roth;Sam Oke", 2, "this has several cells"),
        ("Name,Mail\nMia Roth;m@x.example", 2, "the whole row is in one cell"),
        ("Al\nRoth,Mia\nBea", 2, ONE_EACH),
        ("Cognome;Nome\nRoth;Mia", 1, "this has several cells, and no known heading"),
        ("8A\nName,Seat,Name\nMia,1,Sam", 2, TWICE),
        ("Legal name,Preferred name\nMaria,Mia", 1, TWICE),
        ("Name,Mail\nSam,\nMia;m@x.example", 3, "the whole row is in one cell"),
        ("Name,Vorname\nRoth,Mia\nRoth,Sam", 3, "`Roth` is given twice: add an initial"),
        ("random\nrandom", 2, "`random` is given twice: name each"),
        ("Name,Plan\nMia,clever", 2, "a plan is the name of a bot"),
        ("Mia\nSam\n* Al", 3, "this has a marker, and most entries have none"),
        ("Mia\n\"Sam\nAl", 2, "a quote is never closed"),
    ] {
        let line = with_list("misread", list);
        assert_eq!(assert_fails(&line, "", &format!("class.csv: line {number}: {cause}")), "");
        let errors = run(&line, "").errors;
        assert_eq!(errors.contains("--name-columns"), list.starts_with("Cognome"), "{errors}");
        assert!(!errors.contains('@'), "{errors}");
    }
    for (list, cause) in
        [("", "no pupil"), ("Name,Form\n,8A", "no pupil"), (&" ".repeat(2 << 20), "1 MiB")]
    {
        assert_fails(&with_list("misread", list), "", cause);
    }
}

#[test]
fn a_workbook_or_another_encoding_gets_the_advice_to_save_as_utf8() {
    let workbook = b"PK\x03\x04\x14\x00\x06\x00,\x08;\n\x00!\xe1";
    for (file, flags) in [
        (&workbook[..], "--pupils"),
        (workbook, "--resume"),
        (b"\x95\tMia\n\x95\tSam", "--pupils"),
        (b"Nom;Pr\xe9nom\nRoth;Mia", "--name-columns Prénom,Nom --pupils"),
    ] {
        let line = with_list("workbook", file).replace("--pupils", flags);
        assert_fails(&line, "", "save the file as \"CSV UTF-8\"\n");
    }
}

#[test]
fn a_note_is_neither_shown_nor_saved_and_its_line_is_named() {
    for (entry, row) in [
        ("Sam - secret", "Sam,"),
        ("Sam– secret, secret; 2", "Sam,"),
        ("Sam -- secret=3", "Sam,"),
        ("Sam (secret) Oke", "Sam Oke,"),
        ("Sam (secret: a, (b) - secret) Oke", "Sam Oke,"),
        ("Sam（secret）", "Sam,"),
        ("Sam (secret", "Sam,"),
        ("Oke [secret], Sam", "\"Oke, Sam\","),
        ("Sam=optimal (secret)", "Sam,optimal"),
        ("Sam - secret=hold-at:1000", "Sam,hold-at:1000"),
        ("Sam Oke <secret@x.example>", "Sam Oke,"),
        ("Oke, Sam secret@x.example secret", "\"Oke, Sam\","),
        ("Sam 4.7.13 secret", "Sam,"),
        ("Sam 4 secret 2013", "Sam,"),
        ("Team 12 secret2013@x.example", "Team 12,"),
    ] {
        for list in [
            format!("Mia\n{entry}"),
            format!("Name\n{entry}"),
            format!("1. Mia\n2 - {entry}"),
            format!("Mia\n\"{entry}\""),
            format!("Name,Form\n\"{entry}\","),
        ] {
            let (screen, sheet) = screen_and_sheet("private", &list);
            assert_shows(&screen, "Left out: line 2 (only the notes).\n");
            assert!(sheet.ends_with(&format!("\n{row}\n")), "{list}: {sheet}");
            assert!(!screen.contains("secret"), "{screen}");
        }
    }
    let (_, sheet) =
        screen_and_sheet("private", "Forename,Surname\nMia - secret,Roth\nSam,s@x.example");
    assert!(sheet.ends_with("\nMia Roth,\nSam,\n"), "{sheet}");
}

#[test]
fn a_word_in_a_note_is_no_heading() {
    for list in ["Ivo\nMia (new, student)\nUma", "Ivo\nUma\nMia - nuts, pupil"] {
        let (screen, _) = screen_and_sheet("note-as-header", list);
        assert_shows(&screen, "The class: 1 Ivo, 2 ");
        assert!(!screen.contains("Names are from"), "{screen}");
    }
    let (screen, _) = screen_and_sheet("note-as-header", "Q1 - Age,Name\n9,Ivo\n8,Uma");
    assert_shows(&screen, "The class: 1 Ivo, 2 Uma");
}

#[test]
fn a_name_on_the_command_line_or_in_a_sheet_keeps_what_looks_like_a_note() {
    let path = format!("{}/sheet.csv", folder("no-notes"));
    let name = "01 Sam (Oke) - 2013";
    output(&format!("classroom --rules rounds=1 --rolls 5 --save '{path}' '{name}'"), "all\n");
    let screen = output(&format!("classroom --resume '{path}'"), "");
    assert_eq!(ranking(&screen), [format!("1. {name}: 5")]);
}

#[test]
fn further_cells_under_a_single_heading_are_named() {
    let (screen, sheet) = screen_and_sheet("further", "Name\n1.\tCas\nMia,Sam,Al\nBea,,\nDi;x");
    assert_shows(&screen, "Left out: lines 3 and 5 (only the further cells).\n");
    assert!(sheet.ends_with("Plan\nCas,\nMia,\nBea,\nDi,\n"), "{sheet}");
}

#[test]
fn a_refusal_does_not_repeat_a_cell_that_may_be_private() {
    for (list, cause) in [
        ("Name,Plan\nMia,secret: needs a reader", "line 2: a plan is the name of a bot"),
        ("Mia\nSam=secret", "line 2: a plan is the name of a bot"),
        ("Mia\nSam:secret", "line 2: a plan is the name of a bot"),
        ("Name,Form\n40713,8A", "line 2: a pupil needs a name"),
    ] {
        let line = with_list("private-refusal", list);
        assert_eq!(assert_fails(&line, "", cause), "");
        let errors = run(&line, "").errors;
        assert!(!errors.contains("secret") && !errors.contains("40713"), "{errors}");
    }
}

#[test]
fn the_teacher_can_give_the_headings_of_the_names_in_any_language() {
    for (list, headings) in [
        ("Apellido;Nombre;Name\nRoth;Mia;x\nOke;Sam;y", "nombre,Apellido"),
        ("Nom,Pre\u{301}nom\nRoth,Mia\nOke,Sam", "Prénom, Nom"),
        ("8A\n姓\t名\nRoth\tMia\nOke\tSam", "名,姓"),
        ("性,姓,名\nF,Roth,Mia\nM,Oke,Sam", "名,姓"),
        ("Nom,Prénom\nRoth,Mia\nOke,Sam", "Prenom,Nom"),
        ("Kinder\nMia Roth\nSam Oke", "Kinder"),
    ] {
        let line = with_list("headings", list);
        let screen = output(&format!("{line} --name-columns '{headings}'"), "quit\n");
        assert_shows(&screen, "The class: 1 Mia Roth, 2 Sam Oke\n");
        assert_fails(&format!("{line} --name-columns Nome"), "", "no line has the headings `Nome`");
    }
    let line = with_list("headings", "性,名\nF,Mia") + " --name-columns 姓";
    assert_fails(&line, "", "no line has the headings `姓`");
    for others in ["Mia", "--resume sheet.csv"] {
        assert_eq!(run(&format!("classroom --name-columns Nome {others}"), "").code, Some(2));
    }
}

#[test]
fn the_columns_used_and_the_lines_left_out_are_named_without_their_cells() {
    let header = "Mail,Surname,Forename,Plan";
    let list = format!(
        "Secret\n{header}\nsecret,Roth,Mia,random\nsecret\n\n# secret\n{header}\n,Secret:\n\
         secret,,,\nsecret,Class average"
    );
    let notes = "Names are from the columns `Forename` and `Surname`, and plans from `Plan` \
        (see --name-columns).\n\
        Left out: line 6 (a remark); line 10 (a summary); line 8 (a title); \
        line 1 (above the header); lines 4 and 9 (no name); line 7 (the header again).\n";
    let line = with_list("notes", list).replace("--rolls 5,4", "--seed 1");
    let screen = output(&line, "");
    assert!(screen.starts_with(notes) && !screen.to_lowercase().contains("secret"), "{screen}");
    let trial = run(&format!("{line} --games 1 --json"), "");
    assert!(trial.errors == notes && trial.output.starts_with('{'), "{trial:?}");

    assert!(output(&with_list("notes", "Mia\n\nSam"), "quit\n").starts_with("The class plays"));
    let screen = output(&with_list("notes", "8A\n1. Mia"), "quit\n");
    assert!(screen.starts_with("Left out: line 1 (above the first marker).\n"), "{screen}");
}

#[test]
fn a_file_that_is_given_as_a_pupil_is_a_bad_flag() {
    let run = run(&with_list("as-pupil", "Mia").replace("--pupils", ""), "");
    assert!(run.code == Some(2) && run.errors.contains("is a file: use --pupils"), "{run:?}");
}

#[test]
fn a_class_list_is_read_as_editors_and_spreadsheets_save_it() {
    let path = format!("{}/class.txt", folder("class-list"));
    let line = format!("classroom --rules rounds=1 --rolls 5,4 --pupils '{path}'");
    let utf16 =
        "\u{feff}Zoë Lopez\r\nZoë Kim\r\nCy=rolls:2".encode_utf16().flat_map(u16::to_le_bytes);
    for list in [
        "Zoë Lopez\nZoë Kim\nCy=rolls:2\n".into(),
        "\u{feff}Name,\r\n\"Zoë  Lopez\",\r\n,\r\n Zoë Kim,\r\n# away: Di\r\nCy = rolls:2,".into(),
        utf16.collect::<Vec<u8>>(),
    ] {
        fs::write(&path, list).unwrap();
        assert_eq!(
            ranking(&output(&line, "zoë l\nall\n")),
            ["1. Zoë Kim: 9", "1. Cy: 9", "3. Zoë Lopez: 5"]
        );
    }
    for (list, cause) in [
        (&b"Ana\nZo\xeb"[..], "line 2: this is not UTF-8"),
        (b"Ana\n\nANA", "line 3: `ANA` is given twice"),
        ("Rene\u{301}\nRené".as_bytes(), "line 2: `René` is given twice"),
    ] {
        fs::write(&path, list).unwrap();
        assert_fails(&line, "", cause);
    }
}
