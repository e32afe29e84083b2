//! The exact chances and length of a game between given bots, from any position.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::{array, fmt};

use super::position::{by_seat, check_in_play, checked_turns, is_over};
use super::solution::Chances;
use crate::analysis::finite::{LastRounds, play_out};
use crate::analysis::model::{AnalysisError, Budget, Model, Prospects, Result, row_of};
use crate::analysis::turn::{Follower, MidTurn, SeatTables};
use crate::game::Game;
use crate::rules::{Effect, MAX_PLAYERS};
use crate::strategy::{Bot, hold_if};

/// One bot for each seat, worked out for every position. It comes from
/// [`Solver::lineup`](crate::Solver::lineup). Needs the feature `alloc`.
///
/// An answer follows only the present turn, or the last round if the game is near it,
/// so it is quick enough for a live win bar. In fixed rounds it follows the rest of the game,
/// which takes up to a second for two seats and can take many for three. Every figure is within the
/// [error bound](crate::guide::method#the-error-bound).
///
/// ```
/// use pig_engine::Heuristic::{HoldAt, KeepPace};
/// use pig_engine::{Game, Rules, Solver};
///
/// let lineup = Solver::new(Rules::CLASSIC).lineup(&[&HoldAt(20), &KeepPace])?;
/// let game: Game = "classic scores=41,49 seat=1 total=10".parse()?;
/// assert_eq!(format!("{:.3?}", lineup.seat_chances(&game)?), "[0.469, 0.531]");
/// assert_eq!(format!("{:.2}", lineup.mean_turns(&game)?), "9.25");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Lineup<'a> {
    model: Model,
    bots: Vec<&'a dyn Bot>,
    worked_out: Cow<'a, WorkedOut>,
    mid_turn: MidTurn,
}

#[derive(Clone)]
enum WorkedOut {
    Tables(Tables),
    /// Fixed rounds have no tables, but only the prospects at the start.
    Start(Prospects),
}

/// For each seat, the values below the goal.
#[derive(Clone)]
struct Tables {
    /// A lone player needs none.
    chances: Vec<SeatTables>,
    /// Working out the length can fail even where the chances succeed.
    turns: Result<Vec<SeatTables>>,
}

