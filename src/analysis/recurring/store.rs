//! The values and choices of all seats below the goal. Only the store changes them.

use alloc::vec::Vec;
use core::{array, slice};

use super::scores::{Reachable, rows, start_of_row};
use crate::analysis::finite::{LastRounds, Leads};
use crate::analysis::model::{
    AnalysisError, Budget, Linear, Measure, Model, Objective, PerSeat, Prospects, Result, Table,
    Value,
};
use crate::analysis::turn::{BestPlayer, EndValues, Follower, Player, SeatTables};
use crate::game::Game;
use crate::rules::MAX_PLAYERS;
use crate::strategy::Bot;

/// What a store is to work out.
pub struct Setup<'a, 'l> {
    pub model: &'a Model,
    pub budget: &'a Budget,
    pub measure: Measure,
    /// One for each seat, or one for all. A seat without a bot plays its best.
    pub seats: &'a [Option<&'a dyn Bot>],
    /// A turn total at which best players seldom roll.
    pub usual_total: u32,
    /// Without it, all scores are worked out.
    pub reachable: Option<Reachable>,
    pub last_rounds: &'l mut LastRounds<'a>,
}

/// The values of ending a turn on 0, for each seat and row, in the lanes of seat 0's turn.
/// Each list has an entry for each lane of each value. The first are those of the start.
#[derive(Default)]
pub struct AfterWipes {
    pub values: Vec<f64>,
    /// As `Value::finish`.
    pub finish: Vec<f64>,
}

/// The values of the ends of turns.
struct Values<const N: usize> {
    below_goal: PerSeat<Table<Value<N>>>,
    /// For each seat, the values of winning and of losing by a throw.
    payoffs: [[Value<N>; 2]; MAX_PLAYERS],
    /// For each row of a best player who does not win by reaching the goal, its place in `leads`.
    leads_of_rows: PerSeat<Vec<Leads>>,
    /// The values of those lists in the book of last rounds that some row needs.
    leads: Vec<Vec<Value<N>>>,
}

pub struct Store<'a, 'l, const N: usize> {
    setup: Setup<'a, 'l>,
    objective: Objective,
    players: PerSeat<Player<'a, N>>,
    values: Values<N>,
}

impl<const N: usize> Values<N> {
    #[inline(always)]
    fn ends(&self, start: &Game, row: usize) -> EndValues<'_, N> {
        let seat = start.turn().seat();
        let [win, loss] = &self.payoffs[seat];
        let beyond = match self.leads_of_rows[seat].get(row) {
            Some(&Leads { list, first }) => &self.leads[list][first..],
            None => slice::from_ref(win),
        };
        EndValues { own: start.own_score(), row: self.below_goal[seat].row(row), beyond, win, loss }
    }
}

impl<'a, 'l, const N: usize> Store<'a, 'l, N> {
    pub fn new(setup: Setup<'a, 'l>) -> Result<Self> {
        let Setup { model, budget, seats, usual_total, .. } = setup;
        let rules = model.rules();
        let size @ (rows, goal) = (rows(rules), rules.recurring_scores());
        let (mut players, mut tables, mut leads_of_rows) = (Vec::new(), Vec::new(), Vec::new());
        for (seat, &bot) in seats.iter().enumerate() {
            let uses_safe_lead = setup.last_rounds.uses_safe_lead();
            players.push(match bot {
                Some(bot) => Player::Given(Follower::new(model, bot, budget)),
                None => {
                    Player::Best(BestPlayer::new(model, budget, size, usual_total, uses_safe_lead))
                }
            });
            tables.push(Table::new(rows, goal, Value::ZERO));
            let mut leads = Vec::new();
            if bot.is_none() && start_of_row(rules, seat, 0).winning_total().is_none() {
                for row in 0..rows {
                    leads.push(setup.last_rounds.leads(&start_of_row(rules, seat, row))?);
                }
            }
            leads_of_rows.push(leads);
        }
        let values = Values {
            below_goal: tables.into(),
            payoffs: [[Value::ZERO; 2]; MAX_PLAYERS],
            leads_of_rows: leads_of_rows.into(),
            leads: Vec::new(),
        };
        let objective = Objective::new(setup.measure, rules.players());
        let mut store = Self { setup, objective, players: players.into(), values };
        store.value_ends_past_goal();
        Ok(store)
    }

