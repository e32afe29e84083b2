//! Letting bots play: one action, one turn or a whole game.

use crate::dice::{self, DieSource, ScriptedDice};
use crate::game::{Action, Event, Game, StepError};
use crate::rules::Rules;
use crate::strategy::{Bot, HoldRule, Strategy, check_rules, hold_if, probability};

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
    /// There are more or fewer bots than seats.
    #[error("expected one bot for each of {players} players, found {found}")]
    #[non_exhaustive]
    Seats {
        /// How many seats the rules have.
        players: usize,
        /// How many bots were given.
        found: usize,
    },
    /// A bot was made for these rules, not for those at hand.
    #[error("a bot is for other rules: `{0}`")]
    OtherRules(Rules),
    /// A bot's probability of holding was NaN, or outside 0 to 1.
    #[error("a bot's probability of holding is not a number from 0 to 1")]
    BadProbability,
    /// A limit on turns or on throws was reached.
    #[error("the game is unfinished: nobody won within the limits on turns and throws")]
    Unfinished,
}

impl Rules {
    /// After how many turns, of all seats together, a game between bots
    /// is given up: for each seat, 10,000 plus ten times the goal.
    pub fn turn_limit(&self) -> u32 {
        self.players() as u32 * (10_000 + 10 * self.goal().unwrap_or(0))
    }
}

impl Game {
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

