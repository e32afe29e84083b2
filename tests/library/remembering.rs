//! The rules that give a turn a memory: `safe=N` and `twiceN`.

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{
    Action, AnalysisError, Effect, Game, Pattern, Policy, PolicyError, PositionError, Record,
    Rules, Simulation, Solver, Step, Threshold, Turn,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::analysis::BOUND;
use crate::generate::{cases, played, position, rules, throw};
use crate::reference::{assert_near, starters_chance};
use crate::seats::{assert_all_near, assert_lineup};
use crate::simulation::{assert_matches, draws_whole_turns};
use crate::text_forms::assert_refused;

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn none_of_a_turns_safe_throws_can_end_it(
        safe in 0..=9_u8,
        ending in select(&["bust", "wipe", "bank", "lose", "bust:+3"]),
        faces in vec(1..=3_u8, 9),
    ) {
        let rules = rules(&format!("safe={safe} points=7,2,3 any1:{ending} any3:x2"));
        let (mut game, mut total) = (position(rules, &[10, 0], 0, 0), 0);
        for (left, &face) in (0..safe).rev().zip(&faces) {
            let event = game.apply(throw(&[face]))?;
            total += [7, 2, 6][usize::from(face) - 1];
            prop_assert_eq!((event.total, event.saved, event.turn_over), (total, face == 1, false));
            prop_assert_eq!((game.safe_throws(), game.can_hold()), (left, true));
        }
        let event = game.apply(throw(&[1]))?;
        prop_assert!(event.turn_over && !event.saved);
        prop_assert_eq!((game.turn(), game.safe_throws()), (Turn::new(1, 0), safe));
    }

    #[test]
    fn two_sixes_running_in_one_turn_wipe_the_score(own in 0..20_u32, throws in vec([2..=6_u8, 2..=6_u8], 6)) {
        let mut game = position(rules("dice=2 any1:bust twice6:wipe"), &[own, 0], 0, 0);
        let mut after_six = false;
        for faces in throws {
            prop_assert_eq!(game.last_face(), after_six.then_some(6));
            let event = game.apply(throw(&faces))?;
            prop_assert_eq!(event.effect == Effect::Wipe, after_six && faces.contains(&6));
            if event.turn_over {
                prop_assert_eq!((game.scores(), game.turn()), (&[0, 0][..], Turn::new(1, 0)));
                break;
            }
            after_six = faces.contains(&6);
        }
    }
}

#[test]
fn a_third_six_matches_again_a_safe_one_counts_and_the_first_clause_decides() {
    let total = |text, steps| played(rules(text), steps).turn().total();
    assert_eq!(total(".. twice6:x2", "6 6 6 5 6"), 6 + 12 + 12 + 5 + 6);
    assert_eq!(total("safe=2 .. twice6:bust", "6 6"), 12);
    assert_eq!(total("safe=2 .. twice6:bust", "6 6 6"), 0);
    assert_eq!(total("safe=1 twice1:+50 ..", "1 1"), 51);
    assert_eq!(total("dice=2 doubles:+1 twice6:bust", "6+2 6+6"), 9);
    assert_eq!(total(".. twice6:bust", "6 hold 6"), 6);
}

#[test]
fn rules_without_a_memory_keep_their_equal_positions() {
    assert_eq!(played(Rules::CLASSIC, "6"), played(Rules::CLASSIC, "2 4"));
    assert_eq!(rules("safe=0"), Rules::CLASSIC);
    assert_ne!(played(rules(".. twice6:bust"), "6"), played(rules(".. twice6:bust"), "2 4"));
}

#[test]
fn a_turn_that_is_set_up_at_its_start_has_all_the_safe_throws() {
    let start = |left| Game::at(rules("safe=2"), &[0, 0], Turn::new(0, 0).with_safe_throws(left));
    assert_eq!(start(2), Ok(Game::new(rules("safe=2"))));
    assert_eq!([start(1), start(3)], [Err(PositionError::SafeThrows); 2]);
}

#[test]
fn a_threshold_is_shown_the_start_of_the_turn() {
    let rules = rules("safe=2 .. twice6:bust");
    let at_start = Threshold::new(|game| if *game == Game::new(rules) { 1 } else { 99 });
    assert_eq!(played(rules, "6").ask(&at_start), Action::Hold);
}

#[test]
fn the_builder_makes_what_the_text_does() {
    let builder = || Rules::CLASSIC.to_builder().safe(2).keep_clauses();
    assert_eq!(builder().twice(6, Effect::Wipe).build(), Ok(rules("SAFE = 2 .. Twice6:wipe")));
    assert_eq!(builder().multiply(Pattern::Twice(6), 2).build(), Ok(rules("safe=2 .. twice6:x2")));
}

