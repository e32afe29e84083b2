//! Whom an answer names.

use crate::roster::Pupil;
use crate::words::{Word, words};

/// How well some typed words fit a name. The fields are compared in order, and more is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    words: usize,
    /// `李` folds to `li`, but it means 李明 rather than Li.
    words_with_special_letters: usize,
    is_whole_name: bool,
    whole_words: usize,
    exactness: usize,
    /// This tells `James T` for James Taylor from Thomas James.
    is_first_name_and_more: bool,
    is_standing: bool,
}

/// The pupils that an answer names, in rising order, or what is wrong with it.
pub fn named_in(answer: &str, pupils: &[Pupil], standing: &[usize]) -> Result<Vec<usize>, String> {
    let mut named = Vec::new();
    for part in answer.split([',', ';']) {
        for mut typed in words(part).split(|word| word.written() == "and") {
            while !typed.is_empty() {
                let (pupil, length) = first_pupil(typed, pupils, standing)?;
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
fn first_pupil(
    typed: &[Word],
    pupils: &[Pupil],
    standing: &[usize],
) -> Result<(usize, usize), String> {
    let number = typed[0].written().parse().ok();
    if let Some(number) = number.filter(|number| (1..=pupils.len()).contains(number)) {
        return Ok((number - 1, 1));
    }
    let longest_fit =
        |name: &[Word]| (1..=typed.len()).map_while(|length| fit(&typed[..length], name)).last();
    let best_fit = |(index, pupil): (usize, &Pupil)| {
        let parts: Vec<_> = pupil.words.iter().flat_map(Word::parts).collect();
        let fit = longest_fit(&pupil.words).max(longest_fit(&parts))?;
        Some(Fit { is_standing: standing.contains(&index), ..fit })
    };
    let fits: Vec<_> = pupils.iter().enumerate().map(best_fit).collect();
    let Some(&best) = fits.iter().flatten().max() else {
        return Err(format!("`{}` is no pupil's name or number.", typed[0].written()));
    };
    let fitting: Vec<_> = (0..pupils.len()).filter(|&pupil| fits[pupil] == Some(best)).collect();
    if let [only] = fitting[..] {
        return Ok((only, best.words));
    }
    let typed: Vec<_> = typed[..best.words].iter().map(Word::written).collect();
    let entry = |&pupil: &usize| format!("{} {}", pupil + 1, pupils[pupil].name);
    let entries: Vec<_> = fitting.iter().map(entry).collect();
    Err(format!("`{}` fits {} pupils: {}.", typed.join(" "), entries.len(), entries.join(", ")))
}

/// There is a fit if each typed word starts a different word of the name.
fn fit(typed: &[Word], name: &[Word]) -> Option<Fit> {
    // Match greedily. In these orders, `anna` is matched before `ann`, and `ann` tried before `anna`.
    let mut longer_first: Vec<_> = typed.iter().collect();
    let mut unused: Vec<_> = name.iter().collect();
    longer_first.sort_by(|one, other| other.cmp(one));
    unused.sort();
    let mut fit = Fit { words: typed.len(), ..Fit::default() };
    for word in longer_first {
        let own = unused.remove(unused.iter().position(|own| own.starts_with(word))?);
        fit.words_with_special_letters += usize::from(own.has_special_letters_of(word));
        fit.whole_words += usize::from(own.is_whole(word));
        fit.exactness += own.exactness(word);
    }
    fit.is_whole_name = fit.whole_words == name.len();
    fit.is_first_name_and_more = typed.len() > 1 && name[0].is_whole(&typed[0]);
    Some(fit)
}
