//! Stored policies, and the numbers of positions.

use pig_engine::Heuristic::AlwaysHoldAt;
use pig_engine::{Action, Game, Policy, PolicyError, Rules, Solver, Strategy as _};
use proptest::prelude::*;

use crate::generate::{cases, house_rules, played, position, rules};

const SAMPLE: &[u8] = include_bytes!("../data/v1/classic-goal-25.policy");

fn below_the_goal(rules: Rules, seat: usize) -> impl Iterator<Item = Game> {
    let goal = rules.goal().unwrap();
    (0..goal).flat_map(move |own| (0..goal).map(move |rival| (own, rival))).flat_map(
        move |(own, rival)| {
            let scores = if seat == 0 { [own, rival] } else { [rival, own] };
            (0..goal - own).map(move |total| position(rules, &scores, seat, total))
        },
    )
}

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
fn positions_are_numbered_in_order_without_gaps() {
    let small = rules("goal=7");
    assert_eq!((small.positions(), Rules::CLASSIC.positions()), (Some(7 * 28), Some(505_000)));
    for seat in 0..2 {
        assert!(below_the_goal(small, seat).map(|game| game.index()).eq((0..7 * 28).map(Some)));
    }
    assert_eq!(position(rules("goal=1000"), &[999, 999], 0, 0).index(), Some(500_500_000 - 1));
    assert_eq!([played(small, "6 2").index(), played(small, "6 2 hold").index()], [None, None]);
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
    for place in 0..SAMPLE.len() {
        let mut changed = SAMPLE.to_vec();
        changed[place] ^= 1 << (place % 8);
        let expected = match place {
            0..4 => [PolicyError::NotAPolicy; 2],
            4 => [PolicyError::Damaged, PolicyError::Version(17)],
            _ => [PolicyError::Damaged; 2],
        };
        assert_eq!([refusal(&SAMPLE[..place]), refusal(&changed)], expected);
    }
    assert_eq!(refusal(&[SAMPLE, &[0]].concat()), PolicyError::Damaged);
    assert_eq!(
        Policy::from_bytes(SAMPLE, rules("goal=25 sides=8")),
        Err(PolicyError::OtherRules(own))
    );
}

/// The sample holds `hold-at:20`, and was written by a Python script from the documented format.
#[test]
fn the_stored_sample_is_read_and_written_alike() {
    let rules = rules("goal=25");
    let policy = Policy::from_bytes(SAMPLE, rules).unwrap();
    for game in below_the_goal(rules, 0) {
        assert_eq!(policy.decide(&game) == Action::Hold, game.turn().total() >= 20);
    }
    assert_eq!(Policy::encode(rules, &AlwaysHoldAt(20)).unwrap(), SAMPLE);
}
