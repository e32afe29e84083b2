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

/// The dice of one game.
pub trait Dice {
    /// The points of a throw, or else whether the score is lost with the turn.
    fn throw(rng: &mut Xoshiro256PlusPlus) -> Result<u32, bool>;
}

pub struct Classic;
pub struct TwoDice;
pub struct PassThePigs;

fn below(count: u64, rng: &mut Xoshiro256PlusPlus) -> u32 {
    ((u64::from(rng.next_u32()) * count) >> 32) as u32
}

impl Dice for Classic {
    fn throw(rng: &mut Xoshiro256PlusPlus) -> Result<u32, bool> {
        let face = below(6, rng) + 1;
        if face == 1 { Err(false) } else { Ok(face) }
    }
}

impl Dice for TwoDice {
    fn throw(rng: &mut Xoshiro256PlusPlus) -> Result<u32, bool> {
        let (a, b) = (below(6, rng) + 1, below(6, rng) + 1);
        if a.min(b) == 1 { Err(a == b) } else { Ok(a + b) }
    }
}

impl Dice for PassThePigs {
    fn throw(rng: &mut Xoshiro256PlusPlus) -> Result<u32, bool> {
        const ENDS: [u32; 6] = [3490, 6510, 8750, 9630, 9930, 9991];
        const POINTS: [u32; 7] = [0, 0, 5, 5, 10, 15, 0];
        let mut pig = || {
            let drawn = below(10_010, rng);
            ENDS.iter().filter(|&&end| end <= drawn).count()
        };
        let (a, b) = (pig(), pig());
        if a + b == 1 || a.max(b) == 6 {
            return Err(a + b > 1);
        }
        Ok(((POINTS[a] + POINTS[b]) << u32::from(a == b)).max(1))
    }
}

/// Whether to hold, from the score and the turn total.
pub fn hold_at_20(goal: u32) -> impl Fn(u32, u32) -> bool {
    move |score, total| total >= 20 || score + total >= goal
}

/// The score after a turn that is under way with `total`.
#[inline(always)]
fn turn<D: Dice>(
    score: u32,
    mut total: u32,
    holds: impl Fn(u32) -> bool,
    rng: &mut Xoshiro256PlusPlus,
) -> u32 {
    loop {
        match D::throw(rng) {
            Ok(points) => total += points,
            Err(wipes) => return if wipes { 0 } else { score },
        }
        if holds(total) {
            return score + total;
        }
    }
}

/// How often the starter wins a race in which all hold alike, with one draw for each die.
pub fn race<D: Dice, const SEATS: usize>(
    games: u64,
    goal: u32,
    holds: impl Fn(u32, u32) -> bool,
) -> u64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut starter_wins = 0;
    for _ in 0..games {
        let (mut scores, mut seat) = ([0; SEATS], 0);
        loop {
            let score = scores[seat];
            scores[seat] = turn::<D>(score, 0, |total| holds(score, total), &mut rng);
            if scores[seat] >= goal {
                break;
            }
            seat = (seat + 1) % SEATS;
        }
        starter_wins += u64::from(seat == 0);
    }
    starter_wins
}

/// The same for `classic` between two bots, which are given the throws of the turn and a generator.
pub fn bots(games: u64, holds: impl Fn(u32, &mut Xoshiro256PlusPlus) -> bool) -> u64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut starter_wins = 0;
    for _ in 0..games {
        let (mut scores, mut seat) = ([0; 2], 1);
        while scores[seat] < 100 {
            seat = 1 - seat;
            let (mut standing, mut throws) = (scores[seat], 0);
            while let Ok(points) = Classic::throw(&mut rng) {
                (standing, throws) = (standing + points, throws + 1);
                if standing >= 100 || holds(throws, &mut rng) {
                    scores[seat] = standing;
                    break;
                }
            }
        }
        starter_wins += u64::from(seat == 0);
    }
    starter_wins
}

/// The same for `classic win=round` and `hold-at:20`.
pub fn last_round(games: u64) -> u64 {
    let (mut rng, holds) = (Xoshiro256PlusPlus::seed_from_u64(0), hold_at_20(100));
    let mut starter_wins = 0;
    for _ in 0..games {
        let (mut first, mut second) = (0, 0);
        while first.max(second) < 100 {
            first = turn::<Classic>(first, 0, |total| holds(first, total), &mut rng);
            let enough = if first >= 100 { first + 1 - second } else { 20.min(100 - second) };
            second = turn::<Classic>(second, 0, |total| total >= enough, &mut rng);
        }
        starter_wins += u64::from(first >= second);
    }
    starter_wins
}

