//! Which columns of a table have the names and the plans. Headings are given as their keys.

use deunicode::deunicode;

use super::cells::key;

const FULL_NAME: &[&str] = &["fullname", "name", "student", "pupil"];
const FIRST_NAME: &[&str] = &["firstname", "forename", "givenname"];
const LAST_NAME: &[&str] = &["lastname", "surname", "familyname"];
/// Prefixes of a heading. The last two are a fallback: `Name` is preferred to `Legal name`.
const STARTS: [&str; 6] = ["students", "student", "pupils", "pupil", "legal", "preferred"];

/// For each part of a name, in order, the columns that have its heading. It is empty if `keys`
/// are no header. The headings are the `given` ones, if there are any.
pub fn name_parts(keys: &[String], given: &[String]) -> Vec<Vec<usize>> {
    if given.is_empty() {
        let [full, first, last] = [FULL_NAME, FIRST_NAME, LAST_NAME].map(|kind| usual(keys, kind));
        let start = if last.is_some() { first.or(full) } else { full.or(first) };
        return start.into_iter().chain(last).collect();
    }
    let part = |heading: &String| {
        // As with a typed name, only a heading given in ASCII fits one that is written otherwise.
        let wanted = key(heading);
        columns(keys, |own| !wanted.is_empty() && (own == wanted || key(&deunicode(own)) == wanted))
    };
    given.iter().map(part).collect::<Option<_>>().unwrap_or_default()
}

pub fn plan(keys: &[String]) -> Option<usize> {
    usual(keys, &["plan"]).map(|columns| columns[0])
}

/// The columns under the first of these headings that is there, perhaps in the plural.
fn usual(keys: &[String], headings: &[&str]) -> Option<Vec<usize>> {
    let under = |heading: &str, starts: &[&str]| {
        columns(keys, |key| {
            let start = key.strip_suffix('s').unwrap_or(key).strip_suffix(heading);
            let rest =
                |start| starts.iter().fold(start, |rest, word| str::trim_start_matches(rest, word));
            start.map(rest) == Some("")
        })
    };
    headings.iter().find_map(|heading| under(heading, &STARTS[..4]).or(under(heading, &STARTS)))
}

fn columns(keys: &[String], is_wanted: impl Fn(&str) -> bool) -> Option<Vec<usize>> {
    let found: Vec<_> = (0..keys.len()).filter(|&column| is_wanted(&keys[column])).collect();
    (!found.is_empty()).then_some(found)
}
