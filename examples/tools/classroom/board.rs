//! What the class sees: the round, who sits down, the scores and the ranking.

use std::cmp::Reverse;

use pig_engine::SharedGame;

use crate::console::{Result, prompt};
use crate::roster::Roster;
use crate::say;

const COLUMNS: usize = 3;
const NAME_WIDTH: usize = 13;

pub fn show_round(class: &SharedGame) -> Result {
    let Some((round, rounds)) = class.round().zip(class.rules().rounds()) else { return Ok(()) };
    say!("\nRound {round} of {rounds}.")
}

pub fn show_sitting(roster: &Roster, pupils: &[usize]) -> Result {
    let names = pupils.iter().map(|&pupil| roster.name(pupil).into());
    if pupils.is_empty() { Ok(()) } else { prompt::list("Sitting down:", names) }
}

/// Each pupil's number, name and score, down the columns.
pub fn show_scores(roster: &Roster, class: &SharedGame) -> Result {
    let cell = |pupil: usize| {
        let (name, score) = (cut(roster.name(pupil), NAME_WIDTH), class.games()[pupil].own_score());
        format!("{:4} {name} {score:>6}", pupil + 1)
    };
    let rows = roster.len().div_ceil(COLUMNS);
    say!("\nScores:")?;
    (0..rows).try_for_each(|row| {
        let cells: Vec<_> = (row..roster.len()).step_by(rows).map(cell).collect();
        say!("{}", cells.join(" "))
    })
}

pub fn show_ranking(roster: &Roster, class: &SharedGame) -> Result {
    let score = |pupil: usize| class.games()[pupil].own_score();
    let mut ranking: Vec<_> = (0..roster.len()).collect();
    ranking.sort_by_key(|&pupil| Reverse(score(pupil)));
    say!("\nRanking:")?;
    for &pupil in &ranking {
        let place = 1 + ranking.partition_point(|&other| score(other) > score(pupil));
        say!("{place:4}. {}: {}", cut(roster.name(pupil), 60).trim_end(), score(pupil))?;
    }
    Ok(())
}

/// `name`, cut or padded to this width. A letter of three or more bytes counts as two columns.
fn cut(name: &str, mut width: usize) -> String {
    let mut fits = |letter: &char| {
        width.checked_sub(1 + usize::from(letter.len_utf8() > 2)).map(|left| width = left).is_some()
    };
    let kept: String = name.chars().take_while(&mut fits).collect();
    kept + &" ".repeat(width)
}
