//! The text form of a game: its rules, then its position.

use core::fmt;
use core::str::FromStr;

use super::{Game, Phase, PositionError, Status, Turn};
use crate::rules::{MAX_PLAYERS, Rules};
use crate::text::{self, ParseError};

const KEYS: [(&str, usize); 9] = [
    ("scores", 0),
    ("seat", 1),
    ("total", 2),
    ("winner", 3),
    ("roll", 4),
    ("round", 5),
    ("safe-left", 6),
    ("last", 7),
    ("by", 8),
];

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} scores={}", self.rules, text::Joined(self.scores(), ","))?;
        match self.winner() {
            Some(seat) => write!(f, " winner={}", seat + 1),
            None => write!(f, " seat={} total={}", self.seat as usize + 1, self.total),
        }?;
        if self.status == Status::WonByForfeit {
            f.write_str(" by=forfeit")?;
        }
        // A finished game is in its last round, unless it was forfeited earlier.
        if let Some(round) =
            self.round().filter(|&round| !self.is_over() || Some(round) != self.rules.rounds())
        {
            write!(f, " round={round}")?;
        }
        // No `..`: a new field must stop the build here.
        let Phase { forced, safe_throws, after_face: _ } = self.phase;
        if safe_throws > 0 {
            write!(f, " safe-left={safe_throws}")?;
        }
        if let Some(face) = self.last_face() {
            write!(f, " last={face}")?;
        }
        f.write_str(if forced { " roll=forced" } else { "" })
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({self})")
    }
}

impl FromStr for Game {
    type Err = PositionError;

    fn from_str(line: &str) -> Result<Self, PositionError> {
        let words = || text::words(line, &['=', ':', ',']);
        let place = |word| text::lookup(text::halves(word, '=')?.0, &KEYS);
        let rules = Rules::from_words(words().filter(|word| place(word).is_none()))?;

        let mut given = [None; KEYS.len()];
        for word in words() {
            if let Some(place) = place(word) {
                text::set_once(&mut given[place], word, word)?;
            }
        }
        let [scores, seat, total, winner, roll, round, safe_left, last, by] = given;
        let mut buffer = [0; MAX_PLAYERS];
        let scores = read_scores(scores, &mut buffer)?;
        let round = match rules.rounds() {
            None if round.is_some() => return Err(PositionError::Round),
            None => 1,
            Some(last) if round.is_none() && winner.is_some() => last,
            Some(_) => read(round, "`round=` with the round, from 1", text::number)?,
        };

        if winner.is_none() {
            if let Some(word) = by {
                return Err(ParseError::new(word, "it only in a game that has a winner").into());
            }
            let seat = read(seat, "`seat=` or `winner=` with a seat from 1", text::seat)?;
            let total = read(total, "`total=` with the turn total", text::number)?;
            let mut turn = Turn::new(seat, total).in_round(round);
            if roll.is_some() {
                let forced = [("forced", turn.with_forced_roll())];
                turn = read(roll, "`roll=forced`", |value| text::lookup(value, &forced))?;
            }
            if safe_left.is_some() {
                let left = read(safe_left, "`safe-left=` with a number of throws", text::number)?;
                if total == 0 && left != rules.safe() {
                    return Err(PositionError::SafeThrows);
                }
                turn = turn.with_safe_throws(left);
            }
            if last.is_some() {
                let face = Some(read(last, "`last=` with a face", text::number)?);
                turn = (face == rules.twice_face())
                    .then(|| turn.with_last_face())
                    .ok_or(PositionError::LastFace)?;
            }
            Self::at(rules, scores, turn)
        } else if let Some(word) = seat.or(total).or(roll).or(safe_left).or(last) {
            Err(ParseError::new(word, "no turn in a game that has a winner").into())
        } else {
            let winner = read(winner, "`winner=` with a seat from 1", text::seat)?;
            let last = Turn::new(winner, 0).in_round(round);
            if by.is_none() {
                return Self::won(rules, scores, last);
            }
            read(by, "`by=forfeit`", |value| text::lookup(value, &[("forfeit", ())]))?;
            Self::won_by_forfeit(rules, scores, last)
        }
    }
}

/// Reads the value of a `key=value` word that must be there.
fn read<T>(
    word: Option<&str>,
    expected: &'static str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<T, ParseError> {
    let word = word.unwrap_or_default();
    let value = text::halves(word, '=').and_then(|(_, value)| parse(value));
    value.ok_or_else(|| ParseError::new(word, expected))
}

fn read_scores<'a>(word: Option<&str>, buffer: &'a mut [u32]) -> Result<&'a [u32], ParseError> {
    read(word, "`scores=` with a score for each seat, such as `scores=12,0`", |list| {
        let mut count = 0;
        for score in list.split(',') {
            *buffer.get_mut(count)? = text::number(score)?;
            count += 1;
        }
        Some(&buffer[..count])
    })
}
