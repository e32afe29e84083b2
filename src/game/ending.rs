//! How a game ends: what it takes to win, who has had their last turn, and who has won.

use super::{Game, Status};
use crate::rules::Win;

impl Game {
    /// The lowest turn total with which the mover wins in this turn. There is none while
    /// another seat can still answer, as in a duel or a last round, nor for a lone player
    /// in fixed rounds.
    ///
    /// ```
    /// let game: pig_engine::Game = "classic scores=80,50 seat=1 total=5".parse()?;
    /// assert_eq!(game.winning_total(), Some(20));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline(always)]
    pub fn winning_total(&self) -> Option<u32> {
        if self.is_answered() { None } else { self.target_total() }
    }

    /// The lowest turn total that reaches the goal and beats every rival's score. In a
    /// last round, it is what the mover needs in order to lead. The starter of a duel has none,
    /// and fixed rounds have none before the last.
    ///
    /// ```
    /// let game: pig_engine::Game = "win=round players=3 scores=104,80,50 seat=2 total=0".parse()?;
    /// assert!(game.is_last_round());
    /// assert_eq!((game.target_total(), game.winning_total()), (Some(25), None));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    #[inline(always)]
    pub fn target_total(&self) -> Option<u32> {
        let target = match self.is_last_round() {
            true => self.rival_score().checked_add(1)?,
            false => self.rules.goal()?,
        };
        Some(target.saturating_sub(self.own_score()))
    }

    /// Whether this is the mover's last turn, because a rival has set the score to beat. That
    /// happens under [`Win::Round`] and [`Win::LastTurn`], and to the chaser in a duel. The last
    /// of fixed rounds counts too, except for a lone player.
    #[inline(always)]
    pub fn is_last_round(&self) -> bool {
        match self.rules.win() {
            Win::Hold | Win::Reach => false,
            Win::FixedRounds => {
                !self.is_over() && self.is_final_round() && self.rules.players() > 1
            }
            // A starter who is still in the game has banked something.
            Win::Duel => !self.is_over() && self.rival_score() > 0,
            Win::Round | Win::LastTurn => {
                !self.is_over() && self.rules.reaches_goal(self.rival_score())
            }
        }
    }

    /// The seats that share the winning score, in rising order, if a [tie-break](Win) decided the
    /// game. Otherwise there are none, as after a resignation or a `lose` throw. The rules still name one
    /// [`winner`](Self::winner), but a front end may call it a draw or
    /// [start a play-off](crate::guide::recipes#let-a-player-leave-and-settle-a-tie).
    ///
    /// ```
    /// let game: pig_engine::Game = "rounds=5 players=3 scores=40,31,40 winner=1".parse()?;
    /// assert!(game.tied_seats().eq([0, 2]));
    /// # Ok::<(), pig_engine::PositionError>(())
    /// ```
    pub fn tied_seats(&self) -> impl Iterator<Item = usize> + use<> {
        let (scores, best) = (self.scores, self.own_score());
        let level = (0..self.rules.players()).filter(move |&seat| scores[seat] == best);
        // Scores can also be level after a forfeit.
        let was_played_out = match self.rules.win() {
            Win::Hold | Win::Reach => false,
            Win::Duel => best > 0,
            Win::Round | Win::LastTurn => self.rules.reaches_goal(best),
            Win::FixedRounds => self.is_final_round() && level.clone().next() == self.winner(),
        };
        let is_tie = self.status == Status::Won && was_played_out && level.clone().count() > 1;
        level.filter(move |_| is_tie)
    }

    /// Whether throws, holds and passes can end the game with these scores and this winner.
    pub(super) fn scores_fit_winner(&self) -> bool {
        let (rules, own, rival) = (&self.rules, self.own_score(), self.rival_score());
        let wins_tie = !self.scores[..self.seat as usize].contains(&own);
        match rules.win() {
            Win::Hold | Win::Reach => {
                !rules.reaches_goal(rival) && (rules.reaches_goal(own) || rules.has_losing_throw())
            }
            Win::Round if rules.reaches_goal(own.max(rival)) => wins_tie && own >= rival,
            Win::LastTurn if rules.reaches_goal(own.max(rival)) => own >= rival,
            Win::Round | Win::LastTurn => rules.has_losing_throw(),
            Win::Duel => own >= rival,
            Win::FixedRounds => {
                rules.has_losing_throw() || (self.is_final_round() && wins_tie && own >= rival)
            }
        }
    }

