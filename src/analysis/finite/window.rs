//! Where the scores of fixed rounds are cut, so that they fit in tables.

use alloc::vec::Vec;

use super::book::Merging;
use crate::analysis::model::{Model, Reach, Result};
use crate::game::Game;
use crate::rules::MAX_PLAYERS;
use crate::strategy::Bot;

/// Leads can be cut after every turn, so each cut must change a chance by very little.
const LEAD_CUT: f64 = 1e-14;
/// The probability with which one seat may pass a cap.
const CAP_CUT: f64 = 1e-12;
/// The same among best players, where a cap matters only if two seats pass it.
const CAP_CUT_OF_TWO: f64 = 1e-6;
/// The same for a lone player. An error in a mean score grows with the score, so this is lower.
const SCORE_CUT: f64 = 1e-17;
/// The first round is covered up to the gain that one turn passes with this probability,
/// with rivals and alone.
const HEAD_START: [f64; 2] = [1e-3, 1e-17];

#[derive(Clone)]
pub struct Window {
    players: usize,
    cut: Cut,
    precision: Precision,
}

#[derive(Clone)]
enum Precision {
    /// For each number of turns, a gain that one seat passes too seldom to matter.
    Exact(Vec<u32>),
    /// Good enough for estimates. A turn is followed only up to this total.
    Rough(u32),
}

#[derive(Clone, Copy)]
enum Cut {
    /// Only leads matter. Scores are shifted so that the best rival has this many points, and then
    /// clamped to between 0 and twice that. A larger gap is all but never made up.
    Leads(u32),
    /// A higher score than this counts as this.
    Cap(u32),
    /// For two seats: where the rival has more than this, both scores are lowered by the excess. That
    /// keeps the lead, and underestimates the cost of a wipe.
    Slide(u32),
}

impl Window {
    /// A seat without a bot plays its best.
    pub fn new(model: &Model, seats: &[Option<&dyn Bot>], rounds: u32) -> Result<Self> {
        let (odds, players) = (model.odds(), seats.len());
        let by_leads =
            players > 1 && !model.rules().has_wipe() && Merging::of(model, seats) >= Merging::Leads;
        let probability = match players {
            1 => SCORE_CUT,
            _ if by_leads => LEAD_CUT,
            _ if seats.iter().all(Option::is_none) => CAP_CUT_OF_TWO,
            _ => CAP_CUT,
        };
        let gains = odds.rare_gains(rounds, probability)?;
        let cut = match by_leads {
            true => Cut::Leads(gains[rounds as usize]),
            false => Cut::Cap(
                gains[rounds as usize]
                    + odds.rare_gains(1, HEAD_START[usize::from(players == 1)])?[1],
            ),
        };
        Ok(Self { players, cut, precision: Precision::Exact(gains) })
    }

    /// For estimates between two best players: leads are cut at `most`, and turns at `longest_turn`.
    pub fn rough(model: &Model, most: u32, longest_turn: u32) -> Self {
        let cut = if model.rules().has_wipe() { Cut::Slide(most) } else { Cut::Leads(most) };
        Self { players: 2, cut, precision: Precision::Rough(longest_turn) }
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.precision, Precision::Exact(_))
    }

    /// How many totals a turn has on the general path. A lone player need look no further than a
    /// turn reaches.
    pub fn totals(&self, reach: Reach) -> usize {
        self.width().min(match self.precision {
            Precision::Rough(longest_turn) => longest_turn as usize + 1,
            Precision::Exact(_) if self.players == 1 => reach.most as usize + 1,
            Precision::Exact(_) => usize::MAX,
        })
    }

    /// How many of the mover's scores a row has.
    pub fn width(&self) -> usize {
        match self.cut {
            Cut::Leads(most) | Cut::Slide(most) => 2 * most as usize + 1,
            Cut::Cap(cap) => cap as usize + 1,
        }
    }

    /// How many sets of rivals' scores there are, or `usize::MAX` if more.
    pub fn rows(&self) -> usize {
        let rivals = self.players as u32 - 1;
        match self.cut {
            Cut::Leads(most) => {
                (most as usize + 1).saturating_pow(rivals - 1).saturating_mul(rivals as usize)
            }
            Cut::Cap(cap) | Cut::Slide(cap) => (cap as usize + 1).saturating_pow(rivals),
        }
    }

    /// The row for the rivals of `seat`, and its own score as that row counts it, not yet cut.
    #[inline]
    pub fn locate(&self, scores: &[u32], seat: usize) -> (usize, i64) {
        let rivals = scores[seat + 1..].iter().chain(&scores[..seat]).copied();
        let own = i64::from(scores[seat]);
        match self.cut {
            Cut::Cap(cap) => {
                (rivals.fold(0, |row, score| row * self.width() + score.min(cap) as usize), own)
            }
            Cut::Slide(most) => {
                let rival = scores[1 - seat];
                (rival.min(most) as usize, own - i64::from(rival.saturating_sub(most)))
            }
            // The row is a mixed-radix number: which rival leads, then each other rival's score.
            Cut::Leads(most) => {
                let (place, best) =
                    rivals.clone().enumerate().max_by_key(|rival| rival.1).unwrap_or_default();
                let others = rivals.enumerate().filter(|rival| rival.0 != place);
                let digits = others.map(|(_, score)| most.saturating_sub(best - score) as usize);
                let row = digits.fold(place, |row, digit| row * (most as usize + 1) + digit);
                (row, own - i64::from(best) + i64::from(most))
            }
        }
    }

    /// The entry of a row for this score.
    #[inline]
    pub fn column(&self, score: i64) -> usize {
        score.clamp(0, self.width() as i64 - 1) as usize
    }

    /// The inverse of `locate`: the rivals' scores of this row, with 0 for `seat`.
    pub(super) fn scores(&self, mut row: usize, seat: usize) -> [u32; MAX_PLAYERS] {
        let (base, best) = match self.cut {
            Cut::Cap(cap) | Cut::Slide(cap) => (cap as usize + 1, None),
            Cut::Leads(most) => (most as usize + 1, Some(row / (self.rows() / (self.players - 1)))),
        };
        let mut scores = [0; MAX_PLAYERS];
        for place in (0..self.players - 1).rev() {
            let score = if best == Some(place) { base - 1 } else { row % base };
            row /= if best == Some(place) { 1 } else { base };
            scores[(seat + 1 + place) % self.players] = score as u32;
        }
        scores
    }

    /// Whether the cut cannot show in the value of `game`.
    pub fn covers(&self, game: &Game) -> bool {
        let Precision::Exact(gains) = &self.precision else { return true };
        // Even leads are not all that matters where scores saturate.
        let cap = if let Cut::Cap(cap) = self.cut { cap } else { u32::MAX };
        let to_come = gains[gains.len() - 1 - game.turns_played() / self.players];
        let highest = game.rival_score().max(game.own_score().saturating_add(game.turn().total()));
        highest <= cap - to_come
    }
}
