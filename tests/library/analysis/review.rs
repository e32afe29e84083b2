//! What the decisions of a recorded game cost.

use pig_engine::Heuristic::{AlwaysHoldAt, KeepPace};
use pig_engine::{Action, AnalysisError, DieSource, Game, Record, Rules, SeededDice, Solver, Step};

use crate::support::figures::{assert_all_near, assert_near};
use crate::support::generate::{position, rules};

#[test]
fn a_review_prices_each_decision() {
    let record: Record = include_str!("../../data/hold-at-27.pig").parse().unwrap();
    let solution = Solver::new(Rules::CLASSIC).solve().unwrap();
    let review = solution.review(&record).unwrap();
    let decisions: Vec<_> = review.decisions().collect();
    let last = decisions[decisions.len() - 1];
    assert_eq!(last.game, position(Rules::CLASSIC, &[41, 49], 0, 27));
    assert_eq!(
        (last.played, last.best, record.steps()[last.index]),
        (Action::Hold, Action::Roll, Step::Hold)
    );
    assert_near(last.cost, 0.000217038493, 1e-11);

    // Every step is a decision but the first roll of each of the five turns, and the pass.
    assert_eq!(decisions.len(), record.steps().len() - 6);
    assert!(
        decisions
            .iter()
            .all(|decision| (decision.cost > 0.0) == (decision.played != decision.best))
    );
    assert_eq!(review.costs().len(), 2);
    for (seat, total) in review.costs().into_iter().enumerate() {
        let own = decisions.iter().filter(|decision| decision.game.turn().seat() == seat);
        assert_near(total, own.map(|decision| decision.cost).sum(), 1e-15);
    }
    let other = Solver::new(Rules::PIGLET).solve().unwrap();
    assert_eq!(other.review(&record).unwrap_err(), AnalysisError::OtherRules(Rules::PIGLET));
}

#[test]
fn a_review_prices_repeated_turns_as_the_solution_does() {
    for text in ["goal=30", "goal=30 players=3", "two-dice goal=30", "goal=30 players=1"] {
        let solution = Solver::new(rules(text)).solve().unwrap();
        let mut record = Record::new(rules(text), 0).unwrap();
        let (mut dice, mut coin) = (SeededDice::new(1), SeededDice::new(2));
        // Rare holds make for many turns at the same scores, some of them past the goal.
        while record.game().winner().is_none() {
            let holds = record.game().can_hold() && coin.roll(60).unwrap() == 1;
            record.act(if holds { Action::Hold } else { Action::Roll }, &mut dice).unwrap();
        }
        let review = solution.review(&record).unwrap();
        let mistakes: Vec<_> = review.decisions().filter(|step| step.played != step.best).collect();
        assert!(!mistakes.is_empty() || text.starts_with("two"), "{text}");
        for mistake in mistakes {
            let advice = solution.advice(&mistake.game).unwrap();
            assert_near(mistake.cost, (advice.roll - advice.hold.unwrap()).abs(), 1e-12);
        }
    }
}

#[test]
fn a_review_tells_a_six_from_another_way_to_the_same_total() {
    let text = "rules: players=1 .. twice6:wipe\nscores: 70\n2 4 2 1\n6 2";
    let record: Record = text.parse().unwrap();
    let solution = Solver::new(record.game().rules()).solve().unwrap();
    let decisions: Vec<_> = solution.review(&record).unwrap().decisions().collect();
    let at_six = decisions.iter().filter(|decision| decision.game.turn().total() == 6);
    assert!(at_six.map(|decision| decision.best).eq([Action::Roll, Action::Hold]));
    for decision in decisions {
        let turns = solution.advice(&decision.game).unwrap();
        assert_near(decision.cost, turns.roll - turns.value, 1e-8);
        assert!(matches!(record.steps()[decision.index], Step::Throw(_)));
    }
}

#[test]
fn alone_a_review_counts_points() {
    // In the last round, holding 5 ends on 5. Rolling on to 20 is worth more.
    let record = Record::from_bytes(b"5 hold", rules("rounds=1 players=1")).unwrap();
    let solution = Solver::new(record.game().rules()).solve().unwrap();
    let rolled = position(Rules::CLASSIC, &[0, 0], 0, 5).turn_outcomes(&AlwaysHoldAt(20)).unwrap();
    let mean: f64 = rolled.iter().map(|end| f64::from(end.banked) * end.chance).sum();
    assert_near(solution.review(&record).unwrap().costs()[0], mean - 5.0, 1e-10);

    let race = Game::new(rules("players=1"));
    let lineup = Solver::new(race.rules()).lineup(&[&KeepPace]).unwrap();
    assert_eq!(lineup.mean_score(&race), Err(AnalysisError::NeedsFixedRounds));
}

#[test]
fn alone_a_hold_is_judged_by_the_turns_that_it_leaves() {
    // From a score of 1 it takes 2 turns, and from 0 it takes 4. So with 1 at stake, holding
    // takes 1 + 2, and rolling 1 + 4 / 2: a tie.
    let rules = rules("piglet goal=2 players=1");
    let turns = Solver::new(rules).solve().unwrap().advice(&position(rules, &[0], 0, 1)).unwrap();
    assert_all_near(&[turns.value, turns.roll, turns.hold.unwrap()], &[3.0, 3.0, 3.0], 1e-14);
    assert_eq!(turns.best, Action::Hold);
}
