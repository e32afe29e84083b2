//! The first record, policy and games.

use pig_engine::Heuristic::AlwaysHoldAt;
use pig_engine::{Action, Policy, Record, Rules, Strategy as _};

use crate::support::generate::{position, rules};
use crate::support::policies::{POLICY_V1, below_the_goal};
use crate::support::records::RECORD_V1;

#[test]
fn the_stored_samples_are_read_whole() {
    let record: Record = RECORD_V1.parse().unwrap();
    assert_eq!(record.names(), ["Zoë 山田", " \"Rex\"\n"]);
    assert_eq!((record.start().turn().seat(), record.steps().len()), (1, 9));
    assert_eq!((record.game().scores(), record.game().winner()), (&[30, 11][..], Some(0)));
    assert_eq!(record.to_string(), RECORD_V1);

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

/// The sample holds `hold-at:20`, and was written by a Python script from the documented format.
#[test]
fn the_stored_sample_is_read_and_written_alike() {
    let rules = rules("goal=25");
    let policy = Policy::from_bytes(POLICY_V1, rules).unwrap();
    for game in below_the_goal(rules, 0) {
        assert_eq!(policy.decide(&game) == Action::Hold, game.turn().total() >= 20);
    }
    assert_eq!(Policy::encode(rules, &AlwaysHoldAt(20)).unwrap(), POLICY_V1);
}
