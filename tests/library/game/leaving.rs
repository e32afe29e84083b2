//! A player who leaves the table.

use pig_engine::Heuristic::HoldAt;
use pig_engine::{Game, PositionError, SeededDice, Solver, Step};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::generate::{cases, house_rules, play_under, positions_of, rules};
use crate::support::text::game;

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn the_others_keep_their_scores_and_their_order(
        play in play_under(house_rules(24, 3..=10_usize)),
        leaver: Index,
    ) {
        for before in positions_of(play).into_iter().filter(|game| game.winner().is_none()) {
            let (turn, players) = (before.turn(), before.scores().len());
            let seat = leaver.index(players);
            let mut after = before.without(seat)?;
            let mut others = before.scores().to_vec();
            others.remove(seat);
            prop_assert_eq!(after.scores(), &others[..]);
            prop_assert_eq!(after.rules().to_builder().players(players).build()?, before.rules());
            prop_assert_eq!(after.to_string().parse::<Game>()?, after);

            let new_seat = |old: usize| old - usize::from(old > seat);
            let memory = |game: Game| (game.turn().total(), game.can_hold(), game.safe_throws(), game.last_face());
            if seat != turn.seat() {
                prop_assert_eq!((after.turn().seat(), after.round()), (new_seat(turn.seat()), before.round()));
                prop_assert_eq!(memory(after), memory(before));
            } else if let Some(winner) = after.winner() {
                prop_assert_eq!(Some(&others[winner]), others.iter().max());
            } else {
                let round = before.round().map(|round| round + u32::from(seat + 1 == players));
                prop_assert_eq!((after.turn().seat(), after.turn().total(), after.round()), (new_seat((seat + 1) % players), 0, round));
            }

            // Some rules let nobody reach the goal, but a last round and fixed rounds always end.
            let must_end = after.round().is_some() || after.is_last_round();
            (0..4 * players).for_each(|_| _ = after.apply(Step::Pass));
            prop_assert!(after.winner().is_some() || !must_end, "{before}");
        }
    }

    #[test]
    fn the_smaller_game_can_be_played_to_its_end(
        play in play_under(house_rules(12, 3..=10_usize)),
        place: Index,
        leaver: Index,
    ) {
        let before = *place.get(&positions_of(play));
        let finishes = |mut game: Game| {
            let bots = vec![&HoldAt(1) as _; game.scores().len()];
            game.winner().is_some() || game.play(&bots, &mut SeededDice::new(1), drop).is_ok()
        };
        // Some rules let nobody reach the goal.
        prop_assume!(before.winner().is_none() && finishes(Game::new(before.rules())));
        prop_assert!(finishes(before.without(leaver.index(before.scores().len()))?), "{before}");
    }
}

#[test]
fn if_the_opener_of_a_last_round_leaves_the_next_to_reach_the_goal_has_opened_it() {
    let before = game("win=last-turn players=4 scores=100,50,105,60 seat=4 total=0");
    let mut after = before.without(0).unwrap();
    let turns = [(); 2].map(|()| after.apply(Step::Pass).map(|event| (event.seat, event.winner)));
    // The player on 50 has moved since the leaver reached the goal, and now moves again.
    assert_eq!(turns, [Ok((2, None)), Ok((0, Some(1)))]);
}

#[test]
fn a_leaver_can_end_the_game_or_start_the_race_again() {
    for (before, seat, after) in [
        (
            "rounds=3 scores=5,9,40 seat=3 total=7 round=2",
            2,
            "rounds=3 scores=5,9 seat=1 total=0 round=3",
        ),
        (
            "rounds=3 scores=40,5,9 seat=1 total=7 round=3",
            0,
            "rounds=3 scores=5,9 seat=1 total=0 round=3",
        ),
        ("rounds=3 scores=5,9,40 seat=3 total=7 round=3", 2, "rounds=3 scores=5,9 winner=2"),
        ("rounds=3 scores=9,9,40 seat=3 total=7 round=3", 2, "rounds=3 scores=9,9 winner=1"),
        ("win=round scores=104,80,50 seat=3 total=7", 0, "win=round scores=80,50 seat=2 total=7"),
        ("win=round scores=104,80,50 seat=2 total=7", 1, "win=round scores=104,50 seat=2 total=0"),
        ("win=round scores=80,104,50 seat=3 total=7", 2, "win=round scores=80,104 winner=2"),
        (
            "win=last-turn scores=50,104,104 seat=1 total=7",
            0,
            "win=last-turn scores=104,104 winner=1",
        ),
        (
            "win=last-turn scores=104,50,104 seat=2 total=7",
            1,
            "win=last-turn scores=104,104 winner=2",
        ),
        (
            "win=last-turn scores=50,80,104 seat=1 total=7",
            0,
            "win=last-turn scores=80,104 seat=1 total=0",
        ),
    ] {
        assert_eq!(game(&format!("players=3 {before}")).without(seat), Ok(game(after)), "{before}");
    }
}

#[test]
fn after_the_only_leader_has_left_the_game_can_be_played_and_the_hint_chases_nobody() {
    let mut smaller =
        game("players=3 win=round scores=100,20,20 seat=2 total=30").without(0).unwrap();
    let advice = Solver::new(smaller.rules()).adviser().unwrap().advice(&smaller).unwrap();
    assert_eq!((smaller.is_last_round(), advice.best), (false, pig_engine::Action::Hold));
    let winner = smaller.play(&[&HoldAt(20), &HoldAt(20)], &mut SeededDice::new(1), drop).unwrap();
    assert!(smaller.scores()[winner] >= 100);
}

#[test]
fn nobody_leaves_a_table_of_two_or_a_finished_game() {
    let two = Game::new(rules("classic")).without(0).unwrap_err();
    assert!(matches!(two, PositionError::OnePlayerLeft { winner: 1, .. }));
    assert!(two.to_string().contains("the other has won: apply `Step::Resign`"));
    assert_eq!(Game::new(rules("players=1")).without(0), Err(PositionError::NoPlayerLeft));
    assert_eq!(game("players=3 scores=100,0,0 winner=1").without(1), Err(PositionError::GameOver));
    assert!(matches!(Game::new(rules("players=3")).without(3), Err(PositionError::Seat { .. })));
}
