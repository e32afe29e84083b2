//! Chances and play for any number of seats, estimated from the solution for two.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::best_play::TabledPlay;
use super::position::{by_seat, check_in_play, is_over, last_threshold, obvious_action};
use super::solution::{Chances, Solution};
use crate::analysis::model::{Choice, Reach, Result, steps};
use crate::analysis::turn::backward::plain_roll_value;
use crate::analysis::turn::prefers_hold;
use crate::game::{Action, Game};
use crate::rules::{Effect, MAX_PLAYERS, Rules};
use crate::strategy::{Heuristic, HoldRule, Insight, Sight, Strategy, hold_if};

/// Chances, hints and play for up to ten seats, estimated where they cannot be exact. It comes from
/// [`Solver::adviser`](crate::Solver::adviser) or, as the bot named `expert`, from
/// [`Solver::estimator`](crate::Solver::estimator). Needs the feature `alloc`.
///
/// Unless it [is exact](Self::is_exact), it adds up the odds against each rival alone. In a race, that
/// is typically off by half a percentage point: the [method](crate::guide::method#estimates) page has
/// the formula and the measured errors. Under other rules than its own it behaves as a [`Solution`] does.
///
/// ```
/// use pig_engine::{Game, Solver};
///
/// let game: Game = "players=6 scores=35,52,20,61,44,28 seat=4 total=9".parse()?;
/// let expert = Solver::new(game.rules()).estimator()?;
/// let shares = expert.seat_chances(&game)?;
/// assert!(shares[3] > shares[1] && shares[1] > shares[2]);
/// println!("{}, to win about {:.0}%", game.ask(&expert), 100.0 * shares[3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Estimator {
    rules: Rules,
    basis: Basis,
}

#[derive(Clone)]
pub(super) enum Basis {
    Exact(Solution),
    Pairs(Box<Pairs>),
}

/// The same rules for two seats, and their optimal play.
#[derive(Clone)]
pub(super) struct Pairs {
    rules: Rules,
    play: TabledPlay,
}

impl Estimator {
    pub(crate) fn exact(solution: Solution) -> Self {
        Self { rules: solution.rules(), basis: Basis::Exact(solution) }
    }

    /// `play` is optimal under `rules_for_two`.
    pub(crate) fn from_pairs(rules: Rules, rules_for_two: Rules, play: TabledPlay) -> Self {
        Self { rules, basis: Basis::Pairs(Box::new(Pairs { rules: rules_for_two, play })) }
    }

    /// Whether its play is optimal and its figures are exact rather than estimated.
    pub fn is_exact(&self) -> bool {
        matches!(self.basis, Basis::Exact(_))
    }

    pub(super) fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The mover's estimated chances in `game`.
    ///
    /// # Errors
    ///
    /// As for [`Solution::chances`].
    pub fn chances(&self, game: &Game) -> Result<Chances> {
        check_in_play(&self.rules, game)?;
        match &self.basis {
            Basis::Exact(solution) => solution.chances(game),
            Basis::Pairs(pairs) => pairs.chances(game, &mut |_, _, _| {}),
        }
    }

    /// Every seat's estimated chance of winning `game`. They add up to 1, and the mover's is
    /// that of [`chances`](Self::chances).
    ///
    /// # Errors
    ///
    /// As for [`Solution::seat_chances`].
    pub fn seat_chances(&self, game: &Game) -> Result<Vec<f64>> {
        match &self.basis {
            Basis::Exact(solution) => solution.seat_chances(game),
            Basis::Pairs(_) if is_over(&self.rules, game)? => Ok(by_seat(&[1.0], game)),
            Basis::Pairs(pairs) => pairs.seat_chances(game),
        }
    }
}

impl Pairs {
    fn chances(&self, game: &Game, watch: &mut Watch<'_>) -> Result<Chances> {
        let [roll, hold] = self.action_values(game, watch)?;
        let best = obvious_action(game).unwrap_or(hold_if(is_worth_holding(hold, roll)));
        Ok(Chances::new(game, [roll, hold], best))
    }

