//! `expert`, held to the exact answers at tables that have them, and to self-play at larger ones.

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{
    Action, Aim, AnalysisError, Bot, Estimator, Game, Record, SeededDice, Simulation, Solver, Step,
    Strategy, Win,
};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};

use crate::support::allocation::measure;
use crate::support::figures::{assert_all_near, assert_near, higher};
use crate::support::generate::{
    PRESETS, any_positions, cases, position, rules, small_positions, unless,
};

/// The positions of each of some games in which all play `strategy`.
fn self_play(start: Game, strategy: &dyn Strategy, games: usize) -> Vec<Vec<Game>> {
    let mut dice = SeededDice::new(1);
    let play = |_| {
        let (mut game, mut positions) = (start, Vec::new());
        while game.winner().is_none() {
            positions.push(game);
            game.act(game.ask(strategy), &mut dice).unwrap();
        }
        positions
    };
    (0..games).map(play).collect()
}

/// The mean and the worst of some errors.
fn summary(errors: impl Iterator<Item = f64>) -> [f64; 2] {
    let errors: Vec<_> = errors.map(f64::abs).collect();
    [errors.iter().sum::<f64>() / errors.len() as f64, errors.into_iter().fold(0.0, higher)]
}

/// The error of the worst seat's share, against this many games of self-play from `game`.
fn error_in_self_play(expert: &Estimator, game: &Game, games: u64) -> f64 {
    let seats = vec![expert as &dyn Bot; game.scores().len()];
    let tally = Simulation::at(game, &seats, games).unwrap().run();
    let shares = expert.seat_chances(game).unwrap().into_iter().zip(tally.wins());
    summary(shares.map(|(share, &wins)| share - wins as f64 / games as f64))[1]
}

/// `expert`, and one position from each of `count` games of self-play. The first is the start. The
/// others lie ever closer together towards the end, and most are in mid-turn.
fn sampled_positions(text: &str, count: usize) -> (Estimator, Vec<Game>) {
    let expert = Solver::new(rules(text)).estimator().unwrap();
    let games = self_play(Game::new(rules(text)), &expert, count);
    let pick = |(game, left): (&Vec<Game>, usize)| {
        game[game.len() - (game.len() * left * left).div_ceil(count * count)]
    };
    (expert, games.iter().zip((1..=count).rev()).map(pick).collect())
}

/// The worst positions that have been found in races, where the formula misses 4 points.
fn known_misses() -> [Game; 4] {
    [
        "piggy-sevens players=4 scores=0,0,0,0 seat=1 total=53",
        "piglet players=10 scores=4,0,5,4,4,0,6,2,4,8 seat=2 total=1",
        "players=6 safe=2 .. twice6:wipe scores=40,60,21,0,0,74 seat=4 total=7 last=6",
        "players=6 safe=2 .. twice6:wipe scores=54,27,27,70,0,0 seat=2 total=9 last=6",
    ]
    .map(|text| text.parse().unwrap())
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    #[ignore = "it is a long comparison"]
    fn its_choices_cost_little_under_generated_rules(games in small_positions(3..=4)) {
        let solver = Solver::new(games[0].rules());
        let (exact, expert) = (unless(AnalysisError::TooLarge, solver.solve())?, solver.estimator()?);
        let mut cost = 0.0;
        for game in &games {
            let (truth, estimate) = (exact.chances(game)?, expert.chances(game)?);
            cost += truth.win - if estimate.best == Action::Hold { truth.hold.unwrap() } else { truth.roll };
            prop_assert!((truth.win - estimate.win).abs() < 0.2, "{game}");
            prop_assert!(truth.hold != Some(1.0) || truth.roll > 1.0 - 1e-9 || estimate.best == Action::Hold, "{game}");
        }
        prop_assert!(cost / (games.len() as f64) < 0.005);
    }

    #[test]
    fn with_one_or_two_seats_it_is_optimal_play(games in small_positions(1..=2)) {
        let solver = Solver::new(games[0].rules());
        let (exact, expert) = (solver.solve()?, solver.estimator()?);
        for game in &games {
            prop_assert_eq!((expert.chances(game), game.ask(&expert)), (exact.chances(game), game.ask(&exact)));
        }
    }

    #[test]
    #[ignore = "it is a long comparison"]
    fn every_position_has_shares_and_every_win_is_taken(games in any_positions()) {
        let expert = unless(AnalysisError::TooLarge, Solver::new(games[0].rules()).estimator())?;
        for game in games {
            let shares = expert.seat_chances(&game)?;
            prop_assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)), "{game}: {shares:?}");
            assert_near(shares.iter().sum(), 1.0, 1e-12);
            // Alone in fixed rounds, the last hold ends the game but beats nobody.
            let is_contest = shares.len() > 1 || game.round().is_none();
            if is_contest && { game }.apply(Step::Hold).is_ok_and(|event| event.winner == Some(event.seat)) {
                prop_assert_eq!((game.ask(&expert), shares[game.turn().seat()]), (Action::Hold, 1.0));
            }
        }
    }

    #[test]
    fn a_whole_turn_is_played_as_its_single_choices_are(games in small_positions(3..=4)) {
        let expert = Solver::new(games[0].rules()).estimator()?;
        for game in games.iter().take(20) {
            prop_assert_eq!(game.turn_outcomes(&expert)?, game.turn_outcomes(&|at: &Game| expert.decide(at))?);
        }
    }
}

