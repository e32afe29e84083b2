//! What the wrong decisions of a recorded game cost.

mod common;

use std::path::PathBuf;
use std::process::ExitCode;

use common::analyst::Analyst;
use common::{Result, console, count, files, percent};
use pig_engine::{Decision, Record, Review, Rules};
use serde_json::{Value, json};

/// A smaller cost is a tie: the solver cannot tell it from none.
const LEAST_COST: f64 = 1e-11;
const PLACES: usize = 4;

/// Replays a record, and lists each decision that optimal play would have made
/// otherwise, with the chance of winning that it cost or, alone, the turns. Warns of
/// lines that were probably mistyped.
#[derive(clap::Parser)]
#[command(name = "review")]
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

fn main() -> ExitCode {
    common::run(run)
}

fn run(flags: Flags) -> Result {
    let record = files::read_record(&flags.file, flags.rules, flags.rules.unwrap_or_default())?;
    let rules = record.game().rules();
    let solution = Analyst::new(rules).solution();
    let review =
        solution.as_ref().map_err(|&error| error).and_then(|solution| solution.review(&record));
    if flags.json {
        return print_json(&record, review.ok());
    }
    report_result(&record)?;
    console::show_warnings(&record)?;
    match review {
        Ok(review) => report_mistakes(&record, &review),
        Err(error) => say!("The decisions cannot be judged: {error}."),
    }
}

fn mistakes(review: &Review<'_>) -> impl Iterator<Item = Decision> {
    review.decisions().filter(|decision| decision.cost > LEAST_COST)
}

fn report_result(record: &Record) -> Result {
    let (game, names) = (record.game(), console::player_names(record));
    say!("Rules: {}", game.rules())?;
    for (seat, &score) in game.scores().iter().enumerate() {
        say!("{}: {}", names[seat], count(score, "point"))?;
    }
    match game.winner() {
        Some(seat) => say!("{} won.\n", names[seat]),
        None => say!("The game is not over.\n"),
    }
}

fn report_mistakes(record: &Record, review: &Review<'_>) -> Result {
    let players = record.game().rules().players();
    let names: Vec<_> = console::player_names(record);
    let price = |cost| match players {
        1 => format!("{cost:.PLACES$} turns"),
        _ => percent(cost, PLACES),
    };
    let mut counts = vec![0_u64; players];
    write_all(mistakes(review).map(|Decision { index, game, best, cost, .. }| {
        let (seat, total) = (game.turn().seat(), game.turn().total());
        counts[seat] += 1;
        let against =
            if players > 1 { format!(" against {}", game.rival_score()) } else { String::new() };
        format!(
            "Line {}: at {}{against} with {total} at stake, {} should {best}. Cost: {}\n",
            record.line(index).unwrap_or_default(),
            game.own_score(),
            names[seat],
            price(cost),
        )
    }))?;
    for ((name, mistakes), total) in names.iter().zip(counts).zip(review.costs()) {
        say!("{name}: {}, costing {} in all", count(mistakes, "mistake"), price(total))?;
    }
    Ok(())
}

fn print_json(record: &Record, review: Option<Review<'_>>) -> Result {
    let game = record.game();
    let summary = [
        ("rules", json!(game.rules().to_string())),
        ("names", json!(record.names())),
        ("scores", json!(game.scores())),
        ("winner", json!(game.winner().map(|seat| seat + 1))),
        ("cost_unit", json!(if game.scores().len() == 1 { "turns" } else { "chance" })),
        ("total_cost", json!(review.as_ref().map(Review::costs))),
    ];
    let summary: String =
        summary.iter().map(|(key, value)| format!("\"{key}\":{},", escaped(value))).collect();
    console::write(format_args!("{{{summary}\"warnings\":"))?;
    print_list(
        record.warnings().map(|(line, message)| json!({ "line": line, "message": message })),
    )?;
    let Some(review) = review else { return say!(",\"mistakes\":null}}") };
    console::write(",\"mistakes\":")?;
    print_list(mistakes(&review).map(|Decision { index, game, played, cost, .. }| {
        let (line, seat) = (record.line(index), game.turn().seat() + 1);
        json!({ "line": line, "seat": seat, "played": played.to_string(), "cost": cost })
    }))?;
    say!("}}")
}

fn print_list(items: impl Iterator<Item = Value>) -> Result {
    console::write("[")?;
    write_all(
        items
            .enumerate()
            .map(|(index, item)| format!("{}{item}", if index > 0 { "," } else { "" })),
    )?;
    console::write("]")
}

/// Writes in blocks, since a long record can have millions of parts. Says whether there were any.
fn write_all(parts: impl Iterator<Item = String>) -> Result<bool> {
    let mut parts = parts.peekable();
    let any = parts.peek().is_some();
    while parts.peek().is_some() {
        console::write(parts.by_ref().take(1000).collect::<String>())?;
    }
    Ok(any)
}

/// JSON lets some control characters stand as they are, but a terminal would obey them.
fn escaped(value: &Value) -> String {
    let escape = |letter| match console::steers_terminal(letter) {
        true => format!("\\u{:04x}", u32::from(letter)),
        false => letter.to_string(),
    };
    value.to_string().chars().map(escape).collect()
}
