//! The loop that plays turns and games, with its coin and its count of a turn's throws.

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace};
use pig_engine::{
    Action, Bot, BotFn, DieError, Game, PlayError, Record, Rules, ScriptedDice, SeededDice, Solver,
    Step, StepError,
};

use crate::support::bots::named;
use crate::support::figures::{BOUND, assert_near};
use crate::support::generate::{position, rules};

#[test]
fn each_seat_follows_its_own_strategy_and_every_event_is_handed_over() {
    let mut game = Game::new(rules("goal=12"));
    let mut steps = Vec::new();
    let mut dice = ScriptedDice::new([5, 6, 1, 2, 3, 4, 6, 4]);
    let winner = game
        .play(&[&HoldAt(5), &HoldAt(10)], &mut dice, |event| steps.push(event.step.to_string()));
    assert_eq!(steps.join(" "), "5 hold 6 1 2 3 hold 4 6 hold 4 hold");
    assert_eq!((winner, game.scores()), (Ok(0), &[14, 10][..]));
}

#[test]
fn a_strategy_is_asked_only_when_it_has_a_choice() {
    let strict = |game: &Game| {
        assert_eq!(game.actions(), [Action::Roll, Action::Hold]);
        Action::Hold
    };
    let mut game = Game::new(Rules::CLASSIC);
    assert!(game.play(&[&strict, &strict], &mut SeededDice::new(0), drop).is_ok());
    let again = game.play_turn(&strict, &mut SeededDice::new(0), drop);
    assert_eq!(again, Err(PlayError::Step(StepError::GameOver)));
}

#[test]
fn a_game_that_nobody_finishes_is_given_up() {
    let never = AlwaysHoldAt(1_000_000);
    let mut turns = 0;
    let result =
        Game::new(Rules::CLASSIC).play(&[&never, &never], &mut SeededDice::new(0), |event| {
            turns += u32::from(event.turn_over);
        });
    assert_eq!((result, turns), (Err(PlayError::Unfinished), 22_000));
}

#[test]
fn an_endless_turn_is_given_up() {
    let mut game = Game::new(Rules::CLASSIC);
    let mut sixes = ScriptedDice::new(std::iter::repeat(6));
    assert_eq!(
        game.play_turn(&|_: &Game| Action::Roll, &mut sixes, drop),
        Err(PlayError::Unfinished)
    );
    assert_eq!(game.turn().total(), 6_000_000);
}

#[test]
#[ignore = "it works at the limits"]
fn a_game_of_very_long_turns_is_given_up() {
    // Each turn is within its limit: 499,999 sixes and a bust.
    let faces = (1..).map(|count: u32| if count % 500_000 == 0 { 1 } else { 6 });
    let (never, mut steps) = (AlwaysHoldAt(u32::MAX), 0);
    let result =
        Game::new(Rules::CLASSIC)
            .play(&[&never, &never], &mut ScriptedDice::new(faces), |_| steps += 1);
    assert_eq!((result, steps), (Err(PlayError::Unfinished), 200_000_000));
}

#[test]
fn failing_dice_leave_the_game_after_its_last_step() {
    let mut game = Game::new(Rules::CLASSIC);
    let result = game.play_turn(&HoldAt(20), &mut ScriptedDice::new([3, 4]), drop);
    assert_eq!(result, Err(StepError::Die(DieError::Exhausted).into()));
    assert_eq!(game, position(Rules::CLASSIC, &[0, 0], 0, 7));
}

#[test]
fn every_seat_needs_one_strategy() {
    let result = Game::new(Rules::CLASSIC).play(&[&KeepPace], &mut SeededDice::new(0), drop);
    assert!(matches!(result, Err(PlayError::Seats { players: 2, found: 1, .. })));
}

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

#[test]
fn a_coin_is_tossed_only_in_doubt_and_is_exact() {
    let game = position(Rules::CLASSIC, &[0, 0], 0, 5);
    let ask = |hold: f64, faces: &[u8]| {
        game.ask_bot(&BotFn::new(0, |_, _| hold), 1, &mut ScriptedDice::new(faces.to_vec()))
    };
    assert_eq!([ask(0.0, &[]), ask(1.0, &[])], [Ok(Action::Roll), Ok(Action::Hold)]);
    assert_eq!((1..=100).filter(|&face| ask(0.25, &[face]) == Ok(Action::Hold)).count(), 25);
    assert_eq!(
        [ask(0.125, &[13, 50]), ask(0.125, &[13, 51])],
        [Ok(Action::Hold), Ok(Action::Roll)]
    );
    assert!(matches!(
        [ask(0.5, &[]), ask(0.5, &[101])],
        [Err(PlayError::Step(_)), Err(PlayError::Step(_))]
    ));

    let blind = BotFn::new(2, |_, throws| f64::from(throws == 2));
    assert_eq!(game.ask_bot(&blind, 9, &mut ScriptedDice::new([])), Ok(Action::Hold));
}
