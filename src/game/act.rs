//! Taking an action, with dice for its throw.

use super::{Action, Event, Game, StepError};
use crate::dice::{self, DieSource};
use crate::rules::Throw;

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
    pub(crate) fn roll<D: DieSource + ?Sized>(&mut self, dice: &mut D) -> Result<Event, StepError> {
        let throw = if let sides @ 1.. = self.rules.lookup.single_die {
            let face = dice.roll(sides)?;
            match self.apply_common_face(face) {
                Some(event) => return Ok(event),
                None => Throw::of_one(face),
            }
        } else {
            dice::throw(&self.rules, dice)?
        };
        self.throw(throw)
    }
}
