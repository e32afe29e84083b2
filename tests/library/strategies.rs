//! Where each rule of thumb starts to hold.

use pig_engine::{Action, Game, Heuristic, Strategy, Threshold, Turn};

use crate::generate::rules;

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

/// The hidden methods of `Strategy` and `Bot` are in scope here, and must not clash with these.
trait Priced: Strategy {
    fn cost(&self) -> u32;
    fn scope(&self) -> u32;
    fn sight(&self) -> u32;
}

impl Priced for Heuristic {
    fn cost(&self) -> u32 {
        1
    }

    fn scope(&self) -> u32 {
        2
    }

    fn sight(&self) -> u32 {
        3
    }
}

#[test]
fn a_users_trait_can_have_methods_with_everyday_names() {
    fn ask(strategy: &(impl Priced + ?Sized)) -> [u32; 3] {
        [strategy.cost(), strategy.scope(), strategy.sight()]
    }
    assert_eq!(ask(&Heuristic::KeepPace as &dyn Priced), [1, 2, 3]);
}