/// The same for `classic win=last-turn`.
pub fn last_turn(games: u64) -> u64 {
    let (mut rng, holds) = (Xoshiro256PlusPlus::seed_from_u64(0), hold_at_20(100));
    let mut starter_wins = 0;
    for _ in 0..games {
        let (mut scores, mut seat) = ([0; 2], 0);
        while scores[1 - seat] < 100 {
            let score = scores[seat];
            scores[seat] = turn::<Classic>(score, 0, |total| holds(score, total), &mut rng);
            seat = 1 - seat;
        }
        let (score, lead) = (scores[seat], scores[1 - seat]);
        let overtakes = turn::<Classic>(score, 0, |total| score + total > lead, &mut rng) > lead;
        starter_wins += u64::from(overtakes == (seat == 0));
    }
    starter_wins
}

/// The same for `any1:bust:+1`, in which a turn that banks nothing banks 1.
pub fn consolation(games: u64) -> u64 {
    let (mut rng, holds) = (Xoshiro256PlusPlus::seed_from_u64(0), hold_at_20(100));
    let mut starter_wins = 0;
    for _ in 0..games {
        let (mut scores, mut seat) = ([0; 2], 1);
        while scores[seat] < 100 {
            seat = 1 - seat;
            let score = scores[seat];
            scores[seat] =
                turn::<Classic>(score, 0, |total| holds(score, total), &mut rng).max(score + 1);
        }
        starter_wins += u64::from(seat == 0);
    }
    starter_wins
}

/// The same with `SAFE` safe throws, and with a bust on two sixes running if `TWICE` is set.
pub fn remembering<const SAFE: u32, const TWICE: bool>(games: u64) -> u64 {
    let (mut rng, holds) = (Xoshiro256PlusPlus::seed_from_u64(0), hold_at_20(100));
    let mut starter_wins = 0;
    for _ in 0..games {
        let (mut scores, mut seat) = ([0; 2], 1);
        while scores[seat] < 100 {
            seat = 1 - seat;
            let (mut total, mut last) = (0, 0);
            for throws in 1.. {
                let face = below(6, &mut rng) + 1;
                if throws > SAFE && (face == 1 || (TWICE && face + last == 12)) {
                    break;
                }
                (total, last) = (total + face, face);
                if holds(scores[seat], total) {
                    scores[seat] += total;
                    break;
                }
            }
        }
        starter_wins += u64::from(seat == 0);
    }
    starter_wins
}

/// The same for fixed rounds.
pub fn rounds<D: Dice, const ROUNDS: u32>(games: u64) -> u64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut starter_wins = 0;
    for _ in 0..games {
        let (mut first, mut second) = (0, 0);
        for _ in 1..ROUNDS {
            first = turn::<D>(first, 0, |total| total >= 20, &mut rng);
            second = turn::<D>(second, 0, |total| total >= 20, &mut rng);
        }
        first = turn::<D>(first, 0, |total| total >= 20 && first + total > second, &mut rng);
        second = turn::<D>(second, 0, |total| second + total > first, &mut rng);
        starter_wins += u64::from(first >= second);
    }
    starter_wins
}

/// How often seat 0 wins `classic` from a position at which the mover rolls, if all keep pace.
pub fn keep_pace_from<const SEATS: usize>(
    games: u64,
    start: [u32; SEATS],
    mover: usize,
    at_stake: u32,
) -> u64 {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut wins = 0;
    for _ in 0..games {
        let (mut scores, mut seat, mut total) = (start, mover, at_stake);
        loop {
            let own = std::mem::take(&mut scores[seat]);
            let rival = scores.into_iter().fold(0, u32::max);
            let pace = 21 + (rival as i32 - own as i32 + 4).div_euclid(8);
            let enough =
                if own.max(rival) >= 71 { 100 - own } else { (pace as u32).min(100 - own) };
            scores[seat] = turn::<Classic>(own, total, |total| total >= enough, &mut rng);
            if scores[seat] >= 100 {
                break;
            }
            (seat, total) = ((seat + 1) % SEATS, 0);
        }
        wins += u64::from(seat == 0);
    }
    wins
}
