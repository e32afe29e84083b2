//! Presets, the text of rules, and the builder.

use pig_engine::{Effect, Pattern, Rules, RulesError, Win};

use crate::support::generate::{PRESETS, rules};
use crate::support::text::{assert_refused, assert_round_trips};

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
