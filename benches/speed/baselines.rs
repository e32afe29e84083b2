//! The plain programs that the library is measured against. They do not use it.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const GOAL: usize = 100;

/// The mover's chance at every own score, rival's score and turn total.
struct Chances(Vec<f64>);

impl Chances {
    fn at(&self, own: usize, rival: usize, total: usize) -> f64 {
        if own + total >= GOAL { 1.0 } else { self.0[(own * GOAL + rival) * GOAL + total] }
    }

    fn handing_over(&self, own: usize, rival: usize) -> f64 {
        1.0 - self.at(rival, own, 0)
    }
}

/// Value iteration over all states, scores descending, until nothing moves by 1e-14.
fn iterate(rolling: impl Fn(&Chances, usize, usize, usize) -> f64) -> f64 {
    let mut chances = Chances(vec![0.0; GOAL * GOAL * GOAL]);
    loop {
        let mut moved: f64 = 0.0;
        for own in (0..GOAL).rev() {
            for rival in (0..GOAL).rev() {
                for total in (0..GOAL - own).rev() {
                    let hold =
                        if total > 0 { chances.handing_over(own + total, rival) } else { 0.0 };
                    let best = rolling(&chances, own, rival, total).max(hold);
                    let old = std::mem::replace(
                        &mut chances.0[(own * GOAL + rival) * GOAL + total],
                        best,
                    );
                    moved = moved.max((best - old).abs());
                }
            }
        }
        if moved < 1e-14 {
            return chances.at(0, 0, 0);
        }
    }
}

pub fn iterate_classic() -> f64 {
    iterate(|chances, own, rival, total| {
        let scoring: f64 = (2..7).rev().map(|face| chances.at(own, rival, total + face)).sum();
        (chances.handing_over(own, rival) + scoring) * (1.0 / 6.0)
    })
}

pub fn iterate_two_dice() -> f64 {
    const WAYS: [(usize, f64); 9] =
        [(12, 1.), (11, 2.), (10, 3.), (9, 4.), (8, 5.), (7, 4.), (6, 3.), (5, 2.), (4, 1.)];
    iterate(|chances, own, rival, total| {
        let scoring: f64 =
            WAYS.iter().map(|&(sum, ways)| ways * chances.at(own, rival, total + sum)).sum();
        let ones = chances.handing_over(0, rival) + 10.0 * chances.handing_over(own, rival);
        (ones + scoring) * (1.0 / 36.0)
    })
}

/// How often the starter wins `classic` when both hold at 20, with one draw a roll.
pub fn play_by_hand(games: u64, seed: u64) -> u64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut starter_wins = 0;
    for _ in 0..games {
        let mut scores = [0; 2];
        let mut seat = 0;
        loop {
            let mut total = 0;
            while total < 20 && scores[seat] + total < GOAL as u64 {
                let face = ((u64::from(rng.next_u32()) * 6) >> 32) + 1;
                if face == 1 {
                    total = 0;
                    break;
                }
                total += face;
            }
            scores[seat] += total;
            if scores[seat] >= GOAL as u64 {
                break;
            }
            seat = 1 - seat;
        }
        starter_wins += u64::from(seat == 0);
    }
    starter_wins
}
