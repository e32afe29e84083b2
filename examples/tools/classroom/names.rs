//! Whom an answer names.

use std::cmp::Reverse;

use crate::console::prompt;
use crate::roster::Pupil;

/// How well some typed words fit a name. The fields are compared in order, and more is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    words: usize,
    is_whole_name: bool,
    whole_words: usize,
    /// This tells `James T` for James Taylor from Thomas James.
    is_first_name_and_more: bool,
    may_be_seated: bool,
}

/// The pupils that an answer names, in rising order, or what is wrong with it.
pub fn named_in(answer: &str, pupils: &[Pupil]) -> Result<Vec<usize>, String> {
    let mut named = Vec::new();
    for part in answer.split([',', ';']) {
        for mut typed in words(part).split(|word| word == "and") {
            while !typed.is_empty() {
                let (pupil, length) = first_pupil(typed, pupils)?;
                named.push(pupil);
                typed = &typed[length..];
            }
        }
    }
    named.sort_unstable();
    named.dedup();
    Ok(named)
}

/// The pupil that `typed` starts with, and how many words that takes.
fn first_pupil(typed: &[String], pupils: &[Pupil]) -> Result<(usize, usize), String> {
    if let Some(number) = typed[0].parse().ok().filter(|number| (1..=pupils.len()).contains(number))
    {
        return Ok((number - 1, 1));
    }
    let longest_fit = |pupil: &Pupil| {
        let most = typed.len().min(pupil.words.len());
        (1..=most).map_while(|length| fit(&typed[..length], pupil)).last()
    };
    let fits: Vec<_> = pupils.iter().map(longest_fit).collect();
    let Some(&best) = fits.iter().flatten().max() else {
        return Err(format!("`{}` is no pupil's name or number.", typed[0]));
    };
    let fitting: Vec<_> = (0..pupils.len()).filter(|&pupil| fits[pupil] == Some(best)).collect();
    match fitting[..] {
        [only] => Ok((only, best.words)),
        _ => Err(format!("`{}` fits {} pupils.", typed[..best.words].join(" "), fitting.len())),
    }
}

/// There is a fit if each typed word starts a different word of the name.
fn fit(typed: &[String], pupil: &Pupil) -> Option<Fit> {
    // Match greedily, longest typed word first. Sorting the name tries `ann` before `anna`.
    let mut longest_first = typed.to_vec();
    let mut unused = pupil.words.clone();
    longest_first.sort_by_key(|word| Reverse(word.len()));
    unused.sort();
    let mut whole_words = 0;
    for word in longest_first {
        let place = unused.iter().position(|own| own.starts_with(&word))?;
        whole_words += usize::from(unused.remove(place) == word);
    }
    Some(Fit {
        words: typed.len(),
        is_whole_name: whole_words == pupil.words.len(),
        whole_words,
        is_first_name_and_more: typed.len() > 1 && typed[0] == pupil.words[0],
        may_be_seated: pupil.plan.is_none(),
    })
}

/// Words in lower case, with a plain apostrophe and without the full stop of an initial.
pub fn words(text: &str) -> Vec<String> {
    let plain = prompt::printable(text).to_lowercase().replace('’', "'").replace('.', " ");
    plain.split_whitespace().map(String::from).collect()
}
