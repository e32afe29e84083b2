//! Following a given strategy through one turn, to find how likely each end is.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use crate::analysis::model::{
    AnalysisError, Budget, MAX_TOTALS, Model, Odds, Result, TurnOutcome, steps,
};
use crate::game::{Action, Game};
use crate::rules::{Effect, Phase};
use crate::strategy::{Seal, Strategy, check_rules};

/// A turn is truncated at a total that is less likely than this.
const TRUNCATION: f64 = 1e-40;
/// The same for a turn that cannot recur.
const FINITE_TRUNCATION: f64 = 1e-20;
/// The same for totals below the goal, where only underflow is a reason to stop.
const TRUNCATION_BELOW_GOAL: f64 = 1e-300;
/// Thresholds below this each have an entry in the cache.
const CACHED_THRESHOLDS: u32 = 256;
/// One turn in this many is followed twice, to catch a strategy that is not pure.
const CHECK_EVERY: u32 = 64;

/// The ends of one turn.
#[derive(Clone, Default)]
pub struct Ends {
    /// In the order of `Game::turn_outcomes`.
    outcomes: Vec<TurnOutcome>,
    /// For each outcome, the probability of it or any later one.
    tails: Vec<f64>,
    /// The probability of what was not followed to its end.
    truncated: f64,
    /// The threshold that gave these ends, if they are in the cache.
    threshold: Option<u32>,
}

impl Ends {
    pub fn outcomes(&self) -> &[TurnOutcome] {
        &self.outcomes
    }

    pub fn truncated(&self) -> f64 {
        self.truncated
    }

    /// Calls `visit` with each end of the turn that `game` is in. All the ends that bank a
    /// winning total are merged into one.
    #[inline(always)]
    pub fn visit(
        &self,
        game: &Game,
        budget: &Budget,
        mut visit: impl FnMut(&TurnOutcome) -> Result<()>,
    ) -> Result<()> {
        let (winning, mut visited) = (game.winning_total().map_or(u64::MAX, u64::from), 0);
        for (end, &tail) in self.outcomes.iter().zip(&self.tails) {
            let wins = u64::from(end.banked) >= winning && end.effect == Effect::Bank;
            visit(&TurnOutcome { chance: if wins { tail } else { end.chance }, ..*end })?;
            visited += 1;
            if wins {
                break;
            }
        }
        budget.spend(visited * steps::VALUE_END)
    }
}

/// Follows a strategy through turns, each from low totals to high.
pub struct Follower<'a> {
    strategy: &'a dyn Strategy,
    odds: &'a Odds,
    budget: &'a Budget,
    uses_cache: bool,
    /// The probability of coming to each total and phase. It is all zeros between turns.
    arrivals: Vec<f64>,
    /// By threshold. Entry 0 is for high thresholds, and for turns without one.
    cache: Vec<Ends>,
    turns_followed: u32,
    truncation: f64,
    max_totals: usize,
    cached_thresholds: u32,
}

impl<'a> Follower<'a> {
    pub fn new(model: &'a Model, strategy: &'a dyn Strategy, budget: &'a Budget) -> Result<Self> {
        check_rules(strategy, *model.rules()).map_err(AnalysisError::OtherRules)?;
        let odds = model.odds();
        Ok(Self {
            strategy,
            odds,
            budget,
            uses_cache: model.shortcuts().threshold_cache,
            arrivals: vec![0.0; odds.phases()],
            cache: vec![Ends::default()],
            turns_followed: 0,
            truncation: TRUNCATION,
            max_totals: MAX_TOTALS,
            cached_thresholds: CACHED_THRESHOLDS,
        })
    }

    /// For turns that cannot recur, where what is truncated does not add up over a long game.
    pub fn for_finite_play(self) -> Self {
        Self { truncation: FINITE_TRUNCATION, ..self }
    }

    /// Saves time and memory: it truncates turns at a higher probability, refuses them at
    /// fewer totals, and keeps only the latest.
    pub fn frugal(self, truncation: f64, max_totals: usize) -> Self {
        Self { truncation, max_totals, cached_thresholds: 0, ..self }
    }

    /// The total at which this turn stops, if that alone decides its ends.
    #[inline]
    pub fn threshold(&self, game: &Game) -> Option<u32> {
        let applies = self.uses_cache && game.turn().total() == 0;
        let threshold = applies.then(|| self.strategy.fixed_threshold(game, Seal))??;
        Some(threshold.min(game.automatic_total().unwrap_or(u32::MAX)).max(1))
    }

    /// The ends of the turn that `game` is in.
    #[inline]
    pub fn follow(&mut self, game: &Game) -> Result<&Ends> {
        let Some(threshold) = self.threshold(game) else { return self.follow_uncached(game) };
        let slot = if threshold < self.cached_thresholds { threshold as usize } else { 0 };
        if self.cache.get(slot).is_none_or(|ends| ends.threshold != Some(threshold)) {
            self.cache.resize(self.cache.len().max(slot + 1), Ends::default());
            self.walk(game, slot, steps::COMPARE, |at| at.turn().total() >= threshold)?;
            self.cache[slot].threshold = Some(threshold);
        }
        Ok(&self.cache[slot])
    }

