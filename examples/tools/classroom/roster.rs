//! Who is in the class, and whom an answer names.

use std::path::Path;

use pig_engine::BotName;

use crate::common::{self, files};
use crate::console::{Result, bad_flag, prompt};

/// Titles that a class list may have on its first line.
const HEADINGS: [&str; 6] = ["name", "names", "pupil", "pupils", "student", "students"];
const MAX_PUPILS: usize = 1000;

pub struct Roster(Vec<Pupil>);

struct Pupil {
    name: String,
    /// The words of the name in lower case, as an answer is compared with it.
    key: String,
    plan: Option<BotName>,
}

impl Roster {
    pub fn read(list: Option<&Path>, given: &[String]) -> Result<Self> {
        let mut roster = Self(Vec::new());
        if let Some(path) = list {
            let failed = |cause| files::bad_file(path, cause);
            let bytes = files::read(path)?;
            let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
            for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
                // A spreadsheet adds quotes, and separators for empty cells.
                let entry = line.replace('"', "");
                let entry = entry
                    .trim_matches(|letter: char| letter.is_whitespace() || ",;".contains(letter));
                let is_heading = roster.0.is_empty() && HEADINGS.contains(&&*entry.to_lowercase());
                if !(entry.is_empty()
                    || entry.starts_with('#')
                    || entry.eq_ignore_ascii_case("sep=")
                    || is_heading)
                {
                    roster.add(entry).map_err(|cause| failed(format!("line {number}: {cause}")))?;
                }
            }
        }
        given
            .iter()
            .try_for_each(|word| roster.add(word))
            .map_err(|cause| bad_flag("pupil", cause))?;
        Ok(roster)
    }

    fn add(&mut self, entry: &str) -> std::result::Result<(), String> {
        if entry.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err("this is not UTF-8: save the list as that".into());
        }
        let (name, plan) = match entry.split_once('=') {
            Some((name, plan)) => (name, Some(plan.parse())),
            None => (entry, Some(entry.parse()).filter(|plan| plan.is_ok() || entry.contains(':'))),
        };
        let plan =
            plan.transpose().map_err(|error| format!("a plan is BOT or NAME=BOT: {error}"))?;
        let name = prompt::printable(name).split_whitespace().collect::<Vec<_>>().join(" ");
        let key = common::words(&name.to_lowercase()).collect::<Vec<_>>().join(" ");
        if key.is_empty() || key.parse::<u64>().is_ok() {
            return Err(format!("`{entry}` needs a name, and not a number"));
        } else if self.0.iter().any(|known| known.key == key) {
            return Err(format!(
                "`{name}` is given twice: add an initial, or name a plan as in A=random"
            ));
        } else if self.0.len() == MAX_PUPILS {
            return Err(format!("a class has at most {MAX_PUPILS} pupils"));
        }
        self.0.push(Pupil { name, key, plan });
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn name(&self, pupil: usize) -> &str {
        &self.0[pupil].name
    }

    pub fn plans(&self) -> impl Iterator<Item = Option<BotName>> {
        self.0.iter().map(|pupil| pupil.plan)
    }

    /// The pupils without a plan whose names start so.
    pub fn starting_with(&self, start: &str) -> Vec<usize> {
        (0..self.len())
            .filter(|&pupil| self.0[pupil].plan.is_none() && self.0[pupil].key.starts_with(start))
            .collect()
    }

    /// The pupils that an answer in lower case names, or what is wrong with it.
    pub fn named_in(&self, answer: &str) -> std::result::Result<Vec<usize>, String> {
        let words: Vec<_> = common::words(answer).collect();
        let (mut named, mut rest) = (Vec::new(), &words[..]);
        while let Some(word) = rest.first() {
            // A name may have several words. A whole one counts before the start of another.
            let phrases = (1..=rest.len()).map(|length| (length, rest[..length].join(" ")));
            let phrases: Vec<_> = phrases
                .take_while(|(_, phrase)| self.0.iter().any(|pupil| pupil.key.starts_with(phrase)))
                .collect();
            let number = word
                .parse()
                .ok()
                .filter(|number| (1..=self.len()).contains(number))
                .map(|number: usize| (1, number - 1));
            let whole = phrases.iter().rev().find_map(|(length, phrase)| {
                Some((*length, self.0.iter().position(|pupil| pupil.key == *phrase)?))
            });
            let start =
                phrases.iter().find_map(|(length, phrase)| match self.starting_with(phrase)[..] {
                    [only] => Some((*length, only)),
                    _ => None,
                });
            let (length, pupil) =
                number.or(whole).or(start).ok_or_else(|| match self.starting_with(word).len() {
                    0 => format!("`{}` is no pupil's name or number.", prompt::printable(word)),
                    several => format!("`{}` fits {several} pupils.", prompt::printable(word)),
                })?;
            named.push(pupil);
            rest = &rest[length..];
        }
        named.sort_unstable();
        named.dedup();
        Ok(named)
    }
}
