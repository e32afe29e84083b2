//! What the tools do alike, under each way to win and with any number of seats.

use crate::support::process::{self, assert_fails, assert_near, assert_shows, output, run};

const RULES: [&str; 6] = [
    "goal=4 sides=3",
    "goal=4 sides=3 win=reach",
    "goal=4 sides=3 win=round",
    "goal=4 sides=3 win=last-turn",
    "rounds=2 sides=3",
    "press-your-luck",
];

/// Why a cell is refused, unless it is answered.
fn refusal(program: &str, rules: &str, seats: usize) -> Option<String> {
    let bots = "keep-pace ".repeat(seats - 1);
    let (words, input) = match program {
        "tournament" => ("hold-at:2 rolls:2".into(), ""),
        "simulate" => (format!("--games 100 expert {bots}"), ""),
        "play --hints" => (format!("--rolls 2,2 human {bots}"), "quit\n"),
        "review" => ("-".into(), if rules == "press-your-luck" { "2+2 hold" } else { "2 hold" }),
        _ => (String::new(), ""),
    };
    let run = run(&format!("{program} --rules '{rules} players={seats}' {words}"), input);
    let excuse =
        run.output.lines().find(|line| line.contains("cannot be") || line.starts_with("No hint"));
    let error = run.errors.lines().next().filter(|line| !line.starts_with("Optimal play"));
    assert_eq!(run.code == Some(0), error.is_none(), "{run:?}");
    error.or(excuse).map(String::from)
}

#[test]
fn only_the_cells_that_the_guide_lists_are_refused() {
    let mut refused = Vec::new();
    for program in ["solve", "solve --table -", "tournament", "simulate", "play --hints", "review"]
    {
        for (rules, seats) in
            RULES.into_iter().flat_map(|rules| [1, 2, 4].map(|seats| (rules, seats)))
        {
            // A duel is for two.
            if rules != "press-your-luck" || seats == 2 {
                refused
                    .extend(refusal(program, rules, seats).map(|why| (program, rules, seats, why)));
            }
        }
    }
    let no_room = |rules| ("solve --table -", rules, 4, "a table has room for one or two players");
    let mut expected =
        vec![("solve", RULES[4], 4, "too large to work out exactly: use `simulate` with `expert`")];
    expected.extend(RULES[..5].iter().copied().map(no_room));
    expected.push(("solve --table -", RULES[5], 2, "a duel has no table of scores"));
    assert_eq!(refused.len(), expected.len(), "{refused:#?}");
    for ((program, rules, seats, why), expected) in refused.into_iter().zip(expected) {
        assert!(
            (program, rules, seats) == (expected.0, expected.1, expected.2)
                && why.contains(expected.3),
            "{program} {rules} {seats}: {why}"
        );
    }
}

#[test]
fn a_small_table_stays_exact() {
    let game = output("play --rules goal=20 --hints --rolls 5 human expert expert", "q\n");
    assert_shows(&game, "With perfect play you win");
    assert_shows(
        &output("review - --json --rules 'goal=20 players=3'", "5 hold"),
        "\"exact\":true",
    );
}

#[test]
fn a_refusal_of_optimal_suggests_expert() {
    for program in ["play human", "simulate random", "solve random"] {
        assert_fails(&format!("{program} optimal optimal optimal"), "", "`expert` can play");
    }
    assert_fails("solve --rules players=4", "", "with `expert`");
    assert_fails("play --rules goal=10000 human expert", "", "such as `hold-at:N`");
}

#[test]
fn alone_everything_speaks_of_points() {
    let rules = "--rules 'two-dice rounds=5 players=1'";
    assert_shows(&output(&format!("solve {rules}"), ""), "36.2915 points");
    assert_near(&process::json(&format!("solve {rules}"))["score"], 36.291533139605);
    assert_near(&process::json(&format!("solve {rules} rolls:3"))["score"], 35.613013259042);
    assert_shows(
        &output(&format!("play {rules} --hints --rolls 2,3 human"), "q\n"),
        "points on average",
    );
    assert_shows(
        &output(&format!("review - --json {rules}"), "2+3 hold"),
        "\"cost_unit\":\"points\"",
    );
}

#[test]
fn the_tools_say_who_is_given_a_tie_where_there_can_be_one() {
    for tool in ["solve", "simulate --games 9", "tournament"] {
        let report = |rules| output(&format!("{tool} --rules '{rules}' hold-at:9 hold-at:20"), "");
        assert_shows(&report("rounds=1"), "A tie goes to the earlier seat.");
        assert_shows(
            &report("goal=9 win=last-turn"),
            "A tie goes to whoever made that score first.",
        );
        assert!(!report("goal=9").contains("tie"));
    }
}

#[test]
fn a_resignation_is_named_and_a_forfeit_is_no_tie() {
    let path = format!("{}/game.pig", process::folder("resigned"));
    std::fs::write(&path, "Ana: 5 hold\nBo: 4\nAna: resign1").unwrap();
    assert_shows(&output(&format!("review '{path}'"), ""), "Ana resigned.\nBo won.");
    assert_shows(&output(&format!("play --resume '{path}'"), ""), "Ana resigned.\n\nBo wins.");
    assert_eq!(process::json(&format!("review '{path}'"))["resigned"], 1);
    let lost = output("review -", "rules: rounds=2 any1:lose\n5 hold\n5 hold\npass\n1");
    assert_shows(&lost, "Player 2: 5 points\nPlayer 1 won.");
}
