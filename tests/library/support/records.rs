//! Generated and stored records.

use pig_engine::{Record, RecordError, Rules, Step};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::generate::any_play;

pub const RECORD_V1: &str = include_str!("../../data/v1/record.pig");

pub fn hostile_name() -> impl Strategy<Value = String> {
    let parts = &[
        "",
        " ",
        "\n",
        "\r",
        "\t",
        "\"",
        "\\",
        "#",
        ",",
        ";",
        ":",
        "hold",
        "5",
        "name: ",
        "\nrules: piglet\n",
        "\u{feff}",
        "\u{a0}",
        "\u{2028}",
        "\u{85}",
        "\u{0}",
        "\u{1b}[2J",
        "\u{202e}",
        "\\u0041",
        "🐷",
        "山田\u{3000}太郎",
    ];
    prop_oneof![vec(select(parts), 0..4).prop_map(|parts| parts.concat()), "(?s).{0,8}"]
}

pub fn any_record() -> impl Strategy<Value = Record> {
    (any_play(), option::of(vec(hostile_name(), 10)), option::weighted(0.3, 0..2_u8)).prop_map(
        |((start, steps), names, resigner)| {
            let names: Vec<&str> =
                names.iter().flatten().map(String::as_str).take(start.rules().players()).collect();
            let mut record = Record::at(start.rules(), start.scores(), start.turn().seat())
                .unwrap()
                .with_names(names)
                .unwrap();
            for step in steps {
                record.apply(step).unwrap();
            }
            let may_resign = record.game().winner().is_none() && start.rules().players() == 2;
            if let Some(seat) = resigner.filter(|_| may_resign) {
                record.apply(Step::Resign(seat)).unwrap();
            }
            record
        },
    )
}

pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
    Record::from_bytes(bytes, Rules::CLASSIC)
}
