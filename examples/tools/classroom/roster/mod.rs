//! Who is in the class.

pub mod answers;
mod spelling;

use pig_engine::BotName;

use self::spelling::{Word, composed, words};
use crate::console::prompt;
use crate::spreadsheet::cells::{NOT_UTF8, is_bot};

const MAX_PUPILS: usize = 1000;
/// Of all names together, so that their score sheet can be read again.
const MAX_NAME_BYTES: usize = 3 << 20;
/// It does not repeat the cell, which may be private.
const NO_BOT: &str = "a plan is the name of a bot, such as hold-at:20: correct it or delete it, \
    or rename a `Plan` column that is not for bots";

#[derive(Default)]
pub struct Roster(Vec<Pupil>);

pub struct Pupil {
    pub name: String,
    /// The words of the name, as an answer is compared with them.
    pub words: Vec<Word>,
    pub plan: Option<BotName>,
}

impl Roster {
    pub fn pupils(&self) -> &[Pupil] {
        &self.0
    }

    pub fn name(&self, pupil: usize) -> &str {
        &self.0[pupil].name
    }

    /// `plan` is the name of a bot, or empty.
    pub fn add(&mut self, name: &str, plan: &str) -> Result<(), String> {
        self.add_row(name, plan, false)
    }

    /// `is_stored` says that `classroom` itself wrote this row of a score sheet.
    pub fn add_row(&mut self, name: &str, plan: &str, is_stored: bool) -> Result<(), String> {
        if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(NOT_UTF8.into());
        } else if name.contains('\n') {
            return Err("a name has a line break: remove it, or close the quote before it".into());
        }
        let plan = (!plan.is_empty()).then(|| plan.parse()).transpose().map_err(|_| NO_BOT)?;
        let name = prompt::printable(name).split_whitespace().collect::<Vec<_>>().join(" ");
        let words = name_words(&composed(&name));
        // Up to 0.2.1, one name in two Unicode encodings made two pupils. Their sheet keeps both.
        let is_stored_twin =
            |known: &Pupil| is_stored && name_words(&known.name) != name_words(&name);
        if words.is_empty() || (words.len() == 1 && words[0].written().parse::<u64>().is_ok()) {
            return Err("a pupil needs a name, and not a number".into());
        } else if self.0.iter().any(|known| known.words == words && !is_stored_twin(known)) {
            let remedy = if is_bot(&name) { "name each, as in A=random" } else { "add an initial" };
            return Err(format!("`{name}` is given twice: {remedy}"));
        } else if self.0.len() == MAX_PUPILS {
            return Err(format!("a class has at most {MAX_PUPILS} pupils"));
        } else if self.0.iter().fold(name.len(), |sum, known| sum + known.name.len())
            > MAX_NAME_BYTES
        {
            return Err("the names may take at most 3 MiB in all".into());
        }
        self.0.push(Pupil { name, words, plan });
        Ok(())
    }
}

/// The name and the plan in `NAME`, `BOT` or `NAME=BOT`.
pub fn split_entry(entry: &str) -> (&str, &str) {
    let may_be_bot = entry.starts_with(char::is_alphabetic) && entry.contains(':');
    match entry.rsplit_once('=') {
        Some((name, plan)) if !name.is_empty() => (name, plan),
        _ if may_be_bot || is_bot(entry) => (entry, entry),
        _ => (entry, ""),
    }
}

/// `Lopez, Ana` is Ana Lopez.
fn name_words(name: &str) -> Vec<Word> {
    name.rsplit(',').flat_map(words).collect()
}
