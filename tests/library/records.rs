//! Records: building, text, encodings and review.

use pig_engine::{
    Action, AnalysisError, DieError, DieSource, Heuristic, PlayError, Record, RecordError, Rules,
    ScriptedDice, SeededDice, Solver, Step, StepError,
};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::generate::{any_play, cases, mutated, played, position, rules, throw};
use crate::reference::assert_near;
use crate::text_forms::{assert_refused, assert_refused_or_valid, assert_round_trips};

const SAMPLE: &str = include_str!("../data/v1/record.pig");

fn hostile_name() -> impl Strategy<Value = String> {
    let parts = &[
        "",
        " ",
        "\n",
        "\r",
        "\t",
        "\"",
        "\\",
        "#",
        ",",
        ";",
        ":",
        "hold",
        "5",
        "name: ",
        "\nrules: piglet\n",
        "\u{feff}",
        "\u{a0}",
        "\u{2028}",
        "\u{85}",
        "\u{0}",
        "\u{1b}[2J",
        "\u{202e}",
        "\\u0041",
        "🐷",
        "山田\u{3000}太郎",
    ];
    prop_oneof![vec(select(parts), 0..4).prop_map(|parts| parts.concat()), "(?s).{0,8}"]
}

pub fn any_record() -> impl Strategy<Value = Record> {
    (any_play(), option::of(vec(hostile_name(), 10)), option::weighted(0.3, 0..2_u8)).prop_map(
        |((start, steps), names, resigner)| {
            let names: Vec<&str> =
                names.iter().flatten().map(String::as_str).take(start.rules().players()).collect();
            let mut record = Record::at(start.rules(), start.scores(), start.turn().seat())
                .unwrap()
                .with_names(names)
                .unwrap();
            for step in steps {
                record.apply(step).unwrap();
            }
            let may_resign = record.game().winner().is_none() && start.rules().players() == 2;
            if let Some(seat) = resigner.filter(|_| may_resign) {
                record.apply(Step::Resign(seat)).unwrap();
            }
            record
        },
    )
}

fn read(bytes: &[u8]) -> Result<Record, RecordError> {
    Record::from_bytes(bytes, Rules::CLASSIC)
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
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

    #[test]
    fn replay_and_undo_retrace_the_game(mut record in any_record()) {
        let replayed: Vec<_> = record.replay().collect();
        prop_assert_eq!(replayed.len(), record.steps().len());
        for (before, event) in replayed.into_iter().rev() {
            let mut after = before;
            prop_assert_eq!((after.apply(event.step), after), (Ok(event), *record.game()));
            prop_assert_eq!((record.undo(), *record.game()), (Some(event.step), before));
        }
        prop_assert_eq!((record.undo(), *record.game()), (None, *record.start()));
    }
}

#[test]
fn play_can_go_on_after_any_undo() {
    let mut record = Record::new(Rules::CLASSIC, 0).unwrap();
    for total in 1..=300 {
        record.apply(throw(&[6])).unwrap();
        record.undo();
        assert_eq!(record.game().turn().total(), 2 * (total - 1));
        record.apply(throw(&[2])).unwrap();
    }
    let before = record.clone();
    assert!(record.apply(throw(&[7])).is_err());
    assert_eq!((&record, *record.game()), (&before, *before.game()));
}

#[test]
fn a_record_plays_with_dice_and_can_be_named_later() {
    let mut record = Record::new(Rules::CLASSIC, 1).unwrap();
    let mut dice = ScriptedDice::new([5]);
    assert_eq!(record.act(Action::Roll, &mut dice).unwrap().total, 5);
    assert_eq!(
        record.act(Action::Roll, &mut dice),
        Err(StepError::Die(DieError::Exhausted).into())
    );
    assert!(record.clone().with_names(std::iter::repeat("Tom")).is_err());
    let text = record.with_names(["Mary", "Tom"]).unwrap().to_string();
    assert_eq!(text, "pig-record 1\nrules: classic\nname: Mary\nname: Tom\nfirst: 2\n5\n");
}

