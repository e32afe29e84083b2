//! Merging neighbouring cells of one colour into polygons, which keeps a picture small.

/// A column and a row.
type Corner = (usize, usize);

/// Polygons that cover each cell of `columns` exactly once, each with the colour of its cells.
pub fn merge(columns: &[Vec<u32>]) -> impl Iterator<Item = (u32, Vec<Corner>)> {
    // A region has one run of rows in each of its columns, so a bottom and a top edge enclose it.
    let mut regions: Vec<(u32, Vec<Corner>, Vec<Corner>)> = Vec::new();
    for (column, colours) in columns.iter().enumerate() {
        let mut rows = 0..0;
        for run in colours.chunk_by(PartialEq::eq) {
            rows = rows.end..rows.end + run.len();
            let adjoining = regions.iter_mut().find(|(colour, bottom, top)| {
                let (right, low) = bottom[bottom.len() - 1];
                let (_, high) = top[top.len() - 1];
                *colour == run[0] && right == column && low < rows.end && rows.start < high
            });
            let edge = |row| vec![(column, row), (column + 1, row)];
            let Some((_, bottom, top)) = adjoining else {
                regions.push((run[0], edge(rows.start), edge(rows.end)));
                continue;
            };
            for (corners, row) in [(bottom, rows.start), (top, rows.end)] {
                // An edge that stays level only gets longer.
                match corners.last_mut() {
                    Some(end) if end.1 == row => end.0 += 1,
                    _ => corners.extend(edge(row)),
                }
            }
        }
    }
    regions.into_iter().map(|(colour, bottom, top)| {
        (colour, bottom.into_iter().chain(top.into_iter().rev()).collect())
    })
}
