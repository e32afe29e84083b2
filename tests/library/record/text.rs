//! Reading and writing records, as programs, people and spreadsheets make them.

use pig_engine::{Record, Rules, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::generate::{cases, mutated, played, rules, throw};
use crate::support::records::{RECORD_V1, any_record, hostile_name, read};
use crate::support::text::{assert_refused, assert_refused_or_valid, assert_round_trips};

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn assert_reads_as(typed: &str, clean: &str) {
    assert_eq!(typed.parse(), Ok(clean.parse::<Record>().unwrap()), "{typed:?}");
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn records_round_trip_whatever_their_names(record in any_record()) {
        assert_round_trips(&record);
        prop_assert!(!record.to_string().contains(|letter: char| letter.is_control() && letter != '\n'));
    }

    #[test]
    fn quoted_names_are_json(name in hostile_name()) {
        let quoted = serde_json::to_string(&name)?;
        let record: Record = format!("rules: players=1\nname: {quoted}").parse()?;
        prop_assert_eq!(&record.names()[0], &serde_json::from_str::<String>(&quoted)?);

        let written = Record::new(rules("players=1"), 0)?.with_names([format!("\"{name}")])?.to_string();
        let quoted = written.lines().find_map(|line| line.strip_prefix("name: ")).unwrap();
        prop_assert_eq!(serde_json::from_str::<String>(quoted)?, format!("\"{name}"));
    }

    #[test]
    fn any_text_is_refused_or_valid(text in prop_oneof!["(?s).{0,60}", mutated(any_record().prop_map(|record| record.to_string()))]) {
        assert_refused_or_valid::<Record>(&text);
    }

    #[test]
    fn any_bytes_are_refused_or_valid(bytes in vec(select(b"\0\0\xff\xfe\xd8\xdc5h \n#"), 0..12)) {
        if let Ok(record) = read(&bytes) {
            assert_round_trips(&record);
        }
    }
}

#[test]
fn invisible_characters_are_written_escaped_and_still_read_raw() {
    for (letter, escaped) in [
        ('\u{200e}', r"\u200e"),
        ('\u{200f}', r"\u200f"),
        ('\u{61c}', r"\u061c"),
        ('\u{ad}', r"\u00ad"),
        ('\u{2060}', r"\u2060"),
        ('\u{3164}', r"\u3164"),
        ('\u{e0041}', r"\udb40\udc41"),
    ] {
        let record: Record = format!("name: A{letter}na\nname: Bo").parse().unwrap();
        assert_eq!(record.names()[0], format!("A{letter}na"));
        assert!(record.to_string().contains(&format!("\nname: \"A{escaped}na\"\n")), "{record}");
        assert_round_trips(&record);
    }
}

#[test]
fn a_unicode_line_separator_ends_a_line_except_in_a_quoted_name() {
    for end in ['\u{85}', '\u{2028}', '\u{2029}'] {
        let text = format!("name: \"A\\\"{end}a\"{end}name: B\"o{end}# a \"{end}5");
        let record: Record = text.parse().unwrap();
        assert_eq!(record.names(), [&format!("A\"{end}a"), "B\"o"]);
        assert_eq!(record.line(0), Some(4));
    }
    assert_refused::<Record>(&[("name: \"Ana\nname: Bo\"", "line 1: found `\"Ana`")]);
}

#[test]
fn every_header_line_is_optional_and_steps_take_any_separator() {
    let record: Record = "# from a score sheet\n\n5,H;2 4\t;, PASS\n  # more\n6".parse().unwrap();
    assert_eq!(
        (*record.game(), record.names()),
        (played(Rules::CLASSIC, "5 hold 2 4 pass 6"), &[][..])
    );
    assert_eq!([0, 4, 5, 6].map(|index| record.line(index)), [Some(3), Some(3), Some(5), None]);
    assert_eq!(Record::from_bytes(b"5 + 6", Rules::PIGGY).unwrap().steps(), [throw(&[5, 6])]);
    assert_eq!(read(b"").unwrap().steps(), []);
}

#[test]
fn a_hold_goes_by_several_words() {
    let record: Record = "2 stop 3 S 4 Stand 5 BANK".parse().unwrap();
    assert_eq!(record.game().scores(), [6, 8]);
}

#[test]
fn a_remark_may_follow_anything_but_an_unquoted_name() {
    assert_reads_as(
        "rules: goal=9 # short\nname: \"Ana\" # me\nname: Bo\n5 4 hold# note: 6, \"six",
        "rules: goal=9\nname: Ana\nname: Bo\n5 4 hold",
    );
}

#[test]
fn an_export_from_a_spreadsheet_reads_without_its_padding() {
    let clean = "rules: goal=30\nname: Ana\nname: Bo\nscores: 0,4\nfirst: 2\n5 4 hold\n6 1";
    for export in [
        "pig-record 1,,\nrules: goal=30,,\nname: Ana,,\nname: Bo,,\n,,\n\"scores: 0,4\",,\nfirst: 2,,\n5,4,hold\n,,\n6,1,",
        "pig-record,1,\nrules:,goal=30,\nname:,Ana,\nname:,Bo,\nscores:,0,4\nfirst:,2,\n5,4,hold\n6,1,# bad luck",
        ",rules: goal=30,\n,name: Ana,\n,name: Bo,\n,scores: 0,4\n,first: 2,\n,5 4,hold\n,6,1",
        "\"rules: goal=30\",\"\"\n\"name: Ana\",\"\"\n\"name:\",\"Bo\"\n\"\",\"\"\n\"# a, b\",\"\"\n\"scores: 0,4\"\n\"first: 2\"\n\"5\",\"4\",\"hold\"\n\"6\", \"1\"",
    ] {
        for separator in [",", ";", "\t"] {
            assert_reads_as(&export.replace(',', separator), clean);
        }
    }
    for (export, names) in [
        ("name: Ana,,\nname: Bo,,\n5,4,hold", ["Ana", "Bo"]),
        ("\"name: Ana,\",,\n\"name: Big \"\"Bo\"\"\",,", ["Ana,", "Big \"Bo\""]),
        ("first: 1;;\nname: \"Ana;\";;\n\"name: \"\" Bo\"\"\";;", ["Ana;", " Bo"]),
        ("name: Ana\n\"name: Bo, Jr\"", ["Ana", "Bo, Jr"]),
    ] {
        assert_eq!(export.parse::<Record>().unwrap().names(), names, "{export:?}");
    }
    assert_refused::<Record>(&[
        ("5,\"4,hold", "line 1: found `\"4`"),
        ("first: 1,\nname:,,", "line 2: found nothing"),
    ]);
}

#[test]
fn excels_separator_line_is_skipped_and_its_error_cells_are_refused() {
    assert_reads_as("sep=;\nfirst: 2;;\n5;4;hold #N/A means away", "first: 2\n5 4 hold");
    assert_refused::<Record>(&[
        ("5,#N/A,hold", "line 1: found `#N/A`"),
        ("5;hold\n#REF!;4", "line 2: found `#REF!`"),
    ]);
}

#[test]
fn names_that_were_written_without_quotes_keep_every_character() {
    for name in ["Ana,", "Ana,,", "Ana;", ",", ",Ana", "a;b", "Ana # 1", "#", "a,\"b\"", "a: 5"] {
        let text =
            format!("pig-record 1\nrules: classic\nname: {name}\nname: {name}\nfirst: 1\n5\n");
        let record: Record = text.parse().unwrap();
        assert_eq!(record.names(), [name, name]);
        assert_round_trips(&record);
    }
    assert_eq!("name: Ana,\nname: Bo".parse::<Record>().unwrap().names(), ["Ana,", "Bo"]);
}

#[test]
fn a_line_may_start_with_the_name_of_the_mover() {
    let header = "name: Ana\nname: Bo\n";
    for typed in [
        "Ana: 5 4 hold\nBo: 6 1\nana: 3",
        "Ana:,5,4,hold\n\"Bo:\";\"6\";\"1\" # a: 2\n3",
        "Ana: 5\nAna: 4 s\nBo : 6 1\n3",
    ] {
        for typed in [typed, &format!("{header}{typed}")] {
            assert_reads_as(typed, &format!("{header}5 4 hold 6 1 3"));
        }
    }
    assert_reads_as("first: 2\nS: 1\nPlayer  2: 5", "name: Player 2\nname: S\nfirst: 2\n1 5");
    assert_reads_as("Ana: 5 4", "name: Ana\nname: \"\"\n5 4");
    assert_reads_as("name: hold-at:9\nname: Bo\nhold-at:9: 5", "name: hold-at:9\nname: Bo\n5");
}

#[test]
fn a_name_that_is_not_the_movers_is_refused_with_its_line() {
    assert_refused::<Record>(&[
        (
            "name: Ana\nname: Bo\nBo: 5",
            "line 3: found `Bo`, expected the name of the player whose turn",
        ),
        ("Ana: 5 4\nBo: 6 1", "line 2: found `Bo`, expected the name of"),
        ("Ana: 5 hold\nANA: 6 1", "line 2: found `ANA`, expected the name of"),
        ("Ana: 1\nBo: 1\nCy: 5", "line 3: found `Cy`, expected the name of"),
        ("Ana: 5 hold 5\nBo: 1", "line 1: found `5`, expected no more steps"),
        ("rules: goal=5\nAna: 5 hold\nBo: 2", "line 3: `2` is not possible here: the game is over"),
        ("Ana: 5 hold Bo: 6 1", "line 1: found `Ana: 5 hold Bo`, expected only a name"),
        ("pass Bo: 6 1", "line 1: found `pass Bo`, expected only a name"),
        ("1: 5 hold\n2: 6 1", "line 1: found `1`, expected only a name"),
        ("frist: 2\n5 hold", "line 1: found `frist: 2`, expected a header line"),
        ("players: 3\nrules: piglet", "line 1: found `players: 3`, expected a header line"),
        ("5 hold\ntotal: 5", "line 2: found `total`"),
        ("5 hold\nfirst: 2", "line 2: found `first: 2`, expected only steps"),
    ]);
}

#[test]
fn a_name_with_one_number_may_be_a_heading_unless_it_has_another_turn() {
    let warnings = |text: &str| text.parse::<Record>().unwrap().warnings().collect::<Vec<_>>();
    let [(line, cause)] = warnings("\nGame: 1\nAna: 5 hold")[..] else { panic!("expected one") };
    assert!(line == 2 && cause.contains("heading"), "{line}: {cause}");
    assert_eq!(warnings("Bo: 1\nAna: 5 hold\nBo: 4"), []);
}

#[test]
fn a_bad_word_is_blamed_on_its_own_line() {
    let colon = "expected a step, or a name with a colon";
    assert_refused::<Record>(&[
        ("Ana: 5 4 hold\nBo: hodl", "line 2: found `hodl`"),
        ("Ana: 5 4 hold\n6 hodl", "line 2: found `hodl`"),
        ("Ana: 5 4 hold\nBo:", "line 2: found nothing, expected a step"),
        ("Ana,5,4,hold", &format!("line 1: found `Ana`, {colon}")),
        ("Ana: 5 4 hold\nBo 6 1", &format!("line 2: found `Bo`, {colon}")),
    ]);
}

#[test]
fn a_word_that_is_no_step_gets_the_advice_to_make_it_a_remark() {
    for text in ["Friday game", "5 4 hold = 9", "2026-12-30", "Date: Friday", "Ana: 5 oops"] {
        assert_refused::<Record>(&[(text, "`#` starts a remark")]);
    }
}

#[test]
fn a_quoted_name_reads_the_same_after_a_tab_as_after_a_comma() {
    for separator in [',', '\t'] {
        let sheet = format!("name:{separator}Ana\nname:{separator}\"Big \"\"Bo\"\"\"");
        assert_eq!(sheet.parse::<Record>().unwrap().names(), ["Ana", "Big \"Bo\""]);
    }
    assert_reads_as("name:\t\"\"\nname:\t\"\\\"B\\\"\"", "name: \"\"\nname: \"\\\"B\\\"\"");
}

#[test]
fn remarks_are_kept_in_any_encoding_but_a_name_is_none() {
    let sheet = "\"# one, two\",,\nname: Ana #1\nname: Bo\n5 hold # three\n6,1,#four,";
    let record = read(&utf16(&format!("\u{feff}{sheet}"), u16::to_le_bytes)).unwrap();
    assert_eq!(record.remarks().collect::<Vec<_>>(), ["one, two", "three", "four"]);
    assert_eq!(record.warnings().map(|(line, _)| line).collect::<Vec<_>>(), [5]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean: Record = RECORD_V1.parse().unwrap();
    let shouted = ["pig-record", "rules", "two-dice", "goal", "name", "first", "hold", "pass"]
        .iter()
        .fold(RECORD_V1.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    let respaced = |space| RECORD_V1.replace(' ', space).replace(&format!("\"{space}"), "\" ");
    for text in [
        RECORD_V1.replace('\n', "\r\n"),
        RECORD_V1.replace('\n', "\r"),
        RECORD_V1.replace('\n', " \t\n"),
        RECORD_V1.trim_end().to_owned(),
        respaced("\t"),
        respaced("\u{a0}"),
        respaced("  "),
        shouted,
    ] {
        let marked = format!("\u{feff}{text}");
        for bytes in [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
            text.clone().into(),
        ] {
            let record = read(&bytes).unwrap();
            assert_eq!((&record, record.line(8)), (&clean, Some(11)), "{text:?}");
        }
    }
}

#[test]
fn other_encodings_are_named_with_their_line() {
    let cut_utf16 = &utf16("\u{feff}5\r\n6", u16::to_le_bytes)[..9];
    for (bytes, line) in [
        (&b"#\r\n\rname: Zo\xeb"[..], 3),
        (cut_utf16, 2),
        (b"5\0", 1),
        (b"\x005", 1),
        (b"\xff\xfe\0\x005\0\0\0", 1),
    ] {
        let message = read(bytes).unwrap_err().to_string();
        assert!(message.starts_with(&format!("line {line}: the encoding")), "{message}");
    }
}

#[test]
fn bad_records_are_refused_with_line_and_word() {
    assert_refused::<Record>(&[
        ("pig-record 2", "line 1: found `pig-record 2`, expected version 1"),
        ("\nrules: clasic", "line 2: found `clasic`"),
        (
            "rules: classic\nrules: piglet",
            "line 2: found `rules: piglet`, expected it to be given only once",
        ),
        ("date: today", "line 1: found `date: today`"),
        ("\nfirst: 3\n\n5", "line 2: there is no such seat"),
        ("first: 0", "line 1: found `first: 0`"),
        ("\nname: Mary\n5", "line 2: expected a name for each of 2 players"),
        ("name:\nname: Tom", "line 1: found nothing, expected a name"),
        ("name: \"Big\" Al", "one JSON string"),
        ("name: \"\\ud800\"", "one JSON string"),
        ("5\nrules: piglet", "line 2: found `rules: piglet`, expected only steps"),
        ("5\r\n7", "line 2: `7` is not possible here: 7 is not a face from 1 to 6"),
        ("5 hold\rhold", "line 2: `hold` is not possible here: there is nothing to hold"),
        ("rules: goal=5\n5 hold\n2", "line 3: `2` is not possible here: the game is over"),
        ("rules: two-dice\n5 6", "line 2: `5` is not possible here: these rules throw 2 dice"),
        ("5 stops", "line 1: found `stops`"),
    ]);
    let pig: Record = "rules: players=1\nname: \"\\ud83d\\uDC37\\/\"".parse().unwrap();
    assert_eq!(pig.names(), ["🐷/"]);
}

#[test]
fn a_typed_resignation_may_stand_anywhere_and_is_no_decision() {
    let solution = Solver::new(rules("classic")).solve().unwrap();
    for typed in [
        "5 hold\n4 3 resign1",
        "5 hold\n4 3\nRESIGN1",
        "1\n5 hold resign1",
        "Ana: 5 hold\nBo: 4 3\nAna: resign1",
    ] {
        let record: Record = typed.parse().unwrap();
        assert_eq!((record.game().winner(), record.warnings().count()), (Some(1), 0), "{typed}");
        let decisions = solution.review(&record).unwrap().decisions();
        assert!(decisions.last().unwrap().index < record.steps().len() - 1);
    }
    assert_refused::<Record>(&[
        ("Ana: 5 hold\nBo: resign1", "line 2: found `Bo`"),
        ("Ana: 5 resign2", "line 1: found `resign2`"),
        ("Ana: resign9", "line 1: `resign9` is not possible here"),
    ]);
}

#[test]
fn players_may_be_named_like_the_header_lines_of_a_smaller_table() {
    for text in ["Round: 5 hold\nWinner: 1\nRound: 1", "Winner: 1\nRound: 5 hold\nWinner: 1"] {
        let record: Record = text.parse().unwrap();
        assert_eq!((record.steps().len(), record.game().scores().iter().sum()), (4, 5_u32));
    }
}
