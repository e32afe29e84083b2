//! Pig with two dice, you against the computer. For a program to copy, see `minimal.rs`.
//!
//! Where tables differ, this one plays so:
//! - Exactly the goal is enough.
//! - A win counts the moment that score plus turn total reaches the goal. The
//!   other side gets no further turn, so there are no ties.
//! - One 1 costs the points of that turn (with `--gentle` it only ends the turn),
//!   and two 1s cost the whole score.
//! - With `--gentle`, nobody may hand over with fewer than 20 points: the rules are
//!   `two-dice-gentle open=20`.
//!
//! No rule is decided here. Each pass of the loop in `play` picks an `Action`,
//! gives it to the `Record`, and puts the `Event` that comes back into words.

mod console;

use console::analyst::refusal;
use console::extras::Extras;
use console::flags::{GameFlags, with_goal};
use console::seat::Seat;
use console::{BOTS, Result, count, help, prompt};
use pig_engine::{
    Action, Bot, BotName, DieSource, Effect, Event, Game, Heuristic, Record, Rules, SeededDice,
    Step,
};

const HUMAN: usize = 0;
const COMPUTER: usize = 1;
const COMPUTER_HOLDS_AT: u32 = 20;
const COMPUTER_NAMES: [&str; 10] = [
    "Acorn", "Bristles", "Curly", "Grunter", "Hamlet", "Mudlark", "Oinker", "Snout", "Trotter",
    "Truffle",
];

