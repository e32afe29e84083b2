//! The rules as plain sentences.

use core::fmt::{self, Display, Formatter};

use super::{Clause, Effect, Pattern, Rules, Win};
use crate::text::Joined;

struct Sentences(Rules);

impl Rules {
    /// The rules in English, one sentence on each line. The wording may change.
    ///
    /// ```
    /// let text = pig_engine::Rules::CLASSIC.sentences().to_string();
    /// assert!(text.contains("If the die shows 1, your turn ends and its total is lost."));
    /// ```
    pub fn sentences(&self) -> impl Display + use<> {
        Sentences(*self)
    }
}

impl Display for Sentences {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let rules = &self.0;
        let Rules {
            goal,
            rounds,
            open: _,
            safe,
            players,
            dice,
            sides,
            win,
            clauses: _,
            weights: _,
            points: _,
            lookup: _,
        } = *rules;
        match players {
            1 => f.write_str("You play alone, and throw"),
            _ => write!(f, "{players} players take turns, and throw"),
        }?;
        writeln!(f, " {dice} {} with {sides} sides.", if dice == 1 { "die" } else { "dice" })?;
        if let Some(weights) = rules.weights() {
            writeln!(f, "The faces come up in the ratio {}.", Joined(weights, ":"))?;
        }
        if let Some(points) = rules.points() {
            writeln!(f, "The faces are worth {} points.", Joined(points, ", "))?;
        }
        for (index, clause) in rules.clauses().enumerate() {
            write_clause(f, clause, index == 0, dice)?;
        }
        if rules
            .throws()
            .any(|(throw, _)| !rules.clauses().any(|clause| clause.matches(throw, false)))
        {
            writeln!(f, "Any other throw adds its points to your turn total.")?;
        }
        match safe {
            0 => Ok(()),
            1 => writeln!(
                f,
                "A turn's first throw is safe: if it would end the turn, it scores its points."
            ),
            _ => writeln!(
                f,
                "A turn's first {safe} throws are safe: one that would end it scores its points."
            ),
        }?;
        f.write_str("After a throw that scores, roll again or hold to bank your turn total")?;
        match rules.open() {
            0 => writeln!(f, "."),
            minimum => writeln!(f, ", once that would give you {minimum} or more."),
        }?;
        match win {
            Win::Hold => write!(f, "The first to bank a score of {goal} or more wins."),
            Win::Reach => {
                write!(f, "You win the moment that score plus turn total is {goal} or more.")
            }
            Win::Round => write!(
                f,
                "Once someone has banked {goal} or more, the round is played out to the last seat.\n\
                The highest score then wins, and on a tie the earlier seat."
            ),
            Win::LastTurn => write!(
                f,
                "Once someone has banked {goal} or more, everyone else has one more turn.\n\
                The highest score then wins, and on a tie the one that was made first."
            ),
            Win::FixedRounds if players == 1 => {
                write!(f, "Score as much as you can by the end of turn {rounds}.")
            }
            Win::FixedRounds => write!(
                f,
                "Each has one turn in a round, and the game ends with round {rounds}.\n\
                The highest score then wins, and on a tie the earlier seat."
            ),
            Win::Duel => f.write_str(
                "Each has one turn, and the second wins the moment that their total is higher.\n\
                Otherwise the first wins, also on a tie.",
            ),
        }
    }
}

fn write_clause(f: &mut Formatter<'_>, clause: Clause, is_first: bool, dice: u8) -> fmt::Result {
    let start = if is_first { "If" } else { "Otherwise, if" };
    match clause.pattern() {
        Pattern::Any(face) | Pattern::All(face) | Pattern::Sum(face) if dice == 1 => {
            write!(f, "{start} the die shows {face}, ")
        }
        Pattern::Any(face) => write!(f, "{start} any die shows {face}, "),
        Pattern::All(face) => write!(f, "{start} every die shows {face}, "),
        Pattern::Doubles => write!(f, "{start} all dice show the same face, "),
        Pattern::Sum(sum) => write!(f, "{start} the faces add up to {sum}, "),
        Pattern::Twice(face) => {
            write!(f, "{start} this throw and the one before it in your turn both show {face}, ")
        }
        Pattern::Else => f.write_str("On any other throw, "),
    }?;
    match (clause.outcome(1).effect, clause.factor()) {
        (_, Some(1)) => f.write_str("the throw's points join your turn total"),
        (_, Some(factor)) => write!(f, "{factor} times the throw's points join your turn total"),
        (Effect::Score(points), _) => write!(f, "your turn total grows by {points}"),
        (Effect::Bust, _) if clause.consolation() > 0 => {
            write!(f, "your turn ends and its total is lost, but you bank {}", clause.consolation())
        }
        (Effect::Bust, _) => f.write_str("your turn ends and its total is lost"),
        (Effect::Wipe, _) => f.write_str("your turn ends, and its total and your score are lost"),
        (Effect::Bank, _) => f.write_str("your turn ends and its total is banked"),
        (Effect::Lose, _) => f.write_str("you lose the game"),
    }?;
    f.write_str(if clause.forces_roll() { ", and you must roll again.\n" } else { ".\n" })
}
