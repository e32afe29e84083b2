//! `classroom --pupils`.

use std::fs;

use crate::classroom::ranking;
use crate::process::{assert_fails, folder, output};

/// The line that plays with this class list.
fn with_list(test: &str, list: impl AsRef<[u8]>) -> String {
    let path = format!("{}/class.csv", folder(test));
    fs::write(&path, list).unwrap();
    format!("classroom --rolls 5,4 --pupils '{path}'")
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
        ("Name\nRoth, Mia;m@x.example\nOke, Sam;7", reversed),
        ("Pupil 1\nPupil 2", "1 Pupil 1, 2 Pupil 2"),
        ("Name,Plan\nMia,optimal\nSam,", "1 Mia (optimal), 2 Sam"),
    ] {
        let screen = output(&with_list("tables", list), "quit\n");
        let shown = screen.lines().find_map(|line| line.strip_prefix("The class: "));
        assert_eq!(shown, Some(class), "{list}");
    }
}

#[test]
fn a_list_that_could_be_misread_is_refused_by_its_line() {
    for (list, cause) in [
        ("Mia\r\n\r\nOke,Sam,8A", "line 3: put `Name` above the names"),
        ("Mia,optimal", "line 1: put `Name`"),
        ("Mia;m@x.example", "line 1: put `Name`"),
        ("Sam\n12\tMia", "line 2: put `Name`"),
        ("Name,Plan\nMia,clever", "line 2: a plan is the name of a bot"),
        ("Mia\n\"Sam\nAl", "line 2: a quote is never closed"),
        (&" ".repeat(2 << 20), "1 MiB"),
    ] {
        assert_eq!(assert_fails(&with_list("misread", list), "", cause), "");
    }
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
    ] {
        fs::write(&path, list).unwrap();
        assert_fails(&line, "", cause);
    }
}
