//! Records with `round:` or `winner:`.

use pig_engine::{Record, Solver};

#[test]
fn records_that_start_in_a_later_round_are_read_and_written_alike() {
    let start =
        "rules: rounds=2 players=3\nname: Ana\nname: Bo\nname: Cy\n5 hold 6 hold 1 4 hold 3 2";
    for (more, leaver, stored) in [
        ("", 0, include_str!("../data/v6/record.pig")),
        (" hold 4", 2, include_str!("../data/v6/finished.pig")),
    ] {
        let smaller = format!("{start}{more}").parse::<Record>().unwrap().without(leaver).unwrap();
        assert_eq!((smaller.to_string().as_str(), stored.parse()), (stored, Ok(smaller.clone())));
        let solution = Solver::new(smaller.game().rules()).solve().unwrap();
        assert_eq!(
            solution.review(&smaller).unwrap().decisions().count(),
            usize::from(leaver == 0)
        );
    }
    for (text, cause) in [
        ("rules: rounds=2\nround: 3", "line 2: there is no such round"),
        ("\nround: 2\nfirst: 1", "line 2: there is no such round"),
        ("round: two", "line 1: found `round: two`"),
        ("pig-record 1\nscores: 5,0\nwinner: 1", "line 3: that seat cannot have won"),
    ] {
        let message = text.parse::<Record>().unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
    }
}
