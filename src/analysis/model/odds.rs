//! The odds of a turn, by phase. Nothing here knows what a phase means.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{AnalysisError, Result};
use super::probe::{self, PhaseOdds};
use super::throw_odds::{Column, ScoringThrows, ThrowOdds, TurnOutcome};
use crate::game::{Game, Phase};
use crate::rules::Rules;

/// What a turn total in one column counts for in a budget, besides a step for each scoring throw.
const STEPS_PER_COLUMN: usize = 4;

/// A point of a turn at which a hold can be legal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub total: u32,
    /// The number of the group whose `open` phase the turn is in.
    pub group: u32,
}

/// Phases in which a throw has the same odds, so that a roll is worked out once for all of them.
#[derive(Clone, Default)]
pub struct Group {
    pub odds: ThrowOdds,
    /// The one that allows a hold, if any does.
    pub open: Option<Phase>,
    pub closed: Vec<Phase>,
    /// How the turn ends if the mover rolls, and then holds as soon as the phase allows.
    pub until_hold: Run,
    /// The same if the mover never holds.
    pub until_end: Run,
}

impl Group {
    /// The steps that one turn total counts for in a budget.
    #[inline]
    pub fn steps(&self) -> usize {
        self.odds.scoring().len() + STEPS_PER_COLUMN * (1 + usize::from(!self.closed.is_empty()))
    }
}

/// How a run of throws ends.
#[derive(Clone, Default)]
pub struct Run {
    /// The probability that the total is banked.
    pub banks: f64,
    /// That of each of `Odds::forfeits`.
    pub forfeits: Vec<f64>,
    /// The mean of the points that are thrown.
    pub points: f64,
}

#[derive(Clone)]
pub struct Odds {
    /// The plain phase's group is first. A group that occurs only at a total of 0 is last.
    groups: Vec<Group>,
    later_groups: usize,
    most_points: usize,
    steps_per_total: usize,
}

impl Odds {
    pub fn of(rules: Rules) -> Self {
        let found = probe::phases(rules);
        let (mut groups, mut columns, mut later_groups) = (Vec::<Group>::new(), Vec::new(), 0);
        let mut odds_of_groups = Vec::<&PhaseOdds>::new();
        for (index, (phase, odds)) in found.iter().enumerate() {
            let mut throws = found.iter().flat_map(|(_, odds)| &odds.scoring);
            let is_later = index == 0 || throws.any(|&(_, next, _)| next == index);
            let is_open = is_later && probe::position(rules, *phase).can_hold();
            let has_room = |&number: &usize| {
                odds_of_groups[number] == odds && !(is_open && groups[number].open.is_some())
            };
            let number = (0..groups.len()).find(has_room).unwrap_or(groups.len());
            if number == groups.len() {
                groups.push(Group::default());
                odds_of_groups.push(odds);
            }
            match is_open {
                true => groups[number].open = Some(*phase),
                false => groups[number].closed.push(*phase),
            }
            columns.push(Column::new(number, is_open));
            later_groups = if is_later { groups.len() } else { later_groups };
        }
        let width = Column::PER_GROUP * groups.len();
        let placed = |&(points, next, chance): &(usize, usize, f64)| {
            let next = columns[next];
            ScoringThrows { points, next, offset: points * width + next.index(), chance }
        };
        for (group, odds) in groups.iter_mut().zip(odds_of_groups) {
            let scoring = odds.scoring.iter().map(placed).collect();
            group.odds = ThrowOdds { scoring, bank: odds.bank, forfeits: odds.forfeits.clone() };
        }
        let runs = Self::runs(&groups, true).into_iter().zip(Self::runs(&groups, false));
        groups
            .iter_mut()
            .zip(runs)
            .for_each(|(group, runs)| (group.until_hold, group.until_end) = runs);
        Self {
            most_points: groups.iter().fold(0, |most, group| group.odds.most_points().max(most)),
            steps_per_total: groups[..later_groups].iter().map(Group::steps).sum(),
            groups,
            later_groups,
        }
    }

    /// For each group, how a run of throws ends. That is an absorbing Markov chain, which is solved by
    /// eliminating one group after another.
    fn runs(groups: &[Group], holds: bool) -> Vec<Run> {
        let count = groups.len();
        // A row has the probabilities of each next group, of banking and of each forfeit; then the points.
        let row = |Group { odds, .. }: &Group| {
            let mut row = vec![0.0; count];
            row.push(odds.bank());
            row.extend(odds.forfeits().iter().map(|end| end.chance));
            row.push(odds.expect(|points| points as f64));
            for score in odds.scoring() {
                row[if holds && score.next.is_open() { count } else { score.next.group() }] +=
                    score.chance;
            }
            row
        };
        let mut rows: Vec<Vec<f64>> = groups.iter().map(row).collect();
        for group in 0..count {
            rows[group][group] = 0.0;
            let leaving: f64 = rows[group].iter().rev().skip(1).sum();
            rows[group].iter_mut().for_each(|entry| *entry /= leaving);
            let onward = rows[group].clone();
            for row in &mut rows {
                let share = core::mem::take(&mut row[group]);
                row.iter_mut().zip(&onward).for_each(|(entry, onward)| *entry += share * onward);
            }
        }
        let run = |row: &Vec<f64>| {
            let last = row.len() - 1;
            Run { banks: row[count], forfeits: row[count + 1..last].to_vec(), points: row[last] }
        };
        rows.iter().map(run).collect()
    }

    #[inline]
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The groups that a turn can be in once it has a total.
    #[inline]
    pub fn later_groups(&self) -> &[Group] {
        &self.groups[..self.later_groups]
    }

    /// The odds in the plain phase. Fast paths serve only rules that have no other.
    #[inline]
    pub fn plain(&self) -> &ThrowOdds {
        &self.groups[0].odds
    }

    /// The ways to lose the turn total, in any phase. Their chances are those of the plain one.
    #[inline]
    pub fn forfeits(&self) -> &[TurnOutcome] {
        self.plain().forfeits()
    }

    #[inline]
    pub fn columns(&self) -> usize {
        Column::PER_GROUP * self.groups.len()
    }

    /// The column of the phase that `game` is in. One that is set up by hand may be out of reach.
    #[inline]
    pub fn column(&self, game: &Game) -> Result<Column> {
        let (phase, mut groups) = (game.phase(), self.groups.iter().enumerate());
        let column = groups.find_map(|(number, group)| {
            let is_open = group.open == Some(phase);
            (is_open || group.closed.contains(&phase)).then_some(Column::new(number, is_open))
        });
        column.ok_or(AnalysisError::NotCovered)
    }

    /// The choice that `game` is at, if its phase has one.
    #[inline]
    pub fn choice(&self, game: &Game) -> Option<Choice> {
        let group = self.groups.iter().position(|group| group.open == Some(game.phase()))? as u32;
        Some(Choice { total: game.turn().total(), group })
    }

    pub fn has_one_phase(&self) -> bool {
        matches!(&self.groups[..], [only] if only.closed.is_empty())
    }

    /// The most choices that one total has.
    #[inline]
    pub fn choices_per_total(&self) -> u32 {
        self.later_groups as u32
    }

    /// The most that one throw scores.
    #[inline]
    pub fn most_points(&self) -> usize {
        self.most_points
    }

    /// Whether some throw banks the turn total.
    pub fn can_bank(&self) -> bool {
        self.groups.iter().any(|group| group.odds.bank() > 0.0)
    }

    /// `Group::steps` for all the later groups.
    #[inline]
    pub fn steps_per_total(&self) -> usize {
        self.steps_per_total
    }
}
