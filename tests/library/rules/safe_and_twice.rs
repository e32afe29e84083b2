//! Writing and checking `safe=N` and `twiceN`.

use pig_engine::{Effect, Game, Pattern, Rules};

use crate::support::generate::rules;
use crate::support::text::assert_refused;

#[test]
fn the_builder_makes_what_the_text_does() {
    let builder = || Rules::CLASSIC.to_builder().safe(2).keep_clauses();
    assert_eq!(builder().twice(6, Effect::Wipe).build(), Ok(rules("SAFE = 2 .. Twice6:wipe")));
    assert_eq!(builder().multiply(Pattern::Twice(6), 2).build(), Ok(rules("safe=2 .. twice6:x2")));
}

#[test]
fn impossible_rules_and_positions_are_refused_by_cause() {
    assert_refused::<Rules>(&[
        ("safe=10", "expected 0 to 9"),
        ("press-your-luck safe=1", "a duel has no `safe=`"),
        ("pass-the-pigs safe=1", "1+2 would score 0 when it is safe"),
        (".. twice6:bust twice5:bust", "only one `twice`"),
        (".. twice7:bust", "can never apply"),
        ("twice1:wipe ..", "can never apply"),
        (".. any6:x2 twice6:bust", "can never apply"),
        ("sides=10 points=0,1,2,3,4,5,6,7,8,9 any2:bust", "leave out a face that does nothing"),
        ("any1:+0 any2:bust", "leave out a face that does nothing"),
    ]);
    assert_refused::<Game>(&[
        ("scores=0,0 seat=1 total=5 safe-left=1", "safe throws"),
        ("safe=2 scores=0,0 seat=1 total=5 safe-left=2", "safe throws"),
        ("safe=2 scores=0,0 seat=1 total=0 safe-left=0", "safe throws"),
        ("scores=0,0 seat=1 total=6 last=6", "`last=` needs"),
        (".. twice6:bust scores=0,0 seat=1 total=5 last=5", "`last=` needs"),
        (".. twice6:bust scores=0,0 seat=1 total=0 last=6", "`last=` needs"),
        (".. twice6:bust scores=100,0 winner=1 last=6", "no turn"),
    ]);
}
