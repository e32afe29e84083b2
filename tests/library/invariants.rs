//! What holds under all rules, presets and generated ones alike.

use std::collections::HashSet;

use pig_engine::{Action, Effect, Event, Game, ScriptedDice, SeededDice, Step, StepError, Win};
use proptest::prelude::*;

use crate::generate::{any_play, any_positions, any_rules, cases, position, throw};

/// Each step of a played game: the position before, the event, the position after.
fn transitions() -> impl Strategy<Value = Vec<(Game, Event, Game)>> {
    any_play().prop_map(|(mut game, steps)| {
        let transition = |step| (game, game.apply(step).unwrap(), game);
        steps.into_iter().map(transition).collect()
    })
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn a_hold_banks_exactly_the_turn_total(games in any_positions()) {
        for before in games.into_iter().filter(|game| game.turn().total() > 0) {
            let mut after = before;
            let event = after.apply(Step::Hold)?;
            let turn = before.turn();
            prop_assert_eq!(after.scores()[turn.seat()], before.scores()[turn.seat()] + turn.total());
            prop_assert_eq!((event.banked, event.lost, event.turn_over), (turn.total(), 0, true));
        }
    }

    #[test]
    fn only_the_movers_score_ever_changes(transitions in transitions()) {
        for (before, _, after) in transitions {
            for seat in (0..before.rules().players()).filter(|&seat| seat != before.turn().seat()) {
                prop_assert_eq!(after.scores()[seat], before.scores()[seat]);
            }
        }
    }

    #[test]
    fn the_turn_passes_to_the_next_seat(transitions in transitions()) {
        for (before, event, after) in transitions.into_iter().filter(|step| step.1.winner.is_none()) {
            let seat = before.turn().seat();
            let expected = match event.effect {
                Effect::Score(points) => (false, seat, before.turn().total() + points),
                _ => (true, (seat + 1) % before.rules().players(), 0),
            };
            prop_assert_eq!((event.turn_over, after.turn().seat(), after.turn().total()), expected);
        }
    }

    #[test]
    fn events_account_for_every_point(transitions in transitions()) {
        for (before, event, after) in transitions {
            let scored = if let Effect::Score(points) = event.effect { points } else { 0 };
            let had = before.own_score() + before.turn().total();
            prop_assert_eq!(had + scored - event.lost, event.score + event.total);
            prop_assert_eq!(event.banked, event.score.saturating_sub(before.own_score()));
            prop_assert_eq!(event.seat, before.turn().seat());
            prop_assert_eq!((event.score, event.winner), (after.scores()[event.seat], after.winner()));
        }
    }

    #[test]
    fn exactly_the_goal_wins_and_one_less_does_not(rules in any_rules()) {
        let Some(goal) = rules.goal() else { return Ok(()) };
        for (faces, _) in rules.throws() {
            let Effect::Score(points) = Game::new(rules).apply(Step::Throw(faces))?.effect else { continue };
            for short in [0, 1] {
                let Some(own) = goal.checked_sub(points + short) else { continue };
                let mut scores = vec![0; rules.players()];
                scores[0] = own;
                let mut game = position(rules, &scores, 0, 0);
                game.apply(Step::Throw(faces))?;
                if rules.win() == Win::Hold {
                    prop_assert_eq!(game.winner(), None);
                    game.apply(Step::Hold)?;
                }
                prop_assert_eq!(game.winner(), (short == 0).then_some(0));
            }
        }
    }

    #[test]
    fn nothing_is_accepted_after_the_win(games in any_positions()) {
        for mut game in games.into_iter().filter(|game| game.winner().is_some()) {
            let throws = game.rules().throws().map(|(throw, _)| Step::Throw(throw));
            for step in throws.chain([Step::Hold, Step::Pass]) {
                prop_assert_eq!(game.apply(step), Err(StepError::GameOver));
            }
        }
    }

    #[test]
    fn a_refused_step_changes_nothing(games in any_positions()) {
        for before in games {
            let (dice, sides) = (usize::from(before.rules().dice()), before.rules().sides());
            let mut game = before;
            prop_assert!(game.apply(throw(&vec![sides + 1; dice])).is_err());
            prop_assert!(game.apply(throw(&vec![1; dice % 3 + 1])).is_err());
            for faces in [vec![0; dice], vec![sides + 1; dice], vec![2; dice - 1]] {
                prop_assert!(game.act(Action::Roll, &mut ScriptedDice::new(faces)).is_err());
            }
            if game.turn().total() == 0 {
                prop_assert!(game.apply(Step::Hold).is_err());
            }
            prop_assert_eq!(game, before);
        }
    }

    #[test]
    fn listed_actions_are_the_accepted_ones(games in any_positions()) {
        for (game, action) in games.into_iter().flat_map(|game| [(game, Action::Roll), (game, Action::Hold)]) {
            let accepted = { game }.act(action, &mut SeededDice::new(0)).is_ok();
            prop_assert_eq!(game.actions().contains(&action), accepted);
        }
    }

    #[test]
    fn throw_weights_add_up(rules in any_rules()) {
        let (dice, sides) = (u32::from(rules.dice()), u32::from(rules.sides()));
        let weights: u32 = rules.throws().map(|(_, weight)| weight).sum();
        prop_assert_eq!((weights, rules.total_weight()), (sides.pow(dice), sides.pow(dice)));
        let pips: u32 = rules.throws().map(|(throw, weight)| throw.sum() * weight).sum();
        prop_assert_eq!(2 * pips, dice * (sides + 1) * weights);
        prop_assert_eq!(rules.throws().collect::<HashSet<_>>().len(), rules.throws().count());
    }

    #[test]
    fn every_position_of_play_can_be_set_up(games in any_positions()) {
        for game in games.into_iter().filter(|game| game.winner().is_none()) {
            prop_assert_eq!(Game::at(game.rules(), game.scores(), game.turn()), Ok(game));
        }
    }
}
