//! Tables with an entry for each of one seat's scores, against each set of rivals' scores.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// The row for the rivals of `seat`, unless some score is `width` or more.
#[inline]
pub fn row_of(scores: &[u32], seat: usize, width: usize) -> Option<usize> {
    let (mut row, mut rival, mut highest) = (0_usize, seat, scores[seat]);
    for _ in 1..scores.len() {
        rival = if rival + 1 == scores.len() { 0 } else { rival + 1 };
        row = row.wrapping_mul(width).wrapping_add(scores[rival] as usize);
        highest = highest.max(scores[rival]);
    }
    ((highest as usize) < width).then_some(row)
}

#[derive(Clone)]
pub struct Table<T> {
    width: usize,
    cells: Vec<T>,
}

impl<T: Clone> Table<T> {
    pub fn new(rows: usize, width: usize, value: T) -> Self {
        Self { width, cells: vec![value; rows * width] }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.width..][..self.width]
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Table<U> {
        Table { width: self.width, cells: self.cells.iter().map(convert).collect() }
    }
}

/// One item for each seat, or a single one that serves them all.
#[derive(Clone)]
pub struct PerSeat<T>(Vec<T>);

impl<T> PerSeat<T> {
    pub fn items(&self) -> &[T] {
        &self.0
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.0
    }

    pub fn into_items(self) -> Vec<T> {
        self.0
    }
}

impl<T> From<Vec<T>> for PerSeat<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T> Index<usize> for PerSeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: usize) -> &T {
        &self.0[if self.0.len() == 1 { 0 } else { seat }]
    }
}

impl<T> IndexMut<usize> for PerSeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: usize) -> &mut T {
        let index = if self.0.len() == 1 { 0 } else { seat };
        &mut self.0[index]
    }
}
