//! Any variant, between any mix of people and strategies.
//!
//! The rules settle the points on which tables differ. Exactly the goal is always
//! enough and there is always one winner; `win=` says when a win counts, and the
//! clauses say what a 1 costs.
//!
//! No rule is decided here. Each pass of the loop in `play` picks an `Action`,
//! gives it to `Game::act`, and puts the `Event` that comes back into words.

mod common;

use std::mem;
use std::path::{Path, PathBuf};

use common::flags::{GameFlags, check_seats, seat_players};
use common::seat::{Seat, saved_seats};
use common::table::{ROLL_OR_STOP, Table};
use common::{Result, STRATEGIES, Stop, bad_flag, console, count, files, output};
use pig_engine::{Effect, Event, Heuristic, PlayError, Record, Rules, Step};

const PIG_FACES: [&str; 7] =
    ["plain side", "dotted side", "razorback", "trotter", "snouter", "leaning jowler", "touching"];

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
    #[arg(help = format!("human, {STRATEGIES} [default: those of the record, or human keep-pace]"))]
    #[arg(value_name = "SEAT")]
    seats: Vec<Seat>,
    #[command(flatten)]
    game: GameFlags,
}

fn main() -> std::process::ExitCode {
    common::run(play)
}

fn play(mut flags: Flags) -> Result {
    let record = match flags.resume.take() {
        Some(path) => resume(&path, &mut flags)?,
        None => new_record(&mut flags)?,
    };
    let rules = record.game().rules();
    let save = flags.game.prepare(rules.sides())?;
    let mut table = Table::new(rules, &flags.seats, &flags.game, save)?;
    let names = console::player_names(&record);
    let (mut game, mut dice) = (table.begin(&record)?, flags.game.chance.dice()?);

    describe_rules(rules)?;
    let (mut announced, mut is_lost) = (None, false);
    // Without a limit, strategies that never hold would play for ever.
    for _ in 0..rules.turn_limit() {
        if game.winner().is_some() {
            break;
        }
        let round = game.round().zip(rules.rounds());
        if let Some((round, rounds)) =
            round.filter(|_| mem::replace(&mut announced, round) != round)
        {
            say!("\nRound {round} of {rounds}.")?;
        }
        table.show_scores(&format!("\n{} to play.", names[game.turn().seat()]), &game)?;
        if let Some(needed) =
            game.target_total().filter(|&needed| needed > 0 && game.is_last_round())
        {
            say!("This is the last round: it takes {} to lead.", count(needed, "point"))?;
        }
        if game.turn().total() > 0 {
            say!("The turn goes on with {} at stake.", game.turn().total())?;
        }
        loop {
            let action = table.choose(&game, || table.ask_action(&game, ROLL_OR_STOP, None))?;
            let event = game.act(action, &mut dice)?;
            table.note(event)?;
            describe_step(rules, event)?;
            is_lost = event.effect == Effect::Lose;
            if event.turn_over {
                break;
            }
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

fn new_record(flags: &mut Flags) -> Result<Record> {
    if flags.seats.is_empty() {
        flags.seats = usual_seats(2);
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
    console::show_warnings(&record)?;
    for (name, seat) in console::player_names(&record).iter().zip(&flags.seats) {
        say!("Seated as {seat}: {name}")?;
    }
    if saves_there && record.game().winner().is_none() {
        flags.game.save = Some(path.into());
    }
    Ok(record)
}

/// A person against the computer. With any other number of players, all seats are people.
fn usual_seats(players: usize) -> Vec<Seat> {
    let computer = Seat::Computer(Heuristic::KeepPace.into());
    if players == 2 { vec![Seat::Human, computer] } else { vec![Seat::Human; players] }
}

/// Gives the record the names of `--names`, if there are any.
fn named(record: Record, names: &[String]) -> Result<Record> {
    let (trimmed, refusal) = (names.iter().map(|name| name.trim()), |why| bad_flag("--names", why));
    if names.is_empty() { Ok(record) } else { record.with_names(trimmed).map_err(refusal) }
}

/// The name of each face, if the dice are those of Pass the Pigs.
fn face_names(rules: Rules) -> Option<[&'static str; 7]> {
    let pigs = Rules::PASS_THE_PIGS;
    ((rules.weights(), rules.points()) == (pigs.weights(), pigs.points())).then_some(PIG_FACES)
}

fn describe_rules(rules: Rules) -> Result {
    say!("Rules: {rules}\n{}", rules.sentences())?;
    let Some(names) = face_names(rules) else { return Ok(()) };
    let faces: Vec<_> = (1..).zip(names).map(|(face, name)| format!("{face} {name}")).collect();
    say!("The dice are pigs, whose faces are: {}.", faces.join(", "))
}

fn describe_step(rules: Rules, event: Event) -> Result {
    let step = match (event.step, face_names(rules)) {
        (Step::Throw(throw), Some(names)) => {
            let pigs = throw.faces().iter().map(|&face| names[usize::from(face) - 1]);
            format!("Rolls {}", pigs.collect::<Vec<_>>().join(" + "))
        }
        (Step::Throw(throw), None) => format!("Rolls {throw}"),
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