    /// Puts payoffs and leads into stored form, which depends on the objective's offsets.
    fn value_ends_past_goal(&mut self) {
        let (players, book) = (self.model().rules().players(), self.setup.last_rounds.book());
        let stored = |prospects, seat| self.objective.value(&prospects, seat);
        self.values.payoffs = array::from_fn(|seat| {
            [0, 1].map(|winner| stored(Prospects::won(winner, 0, players), seat % players))
        });
        let leads = &mut self.values.leads;
        *leads = alloc::vec![Vec::new(); book.lists().len()];
        for (seat, of_rows) in self.values.leads_of_rows.items().iter().enumerate() {
            for &Leads { list, .. } in of_rows {
                if leads[list].is_empty() {
                    let turns = book.lists()[list].iter();
                    leads[list] = turns.map(|&turn| stored(book.prospects(turn), seat)).collect();
                }
            }
        }
    }

    #[inline]
    pub fn model(&self) -> &'a Model {
        self.setup.model
    }

    #[inline]
    pub fn budget(&self) -> &'a Budget {
        self.setup.budget
    }

    #[inline]
    pub fn objective(&self) -> &Objective {
        &self.objective
    }

    /// Whether several seats share one table, so that rotations of the scores are one cycle.
    pub fn is_symmetric(&self) -> bool {
        self.setup.seats.len() < self.model().rules().players()
    }

    /// Whether the sweep has to work out this score of `seat`.
    #[inline]
    pub fn covers(&self, seat: usize, row: usize, score: u32) -> bool {
        self.setup.reachable.as_ref().is_none_or(|known| known.row(seat, row)[score as usize])
    }

    /// The value of the turn from `start` with its first choices, and the probability that was
    /// truncated. `has_old_values` says whether an earlier sweep has filled the tables.
    #[inline]
    pub fn first_value(
        &mut self,
        start: &Game,
        row: usize,
        has_old_values: bool,
    ) -> Result<(Linear<N>, f64)> {
        let ends = self.values.ends(start, row);
        let guess = || match &ends.row[ends.own as usize..] {
            // Extrapolated from the two scores above.
            [_, next, after, ..] if !has_old_values => {
                next.lanes[0].min(2.0 * next.lanes[0] - after.lanes[0])
            }
            old => old[0].lanes[0],
        };
        let (turn, truncated) = match &mut self.players[start.turn().seat()] {
            Player::Best(player) => (player.start(start, row, &ends, guess)?, 0.0),
            Player::Given(follower) => {
                follow(follower, start, row, &ends, &mut self.setup, &self.objective)?
            }
        };
        Ok((self.objective.charged(turn), truncated))
    }

    /// As `BestPlayer::respond`. A given bot never does.
    #[inline]
    pub fn respond(&mut self, start: &Game, row: usize, bust: f64) -> Result<Option<Linear<N>>> {
        let Player::Best(player) = &mut self.players[start.turn().seat()] else { return Ok(None) };
        let turn = player.respond(start, row, || self.values.ends(start, row), bust)?;
        Ok(turn.map(|turn| self.objective.charged(turn)))
    }

    /// As `BestPlayer::best_value`, if the mover is a best player.
    pub fn best_value(&self, start: &Game, row: usize, bust: f64) -> Result<Option<f64>> {
        let Player::Best(player) = &self.players[start.turn().seat()] else { return Ok(None) };
        player.best_value(start, &self.values.ends(start, row), bust).map(Some)
    }

    /// Stores the value of a bust in the turn from `start`.
    #[inline]
    pub fn set_bust(&mut self, start: &Game, row: usize, bust: Value<N>) {
        self.values.below_goal[start.turn().seat()].row_mut(row)[start.own_score() as usize] = bust;
    }

    /// Makes best players keep the choices that they have.
    pub fn freeze(&mut self) {
        for player in self.players.items_mut() {
            if let Player::Best(player) = player {
                player.freeze();
            }
        }
    }

    /// The seat and row of each value in `AfterWipes`.
    fn wiped_cells(&self) -> Vec<(usize, usize)> {
        let rows = rows(self.model().rules());
        let cells = (0..self.setup.seats.len() * rows).map(|index| (index / rows, index % rows));
        cells.filter(|&(seat, row)| self.covers(seat, row, 0)).collect()
    }

    pub fn after_wipes(&self) -> AfterWipes {
        let mut all = AfterWipes::default();
        for (seat, row) in self.wiped_cells() {
            let Value { lanes, finish } = self.values.below_goal[seat].row(row)[0];
            all.values
                .extend(&self.objective.handed_back_by(lanes, seat)[..self.objective.lanes()]);
            all.finish.resize(all.values.len(), finish);
        }
        all
    }

    /// Raises the offsets of seat 0's lanes, and then replaces the values after a wipe.
    pub fn set_after_wipes(&mut self, all: &AfterWipes, raise_offsets: &[f64]) {
        let (lanes, players) = (self.objective.lanes(), self.model().rules().players());
        self.objective.raise_offsets(raise_offsets);
        let of_seat = |of_first: &[f64], seat| {
            let of_first = array::from_fn(|lane| of_first.get(lane).copied().unwrap_or(0.0));
            self.objective.handed_back_by(of_first, players - seat)
        };
        for (seat, table) in self.values.below_goal.items_mut().iter_mut().enumerate() {
            let raised: [f64; N] = of_seat(raise_offsets, seat);
            for value in table.cells_mut() {
                value.lanes = array::from_fn(|lane| value.lanes[lane] - raised[lane]);
            }
        }
        for (index, (seat, row)) in self.wiped_cells().into_iter().enumerate() {
            self.values.below_goal[seat].row_mut(row)[0] = Value {
                lanes: of_seat(&all.values[index * lanes..][..lanes], seat),
                finish: all.finish[index * lanes],
            };
        }
        self.value_ends_past_goal();
    }

    /// The tables of the best players, or of all seats if none is one.
    pub fn into_tables(self) -> Vec<SeatTables> {
        let all_are_given = self.setup.seats.iter().all(Option::is_some);
        let mut wanted = Vec::new();
        let seats = self.players.into_items().into_iter().zip(self.values.below_goal.into_items());
        for (seat, (player, table)) in seats.enumerate() {
            let choices = player.into_choices();
            if choices.is_some() || all_are_given {
                wanted.push(SeatTables::new(&table, &self.objective, seat, choices));
            }
        }
        wanted
    }
}

/// The value of a given bot's turn, and the probability that was truncated.
#[inline(never)]
fn follow<const N: usize>(
    follower: &mut Follower<'_>,
    start: &Game,
    row: usize,
    ends: &EndValues<'_, N>,
    Setup { budget, reachable, last_rounds, .. }: &mut Setup<'_, '_>,
    objective: &Objective,
) -> Result<(Linear<N>, f64)> {
    let (seat, goal_wins) = (start.turn().seat(), start.winning_total().is_some());
    let reachable = reachable.as_ref().map(|known| known.row(seat, row));
    let (followed, mut turn) = (follower.follow(start)?, Linear::BUST);
    followed.visit(start, budget, |end| {
        let value = match end.score(ends.own).map(|score| score as usize) {
            // The turn did not end here when the reachable scores were found.
            Some(score) if reachable.is_some_and(|row| row.get(score) == Some(&false)) => {
                return Err(AnalysisError::Impure);
            }
            Some(score) if score >= ends.row.len() && !goal_wins => {
                objective.value(&last_rounds.after(start, end.effect, end.banked)?, seat).into()
            }
            _ => ends.of(end),
        };
        turn = turn + value * end.chance;
        Ok(())
    })?;
    Ok((turn, followed.truncated()))
}
