//! Starting a record, adding steps to it and taking them back.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::{Record, RecordError, write};
use crate::dice::{DieSource, ScriptedDice};
use crate::game::{Action, Event, Game, Step, Turn};
use crate::rules::{MAX_PLAYERS, Rules};
use crate::strategy::{Bot, Strategy};

/// An undo replays at most this many steps.
const CHECKPOINT_STEPS: usize = 128;

impl Record {
    /// The longest text of a record: 16 MiB. Read one byte more than this from a
    /// file, and a longer one is refused without being read whole.
    pub const MAX_BYTES: usize = 16 << 20;

    /// A record without names or steps, in which seat `first` starts.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let record = Record::new(Rules::CLASSIC, 1)?.with_names(["Ana", "Bo"])?;
    /// assert_eq!(record.names()[record.game().turn().seat()], "Bo");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rules have no such seat. Under [`Win::Round`](crate::Win::Round) and in fixed rounds,
    /// only seat 0 may start, since the seats before any other would get a turn less.
    pub fn new(rules: Rules, first: usize) -> Result<Self, RecordError> {
        let record = Self::at(rules, &[0; MAX_PLAYERS][..rules.players()], first)?;
        if record.game.skips_seats() { Err(RecordError::UnfairStart) } else { Ok(record) }
    }

    /// The same, but starting from these scores, as with a handicap. Any seat may be first.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let handicap = Record::at(Rules::CLASSIC, &[0, 4], 0)?;
    /// assert_eq!(handicap.game().scores(), [0, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Game::at`].
    pub fn at(rules: Rules, scores: &[u32], first: usize) -> Result<Self, RecordError> {
        Self::starting(Game::at(rules, scores, Turn::new(first, 0))?)
    }

    /// The same, but from the start of any turn, such as one in a later round.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let record = Record::starting("rounds=5 scores=21,8 seat=2 total=0 round=3".parse()?)?;
    /// assert!(record.to_string().ends_with("scores: 21,8\nround: 3\nfirst: 2\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is in mid-turn, or is over.
    pub fn starting(game: Game) -> Result<Self, RecordError> {
        if game.winner().is_some() || game.turn().total() > 0 {
            return Err(RecordError::NotAtStartOfTurn);
        }
        Self::without_steps(game)
    }

    /// `game` must be at the start of a turn, or have been ended by a leaver.
    pub(super) fn without_steps(game: Game) -> Result<Self, RecordError> {
        let (names, steps, lines, notes) = Default::default();
        Self { names, steps, lines, notes, checkpoints: vec![(game, 0)], game, throws: 0, bytes: 0 }
            .measured()
    }

