//! Playing with dice: one action, one turn or a whole game.

use crate::dice::{self, DieSource};
use crate::game::{Action, Event, Game, Step, StepError};
use crate::rules::Rules;
use crate::strategy::{Seal, Strategy, check_rules, hold_if};

/// Unloaded dice go on for this long with a chance below 1e-43, under any rules.
const TURN_STEP_LIMIT: u32 = 1_000_000;
/// The throws and holds of a whole game: a few seconds' worth.
pub(crate) const GAME_STEP_LIMIT: u32 = 200_000_000;

/// Why play stopped early. The game stands after the last step that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// A step was refused.
    #[error(transparent)]
    Step(#[from] StepError),
    /// There are more or fewer strategies than seats.
    #[error("expected one strategy for each of {players} players, found {found}")]
    #[non_exhaustive]
    Seats {
        /// How many seats the rules have.
        players: usize,
        /// How many strategies were given.
        found: usize,
    },
    /// A strategy was made for these rules, not for those at hand.
    #[error("a strategy is for other rules: `{0}`")]
    OtherRules(Rules),
    /// A limit on turns or on throws was reached.
    #[error("the game is unfinished: nobody won within the limits on turns and throws")]
    Unfinished,
}

impl Rules {
    /// After how many turns, of all seats together, a game between strategies
    /// is given up: for each seat, 10,000 plus ten times the goal.
    pub fn turn_limit(&self) -> u32 {
        self.players() as u32 * (10_000 + 10 * self.goal().unwrap_or(0))
    }
}

impl Game {
    /// Takes an action, with faces from `dice` if it is a roll.
    ///
    /// # Errors
    ///
    /// If the action is not among the legal [`actions`](Self::actions), or the
    /// dice fail or show an impossible face. The game is then unchanged.
    #[inline]
    pub fn act<D: DieSource + ?Sized>(
        &mut self,
        action: Action,
        dice: &mut D,
    ) -> Result<Event, StepError> {
        if self.winner().is_some() {
            // Before the dice are touched, so that their stream is not moved on.
            return Err(StepError::GameOver);
        }
        if action == Action::Hold {
            return self.apply(Step::Hold);
        }
        self.apply(Step::Throw(dice::throw(&self.rules(), dice)?))
    }

    /// The action that `strategy` takes here. Where holding is not legal, it is a
    /// roll and the strategy is not called.
    ///
    /// ```
    /// use pig_engine::{Action, Game, Rules};
    ///
    /// let always_holds = |_: &Game| Action::Hold;
    /// assert_eq!(Game::new(Rules::CLASSIC).ask(&always_holds), Action::Roll);
    /// ```
    #[inline]
    pub fn ask<S: Strategy + ?Sized>(&self, strategy: &S) -> Action {
        if self.can_hold() { strategy.decide(self) } else { Action::Roll }
    }

    /// Lets `strategy` play the rest of this turn, and hands over each event.
    ///
    /// # Errors
    ///
    /// If the game is over, the strategy was made for other rules or the dice fail,
    /// or after 1,000,000 throws.
    pub fn play_turn<S: Strategy + ?Sized, D: DieSource + ?Sized>(
        &mut self,
        strategy: &S,
        dice: &mut D,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), PlayError> {
        check_rules(strategy, self.rules()).map_err(PlayError::OtherRules)?;
        self.run_turn(strategy, &mut { TURN_STEP_LIMIT }, |game, action| {
            let event = game.act(action, dice)?;
            on_event(event);
            Ok(event.turn_over)
        })
    }

    /// Asks `strategy` for each action of the turn and passes it to `step`, which takes it
    /// and says whether the turn is over. The steps are counted off `steps_left`.
    #[inline]
    pub(crate) fn run_turn<S: Strategy + ?Sized>(
        &mut self,
        strategy: &S,
        steps_left: &mut u32,
        mut step: impl FnMut(&mut Self, Action) -> Result<bool, StepError>,
    ) -> Result<(), PlayError> {
        let threshold = strategy.fixed_threshold(self, Seal);
        let holds = |game: &Self| match threshold {
            Some(threshold) => game.turn().total() >= threshold,
            None => strategy.decide(game) == Action::Hold,
        };
        for made in 0..TURN_STEP_LIMIT.min(*steps_left) {
            let action = hold_if(self.can_hold() && holds(self));
            if step(self, action)? {
                *steps_left -= made + 1;
                return Ok(());
            }
        }
        Err(PlayError::Unfinished)
    }

    /// Lets one strategy for each seat play the rest of the game, hands over
    /// each event, and returns the seat of the winner.
    ///
    /// ```
    /// use pig_engine::Heuristic::{HoldAt, KeepPace};
    /// use pig_engine::{Game, Rules, SeededDice};
    ///
    /// let mut game = Game::new(Rules::CLASSIC);
    /// let mut turns = 0;
    /// let winner = game.play(&[&HoldAt(20), &KeepPace], &mut SeededDice::new(7), |event| {
    ///     turns += u32::from(event.turn_over);
    /// })?;
    /// assert!(game.scores()[winner] >= 100);
    /// # Ok::<(), pig_engine::PlayError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`play_turn`](Self::play_turn); also if the strategies do not match
    /// the seats, or after [`Rules::turn_limit`] turns or 200 million steps. Calling
    /// again plays on.
    pub fn play<D: DieSource + ?Sized>(
        &mut self,
        strategies: &[&dyn Strategy],
        dice: &mut D,
        mut on_event: impl FnMut(Event),
    ) -> Result<usize, PlayError> {
        let players = self.rules().players();
        if strategies.len() != players {
            return Err(PlayError::Seats { players, found: strategies.len() });
        }
        for &strategy in strategies {
            check_rules(strategy, self.rules()).map_err(PlayError::OtherRules)?;
        }
        let mut steps_left = GAME_STEP_LIMIT;
        for _ in 0..self.rules().turn_limit() {
            self.run_turn(strategies[self.turn().seat()], &mut steps_left, |game, action| {
                let event = game.act(action, dice)?;
                on_event(event);
                Ok(event.turn_over)
            })?;
            if let Some(winner) = self.winner() {
                return Ok(winner);
            }
        }
        Err(PlayError::Unfinished)
    }
}