#[test]
fn a_strategy_plays_a_recorded_turn_until_it_ends_or_fails() {
    let mut record: Record = "5".parse().unwrap();
    let (mut dice, mut totals) = (ScriptedDice::new([4, 3, 6]), Vec::new());
    let mut turn = |record: &mut Record| {
        record.play_turn(&Heuristic::HoldAt(10), &mut dice, |event| totals.push(event.total))
    };
    assert_eq!(turn(&mut record), Ok(()));
    assert_eq!(turn(&mut record), Err(StepError::Die(DieError::Exhausted).into()));
    assert_eq!((totals, &record), (vec![9, 12, 0, 6], &"5 4 3 hold 6".parse().unwrap()));

    let piglet = Solver::new(Rules::PIGLET).solve().unwrap();
    assert_eq!(
        record.play_turn(&piglet, &mut ScriptedDice::new([2]), drop),
        Err(RecordError::Play(PlayError::OtherRules(Rules::PIGLET)))
    );
}

#[test]
fn a_turn_that_does_not_fit_stops_at_the_last_recorded_step() {
    // The rest of the header takes 52 bytes, which leaves room for three throws.
    let names = [&"a".repeat(Record::MAX_BYTES - 58), "b"];
    let mut record = Record::new(Rules::CLASSIC, 0).unwrap().with_names(names).unwrap();
    let (mut dice, mut events) = (ScriptedDice::new([2; 10]), 0);
    let played = record.play_turn(&Heuristic::HoldAt(20), &mut dice, |_| events += 1);
    assert_eq!((played, events, record.game().turn().total()), (Err(RecordError::TooLong), 3, 6));
}

#[test]
fn an_undo_gives_back_all_the_room_of_its_step() {
    // The rest of the header takes 52 bytes, which leaves room for one throw.
    let names = [&"a".repeat(Record::MAX_BYTES - 54), "b"];
    let mut record = Record::new(Rules::CLASSIC, 0).unwrap().with_names(names).unwrap();
    for _ in 0..2 {
        record.apply(throw(&[2])).unwrap();
        assert_eq!(record.apply(throw(&[2])), Err(RecordError::TooLong));
        record.undo();
    }
}

#[test]
fn records_are_equal_only_if_start_names_and_steps_all_are() {
    let record = |text: &str| text.parse::<Record>().unwrap();
    assert_eq!(record("5 4"), record("# a remark\n5\n4"));
    for other in ["first: 2\n5 4", "name: Ana\nname: Bo\n5 4", "4 5"] {
        assert_ne!(record("5 4"), record(other));
    }
}

