//! `press_your_luck`.

use crate::support::process::{assert_shows, output};

fn winners(games: &str) -> Vec<&str> {
    games.lines().filter_map(|line| line.strip_prefix("Player ")?.strip_suffix(" wins!")).collect()
}

#[test]
fn every_way_that_a_duel_ends() {
    for (rolls, answers, last_step, winner) in [
        ("1,1", "", "Player 1 rolls 1+1 = 2, which loses.", 2),
        ("2,2,3,4", "y\n", "Player 1 rolls 3+4 = 7, which loses.", 2),
        ("4,4,6,6", "n\n", "Player 2 rolls 6+6 = 12, which loses.", 1),
        ("4,4,4,5", "n\n", "Player 2 rolls 4+5 = 9, for a total of 9.", 2),
        ("4,4,2,2", "n\nn\n", "Player 2 stops at 4.", 1),
        ("4,4,5,3", "n\nn\n", "Stopping loses, even on a tie. (y/n) n\nPlayer 2 stops at 8.", 1),
        ("4,4,5,3,1,2", "n\ny\n", "for a total of 11.", 2),
    ] {
        let game =
            output(&format!("press_your_luck --opponent human --first 1 --rolls {rolls}"), answers);
        assert_shows(&game, &format!("{last_step}\nPlayer {winner} wins"));
    }
}

#[test]
fn the_tally_runs_over_several_games() {
    let games =
        output("press_your_luck --first 2 --rolls 1,1,3,3,3,4,6,6", "person\ny\nn\nyes\nno\n");
    assert_eq!(winners(&games), ["1", "2", "1"]);
    let tallies: Vec<_> = games.lines().filter(|line| line.starts_with("Player 1: ")).collect();
    let expected = ["1 win, Player 2: 0 wins", "1 win, Player 2: 1 win", "2 wins, Player 2: 1 win"];
    assert_eq!(tallies, expected.map(|tally| format!("Player 1: {tally}")));
}

#[test]
fn the_computer_stops_from_eleven_and_never_when_chasing() {
    let game = |flags, answers| output(&format!("press_your_luck {flags}"), answers);
    assert_shows(&game("--first 2 --rolls 5,6,1,1", "c\n"), "Player 2 stops at 11.");
    assert_shows(
        &game("--opponent computer --first 2 --rolls 5,5,1,2,1,1", ""),
        "Player 2 stops at 13.",
    );
    assert_eq!(
        winners(&game("--opponent computer --first 1 --rolls 6,5,6,5,6,5,6,5,1,2", "y\nn\n")),
        ["2"]
    );
    assert_shows(
        &game("--opponent hold-at:4 --first 2 --rolls 2,2,1,1", ""),
        "Player 2 stops at 4.",
    );
}

#[test]
fn each_game_draws_its_starter_without_using_a_throw() {
    let games = output(
        &format!("press_your_luck --opponent human --rolls {}", ["1"; 40].join(",")),
        "y\n".repeat(19),
    );
    assert_eq!(winners(&games).len(), 20);
    assert!(games.contains("Player 1 starts") && games.contains("Player 2 starts"));
}