    /// The rivals split `1 - win` in proportion to their expected chances after the turn.
    fn seat_chances(&self, game: &Game) -> Result<Vec<f64>> {
        let (turn, Span { horizon, .. }) = (game.turn(), self.span(game));
        let mut next_hold = horizon;
        let Chances { win, best, .. } =
            self.chances(game, &mut |Choice { total, .. }, _, holds| {
                if holds && total > turn.total() {
                    next_hold = next_hold.min(total);
                }
            })?;
        let (total, banks) = match best {
            Action::Hold => (turn.total(), 1.0),
            Action::Roll => {
                // With every bank worth 1 and every forfeit 0, the value is P(bank).
                let ones = vec![1.0; (horizon - turn.total()) as usize + 1];
                let holds = |choice: Choice, _, _| choice.total >= next_hold;
                (
                    next_hold,
                    plain_roll_value(game, self.play.odds(), |_| 0.0, &ones, holds)?.min(1.0),
                )
            }
        };
        // No share starts at 0, so that their sum cannot be 0.
        let mut shares = vec![f64::MIN_POSITIVE; game.rules.players()];
        self.add_chances(&game.ended(Effect::Bank, total), banks, &mut shares)?;
        let forfeits =
            &self.play.odds().groups()[self.play.odds().column(game)?.group()].until_end.forfeits;
        let all: f64 = forfeits.iter().sum();
        for (end, share) in self.play.odds().forfeits().iter().zip(forfeits) {
            let chance = (1.0 - banks) * share / all.max(f64::MIN_POSITIVE);
            self.add_chances(&game.ended(end.effect, end.banked), chance, &mut shares)?;
        }
        shares[turn.seat()] = 0.0;
        let of_rivals: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share = *share / of_rivals * (1.0 - win));
        shares[turn.seat()] = win;
        Ok(shares)
    }

    /// Adds `weight` times each seat's estimated chance at the start of a turn to `sums`.
    fn add_chances(&self, start: &Game, weight: f64, sums: &mut [f64]) -> Result<()> {
        if let Some(winner) = start.winner() {
            sums[winner] += weight;
            return Ok(());
        }
        let leader = start.leader_of_done().map(|(seat, _)| seat);
        let contenders =
            (0..sums.len()).filter(|&seat| !start.is_done(seat) || leader == Some(seat));
        let mut odds_against = [0.0; MAX_PLAYERS];
        for one in contenders.clone() {
            for other in contenders.clone().filter(|&other| other > one) {
                let pair = start.between(one, other, self.rules);
                let (mover, waiting) = [(one, other), (other, one)][pair.turn().seat()];
                let of_waiting = self.play.value_after(1 - pair.turn().seat(), &pair, 0)?;
                odds_against[waiting] += odds(of_waiting);
                odds_against[mover] += odds(1.0 - of_waiting);
            }
        }
        contenders.for_each(|seat| sums[seat] += weight / (1.0 + odds_against[seat]));
        Ok(())
    }

    pub(super) fn choice(&self, game: &Game) -> Option<Choice> {
        self.play.odds().choice(game)
    }

    /// The values of rolling and of holding.
    pub(super) fn action_values(&self, game: &Game, watch: &mut Watch<'_>) -> Result<[f64; 2]> {
        let (seat, own, first) = (game.turn().seat(), game.own_score(), game.turn().total());
        let (ends, Span { horizon, .. }) = (self.play.odds().forfeits(), self.span(game));
        // From this score on the turn is the mover's last, and each rival gets one try to beat it.
        let last_from = if game.is_last_round() { Some(0) } else { game.rules.goal() };
        let is_last = |score: u32| last_from.is_some_and(|from| score >= from);
        let bank_score = |total: u32| own.saturating_add(total);
        let lasts_at = (first..=horizon).take_while(|&total| !is_last(bank_score(total))).count();

        // Each end of the turn combines the chances W against all rivals: as Π W if the turn is
        // the mover's last, and otherwise as 1 + Σ (1 - W) / W.
        let (mut forfeits, mut banks) =
            (vec![1.0; ends.len()], vec![1.0; (horizon - first) as usize + 1]);
        for rival in
            (0..game.rules.players()).filter(|&rival| rival != seat && !game.is_done(rival))
        {
            let pair = game.between(seat.min(rival), seat.max(rival), self.rules);
            for (all, end) in forfeits.iter_mut().zip(ends) {
                let chance = self.play.end_value(&pair, end.effect, end.banked, 0)?;
                *all = if end.score(own).is_some_and(is_last) {
                    *all * chance
                } else {
                    *all + odds(chance)
                };
            }
            let chances = self.play.bank_values(&pair, horizon, 0)?;
            let (earlier, last) = banks.split_at_mut(lasts_at);
            earlier.iter_mut().zip(&chances).for_each(|(all, &chance)| *all += odds(chance));
            last.iter_mut().zip(&chances[lasts_at..]).for_each(|(all, chance)| *all *= chance);
        }

        // A score that does not beat the seats that have had their last turn has no chance.
        let to_beat = game.leader_of_done().map(|(_, score)| score);
        let chance = |score: Option<u32>, all: f64| match score.filter(|_| score > to_beat) {
            Some(score) if is_last(score) => all,
            Some(_) => 1.0 / all,
            None => 0.0,
        };
        let forfeit = |index: usize| chance(ends[index].score(own), forfeits[index]);
        (first..=horizon)
            .zip(&mut banks)
            .for_each(|(total, all)| *all = chance(Some(bank_score(total)), *all));
        let choose = |choice: Choice, hold, roll| {
            let holds = is_worth_holding(hold, roll);
            watch(choice, hold - roll, holds);
            holds
        };
        let roll = plain_roll_value(game, self.play.odds(), forfeit, &banks, choose)?;
        Ok([roll, banks[0]])
    }

    fn span(&self, game: &Game) -> Span {
        let (total, winning) = (game.turn().total(), game.winning_total());
        let Reach { usual, most, .. } =
            self.play.reach().unwrap_or(Reach { most: u32::MAX, ..Reach::default() });
        let behind = game.rival_score().saturating_sub(game.own_score());
        let enough = winning.unwrap_or(game.target_total().unwrap_or(behind).saturating_add(usual));
        let landings = enough.max(total).saturating_add(self.play.odds().most_points() as u32);
        Span {
            enough,
            horizon: winning.unwrap_or(landings).clamp(total.max(1), total.saturating_add(most)),
        }
    }

    /// The total `t` such that the mover rolls below `t` and holds from `t` on, if there is one.
    /// A whole turn then takes one backward pass instead of one for each choice.
    fn threshold(&self, game: &Game) -> Option<u32> {
        let Span { enough, horizon } = self.span(game);
        let (mut lowest_hold, mut highest_roll) = (enough, 0);
        let mut watch = |Choice { total, .. }, _, holds| match holds {
            true => lowest_hold = total,
            false => highest_roll = highest_roll.max(total),
        };
        self.action_values(game, &mut watch).ok()?;
        (enough <= horizon && highest_roll < lowest_hold.min(enough)).then_some(lowest_hold)
    }
}

