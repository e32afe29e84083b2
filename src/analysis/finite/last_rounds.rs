//! Last rounds and duels, in which each seat has at most one more turn. They are valued
//! by recursion, and each turn is remembered.

use alloc::vec::Vec;

use super::book::{Book, Leads, Merging};
use crate::analysis::model::{Budget, Choice, Model, Prospects, Reach, Result, steps};
use crate::analysis::turn::backward::{horizon, plain_roll_value};
use crate::analysis::turn::safe_lead::leads_needed;
use crate::analysis::turn::{Follower, prefers_hold};
use crate::game::Game;
use crate::rules::Effect;
use crate::strategy::Bot;

pub struct LastRounds<'a> {
    model: &'a Model,
    budget: &'a Budget,
    /// A seat without a bot plays its best.
    seats: &'a [Option<&'a dyn Bot>],
    reach: Option<Reach>,
    /// By seat. Each is made when it is first needed.
    followers: Vec<Option<Follower<'a>>>,
    book: Book,
}

impl<'a> LastRounds<'a> {
    /// `reach` is needed if the rules have a last round and any seat plays its best.
    pub fn new(
        model: &'a Model,
        budget: &'a Budget,
        seats: &'a [Option<&'a dyn Bot>],
        reach: Option<Reach>,
    ) -> Self {
        let book = Book::new(model, Merging::of(model, seats), reach);
        Self { model, budget, seats, reach, followers: Vec::new(), book }
    }

    /// Whether turns may be cut short at a safe lead. Against best players, a higher lead
    /// is never worse.
    pub fn uses_safe_lead(&self) -> bool {
        self.model.shortcuts().safe_lead && self.seats.iter().all(Option::is_none)
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    pub fn into_book(self) -> Book {
        self.book
    }

    /// The mover's prospects after ending the turn in this way, which must end the game
    /// or lead into a last round.
    pub fn after(&mut self, game: &Game, effect: Effect, banked: u32) -> Result<Prospects> {
        let next = game.ended(effect, banked);
        match next.winner() {
            Some(winner) => Ok(Prospects::won(winner, game.turn().seat(), self.seats.len())),
            None => self.solve(&next).map(|turn| self.book.prospects(turn)),
        }
    }

    /// Works out the turns that follow each lead that the mover could bank in `game`.
    pub fn leads(&mut self, game: &Game) -> Result<Leads> {
        self.budget.spend(steps::LOOK_UP)?;
        if let Some(leads) = self.book.leads(game) {
            return Ok(leads);
        }
        let (positions, first) = self.book.lead_positions(game);
        let (mut turns, mut key) = (Vec::new(), None);
        for position in positions {
            key.get_or_insert(position.start_key());
            turns.push(self.solve(&position)?);
        }
        Ok(Leads { list: self.book.insert_list(key.unwrap_or_default(), turns), first })
    }

    /// Works out the turn that starts at `game`, and returns its number in the book.
    pub fn solve(&mut self, game: &Game) -> Result<u32> {
        debug_assert!(game.is_last_round() || game.rules.recurring_scores() == 0);
        self.budget.spend(steps::LOOK_UP)?;
        if let Some(turn) = self.book.number(game) {
            return Ok(turn);
        }
        self.budget.reserve(self.book.bytes_per_turn())?;
        let start = self.book.canonical(game);
        let (prospects, rolls) = match self.seats[start.turn().seat()] {
            Some(bot) => (self.follow(&start, bot)?, Vec::new()),
            None => self.play_best(&start)?,
        };
        Ok(self.book.insert(&start, prospects, &rolls))
    }

    fn follow(&mut self, start: &Game, bot: &'a dyn Bot) -> Result<Prospects> {
        self.followers.resize_with(self.seats.len(), || None);
        let mut follower = match self.followers[start.turn().seat()].take() {
            Some(follower) => follower,
            None => Follower::new(self.model, bot, self.budget).for_finite_play(),
        };
        let mut sum = Prospects { turns: 1.0, ..Prospects::default() };
        follower.follow(start)?.visit(start, self.budget, |end| {
            sum = sum + self.after(start, end.effect, end.banked)? * end.chance;
            Ok(())
        })?;
        self.followers[start.turn().seat()] = Some(follower);
        Ok(sum)
    }

    /// The chances under best play, and the choices at which it rolls.
    fn play_best(&mut self, start: &Game) -> Result<(Prospects, Vec<Choice>)> {
        let (odds, players) = (self.model.odds(), self.seats.len());
        let forfeits = odds.forfeits().iter().map(|end| self.after(start, end.effect, end.banked));
        let forfeits = forfeits.collect::<Result<Vec<_>>>()?;
        let lead = start.first_choice();
        let mut horizon = horizon(start, self.reach.map_or(0, |reach| reach.most));
        // Only a `bank` clause ends the turn below `lead`. If losers' scores do not matter, one
        // value serves all those totals.
        let short = if self.book.merges_losers() || self.seats.len() == 2 { 0..1 } else { 0..lead };
        let short =
            short.filter(|_| odds.can_bank()).map(|total| self.after(start, Effect::Bank, total));
        let short = short.collect::<Result<Vec<_>>>()?;
        let leads = start.winning_total().is_none().then(|| self.leads(start)).transpose()?;
        let book = &self.book;
        let leads = leads.map(|Leads { list, first }| &book.lists()[list][first..]);
        if let Some(leads) = leads.filter(|_| self.uses_safe_lead()) {
            let hold = |&turn: &u32| book.chance(turn, 0);
            let by_forfeit = odds.forfeits().iter().zip(&forfeits);
            let by_forfeit = by_forfeit.map(|(end, after)| end.chance * after.chances[0]).sum();
            horizon = horizon.min(lead + leads_needed(odds.plain(), 1.0, by_forfeit, leads, hold));
        }
        self.budget.spend(horizon as usize * odds.steps_per_total() * 2 * (players - 1))?;

        // The mover's lane decides the choices, which the other lanes then follow.
        let (mut prospects, mut rolls) =
            (Prospects::default(), Vec::with_capacity(horizon as usize));
        for lane in 0..players - 1 {
            let bank = |total: u32| match (total.checked_sub(lead), leads) {
                (None, _) => short
                    .get(total as usize)
                    .or(short.last())
                    .map_or(0.0, |after| after.chances[lane]),
                (Some(ahead), Some(leads)) => {
                    book.chance(leads[(leads.len() - 1).min(ahead as usize)], lane)
                }
                (Some(_), None) => f64::from(lane == 0),
            };
            let banks: Vec<f64> = (0..=horizon).map(bank).collect();
            let mut rolls_met = 0;
            let choose = |choice, hold, roll| {
                let holds = match lane {
                    0 => prefers_hold(hold, roll),
                    _ => rolls.get(rolls_met) != Some(&choice),
                };
                if !holds && lane == 0 {
                    rolls.push(choice);
                }
                rolls_met += usize::from(!holds);
                holds
            };
            let forfeit = |index: usize| forfeits[index].chances[lane];
            prospects.chances[lane] = plain_roll_value(start, odds, forfeit, &banks, choose)?;
        }
        prospects.chances[players - 1] = 1.0 - prospects.chances.iter().sum::<f64>();
        Ok((prospects, rolls))
    }
}
