//! The fast path: many games advance together, a whole turn at a draw. The loops over them
//! have no branch that the processor could mispredict, and their look-ups overlap.

use core::{array, iter};

use rand_core::Rng;

use super::tables::{DRAW_AGAIN, LOST, Tables};
use super::{Simulation, Stream, Tally};
use crate::game::Game;
use crate::rules::{Effect, MAX_PLAYERS};

/// How many games are played side by side.
pub(super) const GAMES: usize = 512;

/// One seat's score in each game.
type Scores = [i16; GAMES];

impl Simulation<'_> {
    /// Plays up to `GAMES` games, and counts them.
    pub(super) fn play_side_by_side(
        &self,
        tables: &Tables,
        games: usize,
        stream: &mut Stream,
        tally: &mut Tally,
    ) {
        let (players, fixed_turns) = (self.bots.len(), self.start.rules().fixed_turns());
        let scores = &mut [[0; GAMES]; MAX_PLAYERS][..players];
        for (scores, &score) in scores.iter_mut().zip(self.start.scores()) {
            scores.fill(score as i16);
        }
        let (mut pairs, mut bytes) = ([0; GAMES], [0; GAMES]);
        // The games that are still going are the first this many.
        let (mut going, mut seat) = (games, self.start.turn().seat());
        for turn in 1..=self.turn_limit {
            let earlier = self.start.turns_played() + turn as usize - 1;
            let turns_left = fixed_turns.map_or(usize::MAX, |all| all - earlier);
            // A game leaves the fast path at this score. After the last fixed turn, every game does.
            let limit = if turns_left == 1 { 0 } else { tables.limit as i16 };
            let numbers = if turn == 1 {
                array::from_ref(&tables.of_first_turn).as_slice()
            } else {
                find_pairs(scores, seat, tables.rival_bits, &mut pairs[..going]);
                tables.of_seat(seat, turns_left <= players, players)
            };
            stream.0.fill_bytes(&mut bytes[..going.next_multiple_of(8)]);
            draw_turns(tables, numbers, &pairs, &bytes, &mut scores[seat][..going]);
            tally.turns += going as u64;

            let blank = Game::after_turns(self.start.rules(), [0; MAX_PLAYERS], earlier);
            let next = if seat + 1 == players { 0 } else { seat + 1 };
            for game in at_least(&scores[seat][..going], limit) {
                let score = &mut scores[seat][game];
                if *score >= DRAW_AGAIN {
                    let remainder = &tables.remainders[usize::from(numbers[pairs[game] as usize])];
                    *score = (*score - DRAW_AGAIN + remainder.draw(&mut stream.0)).max(0);
                }
                match *score {
                    score if score < limit => continue,
                    LOST.. => tally.wins[next] += 1,
                    _ if tables.plays_on => {
                        let mut after = blank;
                        bank_scores(&mut after, scores, game);
                        self.play_game(&mut after, self.turn_limit - turn, stream, tally);
                    }
                    _ => tally.wins[seat] += 1,
                }
                going -= 1;
                scores.iter_mut().for_each(|scores| scores[game] = scores[going]);
            }
            if going == 0 {
                return;
            }
            seat = next;
        }
        tally.unfinished += going as u64;
    }
}

/// Gives `turn` the scores of one of the games, which its mover has just banked, and ends it.
#[inline]
fn bank_scores(turn: &mut Game, scores: &[Scores], game: usize) {
    scores.iter().enumerate().for_each(|(seat, all)| turn.set_score(seat, all[game] as u32));
    turn.end_turn(Effect::Bank);
}

/// In each game, `own << rival_bits | best_rival`.
#[inline(never)]
fn find_pairs(scores: &[Scores], mover: usize, rival_bits: u32, pairs: &mut [u32]) {
    let mut best = scores[if mover == 0 { scores.len() - 1 } else { 0 }];
    match scores.len() {
        1 => best.fill(0),
        2 => {}
        _ => {
            for (_, scores) in scores.iter().enumerate().filter(|&(seat, _)| seat != mover) {
                let games = best[..pairs.len()].iter_mut().zip(scores);
                games.for_each(|(best, &score)| *best = score.max(*best));
            }
        }
    }
    for ((pair, &own), &rival) in pairs.iter_mut().zip(&scores[mover]).zip(&best) {
        *pair = u32::from(own as u16) << rival_bits | u32::from(rival as u16);
    }
}

/// Adds the change of one turn to each score. `numbers` gives the table for each pair.
#[inline(never)]
fn draw_turns(
    tables: &Tables,
    numbers: &[u16],
    pairs: &[u32; GAMES],
    bytes: &[u8; GAMES],
    scores: &mut [i16],
) {
    let (mut changes, cells) = ([0; GAMES], &tables.cells[..]);
    // Blocks of a fixed length are unrolled. The pairs past the last game are old but valid.
    let blocks = changes.chunks_exact_mut(8).zip(pairs.chunks_exact(8)).zip(bytes.chunks_exact(8));
    for ((changes, pairs), bytes) in blocks.take(scores.len().div_ceil(8)) {
        for ((change, &pair), &byte) in changes.iter_mut().zip(pairs).zip(bytes) {
            *change = cells[usize::from(numbers[pair as usize])][usize::from(byte)];
        }
    }
    scores.iter_mut().zip(&changes).for_each(|(score, change)| *score = (*score + change).max(0));
}

/// The games in which the score is at least `limit`, last first.
#[inline]
fn at_least(scores: &[i16], limit: i16) -> impl Iterator<Item = usize> + use<> {
    let (mut flags, mut masks) = ([0_u8; GAMES], [0_u64; GAMES / 64]);
    flags.iter_mut().zip(scores).for_each(|(flag, &score)| *flag = u8::from(score >= limit));
    for (mask, flags) in
        masks.iter_mut().zip(flags.chunks_exact(64)).take(scores.len().div_ceil(64))
    {
        let words =
            flags.chunks_exact(8).map(|eight| eight.try_into().map_or(0, u64::from_le_bytes));
        // The multiplication gathers the lowest bits of eight bytes into the highest byte.
        *mask =
            words.rfold(0, |mask, word| mask << 8 | word.wrapping_mul(0x0102_0408_1020_4080) >> 56);
    }
    let mut word = masks.len() - 1;
    iter::from_fn(move || {
        while masks[word] == 0 {
            word = word.checked_sub(1)?;
        }
        let bit = masks[word].ilog2();
        masks[word] ^= 1 << bit;
        Some(word * 64 + bit as usize)
    })
}
