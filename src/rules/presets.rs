//! The variants that have names.

use super::clause::Clause;
use super::clause::Pattern::{All, Any, Doubles, Else, Sum};
use super::clause::Verdict::{Bank, Bust, Lose, Plus, Times, Wipe};
use super::lookup::Lookup;
use super::{MAX_CLAUSES, MAX_LISTED, Rules, Win};

pub(super) const USUAL_GOAL: u32 = 100;

pub(super) const PRESETS: [(&str, Rules); 9] = [
    ("classic", Rules::CLASSIC),
    ("two-dice", Rules::TWO_DICE),
    ("two-dice-gentle", Rules::TWO_DICE_GENTLE),
    ("press-your-luck", Rules::PRESS_YOUR_LUCK),
    ("big-pig", Rules::BIG_PIG),
    ("piggy", Rules::PIGGY),
    ("piggy-sevens", Rules::PIGGY_SEVENS),
    ("piglet", Rules::PIGLET),
    ("pass-the-pigs", Rules::PASS_THE_PIGS),
];

/// The presets, each for two players.
impl Rules {
    /// `classic`: one die, and a 1 busts. Bank 100 to win.
    pub const CLASSIC: Self = preset(1, Win::Hold, &[Clause(Any(1), Bust)]);

    /// `two-dice`: one 1 busts and two wipe the score. Reach 100 to win.
    pub const TWO_DICE: Self = preset(2, Win::Reach, &[Clause(All(1), Wipe), Clause(Any(1), Bust)]);

    /// `two-dice-gentle`: as `two-dice`, but one 1 banks the turn total.
    pub const TWO_DICE_GENTLE: Self =
        preset(2, Win::Reach, &[Clause(All(1), Wipe), Clause(Any(1), Bank)]);

    /// `press-your-luck`: a duel with two dice, lost by a sum of 2, 7 or 12.
    pub const PRESS_YOUR_LUCK: Self = Self {
        goal: 0,
        ..preset(2, Win::Duel, &[Clause(Sum(2), Lose), Clause(Sum(7), Lose), Clause(Sum(12), Lose)])
    }
    .with_lookup();

    /// `big-pig`: two dice. One 1 busts, two score 25, and other doubles count
    /// twice. Bank 100 to win.
    pub const BIG_PIG: Self = preset(
        2,
        Win::Hold,
        &[Clause(All(1), Plus(25)), Clause(Any(1), Bust), Clause(Doubles, Times(2))],
    );

    /// `piggy`: two dice, and doubles bust. Bank 100 to win.
    pub const PIGGY: Self = preset(2, Win::Hold, &[Clause(Doubles, Bust)]);

    /// `piggy-sevens`: two dice, and a sum of 7 busts. Bank 100 to win.
    pub const PIGGY_SEVENS: Self = preset(2, Win::Hold, &[Clause(Sum(7), Bust)]);

    /// `piglet`: a coin, which busts or scores 1. Bank 10 to win.
    pub const PIGLET: Self = Self {
        sides: 2,
        goal: 10,
        ..preset(1, Win::Hold, &[Clause(Any(1), Bust), Clause(Else, Plus(1))])
    }
    .with_lookup();

    /// `pass-the-pigs`: two toy pigs are thrown. Bank 100 to win.
    ///
    /// | Face | 1 | 2 | 3 | 4 | 5 | 6 | 7 |
    /// |---|---|---|---|---|---|---|---|
    /// | The pig lands as | side, no dot | side, dot | razorback | trotter | snouter | leaning jowler | touching the other |
    /// | Points | 0 | 0 | 5 | 5 | 10 | 15 | 0 |
    ///
    /// Opposite sides bust, the same sides score 1, other doubles count twice, and pigs that
    /// touch wipe the score. The weights are the frequencies in 6,000 throws by Kern (Journal of
    /// Statistics Education 14(3), 2006), with the two pigs taken as independent. The
    /// piggyback, in which one pig rests on the other, is left out.
    pub const PASS_THE_PIGS: Self = Self {
        sides: 7,
        weights: [3490, 3020, 2240, 880, 300, 61, 19, 0, 0, 0, 0, 0],
        points: Some([0, 0, 5, 5, 10, 15, 0, 0, 0, 0, 0, 0]),
        ..preset(
            2,
            Win::Hold,
            &[
                Clause(Any(7), Wipe),
                Clause(Sum(3), Bust),
                Clause(All(1), Plus(1)),
                Clause(All(2), Plus(1)),
                Clause(Doubles, Times(2)),
            ],
        )
    }
    .with_lookup();
}

const fn preset(dice: u8, win: Win, listed: &[Clause]) -> Rules {
    let mut clauses = [None; MAX_CLAUSES];
    let mut index = 0;
    while index < listed.len() {
        clauses[index] = Some(listed[index]);
        index += 1;
    }
    Rules {
        goal: USUAL_GOAL,
        rounds: 0,
        open: 0,
        safe: 0,
        players: 2,
        dice,
        sides: 6,
        win,
        clauses,
        weights: [0; MAX_LISTED],
        points: None,
        lookup: Lookup::EMPTY,
    }
    .with_lookup()
}