    /// The game once the present seat has won by the other's forfeit. That is remembered only where
    /// the scores would mislead, so that games with the same text are equal.
    #[inline(never)]
    pub(super) fn after_forfeit(self) -> Self {
        let won = Self { status: Status::Won, ..self };
        let misleads = !won.scores_fit_winner() || won.tied_seats().next().is_some();
        if misleads { Self { status: Status::WonByForfeit, ..self } } else { won }
    }

    /// Whether the game can end only with the last seat's turn.
    pub(super) const fn ends_with_last_seat(&self) -> bool {
        match self.rules.win() {
            Win::Round | Win::FixedRounds => true,
            Win::Hold | Win::Reach | Win::Duel | Win::LastTurn => false,
        }
    }

    /// Whether a game that starts here would cost the seats before the mover a turn. If they have
    /// points, or the round is a later one, they are taken to have played.
    #[cfg(feature = "alloc")]
    pub(crate) fn skips_seats(&self) -> bool {
        let earlier = &self.scores[..self.seat as usize];
        let is_first_round = self.earlier_rounds == 0 && earlier.iter().all(|&score| score == 0);
        self.ends_with_last_seat() && is_first_round && !earlier.is_empty() && !self.is_over()
    }

    /// Whether the rules rule out a last round, which is quicker to tell.
    #[inline]
    pub(crate) const fn has_no_last_round(&self) -> bool {
        matches!(self.rules.win(), Win::Hold | Win::Reach)
    }

    #[inline]
    fn is_final_round(&self) -> bool {
        self.round() == self.rules.rounds()
    }

    /// Whether another turn is sure to come after this one, whatever the mover scores.
    #[inline(always)]
    fn is_answered(&self) -> bool {
        match self.rules.win() {
            Win::Hold | Win::Reach => false,
            Win::Duel => !self.is_last_round(),
            Win::Round => !self.is_last_seat(),
            Win::FixedRounds => !(self.is_last_seat() && self.is_final_round()),
            Win::LastTurn => {
                self.rules.players() > 1 && !self.rules.reaches_goal(self.scores[self.next_seat()])
            }
        }
    }

    /// The winner, if the game ends with the turn whose score the mover has just made.
    #[inline(always)]
    pub(super) fn winner_after_turn(&self) -> Option<usize> {
        let score = self.own_score();
        match self.rules.win() {
            Win::Hold | Win::Reach => self.rules.reaches_goal(score).then_some(self.seat as usize),
            _ if self.is_answered() => None,
            Win::Duel | Win::Round | Win::LastTurn | Win::FixedRounds => {
                self.winner_of_last_turn(score)
            }
        }
    }

    /// The same, if no seat is sure to answer. The mover loses a tie.
    #[inline(never)]
    fn winner_of_last_turn(&self, score: u32) -> Option<usize> {
        match self.leader_of_done() {
            Some((leader, best)) if score <= best => Some(leader),
            Some(_) => Some(self.seat as usize),
            // A lone player in fixed rounds has a goal of 0.
            None => self.rules.reaches_goal(score).then_some(self.seat as usize),
        }
    }

    /// The seats that have had their last turn, in the order in which they had it.
    pub(crate) fn seats_done(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let (mover, players) = (self.seat as usize, self.rules.players());
        let wrapped = move |seat| if seat < players { seat } else { seat - players };
        // They are the seats from `first` up to the mover, round the table.
        let first = match self.rules.win() {
            _ if !self.is_last_round() => None,
            Win::Hold | Win::Reach => None,
            Win::Round | Win::FixedRounds => Some(players),
            Win::Duel => Some(mover + 1),
            Win::LastTurn => (mover + 1..mover + players)
                .find(|&seat| self.rules.reaches_goal(self.scores[wrapped(seat)])),
        };
        (first.unwrap_or(mover + players)..mover + players).map(wrapped)
    }

    /// The best of those seats, and its score. A tie goes to the score that was made first.
    pub(crate) fn leader_of_done(&self) -> Option<(usize, u32)> {
        let scores = self.seats_done().map(|seat| (seat, self.scores[seat]));
        scores.reduce(|best, seat| if seat.1 > best.1 { seat } else { best })
    }
}
