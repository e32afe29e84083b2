//! Every way of playing, each beside a loop by hand for the same seats and goal.
//! Every timing includes the set-up.

use std::hint::black_box;
use std::ops::ControlFlow;

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{Action, Bot, BotName, Game, SeededDice, Simulation, Solver, Strategy, Tally};
use rand_core::Rng;

use crate::baselines::{self, Classic, PassThePigs, TwoDice, bots, hold_at_20};
use crate::rules;

const GAMES: u64 = 1_000_000;
const MID_GAME: &str = "players=6 scores=35,52,20,61,44,28 seat=4 total=9";

fn simulate(text: &str, seats: &[&dyn Bot]) -> Tally {
    Simulation::new(rules(text), seats, black_box(GAMES)).expect("every seat is taken").run()
}

fn closure(game: &Game) -> Action {
    let total = game.turn().total();
    if total >= 20 || game.own_score() + total >= 100 { Action::Hold } else { Action::Roll }
}

/// Each loop by hand must give the first seat the wins that the library does, within 5 standard
/// errors.
pub fn check_baselines() {
    for (by_hand, simulated) in [
        (two_seats::by_hand(), two_seats::heuristics()),
        (four_seats::by_hand(), four_seats::heuristics()),
        (goal_300::by_hand(), goal_300::simulated()),
        (six_seats::by_hand(), six_seats::heuristics()),
        (two_dice::by_hand(), two_dice::simulated()),
        (pass_the_pigs::by_hand(), pass_the_pigs::simulated()),
        (last_round::by_hand(), last_round::simulated()),
        (last_turn::by_hand(), last_turn::simulated()),
        (consolation::by_hand(), consolation::simulated()),
        (safe_throws::by_hand(), safe_throws::simulated()),
        (two_sixes::by_hand(), two_sixes::simulated()),
        (ten_rounds::by_hand(), ten_rounds::simulated()),
        (skunk::by_hand(), skunk::simulated()),
        (random::by_hand(), random::simulated()),
        (five_rolls::by_hand(), five_rolls::simulated()),
    ] {
        let error = (2.0 * by_hand as f64).sqrt();
        assert!(
            (by_hand.abs_diff(simulated.wins()[0]) as f64) < 5.0 * error,
            "a baseline plays another game"
        );
    }
}

#[divan::bench_group(sample_count = 12)]
mod two_seats {
    use super::*;

    #[divan::bench]
    pub fn by_hand() -> u64 {
        baselines::race::<Classic, 2>(black_box(GAMES), 100, hold_at_20(100))
    }

    #[divan::bench]
    fn act() -> usize {
        let (rules, mut dice) = (rules("classic"), SeededDice::new(0));
        let mut winners = 0;
        for _ in 0..black_box(GAMES) {
            let mut game = Game::new(rules);
            winners += loop {
                let event = game.act(closure(&game), &mut dice).expect("the action is legal");
                if let Some(winner) = event.winner {
                    break winner;
                }
            };
        }
        winners
    }

    #[divan::bench]
    fn play() -> usize {
        let (rules, mut dice) = (rules("classic"), SeededDice::new(0));
        let seats: [&dyn Strategy; 2] = black_box([&HoldAt(20), &HoldAt(20)]);
        let play = |_| Game::new(rules).play(&seats, &mut dice, drop).expect("it finishes");
        (0..black_box(GAMES)).map(play).sum()
    }

    #[divan::bench]
    pub fn heuristics() -> Tally {
        simulate("classic", &[&HoldAt(20), &HoldAt(20)])
    }

    #[divan::bench]
    fn heuristics_on_two_threads() -> Tally {
        let simulation = Simulation::new(rules("classic"), &[&HoldAt(20), &HoldAt(20)], GAMES);
        simulation.expect("every seat is taken").run_on_threads(2, |_| ControlFlow::Continue(()))
    }

    #[divan::bench]
    fn closures() -> Tally {
        simulate("classic", &[&closure, &closure])
    }

    #[divan::bench]
    fn optimal() -> Tally {
        let optimal = Solver::new(rules("classic")).solve().expect("the rules can be solved");
        simulate("classic", &[&optimal, &KeepPace])
    }
}

#[divan::bench_group(sample_count = 12)]
mod four_seats {
    use super::*;

    #[divan::bench]
    pub fn by_hand() -> u64 {
        baselines::race::<Classic, 4>(black_box(GAMES), 100, hold_at_20(100))
    }

    /// The least that it costs to ask a strategy which the compiler cannot see.
    #[divan::bench]
    fn by_hand_with_dyn() -> u64 {
        let holds = hold_at_20(100);
        let holds: &dyn Fn(u32, u32) -> bool = black_box(&holds);
        baselines::race::<Classic, 4>(black_box(GAMES), 100, holds)
    }

    #[divan::bench]
    pub fn heuristics() -> Tally {
        simulate("players=4", &[&HoldAt(20) as _; 4])
    }

    #[divan::bench]
    fn closures() -> Tally {
        simulate("players=4", &[&closure as _; 4])
    }
}

#[divan::bench_group(sample_count = 100)]
mod six_seats {
    use super::*;

    #[divan::bench]
    pub fn by_hand() -> u64 {
        baselines::keep_pace_from(black_box(10_000), black_box([35, 52, 20, 61, 44, 28]), 3, 9)
    }

    #[divan::bench]
    pub fn heuristics() -> Tally {
        let game = black_box(MID_GAME).parse().expect("the position is valid");
        Simulation::at(&game, &[&KeepPace as _; 6], 10_000).expect("every seat is taken").run()
    }
}

/// Two seats of one bot under some rules.
macro_rules! two_of {
    ($group:ident, $bot:literal, $rules:literal, $by_hand:expr) => {
        #[divan::bench_group(sample_count = 12)]
        mod $group {
            use super::*;

            #[divan::bench]
            pub fn by_hand() -> u64 {
                $by_hand(black_box(GAMES))
            }

            #[divan::bench]
            pub fn simulated() -> Tally {
                let name: BotName = $bot.parse().expect("the name is valid");
                let bot = name.resolve(rules($rules)).expect("it needs no solving");
                simulate($rules, &[&*bot, &*bot])
            }
        }
    };
}

fn race<D: baselines::Dice, const GOAL: u32>(games: u64) -> u64 {
    baselines::race::<D, 2>(games, GOAL, hold_at_20(GOAL))
}

two_of!(goal_300, "hold-at:20", "goal=300", race::<Classic, 300>);
two_of!(two_dice, "hold-at:20", "two-dice", race::<TwoDice, 100>);
two_of!(pass_the_pigs, "hold-at:20", "pass-the-pigs", race::<PassThePigs, 100>);
two_of!(last_round, "hold-at:20", "win=round", baselines::last_round);
two_of!(last_turn, "hold-at:20", "win=last-turn", baselines::last_turn);
two_of!(consolation, "hold-at:20", "any1:bust:+1", baselines::consolation);
two_of!(safe_throws, "hold-at:20", "safe=2", baselines::remembering::<2, false>);
two_of!(two_sixes, "hold-at:20", ".. twice6:bust", baselines::remembering::<0, true>);
two_of!(ten_rounds, "hold-at:20", "rounds=10", baselines::rounds::<Classic, 10>);
two_of!(skunk, "hold-at:20", "two-dice rounds=5", baselines::rounds::<TwoDice, 5>);
two_of!(random, "random", "classic", |games| bots(games, |_, rng| rng.next_u32() >> 31 == 1));
two_of!(five_rolls, "rolls:5", "classic", |games| bots(games, |throws, _| throws == 5));
