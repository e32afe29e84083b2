//! Races between thresholds, with every turn that can come up worked out in
//! advance by `Game`, so that playing one is a draw and two look-ups.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec;
use alloc::vec::Vec;

use rand_core::Rng;

use super::Tally;
use super::alias::{self, Column};
use super::whole_turns::WholeTurns;
use crate::game::{Game, Turn};
use crate::rules::{MAX_PLAYERS, Rules};
use crate::strategy::{Seal, Strategy};

/// Games played side by side, so that the processor need not wait for any one.
const IN_FLIGHT: usize = 512;
/// The memory budget of the tables, 2 MiB.
const MAX_COLUMNS: usize = 1 << 18;

// Scores are bytes, of which the highest three say how a game has ended.
const WON: u8 = 253;
const LOST: u8 = 254;
const COUNTED: u8 = 255;

/// One seat's score in each game.
type Lanes = [u8; IN_FLIGHT];

#[derive(Clone)]
pub(super) struct Grid {
    /// For each seat, where its table starts, by own score and rival's score.
    tables: Vec<u32>,
    /// Alias tables of the mover's next score. The first is for games that are over.
    columns: Vec<Column<u8>>,
    width: u32,
    players: usize,
}

impl Grid {
    /// The grid, if two scores decide each threshold and all fits the budget.
    pub fn new(rules: Rules, strategies: &[&dyn Strategy], turns: &WholeTurns) -> Option<Self> {
        let (goal, players) = (rules.goal().filter(|&goal| goal <= WON.into())?, rules.players());
        if players > 2 && !strategies.iter().all(|strategy| strategy.heeds_only_two_scores(Seal)) {
            return None;
        }
        let mut grid = Self {
            tables: vec![0; players << 16],
            columns: vec![Column { share: 0, values: [COUNTED; 2] }; turns.width as usize],
            width: turns.width,
            players,
        };
        let mut known = BTreeMap::new();
        for (seat, strategy) in strategies.iter().enumerate() {
            for (own, rival) in (0..goal).flat_map(|own| (0..goal).map(move |rival| (own, rival))) {
                let mut scores = [rival; MAX_PLAYERS];
                scores[seat] = own;
                let game = Game::at(rules, &scores[..players], Turn::new(seat, 0)).ok()?;
                let threshold = strategy.fixed_threshold(&game, Seal)?;
                grid.tables[seat << 16 | cell(own as u8, rival as u8)] = match known
                    .entry((own, threshold))
                {
                    Entry::Occupied(table) => *table.get(),
                    Entry::Vacant(table) => *table.insert(grid.add_table(game, threshold, turns)?),
                };
            }
        }
        Some(grid)
    }

    fn add_table(&mut self, game: Game, threshold: u32, turns: &WholeTurns) -> Option<u32> {
        let start = self.columns.len();
        if start >= MAX_COLUMNS {
            return None;
        }
        let seat = game.turn().seat();
        let score_after = |next: Game| match next.winner() {
            Some(winner) if winner == seat => WON,
            Some(_) => LOST,
            None => next.scores()[seat] as u8,
        };
        self.columns.extend(turns.table(&game, threshold)?.iter().map(|column| Column {
            share: column.share,
            values: column.values.map(|ending| score_after(ending.applied_to(game))),
        }));
        Some(start as u32)
    }

    pub fn play(&self, games: usize, turn_limit: u32, rng: &mut impl Rng, tally: &mut Tally) {
        for played in (0..games).step_by(IN_FLIGHT) {
            self.play_in_step(IN_FLIGHT.min(games - played), turn_limit, rng, tally);
        }
    }

    fn play_in_step(&self, games: usize, turn_limit: u32, rng: &mut impl Rng, tally: &mut Tally) {
        let scores = &mut [[0; IN_FLIGHT]; MAX_PLAYERS][..self.players];
        let (mut used, mut going) = (games, games);
        for (_, seat) in (0..turn_limit).zip((0..self.players).cycle()) {
            let rivals = best_of(scores, used, |other| other != seat);
            self.play_turns(seat, &mut scores[seat][..used], &rivals, rng);

            let count = |end| {
                scores[seat][..used].iter().map(|&score| u16::from(score == end)).sum::<u16>()
            };
            let (won, lost) = (count(WON), count(LOST));
            tally.turns += going as u64;
            tally.wins[seat] += u64::from(won);
            tally.wins[(seat + 1) % self.players] += u64::from(lost);
            going -= usize::from(won + lost);
            if going == 0 {
                return;
            }
            if going * 4 <= used * 3 {
                drop_finished(scores, used);
                used = going;
            }
        }
        tally.unfinished += going as u64;
    }

    /// One turn in each game. Short loops keep more look-ups in flight than one long one.
    #[inline]
    fn play_turns(&self, seat: usize, scores: &mut [u8], rivals: &Lanes, rng: &mut impl Rng) {
        let tables = &self.tables[seat << 16..][..1 << 16];
        let (mut randoms, mut places) = ([0; IN_FLIGHT], [0; IN_FLIGHT]);
        for pair in randoms[..scores.len().next_multiple_of(2)].chunks_exact_mut(2) {
            let bits = rng.next_u64();
            pair.copy_from_slice(&[bits as u32, (bits >> 32) as u32]);
        }
        for (lane, &own) in scores.iter().enumerate().take(IN_FLIGHT) {
            places[lane] =
                tables[cell(own, rivals[lane])] + alias::column(randoms[lane], self.width);
        }
        for ((score, &place), &random) in scores.iter_mut().zip(&places).zip(&randoms) {
            *score = self.columns[place as usize].value(random);
        }
    }
}

#[inline]
fn cell(own: u8, rival: u8) -> usize {
    usize::from(own) << 8 | usize::from(rival)
}

/// In each game, the highest score of the chosen seats.
#[inline]
fn best_of(scores: &[Lanes], used: usize, chosen: impl Fn(usize) -> bool) -> Lanes {
    let mut best = [0; IN_FLIGHT];
    for (_, scores) in scores.iter().enumerate().filter(|&(seat, _)| chosen(seat)) {
        best.iter_mut().zip(&scores[..used]).for_each(|(best, &score)| *best = score.max(*best));
    }
    best
}

/// Moves the games that are still going to the front.
fn drop_finished(scores: &mut [Lanes], used: usize) {
    let best = best_of(scores, used, |_| true);
    for scores in scores {
        let (old, mut kept) = (*scores, 0);
        for (&score, &best) in old.iter().zip(&best[..used]) {
            // Always written and only sometimes kept, since a branch here would be a guess.
            scores[kept % IN_FLIGHT] = score;
            kept += usize::from(best < WON);
        }
    }
}
