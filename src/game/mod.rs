//! The state machine that plays every variant.

mod position;
mod step;
mod text;

pub use position::PositionError;
pub use step::{Action, DieError, Event, Step, StepError};

use crate::rules::{Effect, MAX_PLAYERS, Rules, Win};

/// Whose turn it is, and the points at stake.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    seat: usize,
    total: u32,
}

impl Turn {
    /// A turn for [`Game::at`], which checks it.
    pub const fn new(seat: usize, total: u32) -> Self {
        Self { seat, total }
    }

    /// The seat of the mover, from 0.
    #[inline]
    pub const fn seat(self) -> usize {
        self.seat
    }

    /// The turn total: what holding would bank.
    #[inline]
    pub const fn total(self) -> u32 {
        self.total
    }
}

/// A position under some rules: the scores, the turn and the winner.
///
/// It holds no history and no randomness, so a copy is an undo. It moves on by
/// [`act`](Self::act), which rolls dice, or by [`apply`](Self::apply), which is
/// told what they show. Scores and totals saturate at `u32::MAX`. It has a
/// one-line [text form](crate::guide::formats#games), in which seats count from 1
/// and not, as everywhere in code, from 0.
///
/// ```
/// use pig_engine::{Action, Game, Rules, ScriptedDice};
///
/// let mut game = Game::new(Rules::CLASSIC);
/// let mut dice = ScriptedDice::new([5, 4]);
/// for action in [Action::Roll, Action::Roll, Action::Hold] {
///     game.act(action, &mut dice)?;
/// }
/// assert_eq!(game.to_string(), "classic scores=9,0 seat=2 total=0");
/// # Ok::<(), pig_engine::StepError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Rules,
    /// Seats that the rules do not have stay at 0.
    scores: [u32; MAX_PLAYERS],
    turn: Turn,
    over: bool,
}

impl Game {
    /// A game about to start, with seat 0 to move. For another first seat or a
    /// later position, see [`at`](Self::at).
    #[inline]
    pub const fn new(rules: Rules) -> Self {
        Self { rules, scores: [0; MAX_PLAYERS], turn: Turn::new(0, 0), over: false }
    }

    /// The rules that it is played by.
    #[inline]
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The banked score of each seat.
    #[inline]
    pub fn scores(&self) -> &[u32] {
        &self.scores[..self.rules.players()]
    }

    /// The turn being played. Once the game is over it names the winner, with
    /// nothing at stake.
    #[inline]
    pub const fn turn(&self) -> Turn {
        self.turn
    }

    /// The seat of the winner, once the game is over.
    #[inline]
    pub const fn winner(&self) -> Option<usize> {
        if self.over { Some(self.turn.seat) } else { None }
    }

    /// The mover's banked score.
    #[inline]
    pub const fn own_score(&self) -> u32 {
        self.scores[self.turn.seat]
    }

    /// The best score of the other seats, or 0 when playing alone.
    #[inline]
    pub fn rival_score(&self) -> u32 {
        let others = self.scores().iter().enumerate();
        others.fold(0, |best, (seat, &score)| {
            best.max(if seat == self.turn.seat { 0 } else { score })
        })
    }

    /// The lowest turn total with which the mover wins in this turn. The starter
    /// of a duel has none.
    #[inline]
    pub fn winning_total(&self) -> Option<u32> {
        match self.rules.goal() {
            Some(goal) => Some(goal.saturating_sub(self.own_score())),
            None if self.is_chasing() => self.rival_score().checked_add(1),
            None => None,
        }
    }

    /// What the mover may do: roll at the start of a turn, then roll or hold,
    /// and nothing once the game is over.
    #[inline]
    pub const fn actions(&self) -> &'static [Action] {
        match (self.over, self.can_hold()) {
            (true, _) => &[],
            (false, false) => &[Action::Roll],
            (false, true) => &[Action::Roll, Action::Hold],
        }
    }

    /// Whether holding is legal, so that the mover has a choice.
    #[inline]
    pub const fn can_hold(&self) -> bool {
        self.turn.total > 0
    }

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
    /// If the game is over, there is nothing to hold, or the throw does not fit
    /// the rules. The game is then unchanged.
    #[inline]
    pub fn apply(&mut self, step: Step) -> Result<Event, StepError> {
        let effect = self.effect_of(step)?;
        let Turn { seat, total } = self.turn;
        let old_score = self.own_score();
        let turn_over = self.resolve(effect);
        let score = self.scores[seat];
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
            total: self.turn.total,
            turn_over,
            winner: self.winner(),
        })
    }

    #[inline]
    fn effect_of(&self, step: Step) -> Result<Effect, StepError> {
        if self.over {
            return Err(StepError::GameOver);
        }
        match step {
            Step::Throw(throw) => {
                self.rules.check(throw)?;
                Ok(self.rules.effect(throw))
            }
            Step::Hold if !self.can_hold() => Err(StepError::NothingToHold),
            Step::Hold => Ok(Effect::Bank),
            Step::Pass if self.rules.win() == Win::Duel => Ok(Effect::Lose),
            Step::Pass => Ok(Effect::Bust),
        }
    }

    /// The transition itself, for a game that is not over. Says whether the turn ended.
    #[inline]
    pub(crate) fn resolve(&mut self, effect: Effect) -> bool {
        let Effect::Score(points) = effect else {
            self.end_turn(effect);
            return true;
        };
        self.turn.total = self.turn.total.saturating_add(points);
        let won = self.closing_total().is_some_and(|closing| self.turn.total >= closing);
        if won {
            self.end_turn(Effect::Bank);
        }
        won
    }

    #[inline]
    pub(crate) fn end_turn(&mut self, effect: Effect) {
        let Turn { seat, total } = self.turn;
        let kept = if effect == Effect::Wipe { 0 } else { self.own_score() };
        let banked = if effect == Effect::Bank { total } else { 0 };
        let score = kept.saturating_add(banked);
        let (won, lost) = match self.rules.goal() {
            Some(goal) => (score >= goal, effect == Effect::Lose),
            None if self.is_chasing() => (score > self.rival_score(), score <= self.rival_score()),
            None => (false, effect == Effect::Lose),
        };
        // Only games of two can be lost, so the next seat is then the winner.
        let next = if seat + 1 == self.rules.players() { 0 } else { seat + 1 };
        self.scores[seat] = score;
        self.turn = Turn::new(if won { seat } else { next }, 0);
        self.over = won || lost;
    }

    /// The turn total that wins without a hold, under rules that have one.
    #[inline]
    pub(crate) fn closing_total(&self) -> Option<u32> {
        match self.rules.win() {
            Win::Hold => None,
            Win::Reach | Win::Duel => self.winning_total(),
        }
    }

    /// Whether this is the second turn of a duel. A starter who is still in the
    /// game has banked something, so the scores tell.
    #[inline]
    pub(crate) fn is_chasing(&self) -> bool {
        self.rules.win() == Win::Duel && self.rival_score() > 0
    }

    /// Moves to another point of the same turn, unchecked.
    #[inline]
    pub(crate) fn set_total(&mut self, total: u32) {
        self.turn.total = total;
    }
}
