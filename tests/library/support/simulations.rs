//! Running simulations on each path, and holding them to exact figures.

use pig_engine::{Game, Lineup, Rules, Simulation, Strategy, Tally};

use crate::support::figures::assert_near;

pub const GAMES: u64 = 20_000;

pub fn set_up<'a>(start: &Game, seats: &'a [impl Strategy], games: u64) -> Simulation<'a> {
    let seats: Vec<_> = seats.iter().map(|strategy| strategy as _).collect();
    Simulation::at(start, &seats, games).unwrap().with_seed(1)
}

pub fn simulate(rules: Rules, seats: &[impl Strategy], games: u64) -> Tally {
    set_up(&Game::new(rules), seats, games).run()
}

pub fn draws_whole_turns(simulation: &Simulation<'_>) -> bool {
    format!("{simulation:?}").contains("whole_turns: true")
}

/// The same decisions, hidden so that they are asked for after every throw.
pub fn as_closure(strategy: impl Strategy) -> impl Strategy {
    move |game: &Game| strategy.decide(game)
}

/// The first batches of a run that is long enough to repay any tables.
pub fn long_run(simulation: &Simulation<'_>, games: u64) -> Tally {
    let mut tally = simulation.run_batches(0..0);
    for batch in 0.. {
        if tally.games() < games {
            tally.merge(&simulation.run_batches(batch..batch + 1)).unwrap();
        } else {
            break;
        }
    }
    tally
}

/// Runs of a few games each, which are too short for tables.
pub fn short_runs(start: &Game, seats: &[impl Strategy], games: u64) -> Tally {
    let simulation = set_up(start, seats, 1);
    assert!(!draws_whole_turns(&simulation), "{start}");
    let mut tally = simulation.run_batches(0..0);
    (0..games).for_each(|seed| tally.merge(&simulation.clone().with_seed(seed).run()).unwrap());
    tally
}

/// By tables where they serve, and throw by throw.
pub fn both_ways<const N: usize>(
    rules: Rules,
    seats: [impl Strategy + Copy; N],
    games: u64,
) -> [Tally; 2] {
    let start = Game::new(rules);
    [simulate(rules, &seats, games), short_runs(&start, &seats.map(as_closure), games)]
}

pub fn rate(tally: &Tally, seat: usize) -> f64 {
    tally.wins()[seat] as f64 / tally.games() as f64
}

pub fn standard_error(chance: f64, games: u64) -> f64 {
    (chance * (1.0 - chance) / games as f64).sqrt()
}

/// Within five standard errors of every exact chance, and 5% of the exact length.
#[track_caller]
pub fn assert_matches(tally: &Tally, start: &Game, lineup: &Lineup<'_>) {
    for (seat, exact) in lineup.seat_chances(start).unwrap().into_iter().enumerate() {
        // The second term allows for a win or two where hardly any are expected.
        let error = 5.0 * standard_error(exact, tally.games()) + 3.0 / tally.games() as f64;
        assert_near(rate(tally, seat), exact, error);
    }
    assert_near(tally.mean_turns() / lineup.mean_turns(start).unwrap(), 1.0, 0.05);
}
