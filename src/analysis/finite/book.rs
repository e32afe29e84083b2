//! The turns of last rounds that have been worked out, with their values and choices.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::analysis::model::{Choice, Model, Prospects, Reach, lanes_for};
use crate::analysis::turn::Rolls;
use crate::game::{Game, StartKey};
use crate::rules::Effect;
use crate::strategy::{Bot, Sight};

/// About what an entry of a `BTreeMap` from `StartKey` takes, in nodes that are half full.
const MAP_ENTRY_BYTES: usize = 100;

/// Which positions count as the same. Each level includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Merging {
    /// A bot might look at anything.
    None,
    /// The scores of seats that have lost do not matter.
    Losers,
    /// Only the differences between scores matter.
    Leads,
    /// Only the order of the seats matters.
    Rotations,
}

impl Merging {
    /// The highest level that changes no seat's play. A seat without a bot plays its best.
    pub fn of(model: &Model, seats: &[Option<&dyn Bot>]) -> Self {
        match seats.iter().flatten().map(|bot| bot.__bot_insight().sight()).max() {
            None if model.shortcuts().rotation => Self::Rotations,
            None => Self::Leads,
            Some(Sight::Everything) => Self::None,
            // A minimum to open decides where a bot can give up.
            Some(_) if model.rules().open() > 0 => Self::Losers,
            Some(_) => Self::Leads,
        }
    }

    /// One position for all those that count as the same as `start`.
    pub fn apply(self, start: Game) -> Game {
        match self {
            Self::None => start,
            Self::Losers => start.without_losers(),
            Self::Leads => start.without_losers().shifted(),
            Self::Rotations => start.without_losers().shifted().rotated(),
        }
    }
}

/// Where a book has the turns that follow if the mover takes the lead.
#[derive(Clone, Copy)]
pub struct Leads {
    /// Which of the book's lists of turns.
    pub list: usize,
    /// The index in it of the smallest lead. The last entry serves all higher leads.
    pub first: usize,
}

#[derive(Clone)]
pub struct Book {
    players: usize,
    merging: Merging,
    /// Best players take all scores from this one on to be alike.
    cap: Option<u32>,
    numbers: BTreeMap<StartKey, u32>,
    /// For each turn: its chances from the seat before the mover on, then its turns to go.
    values: Vec<f64>,
    /// By turn, with totals counted from `Game::first_choice`.
    rolls: Rolls,
    /// Lists of turns that differ only in the previous mover's score, in rising order of it.
    lists: Vec<Vec<u32>>,
    /// The index of each list, by its first position.
    list_indices: BTreeMap<StartKey, u32>,
}

impl Book {
    /// `reach` is needed if any seat plays its best.
    pub fn new(model: &Model, merging: Merging, reach: Option<Reach>) -> Self {
        let rules = model.rules();
        Self {
            players: rules.players(),
            merging,
            cap: reach.map(|reach| rules.recurring_scores() as u32 + reach.most),
            numbers: BTreeMap::new(),
            values: Vec::new(),
            rolls: Rolls::new(
                0,
                reach.map_or(0, |reach| reach.rolled),
                model.odds().choices_per_total(),
            ),
            lists: Vec::new(),
            list_indices: BTreeMap::new(),
        }
    }

    /// What a turn takes here and in a list, where vectors that grow may take twice what they
    /// hold, and as a value in a sweep.
    pub fn bytes_per_turn(&self) -> usize {
        let stored =
            size_of::<f64>() * (self.players + 1) + size_of::<u32>() + self.rolls.bytes_per_turn();
        MAP_ENTRY_BYTES + 2 * stored + size_of::<f64>() * (lanes_for(self.players) + 1)
    }

    pub(super) fn merges_losers(&self) -> bool {
        self.merging >= Merging::Losers
    }

    /// The position under which the book keeps the turn that `game` is in.
    pub(super) fn canonical(&self, game: &Game) -> Game {
        let start = self.merging.apply(game.turn_start());
        self.cap.map_or(start, |cap| start.capped(cap))
    }

    /// The number of the turn that `game` is in, if the book has it.
    pub fn number(&self, game: &Game) -> Option<u32> {
        self.numbers.get(&self.canonical(game).start_key()).copied()
    }

    /// The chance at the start of a turn of the seat `lane` places after the previous mover.
    #[inline]
    pub fn chance(&self, turn: u32, lane: usize) -> f64 {
        self.values[turn as usize * (self.players + 1) + lane]
    }

    /// The prospects at the start of a turn, as the previous mover sees them.
    pub fn prospects(&self, turn: u32) -> Prospects {
        let stored = &self.values[turn as usize * (self.players + 1)..];
        let mut prospects = Prospects { turns: stored[self.players], ..Prospects::default() };
        prospects.chances[..self.players].copy_from_slice(&stored[..self.players]);
        prospects
    }

    /// Whether a best player holds at a choice. In a turn that the book lacks, it does.
    pub fn holds(&self, game: &Game, choice: Choice) -> bool {
        let choice = Choice { total: choice.total - game.first_choice(), ..choice };
        self.number(game).is_none_or(|turn| !self.rolls.contains(turn as usize, choice))
    }

    /// Adds a turn, with the prospects as its mover sees them and its rolls in falling order, and
    /// returns its number.
    pub(super) fn insert(
        &mut self,
        start: &Game,
        mut prospects: Prospects,
        rolls: &[Choice],
    ) -> u32 {
        let turn = self.numbers.len();
        self.numbers.insert(start.start_key(), turn as u32);
        let chances = &mut prospects.chances[..self.players];
        chances.rotate_right(1);
        self.values.extend(chances.iter().chain([&prospects.turns]));
        self.rolls.clear(turn);
        for &choice in rolls {
            self.rolls
                .insert(turn, Choice { total: choice.total - start.first_choice(), ..choice });
        }
        turn as u32
    }

    /// The positions that make up the list for `game`, and the index of the mover's smallest lead.
    pub(super) fn lead_positions(
        &self,
        game: &Game,
    ) -> (impl Iterator<Item = Game> + use<>, usize) {
        debug_assert!(game.winning_total().is_none() && self.cap.is_some());
        let next = self.merging.apply(game.ended(Effect::Bank, game.target_total().unwrap_or(1)));
        let leader = (next.turn().seat() + self.players - 1) % self.players;
        // The last score beats a rival who is at the cap.
        let scores = game.rules.recurring_scores().max(1) as u32..=self.cap.unwrap_or(0) + 1;
        let first = next.scores()[leader].min(*scores.end()) - scores.start();
        (scores.map(move |score| next.with_score(leader, score)), first as usize)
    }

    /// The turns that follow each lead that the mover could bank in `game`, if the book has them.
    pub fn leads(&self, game: &Game) -> Option<Leads> {
        let (mut positions, first) = self.lead_positions(game);
        Some(Leads {
            list: *self.list_indices.get(&positions.next()?.start_key())? as usize,
            first,
        })
    }

    pub(super) fn insert_list(&mut self, first: StartKey, turns: Vec<u32>) -> usize {
        self.list_indices.insert(first, self.lists.len() as u32);
        self.lists.push(turns);
        self.lists.len() - 1
    }

    pub fn lists(&self) -> &[Vec<u32>] {
        &self.lists
    }
}
