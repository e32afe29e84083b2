//! What only the tools share: flags, files, real dice and parts of reports.
#![allow(dead_code, reason = "each tool uses only a part")]

pub mod dice;
pub mod files;
pub mod flags;

use pig_engine::{Game, Record, Rules, Step, Win};

use crate::console::{count, help, percent};

/// The seat that resigned, if one did.
pub fn resigner(record: &Record) -> Option<usize> {
    if let Some(&Step::Resign(seat)) = record.steps().last() { Some(seat.into()) } else { None }
}

/// How the game was decided, if that was by a resignation or a tie-break.
pub fn special_ending(record: &Record) -> Option<String> {
    if let Some(seat) = resigner(record) {
        return Some(format!("{} resigned.", help::player_names(record)[seat]));
    }
    let tie_break = "It is a tie, which goes to whoever had their last turn first.";
    record.game().tied_seats().next().map(|_| tie_break.into())
}

/// `at 41 against 49 and 20 with 27 at stake`, with every rival's score.
pub fn position(game: &Game) -> String {
    let seat = game.turn().seat();
    let total = game.turn().total();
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

/// A row of a histogram: a share, and a bar that is 55 long for certainty.
pub fn bar(share: f64) -> String {
    let row = format!("{:>7} {}", percent(share), "#".repeat((share * 55.0).round() as usize));
    row.trim_end().into()
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `number`.
pub fn round_up(number: u32) -> u32 {
    let power = 10_u32.pow(number.max(1).ilog10());
    [power, 2 * power, 5 * power].into_iter().find(|&round| round >= number).unwrap_or(10 * power)
}

/// The line that says who is given a tie. It is empty under rules that have none.
pub fn tie_rule(rules: Rules) -> &'static str {
    match rules.win() {
        _ if rules.players() == 1 => "",
        Win::Round | Win::FixedRounds => "A tie goes to the earlier seat.\n",
        Win::LastTurn => "A tie goes to whoever made that score first.\n",
        Win::Duel => "A tie goes to the starter.\n",
        _ => "",
    }
}
