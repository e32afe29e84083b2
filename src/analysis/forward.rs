//! Following a given strategy through one turn, to find how likely each end is.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::error::{AnalysisError, Result};
use super::limits::{
    Budget, MAX_TOTALS, STEPS_TO_ASK, STEPS_TO_COMPARE, STEPS_TO_PASS_TOTAL, STEPS_TO_VALUE_END,
};
use super::odds::Odds;
use super::shortcuts::Shortcuts;
use crate::game::{Action, Game};
use crate::rules::{Effect, Phase, Rules};
use crate::strategy::{ByRef, Seal, Strategy, check_rules};

/// A turn is truncated at a total that is less likely than this.
const TRUNCATION: f64 = 1e-40;
/// The same for totals below the goal, where only underflow is a reason to stop.
const TRUNCATION_BELOW_GOAL: f64 = 1e-300;
/// Thresholds below this each have an entry in the cache.
const CACHED_THRESHOLDS: u32 = 256;
/// One turn in this many is followed twice, to catch a strategy that is not pure.
const CHECK_EVERY: u32 = 64;

/// One way in which a turn can end.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TurnOutcome {
    /// What ends it. A hold, and a throw that wins at once, count as [`Effect::Bank`].
    pub effect: Effect,
    /// The points that join the mover's score.
    pub banked: u32,
    /// How likely this is.
    pub chance: f64,
}

impl Game {
    /// Every way in which `strategy` can end this turn: first by a bust, a wipe or
    /// a loss, then by banking, in rising order. Any number of players will do.
    /// Needs the feature `alloc`.
    ///
    /// A turn that goes on past the goal is followed while its chance is above 1e-40.
    ///
    /// ```
    /// use pig_engine::{Game, Heuristic, Rules};
    ///
    /// let outcomes = Game::new(Rules::CLASSIC).turn_outcomes(&Heuristic::HoldAt(20))?;
    /// let mean: f64 = outcomes.iter().map(|end| f64::from(end.banked) * end.chance).sum();
    /// assert_eq!(format!("{mean:.4}"), "8.1418");
    /// # Ok::<(), pig_engine::AnalysisError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, the strategy was made for other rules, or the turn may
    /// run past four million points.
    pub fn turn_outcomes<S: Strategy + ?Sized>(&self, strategy: &S) -> Result<Vec<TurnOutcome>> {
        if self.winner().is_some() {
            return Err(AnalysisError::GameOver);
        }
        let (odds, budget, strategy) = (Odds::of(self.rules()), Budget::default(), ByRef(strategy));
        let mut follower = Follower::new(self.rules(), &strategy, &odds, &budget)?;
        Ok(mem::take(&mut follower.follow(self)?.outcomes))
    }
}

/// The ends of one turn.
#[derive(Clone, Default)]
pub(crate) struct Ends {
    /// In the order of `Game::turn_outcomes`.
    pub outcomes: Vec<TurnOutcome>,
    /// For each outcome, the probability of it or any later one.
    tails: Vec<f64>,
    /// The probability of what was not followed to its end.
    pub truncated: f64,
    /// The threshold that gave these ends, if they are in the cache.
    threshold: Option<u32>,
}

impl Ends {
    /// Calls `visit` with `game` at each end of its turn. All the ends that bank a
    /// winning total are merged into one. Returns how many calls were made.
    #[inline]
    pub fn visit(&self, game: &Game, mut visit: impl FnMut(&Game, Effect, f64)) -> usize {
        let (mut at, winning) = (*game, game.winning_total());
        for (count, (end, &tail)) in (1..).zip(self.outcomes.iter().zip(&self.tails)) {
            at.set_turn(end.banked, Phase::Free);
            if winning.is_some_and(|winning| end.banked >= winning) {
                visit(&at, end.effect, tail);
                return count;
            }
            visit(&at, end.effect, end.chance);
        }
        self.outcomes.len()
    }
}

/// Follows a strategy through turns, each from low totals to high.
pub(crate) struct Follower<'a> {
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
    pub fn new(
        rules: Rules,
        strategy: &'a dyn Strategy,
        odds: &'a Odds,
        budget: &'a Budget,
    ) -> Result<Self> {
        check_rules(strategy, rules).map_err(AnalysisError::OtherRules)?;
        Ok(Self {
            strategy,
            odds,
            budget,
            uses_cache: Shortcuts::of(rules, odds).threshold_cache,
            arrivals: vec![0.0; odds.phases],
            cache: vec![Ends::default()],
            turns_followed: 0,
            truncation: TRUNCATION,
            max_totals: MAX_TOTALS,
            cached_thresholds: CACHED_THRESHOLDS,
        })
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
    pub fn follow(&mut self, game: &Game) -> Result<&mut Ends> {
        let Some(threshold) = self.threshold(game) else { return self.follow_uncached(game) };
        let slot = if threshold < self.cached_thresholds { threshold as usize } else { 0 };
        if self.cache.get(slot).is_none_or(|ends| ends.threshold != Some(threshold)) {
            self.cache.resize(self.cache.len().max(slot + 1), Ends::default());
            self.walk(game, slot, STEPS_TO_COMPARE, |at| at.turn().total() >= threshold)?;
            self.cache[slot].threshold = Some(threshold);
        }
        Ok(&mut self.cache[slot])
    }

    fn follow_uncached(&mut self, game: &Game) -> Result<&mut Ends> {
        let strategy = self.strategy;
        if let Some(threshold) = strategy.fixed_threshold(game, Seal) {
            self.walk(game, 0, STEPS_TO_COMPARE, |at| at.turn().total() >= threshold)?;
            return Ok(&mut self.cache[0]);
        }
        let holds = |at: &Game| strategy.decide(at) == Action::Hold;
        self.walk(game, 0, STEPS_TO_ASK, holds)?;
        self.turns_followed = self.turns_followed.wrapping_add(1);
        if self.turns_followed % CHECK_EVERY == 0 {
            let first = mem::take(&mut self.cache[0].outcomes);
            self.walk(game, 0, STEPS_TO_ASK, holds)?;
            if first != self.cache[0].outcomes {
                return Err(AnalysisError::Impure);
            }
        }
        Ok(&mut self.cache[0])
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
        match self.odds.phases {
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
        let (ends, scores, bank) = (&mut self.cache[slot], &odds.scoring[..], odds.bank);
        let (first, goal) = (game.turn().total(), game.rules.recurring_scores());
        let automatic = game.automatic_total();
        let forfeit = |&(effect, chance)| TurnOutcome { effect, banked: 0, chance };
        ends.outcomes.clear();
        ends.outcomes.extend(odds.forfeits.iter().map(forfeit));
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
        ends.outcomes[..odds.forfeits.len()].iter_mut().for_each(|end| end.chance *= mean_throws);
        if mean_throws == 0.0 {
            ends.outcomes.drain(..odds.forfeits.len());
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
                + gained * STEPS_TO_PASS_TOTAL
                + ends.tails.len() * STEPS_TO_VALUE_END,
        )
    }
}