#[test]
fn impossible_rules_and_positions_are_refused_by_cause() {
    assert_refused::<Rules>(&[
        ("safe=10", "expected 0 to 9"),
        ("press-your-luck safe=1", "a duel has no `safe=`"),
        ("pass-the-pigs safe=1", "1+2 would score 0 when it is safe"),
        (".. twice6:bust twice5:bust", "only one `twice`"),
        (".. twice7:bust", "can never apply"),
        ("twice1:wipe ..", "can never apply"),
        (".. any6:x2 twice6:bust", "can never apply"),
        ("sides=10 points=0,1,2,3,4,5,6,7,8,9 any2:bust", "leave out a face that does nothing"),
        ("any1:+0 any2:bust", "leave out a face that does nothing"),
    ]);
    assert_refused::<Game>(&[
        ("scores=0,0 seat=1 total=5 safe-left=1", "safe throws"),
        ("safe=2 scores=0,0 seat=1 total=5 safe-left=2", "safe throws"),
        ("safe=2 scores=0,0 seat=1 total=0 safe-left=0", "safe throws"),
        ("scores=0,0 seat=1 total=6 last=6", "`last=` needs"),
        (".. twice6:bust scores=0,0 seat=1 total=5 last=5", "`last=` needs"),
        (".. twice6:bust scores=0,0 seat=1 total=0 last=6", "`last=` needs"),
        (".. twice6:bust scores=100,0 winner=1 last=6", "no turn"),
    ]);
}

#[test]
fn the_stored_samples_are_read_and_written_alike() {
    let expected = [
        Game::new(rules("safe=2")),
        played(rules("safe=2"), "1"),
        played(rules(".. twice6:wipe"), "6"),
        played(rules("rounds=3 safe=3 .. twice6:x2:again"), "6 6"),
    ];
    let lines: Vec<_> = include_str!("../data/v4/games.txt").lines().collect();
    assert_eq!(lines.iter().map(|line| line.parse().unwrap()).collect::<Vec<Game>>(), expected);
    assert_eq!(expected.map(|game| game.to_string()), lines[..]);

    let text = include_str!("../data/v4/record.pig");
    let record: Record = text.parse().unwrap();
    assert_eq!((record.game().scores(), record.to_string()), (&[0, 17][..], text.into()));
}

#[test]
fn what_cannot_serve_a_memory_says_so() {
    for rules in ["safe=1", ".. twice6:bust"].map(rules) {
        assert_eq!((rules.positions(), Game::new(rules).index()), (None, None));
        assert_eq!(Policy::encode(rules, &KeepPace), Err(PolicyError::UnsupportedRules));
    }
    // Only a 5 forces a roll, so no throw leaves this behind.
    let text = "goal=9 .. any5:again twice6:bust scores=0,0 seat=1 total=6 last=6 roll=forced";
    let game: Game = text.parse().unwrap();
    let solution = Solver::new(game.rules()).solve().unwrap();
    assert_eq!(solution.chances(&game), Err(AnalysisError::NotCovered));
    assert_eq!(game.turn_outcomes(&KeepPace), Err(AnalysisError::NotCovered));
}

#[test]
fn the_fewest_throws_allow_for_what_the_turn_remembers() {
    for (text, throws) in [
        ("safe=2 scores=0,0 seat=1 total=5", 2),
        ("safe=3 scores=0,0 seat=1 total=5 safe-left=2", 1),
        (".. twice6:x2 scores=0,0 seat=1 total=18 last=6", 2),
        (".. twice6:bust scores=0,0 seat=1 total=12 last=6", 3),
    ] {
        assert_eq!(text.parse::<Game>().unwrap().fewest_throws(), throws, "{text}");
    }
}

#[test]
fn short_games_that_remember_match_plain_iteration() {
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
fn rules_that_remember_match_plain_iteration() {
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

#[test]
fn heuristics_are_simulated_by_whole_turns() {
    for start in ["safe=2", ".. twice6:wipe"].map(rules).map(Game::new) {
        let seats = [&HoldAt(20) as _, &KeepPace as _];
        let simulation = Simulation::at(&start, &seats, 200_000).unwrap();
        assert!(draws_whole_turns(&simulation));
        assert_matches(
            &simulation.run(),
            &start,
            &Solver::new(start.rules()).lineup(&seats).unwrap(),
        );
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
