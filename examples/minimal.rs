//! A whole game of Pig against the computer: the program to copy.
//!
//! It needs `pig_engine` and `getrandom` 0.4, with none of `getrandom`'s features.

use std::error::Error;
use std::io::{self, Write};

use pig_engine::{Action, Game, Heuristic, Rules, SeededDice};

const YOU: usize = 0;
const NAMES: [&str; 2] = ["You", "The computer"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(Rules::CLASSIC);
    let mut dice = SeededDice::new(getrandom::u64()?);
    let mut screen = io::stdout();
    loop {
        let action = match game.turn().seat() {
            YOU if game.can_hold() => ask(&game)?,
            YOU => Action::Roll,
            _ => game.ask(&Heuristic::HoldAt(20)),
        };
        let event = game.act(action, &mut dice)?;
        writeln!(screen, "{}: {}", NAMES[event.seat], event.step)?;
        if event.turn_over {
            let scores = game.scores();
            writeln!(screen, "You have {}, the computer {}.\n", scores[0], scores[1])?;
        }
        if let Some(winner) = event.winner {
            return Ok(writeln!(screen, "{} won.", NAMES[winner])?);
        }
    }
}

fn ask(game: &Game) -> Result<Action, Box<dyn Error>> {
    loop {
        write!(io::stdout(), "{} at stake. Roll or hold? (r/h) ", game.turn().total())?;
        io::stdout().flush()?;
        let answer = io::stdin().lines().next().ok_or("the input ended before the game did")??;
        if let Ok(action) = answer.parse() {
            return Ok(action);
        }
    }
}
