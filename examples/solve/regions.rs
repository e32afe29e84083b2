//! Merging neighbouring cells of one colour into polygons, which keeps a picture small.

use std::ops::Range;

/// Cells of one colour band, with one run of rows in each of several adjacent columns.
pub struct Region {
    pub band: u32,
    first_column: usize,
    runs: Vec<Range<usize>>,
}

/// Regions that cover each cell of `columns` exactly once.
pub fn merge(columns: &[Vec<u32>]) -> Vec<Region> {
    let mut regions: Vec<Region> = Vec::new();
    for (column, bands) in columns.iter().enumerate() {
        let mut rows = 0..0;
        for run in bands.chunk_by(PartialEq::eq) {
            rows = rows.end..rows.end + run.len();
            let band = run[0];
            match regions
                .iter_mut()
                .find(|region| region.band == band && region.adjoins(column, &rows))
            {
                Some(region) => region.runs.push(rows.clone()),
                None => {
                    regions.push(Region { band, first_column: column, runs: vec![rows.clone()] });
                }
            }
        }
    }
    regions
}

impl Region {
    /// The corners as (column, row): along the bottom, then back along the top.
    pub fn outline(&self) -> Vec<(usize, usize)> {
        let mut corners = self.edge(|run| run.start);
        corners.extend(self.edge(|run| run.end).into_iter().rev());
        corners
    }

    fn edge(&self, row: fn(&Range<usize>) -> usize) -> Vec<(usize, usize)> {
        let (mut corners, mut column) = (Vec::new(), self.first_column);
        for level in self.runs.chunk_by(|left, right| row(left) == row(right)) {
            corners.extend([column, column + level.len()].map(|x| (x, row(&level[0]))));
            column += level.len();
        }
        corners
    }

    fn adjoins(&self, column: usize, rows: &Range<usize>) -> bool {
        self.first_column + self.runs.len() == column
            && self.runs.last().is_some_and(|last| last.start < rows.end && rows.start < last.end)
    }
}
