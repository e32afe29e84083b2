//! `classic_pig`.

use crate::support::process::{assert_shows, output};

const WIN: &str = include_str!("../data/classic-win.txt");

const LOSS: &str = include_str!("../data/classic-loss.txt");

#[test]
fn both_transcripts_come_out_to_the_letter() {
    assert_eq!(output("classic_pig", "25\n0\nr\nr\nr\nr\nr\nr\nr\ns\n"), WIN);
    assert_eq!(output("classic_pig", "25\n0\ns\n"), LOSS);
}

#[test]
fn flags_skip_their_questions() {
    let unasked: Vec<_> =
        LOSS.lines().filter(|line| !line.starts_with("How") && !line.contains("seed")).collect();
    for flags in ["--seed 0", "--rolls 5,2,4,4,4,2,3,6"] {
        assert_eq!(
            output(&format!("classic_pig --goal 25 {flags}"), "s\n").lines().collect::<Vec<_>>(),
            unasked
        );
    }
}

#[test]
fn the_largest_seed_is_javas_and_a_negative_one_is_unpredictable() {
    let largest = output("classic_pig --goal 100", "9223372036854775807\nr\nq\n");
    assert_shows(&largest, "You rolled: 2\n");
    assert_shows(
        &largest,
        "turn.\nThe computer rolled: 4\nThe computer rolled: 3\nThe computer rolled: 5\n",
    );
    let unseeded = || output("classic_pig --goal 200 --seed -1", "s\n".repeat(1000));
    assert_ne!(unseeded(), unseeded());
}

#[test]
fn a_bust_says_what_was_lost_and_offers_no_hold() {
    let game = output("classic_pig --goal 6 --rolls 4,1,5,1,6", "r\ns\n");
    assert_shows(&game, "You rolled: 1\nYou lose your turn and its 4 points.\nYour score is 0\n");
    assert_shows(
        &game,
        "rolled: 1\nThe computer loses its turn and its 5 points.\nThe computer's score is 0\n",
    );
    assert!(game.ends_with("Your score is 6\nYOU WIN!\n"));
}

#[test]
fn the_computer_rolls_to_twenty_unless_it_is_told_otherwise() {
    let line = "classic_pig --goal 5 --rolls 1,6,6,6,2";
    assert_shows(&output(line, ""), "The computer's score is 20\nTHE COMPUTER WINS\n");
    assert_shows(
        &output(&format!("{line} --opponent optimal"), ""),
        "The computer's score is 6\nTHE COMPUTER WINS\n",
    );
}

#[test]
fn hints_give_the_exact_chances_before_the_question() {
    // The computer banks 24 and 25, and you 21 and 20.
    let rolls = "5,5,5,6,6,6,6,6,5,5,5,5,5,5,4,5,6,6,6,6,3,6";
    let game = output(
        &format!("classic_pig --goal 100 --hints --rolls {rolls}"),
        "r\nr\nr\ns\nr\nr\nr\ns\nr\nr\nr\nr\nq\n",
    );
    assert!(game.ends_with(
        "win 65.56% by rolling and 65.54% by holding.\nEnter 'r' to roll again, 's' to stop: q\n"
    ));
    assert_eq!(game.matches("Hint:").count(), game.matches("Enter 'r'").count());
}

#[test]
fn enter_gives_a_goal_of_100_and_unpredictable_dice() {
    let stops = "s\n".repeat(1000);
    let play = |answers: &str| output("classic_pig", format!("{answers}{stops}"));
    // The computer rolls until it can win: on from 99, and not from 100.
    for (last, score) in [("3,2", 101), ("4", 100)] {
        let line =
            format!("classic_pig --opponent hold-at:999 --rolls 1,{}{last}", "6,".repeat(16));
        assert_shows(&output(&line, " \r\n"), &format!("is {score}\nTHE COMPUTER WINS"));
    }
    let [first, second] = ["\n\n"; 2].map(play);
    assert!(first != second && !first.contains("Please"), "{first}");
    let retried = play("x\n\nx\n\n");
    assert_shows(&retried, "press Enter for 100.\nHow many");
    assert_shows(&retried, "press Enter for unpredictable dice.\nEnter a value");
}