    /// The action that `bot` takes here, after this many `throws` in the turn, which
    /// [`Record::ask_bot`](crate::Record::ask_bot) counts for you. Where holding is not legal, it is a
    /// roll and the bot is not called. `coin` is as for [`play_bots`](Self::play_bots).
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
        let throws = throws.min(bot.counts_to());
        Ok(hold_if(self.can_hold() && toss(bot.hold_probability(self, throws), coin)?))
    }

    /// Lets one bot for each seat play the rest of the game, hands over each event, and returns
    /// the seat of the winner. In mid-turn, it counts on from the
    /// [fewest throws](Self::fewest_throws).
    ///
    /// `coin` is tossed only for a probability that is neither 0 nor 1. It is apart from `dice`,
    /// so that a seed gives the same faces whoever plays.
    ///
    /// ```
    /// use pig_engine::{BotFn, Game, Heuristic::KeepPace, Rules, SeededDice};
    ///
    /// let tiring = BotFn::new(5, |_, throws| f64::from(throws) / 5.0);
    /// let (mut dice, mut coin) = (SeededDice::new(1), SeededDice::new(2));
    /// let mut game = Game::new(Rules::CLASSIC);
    /// let winner = game.play_bots(&[&tiring, &KeepPace], &mut dice, &mut coin, |event| {
    ///     println!("{event}");
    /// })?;
    /// assert!(game.scores()[winner] >= 100);
    /// # Ok::<(), pig_engine::PlayError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`play_bot_turn`](Self::play_bot_turn); also if the bots do not match the seats, or
    /// after [`Rules::turn_limit`] turns or 200 million steps. Calling again plays on.
    pub fn play_bots<D: DieSource + ?Sized, C: DieSource + ?Sized>(
        &mut self,
        bots: &[&dyn Bot],
        dice: &mut D,
        coin: &mut C,
        on_event: impl FnMut(Event),
    ) -> Result<usize, PlayError> {
        self.play_seats(bots, dice, coin, on_event)
    }

    /// Shorthand for [`play_bots`](Self::play_bots) between strategies, which need no coin.
    #[expect(clippy::missing_errors_doc)]
    pub fn play<D: DieSource + ?Sized>(
        &mut self,
        strategies: &[&dyn Strategy],
        dice: &mut D,
        on_event: impl FnMut(Event),
    ) -> Result<usize, PlayError> {
        self.play_seats(strategies, dice, &mut ScriptedDice::new([]), on_event)
    }

    /// Lets `bot` play the rest of this turn, as in [`play_bots`](Self::play_bots).
    ///
    /// ```
    /// use pig_engine::{Game, Heuristic::HoldAt, Rules, ScriptedDice, SeededDice};
    ///
    /// let (mut dice, mut coin) = (ScriptedDice::new([6, 3, 2]), SeededDice::new(1));
    /// let mut game = Game::new(Rules::CLASSIC);
    /// game.play_bot_turn(&HoldAt(10), &mut dice, &mut coin, drop)?;
    /// assert_eq!(game.scores(), [11, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, the bot was made for other rules or gives no probability, the dice or
    /// the coin fail, or after 1,000,000 throws.
    pub fn play_bot_turn<B: Bot + ?Sized, D: DieSource + ?Sized, C: DieSource + ?Sized>(
        &mut self,
        bot: &B,
        dice: &mut D,
        coin: &mut C,
        on_event: impl FnMut(Event),
    ) -> Result<(), PlayError> {
        self.check_playable(&[bot])?;
        self.play_turns(|_| bot, None, 1, dice, coin, on_event)
    }

    /// Shorthand for [`play_bot_turn`](Self::play_bot_turn) with a strategy, which needs no coin.
    #[expect(clippy::missing_errors_doc)]
    pub fn play_turn<S: Strategy + ?Sized, D: DieSource + ?Sized>(
        &mut self,
        strategy: &S,
        dice: &mut D,
        on_event: impl FnMut(Event),
    ) -> Result<(), PlayError> {
        self.play_bot_turn(strategy, dice, &mut ScriptedDice::new([]), on_event)
    }

    fn play_seats<B: Bot + ?Sized>(
        &mut self,
        bots: &[&B],
        dice: &mut (impl DieSource + ?Sized),
        coin: &mut (impl DieSource + ?Sized),
        on_event: impl FnMut(Event),
    ) -> Result<usize, PlayError> {
        let players = self.rules().players();
        if bots.len() != players {
            return Err(PlayError::Seats { players, found: bots.len() });
        }
        self.check_playable(bots)?;
        self.play_turns(|seat| bots[seat], None, self.rules.turn_limit(), dice, coin, on_event)?;
        self.winner().ok_or(PlayError::Unfinished)
    }

    pub(crate) fn check_playable<B: Bot + ?Sized>(&self, bots: &[&B]) -> Result<(), PlayError> {
        for &bot in bots {
            check_rules(bot, self.rules()).map_err(PlayError::OtherRules)?;
        }
        self.winner().map_or(Ok(()), |_| Err(StepError::GameOver.into()))
    }

    /// The one loop of play. It stops at the end of the game or after this many `turns`.
    /// `known_throws` are those that the present turn has had.
    #[inline(always)]
    pub(crate) fn play_turns<'b, B: Bot + ?Sized + 'b>(
        &mut self,
        bot_of_seat: impl Fn(usize) -> &'b B,
        known_throws: Option<u32>,
        turns: u32,
        dice: &mut (impl DieSource + ?Sized),
        coin: &mut (impl DieSource + ?Sized),
        mut on_event: impl FnMut(Event),
    ) -> Result<(), PlayError> {
        let mut earlier_throws = self.throws_for(bot_of_seat(self.turn().seat()), known_throws);
        let mut steps_left = GAME_STEP_LIMIT;
        for _ in 0..turns {
            if self.winner().is_some() {
                break;
            }
            let (bot, allowed) = (bot_of_seat(self.turn().seat()), TURN_STEP_LIMIT.min(steps_left));
            steps_left -= match bot.__bot_insight().hold_rule(self) {
                Some(HoldRule::Threshold(total)) => {
                    let holds = |at: &Self, _| Ok(at.turn().total() >= total && at.can_hold());
                    self.play_until(holds, dice, &mut on_event, allowed)
                }
                Some(HoldRule::Between { .. }) | None => {
                    let counts_to = bot.counts_to();
                    let holds = |at: &Self, throws: u32| {
                        let throws = counts_to.min(earlier_throws + throws);
                        Ok(at.can_hold() && toss(bot.hold_probability(at, throws), coin)?)
                    };
                    self.play_until(holds, dice, &mut on_event, allowed)
                }
            }?;
            earlier_throws = 0;
        }
        Ok(())
    }

    /// The count that `bot` is told here: the one that is known, or else the fewest.
    #[inline]
    pub(crate) fn throws_for<B: Bot + ?Sized>(&self, bot: &B, known: Option<u32>) -> u32 {
        let counts_to = if self.turn().total() == 0 { 0 } else { bot.counts_to() };
        if counts_to == 0 {
            0
        } else {
            counts_to.min(known.unwrap_or_else(|| self.fewest_throws()))
        }
    }

    /// Rolls until the turn is over or `holds` says to hold, and returns the number of steps.
    /// `holds` is given the throws made in this call.
    #[inline(always)]
    fn play_until<D: DieSource + ?Sized>(
        &mut self,
        mut holds: impl FnMut(&Self, u32) -> Result<bool, PlayError>,
        dice: &mut D,
        on_event: &mut impl FnMut(Event),
        allowed: u32,
    ) -> Result<u32, PlayError> {
        for made in 0..allowed {
            if holds(self, made)? {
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
}

/// Whether a bot that gave this answer holds: it does if a uniform `u < answer`. Digits of `u` are
/// drawn in pairs until that is decided.
#[inline(always)]
fn toss<D: DieSource + ?Sized>(answer: f64, coin: &mut D) -> Result<bool, PlayError> {
    if answer == 0.0 {
        return Ok(false);
    }
    let mut hold = probability(answer).ok_or(PlayError::BadProbability)?;
    for _ in 0..COIN_DRAWS {
        if hold <= 0.0 || hold >= 1.0 {
            break;
        }
        let digits = dice::number_below(100, coin).map_err(StepError::from)?;
        hold = hold * 100.0 - f64::from(digits);
    }
    Ok(hold >= 0.5)
}
