//! Whom an answer names.

use super::Pupil;
use super::spelling::{Word, words};

/// How well a run of typed words fits a name. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_whole_name: bool,
    /// This tells `James T` for James Taylor from Thomas James.
    starts_with_first_name: bool,
}

/// The pupils that an answer names, in rising order, or what is wrong with it.
pub fn named_in(answer: &str, pupils: &[Pupil], standing: &[usize]) -> Result<Vec<usize>, String> {
    let mut named = Vec::new();
    for part in answer.split([',', '，', '、', ';']) {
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
    // Those who do not stand can fit too, or their names would be split up among the others.
    let rank = |(index, pupil): (usize, &Pupil)| {
        let (length, fit) = longest_run(typed, &pupil.words)?;
        // `sam` must not seat Samuel just because Sam follows a plan.
        let is_planned = fit.is_whole_name && pupil.plan.is_some();
        Some((length, standing.contains(&index) || is_planned, fit))
    };
    let ranks: Vec<_> = pupils.iter().enumerate().map(rank).collect();
    let Some(&best @ (length, _, fit)) = ranks.iter().flatten().max() else {
        return Err(format!("`{}` is no pupil's name or number.", typed[0].written()));
    };
    // `ben will` may be Ben Williams, or Ben and Will.
    let may_be_two = length > 1 && !fit.is_whole_name;
    let is_second = |pupil: usize| {
        may_be_two
            && standing.contains(&pupil)
            && pupils[pupil].words[0].is_whole(&typed[length - 1])
    };
    let may_be_meant = |&pupil: &usize| ranks[pupil] == Some(best) || is_second(pupil);
    let fitting: Vec<_> = (0..pupils.len()).filter(may_be_meant).collect();
    if let [only] = fitting[..] {
        return Ok((only, length));
    }
    let typed: Vec<_> = typed[..length].iter().map(Word::written).collect();
    let entry = |&pupil: &usize| format!("{} {}", pupil + 1, pupils[pupil].name);
    let entries: Vec<_> = fitting.iter().map(entry).collect();
    Err(format!("`{}` fits {} pupils: {}.", typed.join(" "), entries.len(), entries.join(", ")))
}

/// How many of the first words of `typed` fit `name`, and how well. A hyphen may be typed as a space.
fn longest_run(typed: &[Word], name: &[Word]) -> Option<(usize, Fit)> {
    let longest = |name: &[Word], first_name: &[Word]| {
        let run = |length| Some((length, whole_words(&typed[..length], name)?));
        let (length, whole) = (1..=typed.len()).map_while(run).last()?;
        let start = &typed[..length.min(first_name.len())];
        let starts_with_first_name = whole_words(start, first_name) == Some(first_name.len());
        let fit = Fit { is_whole_name: whole == name.len(), starts_with_first_name };
        let is_lone_ascii_letter = length == 1 && typed[0].written().len() == 1;
        (whole > 0 || !is_lone_ascii_letter).then_some((length, fit))
    };
    let parts = |words: &[Word]| words.iter().flat_map(Word::parts).collect::<Vec<_>>();
    longest(name, &name[..1]).max(longest(&parts(name), &parts(&name[..1])))
}

/// If each typed word starts a different word of the name, how many of them are whole words.
fn whole_words(typed: &[Word], name: &[Word]) -> Option<usize> {
    // Match greedily. In these orders, `anna` is matched before `ann`, and `ann` tried before `anna`.
    let mut longer_first: Vec<_> = typed.iter().collect();
    let mut unused: Vec<_> = name.iter().collect();
    longer_first.sort_by(|one, other| other.cmp(one));
    unused.sort();
    let mut whole = 0;
    for word in longer_first {
        let own = unused.remove(unused.iter().position(|own| own.starts_with(word))?);
        whole += usize::from(own.is_whole(word));
    }
    Some(whole)
}