    fn follow_uncached(&mut self, game: &Game) -> Result<&Ends> {
        let strategy = self.strategy;
        if let Some(threshold) = strategy.fixed_threshold(game, Seal) {
            self.walk(game, 0, steps::COMPARE, |at| at.turn().total() >= threshold)?;
            return Ok(&self.cache[0]);
        }
        let holds = |at: &Game| strategy.decide(at) == Action::Hold;
        self.walk(game, 0, steps::ASK, holds)?;
        self.turns_followed = self.turns_followed.wrapping_add(1);
        if self.turns_followed % CHECK_EVERY == 0 {
            let first = mem::take(&mut self.cache[0].outcomes);
            self.walk(game, 0, steps::ASK, holds)?;
            if first != self.cache[0].outcomes {
                return Err(AnalysisError::Impure);
            }
        }
        Ok(&self.cache[0])
    }

    /// Pushes probability from each total on to the higher ones, into `cache[slot]`.
    #[inline(never)]
    fn walk(
        &mut self,
        game: &Game,
        slot: usize,
        steps_to_choose: usize,
        holds: impl Fn(&Game) -> bool,
    ) -> Result<()> {
        // A loop over a constant number of phases is much quicker.
        match self.odds.phases() {
            1 => self.walk_phases::<1>(game, slot, steps_to_choose, holds),
            _ => self.walk_phases::<{ Phase::ALL.len() }>(game, slot, steps_to_choose, holds),
        }
    }

    fn walk_phases<const PHASES: usize>(
        &mut self,
        game: &Game,
        slot: usize,
        steps_to_choose: usize,
        holds: impl Fn(&Game) -> bool,
    ) -> Result<()> {
        let Self { odds, budget, arrivals, truncation, max_totals, .. } = self;
        let (ends, scores, bank) = (&mut self.cache[slot], odds.scoring(), odds.bank());
        let (first, goal) = (game.turn().total(), game.rules.recurring_scores());
        let automatic = game.automatic_total();
        ends.outcomes.clear();
        ends.outcomes.extend(odds.forfeits());
        (ends.truncated, ends.threshold) = (0.0, None);
        arrivals[game.phase() as usize] = 1.0;

        let (mut at, mut mean_throws, mut asked, mut rolled) = (*game, 0.0, 0, 0);
        let (mut gained, mut furthest) = (0, 0);
        while gained <= furthest {
            let total = first.saturating_add(gained as u32);
            let (mut banks, mut rolls) = (0.0, 0.0);
            for (arrival, phase) in arrivals[gained * PHASES..][..PHASES].iter_mut().zip(Phase::ALL)
            {
                if *arrival > 0.0 {
                    at.set_turn(total, phase);
                    let wins = automatic.is_some_and(|winning| total >= winning);
                    match wins || (at.can_hold() && holds(&at)) {
                        true => banks += mem::take(arrival),
                        false => rolls += mem::take(arrival),
                    }
                    asked += 1;
                }
            }
            if rolls >= if (total as usize) < goal { TRUNCATION_BELOW_GOAL } else { *truncation } {
                furthest = gained + scores[0].points;
                if furthest >= *max_totals {
                    return Err(AnalysisError::TooLarge);
                }
                if arrivals.len() < (furthest + 1) * PHASES {
                    arrivals.resize((furthest + 1) * PHASES, 0.0);
                }
                let onward = &mut arrivals[gained * PHASES..];
                for score in scores {
                    onward[score.points * PHASES + score.phase as usize % PHASES] +=
                        rolls * score.chance;
                }
                (banks, mean_throws, rolled) =
                    (banks + rolls * bank, mean_throws + rolls, rolled + 1);
            } else if rolls > 0.0 {
                ends.truncated += rolls;
            }
            if banks > 0.0 {
                ends.outcomes.push(TurnOutcome {
                    effect: Effect::Bank,
                    banked: total,
                    chance: banks,
                });
            }
            gained += 1;
        }

        // Each throw has the same chance to forfeit, and a turn that stops at once has none.
        ends.outcomes[..odds.forfeits().len()].iter_mut().for_each(|end| end.chance *= mean_throws);
        if mean_throws == 0.0 {
            ends.outcomes.drain(..odds.forfeits().len());
        }
        ends.tails.clear();
        ends.tails.extend(ends.outcomes.iter().rev().scan(0.0, |tail, end| {
            *tail += end.chance;
            Some(*tail)
        }));
        ends.tails.reverse();
        budget.spend(
            asked * steps_to_choose
                + rolled * (odds.steps_per_total() + scores.len() / 2)
                + gained * steps::PASS_TOTAL
                + ends.tails.len() * steps::VALUE_END,
        )
    }
}
