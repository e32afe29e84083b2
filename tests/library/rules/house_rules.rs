//! Writing, checking and describing the house rules: loaded dice, `..`, consolations and fixed rounds.

use pig_engine::Heuristic::KeepPace;
use pig_engine::{
    Effect, Game, Pattern, Policy, PolicyError, PositionError, Rules, RulesError, Turn, Win,
};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::generate::{any_rules, cases, rules, throw};
use crate::support::text::assert_refused;

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn faces_score_their_points_and_patterns_see_their_numbers(points in vec(1..=255_u8, 4), faces in [1..=4_u8, 1..=4_u8]) {
        let text = format!("dice=2 points={},{},{},{} sum3:bust doubles:x2", points[0], points[1], points[2], points[3]);
        let worth: u32 = faces.iter().map(|&face| u32::from(points[usize::from(face) - 1])).sum();
        let expected = match faces {
            [1, 2] | [2, 1] => Effect::Bust,
            [one, other] if one == other => Effect::Score(2 * worth),
            _ => Effect::Score(worth),
        };
        prop_assert_eq!(Game::new(rules(&text)).apply(throw(&faces))?.effect, expected);
    }

    #[test]
    fn a_loaded_throw_weighs_the_product_of_its_faces(a in 1..=999_u32, b in 1..=999_u32) {
        let loaded = rules(&format!("dice=2 weights={a},{b} all1:bust"));
        let weights: Vec<_> = loaded.throws().map(|(throw, weight)| (throw.to_string(), weight)).collect();
        prop_assert_eq!(weights, [("1+1".into(), a * a), ("1+2".into(), 2 * a * b), ("2+2".into(), b * b)]);
    }

    #[test]
    fn two_dots_keep_the_clauses_as_they_are(rules in any_rules()) {
        prop_assert_eq!(rules.to_builder().keep_clauses().build()?, rules);
    }

    #[test]
    fn there_is_a_sentence_for_each_clause(rules in any_rules()) {
        let text = rules.sentences().to_string();
        let is_clause = |line: &&str| ["If ", "Otherwise, if ", "On any other"].iter().any(|start| line.starts_with(start));
        prop_assert_eq!(text.lines().filter(is_clause).count(), rules.clauses().count());
        prop_assert!(text.lines().all(|line| line.ends_with('.')));
    }
}

#[test]
fn the_sentences_for_fixed_rounds_speak_of_winning_only_among_several() {
    let sentences = |text| rules(text).sentences().to_string();
    assert!(sentences("rounds=5 players=1").ends_with("as much as you can by the end of turn 5."));
    assert!(sentences("rounds=5").contains("ends with round 5.\nThe highest score then wins"));
}

#[test]
fn all_and_doubles_look_at_every_die_however_many_there_are() {
    for (text, throw, effect) in [
        ("all2:bust", "2", Effect::Bust),
        ("dice=3 all2:bust", "2+2+2", Effect::Bust),
        ("dice=3 all2:bust", "2+3+2", Effect::Score(7)),
        ("dice=3 doubles:bust", "2+3+2", Effect::Score(7)),
        ("dice=3 doubles:bust", "2+2+3", Effect::Score(7)),
    ] {
        assert_eq!(rules(text).effect(throw.parse().unwrap()), Ok(effect), "{text}: {throw}");
    }
}

#[test]
fn the_builder_makes_what_the_text_does() {
    let two_dice = || Rules::TWO_DICE.to_builder();
    let built = two_dice().win(Win::Round).open(12).weights(&[2, 1, 1]).points(&[0, 3, 9]);
    let built = built
        .clause(Pattern::All(3), Effect::Score(7))
        .again()
        .keep_clauses()
        .multiply(Pattern::Doubles, 1)
        .again();
    let text =
        "two-dice win=round open=12 weights=2,1,1 points=0,3,9 all3:+7:again .. doubles:again";
    assert_eq!(built.build(), Ok(rules(text)));
    for builder in [two_dice(), two_dice().keep_clauses()] {
        assert_eq!(builder.again().build(), Err(RulesError::AgainWithoutScore));
    }
    assert!(matches!(
        two_dice().weights(&[1, 0]).build(),
        Err(RulesError::OutOfRange { value: 0, .. })
    ));
    assert!(matches!(two_dice().points(&[]).build(), Err(RulesError::ListLength { found: 0, .. })));
}

#[test]
fn house_rules_are_written_in_one_way() {
    for (typed, written) in [
        ("big-pig all6:wipe ..", "dice=2 all6:wipe all1:+25 any1:bust doubles:x2"),
        ("two-dice .. Doubles : X1 : AGAIN", "dice=2 win=reach all1:wipe any1:bust doubles:again"),
        ("big-pig ..", "big-pig"),
        ("OPEN = 30 win=Round", "classic win=round open=30"),
        ("open=0 weights=1,1,1,1 points=1,2,3,4", "classic sides=4"),
        ("sides=3 weights=2, 1 ,1", "classic weights=2,1,1"),
        ("weights=1,2,3,4,5,6,7,65535", "classic weights=1,2,3,4,5,6,7,65535"),
        (
            "pass-the-pigs weights=1,1,1,1,1,1,1",
            "dice=2 points=0,0,5,5,10,15,0 any7:wipe sum3:bust all1:+1 all2:+1 doubles:x2",
        ),
        (
            "dice=2 sides=8 any7:wipe sum3:bust all1:+1 all2:+1 doubles:x2",
            "dice=2 sides=8 any7:wipe sum3:bust all1:+1 all2:+1 doubles:x2",
        ),
    ] {
        assert_eq!((rules(typed).to_string().as_str(), rules(typed)), (written, rules(written)));
    }
}

