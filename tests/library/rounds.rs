//! Fixed rounds. The figures come from a separate backward induction.

use std::sync::atomic::{AtomicU32, Ordering};

use pig_engine::Heuristic::{AlwaysHoldAt, HoldAt, KeepPace};
use pig_engine::{
    Action, AnalysisError, Bot, Game, Policy, PolicyError, Record, Rules, Simulation, Solver, Step,
    Strategy, Turn, Win,
};
use proptest::collection::vec;
use proptest::prelude::{prop_assert_eq, proptest};

use crate::analysis::BOUND;
use crate::bots::named;
use crate::generate::{cases, played, position, rules, throw};
use crate::memory::measure;
use crate::reference::{assert_near, starters_chance};
use crate::seats::assert_all_near;
use crate::simulation::{assert_matches, draws_whole_turns};
use crate::text_forms::assert_refused;

fn game(text: &str) -> Game {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn fixed_rounds_give_each_seat_as_many_turns_and_the_highest_score_wins(players in 1..=10_usize, rounds in 1..=100_u32, faces in vec(1..=6_u8, 1000)) {
        let mut game = Game::new(Rules::CLASSIC.to_builder().players(players).rounds(rounds).build()?);
        let (mut scores, mut faces) = (vec![0; players], faces.into_iter());
        for round in 1..=rounds {
            for (seat, score) in scores.iter_mut().enumerate() {
                prop_assert_eq!((game.winner(), game.round(), game.turn().seat()), (None, Some(round), seat));
                if !game.apply(throw(&[faces.next().unwrap()]))?.turn_over {
                    *score += game.apply(Step::Hold)?.banked;
                }
            }
        }
        let first_highest = scores.iter().position(|score| Some(score) == scores.iter().max());
        prop_assert_eq!((game.scores(), game.winner()), (&scores[..], first_highest));
    }
}

#[test]
fn rounds_drop_the_goal_and_refuse_one_that_is_given() {
    let skunk = rules("two-dice open=20").to_builder().rounds(5).build().unwrap();
    assert_eq!(
        (skunk.to_string(), skunk.goal(), skunk.open()),
        ("two-dice rounds=5".into(), None, 0)
    );
    assert_eq!(skunk.to_builder().win(Win::Reach).build(), Ok(Rules::TWO_DICE));
    assert_refused::<Rules>(&[
        ("rounds=5 goal=50", "takes no `goal=`"),
        ("win=hold rounds=5", "takes no `win=`"),
        ("rounds=5 open=0", "takes no `open=`"),
        ("rounds=0", "expected 1 to 100"),
        ("rounds=101", "expected 1 to 100"),
    ]);
    assert_refused::<Game>(&[
        ("rounds=5 scores=0,0 seat=1 total=0", "`round=`"),
        ("rounds=5 scores=0,0 seat=1 total=0 round=0", "no such round"),
        ("rounds=5 scores=0,0 seat=1 total=0 round=6", "no such round"),
        ("classic scores=0,0 seat=1 total=0 round=1", "no such round"),
        ("rounds=5 scores=7,7 winner=2", "cannot have won"),
        ("rounds=5 scores=7,0 winner=1 round=4", "cannot have won"),
    ]);
    assert_eq!(
        (Game::new(skunk).index(), Policy::encode(skunk, &KeepPace)),
        (None, Err(PolicyError::UnsupportedRules))
    );
}

