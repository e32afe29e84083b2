//! The house rules: last rounds, a minimum to open, forced rolls, consolations, loaded dice
//! and `..`.

use pig_engine::Heuristic::{HoldAt, KeepPace, ScoreBase};
use pig_engine::{
    Action, Effect, Game, Pattern, Policy, PolicyError, PositionError, Rules, RulesError, Solver,
    Step, StepError, Strategy as _, Turn, Win,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::analysis::BOUND;
use crate::generate::{any_rules, cases, played, position, rules, throw};
use crate::plain_iteration::successors;
use crate::reference::{assert_near, starters_chance};
use crate::seats::{assert_all_near, assert_lineup};
use crate::text_forms::assert_refused;

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn a_last_round_gives_every_later_seat_one_more_turn(scores in vec(0..100_u32, 1..=10), seat in 0..10_usize) {
        let (players, seat) = (scores.len(), seat % scores.len());
        let mut game = position(rules(&format!("win=round players={players}")), &scores, seat, 100);
        game.apply(Step::Hold)?;
        for later in seat + 1..players {
            prop_assert_eq!((game.winner(), game.turn().seat(), game.is_last_round()), (None, later, true));
            game.apply(throw(&[1]))?;
        }
        prop_assert_eq!((game.winner(), game.is_last_round()), (Some(seat), false));
    }

    #[test]
    fn a_last_turn_gives_every_other_seat_one_more_and_the_first_of_equal_scores_wins(players in 1..=10_usize, seat in 0..10_usize, banked in vec(98..103_u32, 9)) {
        let (rules, seat) = (rules(&format!("win=last-turn players={players}")), seat % players);
        let (mut game, mut leader) = (position(rules, &vec![0; players], seat, 100), (seat, 100));
        game.apply(Step::Hold)?;
        for (other, total) in (1..players).map(|later| (seat + later) % players).zip(banked) {
            prop_assert_eq!((game.winner(), game.turn().seat(), game.is_last_round()), (None, other, true));
            game = position(rules, game.scores(), other, total);
            game.apply(Step::Hold)?;
            leader = if total > leader.1 { (other, total) } else { leader };
        }
        prop_assert_eq!(game.winner(), Some(leader.0));
    }

    #[test]
    fn a_consoling_bust_banks_its_points_in_place_of_the_turn_total(points in 1..=255_u8, own in 0..300_u32, total in 0..50_u32, open in 0..300_u32) {
        let rules = Rules::CLASSIC.to_builder().goal(300).open(open).consolation(Pattern::Any(1), points).build()?;
        prop_assert!(rules.to_string().ends_with(&format!(" any1:bust:+{points}")), "{rules}");
        let (mut game, score) = (position(rules, &[own, 7], 0, total), own + u32::from(points));
        let event = game.apply(throw(&[1]))?;
        prop_assert_eq!((event.effect, event.lost, event.banked), (Effect::Bust, total, points.into()));
        prop_assert_eq!((game.scores(), game.winner()), (&[score, 7][..], (score >= 300).then_some(0)));
    }

    #[test]
    fn a_chaser_in_the_last_round_must_beat_the_leader(lead in 100..130_u32, own in 0..90_u32, face in 2..=6_u8) {
        // A 4 ties, and a tie goes to the earlier seat.
        let mut game = position(rules("win=round"), &[lead, own], 1, lead - own - 4);
        prop_assert_eq!(game.target_total(), Some(lead - own + 1));
        prop_assert_eq!(game.apply(throw(&[face]))?.winner, None);
        prop_assert_eq!(game.apply(Step::Hold)?.winner, Some(usize::from(face > 4)));
    }

    #[test]
    fn a_hold_needs_the_minimum_to_open(minimum in 1..130_u32, own in 0..50_u32, total in 0..60_u32, face in 2..=6_u8) {
        let mut game = position(rules(&format!("open={minimum}")), &[own, 0], 0, total);
        game.apply(throw(&[face]))?;
        let is_open = own + total + u32::from(face) >= minimum.min(100);
        prop_assert_eq!(game.actions().contains(&Action::Hold), is_open);
        prop_assert_eq!(matches!(game.apply(Step::Hold), Err(StepError::NotOpen { .. })), !is_open);
    }

    #[test]
    fn doubles_force_another_roll(own in 0..50_u32, total in 0..20_u32, face in 2..=6_u8) {
        let mut game = position(rules("two-dice .. doubles:again"), &[own, 0], 0, total);
        let event = game.apply(throw(&[face, face]))?;
        prop_assert_eq!((event.effect, event.forced_roll), (Effect::Score(2 * u32::from(face)), true));
        prop_assert_eq!((game.actions(), game.index()), (&[Action::Roll][..], None));
        prop_assert_eq!(game.apply(Step::Hold), Err(StepError::ForcedRoll));
        prop_assert!(!game.apply(throw(&[2, 3]))?.forced_roll);
        prop_assert_eq!(game.apply(Step::Hold)?.banked, total + 2 * u32::from(face) + 5);
    }

    #[test]
    fn faces_score_their_points_and_patterns_see_their_numbers(points in vec(1..=255_u8, 4), faces in [1..=4_u8, 1..=4_u8]) {
        let text = format!("dice=2 points={},{},{},{} sum3:bust doubles:x2", points[0], points[1], points[2], points[3]);
        let worth: u32 = faces.iter().map(|&face| u32::from(points[usize::from(face) - 1])).sum();
        let expected = match faces {
            [1, 2] | [2, 1] => Effect::Bust,
            [one, other] if one == other => Effect::Score(2 * worth),
            _ => Effect::Score(worth),
        };
        prop_assert_eq!(Game::new(rules(&text)).apply(throw(&faces))?.effect, expected);
    }

    #[test]
    fn a_loaded_throw_weighs_the_product_of_its_faces(a in 1..=999_u32, b in 1..=999_u32) {
        let loaded = rules(&format!("dice=2 weights={a},{b} all1:bust"));
        let weights: Vec<_> = loaded.throws().map(|(throw, weight)| (throw.to_string(), weight)).collect();
        prop_assert_eq!(weights, [("1+1".into(), a * a), ("1+2".into(), 2 * a * b), ("2+2".into(), b * b)]);
    }

    #[test]
    fn two_dots_keep_the_clauses_as_they_are(rules in any_rules()) {
        prop_assert_eq!(rules.to_builder().keep_clauses().build()?, rules);
    }

    #[test]
    fn there_is_a_sentence_for_each_clause(rules in any_rules()) {
        let text = rules.sentences().to_string();
        let is_clause = |line: &&str| ["If ", "Otherwise, if ", "On any other"].iter().any(|start| line.starts_with(start));
        prop_assert_eq!(text.lines().filter(is_clause).count(), rules.clauses().count());
        prop_assert!(text.lines().all(|line| line.ends_with('.')));
    }
}

