//! Drawing faces.

use pig_engine::DieSource;

pub fn faces(mut dice: impl DieSource, sides: u8, count: usize) -> Vec<u8> {
    (0..count).map(|_| dice.roll(sides).unwrap()).collect()
}
