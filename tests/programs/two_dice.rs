//! `two_dice_pig`.

use std::collections::HashSet;

use crate::process::{assert_shows, output};

fn computer_name(game: &str) -> &str {
    game.split("my name is ").nth(1).and_then(|rest| rest.split('.').next()).unwrap()
}

/// Each throw as "mover dice1 dice2 points".
fn throws(game: &str) -> Vec<String> {
    let throw = |block: &str| {
        let (mover, rest) = block.split_once("'s turn:\n")?;
        let field = |key| rest.lines().find_map(|line| line.strip_prefix(key));
        let mover = if mover == "Mary" { "person" } else { "computer" };
        Some([mover, field("dice1 : ")?, field("dice2 : ")?, field("points : ")?].join(" "))
    };
    game.split("\n\n").filter_map(throw).collect()
}

#[test]
fn both_gentle_games_come_out_throw_by_throw() {
    let known = include_str!("../data/two-dice-gentle.txt").lines();
    let known: Vec<_> = known.filter(|line| line.starts_with(char::is_alphabetic)).collect();
    let faces: Vec<_> = known.iter().flat_map(|line| line.split(' ').skip(1).take(2)).collect();
    let line =
        format!("two_dice_pig --gentle --goal 40 --first computer --rolls {}", faces.join(","));
    let games = output(&line, "Mary\nn\nn\ny\nMary\nn\nn\nn\nn\n");
    assert_eq!(throws(&games), known);

    let (first, second) = games.split_once("Is there another player?").unwrap();
    assert_shows(
        first,
        &format!("Mary points: 0\n{0} points: 43\n{0} won the game\n", computer_name(first)),
    );
    assert_shows(
        second,
        &format!("Mary points: 42\n{} points: 28\nMary won the game\n", computer_name(second)),
    );
    assert_shows(second, "the first to reach 40 points");
    assert_shows(
        first,
        "dice2 : 1\nSorry Mary your turn is over, but you keep your points\npoints : 0\n",
    );
    assert!(!games.contains("Please") && !games.contains("lost the points"));
}

#[test]
fn default_play_forfeits_hands_over_and_wins_at_once() {
    let rolls = "3,3, 6,6,4,4, 4,5,4,1, 1,1, 1,1, 2,1, 6,6,6,6,3,3".replace(' ', "");
    let game = output(
        &format!("two_dice_pig --goal 30 --first human --rolls {rolls}"),
        "Mary\ny\nn\nn\nn\n",
    );
    let computer = computer_name(&game);
    assert_shows(&game, "Mary is going to start the game\n");
    assert_shows(
        &game,
        "Mary's turn:\nPoints : 0\ndice1 : 3\ndice2 : 3\npoints : 6\nYou have 6 points at stake.",
    );
    assert_shows(&game, &format!("points : 20\n{computer} hands over the dice with 20 points.\n"));
    assert_shows(
        &game,
        "Mary's turn:\nPoints : 15\ndice1 : 4\ndice2 : 1\nSorry Mary you lost the points for this turn\npoints : 6\n",
    );
    assert_shows(
        &game,
        "Points : 6\ndice1 : 1\ndice2 : 1\nSorry Mary you lost all your points\npoints : 0\n",
    );
    assert_shows(
        &game,
        &format!("points : 30\n\nMary points: 30\n{computer} points: 0\nMary won the game\n"),
    );
    assert!(!game.contains("Press Enter"));
}

#[test]
fn the_seed_decides_name_coin_and_dice() {
    let game = |seed: u32| output(&format!("two_dice_pig --goal 1 --seed {seed}"), "Mary\n");
    let games: Vec<_> = (0..60).map(game).collect();
    assert_eq!(games[7], game(7));
    assert_eq!(games.iter().map(|game| computer_name(game)).collect::<HashSet<_>>().len(), 10);
    assert!(
        (15..45)
            .contains(&games.iter().filter(|game| game.contains("Mary is going to start")).count())
    );
}

#[test]
fn the_opponent_can_be_chosen() {
    let game = output(
        "two_dice_pig --first computer --opponent hold-at:4 --hints --rolls 2,2,3,3",
        "Mary\nq\n",
    );
    assert_shows(&game, "hands over the dice with 4 points.");
    assert_shows(&game, "points : 6\nHint: roll.");
}
