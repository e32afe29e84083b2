//! Shared dice. The figures come from a separate enumeration.

use pig_engine::{
    BotFn, Game, PositionError, ScriptedDice, SeededDice, SharedGame, SharedGameError, Step,
    StepError,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::bots::named;
use crate::support::figures::assert_near;
use crate::support::generate::{cases, house_rules, rules};

type ScoresAndLeaders = ([u32; 2], Vec<usize>);

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn each_players_game_is_what_that_player_alone_would_have_had(
        rules in house_rules(30, Just(1)).prop_filter("fixed rounds", |rules| rules.rounds().is_some()),
        players in 1..6_usize,
        moves in vec(proptest::option::of(any::<Index>()), 80),
        seed: u64,
    ) {
        let (mut class, mut dice) = (SharedGame::new(rules, players)?, SeededDice::new(seed));
        let mut alone = vec![Game::new(rules); players];
        for sitter in moves.iter().map(|sitter| sitter.map(|sitter| sitter.index(players))) {
            let round = alone.iter().filter(|game| game.winner().is_none()).filter_map(Game::round).min();
            let stands = |game: &Game| game.winner().is_none() && game.round() == round;
            let standing: Vec<_> = (0..players).filter(|&player| stands(&alone[player])).collect();
            prop_assert_eq!((class.round(), class.standing()), (round, &standing[..]));

            let before = class.clone();
            let is_legal = sitter.map_or(round.is_some(), |player| stands(&alone[player]) && alone[player].can_hold());
            let made = match sitter {
                Some(player) => class.sit(player).map(|_| (vec![player], Step::Hold)),
                None => class.roll(&mut dice).map(|event| (standing, event.step)),
            };
            prop_assert_eq!(made.is_ok(), is_legal);
            match made {
                Ok((movers, step)) => movers.into_iter().try_for_each(|player| alone[player].apply(step).map(drop))?,
                Err(_) => prop_assert_eq!(&class, &before),
            }
            prop_assert_eq!(class.games(), &alone[..]);
        }
    }
}

#[test]
fn a_game_can_start_from_given_scores_in_a_given_round() {
    let skunk = rules("two-dice rounds=3");
    let mut class = SharedGame::at(skunk, &[7, 20], 3).unwrap();
    class.roll(&mut ScriptedDice::new([6, 6])).unwrap();
    assert_eq!([0, 1].map(|player| class.sit(player).unwrap().score), [19, 32]);
    assert_eq!(class.round(), None);
    for round in [0, 4] {
        assert_eq!(SharedGame::at(skunk, &[0], round), Err(PositionError::Round.into()));
    }
    assert_eq!(SharedGame::at(skunk, &[], 1), Err(SharedGameError::Players));
}

#[test]
fn the_leaders_are_all_who_have_the_highest_score() {
    for (scores, leaders) in
        [(&[4, 2, 9][..], &[2][..]), (&[3, 7, 0, 7], &[1, 3]), (&[0, 0], &[0, 1])]
    {
        assert_eq!(SharedGame::at(rules("rounds=5"), scores, 2).unwrap().leaders(), leaders);
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn plans_win_and_share_as_often_as_an_enumeration_says() {
    const GAMES: u32 = 200_000;
    for (text, names, scores, wins, shared, zeros) in [
        (
            "two-dice rounds=5",
            ["rolls:3", "hold-at:20"],
            [35.613013259, 35.857257438],
            [0.173413960, 0.150789636],
            0.675796404,
            [0.221386398, 0.214835400],
        ),
        (
            "rounds=5 safe=2 any2:bust",
            ["rolls:4", "hold-at:20"],
            [50.694444444, 54.488072059],
            [0.384052245, 0.590617992],
            0.025329764,
            [0.002663489, 0.030718610],
        ),
    ] {
        let start = SharedGame::new(rules(text), 2).unwrap();
        let bots = names.map(|name| named(name, start.rules()));
        let (mut dice, mut coin) = (SeededDice::new(1), ScriptedDice::new([]));
        let mut play = |_| {
            let mut class = start.clone();
            while class.round().is_some() {
                class.roll(&mut dice).unwrap();
                class.ask_bots(|player| Some(&bots[player]), &mut coin).unwrap();
            }
            ([0, 1].map(|player| class.games()[player].own_score()), class.leaders())
        };
        let results: Vec<_> = (0..GAMES).map(&mut play).collect();
        let mean = |of: &dyn Fn(&ScoresAndLeaders) -> f64| {
            results.iter().map(of).sum::<f64>() / f64::from(GAMES)
        };
        // Each tolerance is over four standard errors.
        assert_near(mean(&|(_, leaders)| f64::from(leaders.len() == 2)), shared, 0.005);
        for player in 0..2 {
            assert_near(mean(&|(scores, _)| scores[player].into()), scores[player], 0.3);
            assert_near(mean(&|(_, leaders)| f64::from(*leaders == [player])), wins[player], 0.005);
            assert_near(mean(&|(scores, _)| f64::from(scores[player] == 0)), zeros[player], 0.005);
        }
    }
}

#[test]
fn what_is_refused_changes_nothing() {
    let new = |text, players| SharedGame::new(rules(text), players);
    assert_eq!(new("classic", 2), Err(SharedGameError::NeedsFixedRounds));
    assert_eq!(
        [new("rounds=1", 0), new("rounds=1", 1001)],
        [const { Err(SharedGameError::Players) }; 2]
    );
    assert!(matches!(new("rounds=1 any1:lose", 2), Err(SharedGameError::Rules(_))));

    let mut class = new("rounds=1 players=3", 1000).unwrap();
    assert_eq!(class.sit(0), Err(StepError::NothingToHold.into()));
    class.roll(&mut ScriptedDice::new([5])).unwrap();
    let before = class.clone();
    assert_eq!(class.sit(1000), Err(SharedGameError::NotStanding));
    assert!(class.roll(&mut ScriptedDice::new([7])).is_err());
    // The first bot holds, and the second needs a coin that fails.
    let bots = [1.0, 0.5].map(|hold| BotFn::new(0, move |_, _| hold));
    assert!(class.ask_bots(|player| bots.get(player), &mut ScriptedDice::new([])).is_err());
    assert_eq!(class, before);
}
