//! Positions far outside the scores that the solver keeps in its tables.

use pig_engine::{
    Action, Advice, Aim, AnalysisError, Effect, Game, Pattern, Rules, Solver, Turn, Win,
};
use proptest::prelude::*;

use crate::support::figures::{BOUND, assert_near};
use crate::support::generate::{cases, house_rules, small_rules, unless};

/// What the mover gives up by `best`, according to the advice's own figures.
fn loss(advice: Advice, aim: Aim) -> f64 {
    let Some(hold) = advice.hold else { return 0.0 };
    let other = if advice.best == Action::Hold { advice.roll } else { hold };
    if aim == Aim::FewestTurns { advice.value - other } else { other - advice.value }
}

/// Positions with the mover far behind, level and far ahead.
fn far_positions(rules: Rules) -> Vec<Game> {
    let (mut games, points) = (Vec::new(), [0, 1, 3, 40, 700, 90_000]);
    for (own, rival) in points.into_iter().flat_map(|own| points.map(|rival| (own, rival))) {
        for (seat, total) in (0..rules.players()).flat_map(|seat| points.map(|total| (seat, total)))
        {
            let mut scores = vec![rival; rules.players()];
            scores[seat] = own;
            for round in 1..=rules.rounds().unwrap_or(1) {
                let turn = Turn::new(seat, total).in_round(round);
                let turns = [turn, turn.with_safe_throws(1), turn.with_last_face()];
                games.extend(turns.into_iter().flat_map(|turn| Game::at(rules, &scores, turn)));
            }
        }
    }
    games
}

/// The generator seldom joins fixed rounds and a losing throw by itself.
fn edge_rules() -> impl Strategy<Value = Rules> {
    let losing =
        (small_rules(2..=2), 1..=2_u32).prop_filter_map("a throw loses", |(rules, rounds)| {
            let builder = rules.to_builder().rounds(rounds).clause(Pattern::All(1), Effect::Lose);
            builder.keep_clauses().build().ok()
        });
    prop_oneof![small_rules(1..=2), losing]
}

/// Two-seat rules at a table of three, which would be too large to solve in fixed rounds.
fn estimated_rules() -> impl Strategy<Value = Rules> {
    let for_three = |rules: Rules| rules.to_builder().players(3).build().ok();
    small_rules(2..=2).prop_filter_map("three can play", for_three)
}

fn unless_too_long<T>(answer: Result<T, AnalysisError>) -> Result<T, TestCaseError> {
    prop_assume!(answer.as_ref().err() != Some(&AnalysisError::Endless));
    unless(AnalysisError::TooLarge, answer)
}

fn check_advice(rules: Rules, advise: impl Fn(&Game) -> Result<Advice, AnalysisError>) {
    for game in far_positions(rules) {
        match advise(&game) {
            Err(AnalysisError::NotCovered | AnalysisError::Unsettled) => {}
            advice => assert!(loss(advice.unwrap(), rules.aim()) < 1e-8, "{game}: {advice:?}"),
        }
    }
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn an_exact_action_is_never_the_worse_by_its_own_figures(rules in edge_rules()) {
        let solution = unless_too_long(Solver::new(rules).with_effort(0.01).solve())?;
        check_advice(rules, |game| solution.advice(game));
    }

    #[test]
    fn an_estimated_action_is_never_the_worse_by_its_own_figures(rules in estimated_rules()) {
        let expert = unless_too_long(Solver::new(rules).with_effort(0.01).estimator())?;
        check_advice(rules, |game| expert.advice(game));
    }

    #[test]
    fn in_a_large_race_an_estimated_action_is_never_the_worse_either(rules in house_rules(60, 4..=10_usize)) {
        prop_assume!(matches!(rules.win(), Win::Hold | Win::Reach));
        let expert = unless_too_long(Solver::new(rules).with_effort(0.01).estimator())?;
        check_advice(rules, |game| expert.advice(game));
    }
}

#[test]
fn far_behind_it_holds_and_hopes_that_the_rival_loses() {
    // The rival must throw once, and then holds to win.
    for (text, chance) in [
        ("rounds=1 sides=2 any1:lose else:+1 scores=0,60 seat=1 total=1 round=1", 0.5),
        ("rounds=1 any1:lose scores=0,900 seat=1 total=4 round=1", 1.0 / 6.0),
    ] {
        let game: Game = text.parse().unwrap();
        let chances = Solver::new(game.rules()).solve().unwrap().chances(&game).unwrap();
        assert_eq!(chances.best, Action::Hold);
        assert_near(chances.win, chance, BOUND);
    }
}

#[test]
fn a_throw_without_risk_is_never_advised_against_however_high_the_total() {
    for (text, answer) in [
        ("rounds=2 safe=2 players=3 scores=0,0,0 total=150", Ok(Action::Roll)),
        ("rounds=2 safe=2 players=1 scores=0 total=150", Ok(Action::Roll)),
        ("rounds=2 safe=2 players=1 scores=0 total=850", Err(AnalysisError::NotCovered)),
    ] {
        let game: Game = format!("{text} seat=1 round=2 safe-left=1").parse().unwrap();
        let adviser = Solver::new(game.rules()).adviser().unwrap();
        assert_eq!(adviser.advice(&game).map(|advice| advice.best), answer, "{text}");
    }
}

#[test]
fn an_estimate_rolls_for_a_bust_that_banks_more_than_a_hold() {
    let text =
        "goal=1 players=3 dice=3 win=round weights=4,1 any1:bust:+2 scores=0,0,0 seat=1 total=1";
    let game: Game = text.parse().unwrap();
    assert_eq!(game.ask(&Solver::new(game.rules()).estimator().unwrap()), Action::Roll);
}
