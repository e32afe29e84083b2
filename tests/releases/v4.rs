//! `safe=N` and `twiceN`.

use pig_engine::{Game, Record};

use crate::support::generate::{played, rules};

#[test]
fn the_stored_samples_are_read_and_written_alike() {
    let expected = [
        Game::new(rules("safe=2")),
        played(rules("safe=2"), "1"),
        played(rules(".. twice6:wipe"), "6"),
        played(rules("rounds=3 safe=3 .. twice6:x2:again"), "6 6"),
    ];
    let lines: Vec<_> = include_str!("../data/v4/games.txt").lines().collect();
    assert_eq!(lines.iter().map(|line| line.parse().unwrap()).collect::<Vec<Game>>(), expected);
    assert_eq!(expected.map(|game| game.to_string()), lines[..]);

    let text = include_str!("../data/v4/record.pig");
    let record: Record = text.parse().unwrap();
    assert_eq!((record.game().scores(), record.to_string()), (&[0, 17][..], text.into()));
}
