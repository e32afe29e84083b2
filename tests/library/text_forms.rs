//! The one-line text forms: rules, games, strategies and steps.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use pig_engine::{Action, Effect, Game, Heuristic, Pattern, Rules, RulesError, Step, Throw, Win};
use proptest::prelude::*;

use crate::generate::{
    PRESETS, any_play, any_positions, any_rules, cases, mutated, played, position, rules, throw,
};

pub fn assert_round_trips<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: &T) {
    assert_eq!(&value.to_string().parse::<T>().unwrap(), value);
}

pub fn assert_refused_or_valid<T: Display + FromStr<Err: Debug + Display> + PartialEq + Debug>(
    text: &str,
) {
    match text.parse::<T>() {
        Ok(value) => assert_round_trips(&value),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}

pub fn assert_refused<T: FromStr<Err: Display> + Debug>(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let Err(error) = text.parse::<T>() else { panic!("{text:?} was accepted") };
        assert!(error.to_string().contains(cause), "{text:?} gave: {error}");
    }
}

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
fn each_preset_equals_its_name_and_its_meaning() {
    for (preset, name, meaning) in PRESETS {
        assert_eq!((rules(name), rules(meaning)), (preset, preset));
        assert_eq!(preset.to_string(), name);
    }
}

#[test]
fn rules_are_written_in_one_way() {
    for (typed, written) in [
        ("", "classic"),
        ("goal=25", "classic goal=25"),
        ("\u{feff} TWO-DICE\r\n\r\n  Players = 3\tGOAL=40\u{a0}", "two-dice goal=40 players=3"),
        ("Doubles : WIPE sides=8 sum9:bust dice=2", "dice=2 sides=8 doubles:wipe sum9:bust"),
        ("piggy any6:X3 any1:bank else: +2", "dice=2 any6:x3 any1:bank else:+2"),
        ("press-your-luck win=reach goal=100", "press-your-luck win=reach"),
        ("piglet win=duel any1:lose", "sides=2 win=duel any1:lose"),
    ] {
        assert_eq!(rules(typed).to_string(), written);
    }
    assert_eq!(rules("press-your-luck win=hold").goal(), Some(100));
    assert_eq!(rules("piglet win=duel any1:lose").goal(), None);
}

#[test]
fn the_limits_themselves_are_allowed() {
    let eight = "any1:bust any2:+255 any3:x255 any4:bank any5:wipe any6:+1 any7:+1 any8:+1";
    assert_round_trips(&rules(&format!("goal=1000000 players=10 dice=2 sides=100 {eight}")));
    assert_round_trips(&rules("goal=1 players=1 dice=3 sides=21"));
}

#[test]
fn bad_rules_are_refused_by_name() {
    assert_refused::<Rules>(&[
        ("clasic", "found `clasic`, expected a preset"),
        ("goal=5 classic", "a preset comes first"),
        ("goal=0", "`goal=0`, expected 1 to 1000000"),
        ("goal=1000001", "`goal=1000001`"),
        ("goal=99999999999", "`goal=99999999999`"),
        ("goal=+5", "`goal=+5`"),
        ("goal=", "`goal=`"),
        ("players=0", "`players=0`"),
        ("players=11", "`players=11`"),
        ("dice=4", "`dice=4`"),
        ("sides=1", "`sides=1`"),
        ("sides=262", "`sides=262`"),
        ("dice=3 sides=22", "more than 10000"),
        ("win=draw", "`hold`, `reach` or `duel`"),
        ("colour=pink", "`colour=pink`"),
        ("goal=5 goal=5", "only once"),
        ("win=hold win=reach", "only once"),
        ("some1:bust", "the pattern"),
        ("any1:burst", "the effect"),
        ("any1:bust else:+256", "N from 1 to 255"),
        ("any1:bust else:x0", "N from 1 to 255"),
        ("any7:bust", "`any7:bust` can never apply"),
        ("any1:bust doubles:x2", "`doubles:x2` can never apply"),
        ("dice=2 any1:bust all1:wipe", "`all1:wipe` can never apply"),
        ("else:bust", "no throw scores"),
        ("any1:+5", "no throw ends a turn"),
        ("players=3 any1:lose", "`players=2`"),
        ("press-your-luck players=1", "`players=2`"),
        ("press-your-luck goal=50", "no `goal=`"),
        ("win=duel", "`any1:bust`"),
        ("win=duel any1:lose any2:bank", "`any2:bank`"),
        (&"any1:bust ".repeat(9), "at most 8"),
        ("\u{1b}[2J", "`\\u{1b}[2J`"),
        (&"é".repeat(99), "é...`"),
    ]);
}

