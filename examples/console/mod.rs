//! What the console programs need besides the library: prompts, flags, hints, saving and exit codes.
#![allow(dead_code, reason = "each program uses only a part")]

/// `println!`, but a closed output is an error instead of a panic.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => {
        $crate::console::prompt::write(format_args!("{}\n", format_args!($($text)*)))
    };
}

pub mod analyst;
pub mod extras;
pub mod flags;
pub mod help;
pub mod output;
pub mod prompt;
pub mod save;
pub mod seat;

use std::error::Error;
use std::fmt::Display;
use std::process::ExitCode;

pub const BOTS: &str = "optimal, expert, keep-pace, score-base, hold-at:N (holds at a turn \
    total of N), rolls:N (holds after N throws), random or random:P (holds half or P% of the \
    time). always-hold-at:N and always-rolls:N keep to N even where fewer would win";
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
    /// The last save failed, so its text has to go on the screen.
    Unsaved {
        cause: String,
        text: String,
    },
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
    let command = Flags::command().name(env!("CARGO_CRATE_NAME"));
    let matches = command.version(env!("CARGO_PKG_VERSION")).try_get_matches();
    let ending = match matches.and_then(|matches| Flags::from_arg_matches(&matches)) {
        Ok(flags) => program(flags),
        Err(refusal) if refusal.use_stderr() => return fail(BAD_FLAG, &refusal.to_string()),
        Err(help) => prompt::write(help),
    };
    let (code, cause) = match ending {
        Ok(()) | Err(Stop::Quit | Stop::Undo) => return ExitCode::SUCCESS,
        Err(Stop::OutputClosed) => return ExitCode::from(FAILED),
        Err(Stop::InputEnded) => (FAILED, "the input ended before the game did".into()),
        Err(Stop::BadFlag(cause)) => (BAD_FLAG, cause),
        Err(Stop::Failed(cause)) => (FAILED, cause),
        Err(Stop::Unsaved { cause, text }) => {
            let text = text.trim_start_matches('\u{feff}');
            prompt::write(format_args!("\nTo keep the game, copy this into a file:\n{text}")).ok();
            (FAILED, cause)
        }
    };
    fail(code, &format!("error: {}", prompt::printable(&cause)))
}

fn fail(code: u8, message: &str) -> ExitCode {
    message.lines().for_each(prompt::warn);
    ExitCode::from(code)
}

/// `1 win`, `2 wins`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// As many digits as a person reads. The JSON has them all.
pub fn percent(chance: f64) -> String {
    format!("{:.2}%", chance * 100.0)
}
