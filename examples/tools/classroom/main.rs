//! A whole class on one pair of dice: all stand, one throw serves all, and pupils sit down to keep
//! their points. Equal scores share a place, so there may be several winners.
//!
//! No rule is decided here. `SharedGame` keeps a `Game` for each pupil in step.

mod board;
mod class_list;
#[path = "../common/mod.rs"]
mod common;
mod compare_plans;
#[path = "../../console/mod.rs"]
mod console;
mod lesson;
mod question;
mod roster;
mod score_sheet;
mod spreadsheet;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use common::files;
use console::analyst::{Analyst, refusal};
use console::flags::DiceFlags;
use console::save::Save;
use console::{BOTS, Result, bad_flag, output, prompt};
use lesson::Lesson;
use pig_engine::{BotName, Rules, SharedGameError};
use roster::{Roster, split_entry};
use score_sheet::{Sheet, resume};

/// The flags for a lesson. They conflict with those for comparing plans.
const LESSON: [&str; 4] = ["hints", "ask_dice", "save", "resume"];

/// Leads a game of SKUNK from the teacher's desk. Give the pupils' names, or a class list with
/// --pupils class.csv. Add --save sheet.csv to go on in another lesson, and --ask-dice for real dice.
///
/// At the start, type who is away or no pupil, such as a title. That strikes them out for today, and
/// they keep their row in the sheet. To strike one out for good, delete its row.
///
/// After each throw, type who sits down, or `all`, or nothing. Give numbers or parts of names, such
/// as `3, Ana L and Bo`. Accents need not be typed, and a name that may mean two pupils is asked
/// again. `undo` takes back the last answer, and `quit` leaves.
#[derive(clap::Parser)]
struct Flags {
    #[arg(help = format!("A pupil's name, a bot, or NAME=BOT for a pupil's written plan. Bots: {BOTS}"))]
    #[arg(value_name = "PUPIL", required_unless_present_any = ["pupils", "resume"])]
    words: Vec<String>,
    /// A class list: one PUPIL on each line, or a table with headings such as Name and Plan
    #[arg(long, value_name = "FILE")]
    pupils: Option<PathBuf>,
    /// The headings of the names in that table, in the order of a name's parts, such as Vorname,Name
    #[arg(long, value_name = "HEADINGS", value_delimiter = ',')]
    #[arg(requires = "pupils", conflicts_with = "resume")]
    name_columns: Vec<String>,
    /// A variant with fixed rounds. Greedy Pig is "rounds=10", or "rounds=5 safe=2 any2:bust"
    #[arg(long, value_name = "TEXT", default_value = "two-dice rounds=5")]
    rules: Rules,
    /// Write a score sheet after each round. Between lessons, and not during one, edit it in a
    /// spreadsheet: add a row for a pupil, or mend the last score in a row, since scores are
    /// running totals
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with this score sheet, and keep saving to it. An unfinished round is played again. A
    /// late pupil can join, as in --resume sheet.csv Bo
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pupils", "rules"])]
    resume: Option<PathBuf>,
    /// Mark those who would, on average, do better to sit
    #[arg(long)]
    hints: bool,
    /// Ask for each throw of real dice, such as 5 or 3 4
    #[arg(long, conflicts_with = "rolls")]
    ask_dice: bool,
    /// Compare plans over this many games, with bots only. No bot sees the others' scores, so
    /// `optimal` plays for its mean score: in "rounds=5 any2:bust" it wins 22%, and hold-at:22 56%
    #[arg(long, value_name = "N", conflicts_with_all = LESSON)]
    games: Option<NonZeroU64>,
    /// Print one JSON object instead of that comparison
    #[arg(long, requires = "games", conflicts_with_all = LESSON)]
    json: bool,
    #[command(flatten)]
    chance: DiceFlags,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(flags: Flags) -> Result {
    let mut roster = Roster::default();
    let mut sheet = Sheet::new(flags.rules);
    let mut report = Vec::new();
    if let Some(path) = &flags.resume {
        files::check_resume(path, flags.save.is_none())?;
        let read = resume::read(&files::read(path)?, &mut roster);
        (sheet, report) = read.map_err(|cause| files::bad_file(path, cause))?;
    } else if let Some(path) = &flags.pupils {
        let read = class_list::read(&files::read(path)?, &flags.name_columns, &mut roster);
        report = read.map_err(|cause| files::bad_file(path, cause))?;
    }
    for line in report {
        match flags.json {
            true => prompt::warn(&line),
            false => say!("{}", prompt::printable(&line))?,
        }
    }
    for word in &flags.words {
        if Path::new(word).is_file() {
            return Err(bad_flag("pupil", format!("`{word}` is a file: use --pupils {word}")));
        }
        let (name, plan) = split_entry(word);
        if let Some(error) = plan.parse::<BotName>().err().filter(|_| !plan.is_empty()) {
            return Err(bad_flag("pupil", format!("a plan is the name of a bot: {error}")));
        }
        roster.add(name, plan).map_err(|cause| bad_flag("pupil", cause))?;
    }
    let everyone: Vec<_> = (0..roster.pupils().len()).collect();
    let text = sheet.text(&roster);
    if sheet.is_finished() {
        let copy = |path: PathBuf| Save::new(&path).replacing(&text).finish(&text, None);
        let saved = flags.save.map_or(Ok(()), copy);
        return saved.and(board::show_ranking(&roster, &sheet.scores(&everyone)));
    }
    let start = sheet.start(&everyone).map_err(|error| match (&flags.resume, error) {
        (Some(path), _) => files::bad_file(path, "it has no pupil: add a row for each"),
        (None, SharedGameError::Players) => bad_flag("number of pupils", error),
        (None, _) => bad_flag("--rules", error),
    })?;
    flags.chance.check(start.rules().sides())?;
    let analyst = Analyst::new(start.rules());
    let mut plans = Vec::new();
    for pupil in roster.pupils() {
        plans.push(pupil.plan.map(|name| analyst.seat(name)).transpose()?);
    }
    if let Some(games) = flags.games {
        return compare_plans::compare(&start, &roster, &plans, games.get(), &flags);
    }
    let adviser = flags.hints.then(|| analyst.adviser()).transpose();
    let adviser = adviser.map_err(|error| refusal("--hints", error))?;
    let dice = (!flags.ask_dice).then(|| flags.chance.dice()).transpose()?;
    let mut save = None;
    if let Some(path) = flags.save.or(flags.resume) {
        output::check(&path)?;
        save = Some(Save::new(&path).replacing(&text));
    }
    Lesson { roster, plans, adviser, dice, save }.lead(start, sheet, flags.chance.coin()?)
}
