//! The choice at one total, as a function of the value of a bust.

/// Values that differ by less than this share of their size count as equal.
pub const TIE: f64 = 1e-15;

/// Whether holding is at least as good as rolling.
#[inline]
pub fn prefers_hold(hold: f64, roll: f64) -> bool {
    roll <= hold + TIE * hold.abs()
}

/// The values of a bust for which some choices are the best ones.
#[derive(Clone, Copy)]
pub struct BustRange {
    low: f64,
    high: f64,
}

/// The value of a bust up to which holding is at least as good as rolling.
#[derive(Clone, Copy)]
pub struct BreakEven {
    pub bust: f64,
    /// Whether holding is right for the value of a bust that is expected.
    pub holds: bool,
    /// How far that value may move towards the other choice before this one has to change.
    limit: f64,
}

impl BreakEven {
    /// Solves `hold = roll + (1 - roll_exit) * B` for `B`, which is expected near `bust`.
    #[inline]
    pub fn new(hold: f64, roll: f64, roll_exit: f64, bust: f64) -> Self {
        let (stay, tie) = (greater(1.0 - roll_exit, 1e-200), TIE * (hold.abs() + bust.abs()));
        let (lead, per_bust) = (hold - roll + tie, 1.0 / stay);
        // The choice does not wait for the division, which is slow.
        let (holds, even) = (lead >= stay * bust, lead * per_bust);
        // A hold is kept a little past the break-even, so that rounding cannot flip a tie for ever.
        let limit = if holds { greater(even + tie * per_bust, bust) } else { lesser(even, bust) };
        Self { bust: even, holds, limit }
    }
}

impl BustRange {
    pub const ALL: Self = Self { low: f64::MIN, high: f64::MAX };

    #[inline]
    pub fn contains(self, bust: f64) -> bool {
        self.low <= bust && bust <= self.high
    }

    pub fn up_to(self, bust: f64) -> Self {
        Self { high: lesser(self.high, bust), ..self }
    }

    /// The part of this range in which one more choice is right too.
    #[inline]
    pub fn narrowed(self, choice: BreakEven) -> Self {
        match choice.holds {
            true => Self { high: lesser(self.high, choice.limit), ..self },
            false => Self { low: greater(self.low, choice.limit), ..self },
        }
    }
}

// `f64::min` and `f64::max` spend several instructions on NaN, which is not met here.
#[inline]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
