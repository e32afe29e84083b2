//! The odds of a turn, by phase. Nothing here knows what a phase means.

use alloc::vec;
use alloc::vec::Vec;

use super::error::{AnalysisError, Result};
use super::probe;
use super::throw_odds::{ThrowOdds, TurnOutcome};
use crate::game::{Game, Phase};
use crate::rules::Rules;

/// What a turn total in one phase counts for in a budget, besides a step for each scoring throw.
const STEPS_PER_PHASE: usize = 4;

/// A point of a turn at which a hold can be legal.
#[derive(Clone, Copy, PartialEq)]
pub struct Choice {
    pub total: u32,
    pub phase: Phase,
    /// The number of that phase, among those that have a choice.
    pub slot: u32,
}

#[derive(Clone, Copy)]
pub struct KnownPhase {
    pub phase: Phase,
    /// Its place in a list by total and then phase.
    pub index: usize,
    /// As in `Choice`, unless the phase rules out a hold.
    pub slot: Option<u32>,
}

/// The phases in which a throw has the same odds, so that a roll is worked out once for all.
#[derive(Clone)]
pub struct Group {
    pub odds: ThrowOdds,
    pub phases: Vec<KnownPhase>,
    /// How the turn ends if the mover rolls, and then holds as soon as the phase allows.
    pub until_hold: Run,
    /// The same if the mover never holds.
    pub until_end: Run,
}

impl Group {
    /// The steps that one turn total counts for in a budget.
    #[inline]
    pub fn steps(&self) -> usize {
        self.odds.scoring().len() + STEPS_PER_PHASE * self.phases.len()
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
    /// That of the plain phase comes first, and one that only the start of a turn has comes last.
    groups: Vec<Group>,
    later_groups: usize,
    /// By the index of a phase.
    group_numbers: Vec<usize>,
    slots: u32,
    most_points: usize,
    steps_per_total: usize,
}

impl Odds {
    pub fn of(rules: Rules) -> Self {
        let found = probe::phases(rules);
        let follows_throw = |index| {
            index == 0
                || found
                    .iter()
                    .flat_map(|(_, odds)| odds.scoring())
                    .any(|score| score.next == index)
        };
        let mut groups: Vec<Group> = Vec::new();
        for (index, (phase, odds)) in found.iter().enumerate() {
            let has_choice = follows_throw(index) && probe::position(rules, *phase).can_hold();
            let known = KnownPhase { phase: *phase, index, slot: has_choice.then_some(0) };
            match groups.iter_mut().find(|group| group.odds == *odds) {
                Some(group) => group.phases.push(known),
                None => {
                    let (odds, [until_hold, until_end]) = (odds.clone(), Default::default());
                    groups.push(Group { odds, phases: vec![known], until_hold, until_end });
                }
            }
        }
        let is_later = |group: &Group| group.phases.iter().any(|known| follows_throw(known.index));
        groups.sort_by_key(|group| !is_later(group));
        let later = &groups[..groups.partition_point(is_later)];
        let mut odds = Self {
            later_groups: later.len(),
            group_numbers: vec![0; found.len()],
            slots: 0,
            most_points: groups.iter().fold(0, |most, group| group.odds.most_points().max(most)),
            steps_per_total: later.iter().map(Group::steps).sum(),
            groups,
        };
        // Slots are numbered from the end, so that a backward pass meets its choices in falling order.
        for (number, group) in odds.groups.iter_mut().enumerate().rev() {
            for known in group.phases.iter_mut().rev() {
                odds.group_numbers[known.index] = number;
                known.slot = known.slot.map(|_| odds.slots);
                odds.slots += u32::from(known.slot.is_some());
            }
        }
        let runs = odds.runs(true).into_iter().zip(odds.runs(false));
        odds.groups
            .iter_mut()
            .zip(runs)
            .for_each(|(group, runs)| (group.until_hold, group.until_end) = runs);
        odds
    }

    /// For each group, how a run of throws ends. That is an absorbing Markov chain, which is solved by
    /// eliminating one group after another.
    fn runs(&self, holds: bool) -> Vec<Run> {
        let count = self.groups.len();
        // A row has the probabilities of each next group, of banking and of each forfeit; then the points.
        let row = |Group { odds, .. }: &Group| {
            let mut row = vec![0.0; count];
            row.push(odds.bank());
            row.extend(odds.forfeits().iter().map(|end| end.chance));
            row.push(odds.expect(|points| points as f64));
            for score in odds.scoring() {
                let next = self.group_numbers[score.next];
                let mut phases = self.groups[next].phases.iter();
                let stops =
                    holds && phases.any(|known| known.index == score.next && known.slot.is_some());
                row[if stops { count } else { next }] += score.chance;
            }
            row
        };
        let mut rows: Vec<Vec<f64>> = self.groups.iter().map(row).collect();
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

    /// The number of the group of the phase with this index.
    #[inline]
    pub fn group_number(&self, index: usize) -> usize {
        self.group_numbers[index]
    }

    /// The phase that `game` is in, and its group. One that is set up by hand may be out of reach.
    #[inline]
    pub fn locate(&self, game: &Game) -> Result<(KnownPhase, &Group)> {
        let mut phases = self
            .groups
            .iter()
            .flat_map(|group| group.phases.iter().map(move |&known| (known, group)));
        phases.find(|(known, _)| known.phase == game.phase()).ok_or(AnalysisError::NotCovered)
    }

    /// The choice that `game` is at, unless its phase has none or is out of reach.
    #[inline]
    pub fn choice(&self, game: &Game) -> Option<Choice> {
        let KnownPhase { phase, slot, .. } = self.locate(game).ok()?.0;
        Some(Choice { total: game.turn().total(), phase, slot: slot? })
    }

    #[inline]
    pub fn phases(&self) -> usize {
        self.group_numbers.len()
    }

    /// How many phases have a choice.
    #[inline]
    pub fn slots(&self) -> u32 {
        self.slots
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