#[test]
fn the_builder_makes_what_the_text_does() {
    let built = Rules::CLASSIC.to_builder().goal(50).players(3).dice(2).sides(8).win(Win::Reach);
    let built = built.clause(Pattern::All(8), Effect::Score(40)).multiply(Pattern::Doubles, 2);
    let built = built.clause(Pattern::Any(1), Effect::Bust).clause(Pattern::Sum(5), Effect::Wipe);
    let text = "goal=50 players=3 dice=2 sides=8 win=reach all8:+40 doubles:x2 any1:bust sum5:wipe";
    assert_eq!(built.clone().build(), Ok(rules(text)));
    let too_much = built.clause(Pattern::Else, Effect::Score(257));
    assert_eq!(too_much.build(), Err(RulesError::Points(Pattern::Else)));
}

#[test]
fn games_are_written_in_one_way() {
    let game = position(rules("goal=25 players=3"), &[5, 12, 0], 1, 7);
    assert_eq!(game.to_string(), "classic goal=25 players=3 scores=5,12,0 seat=2 total=7");
    assert_eq!("Players=3 goal=25  TOTAL=7 seat = 2 scores=5, 12, 0\r\n".parse(), Ok(game));
    assert_eq!(played(rules("goal=5"), "1 6 h").to_string(), "classic goal=5 scores=0,6 winner=2");
}

#[test]
fn impossible_games_are_refused() {
    assert_refused::<Game>(&[
        ("classic", "found nothing, expected `scores=`"),
        ("scores=0,0 seat=1", "`total=`"),
        ("scores=0,0 seat=0 total=0", "`seat=0`"),
        ("scores=0,0 seat=3 total=0", "no such seat"),
        ("scores=0,0,0 seat=1 total=0", "each of 2 players"),
        ("scores=0,0,0,0,0,0,0,0,0,0,0 seat=1 total=0", "a score for each seat"),
        ("scores=0,0 seat=1 seat=1 total=0", "only once"),
        ("scores=100,0 seat=2 total=0", "would be over"),
        ("scores=100,0 winner=1 total=0", "no turn"),
        ("scores=99,0 winner=1", "cannot have won"),
        ("scores=100,0 winner=2", "cannot have won"),
        ("scores=100,100 winner=2", "cannot have won"),
        ("press-your-luck scores=8,9 winner=1", "cannot have won"),
        ("goal=0 scores=0,0 seat=1 total=0", "`goal=0`"),
    ]);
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

#[test]
fn an_event_reads_as_one_plain_line() {
    for (text, before, step, line) in [
        ("classic", "5", "4", "Player 1 rolls 4 and has 9 at stake."),
        ("classic", "1 5", "hold", "Player 2 holds, banks 5 and has a score of 5."),
        ("classic", "5", "pass", "Player 1 passes, loses 5 and has a score of 0."),
        ("safe=1", "", "1", "Player 1 safely rolls 1 and has 1 at stake."),
        (".. any6:again", "", "6", "Player 1 rolls 6, has 6 at stake and must roll again."),
        ("any1:bust:+1", "5", "1", "Player 1 rolls 1, loses 5, banks 1 and has a score of 1."),
        (
            "two-dice goal=9",
            "",
            "4+5",
            "Player 1 rolls 4+5, banks 9 and has a score of 9. Player 1 wins.",
        ),
        ("press-your-luck", "2+2", "3+4", "Player 1 rolls 3+4 and loses the game. Player 2 wins."),
    ] {
        let event = played(rules(text), before).apply(step.parse().unwrap()).unwrap();
        assert_eq!(event.to_string(), line);
    }
}
