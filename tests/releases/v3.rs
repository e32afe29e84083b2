//! Fixed rounds, last turns and consolations.

use pig_engine::{Game, Record, Turn};

use crate::support::generate::{played, position, rules};
use crate::support::text::game;

#[test]
fn the_stored_samples_are_read_and_written_alike() {
    let expected = [
        Game::at(rules("two-dice rounds=5 players=3"), &[21, 0, 8], Turn::new(1, 9).in_round(2))
            .unwrap(),
        played(rules("rounds=1"), "5 hold 5 hold"),
        played(rules("press-your-luck rounds=3"), "3+4"),
        position(rules("win=last-turn players=3"), &[104, 30, 101], 1, 0),
        played(rules("goal=40 any1:bust:+1"), "6 1"),
        played(rules("weights=2,1,1,1,1,1,1,1,1,1,1,1"), "12"),
    ];
    let lines: Vec<_> = include_str!("../data/v3/games.txt").lines().collect();
    assert_eq!(lines.iter().copied().map(game).collect::<Vec<_>>(), expected);
    assert_eq!(expected.map(|game| game.to_string()), lines[..]);

    let text = include_str!("../data/v3/record.pig");
    let record: Record = text.parse().unwrap();
    assert_eq!((record.game().scores(), record.game().winner()), (&[6, 7][..], Some(1)));
    assert_eq!(record.to_string(), text);
}
