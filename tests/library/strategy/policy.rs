//! Stored policies.

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt};
use pig_engine::{Action, Game, Policy, PolicyError, Rules, Solver, Strategy as _};
use proptest::prelude::*;

use crate::support::generate::{cases, house_rules, position, rules};
use crate::support::policies::{POLICY_V1, below_the_goal};

fn assert_stores_the_solution(rules: Rules) -> Vec<u8> {
    let solution = Solver::new(rules).solve().unwrap();
    let bytes = Policy::encode(rules, &solution).unwrap();
    let policy = Policy::from_bytes(&bytes, rules).unwrap();
    for game in below_the_goal(rules, 0).chain(below_the_goal(rules, 1)) {
        assert_eq!(policy.decide(&game), solution.decide(&game), "{game}");
    }
    bytes
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn the_stored_policy_decides_as_the_solution_does(rules in house_rules(20, Just(2))) {
        prop_assume!(rules.positions().is_some());
        assert_stores_the_solution(rules);
    }
}

#[test]
fn classic_fits_in_64_kib() {
    assert!(assert_stores_the_solution(Rules::CLASSIC).len() < 64 * 1024);
}

#[test]
fn a_policy_takes_winning_holds_and_keeps_pace_under_other_rules() {
    let bytes = Policy::encode(Rules::PIGLET, &AlwaysHoldAt(50)).unwrap();
    let policy = Policy::from_bytes(&bytes, Rules::PIGLET).unwrap();
    let at = |rules, total| policy.decide(&position(rules, &[2, 2], 0, total));
    assert_eq!([at(Rules::PIGLET, 7), at(Rules::PIGLET, 8)], [Action::Roll, Action::Hold]);
    assert_eq!([at(Rules::CLASSIC, 20), at(Rules::CLASSIC, 21)], [Action::Roll, Action::Hold]);
}

#[test]
fn what_cannot_be_stored_is_refused() {
    for text in ["press-your-luck", "players=3", "goal=1001", "win=round"] {
        assert_eq!(
            Policy::encode(rules(text), &AlwaysHoldAt(5)),
            Err(PolicyError::UnsupportedRules)
        );
    }
    let by_seat = |game: &Game| [Action::Roll, Action::Hold][game.turn().seat()];
    assert_eq!(Policy::encode(Rules::PIGLET, &by_seat), Err(PolicyError::DependsOnSeat));
}

#[test]
fn cut_damaged_or_mismatched_bytes_are_refused() {
    let own = rules("goal=25");
    let refusal = |bytes: &[u8]| Policy::from_bytes(bytes, own).unwrap_err();
    for place in 0..POLICY_V1.len() {
        let mut changed = POLICY_V1.to_vec();
        changed[place] ^= 1 << (place % 8);
        let expected = match place {
            0..4 => [PolicyError::NotAPolicy; 2],
            4 => [PolicyError::Damaged, PolicyError::Version(17)],
            _ => [PolicyError::Damaged; 2],
        };
        assert_eq!([refusal(&POLICY_V1[..place]), refusal(&changed)], expected);
    }
    assert_eq!(refusal(&[POLICY_V1, &[0]].concat()), PolicyError::Damaged);
    assert_eq!(
        Policy::from_bytes(POLICY_V1, rules("goal=25 sides=8")),
        Err(PolicyError::OtherRules(own))
    );
}

#[test]
fn a_policy_never_cuts_its_rules_or_asks_where_there_is_no_choice() {
    let clauses: Vec<_> = (10..=16).map(|sum| format!("sum{sum}:x255:again")).collect();
    let lists =
        "weights=8000,8001,8002,8003,8004,8005,8006,8007 points=100,101,102,103,104,105,106,107";
    let long = rules(&format!(
        "goal=10 open=1000000 dice=2 win=reach {lists} {} doubles:bust",
        clauses.join(" ")
    ));
    assert!(long.to_string().len() > 255);
    assert_eq!(Policy::encode(long, &HoldAt(5)), Err(PolicyError::RulesTooLong));

    let strict = |game: &Game| if game.can_hold() { Action::Hold } else { panic!("{game}") };
    assert!(Policy::encode(rules("goal=20 open=9"), &strict).is_ok());
    assert_eq!(
        (rules("win=round").positions(), Game::new(rules("win=round")).index()),
        (None, None)
    );
}
