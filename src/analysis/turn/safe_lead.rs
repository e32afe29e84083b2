//! A fast path for rules with a last round. A lead is *safe* if holding it beats rolling
//! even if every scoring throw were to win. A best player need not look much further.

use super::break_even::TIE;
use crate::analysis::model::ThrowOdds;

/// How many of `leads` a turn needs. They are in rising order, and `hold` gives the value of
/// holding one, which must not fall as the lead grows. `forfeits` is the sum of probability
/// times value over the throws that forfeit.
pub fn leads_needed<T>(
    odds: &ThrowOdds,
    win: f64,
    forfeits: f64,
    leads: &[T],
    hold: impl Fn(&T) -> f64,
) -> u32 {
    // hold >= P(score) * win + forfeits + P(bank) * hold, solved for `hold`.
    let safe = ((1.0 - odds.ending()) * win + forfeits) / (1.0 - odds.bank()) - TIE;
    // The totals that a throw from an unsafe lead can land on need their own values.
    (leads.partition_point(|lead| hold(lead) < safe) + odds.most_points()) as u32
}
