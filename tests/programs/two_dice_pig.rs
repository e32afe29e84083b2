//! `two_dice_pig`.

use std::collections::HashSet;

use crate::support::process::{assert_shows, output};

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
fn the_rules_stand_in_a_frame_and_the_player_is_greeted() {
    for flags in ["--goal 1000000", "--gentle"] {
        let game =
            output(&format!("two_dice_pig {flags} --first human --rolls 6,6,6,6"), "Mary\nq\n");
        let frame: Vec<_> = game.lines().take_while(|line| !line.is_empty()).collect();
        let [top, rules @ .., bottom] = &frame[..] else { panic!("{game}") };
        assert!(
            top == bottom && top.starts_with("+--") && top.len() <= 80 && rules.len() == 4,
            "{game}"
        );
        assert!(rules.iter().all(|line| line.len() == top.len() && line.ends_with(" |")), "{game}");
        assert_shows(&game, "Mary\nHello, Mary");
    }
}

#[test]
fn the_coin_shows_the_side_of_whoever_starts() {
    for seed in 0..8 {
        let game = output(&format!("two_dice_pig --goal 1 --seed {seed}"), "Mary\n");
        let side = if game.contains("Mary is going to start") { "heads" } else { "tails" };
        let computer = computer_name(&game);
        assert_shows(
            &game,
            &format!("heads for Mary, tails for {computer}.\nThe coin shows {side}.\n"),
        );
    }
}

#[test]
fn both_scores_are_given_as_each_turn_starts() {
    let game = output("two_dice_pig --first human --rolls 3,3,6,6,4,4,2,2", "Mary\ny\nq\n");
    let computer = computer_name(&game);
    for (own, other, mover) in [(0, 0, "Mary"), (6, 0, computer), (6, 20, "Mary")] {
        assert_shows(
            &game,
            &format!("Mary has {own}, and {computer} has {other}.\n\n{mover}'s turn:"),
        );
    }
    assert_eq!(game.matches("Mary has").count(), 3);
}

#[test]
fn in_a_gentle_game_only_two_ones_are_a_risk() {
    let line = "two_dice_pig --gentle --first human --rolls 6,6,1,2,1,2,5,5";
    let game = output(line, "Mary\nq\n");
    assert_shows(&game, "You have 22 points, which only two 1s can take. Do you want to hand over");
    assert!(!game.contains("at stake"));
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

#[test]
fn no_opponent_evades_the_gentle_minimum() {
    let line =
        "two_dice_pig --gentle --first computer --opponent hold-at:4 --rolls 2,2,6,6,2,3,6,6,6,6";
    assert_shows(&output(line, "Mary\nq\n"), "hands over the dice with 21 points.");
}
