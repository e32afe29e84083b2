//! Pig with one die, you against the computer.
//!
//! Where tables differ, this one plays so:
//! - Exactly the goal is enough.
//! - A win counts when you *stop* with the goal or more. Until then you may roll
//!   on, and lose the turn. The other side gets no further turn, so there are no ties.
//! - A 1 costs the points of that turn, never your score.
//!
//! No rule is decided here. Each pass of the loop in `play` picks an `Action`,
//! gives it to `Game::act`, and puts the `Event` that comes back into words.
//!
//! `Table` does what all the example games share: it asks the computer's bot for its action, reads
//! a person's answer, gives help and hints, and records and saves each step.

mod console;

use console::flags::{DiceFlags, GameFlags, with_goal};
use console::seat::Seat;
use console::table::{ROLL_OR_STOP, Table};
use console::{Result, STRATEGIES, count, prompt};
use pig_engine::{Action, BotName, DieSource, Effect, Event, Game, JavaDice, Record, Rules, Step};

const YOU: usize = 0;

/// Pig with one die, you against the computer. Roll to add to your turn score and
/// stop to keep it; a 1 loses it. Type `?` for help, or `quit` to leave.
///
/// A seed gives the faces of Java's `(int) (new Random(seed).nextDouble() * 6) + 1`.
#[derive(clap::Parser)]
struct Flags {
    /// The score that wins; asked for if not given
    #[arg(long, value_name = "N")]
    goal: Option<u32>,
    #[arg(help = format!("How the computer plays: {STRATEGIES}"))]
    #[arg(long, value_name = "STRATEGY", default_value = "always-hold-at:20")]
    opponent: BotName,
    #[command(flatten)]
    game: GameFlags,
}

fn main() -> std::process::ExitCode {
    console::run(play)
}

fn play(mut flags: Flags) -> Result {
    let given = flags.goal.map(|goal| with_goal(Rules::CLASSIC, goal)).transpose()?;
    let save = flags.game.prepare(Rules::CLASSIC.sides())?;
    let rules = welcome(given, &mut flags.game.chance)?;
    let seats = [Seat::Human, Seat::Computer(flags.opponent)];
    let mut table = Table::new(rules, &seats, &flags.game, save)?;
    let mut dice = dice(&flags.game.chance)?;
    let mut game = table.begin(&Record::new(rules, YOU)?.with_names(["You", "Computer"])?)?;
    let mut turn_starts = true;
    loop {
        if turn_starts {
            let your_turn = game.turn().seat() == YOU;
            say!("{}", if your_turn { "Your turn" } else { "It is the computer's turn." })?;
        }
        let action = table.choose(&game, || roll_or_stop(&game, &table))?;
        let event = game.act(action, &mut dice)?;
        table.note(event)?;
        describe_step(event)?;
        match event.winner {
            Some(YOU) => return say!("YOU WIN!"),
            Some(_) => return say!("THE COMPUTER WINS"),
            None => turn_starts = event.turn_over,
        }
    }
}

/// Asks for the goal and the seed, unless flags have given them.
fn welcome(given: Option<Rules>, flags: &mut DiceFlags) -> Result<Rules> {
    say!("Welcome to the game of Pig!")?;
    let rules = given.map_or_else(ask_goal, Ok)?;
    if flags.seed.is_none() && flags.rolls.is_none() {
        flags.seed = Some(ask_seed()?);
    }
    Ok(rules)
}

fn dice(flags: &DiceFlags) -> Result<Box<dyn DieSource>> {
    match flags.seed {
        Some(seed @ 0..) if flags.rolls.is_none() => Ok(Box::new(JavaDice::with_next_double(seed))),
        _ => flags.dice(),
    }
}

fn ask_goal() -> Result<Rules> {
    let question = "How many points are required to win?";
    let hint = "Please enter a whole number from 1 to 1000000.";
    prompt::ask(question, hint, |answer| with_goal(Rules::CLASSIC, answer.parse().ok()?).ok())
}

fn ask_seed() -> Result<i64> {
    let question =
        "Enter a value to use to 'seed' the random number(negative number will not seed):";
    let hint = format!("Please enter a whole number up to {}, or -1.", i64::MAX);
    prompt::ask(question, &hint, |answer| answer.parse().ok())
}

fn roll_or_stop(game: &Game, table: &Table) -> Result<Action> {
    let (score, total) = (game.own_score(), game.turn().total());
    say!("Your turn score is {total} and your total score is {score}")?;
    say!("If you hold, you will have {} points.", score.saturating_add(total))?;
    table.ask_action(game, ROLL_OR_STOP, None)
}

fn describe_step(event: Event) -> Result {
    let (who, loses, whose) = match event.seat {
        YOU => ("You", "lose your", "Your"),
        _ => ("The computer", "loses its", "The computer's"),
    };
    match event.step {
        Step::Throw(face) => say!("{who} rolled: {face}")?,
        _ if event.seat == YOU => {}
        _ => say!("The computer holds.")?,
    }
    match (event.effect, event.lost) {
        (Effect::Bust, 0) => say!("{who} {loses} turn.")?,
        (Effect::Bust, lost) => say!("{who} {loses} turn and its {}.", count(lost, "point"))?,
        _ => {}
    }
    if event.turn_over { say!("{whose} score is {}", event.score) } else { Ok(()) }
}
