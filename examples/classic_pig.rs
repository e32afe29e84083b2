//! Pig with one die, you against the computer.
//!
//! Where tables differ, this one plays so:
//! - Exactly the goal is enough.
//! - A win counts when you *stop* with the goal or more. Until then you may roll
//!   on, and lose the turn. The other side gets no further turn, so there are no ties.
//! - A 1 costs the points of that turn, never your score.
//!
//! No rule is decided here. `Game::act`, called by `Table::play_turn`, rolls the
//! die through `DieSource::roll` and works out the new score with `Game::apply`.
//! This file puts the `Event` that comes back into words.

mod common;

use std::process::ExitCode;

use common::table::{self, Table, TableFlags};
use common::{Result, console};
use pig_engine::{Action, Effect, Event, JavaDice, Rules, Step, Strategy, StrategyName};

const YOU: usize = 0;
const NAMES: [&str; 2] = ["You", "Computer"];

/// Pig with one die, you against the computer. Roll to add to your turn score and
/// stop to keep it; a 1 loses it. Type `quit` to leave.
///
/// A seed gives the faces of Java's `(int) (new Random(seed).nextDouble() * 6) + 1`.
#[derive(clap::Parser)]
#[command(name = "classic_pig")]
struct Flags {
    /// The score that wins; asked for if not given
    #[arg(long, value_name = "N")]
    goal: Option<u32>,
    /// How the computer plays: optimal, keep-pace, score-base, hold-at:N or always-hold-at:N
    #[arg(long, value_name = "STRATEGY", default_value = "always-hold-at:20")]
    opponent: StrategyName,
    #[command(flatten)]
    table: TableFlags,
}

fn main() -> ExitCode {
    common::run(play)
}

fn play(mut flags: Flags) -> Result {
    let given_rules = flags.goal.map(|goal| table::with_goal(Rules::CLASSIC, goal)).transpose()?;
    flags.table.check(Rules::CLASSIC.sides())?;
    say!("Welcome to the game of Pig!")?;
    let rules = given_rules.map_or_else(ask_goal, Ok)?;
    if flags.table.seed.is_none() && flags.table.rolls.is_none() {
        flags.table.seed = Some(ask_seed()?);
    }
    let mut table = Table::with_seeded_dice(rules, flags.table, |seed| {
        Box::new(JavaDice::with_next_double(seed))
    })?;
    let computer = table.strategy(flags.opponent)?;

    let winner = table.play(&NAMES, YOU, |table| match table.game().turn().seat() {
        YOU => your_turn(table),
        _ => computers_turn(table, &*computer),
    })?;
    announce_winner(winner)
}

fn ask_goal() -> Result<Rules> {
    console::ask(
        "How many points are required to win?",
        "Please enter a whole number from 1 to 1000000.",
        |answer| table::with_goal(Rules::CLASSIC, answer.parse().ok()?).ok(),
    )
}

fn ask_seed() -> Result<i64> {
    console::ask(
        "Enter a value to use to 'seed' the random number(negative number will not seed):",
        &format!("Please enter a whole number up to {}, or -1.", i64::MAX),
        |answer| answer.parse().ok(),
    )
}

fn your_turn(table: &mut Table) -> Result {
    say!("Your turn")?;
    table.play_turn(roll_or_stop, |_, event| describe_your_step(event))
}

fn roll_or_stop(table: &Table) -> Result<Action> {
    let (score, total) = (table.game().own_score(), table.game().turn().total());
    say!("Your turn score is {total} and your total score is {score}")?;
    say!("If you hold, you will have {} points.", score.saturating_add(total))?;
    table.show_hint()?;
    console::ask_roll_or_stop()
}

fn describe_your_step(event: Event) -> Result {
    if let Step::Throw(face) = event.step {
        say!("You rolled: {face}")?;
    }
    if event.effect == Effect::Bust {
        say!("You lose your turn and its {}.", common::count(event.lost, "point"))?;
    }
    if event.turn_over {
        say!("Your score is {}", event.score)?;
    }
    Ok(())
}

fn computers_turn(table: &mut Table, computer: &dyn Strategy) -> Result {
    say!("It is the computer's turn.")?;
    table.play_turn(
        |table| Ok(computer.decide(&table.game())),
        |_, event| describe_computers_step(event),
    )
}

fn describe_computers_step(event: Event) -> Result {
    match event.step {
        Step::Throw(face) => say!("The computer rolled: {face}")?,
        _ => say!("The computer holds.")?,
    }
    if event.effect == Effect::Bust {
        say!("The computer loses its turn and its {}.", common::count(event.lost, "point"))?;
    }
    if event.turn_over {
        say!("The computer's score is {}", event.score)?;
    }
    Ok(())
}

fn announce_winner(winner: usize) -> Result {
    match winner {
        YOU => say!("YOU WIN!"),
        _ => say!("THE COMPUTER WINS"),
    }
}
