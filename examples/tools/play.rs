//! Any variant, between any mix of people and strategies.
//!
//! The rules settle the points on which tables differ. Exactly the goal is always
//! enough and there is always one winner; `win=` says when a win counts, and the
//! clauses say what a 1 costs.
//!
//! No rule is decided here. Each pass of the loop in `play` picks an `Action`,
//! gives it to `Game::act`, and puts the `Event` that comes back into words.

mod common;
#[path = "../console/mod.rs"]
mod console;

use std::path::{Path, PathBuf};

use common::dice::{self, Dice};
use common::files;
use common::files::saved_seats;
use common::flags::{check_seats, seat_players};
use console::flags::GameFlags;
use console::rules::describe_rules;
use console::seat::Seat;
use console::table::{ROLL_OR_STOP, Table};
use console::{Result, STRATEGIES, Stop, bad_flag, count, output, prompt};
use pig_engine::{Action, Effect, Event, Game, Heuristic, PlayError, Record, Rules, Step};

/// One game of any variant, with a seat for each word. Type `?` for help, or `quit` to leave.
#[derive(clap::Parser)]
struct Flags {
    /// The variant, such as "pass-the-pigs", "two-dice rounds=5" or "two-dice .. doubles:again"
    /// [default: classic]
    #[arg(long, value_name = "TEXT")]
    rules: Option<Rules>,
    /// Go on with the game in this record, and keep saving to it unless --save names another file
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// A name for each seat, such as Ana,Bo
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    names: Vec<String>,
    /// Ask for each throw of real dice, such as 5 or 3 4; `undo` takes the last one back
    #[arg(long, conflicts_with = "rolls")]
    ask_dice: bool,
    #[arg(help = format!("human, {STRATEGIES} [default: those of the record, or human and then keep-pace in every other seat]"))]
    #[arg(value_name = "SEAT")]
    seats: Vec<Seat>,
    #[command(flatten)]
    game: GameFlags,
}

fn main() -> std::process::ExitCode {
    console::run(play)
}

fn play(mut flags: Flags) -> Result {
    let record = match flags.resume.take() {
        Some(path) => resume(&path, &mut flags)?,
        None => new_record(&mut flags)?,
    };
    let rules = record.game().rules();
    let save = flags.game.prepare(rules.sides())?;
    let mut table =
        Table::new(rules, &flags.seats, &flags.game, save)?.offering_undo(flags.ask_dice);
    let mut dice = Dice::new(rules, flags.ask_dice, &flags.game.chance)?;
    let (mut game, names) = (table.begin(&record)?, prompt::player_names(&record));
    say!("Rules: {rules}")?;
    describe_rules(rules)?;

    let (mut turns, mut round, mut is_lost) = (0, None, false);
    let (mut announces, mut throws_again) = (true, false);
    // Without a limit, strategies that never hold would play for ever.
    while game.winner().is_none() && turns < rules.turn_limit() {
        if announces {
            announce_turn(&game, &names[game.turn().seat()], &table, round != game.round())?;
            round = game.round();
        }
        let mut step = || {
            let ask = || table.ask_action(&game, ROLL_OR_STOP, None);
            let action = if throws_again { Action::Roll } else { table.choose(&game, ask)? };
            let event = dice.lend(|dice| game.act(action, dice))?;
            table.note(event)?;
            describe_step(rules, event)?;
            if flags.ask_dice && event.winner.is_some() {
                dice::confirm_end().map(|()| event)
            } else {
                Ok(event)
            }
        };
        match step() {
            Ok(event) => {
                turns += u32::from(event.turn_over);
                (announces, throws_again, is_lost) =
                    (event.turn_over, false, event.effect == Effect::Lose);
            }
            Err(Stop::Undo) => match table.undo()? {
                Some((throw, before)) => {
                    say!("The throw {throw} is taken back.")?;
                    (game, announces, throws_again) = (before, true, true);
                }
                None => say!("There is no throw to take back.")?,
            },
            Err(stop) => return Err(stop),
        }
    }
    let winner = game.winner().ok_or(PlayError::Unfinished)?;
    if names.len() > 1 && game.own_score() == game.rival_score() && !is_lost {
        say!("\nIt is a tie, which goes to whoever had their last turn first.")?;
    }
    // `classic_pig` saves its player under the name "You".
    let wins = if names[winner] == "You" { "win" } else { "wins" };
    table.show_scores(&format!("\n{} {wins}.", names[winner]), &game)
}

fn announce_turn(game: &Game, name: &str, table: &Table, is_new_round: bool) -> Result {
    if let Some((round, rounds)) = game.round().zip(game.rules().rounds()).filter(|_| is_new_round)
    {
        say!("\nRound {round} of {rounds}.")?;
    }
    table.show_scores(&format!("\n{name} to play."), game)?;
    if let Some(needed) = game.target_total().filter(|&needed| needed > 0 && game.is_last_round()) {
        say!("This is the last round: it takes {} to lead.", count(needed, "point"))?;
    }
    match game.turn().total() {
        0 => Ok(()),
        total => say!("The turn goes on with {total} at stake."),
    }
}

fn new_record(flags: &mut Flags) -> Result<Record> {
    if flags.seats.is_empty() {
        flags.seats = vec![computer(); flags.rules.unwrap_or_default().players()];
        flags.seats[0] = Seat::Human;
    }
    let rules = seat_players(flags.rules.unwrap_or_default(), flags.seats.len())?;
    let names = (1..).zip(&flags.seats).map(|(number, seat)| match seat {
        Seat::Human => format!("Player {number}"),
        Seat::Computer(strategy) => format!("Player {number} ({strategy})"),
    });
    named(Record::new(rules, 0)?.with_names(names)?, &flags.names)
}

/// Reads the record and seats its players. An unfinished game goes on being saved to its file.
fn resume(path: &Path, flags: &mut Flags) -> Result<Record> {
    let saves_there = flags.game.save.is_none();
    if path == Path::new("-") || (saves_there && output::is_stream(path)) {
        return Err(bad_flag("--resume", "expected a file that the game can be saved to"));
    }
    let (rules, given) = (flags.rules.unwrap_or_default(), flags.seats.len());
    let usual = if given == 0 { rules } else { seat_players(rules, given)? };
    let record = named(files::read_record(path, flags.rules, usual)?, &flags.names)?;
    let rules = record.game().rules();
    if given == 0 {
        let fault = |cause| Stop::Failed(format!("{}: {cause}", path.display()));
        flags.seats = saved_seats(&record).map_err(fault)?.unwrap_or(usual_seats(rules.players()));
    }
    check_seats("the record", rules, flags.seats.len())?;
    files::show_warnings(&record)?;
    for (name, seat) in prompt::player_names(&record).iter().zip(&flags.seats) {
        say!("Seated as {seat}: {name}")?;
    }
    if saves_there && record.game().winner().is_none() {
        flags.game.save = Some(path.into());
    }
    Ok(record)
}

fn computer() -> Seat {
    Seat::Computer(Heuristic::KeepPace.into())
}

/// For a record that names none: a person against the computer or, with any other number, all people.
fn usual_seats(players: usize) -> Vec<Seat> {
    if players == 2 { vec![Seat::Human, computer()] } else { vec![Seat::Human; players] }
}

/// Gives the record the names of `--names`, if there are any.
fn named(record: Record, names: &[String]) -> Result<Record> {
    let (trimmed, refusal) = (names.iter().map(|name| name.trim()), |why| bad_flag("--names", why));
    if names.is_empty() { Ok(record) } else { record.with_names(trimmed).map_err(refusal) }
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
