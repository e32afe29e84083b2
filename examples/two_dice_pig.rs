//! Pig with two dice, you against the computer.
//!
//! Where tables differ, this one plays so:
//! - Exactly the goal is enough.
//! - A win counts the moment that score plus turn total reaches the goal. The
//!   other side gets no further turn, so there are no ties.
//! - One 1 costs the points of that turn (with `--gentle` it only ends the turn),
//!   and two 1s cost the whole score.
//!
//! No rule is decided here. `Game::act`, called by `Table::play_turn`, rolls the
//! dice through `DieSource::roll` and works out the new score with `Game::apply`.
//! This file puts the `Event` that comes back into words.

mod common;

use std::process::ExitCode;
use std::sync::Arc;

use common::analyst::SharedStrategy;
use common::table::{self, Table, TableFlags};
use common::{Result, console};
use pig_engine::{
    Action, Effect, Event, Game, Heuristic, Rules, Step, Strategy, StrategyName, Threshold,
};

const HUMAN: usize = 0;
const COMPUTER: usize = 1;
const COMPUTER_HOLDS_AT: u32 = 20;
/// At the gentle table, nobody thinks of handing over with fewer points than this.
const GENTLE_MINIMUM: u32 = 20;
const COMPUTER_NAMES: [&str; 10] = [
    "Acorn", "Bristles", "Curly", "Grunter", "Hamlet", "Mudlark", "Oinker", "Snout", "Trotter",
    "Truffle",
];

/// Pig with two dice, you against the computer. One 1 loses the points of the
/// turn, and two lose all your points. Type `quit` to leave.
#[derive(clap::Parser)]
#[command(name = "two_dice_pig")]
struct Flags {
    /// The score that wins; 30 and 40 make short games
    #[arg(long, value_name = "N", default_value_t = 100)]
    goal: u32,
    /// Who starts, instead of a coin
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<Side>,
    /// One 1 ends the turn but costs nothing, and nobody hands over below 20 points
    #[arg(long)]
    gentle: bool,
    /// How the computer plays: optimal, keep-pace, score-base, hold-at:N or always-hold-at:N
    #[arg(long, value_name = "STRATEGY")]
    opponent: Option<StrategyName>,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Human,
    Computer,
}

fn main() -> ExitCode {
    common::run(play)
}

fn play(Flags { goal, first, gentle, opponent, table }: Flags) -> Result {
    let preset = if gentle { Rules::TWO_DICE_GENTLE } else { Rules::TWO_DICE };
    let mut table = Table::new(table::with_goal(preset, goal)?, table)?;
    let computer =
        opponent.map_or_else(|| Ok(usual_computer(gentle)), |name| table.strategy(name))?;
    loop {
        describe_game(goal, gentle)?;
        let computer_name = choose_computer_name(&mut table)?;
        let names = [&console::ask_name("What is your name?")?, computer_name];
        let starter = who_goes_first(&mut table, first)?;
        say!("{} is going to start the game", names[starter])?;

        let winner =
            table.play(&names, starter, |table| take_turn(table, names, &*computer, gentle))?;
        announce_winner(table.game(), names, winner)?;
        if !console::ask_to_play_again("Is there another player?")? {
            return Ok(());
        }
    }
}

fn usual_computer(gentle: bool) -> SharedStrategy {
    if gentle {
        Arc::new(Threshold::new(|game| GENTLE_MINIMUM.saturating_sub(game.own_score())))
    } else {
        Arc::new(Heuristic::HoldAt(COMPUTER_HOLDS_AT))
    }
}

fn describe_game(goal: u32, gentle: bool) -> Result {
    say!("Two-dice Pig: the first to reach {} wins.", common::count(goal, "point"))?;
    say!("Each throw adds both dice. Hand over the dice to keep what a turn has won.")?;
    if gentle {
        say!(
            "You may hand over from {GENTLE_MINIMUM} points. One 1 ends your turn, but costs nothing."
        )?;
    } else {
        say!("One 1 ends your turn, and costs the points of that turn.")?;
    }
    say!("Two 1s end your turn, and cost your whole score.\n")
}

fn choose_computer_name(table: &mut Table) -> Result<&'static str> {
    let name = table.draw_lots(&COMPUTER_NAMES)?;
    say!("I am the computer, and my name is {name}.")?;
    Ok(name)
}

fn who_goes_first(table: &mut Table, first: Option<Side>) -> Result<usize> {
    match first {
        Some(Side::Human) => Ok(HUMAN),
        Some(Side::Computer) => Ok(COMPUTER),
        None => flip_coin(table),
    }
}

fn flip_coin(table: &mut Table) -> Result<usize> {
    say!("A coin decides who starts.")?;
    table.draw_lots(&[HUMAN, COMPUTER])
}

fn take_turn(table: &mut Table, names: [&str; 2], computer: &dyn Strategy, gentle: bool) -> Result {
    let choose = |table: &Table| match table.game().turn().seat() {
        HUMAN => keep_rolling_or_hand_over(table, gentle),
        _ => Ok(computer.decide(&table.game())),
    };
    table.play_turn(choose, |before, event| describe_step(names[event.seat], before, event))?;
    if table.game().winner().is_none() {
        console::wait_for_enter()?;
    }
    Ok(())
}

fn keep_rolling_or_hand_over(table: &Table, gentle: bool) -> Result<Action> {
    if gentle && points(table.game()) < GENTLE_MINIMUM {
        return Ok(Action::Roll);
    }
    table.show_hint()?;
    let stake = table.game().turn().total();
    let question = format!("You have {stake} points at stake. Do you want to hand over the dice?");
    Ok(if console::ask_yes_or_no(&question)? { Action::Hold } else { Action::Roll })
}

/// The mover's score together with what is at stake.
fn points(game: Game) -> u32 {
    game.own_score() + game.turn().total()
}

fn describe_step(name: &str, before: Game, event: Event) -> Result {
    let Step::Throw(throw) = event.step else {
        return say!("{name} hands over the dice with {} points.", event.score);
    };
    say!("\n{name}'s turn:\nPoints : {}", points(before))?;
    for (die, face) in (1..).zip(throw.faces()) {
        say!("dice{die} : {face}")?;
    }
    match event.effect {
        Effect::Bust => say!("Sorry {name} you lost the points for this turn")?,
        Effect::Wipe => say!("Sorry {name} you lost all your points")?,
        Effect::Bank => say!("Sorry {name} your turn is over, but you keep your points")?,
        _ => {}
    }
    say!("points : {}", event.score + event.total)
}

fn announce_winner(game: Game, names: [&str; 2], winner: usize) -> Result {
    say!("")?;
    for (name, score) in names.iter().zip(game.scores()) {
        say!("{name} points: {score}")?;
    }
    say!("{} won the game", names[winner])
}
