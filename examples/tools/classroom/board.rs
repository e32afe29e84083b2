//! What the class sees: the rules, the pupils, the scores and the ranking.

use std::cmp::Reverse;

use pig_engine::Rules;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::console::{Result, count, help, prompt};
use crate::roster::Roster;
use crate::say;
use crate::score_sheet::Scores;

/// With the lines around them, so many rows fit a screen of 24.
const MAX_ROWS: usize = 18;
const MAX_COLUMNS: usize = 3;

/// The rules of each pupil's own game, told to all of them. There, a turn is a round.
pub fn describe_rules(rules: Rules) -> Result {
    let rounds = count(rules.rounds().unwrap_or_default(), "round");
    let dice = format!("{} {}", rules.dice(), if rules.dice() == 1 { "die" } else { "dice" });
    say!("The class plays {rounds}. All start each one standing. The highest score wins.")?;
    say!("Each throw of {dice} with {} sides counts for all who stand.", rules.sides())?;
    let sentences = rules.sentences().to_string().replace("turn", "round");
    let sentences = sentences.replace("roll again or hold", "stay standing or sit down");
    let lines: Vec<_> = sentences.lines().collect();
    // The first and the last speak of playing alone.
    say!("{}", lines[1..lines.len() - 1].join("\n").replace("roll again", "stay standing"))?;
    help::describe_faces(rules)
}

pub fn show_class(roster: &Roster) -> Result {
    let entries = (1..).zip(roster.pupils()).map(|(number, pupil)| match pupil.plan {
        Some(plan) if plan.to_string() != pupil.name => format!("{number} {} ({plan})", pupil.name),
        _ => format!("{number} {}", pupil.name),
    });
    prompt::list("\nThe class:", entries)
}

/// Shows nothing if there are no `pupils`.
pub fn show_names(heading: &str, roster: &Roster, pupils: &[usize]) -> Result {
    let names = pupils.iter().map(|&pupil| roster.name(pupil).into());
    if pupils.is_empty() { Ok(()) } else { prompt::list(heading, names) }
}

pub fn show_scores(roster: &Roster, scores: &Scores) -> Result {
    let entry = |(&pupil, score): (&usize, _)| {
        format!("{:4} {} {score:>6}", pupil + 1, padded(cut(roster.name(pupil), 13), 13))
    };
    say!("\nScores:")?;
    show_columns(&scores.iter().map(entry).collect::<Vec<_>>(), MAX_COLUMNS)
}

pub fn show_ranking(roster: &Roster, scores: &Scores) -> Result {
    let mut ranking: Vec<_> = scores.iter().collect();
    ranking.sort_by_key(|&(_, score)| Reverse(score));
    let columns = scores.len().div_ceil(MAX_ROWS).clamp(1, MAX_COLUMNS);
    let entry = |&(&pupil, score): &(&usize, &u32)| {
        let place = format!("{:4}. ", 1 + ranking.partition_point(|&(_, other)| other > score));
        let score = format!(": {score}");
        let room = prompt::COLUMNS / columns - place.len() - score.len();
        format!("{place}{}{score}", cut(roster.name(pupil), room))
    };
    say!("\nRanking:")?;
    show_columns(&ranking.iter().map(entry).collect::<Vec<_>>(), columns)
}

/// The entries run down the columns.
fn show_columns(entries: &[String], columns: usize) -> Result {
    let rows = entries.len().div_ceil(columns);
    for row in 0..rows {
        let cells = entries[row..].iter().step_by(rows);
        let line: String = cells.map(|cell| padded(cell, prompt::COLUMNS / columns)).collect();
        say!("{}", line.trim_end())?;
    }
    Ok(())
}

fn cut(text: &str, width: usize) -> &str {
    let mut used = 0;
    let excess = text.char_indices().find(|&(_, letter)| {
        // This selector can make the symbol before it an emoji, which is one column wider.
        used += if letter == '\u{fe0f}' { 1 } else { letter.width().unwrap_or(0) };
        used > width
    });
    excess.map_or(text, |(at, _)| &text[..at])
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}
