//! Any variant, between any mix of people and bots. For a program to copy, see `minimal.rs`.
//!
//! The rules settle the points on which tables differ. Exactly the goal is always
//! enough and there is always one winner; `win=` says when a win counts, and the
//! clauses say what a 1 costs.

mod common;
#[path = "../console/mod.rs"]
mod console;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use common::flags::{check_seats, seat_players};
use common::{dice, files, special_ending};
use console::extras::{Extras, ROLL_OR_STOP};
use console::flags::GameFlags;
use console::seat::Seat;
use console::{BOTS, Result, Stop, bad_flag, count, help};
use pig_engine::Heuristic::KeepPace;
use pig_engine::{Action, Bot, BotName, DieSource, Effect, Event, PlayError, Record, Rules, Step};

const COMPUTER: Seat = Seat::Computer(BotName::Heuristic(KeepPace));
/// A `Record` has a size limit, so an unsaved game starts a new one after this many steps.
const UNSAVED_STEPS: usize = 1_000_000;

/// One game of any variant, with a seat for each word. Type `?` for help, or `quit` to leave.
#[derive(clap::Parser)]
struct Flags {
    /// The variant, such as "pass-the-pigs", "two-dice rounds=5" or "two-dice .. doubles:again"
    /// [default: classic]
    #[arg(long, value_name = "TEXT")]
    rules: Option<Rules>,
    /// Go on with this record, and keep saving to it unless --save names another file. Its
    /// saved seats are the default. If it names none, a game of two is human against keep-pace, and
    /// in any other game every seat is human
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// A name for each seat, such as Ana,Bo. Without seats, a new game has a person for each name
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    names: Vec<String>,
    /// Ask for each throw of real dice, such as 5 or 3 4; `undo` takes the last one back
    #[arg(long, conflicts_with = "rolls")]
    ask_dice: bool,
    #[arg(help = format!("human, {BOTS} [default: human, and keep-pace in every other seat]"))]
    #[arg(value_name = "SEAT")]
    seats: Vec<Seat>,
    #[command(flatten)]
    game: GameFlags,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(mut flags: Flags) -> Result {
    let mut record = match flags.resume.clone() {
        Some(path) => resume(&path, &mut flags)?,
        None => new_record(&mut flags)?,
    };
    if !flags.names.is_empty() {
        let names = flags.names.iter().map(|name| name.trim());
        record = record.with_names(names).map_err(|error| bad_flag("--names", error))?;
    }
    let rules = record.game().rules();
    flags.game.check(rules.sides())?;
    let mut extras = Extras::new(&flags.game, rules, &flags.seats)?.with_real_dice(flags.ask_dice);
    let mut bots = Vec::new();
    for seat in &flags.seats {
        bots.push(match *seat {
            Seat::Human => None,
            Seat::Computer(name) => Some(extras.analyst().seat(name)?),
        });
    }
    let mut dice = flags.game.chance.dice()?;
    let mut coin = flags.game.chance.coin()?;
    introduce(&record, &flags)?;

    let mut after_undo = false;
    let ending = loop {
        match play(&mut record, &bots, &mut dice, &mut coin, &mut extras, &flags, after_undo) {
            Err(Stop::Undo) => take_back(&mut record)?,
            ending => break ending.and_then(|winner| announce_winner(&record, winner)),
        }
        after_undo = true;
    };
    // The game is saved also after `quit` or an error.
    extras.finish(&record)?;
    ending
}

/// Plays on until someone has won, and returns their seat. A seat without a bot is a person's.
fn play(
    record: &mut Record,
    bots: &[Option<Arc<dyn Bot>>],
    dice: &mut dyn DieSource,
    coin: &mut dyn DieSource,
    extras: &mut Extras,
    flags: &Flags,
    mut after_undo: bool,
) -> Result<usize> {
    let rules = record.game().rules();
    let mut turns = 0;
    let mut announced_round = None;
    let mut announces = true;
    // Without a limit, bots that never hold would play for ever.
    while record.game().winner().is_none() && turns < rules.turn_limit() {
        let game = *record.game();
        let is_long = record.steps().len() > UNSAVED_STEPS;
        if is_long && game.turn().total() == 0 && flags.game.save.is_none() {
            *record = Record::starting(game)?.with_names(record.names())?;
        }
        if announces {
            announce_turn(record, announced_round != game.round())?;
            announced_round = game.round();
        }
        let action = match &bots[game.turn().seat()] {
            // The choice to roll stands, and only the throw is asked for again.
            _ if after_undo => Action::Roll,
            None if game.can_hold() => {
                extras.save(record);
                extras.hint(&game)?;
                extras.ask(record, &question(record, &flags.seats), None)?
            }
            None => Action::Roll,
            Some(bot) => {
                extras.pause(record);
                record.ask_bot(&**bot, coin)?
            }
        };
        let event = if flags.ask_dice && action == Action::Roll {
            extras.save(record);
            record.apply(Step::Throw(dice::ask_throw(rules, help::describe_rules)?))?
        } else {
            record.act(action, dice)?
        };
        describe_step(rules, event)?;
        after_undo = false;
        announces = event.turn_over;
        turns += u32::from(event.turn_over);
        if flags.ask_dice && event.winner.is_some() {
            extras.save(record);
            dice::confirm_end()?;
        }
    }
    Ok(record.game().winner().ok_or(PlayError::Unfinished)?)
}

/// Whether to roll or to stop. It names the mover where several people share the keyboard.
fn question(record: &Record, seats: &[Seat]) -> String {
    let mover = &help::player_names(record)[record.game().turn().seat()];
    let people = seats.iter().filter(|&&seat| seat == Seat::Human).count();
    if people > 1 { format!("{mover}: {ROLL_OR_STOP}") } else { ROLL_OR_STOP.into() }
}

/// Takes back the last throw and all that followed it.
fn take_back(record: &mut Record) -> Result {
    if !record.steps().iter().any(|step| matches!(step, Step::Throw(_))) {
        return say!("There is no throw to take back.");
    }
    loop {
        if let Some(Step::Throw(throw)) = record.undo() {
            return say!("The throw {throw} is taken back.");
        }
    }
}

fn introduce(record: &Record, flags: &Flags) -> Result {
    files::show_warnings(record)?;
    for (name, seat) in help::player_names(record).iter().zip(&flags.seats) {
        if flags.resume.is_some() {
            say!("Seated as {seat}: {name}")?;
        } else if !flags.names.is_empty() && *seat != Seat::Human {
            say!("{name} is the computer, and plays {seat}.")?;
        }
    }
    say!("Rules: {}", record.game().rules())?;
    help::describe_rules(record.game().rules())
}

fn announce_winner(record: &Record, winner: usize) -> Result {
    let names = help::player_names(record);
    if let Some(ending) = special_ending(record) {
        say!("\n{ending}")?;
    }
    // `classic_pig` saves its player under the name "You".
    let wins = if names[winner] == "You" { "win" } else { "wins" };
    help::show_scores(&format!("\n{} {wins}.", names[winner]), record)
}

fn announce_turn(record: &Record, is_new_round: bool) -> Result {
    let game = record.game();
    if let (true, Some(round), Some(rounds)) = (is_new_round, game.round(), game.rules().rounds()) {
        say!("\nRound {round} of {rounds}.")?;
    }
    let name = &help::player_names(record)[game.turn().seat()];
    help::show_scores(&format!("\n{name} to play."), record)?;
    if let Some(needed) = game.target_total().filter(|&needed| needed > 0 && game.is_last_round()) {
        say!("This is the last round: it takes {} to lead.", count(needed, "point"))?;
    }
    match game.turn().total() {
        0 => Ok(()),
        total => say!("The turn goes on with {total} at stake."),
    }
}

fn new_record(flags: &mut Flags) -> Result<Record> {
    if flags.seats.is_empty() && !flags.names.is_empty() {
        flags.seats = vec![Seat::Human; flags.names.len()];
    } else if flags.seats.is_empty() {
        flags.seats = vec![COMPUTER; flags.rules.unwrap_or_default().players()];
        flags.seats[0] = Seat::Human;
    }
    let rules = seat_players(flags.rules.unwrap_or_default(), flags.seats.len())?;
    let names = (1..).zip(&flags.seats).map(|(number, seat)| match seat {
        Seat::Human => format!("Player {number}"),
        Seat::Computer(bot) => format!("Player {number} ({bot})"),
    });
    Ok(Record::new(rules, 0)?.with_names(names)?)
}

/// Reads the record and seats its players. An unfinished game goes on being saved to its file.
fn resume(path: &Path, flags: &mut Flags) -> Result<Record> {
    let saves_there = flags.game.save.is_none();
    files::check_resume(path, saves_there)?;
    let rules = flags.rules.unwrap_or_default();
    let given = flags.seats.len();
    let usual = if given == 0 { rules } else { seat_players(rules, given)? };
    let record = files::read_record(path, flags.rules, usual)?;
    let rules = record.game().rules();
    if given == 0 {
        flags.seats = match files::saved_seats(&record, path)? {
            Some(saved) => saved,
            None if rules.players() == 2 => vec![Seat::Human, COMPUTER],
            None => vec![Seat::Human; rules.players()],
        };
    }
    check_seats("the record", rules, flags.seats.len())?;
    if saves_there && record.game().winner().is_none() {
        flags.game.save = Some(path.into());
    }
    Ok(record)
}

fn describe_step(rules: Rules, event: Event) -> Result {
    let step = match event.step {
        Step::Throw(throw) => format!("Rolls {}", dice::throw_in_words(rules, throw)),
        _ => "Holds".into(),
    };
    let change = match event.effect {
        Effect::Score(points) if !event.turn_over => {
            let forced = if event.forced_roll { ", and must roll again" } else { "" };
            let saved = if event.saved { ", but the throw is safe" } else { "" };
            return say!("{step}{saved} and scores {points}: {} at stake{forced}.", event.total);
        }
        Effect::Lose => return say!("{step} and loses the game."),
        _ if event.banked > 0 && event.lost > 0 => {
            format!("loses {}, but banks {}", count(event.lost, "point"), event.banked)
        }
        _ if event.banked > 0 => format!("banks {}", count(event.banked, "point")),
        _ if event.lost > 0 => format!("loses {}", count(event.lost, "point")),
        _ => "the turn is over".into(),
    };
    say!("{step} and {change}: score {}.", event.score)
}
