//! Resignations and forfeits.

use pig_engine::Record;

use crate::support::text::game;

#[test]
fn forfeits_are_read_and_written_alike() {
    let forfeits = [
        ("scores=41,90 seat=1 total=27", "resign2"),
        ("rounds=2 any1:lose scores=5,5 seat=2 total=0 round=2", "1"),
        ("rounds=3 scores=9,0 seat=2 total=4 round=1", "resign2"),
        ("win=round scores=104,50 seat=2 total=0", "resign1"),
        ("press-your-luck scores=8,0 seat=2 total=5", "resign1"),
    ];
    let lines: Vec<_> = include_str!("../data/v7/games.txt").lines().collect();
    assert_eq!(lines.len(), forfeits.len());
    for (line, (before, step)) in lines.into_iter().zip(forfeits) {
        let mut after = game(before);
        after.apply(step.parse().unwrap()).unwrap();
        assert_eq!((after.to_string().as_str(), game(line)), (line, after));
    }

    let text = include_str!("../data/v7/record.pig");
    let record: Record = text.parse().unwrap();
    assert_eq!(record.game(), &game("scores=5,0 winner=2 by=forfeit"));
    assert_eq!((record.to_string().as_str(), record.warnings().count()), (text, 0));
}
