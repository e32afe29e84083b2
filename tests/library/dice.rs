//! The sources of faces.

use std::fmt;

use pig_engine::{DieError, DieSource, JavaDice, RngDice, ScriptedDice, SeededDice};
use proptest::collection::vec;
use proptest::prelude::*;
use rand_core::SeedableRng as _;

use crate::support::dice::faces;
use crate::support::generate::cases;

/// A generator that gives these words and then fails.
struct Words<I>(I);

impl<I: Iterator<Item = u32>> rand_core::TryRng for Words<I> {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        self.0.next().ok_or(fmt::Error)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        Err(fmt::Error)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), fmt::Error> {
        Err(fmt::Error)
    }
}

/// A source as users wrote them before dice could be loaded, which knows up to 100 sides.
struct OwnSource(SeededDice);

impl DieSource for OwnSource {
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        assert!((1..=100).contains(&sides));
        self.0.roll(sides)
    }
}

/// Shows these faces, and notes the sides that it is asked for.
struct Digits(Vec<u8>, Vec<u8>);

impl DieSource for Digits {
    fn roll(&mut self, sides: u8) -> Result<u8, DieError> {
        self.1.push(sides);
        self.0.get(self.1.len() - 1).copied().ok_or(DieError::Exhausted)
    }
}

proptest! {
    #![proptest_config(cases(32))]

    #[test]
    fn every_face_comes_up_evenly(seed: i64, sides in 2..=100_u8) {
        const EACH: usize = 400;
        let sources: [&mut dyn DieSource; 3] = [
            &mut SeededDice::new(seed as u64),
            &mut JavaDice::with_next_double(seed),
            &mut JavaDice::with_next_int(seed),
        ];
        for dice in sources {
            let mut counts = vec![0_usize; sides.into()];
            for face in faces(dice, sides, EACH * usize::from(sides)) {
                counts[usize::from(face) - 1] += 1;
            }
            // Five standard deviations.
            prop_assert!(counts.iter().all(|count| count.abs_diff(EACH) < 100), "{counts:?}");
        }
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn loaded_dice_are_fair_to_their_weights(
        seed: i64,
        weights in prop_oneof![vec(1..=9_u16, 2..=8), vec(1..=300_u16, 2..=8), vec(1..=u16::MAX, 2..=8)],
    ) {
        const THROWS: usize = 20_000;
        let sources: [Box<dyn DieSource>; 5] = [
            Box::new(SeededDice::new(seed as u64)),
            Box::new(RngDice::new(rand_xoshiro::SplitMix64::seed_from_u64(seed as u64))),
            Box::new(JavaDice::with_next_double(seed)),
            Box::new(JavaDice::with_next_int(seed)),
            Box::new(OwnSource(SeededDice::new(!seed as u64))),
        ];
        let total: f64 = weights.iter().copied().map(f64::from).sum();
        for mut dice in sources {
            let faces: Vec<_> = (0..THROWS).map(|_| dice.roll_loaded(&weights).unwrap()).collect();
            for (face, &weight) in (1..).zip(&weights) {
                let expected = THROWS as f64 * f64::from(weight) / total;
                let count = faces.iter().filter(|&&shown| shown == face).count() as f64;
                prop_assert!((count - expected).abs() < 5.0 * expected.sqrt() + 3.0, "face {face}: {count}");
            }
        }
    }
}

/// The faces come from a separate Python program for the documented algorithm.
#[test]
fn seeded_streams_are_pinned() {
    assert_eq!(faces(SeededDice::new(0), 6, 12), [2, 3, 3, 1, 3, 1, 6, 6, 2, 1, 2, 1]);
    assert_eq!(faces(SeededDice::new(42), 6, 12), [5, 2, 6, 5, 5, 4, 1, 4, 2, 6, 4, 6]);
    assert_eq!(faces(SeededDice::new(42), 20, 12), [17, 7, 20, 15, 16, 12, 3, 13, 5, 19, 12, 18]);
    assert_eq!(
        faces(SeededDice::new(u64::MAX), 100, 12),
        [34, 91, 90, 28, 66, 41, 89, 49, 64, 86, 35, 65]
    );
}

#[test]
fn java_dice_match_openjdk() {
    let rows = include_str!("../data/java-faces.txt").lines().filter(|row| !row.starts_with('#'));
    assert_eq!(rows.clone().count(), 14);
    for row in rows {
        let [seed, method, sides, known] = row.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let make =
            if method == "double" { JavaDice::with_next_double } else { JavaDice::with_next_int };
        let known: Vec<u8> = known.split(',').map(|face| face.parse().unwrap()).collect();
        assert_eq!(faces(make(seed.parse().unwrap()), sides.parse().unwrap(), 16), known, "{row}");
    }
}

#[test]
fn words_that_would_bias_a_die_are_skipped() {
    // 2^32 leaves 4 over when shared among six faces; 0 and 2^31 are two of the four.
    let mut dice = RngDice::new(Words([0, 1 << 31, u32::MAX, 1].into_iter()));
    assert_eq!([dice.roll(6), dice.roll(6), dice.roll(6)], [Ok(6), Ok(1), Err(DieError::Failed)]);
}

#[test]
fn a_stuck_generator_is_an_error_and_not_a_hang() {
    assert_eq!(RngDice::new(Words(std::iter::repeat(0))).roll(6), Err(DieError::Failed));
}

#[test]
fn a_die_without_sides_is_an_error() {
    assert_eq!(SeededDice::new(0).roll(0), Err(DieError::NoSides));
    assert_eq!(JavaDice::with_next_int(0).roll(0), Err(DieError::NoSides));
}

#[test]
fn dice_work_through_references_and_boxes() {
    let mut boxed: Box<dyn DieSource> = Box::new(ScriptedDice::new([5, 2, 4]));
    assert_eq!(faces(&mut boxed, 6, 2), [5, 2]);
    assert_eq!(faces(boxed, 6, 1), [4]);
}

#[test]
fn every_way_for_the_fair_dice_to_fall_gives_a_face_exactly_its_weight() {
    // A total of 203 takes a die of 3 sides and one of 68, and 1 of their 204 ways is drawn again.
    let mut counts = [0; 4];
    for (high, low) in (1..=3).flat_map(|high| (1..=68).map(move |low| (high, low))) {
        let mut dice = Digits(vec![high, low], Vec::new());
        counts[usize::from(dice.roll_loaded(&[100, 1, 102]).unwrap_or(0))] += 1;
        assert_eq!(dice.1[..2], [3, 68]);
    }
    assert_eq!(counts, [1, 100, 1, 102]);
    for face in [0, 4] {
        assert_eq!(Digits(vec![face], Vec::new()).roll_loaded(&[1, 2]), Err(DieError::Failed));
    }
    assert_eq!(SeededDice::new(0).roll_loaded(&[]), Err(DieError::NoSides));
}

/// The faces come from a separate Python program for the documented algorithm.
#[test]
fn loaded_streams_are_pinned() {
    let loaded = |seed, weights: &[u16]| {
        let mut dice = SeededDice::new(seed);
        [0; 16].map(|_| dice.roll_loaded(weights).unwrap())
    };
    assert_eq!(loaded(42, &[2, 1, 1, 1, 1, 3]), [6, 2, 6, 6, 6, 5, 1, 5, 1, 6, 5, 6, 6, 1, 3, 4]);
    assert_eq!(
        loaded(0, &[3490, 3020, 2240, 880, 300, 61, 19]),
        [1, 1, 4, 1, 1, 1, 1, 1, 1, 5, 1, 4, 2, 1, 1, 1]
    );
}

#[test]
fn scripted_dice_show_their_faces_when_loaded_also_behind_references() {
    let mut boxed: Box<dyn DieSource> = Box::new(ScriptedDice::new([2, 1]));
    assert_eq!(<&mut _ as DieSource>::roll_loaded(&mut &mut boxed, &[999, 1]), Ok(2));
    assert_eq!(boxed.roll_loaded(&[1, 999]), Ok(1));
}
