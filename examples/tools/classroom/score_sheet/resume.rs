//! Reading a score sheet that a teacher may have edited. It is going to be rewritten, so anything
//! that may be a pupil or a score, and would be lost, is a refusal.

use std::collections::BTreeMap;

use pig_engine::{Rules, RulesError, SharedGame};

use super::escaping::Release;
use super::{MAX_MIB, Sheet, rules_line};
use crate::roster::Roster;
use crate::spreadsheet::cells::{WHOLE_ROW, is_remark, is_summary, is_title, is_whole_row, key};
use crate::spreadsheet::left_out::LeftOut;
use crate::spreadsheet::{Row, Table, decode};

const NO_RULES: &str = "a score sheet has `Rules` in a row above `Name`";

/// Adds the sheet's pupils to an empty `roster`. It also gives the lines that say how it was read.
pub fn read(bytes: &[u8], roster: &mut Roster) -> Result<(Sheet, Vec<String>), String> {
    let table = Table::find(&decode(bytes, MAX_MIB)?, &[]).ok_or(NO_RULES)?;
    table.flaw.as_ref().map_or(Ok(()), |(row, cause)| Err(row.fault(cause)))?;
    let header = &table.header;
    let found = table
        .above
        .iter()
        .find_map(|row| Some((row, row.filled().skip_while(|cell| key(cell) != "rules").nth(1)?)));
    let (rules_row, rules) = found.ok_or_else(|| header.fault(NO_RULES))?;
    let rules: Rules = rules.parse().map_err(|error| match error {
        // The word that was found may be part of a private remark.
        RulesError::Parse(error) => {
            rules_row.fault(format!("in the rules, expected {}", error.expected))
        }
        error => rules_row.fault(error),
    })?;
    SharedGame::new(rules, 1).map_err(|error| rules_row.fault(error))?;
    let columns = round_columns(header, rules)?;
    let is_unedited = bytes.starts_with(rules_line(rules).as_bytes());
    let is_stored = |row: &Row| is_unedited && is_full(row, header, &columns);
    let (pupils, others) = sort_rows(&table, &columns, is_stored)?;

    let is_played = |&column: &usize| pupils.iter().any(|row| !row.cell(column).is_empty());
    let played = columns.iter().rposition(is_played).map_or(0, |last| last + 1);
    let mut sheet = Sheet::new(rules);
    for &column in &columns[..played] {
        let rows = (0..).zip(&pupils).filter(|(_, row)| !row.cell(column).is_empty());
        let scores = rows.map(|(pupil, row)| Ok((pupil, score(row, column)?)));
        sheet.add_round(scores.collect::<Result<_, String>>()?);
    }
    let mut report = Vec::from_iter(describe_falls(&pupils, &columns));
    let names: Vec<_> = pupils.iter().map(|row| table.name(row)).collect();
    let release = Release::latest_to_write(&names);
    for (row, name) in pupils.iter().zip(&names) {
        if is_summary(name) && !name.starts_with('\'') {
            let number = row.number;
            report.push(format!("Row {number} (`{name}`) counts as a pupil until you delete it."));
        }
        let added = roster.add_row(release.unescaped(name), table.plan(row), is_stored(row));
        added.map_err(|cause| row.fault(cause))?;
    }

    let mut left_out = LeftOut::default();
    let above = table.above.iter().filter(|row| row.number != rules_row.number);
    for row in above.chain(others) {
        let label = table.label(row);
        // Once the pupils have scores, a lone cell at the very top is a title.
        let is_at_top = played > 0 && row.number < rules_row.number;
        let is_caption = row.filled().count() == 1 && (is_at_top || is_remark_or_title(&label));
        if row.number < header.number && !is_caption && !is_summary(&label) {
            return Err(row.fault("this may be a pupil: move the header above it, or delete it"));
        }
        left_out.add("row", row.number, if is_summary(&label) { "a summary" } else { "no pupil" });
    }

    let known = [&table.name_columns, table.plan_column.as_slice(), &columns].concat();
    let may_lack_round = played == columns.len() && !sheet.is_finished();
    for (column, has_number) in other_columns(&pupils, &known) {
        let heading = header.cell(column);
        let is_last = known.iter().all(|&known| known < column);
        let is_derived = is_summary(heading) || key(heading).starts_with("rounds");
        if may_lack_round && is_last && has_number && !is_derived {
            let remedy = format!("head it `Round {}` if they are running totals", played + 1);
            let cause = format!("column {} may hold scores: {remedy}", column + 1);
            return Err(header.fault(cause + ", or else move it to the front"));
        }
        left_out.add("column", column + 1, "no round");
    }
    report.extend(left_out.line());
    Ok((sheet, report))
}

