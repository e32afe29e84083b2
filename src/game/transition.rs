//! What a step does: when a hold is legal, how a turn ends, and who moves next.

use super::phase::Transition;
use super::{Event, Game, Phase, Seat, Status, Step, StepError};
use crate::rules::{Effect, Throw, Win};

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
    /// If the game is over, a hold or a resignation is not legal, or the throw does not fit the
    /// rules. The game is then unchanged.
    #[inline]
    pub fn apply(&mut self, step: Step) -> Result<Event, StepError> {
        if self.is_over() {
            return Err(StepError::GameOver);
        }
        match step {
            Step::Throw(throw) => self.throw(throw),
            Step::Hold => self.hold(),
            Step::Pass => Ok(match self.rules.win() {
                Win::Hold | Win::Reach | Win::Round | Win::LastTurn | Win::FixedRounds => {
                    self.make(step, Effect::Bust.into())
                }
                Win::Duel => self.make(step, Effect::Lose.into()),
            }),
            Step::Resign(seat) => self.resign(seat),
        }
    }

    /// A resignation in a game that is not over.
    fn resign(&mut self, seat: u8) -> Result<Event, StepError> {
        match self.rules.players() {
            1 => return Err(StepError::NobodyToResignTo),
            3.. => return Err(StepError::TooManyToResign),
            _ if seat > 1 => return Err(StepError::NoSuchSeat),
            _ => {}
        }
        if seat != self.seat as u8 {
            // Out of turn, the points at stake are not the resigner's to lose.
            *self = Self { seat: Seat::ALL[usize::from(seat)], ..self.turn_start() };
        }
        Ok(self.make(Step::Resign(seat), Effect::Lose.into()))
    }

    /// A throw in a game that is not over.
    #[inline(always)]
    pub(crate) fn throw(&mut self, throw: Throw) -> Result<Event, StepError> {
        let transition = match self.rules.common_effect(throw) {
            Some(effect) => effect.into(),
            None => self.rules.check(throw).map(|()| self.phase().after(throw, &self.rules))?,
        };
        Ok(self.make(Step::Throw(throw), transition))
    }

    /// As `apply`, for one die in a game that is not over. The common outcomes are each
    /// inlined as a constant, so that a caller's loop keeps only what it needs of them.
    #[inline(always)]
    pub(super) fn apply_common_face(&mut self, face: u8) -> Option<Event> {
        let step = Step::Throw(Throw::of_one(face));
        if self.rules.lookup.scores_sum(face.into()) {
            Some(self.make(step, Effect::Score(face.into()).into()))
        } else if self.rules.lookup.busts(face.into()) {
            Some(self.make(step, Effect::Bust.into()))
        } else {
            None
        }
    }

    /// A hold in a game that is not over.
    #[inline(always)]
    pub(crate) fn hold(&mut self) -> Result<Event, StepError> {
        match self.refusal_to_hold() {
            Some(refusal) => Err(refusal),
            None => Ok(self.make(Step::Hold, Effect::Bank.into())),
        }
    }

    /// Makes a step that is known to be legal.
    #[inline(always)]
    fn make(&mut self, step: Step, transition: Transition) -> Event {
        let (seat, total, old_score) = (self.seat as usize, self.total, self.own_score());
        let turn_over = self.resolve(transition);
        let (effect, score) = (transition.effect, self.scores[seat]);
        let lost = match effect {
            Effect::Score(_) | Effect::Bank => 0,
            Effect::Bust | Effect::Wipe | Effect::Lose => {
                total.saturating_add(old_score.saturating_sub(score))
            }
        };
        Event {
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
            saved: transition.saved,
        }
    }

    /// Why the mover may not hold, if they may not.
    #[inline(always)]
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

    /// Moves on a game that is not over, and says whether the turn ended.
    #[inline(always)]
    fn resolve(&mut self, Transition { effect, consolation, phase, .. }: Transition) -> bool {
        let Effect::Score(points) = effect else {
            self.end_turn_banking(effect, consolation.into());
            return true;
        };
        self.set_turn(self.total.saturating_add(points), phase);
        let wins = self.wins_at_once();
        if wins {
            self.end_turn(Effect::Bank);
        }
        wins
    }

    /// Whether the turn total wins without a hold.
    #[inline(always)]
    pub(crate) fn wins_at_once(&self) -> bool {
        self.automatic_total().is_some_and(|winning| self.total >= winning)
    }

    /// The turn total that wins without a hold, under rules that have one.
    #[inline(always)]
    pub(crate) fn automatic_total(&self) -> Option<u32> {
        match self.rules.win() {
            Win::Hold | Win::Round | Win::LastTurn | Win::FixedRounds => None,
            Win::Reach | Win::Duel => self.winning_total(),
        }
    }

    /// Ends the turn with this effect. No score but the mover's changes.
    #[inline(always)]
    pub(crate) fn end_turn(&mut self, effect: Effect) {
        self.scores[self.seat as usize] = match effect {
            Effect::Score(_) | Effect::Bank => self.own_score().saturating_add(self.total),
            Effect::Bust | Effect::Lose => self.own_score(),
            Effect::Wipe => 0,
        };
        if effect == Effect::Lose {
            // Only games of two can be lost, so the next seat is the only other one.
            *self = Self { seat: Seat::ALL[self.next_seat()], ..self.turn_start() }.after_forfeit();
            return;
        }
        match self.winner_after_turn() {
            Some(winner) => self.finish(winner),
            None if self.rules.win() == Win::FixedRounds && self.is_last_seat() => {
                self.start_round();
            }
            None => self.seat = Seat::ALL[self.next_seat()],
        }
        self.set_turn(0, Phase::PLAIN);
    }

    #[cold]
    #[inline]
    fn start_round(&mut self) {
        (self.seat, self.earlier_rounds) = (Seat::S0, self.earlier_rounds + 1);
    }

    /// As `end_turn`, but any `points` above 0 are banked in place of the turn total.
    #[inline(always)]
    pub(super) fn end_turn_banking(&mut self, mut effect: Effect, points: u32) {
        if points > 0 {
            (effect, self.total) = (Effect::Bank, points);
        }
        self.end_turn(effect);
    }

    #[cold]
    #[inline]
    fn finish(&mut self, winner: usize) {
        (self.seat, self.status) = (Seat::ALL[winner], Status::Won);
    }

    #[inline]
    pub(crate) fn is_last_seat(&self) -> bool {
        self.seat as usize + 1 == self.rules.players()
    }

    #[inline(always)]
    pub(super) fn next_seat(&self) -> usize {
        if self.is_last_seat() { 0 } else { self.seat as usize + 1 }
    }

    /// Moves to another point of the same turn, unchecked.
    #[inline(always)]
    pub(crate) fn set_turn(&mut self, total: u32, phase: Phase) {
        (self.total, self.phase) = (total, phase);
    }

    /// The position in which this turn started.
    #[inline(always)]
    pub(crate) fn turn_start(&self) -> Self {
        Self { total: 0, phase: Phase::PLAIN, ..*self }
    }
}
