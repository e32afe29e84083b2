//! Exact answers under the house rules. The figures come from a separate value iteration over every state.

use pig_engine::Heuristic::HoldAt;
use pig_engine::{Action, Game, Solver};

use crate::support::figures::{
    BOUND, assert_all_near, assert_lineup, assert_near, higher, starters_chance,
};
use crate::support::generate::{position, rules};
use crate::support::plain_iteration::successors;

/// The figures come from a separate value iteration over every state.
#[test]
#[ignore = "it is a long comparison"]
fn house_rules_match_their_reference_values() {
    let pigs = "dice=2 weights=349,302,224,88,30,7 points=0,0,5,5,10,15 sum3:bust all1:+1 all2:+1 doubles:x2";
    for (text, chance, turns) in [
        ("win=round", 0.456420429651, 20.0317624041),
        ("win=round goal=25", 0.431675168793, 3.9254961865),
        ("open=30", 0.528450602767, 19.3693737721),
        ("two-dice .. doubles:again", 0.518968937074, 23.9355689190),
        ("two-dice win=hold .. doubles:again", 0.518626574691, 24.4821804456),
        ("weights=2,1,1,1,1,3", 0.527657760553, 24.0362360174),
        ("pass-the-pigs", 0.530345619865, 16.2791218193),
        (pigs, 0.532820290549, 15.5207388791),
    ] {
        assert_near(starters_chance(rules(text)), chance, BOUND);
        assert_lineup(text, "optimal optimal", &[chance], turns);
    }
    assert_lineup("win=round", "hold-at:20 hold-at:20", &[0.432122820811], 20.4013187185);
    assert_lineup("pass-the-pigs players=1", "optimal", &[1.0], 11.1929241065);
    let chances = [0.191859735891, 0.400637493699, 0.407502770411];
    assert_lineup(
        "win=round goal=30 players=3",
        "hold-at:20 keep-pace hold-at:10",
        &chances,
        7.8977480827,
    );
    assert_near(
        starters_chance(rules("two-dice goal=30 win=round open=12 .. doubles:x2:again")),
        0.465126279338,
        BOUND,
    );

    let three = rules("win=round goal=10 players=3");
    let chances = Solver::new(three).solve().unwrap().seat_chances(&Game::new(three)).unwrap();
    assert_all_near(&chances, &[0.192447973070, 0.299466576328, 0.508085450602], BOUND);
}

/// A quick case of each of the long tables in this file.
#[test]
fn a_last_round_and_a_consolation_match_their_reference_values() {
    assert_lineup("win=round goal=25", "optimal optimal", &[0.431675168793], 3.9254961865);
    assert_lineup("goal=40 any1:bust:+1", "optimal optimal", &[0.548574527109], 6.0370935824);
}

/// Zhu and Ma, Stats 5(3), 2022, who print 0.4733.
#[test]
#[ignore = "it is a long comparison"]
fn eighteen_is_the_best_threshold_with_a_forced_roll_on_doubles() {
    let solver = Solver::new(rules("two-dice win=hold .. doubles:again"));
    let optimal = solver.solve().unwrap();
    let [below, best, above] = [17, 18, 19].map(|total| {
        let (first, second) =
            (solver.matchup(&HoldAt(total), &optimal), solver.matchup(&optimal, &HoldAt(total)));
        (first.unwrap() + 1.0 - second.unwrap()) / 2.0
    });
    assert!(best > below && best > above);
    assert_near(best, 0.4732, 5e-5);
}

#[test]
fn a_last_round_is_answered_however_far_past_the_goal() {
    let round = rules("win=round goal=20");
    let solution = Solver::new(round).solve().unwrap();
    let chances = |scores: &[u32], seat, total| {
        solution.chances(&position(round, scores, seat, total)).unwrap()
    };
    for far in [5_000, u32::MAX - 1] {
        // One point short, the chaser wins with any throw but a 1.
        assert_near(chances(&[far, 0], 1, far).win, 5.0 / 6.0, BOUND);
        assert_near(chances(&[far, 0], 1, 10).win, 0.0, BOUND);
        assert_near(chances(&[0, 19], 0, far).win, 1.0, BOUND);
        assert_eq!(
            [chances(&[far, 0], 1, 10).best, chances(&[0, 19], 0, far).best],
            [Action::Roll, Action::Hold]
        );
    }
}

