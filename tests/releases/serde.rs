//! What `serde` stored, in all versions.

use pig_engine::Heuristic::{self, AlwaysHoldAt, HoldAt, KeepPace, ScoreBase};
use pig_engine::{Action, BotName, Event, JavaDice, Record, Rules, SeededDice, Step, Tally, Throw};
use serde_json::{Value, from_value, json};

use crate::support::generate::{played, position, rules, throw};
use crate::support::serde::{assert_stored_as, is_refused};

#[test]
fn the_stored_sample_is_read_and_written_alike() {
    let sample: Value = serde_json::from_str(include_str!("../data/v1/serde.json")).unwrap();
    assert_stored_as(&sample["rules"], rules("two-dice goal=40"));
    assert_stored_as(&sample["game"], position(Rules::CLASSIC, &[41, 49], 0, 27));
    assert_stored_as(&sample["actions"], [Action::Roll, Action::Hold]);
    assert_stored_as(&sample["throw"], Throw::new(&[5, 6]).unwrap());
    assert_stored_as(&sample["steps"], [throw(&[5]), Step::Hold, Step::Pass]);
    assert_stored_as(&sample["seeded_dice"], SeededDice::new(0));
    assert_stored_as(
        &sample["java_dice"],
        [JavaDice::with_next_double(0), JavaDice::with_next_int(0)],
    );
    assert_stored_as::<Record>(&sample["record"], "5 hold".parse().unwrap());

    let tally: Tally = from_value(sample["tally"].clone()).unwrap();
    assert_eq!((tally.wins(), tally.unfinished(), tally.mean_turns()), (&[6, 3][..], 1, 25.0));
    assert_stored_as(&sample["tally"], tally);
    let event: Event = from_value(sample["event"].clone()).unwrap();
    assert_eq!(event, played(Rules::CLASSIC, "5").apply(throw(&[4])).unwrap());
}

#[test]
fn strategies_are_stored_by_name_if_the_name_can_be_read() {
    let sample: Value = serde_json::from_str(include_str!("../data/v2/strategies.json")).unwrap();
    assert_stored_as(
        &sample["heuristics"],
        [AlwaysHoldAt(20), HoldAt(1_000_000), KeepPace, ScoreBase],
    );
    assert_stored_as(&sample["names"], [BotName::Optimal, BotName::Heuristic(HoldAt(25))]);
    assert!(is_refused::<Heuristic>(json!("optimal")));
    assert!(is_refused::<BotName>(json!("hold-at:0")));
    assert!(serde_json::to_string(&HoldAt(0)).is_err());
    assert!(serde_json::to_string(&BotName::Heuristic(AlwaysHoldAt(u32::MAX))).is_err());
}

#[test]
fn bots_are_stored_by_name_too() {
    let bots = [BotName::Rolls(4), BotName::Random(50), BotName::Random(30), BotName::Optimal];
    assert_stored_as(&serde_json::from_str(include_str!("../data/v3/bots.json")).unwrap(), bots);
    let sample = serde_json::from_str(include_str!("../data/v4/bots.json")).unwrap();
    assert_stored_as(&sample, [BotName::AlwaysRolls(4)]);
    assert!(serde_json::to_string(&BotName::Random(101)).is_err());
}

#[test]
fn events_with_a_resignation_are_read_and_written_alike_in_postcard() {
    let sample = include_bytes!("../data/v7/events.postcard");
    let record: Record = include_str!("../data/v7/record.pig").parse().unwrap();
    let events: Vec<_> = record.replay().map(|(_, event)| event).collect();
    assert_eq!(postcard::from_bytes::<Vec<Event>>(sample).unwrap(), events);
    assert_eq!(postcard::to_allocvec(&events).unwrap(), sample);
    assert_stored_as(&json!(["resign1", "resign256"]), [Step::Resign(0), Step::Resign(255)]);
}
