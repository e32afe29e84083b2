//! A duel with two dice: one turn each, and the higher total wins.
//!
//! Where tables differ, this one plays so:
//! - There is no goal. The starter sets the total to beat by stopping.
//! - The chaser's win counts the moment that their total is higher.
//! - A tie loses for the chaser, who may stop at any time but only loses by it.
//! - A 1 costs nothing by itself; a sum of 2, 7 or 12 loses the game on the spot.
//!
//! No rule is decided here. Each pass of the loop in `play` picks an `Action`,
//! gives it to `Game::act`, and puts the `Event` that comes back into words.

mod common;

use std::process::ExitCode;

use common::flags::GameFlags;
use common::save::Save;
use common::{Result, console, count};
use pig_engine::{
    Action, Effect, Event, Game, ParseError, Record, Rules, Solution, Step, StrategyName, Turn,
};

const RULES: Rules = Rules::PRESS_YOUR_LUCK;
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
    game: GameFlags,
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
    flags.game.check(RULES.sides())?;
    let hints = flags.game.hints(RULES)?;
    let (mut dice, mut lots) = (flags.game.dice(), flags.game.lots());
    describe_game()?;
    let computer = match flags.opponent.map_or_else(ask_opponent, Ok)? {
        Opponent::Person => None,
        Opponent::Computer(name) => Some(name.resolve(RULES)?),
    };
    let mut wins = [0_u64; NAMES.len()];
    loop {
        // A coin is a die with two sides.
        let starter = usize::from(flags.first.map_or_else(|| lots.roll(2), Ok)?) - 1;
        let record = Record::new(RULES, starter)?.with_names(NAMES)?;
        let mut save = Save::start(flags.game.save.as_deref(), record)?;

        let mut game = Game::at(RULES, &[0, 0], Turn::new(starter, 0))?;
        let mut turn_starts = true;
        let winner = loop {
            if turn_starts {
                announce_turn(&game)?;
            }
            let action = match &computer {
                Some(computer) if game.turn().seat() == PLAYER_TWO => {
                    console::pause();
                    game.ask(&**computer)
                }
                _ if game.can_hold() => keep_rolling(&game, hints.as_ref())?,
                _ => Action::Roll,
            };
            let event = game.act(action, &mut dice)?;
            save.add(event)?;
            describe_step(event)?;
            match event.winner {
                Some(winner) => break winner,
                None => turn_starts = event.turn_over,
            }
        };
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

fn announce_turn(game: &Game) -> Result {
    let name = NAMES[game.turn().seat()];
    match game.winning_total() {
        None => say!("\n{name} starts."),
        Some(total) => say!("{name} needs {total} or more."),
    }
}

fn keep_rolling(game: &Game, hints: Option<&Solution>) -> Result<Action> {
    console::show_hint(hints, game)?;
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