/// The rows of this table are cut short, so it is checked against `Game` step by step.
#[test]
#[ignore = "it is a long comparison"]
fn a_last_round_for_three_is_solved_to_the_usual_goal() {
    let rules = rules("win=round players=3");
    let solution = Solver::new(rules).solve().unwrap();
    for (scores, seat) in [
        ([0, 0, 0], 0),
        ([99, 99, 99], 0),
        ([99, 0, 0], 0),
        ([40, 99, 70], 1),
        ([104, 20, 99], 1),
        ([300, 99, 50], 1),
        ([7, 250, 99], 2),
    ] {
        for total in (0..400).step_by(7) {
            let game = position(rules, &scores, seat, total);
            let value = |action| -> f64 {
                let after = successors(game, action).into_iter();
                after
                    .map(|(next, chance)| chance * solution.seat_chances(&next).unwrap()[seat])
                    .sum()
            };
            let chances = solution.chances(&game).unwrap();
            assert_near(chances.roll, value(Action::Roll), BOUND);
            let best = game.actions().iter().map(|&action| value(action)).fold(0.0, higher);
            assert_near(chances.win, best, BOUND);
        }
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn last_turns_and_consolations_match_their_reference_values() {
    let (optimal, three) = ("optimal optimal", [0.424524862283, 0.279048327206, 0.296426810511]);
    let one_die = "weights=23,1279,1304,2337,508,171,373,2,2,1 points=0,0,1,5,10,15,20,25,40,60 any1:wipe any2:bust";
    for (text, names, chances, turns) in [
        ("win=last-turn", optimal, &[0.527952323750][..], 21.2661570177),
        ("win=last-turn", "hold-at:20 hold-at:20", &[0.528628746100], 20.8666203924),
        (
            "win=last-turn goal=30 players=3",
            "hold-at:20 keep-pace hold-at:10",
            &three,
            8.5867692843,
        ),
        ("goal=40 any1:bust:+1", optimal, &[0.548574527109], 6.0370935824),
        ("any1:bust:+1", "hold-at:20 keep-pace", &[0.478953051775], 18.6511127531),
        (one_die, optimal, &[0.530195159183], 16.4393078496),
    ] {
        assert_lineup(text, names, chances, turns);
    }
    // These two are also in Udacity's course CS212.
    let udacity = Solver::new(rules("goal=40 any1:bust:+1")).solve().unwrap();
    for (scores, total, chance) in [([25, 32], 8, 0.736357188272), ([19, 35], 4, 0.493173612834)] {
        assert_near(
            udacity.chances(&position(udacity.rules(), &scores, 0, total)).unwrap().win,
            chance,
            BOUND,
        );
    }
}

#[test]
fn short_games_that_remember_match_their_reference_values() {
    for (text, chance, turns) in [
        ("goal=18 safe=2", 0.697528049738, 1.7656430331),
        ("goal=16 .. twice6:wipe", 0.623158294649, 2.5299079385),
        ("goal=16 safe=1 .. twice6:wipe", 0.651454779639, 2.1506577118),
    ] {
        assert_lineup(text, "optimal optimal", &[chance], turns);
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn rules_that_remember_match_their_reference_values() {
    let (best, three) = ("optimal optimal", [0.445788829008, 0.486306717416, 0.067904453576]);
    for (text, names, chances, turns) in [
        ("safe=2", best, &[0.545744754583][..], 14.1831822554),
        ("safe=2", "rolls:4 hold-at:20", &[0.435994940526], 15.8781581076),
        ("safe=2 players=1", "optimal", &[1.0], 9.0967171157),
        ("safe=2 players=1", "hold-at:20", &[1.0], 9.1639351991),
        ("two-dice goal=40 safe=1", best, &[0.558368252404], 5.0436716216),
        (".. twice6:wipe", best, &[0.528784078934], 24.0734354732),
        ("players=1 .. twice6:wipe", "optimal", &[1.0], 14.9265306692),
        ("players=1 .. twice6:wipe", "hold-at:20", &[1.0], 22.1829763510),
        ("goal=40 .. twice6:wipe", "rolls:4 random:30", &[0.679673298441], 10.5987184561),
        ("goal=30 win=round .. twice6:bust", best, &[0.427165040035], 6.1922806313),
        ("goal=30 safe=1 .. twice6:x2:again", best, &[0.584799154968], 3.4481425858),
        (
            "goal=30 players=3 safe=2 .. twice6:wipe",
            "hold-at:20 keep-pace rolls:3",
            &three,
            5.3545624258,
        ),
    ] {
        assert_lineup(text, names, chances, turns);
    }
    assert_near(starters_chance(rules("goal=30 win=round .. twice6:bust")), 0.427165040035, BOUND);

    let solve = |text| (Solver::new(rules(text)).solve().unwrap(), Game::new(rules(text)));
    let (solution, start) = solve("goal=20 players=3 safe=1 .. twice6:bust");
    let expected = [0.494626111919, 0.310481591715, 0.194892296365];
    assert_all_near(&solution.seat_chances(&start).unwrap(), &expected, 1e-7);
    for (text, score) in [
        ("players=1 rounds=5 safe=2 any2:bust", 54.488072058558),
        ("players=1 rounds=10 .. twice6:bust", 72.807635627561),
    ] {
        let (solution, start) = solve(text);
        assert_near(solution.advice(&start).unwrap().value, score, 1e-8);
    }
    let start = Game::new(rules("goal=40 .. twice6:wipe"));
    let response = Solver::new(start.rules()).best_response(&HoldAt(20)).unwrap();
    assert_near(response.chances(&start).unwrap().win, 0.595015733198, BOUND);
}
