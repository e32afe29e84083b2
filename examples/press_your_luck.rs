//! A duel with two dice: one turn each, and the higher total wins.
//! For a program to copy, see `minimal.rs`.
//!
//! Where tables differ, this one plays so:
//! - There is no goal. The starter sets the total to beat by stopping.
//! - The chaser's win counts the moment that their total is higher.
//! - A tie loses for the chaser, who may stop at any time but only loses by it.
//! - A 1 costs nothing by itself; a sum of 2, 7 or 12 loses the game on the spot.
//!
//! No rule is decided here. Each pass of the loop in `play` picks an `Action`,
//! gives it to the `Record`, and puts the `Event` that comes back into words.

mod console;

use console::extras::Extras;
use console::flags::GameFlags;
use console::seat::Seat;
use console::{Result, count, prompt};
use pig_engine::{
    Action, Bot, BotName, DieSource, Effect, Event, Game, Record, Rules, SeededDice, Step,
};

const RULES: Rules = Rules::PRESS_YOUR_LUCK;
const NAMES: [&str; 2] = ["Player 1", "Player 2"];
const PLAYER_2: usize = 1;
const PERFECT_COMPUTER: Seat = Seat::Computer(BotName::Optimal);

/// A duel with two dice: one turn each, and the higher total wins, but a sum of
/// 2, 7 or 12 loses on the spot. Type `?` for help, or `quit` to leave.
#[derive(clap::Parser)]
struct Flags {
    /// Who Player 2 is: human, computer (who plays perfectly), or a bot such as hold-at:15
    #[arg(long, value_name = "WHO", value_parser = opponent)]
    opponent: Option<Seat>,
    /// The player who starts every game, 1 or 2, instead of a coin
    #[arg(long, value_name = "PLAYER", value_parser = clap::value_parser!(u8).range(1..=2))]
    first: Option<u8>,
    #[command(flatten)]
    game: GameFlags,
}

fn opponent(word: &str) -> std::result::Result<Seat, String> {
    if word.trim().eq_ignore_ascii_case("computer") { Ok(PERFECT_COMPUTER) } else { word.parse() }
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(Flags { opponent, first, game: flags }: Flags) -> Result {
    flags.check(RULES.sides())?;
    describe_game()?;
    let opponent = opponent.map_or_else(ask_opponent, Ok)?;
    let computer = match opponent {
        Seat::Human => None,
        Seat::Computer(name) => Some(name.resolve(RULES)?),
    };
    let mut dice = flags.chance.dice()?;
    let mut coin = flags.chance.coin()?;
    // Starters have a generator of their own, so that they do not depend on the bot.
    let mut lots = flags.chance.coin()?;
    let mut extras = Extras::new(&flags, RULES, &[Seat::Human, opponent])?;
    let mut wins = [0_u64; NAMES.len()];
    loop {
        let starter = match first {
            Some(player) => player,
            None => lots.roll(2)?,
        };
        let mut record = Record::new(RULES, usize::from(starter) - 1)?.with_names(NAMES)?;
        let ending = play(&mut record, computer.as_deref(), &mut dice, &mut coin, &mut extras);
        let ending = ending.and_then(|winner| count_win(winner, &mut wins));
        // The game is saved also after `quit` or an error.
        extras.finish(&record)?;
        ending?;
        if !prompt::ask_to_play_again("Do you want to play again?")? {
            return Ok(());
        }
    }
}

/// Plays one duel, and returns the winner's seat. Without a `computer`, Player 2 is a person.
fn play(
    record: &mut Record,
    computer: Option<&(dyn Bot + Send)>,
    dice: &mut dyn DieSource,
    coin: &mut SeededDice,
    extras: &mut Extras,
) -> Result<usize> {
    loop {
        let game = *record.game();
        if game.turn().total() == 0 {
            announce_turn(&game)?;
        }
        let action = match (game.turn().seat(), computer) {
            (PLAYER_2, Some(computer)) => {
                extras.pause(record);
                record.ask_bot(computer, coin)?
            }
            _ if game.can_hold() => {
                extras.save(record);
                extras.hint(&game)?;
                extras.ask(record, &question(&game), Some(Action::Roll))?
            }
            _ => Action::Roll,
        };
        let event = record.act(action, dice)?;
        describe_step(event)?;
        if let Some(winner) = event.winner {
            return Ok(winner);
        }
    }
}

fn count_win(winner: usize, wins: &mut [u64; 2]) -> Result {
    wins[winner] += 1;
    let [one, two] = wins.map(|wins| count(wins, "win"));
    say!("{} wins!\nPlayer 1: {one}, Player 2: {two}", NAMES[winner])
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

fn question(game: &Game) -> String {
    let is_chasing = game.winning_total().is_some();
    let warning = if is_chasing { " Stopping loses, even on a tie." } else { "" };
    let name = NAMES[game.turn().seat()];
    format!("{name}, do you want to keep rolling?{warning} (y/n)")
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
