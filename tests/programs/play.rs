//! `play`.

use crate::process::{assert_fails, assert_shows, output};

#[test]
fn every_effect_is_worded_for_any_number_of_seats() {
    let rules = "'goal=9 win=reach any1:bust any2:wipe any3:bank'";
    let game = output(
        &format!("play --rules {rules} --rolls 4,3,4,1,6,2,5,4 human hold-at:9 always-hold-at:1"),
        "roll\n",
    );
    let steps: Vec<_> = game
        .lines()
        .filter(|line| line.starts_with("Rolls") || line.starts_with("Holds"))
        .collect();
    let expected = [
        "Rolls 4 and scores 4: 4 at stake.",
        "Rolls 3 and banks 4 points: score 4.",
        "Rolls 4 and scores 4: 4 at stake.",
        "Rolls 1 and loses 4 points: score 0.",
        "Rolls 6 and scores 6: 6 at stake.",
        "Holds and banks 6 points: score 6.",
        "Rolls 2 and loses 4 points: score 0.",
        "Rolls 5 and scores 5: 5 at stake.",
        "Rolls 4 and banks 9 points: score 9.",
    ];
    assert_eq!(steps, expected);
    let scores = "Player 1: 0, Player 2 (hold-at:9): 9, Player 3 (always-hold-at:1): 6";
    assert!(game.ends_with(&format!("Player 2 (hold-at:9) wins. {scores}\n")));
    assert_shows(
        &output("play --rules press-your-luck --rolls 3,4 optimal human", ""),
        "loses the game.\n\nPlayer 2 wins.",
    );
}

#[test]
fn nobody_loses_or_banks_zero_points() {
    let game =
        output("play --rules 'any1:bust any2:wipe any3:bank' --rolls 1,2,3,4 human human", "q\n");
    for face in 1..=3 {
        assert_shows(&game, &format!("Rolls {face} and the turn is over: score 0.\n"));
    }
    let game = output("classic_pig --goal 9 --rolls 1,1,4", "q\n");
    assert_shows(&game, "You rolled: 1\nYou lose your turn.\nYour score is 0\n");
    assert_shows(&game, "rolled: 1\nThe computer loses its turn.\nThe computer's score is 0\n");
}

#[test]
fn the_default_is_a_person_against_keep_pace_in_classic() {
    let game = output("play --seed 1", "h\n".repeat(500));
    assert!(game.starts_with("Rules: classic\n\nPlayer 1 to play."));
    assert_shows(&game, "Player 2 (keep-pace) to play.");
}

#[test]
fn a_game_that_nobody_finishes_is_given_up() {
    assert_fails("play --rules piglet --seed 0 always-hold-at:999", "", "unfinished");
}

#[test]
fn rules_that_cannot_be_solved_are_reported_before_play() {
    for (line, cause) in [
        ("play --rules goal=5000 human optimal", "too large"),
        ("play --hints human human human human", "too large"),
        ("two_dice_pig --goal 5000 --hints", "too large"),
        ("two_dice_pig --goal 5000 --opponent optimal", "too large"),
    ] {
        assert_eq!(assert_fails(line, "", cause), "");
    }
}

#[test]
fn hints_and_optimal_seats_work_alone_and_with_three() {
    // From a score of 1 it takes 2 turns, and from 0 it takes 4.
    let alone = output("play --rules 'piglet goal=2' --hints --rolls 2 human", "q\n");
    assert_shows(&alone, "you need 3.00 turns on average by rolling and 3.00 by holding.");
    let three = output("play --rules goal=5 --hints --rolls 1,1,5 optimal optimal human", "h\n");
    assert_shows(&three, "Hint: hold. With perfect play you win ");
    assert_shows(&three, " and 100.00% by holding.");
}
