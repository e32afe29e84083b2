//! Alias tables: a draw from any finite distribution in constant time.

use alloc::vec::Vec;

/// One of the equally likely columns of a table, shared by two values.
#[derive(Clone, Copy)]
pub(super) struct Column<T> {
    /// The first value's share, out of 2^32.
    pub share: u32,
    pub values: [T; 2],
}

impl<T: Copy> Column<T> {
    /// The value for a random number whose lowest bits have chosen this column.
    #[inline]
    pub fn value(&self, random: u32) -> T {
        self.values[usize::from(random >= self.share)]
    }
}

/// Where a random number falls in a table of `width` columns, a power of two.
#[inline]
pub(super) fn column(random: u32, width: u32) -> u32 {
    random & (width - 1)
}

/// Appends a table of `width` columns for at most that many values and their
/// chances. It is Vose's construction: each short column is topped up from a tall one.
pub(super) fn push_table<T: Copy>(
    columns: &mut Vec<Column<T>>,
    chances: &[(T, f64)],
    width: usize,
) {
    const WHOLE: f64 = (1_u64 << 32) as f64;
    let heights = chances.iter().map(|&(value, chance)| (value, chance * width as f64));
    let padded = heights.chain(core::iter::repeat((chances[0].0, 0.0))).take(width);
    let (mut short, mut tall): (Vec<_>, Vec<_>) = padded.partition(|&(_, height)| height < 1.0);
    // What is left when either kind runs out is of full height but for rounding.
    while let Some((value, height)) = short.pop().or_else(|| tall.pop()) {
        let donor = if height < 1.0 { tall.pop() } else { None };
        let alias = donor.map_or(value, |(alias, _)| alias);
        columns.push(Column { share: (height * WHOLE + 0.5) as u32, values: [value, alias] });
        if let Some((alias, spare)) = donor {
            let left = spare + height - 1.0;
            if left < 1.0 { &mut short } else { &mut tall }.push((alias, left));
        }
    }
}
