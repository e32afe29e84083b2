//! A duel with two dice: one turn each, and the higher total wins.
//!
//! Where tables differ, this one plays so:
//! - There is no goal. The starter sets the total to beat by stopping.
//! - The chaser's win counts the moment that their total is higher.
//! - A tie loses for the chaser, who may stop at any time but only loses by it.
//! - A 1 costs nothing by itself; a sum of 2, 7 or 12 loses the game on the spot.
//!
//! No rule is decided here. `Game::act`, called by `Table::play_turn`, rolls the
//! dice through `DieSource::roll` and works out the new total with `Game::apply`.
//! This file puts the `Event` that comes back into words.

mod common;

use std::process::ExitCode;

use common::table::{Table, TableFlags};
use common::{Result, console, count};
use pig_engine::{Action, Effect, Event, ParseError, Rules, Step, Strategy, StrategyName};

const PLAYER_ONE: usize = 0;
const PLAYER_TWO: usize = 1;
const NAMES: [&str; 2] = ["Player 1", "Player 2"];
const PERFECT_COMPUTER: Opponent = Opponent::Computer(StrategyName::Optimal);

/// A duel with two dice: one turn each, and the higher total wins, but a sum of
/// 2, 7 or 12 loses on the spot. Type `quit` to leave.
#[derive(clap::Parser)]
#[command(name = "press_your_luck")]
struct Flags {
    /// Who Player 2 is: human, computer (who plays perfectly), or a strategy such as hold-at:15
    #[arg(long, value_name = "WHO", value_parser = opponent)]
    opponent: Option<Opponent>,
    /// The player who starts every game, 1 or 2, instead of a coin
    #[arg(long, value_name = "PLAYER", value_parser = clap::value_parser!(u8).range(1..=2))]
    first: Option<u8>,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Clone, Copy)]
enum Opponent {
    Person,
    Computer(StrategyName),
}

fn opponent(word: &str) -> std::result::Result<Opponent, ParseError> {
    match word.trim().to_lowercase().as_str() {
        "human" => Ok(Opponent::Person),
        "computer" => Ok(PERFECT_COMPUTER),
        _ => word.parse().map(Opponent::Computer),
    }
}

fn main() -> ExitCode {
    common::run(play)
}

fn play(flags: Flags) -> Result {
    let mut table = Table::new(Rules::PRESS_YOUR_LUCK, flags.table)?;
    describe_game()?;
    let computer = match flags.opponent.map_or_else(ask_opponent, Ok)? {
        Opponent::Person => None,
        Opponent::Computer(name) => Some(table.strategy(name)?),
    };
    let mut wins = [0_u64; NAMES.len()];
    loop {
        let starter = who_goes_first(&mut table, flags.first)?;
        let winner = table.play(&NAMES, starter, |table| take_turn(table, computer.as_deref()))?;
        wins[winner] += 1;
        announce_winner(winner, wins)?;
        if !console::ask_to_play_again("Do you want to play again?")? {
            return Ok(());
        }
    }
}

fn describe_game() -> Result {
    say!("Press your luck: two dice, one turn each.")?;
    say!("A sum of 2, 7 or 12 loses on the spot. Any other is added to your total.")?;
    say!("The starter rolls for as long as they dare, and the other must then go higher.")
}

fn ask_opponent() -> Result<Opponent> {
    console::choose(
        "Is Player 2 a person or the computer? (p/c)",
        "Please answer p or c, or quit.",
        &[
            (&["p", "person", "h", "human"], Opponent::Person),
            (&["c", "computer"], PERFECT_COMPUTER),
        ],
    )
}

fn who_goes_first(table: &mut Table, first: Option<u8>) -> Result<usize> {
    match first {
        Some(player) => Ok(usize::from(player) - 1),
        None => flip_coin(table),
    }
}

fn flip_coin(table: &mut Table) -> Result<usize> {
    table.draw_lots(&[PLAYER_ONE, PLAYER_TWO])
}

fn take_turn(table: &mut Table, computer: Option<&dyn Strategy>) -> Result {
    let seat = table.game().turn().seat();
    match table.game().winning_total() {
        None => say!("\n{} starts.", NAMES[seat])?,
        Some(total) => say!("{} needs {total} or more.", NAMES[seat])?,
    }
    let choose = |table: &Table| match computer {
        Some(computer) if seat == PLAYER_TWO => Ok(computer.decide(&table.game())),
        _ => keep_rolling(table),
    };
    table.play_turn(choose, |_, event| describe_step(event))
}

fn keep_rolling(table: &Table) -> Result<Action> {
    table.show_hint()?;
    let game = table.game();
    let is_chasing = game.winning_total().is_some();
    let warning = if is_chasing { " Stopping loses, even on a tie." } else { "" };
    let question = format!("{}, do you want to keep rolling?{warning}", NAMES[game.turn().seat()]);
    Ok(if console::ask_yes_or_no(&question)? { Action::Roll } else { Action::Hold })
}

fn describe_step(event: Event) -> Result {
    let name = NAMES[event.seat];
    let Step::Throw(throw) = event.step else {
        return say!("{name} stops at {}.", event.score);
    };
    let sum = throw.sum();
    match event.effect {
        Effect::Lose => say!("{name} rolls {throw} = {sum}, which loses."),
        _ => say!("{name} rolls {throw} = {sum}, for a total of {}.", event.score + event.total),
    }
}

fn announce_winner(winner: usize, wins: [u64; 2]) -> Result {
    say!("{} wins!", NAMES[winner])?;
    let [one, two] = wins.map(|wins| count(wins, "win"));
    say!("Player 1: {one}, Player 2: {two}")
}
