//! Questions and answers, the same at a terminal and from a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use pig_engine::{Action, Game, Record, Solution};

use super::{Result, Stop, percent};
use crate::say;

const MAX_LINE: usize = 4096;
const PAUSE: Duration = Duration::from_millis(500);
const QUIT: [&str; 2] = ["quit", "q"];

pub fn write(text: impl Display) -> Result {
    let mut output = io::stdout().lock();
    let written = write!(output, "{text}").and_then(|()| output.flush());
    written.map_err(|error| Stop::Failed(format!("cannot write to standard output: {error}")))
}

/// Writes one line to standard error. If that fails, there is nowhere left to say so.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Slows the computer down for someone who watches a terminal.
pub fn pause() {
    if io::stdout().is_terminal() {
        std::thread::sleep(PAUSE);
    }
}

/// Control characters, and the Unicode bidirectional controls that reorder a whole line.
pub fn steers_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(steers_terminal, "")
}

/// The name of a seat for the screen, even if the record has none.
pub fn player_name(record: &Record, seat: usize) -> String {
    let given = record.names().get(seat).map(|name| printable(name));
    given.filter(|name| !name.trim().is_empty()).unwrap_or_else(|| format!("Player {}", seat + 1))
}

/// Lists the lines of a typed record that look mistyped, and leaves an empty line after any.
pub fn show_warnings(record: &Record) -> Result {
    record.warnings().try_for_each(|(line, cause)| say!("Warning, line {line}: {cause}"))?;
    record.warnings().next().map_or(Ok(()), |_| say!(""))
}

/// Asks until `understand` takes the answer, which it is given in lower case.
pub fn ask<T>(question: &str, hint: &str, understand: impl Fn(&str) -> Option<T>) -> Result<T> {
    ask_until(question, hint, &QUIT, |answer| understand(&answer.to_lowercase()))
}

/// Asks until the answer is one of the words that go with a choice.
pub fn choose<T: Copy>(question: &str, hint: &str, choices: &[(&[&str], T)]) -> Result<T> {
    ask(question, hint, |answer| {
        choices.iter().find(|(words, _)| words.contains(&answer)).map(|&(_, choice)| choice)
    })
}

pub fn ask_yes_or_no(question: &str) -> Result<bool> {
    let choices: [(&[&str], _); 2] = [(&["y", "yes"], true), (&["n", "no"], false)];
    choose(&format!("{question} (y/n)"), "Please answer y or n, or quit.", &choices)
}

/// A yes-or-no question between games, where the end of the input means no.
pub fn ask_to_play_again(question: &str) -> Result<bool> {
    match ask_yes_or_no(question) {
        Err(Stop::InputEnded) => Ok(false),
        answer => answer,
    }
}

pub fn ask_roll_or_stop() -> Result<Action> {
    choose(
        "Enter 'r' to roll again, 's' to stop:",
        "Please answer r or s, or quit.",
        &[(&["r", "roll"], Action::Roll), (&["s", "stop", "h", "hold"], Action::Hold)],
    )
}

pub fn show_hint(hints: Option<&Solution>, game: &Game) -> Result {
    let Some(solution) = hints else { return Ok(()) };
    let best = game.ask(solution);
    if game.rules().players() == 1 {
        let turns = solution.mean_turns(game)?;
        let (roll, hold) = (turns.roll, turns.hold.unwrap_or_default());
        return say!(
            "Hint: {best}. With perfect play you need {roll:.2} turns on average by rolling and {hold:.2} by holding."
        );
    }
    let chances = solution.chances(game)?;
    let (roll, hold) = (percent(chances.roll, 2), percent(chances.hold.unwrap_or_default(), 2));
    say!("Hint: {best}. With perfect play you win {roll} by rolling and {hold} by holding.")
}

/// Asks until `understand` takes the answer as it was typed, or it is a word in `quit`.
pub fn ask_until<T>(
    question: &str,
    hint: &str,
    quit: &[&str],
    understand: impl Fn(&str) -> Option<T>,
) -> Result<T> {
    loop {
        write(format_args!("{question} "))?;
        if let Some(line) = read_line()? {
            let answer = line.trim_start_matches('\u{feff}').trim();
            if quit.iter().any(|word| word.eq_ignore_ascii_case(answer)) {
                return Err(Stop::Quit);
            }
            if let Some(understood) = understand(answer) {
                return Ok(understood);
            }
        }
        say!("{hint}")?;
    }
}

/// The next line, unless it is too long or not UTF-8.
fn read_line() -> Result<Option<String>> {
    let unreadable = |error| Stop::Failed(format!("cannot read standard input: {error}"));
    let mut input = io::stdin().lock();
    let mut bytes = Vec::new();
    let room = (MAX_LINE + "\r\n".len()) as u64;
    if (&mut input).take(room).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
        say!("")?;
        return Err(Stop::InputEnded);
    }
    if bytes.len() as u64 == room && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').map_err(unreadable)?;
    }
    let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let fits = line.len() <= MAX_LINE;
    if !input.is_terminal() {
        say!("{}", if fits { printable(&String::from_utf8_lossy(line)) } else { "...".into() })?;
    }
    Ok(String::from_utf8(line.to_vec()).ok().filter(|_| fits))
}
