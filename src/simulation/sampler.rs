//! Drawing from a finite distribution, nearly always with one random byte and one look-up.
//!
//! A value with probability `p` gets `floor(256 p)` of 256 cells. The few cells that are left
//! over call for a second draw, from the fractions that were rounded away.

use alloc::vec::Vec;

use rand_core::Rng;

pub(super) type Cells<T> = [T; 256];

/// Each value with the running total of the fractions up to it, scaled to 2^32.
#[derive(Clone)]
pub(super) struct Remainder<T>(Vec<(u32, T)>);

/// The cells for these values and probabilities, with `left_over` where a second draw is needed.
pub(super) fn split<T: Copy>(
    chances: impl Iterator<Item = (T, f64)> + Clone,
    left_over: T,
) -> (Cells<T>, Remainder<T>) {
    let (mut cells, mut filled) = ([left_over; 256], 0);
    for (value, chance) in chances.clone() {
        let end = cells.len().min(filled + (chance * 256.0) as usize);
        cells[filled..end].fill(value);
        filled = end;
    }
    let per_cell = (1_u64 << 32) as f64 / (256 - filled).max(1) as f64;
    let totals = chances.scan(0.0, |total, (value, chance)| {
        *total += chance * 256.0 - f64::from((chance * 256.0) as u32);
        Some(((*total * per_cell) as u32, value))
    });
    (cells, Remainder(totals.collect()))
}

impl<T: Copy> Remainder<T> {
    #[inline]
    pub fn draw(&self, rng: &mut impl Rng) -> T {
        self.value(rng.next_u32())
    }

    /// The last value also takes what rounding leaves.
    fn value(&self, random: u32) -> T {
        let place = self.0.partition_point(|&(total, _)| total <= random);
        self.0[place.min(self.0.len() - 1)].1
    }
}

#[test]
fn each_value_gets_its_share_of_all_random_numbers() {
    let chances = [(0_usize, 0.625), (1, 0.001), (2, 0.2), (3, 0.124), (4, 0.05)];
    let (cells, remainder) = split(chances.into_iter(), usize::MAX);
    let mut counts = [0_u32; 5];
    // Each byte, with 2^12 evenly spread second draws.
    for (cell, second) in cells.iter().flat_map(|cell| (0..1 << 12).map(move |n| (cell, n << 20))) {
        counts[if *cell == usize::MAX { remainder.value(second) } else { *cell }] += 1;
    }
    for (value, chance) in chances {
        assert!((f64::from(counts[value]) - chance * f64::from(1 << 20)).abs() < 4.0, "{counts:?}");
    }
}