#[test]
fn the_stored_samples_are_read_and_written_alike() {
    let expected = [
        Game::at(rules("two-dice rounds=5 players=3"), &[21, 0, 8], Turn::new(1, 9).in_round(2))
            .unwrap(),
        played(rules("rounds=1"), "5 hold 5 hold"),
        played(rules("press-your-luck rounds=3"), "3+4"),
        position(rules("win=last-turn players=3"), &[104, 30, 101], 1, 0),
        played(rules("goal=40 any1:bust:+1"), "6 1"),
        played(rules("weights=2,1,1,1,1,1,1,1,1,1,1,1"), "12"),
    ];
    let lines: Vec<_> = include_str!("../data/v3/games.txt").lines().collect();
    assert_eq!(lines.iter().copied().map(game).collect::<Vec<_>>(), expected);
    assert_eq!(expected.map(|game| game.to_string()), lines[..]);

    let text = include_str!("../data/v3/record.pig");
    let record: Record = text.parse().unwrap();
    assert_eq!((record.game().scores(), record.game().winner()), (&[6, 7][..], Some(1)));
    assert_eq!(record.to_string(), text);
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
fn a_lone_players_mean_scores_match() {
    for (text, name, expected) in [
        // This is THINK in Neller and Presser (2004).
        ("two-dice rounds=5", "optimal", 36.291533139605),
        ("two-dice rounds=20", "optimal", 104.780726658250),
        ("two-dice rounds=5", "rolls:3", 35.613013259042),
        ("two-dice rounds=5", "hold-at:20", 35.857257437965),
        ("rounds=10", "optimal", 81.417948937270),
        ("rounds=10", "rolls:5", 80.375514403292),
        // Without wipes, each round adds the same.
        ("rounds=100", "optimal", 814.17948937270),
    ] {
        let rules = rules(&format!("{text} players=1"));
        let (solver, start, bot) = (Solver::new(rules), Game::new(rules), named(name, rules));
        assert_near(solver.lineup(&[&*bot]).unwrap().mean_score(&start).unwrap(), expected, 1e-10);
        if name == "optimal" {
            assert_near(solver.solve().unwrap().advice(&start).unwrap().value, expected, 1e-10);
        }
    }
}

#[test]
fn two_players_chances_match() {
    for (text, expected) in
        [("rounds=1", 0.362239906926), ("rounds=5", 0.409393433740), ("rounds=10", 0.431909813740)]
    {
        assert_near(starters_chance(rules(text)), expected, BOUND);
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn wipes_and_given_rivals_in_rounds_match() {
    assert_near(starters_chance(rules("two-dice rounds=5")), 0.429635752487, BOUND);
    let (solver, start) = (Solver::new(rules("rounds=5")), Game::new(rules("rounds=5")));
    let hidden = |game: &Game| HoldAt(20).decide(game);
    for rival in [&HoldAt(20) as &dyn Strategy, &hidden] {
        assert_near(solver.matchup(rival, rival).unwrap(), 0.401372334896, BOUND);
        assert_near(
            solver.best_response(rival).unwrap().chances(&start).unwrap().win,
            0.429517098635,
            BOUND,
        );
    }
    let skunk = rules("two-dice rounds=5");
    assert_near(
        Solver::new(skunk).matchup(&*named("rolls:3", skunk), &HoldAt(20)).unwrap(),
        0.427662835168,
        BOUND,
    );
}

#[test]
fn the_window_does_not_show_where_a_position_is_covered() {
    // A playout has no window, so it checks the solution's figures for the solution's play.
    for (text, positions) in [
        ("piglet rounds=4", ["4000000000,4000000003 round=2", "0,500 round=1", "900,2 round=4"]),
        ("piglet rounds=2 players=3", ["70,71,0 round=1", "0,500,502 round=1", "9,9,9 round=2"]),
        (
            "sides=3 rounds=3 any1:bust any2:wipe",
            ["15,14 round=1", "0,20 round=2", "21,22 round=3"],
        ),
    ] {
        let (solver, players) = (Solver::new(rules(text)), rules(text).players());
        let optimal = solver.solve().unwrap();
        let lineup = solver.lineup(&vec![&optimal as _; players]).unwrap();
        for game in
            positions.map(|position| game(&format!("{text} seat=1 total=1 scores={position}")))
        {
            assert_all_near(
                &optimal.seat_chances(&game).unwrap(),
                &lineup.seat_chances(&game).unwrap(),
                BOUND,
            );
        }
    }
    // Two scores that both saturate tie, so the first seat wins whatever the lead was.
    let full = game("piglet rounds=1 scores=4294967294,4294967295 seat=1 total=1 round=1");
    let solver = Solver::new(full.rules());
    assert_eq!(solver.solve().unwrap().chances(&full), Err(AnalysisError::NotCovered));
    assert_eq!(
        solver.lineup(&[&AlwaysHoldAt(1), &HoldAt(1)]).unwrap().seat_chances(&full),
        Ok(vec![1.0, 0.0])
    );

    let wiping = Solver::new(rules("sides=3 rounds=3 any1:bust any2:wipe")).solve().unwrap();
    let far = position(wiping.rules(), &[500, 499], 0, 3);
    assert_eq!(wiping.chances(&far), Err(AnalysisError::NotCovered));
}

#[test]
fn a_large_table_is_refused_at_once_and_has_expert_and_simulation() {
    let rules = rules("rounds=3 players=5");
    let refusing = Solver::new(rules).with_progress(&|_| panic!("work was begun"));
    assert_eq!(refusing.solve().unwrap_err(), AnalysisError::TooLarge);
    let expert = Solver::new(rules).estimator().unwrap();
    let wins = |first: &dyn Bot| {
        Simulation::new(rules, &[first, &KeepPace, &KeepPace, &KeepPace, &KeepPace], 30_000)
            .unwrap()
            .run()
            .wins()[0]
    };
    assert!(wins(&expert) > wins(&KeepPace) + 500);
}

#[test]
#[ignore = "it works at the limits"]
fn expert_beats_a_threshold_in_rounds_that_are_too_large_to_solve() {
    for text in [
        "two-dice rounds=5 .. doubles:again",
        "two-dice rounds=5 safe=2 .. doubles:again",
        "two-dice rounds=20",
        "classic rounds=50 any1:bust:+1",
        "pass-the-pigs rounds=30",
    ] {
        let (expert, usage) = measure(|| Solver::new(rules(text)).estimator().unwrap());
        assert!(!expert.is_exact() && usage.peak < 250_000_000, "{text}: {} bytes", usage.peak);
        let wins = |seat: usize| {
            let mut seats = [&HoldAt(20) as &dyn Bot; 2];
            seats[seat] = &expert;
            Simulation::new(rules(text), &seats, 10_000).unwrap().run().wins()[seat]
        };
        assert!(wins(0) + wins(1) > 10_000, "{text}");
    }
}

#[test]
#[ignore = "it works at the limits"]
fn what_can_be_known_to_be_too_large_is_refused_before_any_work() {
    for text in ["sides=50 rounds=5", "sides=100 rounds=1", "sides=30 rounds=50 players=1"] {
        let refusing = Solver::new(rules(text)).with_progress(&|_| panic!("work was begun"));
        assert_eq!(refusing.solve().unwrap_err(), AnalysisError::TooLarge, "{text}");
    }
}

#[test]
fn a_playout_that_cannot_fit_is_refused_long_before_its_budget_is_spent() {
    let (rules, asked) = (rules("piglet rounds=100 players=3"), AtomicU32::new(0));
    let bot = |game: &Game| {
        asked.fetch_max(game.round().unwrap(), Ordering::Relaxed);
        HoldAt(2).decide(game)
    };
    // This effort pays for some 30 rounds.
    let lineup = Solver::new(rules).with_effort(0.001).lineup(&[&bot as _; 3]);
    assert_eq!(lineup.unwrap_err(), AnalysisError::TooLarge);
    assert!((2..15).contains(&asked.into_inner()));
}

#[test]
#[ignore = "it is a long comparison"]
fn long_simulations_draw_whole_turns_and_land_on_the_exact_figures() {
    for text in [
        "rounds=10 scores=0,0 seat=1 total=0 round=1",
        "two-dice rounds=4 players=3 sides=3 scores=9,20,0 seat=2 total=5 round=2",
    ] {
        let (start, random) = (game(text), named("random:40", Rules::CLASSIC));
        let bots = &[&KeepPace, &*random as &dyn Bot, &HoldAt(7)][..start.scores().len()];
        let simulation = Simulation::at(&start, bots, 500_000).unwrap();
        assert!(draws_whole_turns(&simulation), "{text}");
        assert_matches(
            &simulation.run(),
            &start,
            &Solver::new(start.rules()).lineup(bots).unwrap(),
        );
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