#[test]
fn bad_house_rules_are_refused_by_word_and_cause() {
    assert_refused::<Rules>(&[
        ("weights=1,2 sides=6", "`weights=` lists 2 faces, but `sides=` or the other list has 6"),
        ("weights=1,2 points=1,2,3", "`points=` lists 3 faces"),
        ("pass-the-pigs sides=8", "`weights=` lists 7 faces"),
        ("weights=1,0,2", "`weights=1,0,2`, expected a weight from 1 to 65535"),
        ("weights=34.9,30.2,34.9", "as a whole number"),
        ("points=0,1.5", "as a whole number"),
        ("weights=1,65536", "a weight from 1 to 65535"),
        ("weights=5", "`weights=` lists 1, expected 2 to 12 faces"),
        ("points=1,2,3,4,5,6,7,8,9,10,11,12,13", "`points=` lists 13"),
        ("points=1,256", "points from 0 to 255"),
        ("dice=2 weights=65535,1", "`weights=` are too large"),
        ("points=0,1,2 any3:bust", "with these `points=` the throw 1 would score 0"),
        ("any1:bust:again", "`any1:bust:again`, expected only `:again` after `+N` or `xN`"),
        ("any1:bust any2:again:again", "`any2:again:again`"),
        (
            "any1:bust else:again",
            "nobody could ever bank a point: every throw that scores is `again`",
        ),
        ("any1:bust else:x0:again", "N from 1 to 255"),
        ("press-your-luck open=5", "a duel has no `open=`"),
        ("press-your-luck .. doubles:again", "`doubles:again`"),
        ("open=1000001", "`open=1000001`"),
        ("classic .. any2:wipe ..", "found `..`, expected it to be given only once"),
    ]);
    for text in ["win=reach any1:bust else:again", "any1:bank else:again", "dice=2 weights=65534,1"]
    {
        assert!(text.parse::<Rules>().is_ok(), "{text}");
    }
    assert_refused::<Game>(&[
        ("scores=0,0 seat=1 total=4 roll=forced", "needs an `again` clause"),
        (".. any2:again scores=0,0 seat=1 total=0 roll=forced", "a turn total above 0"),
        (".. any2:again scores=0,0 seat=1 total=2 roll=free", "expected `roll=forced`"),
        ("win=round scores=100,100 winner=2", "cannot have won"),
        ("win=round scores=99,98 winner=1", "cannot have won"),
    ]);
    assert_eq!(
        Game::at(rules("win=round"), &[0, 100], Turn::new(0, 0)),
        Err(PositionError::AlreadyWon)
    );
}

#[test]
fn a_consolation_needs_a_bust_and_some_points() {
    assert_refused::<Rules>(&[
        ("any1:bust:+0", "N from 1 to 255"),
        ("any1:bust:+256", "after `bust`"),
        ("any1:wipe:+1", "after `bust`"),
        ("win=duel any1:lose any2:bust:+1", "a duel cannot have"),
    ]);
}

#[test]
fn rounds_drop_the_goal_and_refuse_one_that_is_given() {
    let skunk = rules("two-dice open=20").to_builder().rounds(5).build().unwrap();
    assert_eq!(
        (skunk.to_string(), skunk.goal(), skunk.open()),
        ("two-dice rounds=5".into(), None, 0)
    );
    assert_eq!(skunk.to_builder().win(Win::Reach).build(), Ok(Rules::TWO_DICE));
    assert_refused::<Rules>(&[
        ("rounds=5 goal=50", "takes no `goal=`"),
        ("win=hold rounds=5", "takes no `win=`"),
        ("rounds=5 open=0", "takes no `open=`"),
        ("rounds=0", "expected 1 to 100"),
        ("rounds=101", "expected 1 to 100"),
    ]);
    assert_refused::<Game>(&[
        ("rounds=5 scores=0,0 seat=1 total=0", "`round=`"),
        ("rounds=5 scores=0,0 seat=1 total=0 round=0", "no such round"),
        ("rounds=5 scores=0,0 seat=1 total=0 round=6", "no such round"),
        ("classic scores=0,0 seat=1 total=0 round=1", "no such round"),
        ("rounds=5 scores=7,7 winner=2", "cannot have won"),
        ("rounds=5 scores=7,0 winner=1 round=4", "cannot have won"),
    ]);
    assert_eq!(
        (Game::new(skunk).index(), Policy::encode(skunk, &KeepPace)),
        (None, Err(PolicyError::UnsupportedRules))
    );
}
