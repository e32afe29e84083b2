//! The count of a turn's throws, which the loop of play and records keep.

use std::collections::HashSet;

use pig_engine::{Action, Bot, BotFn, Game, Record, Rules, ScriptedDice, SeededDice, Solver, Step};
use proptest::prelude::{prop_assert_eq, proptest};

use crate::analysis::BOUND;
use crate::bots::named;
use crate::generate::{any_play, cases, position, rules};
use crate::records::any_record;
use crate::reference::assert_near;

#[test]
fn a_mixed_table_is_played_resumed_and_graded_with_no_throw_counted() {
    let rules = rules("goal=20 players=4");
    let timid = |game: &Game| if game.turn().total() > 5 { Action::Hold } else { Action::Roll };
    let [counter, expert, random] = ["rolls:4", "expert", "random"].map(|name| named(name, rules));
    let seats: [&dyn Bot; 4] = [&counter, &expert, &random, &timid];
    let (mut record, mut coin) = (Record::new(rules, 0).unwrap(), SeededDice::new(1));

    // The dice fail after three throws, whose total one throw could have made.
    let mut dice = ScriptedDice::new([2, 2, 2]);
    assert!(record.play_bot_turn(seats[0], &mut dice, &mut coin, drop).is_err());
    let mut record: Record = record.to_string().parse().unwrap();
    assert_eq!((record.throws(), record.game().fewest_throws()), (3, 1));

    let lineup = Solver::new(rules).lineup(&seats).unwrap();
    let after = |total| lineup.seat_chances(&position(rules, &[total, 0, 0, 0], 1, 0)).unwrap()[0];
    let after_one_more = [0, 8, 9, 10, 11, 12].map(after).iter().sum::<f64>() / 6.0;
    let graded = lineup.after_throws(record.throws()).seat_chances(record.game()).unwrap();
    assert_near(graded[0], after_one_more, BOUND);

    record.play_bot_turn(seats[0], &mut ScriptedDice::new([3, 6]), &mut coin, drop).unwrap();
    assert_eq!(record.game().scores(), [9, 0, 0, 0]);

    // Turn by turn, a record has the steps of the whole game.
    let (mut game, mut steps) = (*record.game(), record.steps().to_vec());
    let mut dice = SeededDice::new(2);
    game.play_bots(&seats, &mut dice.clone(), &mut coin.clone(), |event| steps.push(event.step))
        .unwrap();
    while record.game().winner().is_none() {
        record
            .play_bot_turn(seats[record.game().turn().seat()], &mut dice, &mut coin, drop)
            .unwrap();
    }
    assert_eq!((record.game(), record.steps()), (&game, &steps[..]));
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
fn a_seed_gives_the_same_faces_whoever_plays() {
    let faces = |name| {
        let (bot, mut faces) = (named(name, Rules::CLASSIC), Vec::new());
        let (mut dice, mut coin) = (SeededDice::new(1), SeededDice::new(2));
        let note = |event: pig_engine::Event| faces.push(event.step);
        Game::new(Rules::CLASSIC).play_bots(&[&bot, &bot], &mut dice, &mut coin, note).unwrap();
        faces.into_iter().filter(|&step| step != Step::Hold).take(25).collect::<Vec<_>>()
    };
    assert_eq!(faces("random"), faces("rolls:3"));
}

#[test]
fn without_a_count_the_fewest_throws_are_assumed() {
    for (text, total, throws) in [
        ("classic", 0, 0),
        ("classic", 1, 1),
        ("classic", 24, 4),
        ("classic", 25, 5),
        ("classic", 6001, 1001),
        ("classic", u32::MAX, u32::MAX.div_ceil(6)),
        // No one throw scores 13 here, and 24 is 20 + 1 + 1 + 1 + 1.
        ("big-pig", 13, 2),
        ("pass-the-pigs", 24, 5),
        // After 6+6 a roll would be forced.
        ("two-dice .. doubles:again", 12, 2),
    ] {
        assert_eq!(position(rules(text), &[0, 0], 0, total).fewest_throws(), throws, "{text}");
    }
    let (mut game, mut none) = (position(Rules::CLASSIC, &[0, 0], 0, 24), ScriptedDice::new([]));
    let four = BotFn::new(4, |_, throws| f64::from(throws == 4));
    game.play_bot_turn(&four, &mut none.clone(), &mut none, drop).unwrap();
    assert_eq!(game.scores(), [24, 0]);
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

    #[test]
    fn the_fewest_throws_are_those_of_a_breadth_first_search((start, _) in any_play()) {
        let (mut seen, mut reached) = (HashSet::from([start]), vec![start]);
        for throws in 0..12 {
            let mut onward = Vec::new();
            // A sample keeps it quick.
            for game in reached.iter().step_by(1 + reached.len() / 8) {
                prop_assert_eq!(game.fewest_throws(), throws, "{}", game);
            }
            for game in reached {
                for (throw, _) in start.rules().throws() {
                    let mut next = game;
                    let goes_on = !next.apply(Step::Throw(throw))?.turn_over;
                    if goes_on && next.turn().total() <= 127 && seen.insert(next) {
                        onward.push(next);
                    }
                }
            }
            reached = onward;
        }
    }
}
