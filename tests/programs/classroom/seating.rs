//! Who sits down.

use proptest::collection::btree_map;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::process::{assert_shows, output};

/// The line that follows each answer, when each is given in a round of its own.
fn replies(class: &[String], answers: &[String]) -> Vec<String> {
    let (rolls, class) = ("5,1,".repeat(answers.len()), class.join("' '"));
    let line = format!("classroom --rules rounds=100 --rolls {rolls}5 '{class}' Zed");
    let screen = output(&line, answers.join("\n") + "\nquit\n");
    let after_answers = screen.split("Who sits down?").skip(1).take(answers.len());
    after_answers.map(|rest| rest.lines().nth(1).unwrap().into()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {

        cases: 48,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..Default::default()
    })]

    /// With so few letters, many names start alike, and many a first name is another's last.
    #[test]
    fn a_first_name_and_an_initial_seat_exactly_that_pupil(
        names in btree_map("[abc]{2,3}", "[abc]{1,4}", 1..20),
        last_first: bool,
    ) {
        let written = |(first, last)| match last_first {
            true => format!("{last}, {first}"),
            false => format!("{first} {last}"),
        };
        let class: Vec<_> = names.iter().map(written).collect();
        let answers: Vec<_> = names.iter().map(|(first, last)| format!("{first} {}", &last[..1])).collect();
        let expected: Vec<_> = class.iter().map(|name| format!("Sitting down: {name}")).collect();
        prop_assert_eq!(replies(&class, &answers), expected);
    }
}

#[test]
fn an_answer_seats_the_pupils_whom_a_teacher_means() {
    const NOBODY: &str = "Thrown: 1. All who stand lose this round's points.";
    for (class, answer, reply) in [
        ("Ana Lopez|Leo", "Ana L", "Sitting down: Ana Lopez"),
        ("Ana Lopez|Leo", "ana lop", "Sitting down: Ana Lopez"),
        ("Ana Lopez|Leo", "Lopez", "Sitting down: Ana Lopez"),
        ("Ana Lopez|Leo", "L. Ana", "Sitting down: Ana Lopez"),
        ("Ana Lopez|Leo", "Ana Leo", "Sitting down: Ana Lopez, Leo"),
        ("Lopez, Ana|Park, Leo", "ana", "Sitting down: Lopez, Ana"),
        ("Ana Maria Lopez|Eva Chen", "Ana Maria", "Sitting down: Ana Maria Lopez"),
        ("Ana Maria|Maria Chen", "Ana Maria", "Sitting down: Ana Maria"),
        ("Ana|Bo|Cy|Di", "ana，bo、cy;di", "Sitting down: Ana, Bo, Cy, Di"),
        ("Malcolm X|Xavier", "x", "Sitting down: Malcolm X"),
        ("Ana|Ana Maria|Maria", "ana, maria", "Sitting down: Ana, Maria"),
        ("Andrew|Bo|Cy", "bo and cy", "Sitting down: Bo, Cy"),
        ("Ana Lopez|Anabel Park", "ana", "Sitting down: Ana Lopez"),
        ("Al Alba", "a al", "Sitting down: Al Alba"),
        ("Zoë O’Neil", "o'neil", "Sitting down: Zoë O’Neil"),
        ("No|Bo", "1 bo", "Sitting down: No, Bo"),
        ("Noah", "no", NOBODY),
        ("None", "none", NOBODY),
        ("James Taylor|Thomas James", "james", "Sitting down: James Taylor"),
        ("James Thomas|Thomas James", "thomas james", "Sitting down: Thomas James"),
        ("José García|Joseph Smith", "jose", "Sitting down: José García"),
        ("Zoë Hart|Zoe Adams", "zoë", "Sitting down: Zoë Hart"),
        ("Zoë Hart|Zoe Adams", "zoe\u{308}", "Sitting down: Zoë Hart"),
        ("Léa|Lea|Lèa", "léa", "Sitting down: Léa"),
        ("Zoe\u{308}|Zoe", "zoë", "Sitting down: Zoe\u{308}"),
        (
            "Łukasz|İpek|Zoë O’Neil|Jean-Luc",
            "lukasz, ipek, oneil, jean luc",
            "Sitting down: Łukasz, İpek, Zoë O’Neil, Jean-Luc",
        ),
        ("Jean|Jean-Luc|Luc", "jean luc", "Sitting down: Jean-Luc"),
        ("Jean|Jean-Luc|Luc", "jeanluc, luc", "Sitting down: Jean-Luc, Luc"),
        ("Jean-Luc|Jean Luc", "jean-luc", "Sitting down: Jean-Luc"),
        ("Anne-Marie Roy|Marie Roth", "marie", "Sitting down: Marie Roth"),
        ("Li|丽|李明", "李", "Sitting down: 李明"),
        ("Иван|Μαρία|احمد", "ив μαρια ا", "Sitting down: Иван, Μαρία, احمد"),
        ("Sam=rolls:9|Samuel", "sam", "Sam follows a plan."),
        ("Pupil 13", "1-3", "`1-3` is no pupil's name or number."),
        ("Ana|Bo", "bo, cy", "`cy` is no pupil's name or number."),
        ("Noah|Lena|Yolanda|Bo", "n", "`n` is no pupil's name or number."),
        ("Noah|Lena|Yolanda|Bo", "Lena y Bo", "`y` is no pupil's name or number."),
        ("章伟|Lisa", "张伟", "`张伟` is no pupil's name or number."),
        ("章伟|Lisa", "李", "`李` is no pupil's name or number."),
        ("Zoë", "zöe", "`zöe` is no pupil's name or number."),
    ] {
        let class: Vec<_> = class.split('|').map(String::from).collect();
        assert_eq!(replies(&class, &[answer.into()]), [reply], "{class:?}");
    }
}

