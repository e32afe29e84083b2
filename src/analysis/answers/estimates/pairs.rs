//! Estimates from the solution for two: the mover meets each rival alone.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use crate::analysis::answers::best_play::TabledPlay;
use crate::analysis::answers::position::{by_seat, share_the_rest};
use crate::analysis::model::{Choice, Odds, Result, steps};
use crate::analysis::turn::backward::plain_roll_value;
use crate::game::{Action, Game};
use crate::rules::{Effect, MAX_PLAYERS, Rules};

/// The same rules for two seats, and their optimal play.
#[derive(Clone)]
pub struct Pairs {
    rules: Rules,
    play: TabledPlay,
}

impl Pairs {
    pub fn new(rules: Rules, play: TabledPlay) -> Self {
        Self { rules, play }
    }

    pub(super) fn odds(&self) -> &Odds {
        self.play.odds()
    }

    /// The mover's values of rolling and of holding. `holds` makes the choices below `horizon`.
    pub(super) fn action_values(
        &self,
        game: &Game,
        horizon: u32,
        holds: impl FnMut(Choice, f64, f64) -> bool,
    ) -> Result<[f64; 2]> {
        let (seat, own, first) = (game.turn().seat(), game.own_score(), game.turn().total());
        let ends = self.odds().forfeits();
        // From this score on the turn is the mover's last, and each rival gets one try to beat it.
        let last_from = if game.is_last_round() { Some(0) } else { game.rules.goal() };
        let is_last = |score: u32| last_from.is_some_and(|from| score >= from);
        let bank_score = |total: u32| own.saturating_add(total);
        // How many of the totals stay below that score.
        let below_last = (first..=horizon).take_while(|&total| !is_last(bank_score(total))).count();

        // For each end of the turn, the chances W against the single rivals are combined: as Π W if
        // that end makes the turn the mover's last, and otherwise as 1 + Σ (1 - W) / W.
        let (mut forfeits, mut banks) =
            (vec![1.0; ends.len()], vec![1.0; (horizon - first) as usize + 1]);
        for rival in
            (0..game.rules.players()).filter(|&rival| rival != seat && !game.is_done(rival))
        {
            let pair = game.between(seat.min(rival), seat.max(rival), self.rules);
            for (combined, end) in forfeits.iter_mut().zip(ends) {
                let chance = self.play.end_value(&pair, end.effect, end.banked, 0)?;
                *combined = if end.score(own).is_some_and(is_last) {
                    *combined * chance
                } else {
                    *combined + odds_against(chance)
                };
            }
            let chances = self.play.bank_values(&pair, horizon, 0)?;
            let (earlier, last) = banks.split_at_mut(below_last);
            earlier.iter_mut().zip(&chances).for_each(|(sum, &win)| *sum += odds_against(win));
            last.iter_mut().zip(&chances[below_last..]).for_each(|(product, win)| *product *= win);
        }

        // A score that does not beat the seats that have had their last turn has no chance.
        let to_beat = game.leader_of_done().map(|(_, score)| score);
        let chance = |score: Option<u32>, combined: f64| match score.filter(|_| score > to_beat) {
            Some(score) if is_last(score) => combined,
            Some(_) => 1.0 / combined,
            None => 0.0,
        };
        let forfeit = |index: usize| chance(ends[index].score(own), forfeits[index]);
        (first..=horizon)
            .zip(&mut banks)
            .for_each(|(total, combined)| *combined = chance(Some(bank_score(total)), *combined));
        Ok([plain_roll_value(game, self.odds(), forfeit, &banks, holds)?, banks[0]])
    }

    /// The steps that valuing the ends of a turn with this many totals counts for.
    pub(super) fn steps(game: &Game, totals: usize) -> usize {
        (game.rules.players() - 1) * (steps::LOOK_UP + totals * steps::ASK)
    }

    /// The rivals' expected chances, if the mover takes `action` and later holds at `holds`, which are
    /// in falling order. The turn is taken either to reach the first of those, or to end without scoring.
    pub(super) fn rival_chances(
        &self,
        game: &Game,
        horizon: u32,
        action: Action,
        holds: &[Choice],
    ) -> Result<Vec<f64>> {
        let turn = game.turn();
        let next_hold = holds.iter().rfind(|hold| hold.total > turn.total());
        let next_hold = next_hold.map_or(horizon, |hold| hold.total);
        let (total, banks) = match action {
            Action::Hold => (turn.total(), 1.0),
            Action::Roll => {
                // If banking `next_hold` or more is worth 1 and all else 0, the value is P(total ≥ next_hold).
                let reached: Vec<_> =
                    (turn.total()..=horizon).map(|at| f64::from(at >= next_hold)).collect();
                let holds = |choice: Choice, _, _| choice.total >= next_hold;
                (next_hold, plain_roll_value(game, self.odds(), |_| 0.0, &reached, holds)?.min(1.0))
            }
        };
        let run = &self.odds().groups()[self.odds().column(game)?.group()].until_end;
        let forfeits = self.odds().forfeits().iter().map(|end| game.ended(end.effect, end.banked));
        let banked =
            (run.banks > 0.0).then(|| (game.ended(Effect::Bank, turn.total()), &run.banks));
        let early_ends = forfeits.zip(&run.forfeits).chain(banked);
        let early_ends = early_ends.map(|(next, chance)| (next, (1.0 - banks) * chance));

        let mut shares = vec![0.0; game.rules.players()];
        for (next, weight) in iter::once((game.ended(Effect::Bank, total), banks)).chain(early_ends)
        {
            let mut chances = self.chances_at_start(&next)?;
            if let Some((leader, _)) = next.leader_of_done().filter(|_| game.is_last_round()) {
                // The leader keeps its Π W, and the seats still to move share the rest.
                share_the_rest(&mut chances, leader);
            }
            shares.iter_mut().zip(chances).for_each(|(share, chance)| *share += weight * chance);
        }
        Ok(shares)
    }

    /// Each seat's estimated chance at the start of a turn. They need not add up to 1.
    fn chances_at_start(&self, start: &Game) -> Result<Vec<f64>> {
        if start.winner().is_some() {
            return Ok(by_seat(&[1.0], start));
        }
        let (players, leader) =
            (start.rules.players(), start.leader_of_done().map(|(seat, _)| seat));
        let contenders = (0..players).filter(|&seat| !start.is_done(seat) || leader == Some(seat));
        let (mut against, mut stays_ahead) = ([0.0; MAX_PLAYERS], 1.0);
        for one in contenders.clone() {
            for other in contenders.clone().filter(|&other| other > one) {
                let pair = start.between(one, other, self.rules);
                let (mover, waiting) = [(one, other), (other, one)][pair.turn().seat()];
                let of_waiting = self.play.value_after(1 - pair.turn().seat(), &pair, 0)?;
                against[waiting] += odds_against(of_waiting);
                against[mover] += odds_against(1.0 - of_waiting);
                stays_ahead *= if leader == Some(waiting) { of_waiting } else { 1.0 };
            }
        }
        let mut chances = vec![0.0; players];
        for seat in contenders {
            // Each rival has one try to beat a leader who is done, so its chance is Π W.
            chances[seat] =
                if leader == Some(seat) { stays_ahead } else { 1.0 / (1.0 + against[seat]) };
        }
        Ok(chances)
    }
}

/// `(1 - chance) / chance`, which is infinite at 0.
#[inline]
fn odds_against(chance: f64) -> f64 {
    if chance > 0.0 { (1.0 / chance - 1.0).abs() } else { f64::INFINITY }
}
