//! What the wrong decisions of a recorded game cost.

mod common;

use std::path::PathBuf;

use common::analyst::{Adviser, Analyst};
use common::{Result, console, count, files, percent, position};
use pig_engine::{Decision, Record, Review, Rules};
use serde_json::{Value, json};

/// A smaller cost is a tie: the solver cannot tell it from none.
const LEAST_COST: f64 = 1e-11;

/// Replays a record, and lists each decision that optimal play would have made
/// otherwise, with the chance of winning that it cost or, alone, the turns or points. At a table
/// too large to solve, it estimates. Warns of lines that were probably mistyped.
#[derive(clap::Parser)]
struct Flags {
    /// A game saved with --save or typed by hand, such as "5 4 hold 6 1"; - is standard input
    file: PathBuf,
    /// The variant, for a record without a `rules:` line [default: classic]
    #[arg(long, value_name = "TEXT")]
    rules: Option<Rules>,
    /// Print one JSON object instead of a report
    #[arg(long)]
    json: bool,
}

fn main() -> std::process::ExitCode {
    common::run(run)
}

fn run(flags: Flags) -> Result {
    let record = files::read_record(&flags.file, flags.rules, flags.rules.unwrap_or_default())?;
    let adviser = Analyst::new(record.game().rules()).adviser();
    let (review, is_exact) = match &adviser {
        Ok(Adviser::Exact(solution)) => (solution.review(&record), true),
        Ok(Adviser::Estimating(estimator)) => (estimator.review(&record), false),
        Err(error) => (Err(*error), false),
    };
    if flags.json {
        return print_json(&record, review.ok(), is_exact);
    }
    let (game, names) = (record.game(), console::player_names(&record));
    say!("Rules: {}", game.rules())?;
    for (name, &score) in names.iter().zip(game.scores()) {
        say!("{name}: {}", count(score, "point"))?;
    }
    match game.winner() {
        Some(seat) => say!("{} won.\n", names[seat])?,
        None => say!("The game is not over.\n")?,
    }
    console::show_warnings(&record)?;
    match review {
        Ok(review) => report_mistakes(&record, &review, &names, is_exact),
        Err(error) => say!("The decisions cannot be judged: {error}."),
    }
}

fn cost_unit(record: &Record) -> &'static str {
    match (record.game().scores(), record.game().round()) {
        ([_], None) => "turns",
        ([_], Some(_)) => "points",
        _ => "chance",
    }
}

fn mistakes(review: &Review<'_>) -> impl Iterator<Item = Decision> {
    review.decisions().filter(|decision| decision.cost > LEAST_COST)
}

fn report_mistakes(
    record: &Record,
    review: &Review<'_>,
    names: &[String],
    is_exact: bool,
) -> Result {
    if !is_exact {
        say!("These are estimates, which leave out the smallest mistakes.")?;
    }
    let unit = cost_unit(record);
    let price = |cost: f64| match names.len() {
        1 if cost > LEAST_COST && cost < 0.01 => format!("under 0.01 {unit}"),
        1 => format!("{cost:.2} {unit}"),
        _ if !is_exact => format!("about {:.1}%", 100.0 * cost),
        _ if cost > LEAST_COST && cost < 0.0001 => "under 0.01%".into(),
        _ => percent(cost),
    };
    let mut counts = vec![0_u64; names.len()];
    for Decision { index, game, best, cost, .. } in mistakes(review) {
        let (line, seat) = (record.line(index).unwrap_or_default(), game.turn().seat());
        counts[seat] += 1;
        let (name, position) = (&names[seat], position(&game));
        say!("Line {line}: {name} should {best} {position}. Cost: {}", price(cost))?;
    }
    for ((name, mistakes), total) in names.iter().zip(counts).zip(review.costs()) {
        say!("{name}: {}, costing {} in all", count(mistakes, "mistake"), price(total))?;
    }
    Ok(())
}

/// A long record can have millions of warnings and mistakes, so those are written one by one.
fn print_json(record: &Record, review: Option<Review<'_>>, is_exact: bool) -> Result {
    let game = record.game();
    let summary = escaped(&json!({
        "rules": game.rules().to_string(),
        "names": record.names(),
        "scores": game.scores(),
        "winner": game.winner().map(|seat| seat + 1),
        "cost_unit": cost_unit(record),
        "exact": is_exact && review.is_some(),
        "total_cost": review.as_ref().map(Review::costs),
    }));
    console::write(summary.trim_end_matches('}'))?;
    let warning = |(line, message)| json!({ "line": line, "message": message });
    print_list("warnings", record.warnings().map(warning))?;
    let Some(review) = review else { return say!(",\"mistakes\":null}}") };
    let mistake = |Decision { index, game, played, cost, .. }| {
        let (line, seat) = (record.line(index), game.turn().seat() + 1);
        json!({ "line": line, "seat": seat, "played": played.to_string(), "cost": cost })
    };
    print_list("mistakes", mistakes(&review).map(mistake))?;
    say!("}}")
}

fn print_list(key: &str, items: impl Iterator<Item = Value>) -> Result {
    console::write(format_args!(",\"{key}\":["))?;
    for (index, item) in items.enumerate() {
        console::write(format!("{}{item}", if index > 0 { "," } else { "" }))?;
    }
    console::write("]")
}

/// JSON lets some control characters stand as they are, but a terminal would obey them.
fn escaped(value: &Value) -> String {
    let escape = |letter| match console::steers_terminal(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    value.to_string().chars().map(escape).collect()
}