#[test]
fn the_sentences_for_fixed_rounds_speak_of_winning_only_among_several() {
    let sentences = |text| rules(text).sentences().to_string();
    assert!(sentences("rounds=5 players=1").ends_with("as much as you can by the end of turn 5."));
    assert!(sentences("rounds=5").contains("ends with round 5.\nThe highest score then wins"));
}

#[test]
fn all_and_doubles_look_at_every_die_however_many_there_are() {
    for (text, throw, effect) in [
        ("all2:bust", "2", Effect::Bust),
        ("dice=3 all2:bust", "2+2+2", Effect::Bust),
        ("dice=3 all2:bust", "2+3+2", Effect::Score(7)),
        ("dice=3 doubles:bust", "2+3+2", Effect::Score(7)),
        ("dice=3 doubles:bust", "2+2+3", Effect::Score(7)),
    ] {
        assert_eq!(rules(text).effect(throw.parse().unwrap()), Ok(effect), "{text}: {throw}");
    }
}

#[test]
fn a_finished_game_is_read_only_if_its_winner_can_have_won() {
    for (text, is_possible) in [
        ("scores=100,0", true),
        ("scores=5,0", false),
        (".. any2:lose scores=5,9", true),
        ("win=last-turn scores=104,101", true),
        ("win=last-turn scores=101,101", true),
        ("win=last-turn scores=101,104", false),
        ("win=last-turn scores=99,5", false),
        ("win=last-turn .. any2:lose scores=5,9", true),
    ] {
        assert_eq!(format!("{text} winner=1").parse::<Game>().is_ok(), is_possible, "{text}");
    }
}

#[test]
fn a_wipe_closes_the_score_again_but_a_bank_clause_still_banks() {
    let gentle = rules("two-dice-gentle open=20");
    assert_eq!(played(gentle, "2+3 4+1").scores(), [5, 0]);
    assert!(played(gentle, "6+6 6+6 hold 1+2 2+2").can_hold());
    assert!(!played(gentle, "6+6 6+6 hold 1+2 1+1 1+2 2+2").can_hold());
    assert!(played(rules("goal=5 open=20"), "5").can_hold());
}

#[test]
fn a_forced_roll_goes_on_past_the_goal_unless_reaching_it_wins() {
    let winner =
        |win| played(rules(&format!("two-dice goal=10 win={win} .. doubles:again")), "6+6");
    assert_eq!(winner("reach").winner(), Some(0));
    for game in [winner("hold"), winner("round")] {
        assert_eq!((game.winner(), game.actions()), (None, &[Action::Roll][..]));
    }
}

