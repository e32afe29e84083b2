//! What the wrong decisions of a recorded game cost.

mod common;
#[path = "../console/mod.rs"]
mod console;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use common::{files, position, resigner, special_ending};
use console::analyst::Analyst;
use console::{Result, count, help, percent, prompt};
use pig_engine::{Aim, Decision, Record, Review, Rules};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::ser::Formatter;
use serde_json::{Value, json};

/// A smaller cost is a tie: the solver cannot tell it from none.
const LEAST_COST: f64 = 1e-11;

/// Replays a record, and lists each decision that optimal play would have made
/// otherwise, with the chance of winning that it cost. For a lone player the cost is in turns or
/// points. At a table too large to solve, it estimates. Warns of lines that were probably mistyped.
#[derive(clap::Parser)]
struct Flags {
    /// A file saved with --save, or typed by hand with steps such as 5 4 hold 6 1; - is standard input
    file: PathBuf,
    /// The variant, for a record without a `rules:` line [default: classic]
    #[arg(long, value_name = "TEXT")]
    rules: Option<Rules>,
    /// Print one JSON object instead of a report
    #[arg(long)]
    json: bool,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(flags: Flags) -> Result {
    let record = files::read_record(&flags.file, flags.rules, flags.rules.unwrap_or_default())?;
    let adviser = Analyst::new(record.game().rules()).adviser();
    let (review, is_exact) = match &adviser {
        Ok(adviser) => (adviser.review(&record), adviser.is_exact()),
        Err(error) => (Err(*error), false),
    };
    if flags.json {
        print_json(&record, review.ok(), is_exact).map_err(prompt::failed)?;
        return say!("");
    }
    let game = record.game();
    let names = help::player_names(&record);
    say!("Rules: {}", game.rules())?;
    for (name, &score) in names.iter().zip(game.scores()) {
        say!("{name}: {}", count(score, "point"))?;
    }
    if let Some(ending) = special_ending(&record) {
        say!("{ending}")?;
    }
    match game.winner() {
        Some(seat) => say!("{} won.\n", names[seat])?,
        None => say!("The game is not over.\n")?,
    }
    files::show_warnings(&record)?;
    match review {
        _ if record.steps().is_empty() => say!("The record has no steps to review."),
        Ok(review) => report_mistakes(&record, &review, is_exact),
        Err(error) => say!("The decisions cannot be judged: {error}."),
    }
}

fn cost_unit(record: &Record) -> &'static str {
    match record.game().rules().aim() {
        Aim::Win => "chance",
        Aim::FewestTurns => "turns",
        Aim::HighestScore => "points",
    }
}

fn mistakes(review: &Review<'_>) -> impl Iterator<Item = Decision> {
    review.decisions().filter(|decision| decision.cost > LEAST_COST)
}

fn report_mistakes(record: &Record, review: &Review<'_>, is_exact: bool) -> Result {
    if !is_exact {
        say!("These are estimates, which leave out the smallest mistakes.")?;
    }
    let unit = cost_unit(record);
    let names = help::player_names(record);
    let price = |cost: f64| match names.len() {
        1 if cost > LEAST_COST && cost < 0.01 => format!("under 0.01 {unit}"),
        1 => format!("{cost:.2} {unit}"),
        _ if !is_exact => format!("about {:.1}%", 100.0 * cost),
        _ if cost > LEAST_COST && cost < 0.0001 => "under 0.01%".into(),
        _ => percent(cost),
    };
    let mut counts = vec![0_u64; names.len()];
    for Decision { index, game, best, cost, .. } in mistakes(review) {
        let line = record.line(index).unwrap_or_default();
        let seat = game.turn().seat();
        counts[seat] += 1;
        let name = &names[seat];
        let position = position(&game);
        say!("Line {line}: {name} should {best} {position}. Cost: {}", price(cost))?;
    }
    for ((name, mistakes), total) in names.iter().zip(counts).zip(review.costs()) {
        say!("{name}: {}, costing {} in all", count(mistakes, "mistake"), price(total))?;
    }
    Ok(())
}

fn print_json(record: &Record, review: Option<Review<'_>>, is_exact: bool) -> io::Result<()> {
    let game = record.game();
    let warning = |(line, message)| json!({ "line": line, "message": message });
    let mistake = |Decision { index, game, played, cost, .. }| {
        let line = record.line(index);
        let seat = game.turn().seat() + 1;
        json!({ "line": line, "seat": seat, "played": played.to_string(), "cost": cost })
    };
    let mut writer =
        serde_json::Serializer::with_formatter(BufWriter::new(io::stdout()), TerminalSafe);
    let mut object = writer.serialize_map(None)?;
    object.serialize_entry("rules", &game.rules().to_string())?;
    object.serialize_entry("names", record.names())?;
    object.serialize_entry("scores", game.scores())?;
    object.serialize_entry("winner", &game.winner().map(|seat| seat + 1))?;
    object.serialize_entry("tied", &game.tied_seats().map(|seat| seat + 1).collect::<Vec<_>>())?;
    object.serialize_entry("resigned", &resigner(record).map(|seat| seat + 1))?;
    object.serialize_entry("cost_unit", cost_unit(record))?;
    object.serialize_entry("exact", &(is_exact && review.is_some()))?;
    object.serialize_entry("total_cost", &review.as_ref().map(Review::costs))?;
    object.serialize_entry("warnings", &Streamed(|| record.warnings().map(warning)))?;
    let list = review.as_ref().map(|review| Streamed(|| mistakes(review).map(mistake)));
    object.serialize_entry("mistakes", &list)?;
    Ok(object.end()?)
}

/// A list that is written item by item, since a long record can have millions.
struct Streamed<F>(F);

impl<F: Fn() -> I, I: Iterator<Item = Value>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// JSON lets some control characters stand as they are, but a terminal would obey them.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.chars().try_for_each(|letter| match prompt::steers_terminal(letter) {
            true => write!(writer, "\\u{:04x}", u32::from(letter)),
            false => writer.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes()),
        })
    }
}
