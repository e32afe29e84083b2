//! Every way of playing, each beside a loop by hand for the same seats and goal.
//! Every timing includes the set-up.

use std::hint::black_box;
use std::ops::ControlFlow;

use pig_engine::Heuristic::{HoldAt, KeepPace};
use pig_engine::{Action, Game, SeededDice, Simulation, Solver, Strategy, Tally};

use crate::baselines::{self, Classic, PassThePigs, TwoDice, hold_at_20};
use crate::rules;

const GAMES: u64 = 1_000_000;
const MID_GAME: &str = "players=6 scores=35,52,20,61,44,28 seat=4 total=9";

fn simulate(text: &str, seats: &[&dyn Strategy]) -> Tally {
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
        (goal_300::by_hand(), goal_300::heuristics()),
        (six_seats::by_hand(), six_seats::heuristics()),
        (two_dice::by_hand(), two_dice::heuristics()),
        (pass_the_pigs::by_hand(), pass_the_pigs::heuristics()),
        (last_round::by_hand(), last_round::heuristics()),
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

/// `hold-at:20` twice under other rules.
macro_rules! other_rules {
    ($name:ident, $text:literal, $by_hand:expr) => {
        #[divan::bench_group(sample_count = 12)]
        mod $name {
            use super::*;

            #[divan::bench]
            pub fn by_hand() -> u64 {
                $by_hand(black_box(GAMES))
            }

            #[divan::bench]
            pub fn heuristics() -> Tally {
                simulate($text, &[&HoldAt(20), &HoldAt(20)])
            }
        }
    };
}

other_rules!(goal_300, "goal=300", |games| baselines::race::<Classic, 2>(
    games,
    300,
    hold_at_20(300)
));
other_rules!(two_dice, "two-dice", |games| baselines::race::<TwoDice, 2>(
    games,
    100,
    hold_at_20(100)
));
other_rules!(pass_the_pigs, "pass-the-pigs", |games| baselines::race::<PassThePigs, 2>(
    games,
    100,
    hold_at_20(100)
));
other_rules!(last_round, "win=round", baselines::last_round);
