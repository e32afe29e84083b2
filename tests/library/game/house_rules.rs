//! Playing the house rules: last rounds, fixed rounds, a minimum to open, forced rolls and consolations.

use pig_engine::{Action, Effect, Game, Pattern, Rules, Step, StepError};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::generate::{cases, played, position, rules, throw};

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
