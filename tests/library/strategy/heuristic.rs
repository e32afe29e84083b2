//! Where each rule of thumb starts to hold.

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace, ScoreBase};
use pig_engine::{Action, Game, Heuristic, Strategy, Threshold, Turn};

use crate::support::generate::{played, position, rules};
use crate::support::text::game;

fn lowest_hold(strategy: &dyn Strategy, text: &str, scores: &[u32]) -> Option<u32> {
    let rules = rules(text);
    let positions = (1..500).map_while(|total| Game::at(rules, scores, Turn::new(0, total)).ok());
    let mut holds = positions.filter(|game| strategy.decide(game) == Action::Hold);
    holds.next().map(|game| game.turn().total())
}

#[test]
fn heuristics_hold_where_their_formulas_say() {
    for (name, text, scores, expected) in [
        ("always-hold-at:20", "classic", &[95, 0][..], Some(20)),
        ("hold-at:20", "classic", &[0, 0], Some(20)),
        ("hold-at:20", "classic", &[95, 0], Some(5)),
        ("keep-pace", "classic", &[0, 3], Some(21)),
        ("keep-pace", "classic", &[0, 4], Some(22)),
        ("keep-pace", "classic", &[4, 0], Some(21)),
        ("keep-pace", "classic", &[5, 0], Some(20)),
        ("keep-pace", "classic", &[0, 70], Some(30)),
        ("keep-pace", "classic", &[0, 71], Some(100)),
        ("keep-pace", "classic", &[70, 0], Some(12)),
        ("keep-pace", "classic", &[71, 0], Some(29)),
        ("keep-pace", "goal=1000", &[500, 0], Some(1)),
        ("keep-pace", "players=1", &[40], Some(16)),
        ("keep-pace", "players=3", &[8, 0, 40], Some(25)),
        ("score-base", "classic", &[0, 33], Some(19)),
        ("score-base", "classic", &[0, 68], Some(54)),
        ("score-base", "classic", &[0, 69], Some(100)),
        ("score-base", "classic", &[69, 0], Some(31)),
        ("keep-pace", "press-your-luck", &[0, 0], Some(21)),
        ("score-base", "press-your-luck", &[0, 0], Some(19)),
        ("hold-at:5", "press-your-luck", &[0, 30], None),
        ("always-hold-at:5", "press-your-luck", &[0, 30], Some(5)),
    ] {
        let strategy: Heuristic = name.parse().unwrap();
        assert_eq!(
            lowest_hold(&strategy, text, scores),
            expected,
            "{name} in {text} at {scores:?}"
        );
    }
}

#[test]
fn a_threshold_sees_only_the_start_of_its_turn() {
    let moving_target = Threshold::new(|game| game.turn().total() + game.rival_score());
    assert_eq!(lowest_hold(&moving_target, "classic", &[95, 12]), Some(12));
}

#[test]
fn heuristics_aim_past_the_leader_in_a_last_round() {
    let round = rules("win=round players=3");
    for strategy in [HoldAt(20), KeepPace, ScoreBase] {
        let decide =
            |scores: &[u32], seat, total| strategy.decide(&position(round, scores, seat, total));
        assert_eq!(
            [decide(&[104, 50, 0], 1, 54), decide(&[104, 50, 0], 1, 55)],
            [Action::Roll, Action::Hold]
        );
        assert_eq!(
            [decide(&[95, 50, 0], 0, 4), decide(&[95, 50, 0], 0, 5)],
            [Action::Roll, Action::Hold]
        );
    }
}

#[test]
fn in_the_last_round_heuristics_roll_until_they_lead() {
    for (strategy, text, expected) in [
        (HoldAt(20), "scores=0,50 seat=1 round=4", 20),
        (HoldAt(20), "scores=0,50 seat=1 round=5", 51),
        (HoldAt(20), "scores=45,50 seat=1 round=5", 20),
        (HoldAt(20), "scores=50,45 seat=2 round=5", 6),
        (HoldAt(20), "scores=0,45 seat=2 round=5", 1),
        (AlwaysHoldAt(20), "scores=0,50 seat=1 round=5", 20),
        (KeepPace, "scores=90,98 seat=1 round=4", 22),
        (HoldAt(20), "players=1 scores=50 seat=1 round=5", 20),
    ] {
        let holds = |total: &u32| {
            strategy.decide(&game(&format!("rounds=5 {text} total={total}"))) == Action::Hold
        };
        assert_eq!((1..200).find(holds), Some(expected), "{strategy} at {text}");
    }
}

#[test]
fn a_threshold_is_shown_the_start_of_the_turn() {
    let rules = rules("safe=2 .. twice6:bust");
    let at_start = Threshold::new(|game| if *game == Game::new(rules) { 1 } else { 99 });
    assert_eq!(played(rules, "6").ask(&at_start), Action::Hold);
}
