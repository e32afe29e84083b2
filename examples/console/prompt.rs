//! Questions and answers, the same at a terminal and from a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use unicode_width::UnicodeWidthStr;

use super::{Result, Stop};

const MAX_LINE: usize = 4096;
pub const COLUMNS: usize = 80;
pub const QUIT: &[&str] = &["quit", "exit", "q"];
/// For a question whose answer may be a name, such as Q.
pub const QUIT_IN_FULL: &[&str] = &["quit", "exit"];

pub fn write(text: impl Display) -> Result {
    let mut output = io::stdout().lock();
    write!(output, "{text}").and_then(|()| output.flush()).map_err(failed)
}

/// Why standard output could not be written.
pub fn failed(error: io::Error) -> Stop {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::OutputClosed,
        _ => Stop::Failed(format!("cannot write to standard output: {error}")),
    }
}

/// Writes `start` and then the entries, with commas, on as many lines as it takes to fit the screen.
pub fn list(start: &str, entries: impl Iterator<Item = String>) -> Result {
    let mut line = start.to_owned();
    let mut entries = entries.peekable();
    while let Some(entry) = entries.next() {
        let entry = format!(" {entry}{}", if entries.peek().is_some() { "," } else { "" });
        if line.width() + entry.width() > COLUMNS {
            say!("{}", std::mem::replace(&mut line, " ".into()))?;
        }
        line += &entry;
    }
    say!("{line}")
}

/// Whether a person watches the screen and types, and so can be waited for.
pub fn is_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Writes one line to standard error. If that fails, there is nowhere left to say so.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Control characters, and the Unicode bidirectional controls that reorder a whole line.
pub fn steers_terminal(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(steers_terminal, "")
}

/// Asks until `understand` takes the answer, and says `retry` after any other.
pub fn ask<T>(question: &str, retry: &str, understand: impl Fn(&str) -> Option<T>) -> Result<T> {
    loop {
        match understand(&answer(question, retry)?) {
            Some(understood) => return Ok(understood),
            None => say!("{retry}")?,
        }
    }
}

/// A yes-or-no question between games, where the end of the input means no.
pub fn ask_to_play_again(question: &str) -> Result<bool> {
    let yes_or_no = |answer: &str| match answer {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    };
    match ask(&format!("{question} (y/n)"), "Please answer y or n, or quit.", yes_or_no) {
        Err(Stop::InputEnded) => Ok(false),
        answer => answer,
    }
}

/// The next answer, trimmed and in lower case.
pub fn answer(question: &str, retry: &str) -> Result<String> {
    Ok(answer_as_typed(question, retry, QUIT)?.to_lowercase())
}

/// Asks until a line can be read, and trims it. A word in `quit` gives `Stop::Quit`.
pub fn answer_as_typed(question: &str, retry: &str, quit: &[&str]) -> Result<String> {
    loop {
        write(format_args!("{question} "))?;
        if let Some(line) = read_line()? {
            let answer = line.trim_start_matches('\u{feff}').trim();
            let quits = quit.iter().any(|word| word.eq_ignore_ascii_case(answer));
            return if quits { Err(Stop::Quit) } else { Ok(answer.into()) };
        }
        say!("{retry}")?;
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
