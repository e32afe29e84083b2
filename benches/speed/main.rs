//! The library beside plain programs for the same jobs, in one run.

mod baselines;

use std::hint::black_box;
use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use pig_engine::Heuristic::{HoldAt, KeepPace, ScoreBase};
use pig_engine::{Action, Game, Rules, Simulation, Solver, Strategy};

const GAMES: u64 = 4_000_000;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(6))
        .configure_from_args();
    exact(group(&mut criterion, "exact"));
    simulated(group(&mut criterion, "simulated"));
    criterion.final_summary();
}

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

fn time<T>(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, work: impl Fn() -> T) {
    group.bench_function(name, |bencher| bencher.iter(&work));
}

fn rules(text: &str) -> Rules {
    black_box(text.parse().expect("the rules are valid"))
}

fn exact(mut group: BenchmarkGroup<'_, WallTime>) {
    for (name, baseline) in [
        ("classic", baselines::iterate_classic as fn() -> f64),
        ("two-dice", baselines::iterate_two_dice),
    ] {
        let rules = rules(name);
        let solve = || Solver::new(rules).solve().expect("the rules can be solved");
        let chance = solve().chances(&Game::new(rules)).expect("the game is on").win;
        assert!((chance - baseline()).abs() < 1e-11, "the baseline does another job");
        time(&mut group, &format!("{name} baseline"), baseline);
        time(&mut group, &format!("{name} solve"), solve);
    }
    let (classic, long) = (Solver::new(rules("classic")), Solver::new(rules("goal=1000")));
    time(&mut group, "matchup", || classic.matchup(&KeepPace, &ScoreBase).expect("both finish"));
    time(&mut group, "best response", || classic.best_response(&KeepPace).expect("it finishes"));
    time(&mut group, "goal=1000 solve", || long.solve().expect("it is within the limit"));
}

/// Each timing includes setting the simulation up.
fn simulated(mut group: BenchmarkGroup<'_, WallTime>) {
    let closure = |game: &Game| {
        let total = game.turn().total();
        if total >= 20 || game.own_score() + total >= 100 { Action::Hold } else { Action::Roll }
    };
    let optimal = Solver::new(Rules::CLASSIC).solve().expect("the rules can be solved");
    let tables: [(_, _, &[&dyn Strategy], _); 7] = [
        ("whole turns", "classic", &[&HoldAt(20), &HoldAt(20)], 1),
        ("two threads", "classic", &[&HoldAt(20), &HoldAt(20)], 2),
        ("closure", "classic", &[&closure, &closure], 1),
        ("three players", "players=3", &[&HoldAt(20), &KeepPace, &HoldAt(25)], 1),
        ("four players", "players=4", &[&HoldAt(20), &KeepPace, &HoldAt(25), &ScoreBase], 1),
        ("optimal", "classic", &[&optimal, &KeepPace], 1),
        ("goal=300", "goal=300", &[&HoldAt(20), &HoldAt(20)], 1),
    ];
    group.throughput(Throughput::Elements(GAMES));
    time(&mut group, "baseline", || baselines::play_by_hand(black_box(GAMES), 0));
    time(&mut group, "baseline on two threads", || {
        thread::scope(|scope| {
            let half =
                |seed| scope.spawn(move || baselines::play_by_hand(black_box(GAMES / 2), seed));
            [0, 1].map(half).map(|half| half.join().expect("the loop does not panic"))
        })
    });
    for (name, text, seats, threads) in tables {
        time(&mut group, name, || {
            let simulation =
                Simulation::new(rules(text), seats, GAMES).expect("every seat is taken");
            simulation.run_on_threads(threads, |_| ControlFlow::Continue(()))
        });
    }
}