#[test]
fn the_pigs_score_as_in_the_box() {
    for (faces, effect) in [
        ([1, 2], Effect::Bust),
        ([1, 1], Effect::Score(1)),
        ([2, 2], Effect::Score(1)),
        ([3, 1], Effect::Score(5)),
        ([3, 3], Effect::Score(20)),
        ([4, 5], Effect::Score(15)),
        ([5, 5], Effect::Score(40)),
        ([6, 6], Effect::Score(60)),
        ([6, 7], Effect::Wipe),
    ] {
        assert_eq!(Game::new(Rules::PASS_THE_PIGS).apply(throw(&faces)).unwrap().effect, effect);
    }
}

#[test]
fn heuristics_aim_past_the_leader_in_a_last_round() {
    let round = rules("win=round players=3");
    for strategy in [HoldAt(20), KeepPace, ScoreBase] {
        let decide =
            |scores: &[u32], seat, total| strategy.decide(&position(round, scores, seat, total));
        assert_eq!(
            [decide(&[104, 50, 0], 1, 54), decide(&[104, 50, 0], 1, 55)],
            [Action::Roll, Action::Hold]
        );
        assert_eq!(
            [decide(&[95, 50, 0], 0, 4), decide(&[95, 50, 0], 0, 5)],
            [Action::Roll, Action::Hold]
        );
    }
}

#[test]
fn the_builder_makes_what_the_text_does() {
    let two_dice = || Rules::TWO_DICE.to_builder();
    let built = two_dice().win(Win::Round).open(12).weights(&[2, 1, 1]).points(&[0, 3, 9]);
    let built = built
        .clause(Pattern::All(3), Effect::Score(7))
        .again()
        .keep_clauses()
        .multiply(Pattern::Doubles, 1)
        .again();
    let text =
        "two-dice win=round open=12 weights=2,1,1 points=0,3,9 all3:+7:again .. doubles:again";
    assert_eq!(built.build(), Ok(rules(text)));
    for builder in [two_dice(), two_dice().keep_clauses()] {
        assert_eq!(builder.again().build(), Err(RulesError::AgainWithoutScore));
    }
    assert!(matches!(
        two_dice().weights(&[1, 0]).build(),
        Err(RulesError::OutOfRange { value: 0, .. })
    ));
    assert!(matches!(two_dice().points(&[]).build(), Err(RulesError::ListLength { found: 0, .. })));
}

#[test]
fn house_rules_are_written_in_one_way() {
    for (typed, written) in [
        ("big-pig all6:wipe ..", "dice=2 all6:wipe all1:+25 any1:bust doubles:x2"),
        ("two-dice .. Doubles : X1 : AGAIN", "dice=2 win=reach all1:wipe any1:bust doubles:again"),
        ("big-pig ..", "big-pig"),
        ("OPEN = 30 win=Round", "classic win=round open=30"),
        ("open=0 weights=1,1,1,1 points=1,2,3,4", "classic sides=4"),
        ("sides=3 weights=2, 1 ,1", "classic weights=2,1,1"),
        ("weights=1,2,3,4,5,6,7,65535", "classic weights=1,2,3,4,5,6,7,65535"),
        (
            "pass-the-pigs weights=1,1,1,1,1,1,1",
            "dice=2 points=0,0,5,5,10,15,0 any7:wipe sum3:bust all1:+1 all2:+1 doubles:x2",
        ),
        (
            "dice=2 sides=8 any7:wipe sum3:bust all1:+1 all2:+1 doubles:x2",
            "dice=2 sides=8 any7:wipe sum3:bust all1:+1 all2:+1 doubles:x2",
        ),
    ] {
        assert_eq!((rules(typed).to_string().as_str(), rules(typed)), (written, rules(written)));
    }
}

