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
    fn a_first_name_and_an_initial_seat_that_pupil_unless_they_fit_another(
        names in btree_map("[abc]{2,3}", "[abc]{1,4}", 1..20),
        last_first: bool,
    ) {
        let written = |(first, last)| match last_first {
            true => format!("{last}, {first}"),
            false => format!("{first} {last}"),
        };
        let class: Vec<_> = names.iter().map(written).collect();
        let answers: Vec<_> = names.iter().map(|(first, last)| format!("{first} {}", &last[..1])).collect();
        for ((answer, name), reply) in answers.iter().zip(&class).zip(replies(&class, &answers)) {
            let (given, initial) = answer.split_once(' ').unwrap();
            let fits = |one: &str, other: &str| one.starts_with(given) && other.starts_with(initial);
            let fitting = names.iter().filter(|(first, last)| fits(first, last) || fits(last, first));
            let count = fitting.count();
            if count == 1 || names[given] == initial {
                prop_assert_eq!(reply, format!("Sitting down: {name}"));
            } else {
                let doubt = format!("`{answer}` fits {count} pupils: ");
                prop_assert!(reply.starts_with(&doubt), "{}", reply);
            }
        }
    }
}

const NOBODY: &str = "Thrown: 1. All who stand lose this round's points.";

/// Each case is a class with `|` between its names, an answer, and the line that follows it.
#[track_caller]
fn assert_replies(cases: &[(&str, &str, &str)]) {
    for &(class, answer, reply) in cases {
        let class: Vec<_> = class.split('|').map(String::from).collect();
        assert_eq!(replies(&class, &[answer.into()]), [reply], "{class:?}");
    }
}

#[test]
fn an_answer_seats_the_pupils_whom_a_teacher_means() {
    assert_replies(&[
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
        ("Al Alba", "a al", "Sitting down: Al Alba"),
        ("Zoë O’Neil", "o'neil", "Sitting down: Zoë O’Neil"),
        ("No|Bo", "1 bo", "Sitting down: No, Bo"),
        ("Noah", "no", NOBODY),
        ("None", "none", NOBODY),
        ("Dan|Daniel", "dan", "Sitting down: Dan"),
        ("Dan|Daniel|Bo", "dan, bo", "Sitting down: Dan, Bo"),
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
        ("Li|丽|李明", "李", "Sitting down: 李明"),
        ("やまだ|李明", "yamada", "Sitting down: やまだ"),
        ("やまだ|李明", "yamada, 李", "Sitting down: やまだ, 李明"),
        ("Иван|Μαρία|احمد", "ив μαρία ا", "Sitting down: Иван, Μαρία, احمد"),
        ("Sam=rolls:9|Samuel", "sam", "Sam follows a plan."),
    ]);
}

#[test]
fn a_name_as_it_is_shown_means_that_pupil_alone() {
    assert_replies(&[
        ("James, Ava|Hill, James", "James, Ava", "Sitting down: James, Ava"),
        ("Rémy, Al|Rémy|Al", "RE\u{301}MY,  al", "Sitting down: Rémy, Al"),
        ("Al and Bo|Al|Bo", "al and bo", "Sitting down: Al and Bo"),
        ("James Thomas|Thomas James", "thomas james", "Sitting down: Thomas James"),
        ("Jean-Luc|Jean Luc", "jean-luc", "Sitting down: Jean-Luc"),
        ("Jean-Luc|Jean Luc", "jean luc", "Sitting down: Jean Luc"),
        ("Léa|Lea", "lea", "Sitting down: Lea"),
    ]);
}

#[test]
fn an_answer_with_a_word_that_fits_nobody_is_asked_again() {
    const SCRIPTS: &str = "章伟|Lisa|김민석|Дима";
    for (class, answer, word) in [
        ("Pupil 13", "1-3", "1-3"),
        ("Pupil 70", "7", "7"),
        ("Ana|Bo", "bo, cy", "cy"),
        ("Noah|Lena|Yolanda|Bo", "n", "n"),
        ("Noah|Lena|Yolanda|Bo", "Lena y Bo", "y"),
        (SCRIPTS, "张伟", "张伟"),
        (SCRIPTS, "李", "李"),
        (SCRIPTS, "김민서", "김민서"),
        (SCRIPTS, "д", "д"),
        ("Émile", "É", "é"),
        ("Zoë", "zöe", "zöe"),
        ("Μαρία", "μαρια", "μαρια"),
    ] {
        assert_replies(&[(class, answer, &format!("`{word}` is no pupil's name or number."))]);
    }
}

#[test]
fn an_answer_that_fits_two_is_asked_again_until_only_one_of_them_stands() {
    for (first, second, answer) in [
        ("Ana Lopez", "Ana Park", "ana"),
        ("Zoë Hart", "Zoe Adams", "zoe"),
        ("Samuel Price", "Lily Sam", "sam"),
        ("José García", "Joseph Smith", "jose"),
        ("DUBOIS Thomas", "THOMAS Léa", "thomas"),
        ("Ben Williams", "Will Smith", "ben will"),
        ("Ana Lopez", "Anabel Park", "ana"),
        ("Ana Maria Lopez", "Maria Chen", "ana maria"),
        ("Thomas James", "James Taylor", "james t"),
        ("Anne-Marie Roy", "Marie Roth", "marie"),
        ("José", "Joseph", "jos"),
        ("Léa", "Lèa", "lea"),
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
fn the_whole_name_of_a_pupil_who_sits_seats_nobody_else() {
    let screen = output("classroom --rolls 5,4,5,4 Kim Kimberly Bo", "1\nkim\nkim, bo\nquit\n");
    assert_eq!(screen.matches("Kim is sitting already.").count(), 2, "{screen}");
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
