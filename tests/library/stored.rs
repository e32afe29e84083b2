//! The shapes that `serde` stores, in JSON and in a binary format.

use pig_engine::Heuristic::KeepPace;
use pig_engine::{
    Event, Game, JavaDice, Record, Rules, SeededDice, Simulation, Solver, Tally, Throw,
};
use proptest::prelude::*;
use serde_json::{from_value, json};

use crate::support::dice::faces;
use crate::support::generate::{cases, rules, throw};
use crate::support::records::any_record;
use crate::support::serde::{assert_stored_as, assert_survives, is_refused};

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn games_and_records_survive(record in any_record()) {
        assert_survives(&record);
        assert_survives(record.game());
        assert_survives(&record.game().rules());
        assert_survives(&record.steps().to_vec());
        assert_survives(&record.replay().map(|(_, event)| event).collect::<Vec<_>>());
    }

    #[test]
    fn dice_resume_their_stream(seed: i64, used in 0..20_usize) {
        let mut dice = (SeededDice::new(seed as u64), JavaDice::with_next_int(seed), JavaDice::with_next_double(seed));
        faces(&mut dice.0, 6, used);
        faces(&mut dice.1, 6, used);
        assert_survives(&dice);
        let resumed: SeededDice = from_value(json!(dice.0))?;
        prop_assert_eq!(&faces(resumed, 6, 20)[..], &faces(SeededDice::new(seed as u64), 6, used + 20)[used..]);
    }
}

#[test]
fn hints_reviews_and_the_ends_of_a_turn_are_written() {
    // With one point to go on a coin, a hold wins, and a roll wins 1/2 + 1/2 * 1/3.
    let record: Record = "rules: piglet goal=1\n2 2".parse().unwrap();
    let (start, solution) = (record.start(), Solver::new(record.game().rules()).solve().unwrap());
    let hint = solution.chances(record.game()).unwrap();
    assert_eq!(json!(hint), json!({ "win": 1.0, "roll": hint.roll, "hold": 1.0, "best": "hold" }));

    let review = solution.review(&record).unwrap();
    let (game, cost) = ("piglet goal=1 scores=0,0 seat=1 total=1", review.costs()[0]);
    assert!((cost - 1.0 / 3.0).abs() < 1e-11);
    let decision =
        json!({ "index": 1, "game": game, "played": "roll", "best": "hold", "cost": cost });
    assert_eq!(json!(review), json!({ "decisions": [decision], "costs": [cost, 0.0] }));
    assert!(postcard::to_allocvec(&review).is_ok());

    let end = |effect, banked| json!({ "effect": effect, "banked": banked, "chance": 0.5 });
    assert_eq!(
        json!(start.turn_outcomes(&KeepPace).unwrap()),
        json!([end("bust", 0), end("bank", 1)])
    );

    let alone = |text| (Solver::new(rules(text)).solve().unwrap(), Game::new(rules(text)));
    let (solution, start) = alone("piglet goal=1 players=1");
    let turns = json!({ "value": 2.0, "roll": 2.0, "hold": null, "best": "roll" });
    assert_eq!(json!(solution.advice(&start).unwrap()), turns);
    let (solution, start) = alone("piglet rounds=1 players=1");
    let score = json!({ "value": 0.5, "roll": 0.5, "hold": null, "best": "roll" });
    assert_eq!(json!(solution.advice(&start).unwrap()), score);
}

#[test]
fn an_event_is_written_whole_and_read_without_the_flags_that_are_false() {
    for (text, flag) in [
        ("any2:bust", None),
        ("any2:bust any1:again", Some("forced_roll")),
        ("safe=1", Some("saved")),
    ] {
        let event = Game::new(rules(text)).apply(throw(&[1])).unwrap();
        let mut stored = json!({
            "seat": 0, "step": "1", "effect": { "score": 1 }, "banked": 0, "lost": 0, "score": 0,
            "total": 1, "turn_over": false, "winner": null,
        });
        flag.inspect(|&flag| stored[flag] = json!(true));
        assert_eq!(from_value::<Event>(stored.clone()).unwrap(), event);
        for name in ["forced_roll", "saved"] {
            stored[name] = json!(flag == Some(name));
        }
        assert_stored_as(&stored, event);
    }
}

#[test]
fn tallies_survive_even_when_empty() {
    let simulation = Simulation::new(Rules::CLASSIC, &[&KeepPace, &KeepPace], 100).unwrap();
    assert_survives(&[simulation.run(), simulation.run_batches(0..0)]);
}

#[test]
fn nothing_impossible_is_deserialised() {
    assert!(is_refused::<Rules>(json!("else:bust")));
    assert!(is_refused::<Game>(json!("classic scores=100,0 seat=1 total=0")));
    assert!(is_refused::<Game>(json!({ "scores": [0, 0] })));
    assert!(is_refused::<Throw>(json!("0")));
    assert!(is_refused::<Record>(json!("hold")));
    assert!(is_refused::<JavaDice>(json!("java-int:6de6ecde05")));
    for state in ["0".repeat(64), "1".repeat(63), "1".repeat(65), "g".repeat(64)] {
        assert!(is_refused::<SeededDice>(json!(format!("xoshiro256++:{state}"))));
    }
    for (wins, turns) in [
        (vec![], 0),
        (vec![1; 11], 99),
        (vec![5, 5], 9),
        (vec![0], 1),
        (vec![u64::MAX, 2], u64::MAX),
    ] {
        assert!(is_refused::<Tally>(json!({ "wins": wins, "unfinished": 0, "turns": turns })));
    }
}