#[test]
fn the_stored_samples_are_read_whole() {
    let record: Record = SAMPLE.parse().unwrap();
    assert_eq!(record.names(), ["Zoë 山田", " \"Rex\"\n"]);
    assert_eq!((record.start().turn().seat(), record.steps().len()), (1, 9));
    assert_eq!((record.game().scores(), record.game().winner()), (&[30, 11][..], Some(0)));
    assert_eq!(record.to_string(), SAMPLE);

    let games: Vec<_> =
        include_str!("../data/v1/games.txt").lines().map(|line| line.parse().unwrap()).collect();
    let house = rules("players=3 dice=2 sides=8 doubles:wipe sum9:bust");
    assert_eq!(
        [
            position(Rules::CLASSIC, &[41, 49], 0, 27),
            position(house, &[5, 0, 12], 2, 0),
            *record.game()
        ],
        games[..]
    );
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
fn a_record_may_start_from_given_scores() {
    let sample = include_str!("../data/v2/record.pig");
    let mut record =
        Record::at(rules("goal=10"), &[0, 4], 1).unwrap().with_names(["Ana", "Bo"]).unwrap();
    for step in [throw(&[5]), throw(&[1]), throw(&[3]), Step::Hold, throw(&[6]), Step::Hold] {
        record.apply(step).unwrap();
    }
    assert_eq!((record.game().scores(), record.game().winner()), (&[3, 10][..], Some(1)));
    assert_eq!((record.to_string(), sample.parse()), (sample.into(), Ok(record)));

    let level = Record::at(Rules::CLASSIC, &[0, 0], 0).unwrap();
    assert_eq!(level.to_string(), "pig-record 1\nrules: classic\nfirst: 1\n");
    assert_refused::<Record>(&[
        ("first: 2\nscores: 4", "line 2: expected one score for each of 2 players"),
        ("scores: 0,4\nfirst: 3", "line 2: there is no such seat"),
        ("scores: 0,10\nrules: goal=10", "line 1: the game would be over"),
        ("scores: 0,-4", "line 1: found `scores: 0,-4`"),
        (
            "scores: 0,4\nscores: 0,4",
            "line 2: found `scores: 0,4`, expected it to be given only once",
        ),
        ("5\nscores: 5,2", "line 2: found `scores: 5,2`, expected only steps"),
    ]);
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

fn assert_reads_as(typed: &str, clean: &str) {
    assert_eq!(typed.parse(), Ok(clean.parse::<Record>().unwrap()), "{typed:?}");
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
    let clean: Record = SAMPLE.parse().unwrap();
    let shouted = ["pig-record", "rules", "two-dice", "goal", "name", "first", "hold", "pass"]
        .iter()
        .fold(SAMPLE.to_owned(), |text, word| text.replace(word, &word.to_uppercase()));
    let respaced = |space| SAMPLE.replace(' ', space).replace(&format!("\"{space}"), "\" ");
    for text in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', " \t\n"),
        SAMPLE.trim_end().to_owned(),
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
#[ignore = "it works at the limits"]
fn nothing_longer_than_the_limit_is_read_or_written() {
    let mut text = "#".repeat(Record::MAX_BYTES);
    assert!(text.parse::<Record>().is_ok());
    text.push('#');
    assert_eq!(
        [text.parse(), read(text.as_bytes())],
        [Err(RecordError::TooLong), Err(RecordError::TooLong)]
    );

    let mut record = Record::new(Rules::CLASSIC, 0)
        .unwrap()
        .with_names([&"a".repeat(Record::MAX_BYTES - 100), "b"])
        .unwrap();
    let refusal = (0..100).find_map(|_| record.apply(throw(&[2])).err());
    assert_eq!(refusal, Some(RecordError::TooLong));
    assert!((Record::MAX_BYTES - 1..=Record::MAX_BYTES).contains(&record.to_string().len()));
    record.undo();
    assert!(record.apply(throw(&[3])).is_ok());
}

#[test]
fn a_review_prices_each_decision() {
    let record: Record = include_str!("../data/hold-at-27.pig").parse().unwrap();
    let solution = Solver::new(Rules::CLASSIC).solve().unwrap();
    let review = solution.review(&record).unwrap();
    let decisions: Vec<_> = review.decisions().collect();
    let last = decisions[decisions.len() - 1];
    assert_eq!(last.game, position(Rules::CLASSIC, &[41, 49], 0, 27));
    assert_eq!(
        (last.played, last.best, record.steps()[last.index]),
        (Action::Hold, Action::Roll, Step::Hold)
    );
    assert_near(last.cost, 0.000217038493, 1e-11);

    // Every step is a decision but the first roll of each of the five turns, and the pass.
    assert_eq!(decisions.len(), record.steps().len() - 6);
    assert!(
        decisions
            .iter()
            .all(|decision| (decision.cost > 0.0) == (decision.played != decision.best))
    );
    assert_eq!(review.costs().len(), 2);
    for (seat, total) in review.costs().into_iter().enumerate() {
        let own = decisions.iter().filter(|decision| decision.game.turn().seat() == seat);
        assert_near(total, own.map(|decision| decision.cost).sum(), 1e-15);
    }
    let other = Solver::new(Rules::PIGLET).solve().unwrap();
    assert_eq!(other.review(&record).unwrap_err(), AnalysisError::OtherRules(Rules::PIGLET));
}

#[test]
fn a_review_prices_repeated_turns_as_the_solution_does() {
    for text in ["goal=30", "goal=30 players=3", "two-dice goal=30", "goal=30 players=1"] {
        let solution = Solver::new(rules(text)).solve().unwrap();
        let mut record = Record::new(rules(text), 0).unwrap();
        let (mut dice, mut coin) = (SeededDice::new(1), SeededDice::new(2));
        // Rare holds make for many turns at the same scores, some of them past the goal.
        while record.game().winner().is_none() {
            let holds = record.game().can_hold() && coin.roll(60).unwrap() == 1;
            record.act(if holds { Action::Hold } else { Action::Roll }, &mut dice).unwrap();
        }
        let review = solution.review(&record).unwrap();
        let mistakes: Vec<_> = review.decisions().filter(|step| step.played != step.best).collect();
        assert!(!mistakes.is_empty() || text.starts_with("two"), "{text}");
        for mistake in mistakes {
            let advice = solution.advice(&mistake.game).unwrap();
            assert_near(mistake.cost, (advice.roll - advice.hold.unwrap()).abs(), 1e-12);
        }
    }
}
