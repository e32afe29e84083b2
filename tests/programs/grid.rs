//! Every tool, under each way to win and with one, two and four seats.

use crate::process::run;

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