#[test]
fn in_an_endgame_of_six_the_order_of_play_counts() {
    let game: Game = "players=6 scores=10,90,90,90,90,90 seat=1 total=0".parse().unwrap();
    let expert = Solver::new(game.rules()).estimator().unwrap();
    assert!(error_in_self_play(&expert, &game, 12_000) < 0.02);
}

#[test]
#[ignore = "it is a long comparison"]
fn in_a_race_every_share_is_within_four_points_but_for_the_known_misses() {
    let races = PRESETS.iter().filter(|preset| preset.0.win() != Win::Duel).map(|preset| preset.1);
    let mut misses = Vec::new();
    for race in races.chain(["classic safe=2 .. twice6:wipe", "two-dice .. doubles:again"]) {
        let goal = rules(race).goal().unwrap();
        for (players, goal) in [4, 6, 10].into_iter().flat_map(|n| [(n, goal), (n, goal / 5)]) {
            let (expert, positions) =
                sampled_positions(&format!("{race} players={players} goal={goal}"), 5);
            for game in positions.into_iter().filter(|game| !known_misses().contains(game)) {
                // 5,000 games have a standard error of up to 0.7 points, so a close call gets more.
                let error = |games| error_in_self_play(&expert, &game, games);
                if error(5000) >= 0.025 && error(100_000) >= 0.04 {
                    misses.push(game);
                }
            }
        }
    }
    assert_eq!(misses, []);
}

