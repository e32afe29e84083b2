//! How one turn of a given strategy can end, and how likely each end is.

use alloc::vec::Vec;

use super::error::{AnalysisError, Budget, MAX_TOTALS};
use super::odds::Odds;
use crate::game::{Action, Game};
use crate::rules::{Effect, Rules};
use crate::strategy::{Seal, Strategy, check_rules};

/// A total that is less likely than this is not rolled on from.
const CUT_OFF: f64 = 1e-40;
/// The same for totals below the goal, where only underflow is a reason to stop.
const CUT_OFF_BELOW_GOAL: f64 = 1e-300;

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
    pub fn turn_outcomes<S: Strategy + ?Sized>(
        &self,
        strategy: &S,
    ) -> Result<Vec<TurnOutcome>, AnalysisError> {
        if self.winner().is_some() {
            return Err(AnalysisError::GameOver);
        }
        let mut follower = Follower::new(self.rules(), strategy)?;
        let ends = follower.ends(self)?;
        let forfeits =
            [(Effect::Bust, ends.bust), (Effect::Wipe, ends.wipe), (Effect::Lose, ends.lose)];
        let forfeits = forfeits.map(|(effect, chance)| TurnOutcome { effect, banked: 0, chance });
        let banks = ends.banks.iter().map(|&(banked, chance)| TurnOutcome {
            effect: Effect::Bank,
            banked,
            chance,
        });
        Ok(forfeits.into_iter().chain(banks).filter(|outcome| outcome.chance > 0.0).collect())
    }
}

/// The chances of the ends of one turn.
#[derive(Default)]
pub(super) struct Ends {
    pub banks: Vec<(u32, f64)>,
    pub bust: f64,
    pub wipe: f64,
    pub lose: f64,
    /// The chance of what was not followed to its end.
    pub cut: f64,
}

/// A strategy, seen a turn at a time.
pub(super) trait Turns {
    fn ends(&mut self, game: &Game) -> Result<&Ends, AnalysisError>;

    /// Whether it is known to roll until the turn that starts at `start` wins.
    fn rolls_to_win(&self, start: &Game) -> bool;
}

/// Follows a strategy through a turn, from low totals to high.
pub(super) struct Follower<'a, S: ?Sized> {
    strategy: &'a S,
    odds: Odds,
    budget: Budget,
    /// The chance of coming to each total. It is all zeros between turns.
    arrivals: Vec<f64>,
    ends: Ends,
    /// The threshold that gave `ends`, if one did: the next turn's is often the same.
    known: Option<u32>,
}

impl<'a, S: Strategy + ?Sized> Follower<'a, S> {
    pub fn new(rules: Rules, strategy: &'a S) -> Result<Self, AnalysisError> {
        check_rules(strategy, rules).map_err(AnalysisError::OtherRules)?;
        let (odds, budget, ends) = (Odds::of(rules), Budget::default(), Ends::default());
        Ok(Self { strategy, odds, budget, arrivals: Vec::new(), ends, known: None })
    }

    fn follow(
        &mut self,
        game: &Game,
        mut holds: impl FnMut(u32) -> bool,
    ) -> Result<(), AnalysisError> {
        let Self { odds, budget, arrivals, ends, .. } = self;
        let start = game.turn().total();
        let goal = game.rules().goal().unwrap_or(0);
        let closing = game.automatic_total();
        let longest = odds.scores[0].0;
        let (mut throws, mut last) = (0.0, 0);
        ends.banks.clear();
        ends.cut = 0.0;
        arrivals.resize(arrivals.len().max(1), 0.0);
        arrivals[0] = 1.0;

        for gained in 0..MAX_TOTALS {
            if gained > last {
                (ends.bust, ends.wipe, ends.lose) =
                    (throws * odds.bust, throws * odds.wipe, throws * odds.lose);
                return budget.spend(gained);
            }
            let chance = core::mem::take(&mut arrivals[gained]);
            if chance == 0.0 {
                continue;
            }
            let total = start.saturating_add(gained as u32);
            if closing.is_some_and(|closing| total >= closing) || (total > 0 && holds(total)) {
                ends.banks.push((total, chance));
            } else if chance < if total < goal { CUT_OFF_BELOW_GOAL } else { CUT_OFF } {
                ends.cut += chance;
            } else {
                budget.spend(odds.position_cost())?;
                last = gained + longest;
                if arrivals.len() <= last {
                    arrivals.resize(last + 1, 0.0);
                }
                for &(points, odds) in &odds.scores {
                    arrivals[gained + points] += chance * odds;
                }
                if odds.bank > 0.0 {
                    ends.banks.push((total, chance * odds.bank));
                }
                throws += chance;
            }
        }
        Err(AnalysisError::TooLarge)
    }
}

impl<S: Strategy + ?Sized> Turns for Follower<'_, S> {
    fn ends(&mut self, game: &Game) -> Result<&Ends, AnalysisError> {
        let strategy = self.strategy;
        let at_start = game.turn().total() == 0;
        if let Some(threshold) = at_start.then(|| strategy.fixed_threshold(game, Seal)).flatten() {
            let threshold = threshold.min(game.automatic_total().unwrap_or(u32::MAX));
            if self.known != Some(threshold) {
                self.follow(game, |total| total >= threshold)?;
                self.known = Some(threshold);
            }
        } else {
            self.known = None;
            let mut asked = *game;
            self.follow(game, |total| {
                asked.set_turn(total, crate::rules::Phase::Free);
                strategy.decide(&asked) == Action::Hold
            })?;
        }
        Ok(&self.ends)
    }

    fn rolls_to_win(&self, start: &Game) -> bool {
        let bounds = self.strategy.fixed_threshold(start, Seal).zip(start.winning_total());
        bounds.is_some_and(|(threshold, winning)| threshold >= winning)
    }
}