/// In play, a total falls only to 0. Any other fall is likely a score mended in an earlier round.
fn describe_falls(pupils: &[&Row], columns: &[usize]) -> Option<String> {
    let fall = |row: &&Row| {
        let totals: Vec<_> = columns.iter().flat_map(|&column| score(row, column)).collect();
        totals.windows(2).find(|pair| (1..pair[0]).contains(&pair[1]))?;
        Some(format!("row {} goes on from {}", row.number, totals.last()?))
    };
    let falls = pupils.iter().filter_map(fall).collect::<Vec<_>>().join(", ");
    (!falls.is_empty())
        .then(|| format!("Scores are running totals, so only the last counts: {falls}."))
}

/// The columns `Round 1`, `Round 2` and so on.
fn round_columns(header: &Row, rules: Rules) -> Result<Vec<usize>, String> {
    let mut columns = Vec::new();
    for (column, key) in header.keys().iter().enumerate() {
        let number = key.strip_prefix("round").map(|rest| rest.trim_start_matches('#'));
        let Some(Ok(round)) = number.map(str::parse::<u32>) else { continue };
        if round as usize != columns.len() + 1 {
            return Err(header.fault("expected `Round 1`, `Round 2` and so on, in order"));
        } else if Some(round) > rules.rounds() {
            return Err(header.fault(format!("the rules have no such round as `Round {round}`")));
        }
        columns.push(column);
    }
    Ok(columns)
}

/// Whether the row has all the cells that `classroom` writes.
fn is_full(row: &Row, header: &Row, columns: &[usize]) -> bool {
    let has_all_scores = columns.iter().all(|&column| row.cell(column).parse::<u32>().is_ok());
    has_all_scores && row.cells.len() == header.cells.len() && !row.cell(0).is_empty()
}

/// The rows below the header that are pupils, and those that are not.
fn sort_rows<'a>(
    table: &'a Table,
    columns: &[usize],
    is_stored: impl Fn(&Row) -> bool,
) -> Result<(Vec<&'a Row>, Vec<&'a Row>), String> {
    let (mut pupils, mut others) = (Vec::new(), Vec::new());
    for row in &table.rows {
        let (name, label) = (table.name(row), table.label(row));
        let has_scores = columns.iter().any(|&column| !row.cell(column).is_empty());
        let is_numbered = row.filled().count() == 1 && label.parse::<u32>().is_ok();
        // Up to 0.1.4, `classroom` saved a pupil named Total without an apostrophe.
        if name.starts_with('\'') || is_stored(row) {
            pupils.push(row);
        } else if is_summary(&label) || (!has_scores && (is_remark_or_title(&label) || is_numbered))
        {
            others.push(row);
        } else if !has_scores && is_whole_row(&label) {
            return Err(row.fault(WHOLE_ROW));
        } else if name.is_empty() {
            return Err(row.fault("this has no name: add one, or delete the row"));
        } else {
            pupils.push(row);
        }
    }
    Ok((pupils, others))
}

fn is_remark_or_title(cell: &str) -> bool {
    is_remark(cell) || is_title(cell)
}

/// Each column that is not `known` and has a pupil's cell, and whether any such cell is a number.
fn other_columns(pupils: &[&Row], known: &[usize]) -> BTreeMap<usize, bool> {
    let mut columns = BTreeMap::new();
    for row in pupils {
        for column in (0..row.cells.len()).filter(|&column| !row.cell(column).is_empty()) {
            *columns.entry(column).or_default() |= score(row, column).is_ok();
        }
    }
    columns.retain(|column, _| !known.contains(column));
    columns
}

/// A spreadsheet may show 12 as `12.00`. `12.000` is refused, because it could mean 12000.
fn score(row: &Row, column: usize) -> Result<u32, String> {
    let (cell, zeros) = (row.cell(column), [".0", ".00", ",0", ",00"]);
    let digits = zeros.iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let remedy = "write a whole number from 0 up, or leave it empty if the pupil was away";
    digits.parse().map_err(|_| row.fault(format!("column {} has no score: {remedy}", column + 1)))
}