impl<'a> Lineup<'a> {
    pub(crate) fn new(
        model: Model,
        bots: &[&'a dyn Bot],
        chances: Vec<SeatTables>,
        turns: Result<Vec<SeatTables>>,
    ) -> Self {
        Self::of(model, bots, Cow::Owned(WorkedOut::Tables(Tables { chances, turns })))
    }

    pub(crate) fn in_rounds(model: Model, bots: &[&'a dyn Bot], at_start: Prospects) -> Self {
        Self::of(model, bots, Cow::Owned(WorkedOut::Start(at_start)))
    }

    fn of(model: Model, bots: &[&'a dyn Bot], worked_out: Cow<'a, WorkedOut>) -> Self {
        Self { model, bots: bots.to_vec(), worked_out, mid_turn: MidTurn::default() }
    }

    /// This line-up for a turn that has had this many throws, as a
    /// [`Record`](crate::Record::throws) counts them. Otherwise it assumes the
    /// [fewest](Game::fewest_throws). No table is copied.
    pub fn after_throws(&self, throws: u32) -> Lineup<'_> {
        self.resuming(MidTurn { throws: Some(throws), ..self.mid_turn })
    }

    fn resuming(&self, mid_turn: MidTurn) -> Lineup<'_> {
        let worked_out = Cow::Borrowed(&*self.worked_out);
        Lineup { mid_turn, ..Lineup::of(self.model.clone(), &self.bots, worked_out) }
    }

    /// Every seat's chance of winning `game`. Once the game is over,
    /// the winner's is 1.
    ///
    /// # Errors
    ///
    /// If the game is under other rules, or a turn is too long to follow.
    pub fn seat_chances(&self, game: &Game) -> Result<Vec<f64>> {
        if is_over(self.model.rules(), game)? || self.bots.len() == 1 {
            return Ok(by_seat(&[1.0], game));
        }
        Ok(by_seat(&self.prospects(game)?.chances[..self.bots.len() - 1], game))
    }

    /// The mover's chances by rolling and by holding, if all play on as given afterwards.
    ///
    /// # Errors
    ///
    /// As for [`seat_chances`](Self::seat_chances), or if the game is over.
    pub fn chances(&self, game: &Game) -> Result<Chances> {
        check_in_play(self.model.rules(), game)?;
        let (turn, rolling) =
            (game.turn(), self.resuming(MidTurn { rolls: true, ..self.mid_turn }));
        let chance = |lineup: &Lineup<'_>, game| Ok(lineup.seat_chances(game)?[turn.seat()]);
        let held = game.ended(Effect::Bank, turn.total());
        let hold = game.can_hold().then(|| chance(self, &held)).transpose()?;
        let bot = self.bots[turn.seat()];
        let throws = game.throws_for(bot, self.mid_turn.throws);
        let best = hold_if(game.can_hold() && bot.hold_probability(game, throws) >= 0.5);
        Ok(Chances { win: chance(self, game)?, roll: chance(&rolling, game)?, hold, best })
    }

    /// The mean number of turns that `game` still takes. It counts the turns
    /// of all seats, the present one included.
    ///
    /// # Errors
    ///
    /// As for [`seat_chances`](Self::seat_chances), or if the mean is over 100,000.
    pub fn mean_turns(&self, game: &Game) -> Result<f64> {
        if is_over(self.model.rules(), game)? {
            return Ok(0.0);
        }
        if let WorkedOut::Tables(Tables { turns: Err(error), .. }) = *self.worked_out {
            return Err(error);
        }
        checked_turns(self.prospects(game)?.turns)
    }

    /// A lone player's mean score at the end of fixed rounds.
    ///
    /// # Errors
    ///
    /// As for [`seat_chances`](Self::seat_chances); also unless one player plays fixed rounds.
    pub fn mean_score(&self, game: &Game) -> Result<f64> {
        self.model.rules().rounds().ok_or(AnalysisError::NeedsFixedRounds)?;
        if self.bots.len() > 1 {
            return Err(AnalysisError::NeedsOnePlayer);
        }
        match is_over(self.model.rules(), game)? {
            true => Ok(game.own_score().into()),
            false => Ok(self.prospects(game)?.score),
        }
    }

    fn prospects(&self, game: &Game) -> Result<Prospects> {
        match &*self.worked_out {
            WorkedOut::Start(at_start) if *game == Game::new(game.rules) => Ok(*at_start),
            WorkedOut::Start(_) => {
                let budget = Budget::default();
                play_out(&self.model, &self.bots, game, self.mid_turn, &budget, &|_| {})
            }
            WorkedOut::Tables(tables) => self.prospects_by_tables(tables, game),
        }
    }

    /// Follows the rest of the turn, and weighs what comes after each of its ends.
    fn prospects_by_tables(&self, tables: &Tables, game: &Game) -> Result<Prospects> {
        let (seat, goal, budget) =
            (game.turn().seat(), game.rules.recurring_scores(), Budget::default());
        let seats: [_; MAX_PLAYERS] = array::from_fn(|seat| self.bots.get(seat).copied());
        let seats = &seats[..self.bots.len()];
        let mut last_rounds = LastRounds::new(&self.model, &budget, seats, None);
        let follower = Follower::new(&self.model, self.bots[seat], &budget);
        let mut follower = follower.for_finite_play().resuming(self.mid_turn);
        let row = row_of(game.scores(), seat, goal);
        let mut sum = Prospects { turns: 1.0, ..Prospects::default() };
        follower.follow(game)?.visit(game, &budget, |end| {
            let score = end.score(game.own_score()).filter(|&score| (score as usize) < goal);
            let after = match row.zip(score) {
                Some((row, score)) => tables.look_up(seat, row, score as usize),
                None => last_rounds.after(game, end.effect, end.banked)?,
            };
            sum = sum + after * end.chance;
            Ok(())
        })?;
        Ok(sum)
    }
}

impl Tables {
    /// The prospects after `seat` has ended its turn on `score`, as far as there are tables.
    fn look_up(&self, seat: usize, row: usize, score: usize) -> Prospects {
        let mut prospects = Prospects::default();
        for (lane, chance) in
            prospects.chances.iter_mut().enumerate().take(self.chances.len().saturating_sub(1))
        {
            *chance = self.chances[seat].row(lane, row)[score];
        }
        if let Some(turns) = self.turns.iter().flatten().nth(seat) {
            prospects.turns = -turns.row(0, row)[score];
        }
        prospects
    }
}

impl fmt::Debug for Lineup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lineup").field("rules", self.model.rules()).finish_non_exhaustive()
    }
}
