//! Starting a record, adding steps to it and taking them back.

use pig_engine::{
    Action, DieError, Heuristic, PlayError, Record, RecordError, Rules, ScriptedDice, Solver,
    StepError,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::bots::named;
use crate::support::generate::{cases, rules, throw};
use crate::support::records::{any_record, read};
use crate::support::text::game;

proptest! {
    #![proptest_config(cases(256))]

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

    #[test]
    fn a_record_of_the_smaller_table_holds_the_present_turn_and_can_be_saved(record in any_record(), leaver: Index) {
        let seat = leaver.index(record.game().scores().len());
        let Ok(expected) = record.game().without(seat) else {
            prop_assert!(matches!(record.without(seat), Err(RecordError::Position(_))));
            return Ok(());
        };
        let smaller = record.without(seat)?;
        let kept = if seat == record.game().turn().seat() { 0 } else { record.throws() as usize };
        prop_assert_eq!((smaller.game(), smaller.throws() as usize), (&expected, kept));
        prop_assert_eq!(smaller.steps(), &record.steps()[record.steps().len() - kept..]);
        let others = record.names().iter().enumerate().filter(|name| name.0 != seat);
        prop_assert!(smaller.names().iter().eq(others.map(|name| name.1)));
        let saved: Record = smaller.to_string().parse()?;
        prop_assert_eq!((&saved, saved.warnings().count()), (&smaller, 0));
    }
}

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn a_record_knows_its_throws_after_a_load_and_after_each_undo(record in any_record()) {
        let mut record: Record = record.to_string().parse()?;
        let events: Vec<_> = record.replay().map(|(_, event)| event).collect();
        for length in (0..=events.len()).rev() {
            let of_turn = events[..length].iter().rev().take_while(|event| !event.turn_over);
            prop_assert_eq!(record.throws() as usize, of_turn.count());
            record.undo();
        }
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
fn a_record_asks_a_bot_with_its_own_count() {
    let (bot, mut coin) = (named("rolls:3", Rules::CLASSIC), ScriptedDice::new([]));
    for (steps, action) in [("", Action::Roll), ("6 6", Action::Roll), ("2 2 2", Action::Hold)] {
        let record: Record = format!("rules: classic\n{steps}").parse().unwrap();
        assert_eq!(record.ask_bot(&bot, &mut coin), Ok(action), "{steps}");
    }
}

#[test]
fn a_record_can_start_at_any_turn_but_not_within_one() {
    let start = game("rounds=5 scores=21,8 seat=2 total=0 round=3");
    let record = Record::starting(start).unwrap();
    assert_eq!((record.game(), record.to_string().parse()), (&start, Ok(record.clone())));
    for text in ["scores=21,8 seat=2 total=4", "scores=100,8 winner=1"] {
        assert_eq!(Record::starting(game(text)), Err(RecordError::NotAtStartOfTurn));
    }
}

#[test]
fn a_start_that_costs_a_seat_a_turn_is_refused_or_named() {
    for text in ["win=round", "rounds=2"] {
        let error = Record::new(rules(text), 1).unwrap_err();
        assert!(
            error == RecordError::UnfairStart
                && error.to_string().contains("seat the starter first")
        );
        assert!(Record::at(rules(text), &[0, 0], 1).is_ok());
    }
    assert!(Record::new(rules("win=last-turn"), 1).is_ok());
    // With points, or in a later round, the first seat is taken to have played.
    for (start, warnings) in [("scores: 0,3", 1), ("scores: 3,0", 0), ("round: 2", 0)] {
        let record: Record = format!("rules: rounds=3\n{start}\nfirst: 2\n5 hold").parse().unwrap();
        assert_eq!(record.warnings().count(), warnings, "{start}");
    }
    let typed = "rules: rounds=2\nfirst: 2\n5 hold\n4 hold\n3 hold";
    assert_eq!(typed.parse::<Record>().unwrap().game().winner(), Some(1));
    let message = format!("{typed}\n6 hold").parse::<Record>().unwrap_err().to_string();
    assert!(message.starts_with("line 6: ") && message.contains("leave out `first:`"), "{message}");
}
