//! Pig with one die, you against the computer. For a program to copy, see `minimal.rs`.
//!
//! Where tables differ, this one plays so:
//! - Exactly the goal is enough.
//! - A win counts when you *stop* with the goal or more. Until then you may roll
//!   on, and lose the turn. The other side gets no further turn, so there are no ties.
//! - A 1 costs the points of that turn, never your score.
//!
//! No rule is decided here. A `Record` is a `Game` with its history. Each pass of the loop in `play`
//! picks an `Action`, gives it to the record, and puts the `Event` that comes back into words.
//!
//! Your own game can do without `console`, which puts flags and prompts around these calls:
//! - The opponent is `"hold-at:20".parse::<BotName>()`, and the coin is `SeededDice::new(seed)`.
//! - `extras.ask` gives `Action::Roll`, or `Action::Hold` for a stop.
//! - `extras.hint` shows `Solver::new(rules).adviser()?.advice(&game)`.
//! - `extras.save` writes `record.to_string()`, which `parse` reads back.

mod console;

use console::analyst::refusal;
use console::extras::{Extras, ROLL_OR_STOP};
use console::flags::{DiceFlags, GameFlags, with_goal};
use console::seat::Seat;
use console::{BOTS, Result, count, prompt};
use pig_engine::{
    Action, Bot, BotName, DieSource, Effect, Event, Game, JavaDice, Record, Rules, SeededDice, Step,
};

const YOU: usize = 0;

/// Pig with one die, you against the computer. Roll to add to your turn score and
/// stop to keep it; a 1 loses it. Type `?` for help, or `quit` to leave.
///
/// It asks for a goal and a seed: press Enter for 100, and again for unpredictable dice.
/// A seed gives the faces of Java's `(int) (new Random(seed).nextDouble() * 6) + 1`.
#[derive(clap::Parser)]
struct Flags {
    /// The score that wins; asked for if not given
    #[arg(long, value_name = "N")]
    goal: Option<u32>,
    #[arg(help = format!("How the computer plays: {BOTS}"))]
    #[arg(long, value_name = "BOT", default_value = "always-hold-at:20")]
    opponent: BotName,
    #[command(flatten)]
    game: GameFlags,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(Flags { goal, opponent, game: mut flags }: Flags) -> Result {
    let given = goal.map(|goal| with_goal(Rules::CLASSIC, goal)).transpose()?;
    flags.check(Rules::CLASSIC.sides())?;
    say!("Welcome to the game of Pig!")?;
    let rules = given.map_or_else(ask_goal, Ok)?;
    if flags.chance.seed.is_none() && flags.chance.rolls.is_none() {
        flags.chance.seed = Some(ask_seed()?);
    }
    let computer = opponent.resolve(rules).map_err(|error| refusal(opponent, error))?;
    let mut dice = dice(&flags.chance)?;
    let mut coin = flags.chance.coin()?;
    let mut extras = Extras::new(&flags, rules, &[Seat::Human, Seat::Computer(opponent)])?;

    let starter = YOU;
    let mut record = Record::new(rules, starter)?.with_names(["You", "Computer"])?;
    let ending = play(&mut record, &computer, &mut dice, &mut coin, &mut extras);
    // The game is saved also after `quit` or an error.
    extras.finish(&record)?;
    ending
}

/// Throws come from `dice`. Only a bot that chooses at random tosses the `coin`.
fn play(
    record: &mut Record,
    computer: &dyn Bot,
    dice: &mut dyn DieSource,
    coin: &mut SeededDice,
    extras: &mut Extras,
) -> Result {
    while record.game().winner().is_none() {
        let game = *record.game();
        let mover = game.turn().seat();
        if game.turn().total() == 0 {
            say!("{}", if mover == YOU { "Your turn" } else { "It is the computer's turn." })?;
        }
        let action = match mover {
            YOU if game.can_hold() => {
                extras.save(record);
                describe_stake(&game)?;
                extras.hint(&game)?;
                extras.ask(record, ROLL_OR_STOP, None)?
            }
            YOU => Action::Roll,
            _ => {
                extras.pause(record);
                record.ask_bot(computer, coin)?
            }
        };
        let event = record.act(action, dice)?;
        describe_step(event)?;
    }
    say!("{}", if record.game().winner() == Some(YOU) { "YOU WIN!" } else { "THE COMPUTER WINS" })
}

/// Any `DieSource` will do. Most programs want `SeededDice`, with another seed than the coin's.
fn dice(flags: &DiceFlags) -> Result<Box<dyn DieSource>> {
    match flags.seed {
        Some(seed @ 0..) if flags.rolls.is_none() => Ok(Box::new(JavaDice::with_next_double(seed))),
        _ => flags.dice(),
    }
}

fn ask_goal() -> Result<Rules> {
    let question = "How many points are required to win?";
    let retry = "Please enter a whole number from 1 to 1000000, or just press Enter for 100.";
    prompt::ask(question, retry, |answer| {
        let goal = if answer.is_empty() { 100 } else { answer.parse().ok()? };
        Rules::CLASSIC.to_builder().goal(goal).build().ok()
    })
}

fn ask_seed() -> Result<i64> {
    let question =
        "Enter a value to use to 'seed' the random number(negative number will not seed):";
    let retry = "Please enter a whole number below 2^63, or press Enter for unpredictable dice.";
    prompt::ask(question, retry, |answer| answer.parse().ok().or(answer.is_empty().then_some(-1)))
}

fn describe_stake(game: &Game) -> Result {
    let score = game.own_score();
    let total = game.turn().total();
    say!("Your turn score is {total} and your total score is {score}")?;
    say!("If you hold, you will have {} points.", score.saturating_add(total))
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
