//! How one turn can end, and where each end leads.

use alloc::vec::Vec;

use super::position::check_in_play;
use crate::analysis::model::{AnalysisError, Budget, Model, Result, TurnOutcome};
use crate::analysis::turn::{Follower, MidTurn};
use crate::game::Game;
use crate::rules::Effect;
use crate::strategy::{Bot, ByRef, check_rules};

impl Game {
    /// Shorthand for [`turn_outcomes_after`](Self::turn_outcomes_after) the [fewest throws](Self::fewest_throws).
    #[expect(clippy::missing_errors_doc)]
    pub fn turn_outcomes<B: Bot + ?Sized>(&self, bot: &B) -> Result<Vec<TurnOutcome>> {
        self.turn_outcomes_after(bot, self.throws_for(bot, None))
    }

    /// Every way in which a [`Bot`] can end this turn, which has had this many
    /// `throws`: first by a bust, a wipe or a loss, then by banking, in rising order. Any number of
    /// players will do. Needs the feature `alloc`.
    ///
    /// A turn that goes on past the goal is followed while its chance is above 1e-40.
    ///
    /// ```
    /// use pig_engine::{Game, Heuristic, Rules};
    ///
    /// let outcomes = Game::new(Rules::CLASSIC).turn_outcomes_after(&Heuristic::HoldAt(20), 0)?;
    /// let mean: f64 = outcomes.iter().map(|end| f64::from(end.banked) * end.chance).sum();
    /// assert_eq!(format!("{mean:.4}"), "8.1418");
    /// # Ok::<(), pig_engine::AnalysisError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, the bot was made for other rules, is found not to be pure or
    /// gives no probability, or the turn may run past four million points.
    pub fn turn_outcomes_after<B: Bot + ?Sized>(
        &self,
        bot: &B,
        throws: u32,
    ) -> Result<Vec<TurnOutcome>> {
        check_in_play(&self.rules, self)?;
        check_rules(bot, self.rules()).map_err(AnalysisError::OtherRules)?;
        let (model, budget, bot) = (Model::of(self.rules())?, Budget::default(), ByRef(bot));
        let follower = Follower::new(&model, &bot, &budget);
        let mut follower = follower.resuming(MidTurn { throws: Some(throws), rolls: false });
        Ok(follower.follow(self)?.outcomes().to_vec())
    }

    /// The position once this turn has ended in one of its [outcomes](Self::turn_outcomes). What the
    /// outcome banks takes the place of the turn total, and its chance is ignored. Needs the feature `alloc`.
    ///
    /// ```
    /// use pig_engine::{Game, Heuristic};
    ///
    /// let game: Game = "classic scores=41,49 seat=1 total=19".parse()?;
    /// let outcomes = game.turn_outcomes(&Heuristic::HoldAt(20))?;
    /// assert_eq!(game.after_turn(outcomes[0])?.to_string(), "classic scores=41,49 seat=2 total=0");
    /// assert_eq!(game.after_turn(outcomes[1])?.scores(), [62, 49]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or the outcome is a wipe or a loss that these rules do not have. It is not
    /// checked whether the dice can make the points.
    pub fn after_turn(&self, outcome: TurnOutcome) -> Result<Self> {
        check_in_play(&self.rules, self)?;
        let is_possible = match outcome.effect {
            Effect::Bank | Effect::Bust => true,
            Effect::Wipe => self.rules.has_wipe(),
            Effect::Lose => self.rules.has_losing_throw(),
            Effect::Score(_) => false,
        };
        let next = is_possible.then(|| self.ended(outcome.effect, outcome.banked));
        next.ok_or(AnalysisError::ImpossibleOutcome)
    }
}