#[test]
#[ignore = "it is a long comparison"]
fn in_a_race_the_known_misses_are_within_six_points() {
    for game in known_misses() {
        let expert = Solver::new(game.rules()).estimator().unwrap();
        let error = error_in_self_play(&expert, &game, 100_000);
        println!("{game}: {error:.3}");
        assert!(error < 0.06, "{game}");
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn the_errors_for_many_seats_are_as_small_as_the_guide_says() {
    for (text, bound) in [
        ("classic players=10", 0.04),
        ("two-dice players=10", 0.04),
        ("classic win=round players=10", 0.065),
        ("two-dice win=round players=10", 0.18),
        ("classic rounds=10 players=10", 0.05),
        ("two-dice rounds=10 players=10", 0.13),
        ("two-dice rounds=5 players=5", 0.05),
    ] {
        let (expert, mut positions) = sampled_positions(text, 20);
        positions.retain(|game| !game.is_last_round());
        let errors = summary(positions.iter().map(|game| error_in_self_play(&expert, game, 3000)));
        println!("{text}: {errors:.3?} in {} positions", positions.len());
        assert!(errors[1] < bound, "{text}");
    }
}

#[test]
#[ignore = "it works at the limits"]
fn four_of_them_can_be_lined_up_in_a_long_race() {
    let start = Game::new(rules("piglet weights=15,1 players=4 goal=30"));
    let solver = Solver::new(start.rules());
    let expert = solver.estimator().unwrap();
    let lineup = solver.lineup(&[&expert as &dyn Bot; 4]).unwrap();
    // In 400 turns each, the order of the seats hardly counts.
    assert_all_near(&lineup.seat_chances(&start).unwrap(), &[0.25; 4], 0.002);
    assert!(lineup.mean_turns(&start).is_ok());
}

#[test]
fn its_debug_form_names_the_method() {
    for (text, method) in [
        ("goal=10", "exact"),
        ("goal=10 players=3", "pairs"),
        ("goal=10 players=4", "lone race"),
        ("goal=10 players=4 win=round", "pairs"),
    ] {
        let shown = format!("{:?}", Solver::new(rules(text)).estimator().unwrap());
        assert!(shown.contains(&format!("method: {method:?}")), "{shown}");
    }
}

#[test]
fn a_race_that_is_too_long_for_a_table_is_still_served() {
    // It takes 20 heads running, so the seats are all but equal.
    let start = Game::new(rules("sides=2 any1:wipe goal=40 players=4"));
    let expert = Solver::new(start.rules()).estimator().unwrap();
    assert_all_near(&expert.seat_chances(&start).unwrap(), &[0.25; 4], 1e-4);
}

#[test]
#[ignore = "it is a long comparison"]
fn the_errors_for_three_seats_are_as_small_as_the_guide_says() {
    for (text, bounds) in [
        ("classic", [0.006, 0.03, 0.009, 0.035]),
        ("classic win=round goal=50", [0.009, 0.045, 0.013, 0.045]),
        ("classic win=last-turn goal=50", [0.004, 0.012, 0.006, 0.045]),
        ("piglet rounds=3", [0.015, 0.05, 0.022, 0.05]),
    ] {
        let rules = rules(&format!("{text} players=3"));
        let solver = Solver::new(rules);
        let (exact, expert) = (solver.solve().unwrap(), solver.estimator().unwrap());
        let games = self_play(Game::new(rules), &exact, 3000).concat();
        let (last, earlier): (Vec<_>, Vec<_>) = games.into_iter().partition(Game::is_last_round);
        let of_mover = |game| exact.chances(game).unwrap().win - expert.chances(game).unwrap().win;
        let of_worst_seat = |game| {
            let truth = exact.seat_chances(game).unwrap();
            let shares = expert.seat_chances(game).unwrap();
            summary(shares.iter().zip(truth).map(|(share, truth)| share - truth))[1]
        };
        let errors =
            [summary(earlier.iter().map(of_mover)), summary(earlier.iter().map(of_worst_seat))];
        println!("{text}: {errors:.4?}");
        assert!(errors.concat().iter().zip(bounds).all(|(&error, bound)| error < bound), "{text}");
        assert!(last.iter().map(of_worst_seat).all(|error| error < 1e-4), "{text}");
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn among_optimal_players_it_wins_nearly_its_share() {
    for text in [
        "goal=40 players=3",
        "goal=20 players=4",
        "goal=25 players=3 win=round",
        "two-dice goal=30 players=3",
        "goal=30 players=3 open=10 .. any6:again",
    ] {
        let (solver, start) = (Solver::new(rules(text)), Game::new(rules(text)));
        let (optimal, expert, players) =
            (solver.solve().unwrap(), solver.estimator().unwrap(), start.scores().len());
        let chance = |seat: usize| {
            let mut seats = vec![&optimal as &dyn Bot; players];
            seats[seat] = &expert;
            solver.lineup(&seats).unwrap().seat_chances(&start).unwrap()[seat]
        };
        assert_near(
            (0..players).map(chance).sum::<f64>() / players as f64,
            1.0 / players as f64,
            0.003,
        );
    }
}

#[test]
#[ignore = "it works at the limits"]
fn in_long_fixed_rounds_each_band_of_estimates_wins_as_often_as_it_says() {
    for text in [
        "pass-the-pigs rounds=50",
        "pass-the-pigs rounds=100",
        "two-dice rounds=50",
        "two-dice rounds=100",
    ] {
        let (expert, usage) = measure(|| Solver::new(rules(text)).estimator().unwrap());
        assert!(!expert.is_exact() && usage.peak < 500_000_000, "{text}: {} bytes", usage.peak);
        // For each tenth of the estimates: how many there were, and the wins beyond their sum.
        let (mut bands, mut dice) = ([(0.0, 0.0); 10], SeededDice::new(1));
        for mut game in vec![Game::new(rules(text)); 3000] {
            let mut estimates = Vec::new();
            while game.winner().is_none() {
                estimates.push((game.turn().seat(), expert.chances(&game).unwrap().win));
                game.play_turn(&expert, &mut dice, drop).unwrap();
            }
            for (seat, estimate) in estimates {
                let (count, surplus) = &mut bands[((estimate * 10.0) as usize).min(9)];
                *count += 1.0;
                *surplus += f64::from(game.winner() == Some(seat)) - estimate;
            }
        }
        let errors = bands.map(|(count, surplus): (f64, f64)| surplus / count);
        println!("{text}: {errors:.3?}");
        assert!(errors.iter().all(|error| error.abs() < 0.05), "{text}");
    }
}

#[test]
fn where_a_throw_banks_the_rivals_shares_follow_their_scores() {
    for text in ["any1:bank", "any1:bank win=round", "two-dice-gentle"] {
        let game: Game =
            format!("{text} goal=30 players=3 scores=0,24,0 seat=1 total=0").parse().unwrap();
        let solver = Solver::new(game.rules());
        let shares = |source: Estimator| source.seat_chances(&game).unwrap();
        assert_all_near(
            &shares(solver.estimator().unwrap()),
            &shares(solver.adviser().unwrap()),
            0.05,
        );
    }
}

#[test]
fn hopeless_and_certain_positions_have_shares_too() {
    let rules = rules("win=round players=4");
    let expert = Solver::new(rules).estimator().unwrap();
    let hopeless = position(rules, &[u32::MAX, 5, 0, 0], 1, 20);
    assert_all_near(&expert.seat_chances(&hopeless).unwrap(), &[1.0, 0.0, 0.0, 0.0], 1e-12);
    assert_eq!(hopeless.ask(&expert), Action::Roll);
    let certain = position(rules, &[99, 5, 0, 0], 0, u32::MAX);
    assert_all_near(&expert.seat_chances(&certain).unwrap(), &[1.0, 0.0, 0.0, 0.0], 1e-12);
    assert_eq!(certain.ask(&expert), Action::Hold);
}

#[test]
fn it_fails_only_as_two_seats_do() {
    assert_eq!(
        Solver::new(rules("goal=1001 players=5")).estimator().unwrap_err(),
        AnalysisError::TooLarge
    );
    let expert = Solver::new(rules("players=5")).estimator().unwrap();
    let other = position(rules("players=4"), &[0; 4], 0, 21);
    assert_eq!(expert.chances(&other), Err(AnalysisError::OtherRules(rules("players=5"))));
    assert_eq!(expert.decide(&other), KeepPace.decide(&other));
}

#[test]
fn an_estimated_review_lists_only_costs_that_are_real() {
    let rules = rules("goal=60 players=3");
    let (solver, mut dice) = (Solver::new(rules), SeededDice::new(0));
    let (exact, expert) = (solver.solve().unwrap(), solver.estimator().unwrap());
    let (mut listed, mut real) = (0, 0);
    for _ in 0..100 {
        let mut record = Record::new(rules, 0).unwrap();
        while record.game().winner().is_none() {
            record.play_turn(&HoldAt(15), &mut dice, drop).unwrap();
        }
        let [estimated, truth] = [expert.review(&record).unwrap(), exact.review(&record).unwrap()];
        assert_eq!(estimated.decisions().count(), truth.decisions().count());
        for (estimate, truth) in estimated.decisions().zip(truth.decisions()) {
            assert!(
                estimate.cost == 0.0 && estimate.best == estimate.played || estimate.cost >= 0.005
            );
            listed += u32::from(estimate.cost > 0.0);
            real += u32::from(estimate.cost > 0.0 && truth.cost > 0.0);
        }
    }
    assert!(listed > 100 && real * 100 >= listed * 97, "{real} of {listed}");
}

#[test]
fn advice_is_in_the_unit_of_the_aim() {
    // On a coin with 1 point at stake. A bust leaves the chance 1/3, 2 more turns or no points.
    for (text, aim, roll, hold) in [
        ("piglet goal=1", Aim::Win, 2.0 / 3.0, 1.0),
        ("piglet goal=1 players=3", Aim::Win, 4.0 / 7.0, 1.0),
        ("piglet goal=1 players=1", Aim::FewestTurns, 2.0, 1.0),
        ("piglet rounds=1 players=1", Aim::HighestScore, 1.0, 1.0),
    ] {
        let rules = rules(text);
        let adviser = Solver::new(rules).adviser().unwrap();
        let advice = adviser.advice(&position(rules, &vec![0; rules.players()], 0, 1)).unwrap();
        assert_eq!((rules.aim(), adviser.is_exact(), advice.best), (aim, true, Action::Hold));
        assert_all_near(
            &[advice.value, advice.roll, advice.hold.unwrap()],
            &[hold, roll, hold],
            1e-9,
        );
        assert_eq!(adviser.advice(&Game::new(rules)).unwrap().hold, None);
    }
}

#[test]
fn the_adviser_estimates_only_what_cannot_be_solved() {
    let small = Solver::new(rules("goal=10 players=3"));
    assert!(small.adviser().unwrap().is_exact() && !small.estimator().unwrap().is_exact());

    let (large, game) = (rules("players=6"), position(rules("players=6"), &[0; 6], 0, 40));
    let adviser = Solver::new(large).adviser().unwrap();
    assert_eq!((adviser.is_exact(), adviser.advice(&game).unwrap().best), (false, Action::Hold));
    assert_eq!(
        adviser.advice(&Game::new(rules("players=1"))),
        Err(AnalysisError::OtherRules(large))
    );
    assert_eq!(Solver::new(rules("goal=1001")).adviser().unwrap_err(), AnalysisError::TooLarge);
}

#[test]
fn two_seats_that_have_had_their_turns_meet_again_in_the_next_round() {
    // Seat 1 holds, and the rivals share what it leaves by the guide's formula.
    let game: Game =
        "piglet rounds=2 players=3 scores=2,0,0 seat=2 total=3 round=1".parse().unwrap();
    let pairs = Solver::new(rules("piglet rounds=2")).solve().unwrap();
    let first_wins = |position| {
        let pair: Game = format!("piglet rounds=2 total=0 {position}").parse().unwrap();
        pairs.seat_chances(&pair).unwrap()[0]
    };
    let zero_beats_one = first_wins("scores=2,3 seat=1 round=2");
    let zero_beats_two = first_wins("scores=2,0 seat=2 round=1");
    let one_beats_two = first_wins("scores=3,0 seat=2 round=1");
    let chance =
        |wins: [f64; 2]| 1.0 / (1.0 + wins.map(|win| (1.0 - win) / win).iter().sum::<f64>());
    let zero = chance([zero_beats_one, zero_beats_two]);
    let two = chance([1.0 - zero_beats_two, 1.0 - one_beats_two]);

    let expert = Solver::new(game.rules()).estimator().unwrap();
    let shares = expert.seat_chances(&game).unwrap();
    assert_eq!(game.ask(&expert), Action::Hold);
    assert_near(shares[0] / shares[2], zero / two, 0.02);
}
