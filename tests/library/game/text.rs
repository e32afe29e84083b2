//! The text of games and events.

use pig_engine::Game;

use crate::support::generate::{played, position, rules};
use crate::support::text::assert_refused;

#[test]
fn games_are_written_in_one_way() {
    let game = position(rules("goal=25 players=3"), &[5, 12, 0], 1, 7);
    assert_eq!(game.to_string(), "classic goal=25 players=3 scores=5,12,0 seat=2 total=7");
    assert_eq!("Players=3 goal=25  TOTAL=7 seat = 2 scores=5, 12, 0\r\n".parse(), Ok(game));
    assert_eq!(played(rules("goal=5"), "1 6 h").to_string(), "classic goal=5 scores=0,6 winner=2");
}

#[test]
fn impossible_games_are_refused() {
    assert_refused::<Game>(&[
        ("classic", "found nothing, expected `scores=`"),
        ("scores=0,0 seat=1", "`total=`"),
        ("scores=0,0 seat=0 total=0", "`seat=0`"),
        ("scores=0,0 seat=3 total=0", "no such seat"),
        ("scores=0,0,0 seat=1 total=0", "each of 2 players"),
        ("scores=0,0,0,0,0,0,0,0,0,0,0 seat=1 total=0", "a score for each seat"),
        ("scores=0,0 seat=1 seat=1 total=0", "only once"),
        ("scores=100,0 seat=2 total=0", "would be over"),
        ("scores=100,0 winner=1 total=0", "no turn"),
        ("scores=99,0 winner=1", "cannot have won"),
        ("scores=100,0 winner=2", "cannot have won"),
        ("scores=100,100 winner=2", "cannot have won"),
        ("press-your-luck scores=8,9 winner=1", "cannot have won"),
        ("goal=0 scores=0,0 seat=1 total=0", "`goal=0`"),
    ]);
}

#[test]
fn an_event_reads_as_one_plain_line() {
    for (text, before, step, line) in [
        ("classic", "5", "4", "Player 1 rolls 4 and has 9 at stake."),
        ("classic", "1 5", "hold", "Player 2 holds, banks 5 and has a score of 5."),
        ("classic", "5", "pass", "Player 1 passes, loses 5 and has a score of 0."),
        ("safe=1", "", "1", "Player 1 safely rolls 1 and has 1 at stake."),
        (".. any6:again", "", "6", "Player 1 rolls 6, has 6 at stake and must roll again."),
        ("any1:bust:+1", "5", "1", "Player 1 rolls 1, loses 5, banks 1 and has a score of 1."),
        (
            "two-dice goal=9",
            "",
            "4+5",
            "Player 1 rolls 4+5, banks 9 and has a score of 9. Player 1 wins.",
        ),
        ("press-your-luck", "2+2", "3+4", "Player 1 rolls 3+4 and loses the game. Player 2 wins."),
    ] {
        let event = played(rules(text), before).apply(step.parse().unwrap()).unwrap();
        assert_eq!(event.to_string(), line);
    }
}
