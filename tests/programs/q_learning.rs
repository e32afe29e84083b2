//! `q_learning`.

use crate::support::process::output;

#[test]
fn the_learner_learns() {
    let report = output("q_learning", "");
    let chances = |line: &str| {
        let percents =
            line.split_whitespace().filter_map(|word| word.strip_suffix('%')?.parse().ok());
        <[f64; 2]>::try_from(percents.collect::<Vec<_>>()).ok()
    };
    let rows: Vec<_> = report.lines().filter_map(chances).collect();
    let [untrained, .., trained, fixed, limit] = rows[..] else { panic!("{report}") };
    assert!(limit[0] == limit[1] && rows.iter().all(|[usual, worst]| worst <= usual), "{report}");
    assert!(
        untrained[0] < 20.0 && fixed[0] + 3.0 < trained[0] && trained[0] <= limit[0],
        "{report}"
    );
    assert_eq!(output("q_learning --games 2000", ""), output("q_learning --games 2000", ""));
}
