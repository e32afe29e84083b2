//! The loop that plays turns and games between strategies.

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace};
use pig_engine::{Action, DieError, Game, PlayError, Rules, ScriptedDice, SeededDice, StepError};

use crate::generate::{position, rules};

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
