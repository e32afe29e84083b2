//! Given bots in fixed rounds. They may look at any score, so no table can be made for them.
//! Instead the distribution of the scores is carried forwards from one position, turn by turn.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::book::Merging;
use crate::analysis::model::{AnalysisError, Budget, Model, Prospects, Result, steps};
use crate::analysis::turn::{Follower, MidTurn};
use crate::game::Game;
use crate::rules::{Effect, MAX_PLAYERS};
use crate::strategy::Bot;

/// Less likely scores are dropped. A budget allows for 1e8 of them, which make 1e-12 in all.
const NEGLIGIBLE: f64 = 1e-20;
/// The most different scores at the start of one turn.
const MAX_POSITIONS: usize = 1 << 20;

/// Early positions cost more than later ones, so the total cost is not extrapolated until
/// `budget / SAMPLE_SHARE` steps are spent.
const SAMPLE_SHARE: u64 = 50;

/// The scores from the seat after the mover to the mover. Sorted, those that differ only in
/// the mover's stand together.
type Key = [u32; MAX_PLAYERS];

struct Playout<'a> {
    budget: &'a Budget,
    merging: Merging,
    /// The seat from which `prospects` counts.
    first_mover: usize,
    prospects: Prospects,
    /// The probability of each position at the start of the next turn.
    next: BTreeMap<Key, f64>,
}

/// The prospects of the mover in `game`.
pub fn play_out(
    model: &Model,
    bots: &[&dyn Bot],
    game: &Game,
    mid_turn: MidTurn,
    budget: &Budget,
    progress: &dyn Fn(f64),
) -> Result<Prospects> {
    let (rules, players) = (*model.rules(), bots.len());
    let merging = Merging::of(model, &bots.iter().copied().map(Some).collect::<Vec<_>>());
    let mut playout = Playout {
        budget,
        merging,
        first_mover: game.turn().seat(),
        prospects: Prospects::default(),
        next: BTreeMap::new(),
    };
    let follower = |&bot| Follower::new(model, bot, budget).for_finite_play().resuming(mid_turn);
    let mut followers: Vec<_> = bots.iter().map(follower).collect();
    playout.play_turn(&mut followers[game.turn().seat()], &mut [(*game, 1.0)].into_iter())?;
    let (turns, steps_at_start, mut played) =
        (rules.fixed_turns().unwrap_or(0), budget.steps_left(), 0);
    for turn in game.turns_played() + 1..turns {
        // The work of a turn grows about in step with its number.
        progress((turn * turn) as f64 / (turns * turns) as f64);
        playout.next.retain(|_, chance| *chance >= NEGLIGIBLE);
        // Scores spread as the game goes on. So each turn before the last round has at least as many
        // positions as this one, unless a throw can lose the game.
        let to_come = (turns - turn).saturating_sub(players).max(1) * playout.next.len();
        let spent = steps_at_start - budget.steps_left();
        let is_typical = spent > steps_at_start / SAMPLE_SHARE && !rules.has_losing_throw();
        if is_typical && to_come as u64 * (spent / played.max(1)) > budget.steps_left() {
            return Err(AnalysisError::TooLarge);
        }
        played += playout.next.len() as u64;
        let likely = core::mem::take(&mut playout.next).into_iter();
        let mut starts = likely.map(|(mut scores, chance)| {
            scores[..players].rotate_right((turn + 1) % players);
            (Game::after_turns(rules, scores, turn), chance)
        });
        playout.play_turn(&mut followers[turn % players], &mut starts)?;
    }
    Ok(playout.prospects)
}

impl Playout<'_> {
    /// Plays one turn from each of `starts`. Neighbours often bank the same scores, so those are
    /// summed in a list before they go into the map.
    fn play_turn(
        &mut self,
        follower: &mut Follower<'_>,
        starts: &mut dyn Iterator<Item = (Game, f64)>,
    ) -> Result<()> {
        let mut starts = starts.peekable();
        while let Some(&(first, _)) = starts.peek() {
            // By the points gained over the score of `first`.
            let mut banked: Vec<f64> = Vec::new();
            let is_near = |start: &Game, known: usize| {
                let ahead = start.own_score().checked_sub(first.own_score());
                start.with_score(first.turn().seat(), first.own_score()) == first
                    && ahead.is_some_and(|ahead| ahead as usize <= known)
            };
            while let Some((start, chance)) =
                starts.next_if(|start| is_near(&start.0, banked.len()))
            {
                self.budget.spend(steps::START_TURN)?;
                self.prospects.turns += chance;
                let (ahead, total) = (start.own_score() - first.own_score(), start.turn().total());
                follower.follow(&start)?.visit(&start, self.budget, |end| {
                    // A turn that is under way may have any total, too high for a list.
                    if total > 0 || matches!(end.effect, Effect::Wipe | Effect::Lose) {
                        return self
                            .arrive(&start.ended(end.effect, end.banked), chance * end.chance);
                    }
                    let gained = (ahead + end.banked) as usize;
                    if banked.len() <= gained {
                        banked.resize(gained + 1, 0.0);
                    }
                    banked[gained] += chance * end.chance;
                    Ok(())
                })?;
            }
            for (gained, &chance) in (0..).zip(&banked).filter(|end| *end.1 > 0.0) {
                self.arrive(&first.ended(Effect::Bank, gained), chance)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn arrive(&mut self, game: &Game, chance: f64) -> Result<()> {
        if game.winner().is_some() {
            self.prospects = self.prospects + Prospects::at_end(game, self.first_mover) * chance;
            return self.budget.spend(steps::START_TURN);
        }
        let (game, mut key) = (self.merging.apply(*game), [0; MAX_PLAYERS]);
        let scores = &mut key[..game.scores().len()];
        scores.copy_from_slice(game.scores());
        scores.rotate_left(game.turn().seat() + 1);
        *self.next.entry(key).or_default() += chance;
        if self.next.len() > MAX_POSITIONS {
            return Err(AnalysisError::TooLarge);
        }
        self.budget.spend(steps::LOOK_UP)
    }
}
