//! Playing with dice: one action, one turn or a whole game.

use crate::dice::{self, DieSource};
use crate::game::{Action, Event, Game, Step, StepError};
use crate::rules::{Rules, Throw};
use crate::strategy::{Bot, Seal, Strategy, check_rules, hold_if, probability};

/// Unloaded dice go on for this long with a chance below 1e-43, under any rules.
const TURN_STEP_LIMIT: u32 = 1_000_000;
/// The throws and holds of a whole game: a few seconds' worth.
pub(crate) const GAME_STEP_LIMIT: u32 = 200_000_000;

/// Enough for the 16 digits of an `f64`.
const COIN_DRAWS: u32 = 8;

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
    /// A bot's probability of holding was NaN, or outside 0 to 1.
    #[error("a bot's probability of holding is not a number from 0 to 1")]
    BadProbability,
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
    /// ```
    /// use pig_engine::{Action, Effect, Game, Rules, ScriptedDice};
    ///
    /// let (mut game, mut dice) = (Game::new(Rules::CLASSIC), ScriptedDice::new([6, 1]));
    /// assert_eq!(game.act(Action::Roll, &mut dice)?.total, 6);
    /// assert_eq!(game.act(Action::Roll, &mut dice)?.effect, Effect::Bust);
    /// # Ok::<(), pig_engine::StepError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the action is not among the legal [`actions`](Self::actions), or the
    /// dice fail or show an impossible face. The game is then unchanged.
    #[inline(always)]
    pub fn act<D: DieSource + ?Sized>(
        &mut self,
        action: Action,
        dice: &mut D,
    ) -> Result<Event, StepError> {
        if self.winner().is_some() {
            // Before the dice are touched, so that their stream is not moved on.
            return Err(StepError::GameOver);
        }
        match action {
            Action::Roll => self.roll(dice),
            Action::Hold => self.hold(),
        }
    }

    /// A roll in a game that is not over.
    #[inline(always)]
    fn roll<D: DieSource + ?Sized>(&mut self, dice: &mut D) -> Result<Event, StepError> {
        let throw = if let sides @ 1.. = self.rules.lookup.single_die {
            let face = dice.roll(sides)?;
            match self.apply_common_face(face) {
                Some(event) => return Ok(event),
                None => Throw::of_one(face),
            }
        } else {
            dice::throw(&self.rules, dice)?
        };
        Ok(self.make(Step::Throw(throw), self.rules.checked_outcome(throw)?))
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

    /// The action that `bot` takes here, after this many `throws` in the turn. Where holding is
    /// not legal, it is a roll and the bot is not called.
    ///
    /// `coin` is used only if the probability is neither 0 nor 1. Give it dice of its own, and a
    /// seed will give the same throws whichever bots play.
    ///
    /// ```
    /// use pig_engine::{BotFn, Game, Rules, SeededDice};
    ///
    /// let tiring = BotFn::new(5, |_, throws| f64::from(throws) / 5.0);
    /// let (mut dice, mut coin) = (SeededDice::new(1), SeededDice::new(2));
    /// let (mut game, mut throws) = (Game::new(Rules::CLASSIC), 0);
    /// while game.winner().is_none() {
    ///     let event = game.act(game.ask_bot(&tiring, throws, &mut coin)?, &mut dice)?;
    ///     throws = if event.turn_over { 0 } else { throws + 1 };
    /// }
    /// # Ok::<(), pig_engine::PlayError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bot was made for other rules or gives no probability, or the coin fails.
    pub fn ask_bot<B: Bot + ?Sized, D: DieSource + ?Sized>(
        &self,
        bot: &B,
        throws: u32,
        coin: &mut D,
    ) -> Result<Action, PlayError> {
        check_rules(bot, self.rules()).map_err(PlayError::OtherRules)?;
        if !self.can_hold() {
            return Ok(Action::Roll);
        }
        let answer = bot.hold_probability(self, throws.min(bot.counts_to()));
        let mut hold = probability(answer).ok_or(PlayError::BadProbability)?;
        // It holds if a uniform `u < hold`. Digits of `u` are drawn in pairs until that is decided.
        for _ in 0..COIN_DRAWS {
            if hold <= 0.0 || hold >= 1.0 {
                break;
            }
            let digits = dice::number_below(100, coin).map_err(StepError::from)?;
            hold = hold * 100.0 - f64::from(digits);
        }
        Ok(hold_if(hold >= 0.5))
    }

    /// Lets `strategy` play the rest of this turn, and hands over each event.
    ///
    /// ```
    /// use pig_engine::{Game, Heuristic, Rules, ScriptedDice};
    ///
    /// let mut game = Game::new(Rules::CLASSIC);
    /// game.play_turn(&Heuristic::HoldAt(10), &mut ScriptedDice::new([6, 3, 2]), drop)?;
    /// assert_eq!(game.scores(), [11, 0]);
    /// # Ok::<(), pig_engine::PlayError>(())
    /// ```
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
        self.winner().map_or(Ok(()), |_| Err(StepError::GameOver))?;
        self.play_counted(strategy, dice, &mut on_event, &mut { TURN_STEP_LIMIT })
    }

    /// Plays the rest of the turn in a game that is not over, and counts its steps off
    /// `steps_left`.
    #[inline(always)]
    fn play_counted<S: Strategy + ?Sized, D: DieSource + ?Sized>(
        &mut self,
        strategy: &S,
        dice: &mut D,
        on_event: &mut impl FnMut(Event),
        steps_left: &mut u32,
    ) -> Result<(), PlayError> {
        let allowed = TURN_STEP_LIMIT.min(*steps_left);
        let made = match strategy.fixed_threshold(self, Seal) {
            Some(total) => self.play_until(
                |at| at.turn().total() >= total && at.can_hold(),
                dice,
                on_event,
                allowed,
            ),
            None => self.play_until(|at| at.ask(strategy) == Action::Hold, dice, on_event, allowed),
        };
        made.map(|made| *steps_left -= made)
    }

    /// Rolls until the turn is over or `holds` says to hold, and returns the number of steps.
    #[inline(always)]
    fn play_until<D: DieSource + ?Sized>(
        &mut self,
        holds: impl Fn(&Self) -> bool,
        dice: &mut D,
        on_event: &mut impl FnMut(Event),
        allowed: u32,
    ) -> Result<u32, PlayError> {
        for made in 0..allowed {
            if holds(self) {
                on_event(self.hold()?);
                return Ok(made + 1);
            }
            let event = self.roll(dice)?;
            on_event(event);
            if event.turn_over {
                return Ok(made + 1);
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
        self.winner().map_or(Ok(()), |_| Err(StepError::GameOver))?;
        let mut steps_left = GAME_STEP_LIMIT;
        for _ in 0..self.rules().turn_limit() {
            self.play_counted(
                strategies[self.turn().seat()],
                dice,
                &mut on_event,
                &mut steps_left,
            )?;
            if let Some(winner) = self.winner() {
                return Ok(winner);
            }
        }
        Err(PlayError::Unfinished)
    }
}
