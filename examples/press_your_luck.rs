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

mod console;

use console::flags::GameFlags;
use console::seat::Seat;
use console::table::Table;
use console::{Result, count, prompt};
use pig_engine::{
    Action, BotName, DieSource, Effect, Event, Game, ParseError, Record, Rules, Step, StrategyName,
};

const RULES: Rules = Rules::PRESS_YOUR_LUCK;
const NAMES: [&str; 2] = ["Player 1", "Player 2"];
const PERFECT_COMPUTER: Seat = Seat::Computer(BotName::Strategy(StrategyName::Optimal));

/// A duel with two dice: one turn each, and the higher total wins, but a sum of
/// 2, 7 or 12 loses on the spot. Type `?` for help, or `quit` to leave.
#[derive(clap::Parser)]
struct Flags {
    /// Who Player 2 is: human, computer (who plays perfectly), or a strategy such as hold-at:15
    #[arg(long, value_name = "WHO", value_parser = opponent)]
    opponent: Option<Seat>,
    /// The player who starts every game, 1 or 2, instead of a coin
    #[arg(long, value_name = "PLAYER", value_parser = clap::value_parser!(u8).range(1..=2))]
    first: Option<u8>,
    #[command(flatten)]
    game: GameFlags,
}

fn opponent(word: &str) -> std::result::Result<Seat, ParseError> {
    if word.trim().eq_ignore_ascii_case("computer") { Ok(PERFECT_COMPUTER) } else { word.parse() }
}

fn main() -> std::process::ExitCode {
    console::run(play)
}

fn play(flags: Flags) -> Result {
    let save = flags.game.prepare(RULES.sides())?;
    let (mut dice, mut lots) = (flags.game.chance.dice()?, flags.game.chance.lots()?);
    describe_game()?;
    let seats = [Seat::Human, flags.opponent.map_or_else(ask_opponent, Ok)?];
    let mut table = Table::new(RULES, &seats, &flags.game, save)?;
    let mut wins = [0_u64; NAMES.len()];
    loop {
        // A coin is a die with two sides.
        let starter = usize::from(flags.first.map_or_else(|| lots.roll(2), Ok)?) - 1;
        let mut game = table.begin(&Record::new(RULES, starter)?.with_names(NAMES)?)?;
        let mut turn_starts = true;
        let winner = loop {
            if turn_starts {
                announce_turn(&game)?;
            }
            let action = table.choose(&game, || keep_rolling(&game, &table))?;
            let event = game.act(action, &mut dice)?;
            table.note(event)?;
            describe_step(event)?;
            match event.winner {
                Some(winner) => break winner,
                None => turn_starts = event.turn_over,
            }
        };
        wins[winner] += 1;
        let [one, two] = wins.map(|wins| count(wins, "win"));
        say!("{} wins!\nPlayer 1: {one}, Player 2: {two}", NAMES[winner])?;
        if !prompt::ask_to_play_again("Do you want to play again?")? {
            return Ok(());
        }
    }
}

fn describe_game() -> Result {
    say!("Press your luck: two dice, one turn each.")?;
    say!("A sum of 2, 7 or 12 loses on the spot. Any other is added to your total.")?;
    say!("The starter rolls for as long as they dare, and the other must then go higher.")
}

fn ask_opponent() -> Result<Seat> {
    let question = "Is Player 2 a person or the computer? (p/c)";
    prompt::ask(question, "Please answer p or c, or quit.", |answer| match answer {
        "p" | "person" | "h" | "human" => Some(Seat::Human),
        "c" | "computer" => Some(PERFECT_COMPUTER),
        _ => None,
    })
}

fn announce_turn(game: &Game) -> Result {
    let name = NAMES[game.turn().seat()];
    match game.winning_total() {
        None => say!("\n{name} starts."),
        Some(total) => say!("{name} needs {total} or more."),
    }
}

fn keep_rolling(game: &Game, table: &Table) -> Result<Action> {
    let is_chasing = game.winning_total().is_some();
    let warning = if is_chasing { " Stopping loses, even on a tie." } else { "" };
    let name = NAMES[game.turn().seat()];
    let question = format!("{name}, do you want to keep rolling?{warning} (y/n)");
    table.ask_action(game, &question, Some(Action::Roll))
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
