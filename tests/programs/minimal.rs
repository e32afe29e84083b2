//! `minimal`, whose dice are unpredictable.

use pig_engine::Record;

use crate::support::process::{assert_shows, output, run};

#[test]
fn the_steps_on_the_screen_replay_to_the_result_on_the_screen() {
    let screen = output("minimal", "what?\nr\nh\n".repeat(5000));
    let steps: Vec<_> = screen.lines().filter_map(|line| Some(line.split_once(": ")?.1)).collect();
    let record: Record = steps.join(" ").parse().unwrap();
    let (scores, winner) = (record.game().scores(), record.game().winner().unwrap());
    let name = ["You", "The computer"][winner];
    let ending = format!("You have {}, the computer {}.\n\n{name} won.\n", scores[0], scores[1]);
    assert!(screen.ends_with(&ending), "{screen}");
}

#[test]
fn missing_input_is_an_error() {
    // Very rarely, all of a person's turns start with a 1 and nothing is asked.
    let failed = (0..3).map(|_| run("minimal", "")).find(|run| run.code == Some(1));
    assert_shows(&failed.unwrap().errors, "input ended");
}
