//! Whom an answer names.

use super::Pupil;
use super::spelling::{Word, composed, words};

/// The pupils that an answer names, in rising order, or what is wrong with it.
pub fn named_in(answer: &str, pupils: &[Pupil], standing: &[usize]) -> Result<Vec<usize>, String> {
    let answer = composed(answer);
    // This comes first because a name as it is shown may have a comma, or the word `and`.
    let all_typed = words(&answer);
    let is_shown = |&pupil: &usize| words(&composed(&pupils[pupil].name)) == all_typed;
    if let [only] = (0..pupils.len()).filter(is_shown).collect::<Vec<_>>()[..] {
        return Ok(vec![only]);
    }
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
    // Those who do not stand can fit too. Otherwise their names would be split up among the
    // others, and `dan` would seat Daniel once Dan sits.
    let rank = |(index, pupil): (usize, &Pupil)| {
        let (length, is_whole_name) = longest_run(typed, &pupil.words)?;
        Some((length, is_whole_name, standing.contains(&index)))
    };
    let ranks: Vec<_> = pupils.iter().enumerate().map(rank).collect();
    let Some(&best @ (length, is_whole_name, _)) = ranks.iter().flatten().max() else {
        return Err(format!("`{}` is no pupil's name or number.", typed[0].written()));
    };
    // `ben will` may be Ben Williams, or Ben and Will.
    let may_be_two = length > 1 && !is_whole_name;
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

/// How many of the first words of `typed` fit `name`, and whether they are the whole name.
fn longest_run(typed: &[Word], name: &[Word]) -> Option<(usize, bool)> {
    let longest = |name: &[Word]| {
        let run = |length| Some((length, whole_words(&typed[..length], name)?));
        let (length, whole) = (1..=typed.len()).map_while(run).last()?;
        let is_lone_initial = length == 1 && typed[0].is_initial();
        (whole > 0 || !is_lone_initial).then_some((length, whole == name.len()))
    };
    // A hyphen may be typed as a space.
    longest(name).max(longest(&name.iter().flat_map(Word::parts).collect::<Vec<_>>()))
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
