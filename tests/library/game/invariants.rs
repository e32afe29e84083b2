//! What holds under all rules, presets and generated ones alike.

use std::collections::HashSet;

use pig_engine::{
    Action, Clause, Effect, Event, Game, Pattern, ScriptedDice, SeededDice, Step, StepError, Throw,
    Win,
};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::generate::{any_play, any_positions, any_rules, cases, position, throw};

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
        for before in games.into_iter().filter(Game::can_hold) {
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
            let consolation = if event.effect == Effect::Bust { event.banked } else { 0 };
            prop_assert_eq!(had + scored + consolation - event.lost, event.score + event.total);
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
                // The last seat wins at once also where a round is played out.
                let (mut scores, last) = (vec![0; rules.players()], rules.players() - 1);
                scores[last] = own;
                let mut game = position(rules, &scores, last, 0);
                let forced = game.apply(Step::Throw(faces))?.forced_roll;
                if rules.win() != Win::Reach {
                    prop_assert_eq!(game.winner(), None);
                    let may_hold = !forced && goal - short >= rules.open();
                    prop_assert_eq!(game.apply(Step::Hold).is_ok(), may_hold);
                }
                let wins = short == 0 && (rules.win() == Win::Reach || !forced);
                if rules.win() == Win::LastTurn && last > 0 {
                    prop_assert_eq!((game.winner(), game.is_last_round()), (None, wins));
                } else {
                    prop_assert_eq!(game.winner(), wins.then_some(last));
                }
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
        let dice = u32::from(rules.dice());
        let of_face = |face: u8| rules.weights().map_or(1, |weights| u64::from(weights[usize::from(face) - 1]));
        let of_die: u64 = (1..=rules.sides()).map(of_face).sum();
        let weights: u64 = rules.throws().map(|(_, weight)| u64::from(weight)).sum();
        prop_assert_eq!((weights, u64::from(rules.total_weight())), (of_die.pow(dice), of_die.pow(dice)));
        let pips: u64 = rules.throws().map(|(throw, weight)| u64::from(throw.sum()) * u64::from(weight)).sum();
        let pips_of_die: u64 = (1..=rules.sides()).map(|face| u64::from(face) * of_face(face)).sum();
        prop_assert_eq!(pips, u64::from(dice) * pips_of_die * of_die.pow(dice - 1));
        prop_assert_eq!(rules.throws().collect::<HashSet<_>>().len(), rules.throws().count());
    }

    #[test]
    fn a_throw_has_the_effect_of_the_first_clause_that_matches(rules in any_rules(), faces: [Index; 3]) {
        let faces = faces.map(|face| face.index(rules.sides().into()) as u8 + 1);
        let faces = &faces[..rules.dice().into()];
        let worth = |&face: &u8| u32::from(rules.points().map_or(face, |points| points[usize::from(face) - 1]));
        let points: u32 = faces.iter().map(worth).sum();
        let clause = rules.clauses().find(|clause| match clause.pattern() {
            Pattern::Any(face) => faces.contains(&face),
            Pattern::All(face) => faces.iter().all(|&shown| shown == face),
            Pattern::Doubles => faces.len() > 1 && faces.iter().all(|&shown| shown == faces[0]),
            Pattern::Sum(sum) => faces.iter().sum::<u8>() == sum,
            Pattern::Twice(_) => false,
            _ => true,
        });
        let factor = clause.and_then(Clause::factor).map_or(1, u32::from);
        let expected = clause.and_then(Clause::effect).unwrap_or(Effect::Score(factor * points));
        let rolled = Game::new(rules).act(Action::Roll, &mut ScriptedDice::new(faces.to_vec()))?;
        let is_saved = rules.safe() > 0 && !matches!(expected, Effect::Score(_));
        let at_start = if is_saved { Effect::Score(points) } else { expected };
        prop_assert_eq!((rolled.effect, rules.effect(Throw::new(faces)?)?), (at_start, expected));
        prop_assert_eq!(rolled.forced_roll, clause.is_some_and(Clause::forces_roll) && !rolled.turn_over);
        prop_assert_eq!(Game::new(rules).apply(throw(faces))?, rolled);
    }

    #[test]
    fn the_winning_total_is_the_lowest_that_wins_by_banking(games in any_positions()) {
        // Alone in fixed rounds there is nobody to beat, and so no total that wins.
        let plays_to_win = |game: &Game| game.scores().len() > 1 || game.round().is_none();
        for game in games.into_iter().filter(Game::can_hold).filter(plays_to_win) {
            let wins = game.winning_total().is_some_and(|winning| game.turn().total() >= winning);
            prop_assert_eq!({ game }.apply(Step::Hold)?.winner == Some(game.turn().seat()), wins);
        }
    }

    #[test]
    fn every_position_of_play_can_be_set_up(games in any_positions()) {
        for game in games.into_iter().filter(|game| game.winner().is_none()) {
            prop_assert_eq!(Game::at(game.rules(), game.scores(), game.turn()), Ok(game));
        }
    }
}
