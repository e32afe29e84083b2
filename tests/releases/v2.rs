//! House rules, and a record with starting scores.

use pig_engine::{Game, Record, Rules, Step, Turn};

use crate::support::generate::{played, position, rules, throw};
use crate::support::text::assert_refused;

#[test]
fn the_stored_samples_are_read_and_written_alike() {
    let forced = "two-dice .. all2:+7:again all3:x2:again doubles:again";
    let expected = [
        position(rules("win=round players=3"), &[104, 80, 50], 1, 7),
        played(rules("win=round"), &format!("{0} 2 hold {0} 2 hold", ["6"; 17].join(" "))),
        position(Rules::TWO_DICE_GENTLE.to_builder().open(20).build().unwrap(), &[0, 31], 0, 12),
        Game::at(rules(forced), &[5, 9], Turn::new(1, 8).with_forced_roll()).unwrap(),
        played(rules("points=0,1,2,3,4,9 weights=2,1,1,1,1,3"), "6"),
        position(Rules::PASS_THE_PIGS.to_builder().goal(50).build().unwrap(), &[20, 41], 0, 0),
    ];
    let lines: Vec<_> = include_str!("../data/v2/games.txt").lines().collect();
    assert_eq!(lines.iter().map(|line| line.parse().unwrap()).collect::<Vec<Game>>(), expected);
    assert_eq!(expected.map(|game| game.to_string()), lines[..]);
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
