//! A stored policy, and the positions that a policy covers.

use pig_engine::{Game, Rules};

use crate::support::generate::position;

pub const POLICY_V1: &[u8] = include_bytes!("../../data/v1/classic-goal-25.policy");

pub fn below_the_goal(rules: Rules, seat: usize) -> impl Iterator<Item = Game> {
    let goal = rules.goal().unwrap();
    (0..goal).flat_map(move |own| (0..goal).map(move |rival| (own, rival))).flat_map(
        move |(own, rival)| {
            let scores = if seat == 0 { [own, rival] } else { [rival, own] };
            (0..goal - own).map(move |total| position(rules, &scores, seat, total))
        },
    )
}
