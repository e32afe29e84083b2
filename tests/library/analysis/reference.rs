//! Exact answers against figures from elsewhere. Those with twelve places come
//! from a separate value iteration over every state, and are good to 1e-11.

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt};
use pig_engine::{Action, BotName, Game, Rules, Solver, Strategy};

use crate::support::figures::{assert_near, starters_chance};
use crate::support::generate::{position, rules};

#[test]
fn optimal_play_matches_its_reference_values() {
    for (text, expected) in [
        ("classic", 0.530592725274),
        ("classic goal=10", 0.709424322598),
        ("classic goal=20", 0.615558549805),
        ("classic goal=25", 0.588109237294),
        ("classic goal=200", 0.52152932424),
        ("classic sides=20", 0.719880591366),
        ("two-dice", 0.519558893861),
        ("two-dice goal=40", 0.539618687809),
        ("two-dice-gentle goal=40", 0.577075823358),
        ("big-pig", 0.535963070534),
        ("piggy", 0.540693236944),
        ("piggy-sevens", 0.540705352080),
        ("piglet", 0.522479407949),
        ("sides=10 goal=150 any4:+1 else:bust", 0.501216993823),
    ] {
        assert_near(starters_chance(rules(text)), expected, 1e-11);
    }
}

/// OEIS A387261 and A387262, and Neller and Presser, "Optimal Play of the Dice Game Pig" (2004).
#[test]
fn piglet_matches_its_exact_fractions() {
    for (goal, fraction) in (1..).zip([2. / 3., 4. / 7., 6. / 11., 2236. / 4165., 1026. / 1925.]) {
        assert_near(starters_chance(rules(&format!("piglet goal={goal}"))), fraction, 1e-14);
    }
    let rules = rules("piglet goal=2");
    let solution = Solver::new(rules).solve().unwrap();
    for (own, rival, total, fraction) in [
        (0, 0, 0, 4. / 7.),
        (0, 0, 1, 5. / 7.),
        (0, 1, 0, 2. / 5.),
        (0, 1, 1, 3. / 5.),
        (1, 0, 0, 4. / 5.),
        (1, 1, 0, 2. / 3.),
    ] {
        assert_near(
            solution.chances(&position(rules, &[own, rival], 0, total)).unwrap().win,
            fraction,
            1e-14,
        );
    }
}

#[test]
fn the_duels_starter_stops_from_eleven() {
    let rules = Rules::PRESS_YOUR_LUCK;
    assert_near(starters_chance(rules), 297839335214231. / 1028294561267712., 1e-14);
    let solution = Solver::new(rules).solve().unwrap();
    for total in (1..2000).chain([u32::MAX]) {
        let holds =
            |scores: &[u32]| solution.decide(&position(rules, scores, 0, total)) == Action::Hold;
        assert_eq!((holds(&[0, 0]), holds(&[0, total])), (total >= 11, false), "{total}");
    }
}

#[test]
fn optimal_play_is_not_a_threshold() {
    let solution = Solver::new(Rules::CLASSIC).solve().unwrap();
    for (total, roll, hold, best) in [
        (26, 0.644000642431, 0.644871093876, Action::Hold),
        (27, 0.655581994072, 0.655364955579, Action::Roll),
        (28, 0.666157477518, 0.667320244996, Action::Hold),
    ] {
        let chances = solution.chances(&position(Rules::CLASSIC, &[49, 41], 1, total)).unwrap();
        assert_near(chances.roll, roll, 1e-11);
        assert_near(chances.hold.unwrap(), hold, 1e-11);
        assert_near(chances.win, f64::max(roll, hold), 1e-11);
        assert_eq!(chances.best, best);
    }
}

#[test]
fn matchups_match_their_reference_values() {
    for (text, starter, second, expected) in [
        ("classic", "hold-at:20", "hold-at:20", 0.534698326165),
        ("classic", "always-hold-at:20", "always-hold-at:20", 0.532611867374),
        ("classic", "optimal", "hold-at:20", 0.571498430277),
        ("classic", "hold-at:20", "optimal", 0.491657935453),
        ("classic", "keep-pace", "optimal", 0.525833333130),
        ("classic", "optimal", "keep-pace", 0.535052736932),
        ("classic", "score-base", "optimal", 0.521518961367),
        ("classic goal=25", "optimal", "always-hold-at:20", 0.770148390845),
        ("two-dice", "hold-at:23", "optimal", 0.493956155408),
        ("two-dice", "optimal", "hold-at:23", 0.544592310859),
    ] {
        let [starter, second] = [starter, second]
            .map(|name| name.parse::<BotName>().unwrap().resolve(rules(text)).unwrap());
        assert_near(
            Solver::new(rules(text)).matchup(&*starter, &*second).unwrap(),
            expected,
            1e-11,
        );
    }
}

#[test]
fn best_responses_match_their_reference_values() {
    for (text, opponent, starting, second) in [
        ("classic", HoldAt(20), 0.587367621237, 0.522381972391),
        ("classic goal=25", AlwaysHoldAt(20), 0.780540537963, 0.678301715895),
    ] {
        let solver = Solver::new(rules(text));
        let response = solver.best_response(&opponent).unwrap();
        assert_near(response.chances(&Game::new(rules(text))).unwrap().win, starting, 1e-11);
        assert_near(solver.matchup(&response, &opponent).unwrap(), starting, 1e-11);
        assert_near(1.0 - solver.matchup(&opponent, &response).unwrap(), second, 1e-11);
    }
}

/// Holding protects nothing when every forfeit is a wipe. So both roll for the
/// goal, and a starter who gets there with chance p wins 1 / (2 - p).
#[test]
fn games_that_rarely_finish_match_their_closed_form() {
    let mut reaching = [1.0; 106];
    for total in (0..100).rev() {
        reaching[total] = reaching[total + 2..=total + 6].iter().sum::<f64>() / 6.0;
    }
    for (text, p) in [
        ("any1:wipe", reaching[0]),
        ("sides=2 goal=20 any1:wipe else:+1", 0.5_f64.powi(20)),
        ("goal=23 win=reach any2:+1 else:wipe", 6_f64.powi(-23)),
    ] {
        let solver = Solver::new(rules(text));
        assert_near(starters_chance(rules(text)), 1.0 / (2.0 - p), 1e-11);
        assert_near(solver.matchup(&HoldAt(100), &HoldAt(100)).unwrap(), 1.0 / (2.0 - p), 1e-11);
        assert_near(
            solver.matchup(&solver.solve().unwrap(), &HoldAt(100)).unwrap(),
            1.0 / (2.0 - p),
            1e-11,
        );
    }
    let far = AlwaysHoldAt(700);
    assert_near(Solver::new(rules("goal=10")).matchup(&far, &far).unwrap(), 0.5, 1e-11);
}
