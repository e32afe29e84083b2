//! The text form of rules: a preset, then settings and clauses.

use core::fmt;
use core::str::FromStr;

use super::presets::{PRESETS, USUAL_GOAL};
use super::{Clause, Rules, RulesBuilder, RulesError, Win};
use crate::text::{self, ParseError};

const WINS: [(&str, Win); 5] = [
    ("hold", Win::Hold),
    ("reach", Win::Reach),
    ("round", Win::Round),
    ("last-turn", Win::LastTurn),
    ("duel", Win::Duel),
];

const FIRST_WORD: &str = "a preset (classic, two-dice, two-dice-gentle, press-your-luck, big-pig, \
    piggy, piggy-sevens, piglet, pass-the-pigs), a setting such as `goal=50` or a clause such as `any1:bust`";
const LATER_WORD: &str = "a setting such as `goal=50`, a clause such as `any1:bust` or `..`; \
    a preset comes first";

impl Rules {
    pub(crate) fn from_words<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, RulesError> {
        let (mut builder, mut kept) = (Self::CLASSIC.to_builder(), None);
        for (index, word) in words.enumerate() {
            if let Some((key, value)) = text::halves(word, '=') {
                read_setting(&mut builder, key, value, word)?;
            } else if word.contains(':') {
                builder = builder.push(Clause::read(word)?);
            } else if word == ".." {
                text::set_once(&mut kept, (), word)?;
                builder = builder.keep_clauses();
            } else if index == 0 {
                let preset = text::lookup(word, &PRESETS);
                builder.base = preset.ok_or_else(|| ParseError::new(word, FIRST_WORD))?;
            } else {
                return Err(ParseError::new(word, LATER_WORD).into());
            }
        }
        builder.build()
    }
}

fn read_setting(
    builder: &mut RulesBuilder,
    key: &str,
    value: &str,
    word: &str,
) -> Result<(), ParseError> {
    let expected = |what| ParseError::new(word, what);
    let is = |name: &str| key.eq_ignore_ascii_case(name);
    let (slot, range) = if is("goal") {
        (&mut builder.goal, "a goal from 1 to 1000000")
    } else if is("rounds") {
        (&mut builder.rounds, "1 to 100 rounds")
    } else if is("open") {
        (&mut builder.open, "a minimum from 0 to 1000000")
    } else if is("safe") {
        (&mut builder.safe, "0 to 9 safe throws")
    } else if is("players") {
        (&mut builder.players, "1 to 10 players")
    } else if is("dice") {
        (&mut builder.dice, "1 to 3 dice")
    } else if is("sides") {
        (&mut builder.sides, "2 to 100 sides")
    } else if is("win") {
        let win = text::lookup(value, &WINS)
            .ok_or(expected("`last-turn`, `round`, `hold`, `reach` or `duel`"))?;
        return text::set_once(&mut builder.win, win, word);
    } else if is("weights") {
        let weights =
            value.split(',').map(|weight| text::number(weight).filter(|&weight| weight > 0));
        let weights = weights
            .collect::<Option<_>>()
            .ok_or(expected("a weight from 1 to 65535 for each face, as a whole number"))?;
        return text::set_once(&mut builder.weights, weights, word);
    } else if is("points") {
        let points = value.split(',').map(text::number).collect::<Option<_>>();
        let points =
            points.ok_or(expected("points from 0 to 255 for each face, as a whole number"))?;
        return text::set_once(&mut builder.points, points, word);
    } else {
        return Err(expected(
            "`goal=`, `rounds=`, `players=`, `dice=`, `sides=`, `win=`, `open=`, `safe=`, `weights=` or `points=`",
        ));
    };
    text::set_once(slot, text::number(value).ok_or(expected(range))?, word)
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        Self::from_words(text::words(text, &['=', ':', ',']))
    }
}

impl fmt::Display for Rules {
    /// Names the preset that has the same clauses, if one has, and then only
    /// what differs from it. A preset with loaded dice must have the same dice too.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_dice_of =
            |other: &Self| (other.weights, other.points) == (self.weights, self.points);
        let preset = PRESETS.iter().find(|(_, preset)| {
            preset.clauses == self.clauses && (preset.weights().is_none() || has_dice_of(preset))
        });
        let base = preset.map_or(Self::CLASSIC, |&(_, preset)| preset);
        let mut gap = "";
        let mut word =
            |word: fmt::Arguments<'_>| write!(f, "{}{word}", core::mem::replace(&mut gap, " "));

        if let Some((name, _)) = preset {
            word(format_args!("{name}"))?;
        }
        if self.goal().is_some_and(|goal| goal != base.goal().unwrap_or(USUAL_GOAL)) {
            word(format_args!("goal={}", self.goal))?;
        }
        for (key, value, usual) in [
            ("rounds", self.rounds, 0),
            ("players", self.players, base.players),
            ("dice", self.dice, base.dice),
            ("sides", self.sides, if has_dice_of(&base) { base.sides } else { self.sides }),
        ] {
            if value != usual {
                word(format_args!("{key}={value}"))?;
            }
        }
        if let Some((name, _)) = WINS.iter().find(|&&(_, win)| win == self.win && win != base.win) {
            word(format_args!("win={name}"))?;
        }
        if self.open > 0 {
            word(format_args!("open={}", self.open))?;
        }
        if self.safe > 0 {
            word(format_args!("safe={}", self.safe))?;
        }
        if let Some(weights) = self.weights().filter(|_| !has_dice_of(&base)) {
            word(format_args!("weights={}", text::Joined(weights, ",")))?;
        }
        if let Some(points) = self.points().filter(|_| !has_dice_of(&base)) {
            word(format_args!("points={}", text::Joined(points, ",")))?;
        }
        if preset.is_none() {
            self.clauses().try_for_each(|clause| word(format_args!("{clause}")))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
