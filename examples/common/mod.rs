//! What the example programs share: flags, prompts, players, files and exit codes.
#![allow(dead_code, reason = "each program uses only a part")]

/// `println!`, but a closed output is an error instead of a panic.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => {
        $crate::common::console::write(format_args!("{}\n", format_args!($($text)*)))
    };
}

pub mod analyst;
pub mod console;
pub mod dice;
pub mod files;
pub mod flags;
pub mod output;
pub mod save;
pub mod seat;
pub mod table;

use std::error::Error;
use std::fmt::Display;
use std::process::ExitCode;

use pig_engine::{Game, Rules, Win};

pub const STRATEGIES: &str = "optimal, expert, keep-pace, score-base, hold-at:N (a turn total), \
    rolls:N (a count of throws), random (a coin) or random:P (holds P% of the time). These take a \
    win, and in a last round play only to lead. always-hold-at:N and always-rolls:N keep to N \
    whatever the scores";
const FAILED: u8 = 1;
const BAD_FLAG: u8 = 2;

pub type Result<T = ()> = std::result::Result<T, Stop>;

/// Why a program ends early.
pub enum Stop {
    Quit,
    InputEnded,
    /// A person asks to take something back. The program that offers that catches it.
    Undo,
    /// Whoever was reading the output has stopped, and so needs no message.
    OutputClosed,
    BadFlag(String),
    Failed(String),
}

impl<E: Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.to_string())
    }
}

pub fn bad_flag(flag: &str, cause: impl Display) -> Stop {
    Stop::BadFlag(format!("bad {flag}: {cause}"))
}

/// Reads the flags, runs the program, and turns its ending into an exit code.
pub fn run<Flags: clap::Parser>(program: impl FnOnce(Flags) -> Result) -> ExitCode {
    let ending = match Flags::try_parse() {
        Ok(flags) => program(flags),
        Err(refusal) if refusal.use_stderr() => return fail(BAD_FLAG, &refusal.to_string()),
        Err(help) => console::write(help),
    };
    let (code, cause) = match ending {
        Ok(()) | Err(Stop::Quit | Stop::Undo) => return ExitCode::SUCCESS,
        Err(Stop::OutputClosed) => return ExitCode::from(FAILED),
        Err(Stop::InputEnded) => (FAILED, "the input ended before the game did".into()),
        Err(Stop::BadFlag(cause)) => (BAD_FLAG, cause),
        Err(Stop::Failed(cause)) => (FAILED, cause),
    };
    fail(code, &format!("error: {}", console::printable(&cause)))
}

fn fail(code: u8, message: &str) -> ExitCode {
    message.lines().for_each(console::warn);
    ExitCode::from(code)
}

/// `1 win`, `2 wins`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `at 41 against 49 and 20 with 27 at stake`, with every rival's score.
pub fn position(game: &Game) -> String {
    let (seat, total) = (game.turn().seat(), game.turn().total());
    let mut rivals: Vec<_> = game.scores().iter().map(u32::to_string).collect();
    let own = rivals.remove(seat);
    let against = match &rivals[..] {
        [] => String::new(),
        [only] => format!(" against {only}"),
        [others @ .., last] => format!(" against {} and {last}", others.join(", ")),
    };
    let round = game.round().map(|round| format!(" in round {round}")).unwrap_or_default();
    let face = game.last_face().map(|face| format!(" after a {face}")).unwrap_or_default();
    let safe = match game.safe_throws() {
        left @ 1.. if total > 0 => format!(" and {} left", count(left, "safe throw")),
        _ => String::new(),
    };
    format!("at {own}{against} with {total} at stake{face}{safe}{round}")
}

/// As many digits as a person reads. The JSON has them all.
pub fn percent(chance: f64) -> String {
    format!("{:.2}%", chance * 100.0)
}

/// A row of a histogram: a share, and a bar that is 55 long for certainty.
pub fn bar(share: f64) -> String {
    format!("{:>7} {}", percent(share), "#".repeat((share * 55.0).ceil() as usize))
}

/// Says who is given a tie, under rules that can have one.
pub fn explain_ties(rules: Rules) -> Result {
    match rules.win() {
        _ if rules.players() == 1 => Ok(()),
        Win::Round | Win::FixedRounds => say!("A tie goes to the earlier seat."),
        Win::LastTurn => say!("A tie goes to whoever made that score first."),
        Win::Duel => say!("A tie goes to the starter."),
        _ => Ok(()),
    }
}
