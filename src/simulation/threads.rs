//! Sharing the batches of a simulation among threads.

use core::ops::{ControlFlow, Range};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::{Simulation, Tally};

const MAX_THREADS: u64 = 1024;

struct Shared {
    waiting: Range<u64>,
    tally: Tally,
}

/// One thread's part in a run. When any thread leaves, even by a panic, no
/// further batch is handed out.
struct Worker<'a>(&'a Mutex<Shared>);

impl Simulation<'_> {
    /// Plays all the games on this many threads, the calling one among them, with
    /// the same result as [`run`](Self::run). Needs the feature `std`.
    ///
    /// `watch` is called on the calling thread after each of its batches, with the
    /// tally so far. If it breaks, the batches under way are finished and the
    /// result is that of the first so many batches.
    ///
    /// ```
    /// # use pig_engine::{Heuristic::KeepPace, Rules, Simulation};
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// let simulation = Simulation::new(Rules::CLASSIC, &[&KeepPace, &KeepPace], u64::MAX)?;
    /// let tally = simulation.run_on_threads(2, |so_far| match so_far.interval(0) {
    ///     Some(rate) if rate.end() - rate.start() < 0.01 => Break(()),
    ///     _ => Continue(()),
    /// });
    /// assert!(tally.games() > 30_000);
    /// # Ok::<(), pig_engine::SimulationError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a bot or `watch` panics, once the other threads have stopped.
    pub fn run_on_threads(
        &self,
        threads: usize,
        watch: impl FnMut(&Tally) -> ControlFlow<()>,
    ) -> Tally {
        let tally = Tally::empty(self.bots.len());
        let shared = Mutex::new(Shared { waiting: 0..self.batches(), tally });
        thread::scope(|scope| {
            for _ in 1..self.batches().min(threads as u64).min(MAX_THREADS) {
                let work = || Worker(&shared).work(self, |_| ControlFlow::Continue(()));
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    // Fewer threads come to the same tally.
                    break;
                }
            }
            Worker(&shared).work(self, watch);
        });
        shared.into_inner().unwrap_or_else(PoisonError::into_inner).tally
    }
}

impl Worker<'_> {
    fn work(self, simulation: &Simulation<'_>, mut watch: impl FnMut(&Tally) -> ControlFlow<()>) {
        while let Some(batch) = self.claim() {
            let so_far = self.hand_in(&simulation.run_batches(batch..batch + 1));
            if watch(&so_far).is_break() {
                break;
            }
        }
    }

    fn claim(&self) -> Option<u64> {
        self.lock().waiting.next()
    }

    fn hand_in(&self, played: &Tally) -> Tally {
        let mut shared = self.lock();
        shared.tally.add(played);
        shared.tally.clone()
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.lock().waiting = 0..0;
    }
}