#[test]
fn bad_house_rules_are_refused_by_word_and_cause() {
    assert_refused::<Rules>(&[
        ("weights=1,2 sides=6", "`weights=` lists 2 faces, but `sides=` or the other list has 6"),
        ("weights=1,2 points=1,2,3", "`points=` lists 3 faces"),
        ("pass-the-pigs sides=8", "`weights=` lists 7 faces"),
        ("weights=1,0,2", "`weights=1,0,2`, expected a weight from 1 to 65535"),
        ("weights=1,65536", "a weight from 1 to 65535"),
        ("weights=5", "`weights=` lists 1, expected 2 to 12 faces"),
        ("points=1,2,3,4,5,6,7,8,9,10,11,12,13", "`points=` lists 13"),
        ("points=1,256", "points from 0 to 255"),
        ("dice=2 weights=65535,1", "`weights=` are too large"),
        ("points=0,1,2 any3:bust", "with these `points=` the throw 1 would score 0"),
        ("any1:bust:again", "`any1:bust:again`, expected only `:again` after `+N` or `xN`"),
        ("any1:bust any2:again:again", "`any2:again:again`"),
        (
            "any1:bust else:again",
            "nobody could ever bank a point: every throw that scores is `again`",
        ),
        ("any1:bust else:x0:again", "N from 1 to 255"),
        ("press-your-luck open=5", "a duel has no `open=`"),
        ("press-your-luck .. doubles:again", "`doubles:again`"),
        ("open=1000001", "`open=1000001`"),
        ("classic .. any2:wipe ..", "found `..`, expected it to be given only once"),
    ]);
    for text in ["win=reach any1:bust else:again", "any1:bank else:again", "dice=2 weights=65534,1"]
    {
        assert!(text.parse::<Rules>().is_ok(), "{text}");
    }
    assert_refused::<Game>(&[
        ("scores=0,0 seat=1 total=4 roll=forced", "needs an `again` clause"),
        (".. any2:again scores=0,0 seat=1 total=0 roll=forced", "a turn total above 0"),
        (".. any2:again scores=0,0 seat=1 total=2 roll=free", "expected `roll=forced`"),
        ("win=round scores=100,100 winner=2", "cannot have won"),
        ("win=round scores=99,98 winner=1", "cannot have won"),
    ]);
    assert_eq!(
        Game::at(rules("win=round"), &[0, 100], Turn::new(0, 0)),
        Err(PositionError::AlreadyWon)
    );
}

#[test]
fn the_stored_samples_are_read_and_written_alike() {
    let forced = "two-dice .. all2:+7:again all3:x2:again doubles:again";
    let expected = [
        position(rules("win=round players=3"), &[104, 80, 50], 1, 7),
        played(rules("win=round"), &format!("{0} 2 hold {0} 2 hold", ["6"; 17].join(" "))),
        position(Rules::TWO_DICE_GENTLE.to_builder().open(20).build().unwrap(), &[0, 31], 0, 12),
        Game::at(rules(forced), &[5, 9], Turn::new(1, 8).with_forced_roll()).unwrap(),
        played(rules("points=0,1,2,3,4,9 weights=2,1,1,1,1,3"), "6"),
        position(Rules::PASS_THE_PIGS.to_builder().goal(50).build().unwrap(), &[20, 41], 0, 0),
    ];
    let lines: Vec<_> = include_str!("../data/v2/games.txt").lines().collect();
    assert_eq!(lines.iter().map(|line| line.parse().unwrap()).collect::<Vec<Game>>(), expected);
    assert_eq!(expected.map(|game| game.to_string()), lines[..]);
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

/// The figures come from a separate value iteration over every state.
#[test]
#[ignore = "it is a long comparison"]
fn house_rules_match_plain_iteration() {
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
fn a_last_round_and_a_consolation_match_plain_iteration() {
    assert_lineup("win=round goal=25", "optimal optimal", &[0.431675168793], 3.9254961865);
    assert_lineup("goal=40 any1:bust:+1", "optimal optimal", &[0.548574527109], 6.0370935824);
}

/// Zhu and Ma, Stats 5(3), 2022, who print 0.4733.
#[test]
#[ignore = "it is a long comparison"]
fn eighteen_is_the_best_threshold_with_a_forced_roll_on_doubles() {
    let solver = Solver::new(rules("two-dice win=hold .. doubles:again"));
    let optimal = solver.solve().unwrap();
    let [lower, best, higher] = [17, 18, 19].map(|total| {
        let (first, second) =
            (solver.matchup(&HoldAt(total), &optimal), solver.matchup(&optimal, &HoldAt(total)));
        (first.unwrap() + 1.0 - second.unwrap()) / 2.0
    });
    assert!(best > lower.max(higher));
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
            let best = game.actions().iter().map(|&action| value(action)).fold(0.0, f64::max);
            assert_near(chances.win, best, BOUND);
        }
    }
}

#[test]
#[ignore = "it is a long comparison"]
fn last_turns_and_consolations_match_plain_iteration() {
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
fn a_consolation_needs_a_bust_and_some_points() {
    assert_refused::<Rules>(&[
        ("any1:bust:+0", "N from 1 to 255"),
        ("any1:bust:+256", "after `bust`"),
        ("any1:wipe:+1", "after `bust`"),
        ("win=duel any1:lose any2:bust:+1", "a duel cannot have"),
    ]);
}
