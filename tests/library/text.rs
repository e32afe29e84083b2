//! What all one-line text forms share: round trips, case, spaces and padding.

use pig_engine::{Action, Game, Heuristic, Rules, Step, Throw};
use proptest::prelude::*;

use crate::support::generate::{any_play, any_positions, any_rules, cases, mutated, throw};
use crate::support::text::{assert_refused, assert_refused_or_valid, assert_round_trips};

fn any_heuristic() -> impl Strategy<Value = Heuristic> {
    use Heuristic::{AlwaysHoldAt, HoldAt, KeepPace, ScoreBase};
    let total = || 1..=1_000_000_u32;
    prop_oneof![
        total().prop_map(HoldAt),
        total().prop_map(AlwaysHoldAt),
        Just(KeepPace),
        Just(ScoreBase)
    ]
}

fn nearly_valid_text() -> impl Strategy<Value = String> {
    mutated(prop_oneof![
        any_rules().prop_map(|rules| rules.to_string()),
        any_positions().prop_map(|games| games[games.len() - 1].to_string()),
        any_heuristic().prop_map(|heuristic| heuristic.to_string()),
        Just("5+6".to_owned()),
    ])
}

proptest! {
    #![proptest_config(cases(512))]

    #[test]
    fn text_round_trips((mut game, steps) in any_play(), heuristic in any_heuristic()) {
        assert_round_trips(&game.rules());
        assert_round_trips(&heuristic);
        for step in steps {
            game.apply(step)?;
            assert_round_trips(&step);
            assert_round_trips(&game);
        }
    }

    #[test]
    fn no_text_makes_a_parser_panic(text in prop_oneof![1 => "(?s).{0,60}", 3 => nearly_valid_text()]) {
        assert_refused_or_valid::<Rules>(&text);
        assert_refused_or_valid::<Game>(&text);
        assert_refused_or_valid::<Heuristic>(&text);
        assert_refused_or_valid::<Action>(&text);
        assert_refused_or_valid::<Step>(&text);
        assert_refused_or_valid::<Throw>(&text);
    }
}

#[test]
fn strategies_and_steps_ignore_case_and_spaces() {
    assert_eq!(" Hold-At : 20 ".parse(), Ok(Heuristic::HoldAt(20)));
    assert_eq!("KEEP-PACE\n".parse(), Ok(Heuristic::KeepPace));
    assert_eq!(" 5 + 6 ".parse(), Ok(throw(&[5, 6])));
    assert_eq!("H".parse(), Ok(Step::Hold));
    assert_eq!("Roll".parse(), Ok(Action::Roll));
    let heuristics = ["hold-at:0", "hold-at:1000001", "hold-at", "keep-pace:3", "optimal"];
    assert_refused::<Heuristic>(&heuristics.map(|text| (text, text)));
    assert_refused::<Step>(
        &["0", "101", "262", "1+2+3+4", "5+", "-1", "roll"].map(|text| (text, text)),
    );
}

#[test]
fn short_forms_line_up_in_columns() {
    let row = format!("{:>5}|{:5}|{:>12}", throw(&[5, 6]), Step::Pass, Heuristic::HoldAt(20));
    assert_eq!(row, "  5+6|pass |  hold-at:20");
    assert_eq!(Heuristic::AlwaysHoldAt(u32::MAX).to_string(), "always-hold-at:4294967295");
}