    /// The same record with these names: one for each seat, or none.
    ///
    /// # Errors
    ///
    /// If there is another number of names, or the text would become too long.
    pub fn with_names(
        self,
        names: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Self, RecordError> {
        let players = self.game.rules().players();
        let names: Vec<String> =
            names.into_iter().take(players + 1).map(|name| name.as_ref().into()).collect();
        if !names.is_empty() && names.len() != players {
            return Err(RecordError::Names { players });
        }
        Self { names, ..self }.measured()
    }

    /// The position after the last step.
    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Takes an action as [`Game::act`] does, and records its step.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let mut record = Record::new(Rules::CLASSIC, 0)?;
    /// let event = record.act(Action::Roll, &mut SeededDice::new(42))?;
    /// assert_eq!(record.steps(), [event.step]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`apply`](Self::apply), or if the dice fail.
    pub fn act<D: DieSource + ?Sized>(
        &mut self,
        action: Action,
        dice: &mut D,
    ) -> Result<Event, RecordError> {
        let mut trial = self.game;
        self.apply(trial.act(action, dice)?.step)
    }

    /// Makes a step as [`Game::apply`] does, and records it.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let mut record = Record::new(Rules::TWO_DICE, 0)?;
    /// record.apply("3+4".parse()?)?; // What real dice showed.
    /// assert_eq!(record.apply(Step::Hold)?.score, 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game refuses it, or the text would become too long. The record is
    /// then unchanged.
    pub fn apply(&mut self, step: Step) -> Result<Event, RecordError> {
        let mut game = self.game;
        let event = game.apply(step)?;
        self.grow(write::length(step) + 1)?;
        (self.game, self.throws) = (game, if event.turn_over { 0 } else { self.throws + 1 });
        self.steps.push(step);
        if self.steps.len() % CHECKPOINT_STEPS == 0 {
            self.checkpoints.push((game, self.throws));
        }
        Ok(event)
    }

    /// The next action of `bot`, which is told the true count of [`throws`](Self::throws). This is
    /// for a front end that shows one throw at a time. `coin` is as for [`Game::play_bots`].
    ///
    /// ```
    /// use pig_engine::{Action, BotName, Record, Rules, SeededDice};
    ///
    /// let bot = BotName::Rolls(3).resolve(Rules::CLASSIC)?;
    /// let record: Record = "2 2 2".parse()?;
    /// assert_eq!(record.ask_bot(&bot, &mut SeededDice::new(1))?, Action::Hold);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Game::ask_bot`].
    pub fn ask_bot<B: Bot + ?Sized, C: DieSource + ?Sized>(
        &self,
        bot: &B,
        coin: &mut C,
    ) -> Result<Action, RecordError> {
        self.game.ask_bot(bot, self.throws, coin).map_err(RecordError::of_play)
    }

    /// Lets `bot` play the rest of this turn as [`Game::play_bot_turn`] does, but with the true
    /// count of [`throws`](Self::throws). It records each step before it hands over the event.
    ///
    /// ```
    /// # use pig_engine::*;
    /// let mut record = Record::new(Rules::CLASSIC, 0)?;
    /// let (mut dice, mut coin) = (SeededDice::new(42), SeededDice::new(1));
    /// record.play_bot_turn(&Heuristic::HoldAt(7), &mut dice, &mut coin, drop)?;
    /// assert!(record.to_string().ends_with("\n5 2 hold\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Game::play_bot_turn`], or if the text would become too long. The record
    /// then ends with the last event that was handed over.
    pub fn play_bot_turn<B: Bot + ?Sized, D: DieSource + ?Sized, C: DieSource + ?Sized>(
        &mut self,
        bot: &B,
        dice: &mut D,
        coin: &mut C,
        mut on_event: impl FnMut(Event),
    ) -> Result<(), RecordError> {
        let (mut trial, mut recorded) = (self.game, Ok(()));
        let played = trial.check_playable(&[bot]).and_then(|()| {
            trial.play_turns(
                |_| bot,
                Some(self.throws),
                1,
                dice,
                coin,
                |event| {
                    if recorded.is_ok() {
                        recorded = self.apply(event.step).map(&mut on_event);
                    }
                },
            )
        });
        recorded.and(played.map_err(RecordError::of_play))
    }

    /// Shorthand for [`play_bot_turn`](Self::play_bot_turn) with a strategy, which needs no coin.
    #[expect(clippy::missing_errors_doc)]
    pub fn play_turn<S: Strategy + ?Sized, D: DieSource + ?Sized>(
        &mut self,
        strategy: &S,
        dice: &mut D,
        on_event: impl FnMut(Event),
    ) -> Result<(), RecordError> {
        self.play_bot_turn(strategy, dice, &mut ScriptedDice::new([]), on_event)
    }

    /// Takes back the last step, if there is one.
    ///
    /// ```
    /// let mut record: pig_engine::Record = "5 4 1".parse()?;
    /// record.undo();
    /// assert_eq!(record.game().turn().total(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> Option<Step> {
        let undone = self.steps.pop()?;
        self.bytes -= write::length(undone) + 1;
        self.lines.truncate(self.steps.len());
        let checkpoint = self.steps.len() / CHECKPOINT_STEPS;
        self.checkpoints.truncate(checkpoint + 1);
        (self.game, self.throws) = self.checkpoints[checkpoint];
        for &step in &self.steps[checkpoint * CHECKPOINT_STEPS..] {
            self.throws = if self.game.apply(step).ok()?.turn_over { 0 } else { self.throws + 1 };
        }
        Some(undone)
    }

    /// A record of the table [without](Game::without) this seat, with the others' names. It starts
    /// where the present turn did, and has that turn's steps unless the mover leaves. Keep this
    /// record too if you want the earlier turns. The present turn then stands in both, so review it in only one.
    ///
    /// ```
    /// let record: pig_engine::Record = "rules: players=3 \n 5 hold, 6 hold, 4 2".parse()?;
    /// let smaller = record.without(0)?;
    /// assert!(smaller.to_string().ends_with("scores: 6,0\nfirst: 2\n4 2\n"));
    /// # Ok::<(), pig_engine::RecordError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Game::without`].
    pub fn without(&self, seat: usize) -> Result<Self, RecordError> {
        let others = self.names.iter().enumerate().filter(|&(own, _)| own != seat);
        let start = self.game.turn_start().without(seat)?;
        let mut record = Self::without_steps(start)?.with_names(others.map(|(_, name)| name))?;
        if seat != self.game.turn().seat() {
            for &step in &self.steps[self.steps.len() - self.throws as usize..] {
                record.apply(step)?;
            }
        }
        Ok(record)
    }

    /// Each step in order: the position before it, and what it did.
    ///
    /// ```
    /// let record: pig_engine::Record = "5 4 1, 6 hold".parse()?;
    /// let lost: u32 = record.replay().map(|(_, event)| event.lost).sum();
    /// assert_eq!(lost, 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self) -> impl Iterator<Item = (Game, Event)> + '_ {
        self.steps.iter().scan(*self.start(), |game, &step| Some((*game, game.apply(step).ok()?)))
    }

    /// The name of each seat, or none at all.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The position before the first step, with the rules, scores, round and first seat.
    pub fn start(&self) -> &Game {
        &self.checkpoints[0].0
    }

    /// How many throws the present turn has had.
    pub const fn throws(&self) -> u32 {
        self.throws
    }

    /// The line, from 1, on which the step with this index stood, if it was read
    /// from text. Lines do not count towards equality.
    pub fn line(&self, index: usize) -> Option<usize> {
        self.lines.get(index).map(|&line| line as usize)
    }

    fn measured(mut self) -> Result<Self, RecordError> {
        self.bytes = 0;
        self.grow(write::length(&self)).map(|()| self)
    }

    fn grow(&mut self, bytes: usize) -> Result<(), RecordError> {
        if bytes > Self::MAX_BYTES - self.bytes {
            return Err(RecordError::TooLong);
        }
        self.bytes += bytes;
        Ok(())
    }
}
