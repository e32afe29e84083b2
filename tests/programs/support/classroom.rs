//! A stored score sheet, and reading `classroom`'s screen.

pub const SAMPLE: &str = include_str!("../../data/v5/sheet.csv");

pub fn ranking(screen: &str) -> Vec<&str> {
    screen.split_once("Ranking:\n").unwrap().1.lines().map(str::trim).collect()
}