/// Pig with two dice, you against the computer. One 1 loses the points of the
/// turn, and two lose all your points. Type `?` for help, or `quit` to leave.
#[derive(clap::Parser)]
struct Flags {
    /// The score that wins; 30 and 40 make short games
    #[arg(long, value_name = "N", default_value_t = 100)]
    goal: u32,
    /// Who starts, instead of a coin
    #[arg(long, value_name = "WHO", ignore_case = true)]
    first: Option<Side>,
    /// One 1 ends the turn but costs nothing, and nobody hands over below 20 points. The rules
    /// are "two-dice-gentle open=20"
    #[arg(long)]
    gentle: bool,
    #[arg(help = format!("How the computer plays: {BOTS}"))]
    #[arg(long, value_name = "BOT")]
    opponent: Option<BotName>,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Human,
    Computer,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(Flags { goal, first, gentle, opponent, game: flags }: Flags) -> Result {
    let preset = if gentle { "two-dice-gentle open=20".parse()? } else { Rules::TWO_DICE };
    let rules = with_goal(preset, goal)?;
    flags.check(rules.sides())?;
    // The gentle computer hands over as soon as it may.
    let usual = Heuristic::HoldAt(if gentle { 1 } else { COMPUTER_HOLDS_AT });
    let opponent = opponent.unwrap_or(usual.into());
    let computer = opponent.resolve(rules).map_err(|error| refusal(opponent, error))?;
    let mut dice = flags.chance.dice()?;
    let mut coin = flags.chance.coin()?;
    // Names and starters have a generator of their own, so that they do not depend on the bot.
    let mut lots = flags.chance.coin()?;
    let mut extras = Extras::new(&flags, rules, &[Seat::Human, Seat::Computer(opponent)])?;
    loop {
        describe_game(goal, rules.open(), gentle)?;
        let computer_name = COMPUTER_NAMES[usize::from(lots.roll(COMPUTER_NAMES.len() as u8)?) - 1];
        say!("I am the computer, and my name is {computer_name}.")?;
        let names = [&ask_name(rules)?, computer_name];
        say!("Hello, {}, and good luck!", names[HUMAN])?;
        let starter = match first {
            Some(Side::Human) => HUMAN,
            Some(Side::Computer) => COMPUTER,
            None => flip_coin(names, &mut lots)?,
        };
        say!("{} is going to start the game", names[starter])?;

        let mut record = Record::new(rules, starter)?.with_names(names)?;
        let ending = play(&mut record, &computer, &mut dice, &mut coin, &mut extras, gentle);
        // The game is saved also after `quit` or an error.
        extras.finish(&record)?;
        ending?;
        if !prompt::ask_to_play_again("Is there another player?")? {
            return Ok(());
        }
    }
}

fn play(
    record: &mut Record,
    computer: &dyn Bot,
    dice: &mut dyn DieSource,
    coin: &mut SeededDice,
    extras: &mut Extras,
    gentle: bool,
) -> Result {
    show_scores(record)?;
    let winner = loop {
        let game = *record.game();
        let action = match game.turn().seat() {
            HUMAN if game.can_hold() => {
                extras.save(record);
                extras.hint(&game)?;
                extras.ask(record, &question(&game, gentle), Some(Action::Hold))?
            }
            HUMAN => Action::Roll,
            _ => {
                extras.pause(record);
                record.ask_bot(computer, coin)?
            }
        };
        let event = record.act(action, dice)?;
        describe_step(&record.names()[event.seat], points(&game), event)?;
        if let Some(winner) = event.winner {
            break winner;
        }
        if event.turn_over {
            wait_for_enter(record, extras)?;
            show_scores(record)?;
        }
    };
    say!("")?;
    for (name, score) in record.names().iter().zip(record.game().scores()) {
        say!("{name} points: {score}")?;
    }
    say!("{} won the game", record.names()[winner])
}

fn describe_game(goal: u32, minimum: u32, gentle: bool) -> Result {
    let single_one = if gentle {
        &format!(
            "You may hand over from {minimum} points. One 1 ends your turn, but costs nothing."
        )
    } else {
        "One 1 ends your turn, and costs the points of that turn."
    };
    let lines = [
        &format!("Two-dice Pig: the first to reach {} wins.", count(goal, "point")),
        "Each throw adds both dice. Hand over the dice to keep what a turn has won.",
        single_one,
        "Two 1s end your turn, and cost your whole score.",
    ];
    let width = lines.iter().map(|line| line.len()).max().unwrap_or_default();
    let border = format!("+-{}-+", "-".repeat(width));
    say!("{border}")?;
    lines.iter().try_for_each(|line| say!("| {line:width$} |"))?;
    say!("{border}\n")
}

fn ask_name(rules: Rules) -> Result<String> {
    let retry = "Please type a name, or quit.";
    loop {
        let answer = prompt::answer_as_typed("What is your name?", retry, prompt::QUIT_IN_FULL)?;
        match prompt::printable(&answer).trim() {
            "" => say!("{retry}")?,
            "?" => help::describe_rules(rules)?,
            name => return Ok(name.to_owned()),
        }
    }
}

fn flip_coin(names: [&str; 2], lots: &mut dyn DieSource) -> Result<usize> {
    say!("A coin decides who starts: heads for {}, tails for {}.", names[HUMAN], names[COMPUTER])?;
    let (side, starter) = if lots.roll(2)? == 1 { ("heads", HUMAN) } else { ("tails", COMPUTER) };
    say!("The coin shows {side}.")?;
    Ok(starter)
}

fn show_scores(record: &Record) -> Result {
    let names = record.names();
    let scores = record.game().scores();
    let has = |seat: usize| format!("{} has {}", names[seat], scores[seat]);
    say!("\n{}, and {}.", has(HUMAN), has(COMPUTER))
}

/// Lets a person catch up with the screen. A pipe is not waited for.
fn wait_for_enter(record: &Record, extras: &mut Extras) -> Result {
    if prompt::is_terminal() {
        extras.save(record);
        while let "?" | "help" = &*prompt::answer("Press Enter to go on.", "Type quit to leave.")? {
            help::show_game(record)?;
        }
    }
    Ok(())
}

fn question(game: &Game, gentle: bool) -> String {
    let risk = match gentle {
        true => format!("You have {} points, which only two 1s can take.", points(game)),
        false => format!("You have {} points at stake.", game.turn().total()),
    };
    format!("{risk} Do you want to hand over the dice? (y/n)")
}

/// The mover's score plus the turn total.
fn points(game: &Game) -> u32 {
    game.own_score() + game.turn().total()
}

fn describe_step(name: &str, points_before: u32, event: Event) -> Result {
    let Step::Throw(throw) = event.step else {
        return say!("{name} hands over the dice with {} points.", event.score);
    };
    say!("\n{name}'s turn:\nPoints : {points_before}")?;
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
