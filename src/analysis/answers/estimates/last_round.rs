//! Every seat's chance in a last round, by backward induction over the seats and the score to beat.

use alloc::vec;
use alloc::vec::Vec;
use core::{iter, mem};

use crate::analysis::model::{Odds, Prospects, Reach, steps};
use crate::analysis::turn::backward::roll_value;
use crate::analysis::turn::prefers_hold;
use crate::game::Game;
use crate::rules::Effect;

/// No larger table is worked out. Each step carries all seats' chances, so these take up to 0.1 s.
const MAX_STEPS: u64 = 1 << 25;

/// Every seat's chance under best play. It gives `None` if `game` is not in a last round, if a score
/// could reach `u32::MAX`, or if the table would take too long.
pub fn seat_chances(game: &Game, odds: &Odds, reach: Reach) -> Option<Vec<f64>> {
    let standing = game.own_score().saturating_add(game.turn().total());
    let cap = standing.max(game.rival_score()).saturating_add(reach.seldom);
    if !game.is_last_round() || cap == u32::MAX {
        return None;
    }
    // The first seat of a round is sure to lead after its turn, with at least this score.
    let lowest_end = if game.rules.has_wipe() { 0 } else { game.own_score() };
    let (leader, to_beat) = game.leader_of_done().unwrap_or((game.turn().seat(), lowest_end));
    let round = LastRound { odds, reach, leader, to_beat, cap };

    // The turns that are left. `roll_value` skips holds that would lose to an earlier seat, so those
    // seats are wiped: the real score to beat comes from the table.
    let turns = iter::successors(Some(*game), |turn| Some(turn.ended(Effect::Wipe, 0)));
    let turns: Vec<_> = turns.take_while(|turn| turn.winner().is_none()).collect();
    let (entries, players) = (cap - to_beat + 1, game.rules.players());
    if turns.iter().map(|turn| round.steps(turn)).sum::<u64>() > MAX_STEPS / u64::from(entries) {
        return None;
    }
    let mut table = vec![Prospects::won(leader, 0, players); entries as usize];
    for turn in turns[1..].iter().rev() {
        table =
            (to_beat..=cap).map(|best| round.play(turn, best, &table)).collect::<Option<_>>()?;
    }
    Some(round.play(game, to_beat, &table)?.chances[..players].to_vec())
}

/// What the turns of one last round share. Each turn has a table with all seats' chances, counted
/// from seat 0, for each score to beat from `to_beat` to `cap`.
struct LastRound<'a> {
    odds: &'a Odds,
    reach: Reach,
    /// The seat that leads now. In a turn's table, this seat's place holds P(the score to beat stands).
    leader: usize,
    to_beat: u32,
    /// Higher scores count as this one, which matters only if two seats pass it.
    cap: u32,
}

impl LastRound<'_> {
    /// The total from which all are alike, because it beats the cap or is out of reach.
    fn horizon(&self, turn: &Game) -> u32 {
        (self.cap + 1 - turn.own_score()).min(turn.turn().total().saturating_add(self.reach.most))
    }

    /// The steps that one entry of the table for `turn` counts for.
    fn steps(&self, turn: &Game) -> u64 {
        let per_total = (self.odds.steps_per_total() + steps::PASS_TOTAL) as u64;
        steps::START_TURN as u64 + u64::from(self.horizon(turn) - turn.turn().total()) * per_total
    }

    /// The chances in `turn` if the score to beat is `best`. `next` is the table of the next turn.
    fn play(&self, turn: &Game, best: u32, next: &[Prospects]) -> Option<Prospects> {
        let (seat, own, odds) = (turn.turn().seat(), turn.own_score(), self.odds);
        let ending_on = |score: u32| {
            let mut end = next[(score.clamp(best, self.cap) - self.to_beat) as usize];
            if score > best {
                // The mover now has the score to beat, and wins if that stands.
                end.chances[seat] = mem::take(&mut end.chances[self.leader]);
            }
            end
        };
        // A throw can lose only a game of two, where the rival gets all that the mover leaves anyway.
        let forfeit = |index: usize| ending_on(odds.forfeits()[index].score(own).unwrap_or(best));
        let (ends, horizon) = ((forfeit, |total| ending_on(own + total)), self.horizon(turn));
        let holds =
            |hold: Prospects, roll: Prospects| prefers_hold(hold.chances[seat], roll.chances[seat]);
        let roll = roll_value(turn, odds, horizon, ends, &mut Vec::new(), |_, hold, roll| {
            holds(hold, roll)
        });
        let (hold, roll) = (ending_on(own + turn.turn().total()), roll.ok()?);
        Some(if turn.can_hold() && holds(hold, roll) { hold } else { roll })
    }
}