/// It is shown each choice of a turn, from the highest total down, with the value of holding
/// minus that of rolling, and whether the mover holds.
type Watch<'a> = dyn FnMut(Choice, f64, bool) + 'a;

/// How far a turn is worked out.
#[derive(Clone, Copy)]
struct Span {
    /// The mover seldom rolls from this total on, so only one throw beyond it is worked out.
    enough: u32,
    /// All totals from this one on count as alike.
    horizon: u32,
}

/// A hold that is sure to lose is never chosen, even if a roll is too.
fn is_worth_holding(hold: f64, roll: f64) -> bool {
    hold > 0.0 && prefers_hold(hold, roll)
}

/// The odds against something with this chance. They are infinite at 0.
#[inline]
fn odds(chance: f64) -> f64 {
    if chance > 0.0 { (1.0 / chance - 1.0).abs() } else { f64::INFINITY }
}

impl Strategy for Estimator {
    fn decide(&self, game: &Game) -> Action {
        match &self.basis {
            Basis::Exact(solution) => solution.decide(game),
            Basis::Pairs(_) => (obvious_action(game).filter(|_| game.rules == self.rules))
                .or_else(|| Some(self.chances(game).ok()?.best))
                .unwrap_or_else(|| Heuristic::KeepPace.decide(game)),
        }
    }

    fn made_for(&self) -> Option<Rules> {
        Some(self.rules)
    }

    fn __strategy_insight(&self) -> &dyn Insight {
        self
    }
}

impl Insight for Estimator {
    fn hold_rule(&self, game: &Game) -> Option<HoldRule> {
        let threshold = last_threshold(game).or_else(|| match &self.basis {
            Basis::Pairs(pairs) if game.rules == self.rules => pairs.threshold(game),
            Basis::Pairs(_) | Basis::Exact(_) => None,
        });
        threshold.map(HoldRule::Threshold)
    }

    fn steps_to_ask(&self, game: &Game) -> usize {
        let Basis::Pairs(pairs) = &self.basis else { return 0 };
        if last_threshold(game).is_some() {
            return 0;
        }
        let totals = (pairs.span(game).horizon - game.turn().total()) as usize;
        let rivals = game.rules.players() - 1;
        rivals * steps::LOOK_UP
            + totals * (pairs.play.odds().steps_per_total() + rivals * steps::ASK)
    }

    fn sight(&self) -> Sight {
        Sight::Leads
    }
}

impl fmt::Debug for Estimator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Estimator").field("rules", &self.rules).finish_non_exhaustive()
    }
}