#[test]
fn an_answer_that_fits_two_is_asked_again_until_only_one_of_them_stands() {
    for (first, second, answer) in [
        ("Ana Lopez", "Ana Park", "ana"),
        ("Zoë Hart", "Zoe Adams", "zoe"),
        ("Samuel Price", "Lily Sam", "sam"),
        ("Ben Williams", "Will Smith", "ben will"),
        ("Ana Maria Lopez", "Maria Chen", "ana maria"),
        ("Thomas James", "James Taylor", "t james"),
        ("José", "Joseph", "jos"),
        ("Léa", "Lea", "lea"),
        ("Jean-Luc", "Jean Luc", "jean luc"),
        ("Jean-Luc Roy", "Jean Lucas", "jean luc"),
    ] {
        let line = format!("classroom --rolls 5,4,5,4,5,4 '{first}' '{second}' Zed");
        let screen = output(&line, format!("{answer}\n2\n{answer}\nquit\n"));
        assert_shows(&screen, &format!("`{answer}` fits 2 pupils: 1 {first}, 2 {second}.\n"));
        assert_shows(&screen, &format!("down? 2\nSitting down: {second}\n"));
        assert_shows(&screen, &format!("down? {answer}\nSitting down: {first}\n"));
    }
}

#[test]
fn the_name_of_a_pupil_who_sits_is_not_split_between_two_who_stand() {
    let line = "classroom --rolls 5,4,5,4 'Mia Roth' 'Mia Oke' 'Sam Roth'";
    assert_shows(&output(line, "1\nmia roth\nquit\n"), "Mia Roth is sitting already.");
}

#[test]
fn a_pupil_who_sits_does_not_count_against_one_who_stands() {
    let line = "classroom --rolls 5,4,5,4,5,4 'Ana Lopez' 'Ana Park' 'Ana Roy=rolls:9' Bo";
    let screen = output(line, "lopez\nana\nquit\n");
    assert_shows(&screen, "Who sits down? ana\nSitting down: Ana Park\n");
}
