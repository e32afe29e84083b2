//! What a step does: when a hold is legal, how a turn ends, who moves next and who wins.

use super::{Event, Game, Step, StepError};
use crate::rules::{Effect, Outcome, Phase, Win};

/// Where the end of a turn leaves the game. No score but the mover's changes.
#[derive(Clone, Copy)]
pub(crate) struct TurnEnd {
    pub score: u32,
    pub winner: Option<usize>,
}

impl Game {
    /// Makes one step and says what it did.
    ///
    /// ```
    /// use pig_engine::{Effect, Game, Rules, Step, Throw};
    ///
    /// let mut game = Game::new(Rules::TWO_DICE);
    /// game.apply(Step::Throw(Throw::new(&[6, 3])?))?;
    /// let event = game.apply("4+1".parse()?)?;
    /// assert_eq!((event.effect, event.lost), (Effect::Bust, 9));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, a hold is not legal, or the throw does not fit the
    /// rules. The game is then unchanged.
    #[inline]
    pub fn apply(&mut self, step: Step) -> Result<Event, StepError> {
        let outcome = self.outcome_of(step)?;
        let (seat, total, old_score) = (usize::from(self.seat), self.total, self.own_score());
        let turn_over = self.resolve(outcome);
        let (effect, score) = (outcome.effect, self.scores[seat]);
        let lost = match effect {
            Effect::Score(_) | Effect::Bank => 0,
            Effect::Bust | Effect::Wipe | Effect::Lose => total.saturating_add(old_score - score),
        };
        Ok(Event {
            seat,
            step,
            effect,
            banked: score.saturating_sub(old_score),
            lost,
            score,
            total: self.total,
            turn_over,
            winner: self.winner(),
            forced_roll: self.turn().forced_roll(),
        })
    }

    #[inline]
    fn outcome_of(&self, step: Step) -> Result<Outcome, StepError> {
        if self.over {
            return Err(StepError::GameOver);
        }
        match step {
            Step::Throw(throw) => {
                self.rules.check(throw)?;
                Ok(self.rules.outcome(throw))
            }
            Step::Hold => self.refusal_to_hold().map_or(Ok(Effect::Bank.into()), Err),
            Step::Pass => Ok(match self.rules.win() {
                Win::Hold | Win::Reach | Win::Round => Effect::Bust.into(),
                Win::Duel => Effect::Lose.into(),
            }),
        }
    }

    /// Why the mover may not hold, if they may not.
    #[inline]
    pub(super) const fn refusal_to_hold(&self) -> Option<StepError> {
        if self.total == 0 {
            Some(StepError::NothingToHold)
        } else if self.turn().forced_roll() {
            Some(StepError::ForcedRoll)
        } else if self.rules.open > 0
            && self.own_score().saturating_add(self.total) < self.rules.open()
        {
            Some(StepError::NotOpen { minimum: self.rules.open() })
        } else {
            None
        }
    }

    /// Applies an outcome to a game that is not over, and says whether the turn ended.
    #[inline]
    pub(crate) fn resolve(&mut self, outcome: Outcome) -> bool {
        let Effect::Score(points) = outcome.effect else {
            self.end_turn(outcome.effect);
            return true;
        };
        self.set_turn(self.total.saturating_add(points), outcome.phase);
        let wins = self.wins_at_once();
        if wins {
            self.end_turn(Effect::Bank);
        }
        wins
    }

    /// Whether the turn total wins without a hold.
    #[inline]
    pub(crate) fn wins_at_once(&self) -> bool {
        self.automatic_total().is_some_and(|winning| self.total >= winning)
    }

    /// The turn total that wins without a hold, under rules that have one.
    #[inline]
    pub(crate) fn automatic_total(&self) -> Option<u32> {
        match self.rules.win() {
            Win::Hold | Win::Round => None,
            Win::Reach | Win::Duel => self.winning_total(),
        }
    }

    /// What would come of ending the turn now, with this effect.
    #[inline]
    pub(crate) fn turn_end(&self, effect: Effect) -> TurnEnd {
        let score = match effect {
            Effect::Score(_) | Effect::Bank => self.own_score().saturating_add(self.total),
            Effect::Bust | Effect::Lose => self.own_score(),
            Effect::Wipe => 0,
        };
        let (mover, next) = (usize::from(self.seat), self.next_seat());
        let winner = match self.rules.win() {
            // Only games of two can be lost, so the next seat is the only other one.
            _ if effect == Effect::Lose => Some(next),
            Win::Hold | Win::Reach => self.rules.reaches_goal(score).then_some(mover),
            Win::Duel if !self.is_last_round() => None,
            Win::Duel => Some(if score > self.rival_score() { mover } else { next }),
            Win::Round if !self.is_last_seat() => None,
            Win::Round => {
                let (leader, best) = self.leader();
                let winner = if score > best { mover } else { leader };
                self.rules.reaches_goal(score.max(best)).then_some(winner)
            }
        };
        TurnEnd { score, winner }
    }

    #[inline]
    pub(crate) fn end_turn(&mut self, effect: Effect) {
        let TurnEnd { score, winner } = self.turn_end(effect);
        self.scores[usize::from(self.seat)] = score;
        self.seat = winner.unwrap_or(self.next_seat()) as u8;
        self.over = winner.is_some();
        self.set_turn(0, Phase::Free);
    }

    #[inline]
    fn next_seat(&self) -> usize {
        if self.is_last_seat() { 0 } else { usize::from(self.seat) + 1 }
    }

    /// Moves to another point of the same turn, unchecked.
    #[inline]
    pub(crate) fn set_turn(&mut self, total: u32, phase: Phase) {
        (self.total, self.phase) = (total, phase);
    }

    /// The position in which this turn started.
    #[inline]
    pub(crate) fn turn_start(&self) -> Self {
        Self { total: 0, phase: Phase::Free, ..*self }
    }
}
