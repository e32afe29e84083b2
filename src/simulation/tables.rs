//! The tables of the fast path. A bot is pure, so where two scores are all that it
//! looks at, its turn is one fixed distribution for each pair of them. Each distinct
//! distribution becomes a table from which to draw the change in the mover's score.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::sampler::{self, Cells, Remainder};
use crate::analysis::AnalysisError::TooLarge;
use crate::analysis::model::{Budget, Model, Odds, Result};
use crate::analysis::turn::{Follower, TurnKey};
use crate::game::Game;
use crate::rules::{Effect, MAX_PLAYERS, Pattern, Rules, Verdict, Win};
use crate::strategy::{Bot, Sight};

/// The most that the tables may take, also while they are built.
const MAX_BYTES: usize = 6_800_000;
/// A turn that can gain more than this is not put in a table.
const MAX_GAIN: u32 = 16_000;

/// The change in score that stands for a wipe. Scores stop at 0.
const WIPED: i16 = i16::MIN;
/// The change that stands for a loss. No gain leads to as high a score.
pub(super) const LOST: i16 = 20_000;
/// The change that calls for a second draw, from the table's remainder.
pub(super) const DRAW_AGAIN: i16 = 24_000;

/// Probabilities are compared as whole multiples of one over this.
const SCALE: f64 = (1_u64 << 36) as f64;
/// About what the general path takes, in `Budget` steps, for each point of each seat.
const STEPS_PER_POINT: u64 = 4;
const MAX_STEPS: u64 = 4_000_000_000;
/// About what a pair of scores takes, if the bot has a threshold and if not.
const STEPS_PER_PAIR: [usize; 2] = [30, 700];

#[derive(Clone)]
pub(super) struct Tables {
    /// The scores that have tables are those below this: the goal, if there is one.
    pub limit: usize,
    /// Whether `Game` has to say what comes of reaching the limit. Otherwise it wins.
    pub plays_on: bool,
    /// The number of the table for each seat, own score and best rival's score. With fixed rounds,
    /// each seat has a second block, for the last round.
    of_scores: Vec<u16>,
    /// How many bits of an index into those the rival's score takes.
    pub rival_bits: u32,
    /// The number of the table for the first turn, which may be under way.
    pub of_first_turn: u16,
    // The two parts of each table.
    pub cells: Vec<Cells<i16>>,
    pub remainders: Vec<Remainder<i16>>,
}

/// `Tables::plays_on`, if the fast path is valid for these rules: each effect changes the
/// score as its name says, and nothing else matters until a score reaches the goal
/// or the last of fixed rounds begins.
fn opt_in(rules: Rules) -> Option<bool> {
    // No `..` and no `_ =>`: a new rule must stop the build here.
    let Rules {
        goal: _,
        rounds: _,
        open: _,
        safe: _,
        players: _,
        dice: _,
        sides: _,
        win,
        clauses: _,
        weights: _,
        points: _,
        lookup: _,
    } = rules;
    for clause in rules.clauses() {
        use Pattern::{All, Any, Doubles, Else, Sum, Twice};
        use Verdict::{Bank, Bust, BustPlus, Lose, Plus, PlusAgain, Times, TimesAgain, Wipe};
        let (Any(_) | All(_) | Doubles | Sum(_) | Else | Twice(_)) = clause.pattern();
        match clause.verdict() {
            Plus(_) | Times(_) | PlusAgain(_) | TimesAgain(_) => {}
            Bust | BustPlus(_) | Wipe | Bank | Lose => {}
        }
    }
    match win {
        Win::Hold | Win::Reach => Some(false),
        Win::Round | Win::LastTurn | Win::FixedRounds => Some(true),
        Win::Duel => None,
    }
}

impl Tables {
    /// The tables. They are `TooLarge` unless they are valid, fit, and take less time than they
    /// save on these games.
    pub fn new(start: &Game, bots: &[&dyn Bot], games: u64) -> Result<Self> {
        let (rules, players) = (start.rules(), bots.len());
        let (plays_on, model) = (opt_in(rules).ok_or(TooLarge)?, Model::of(rules)?);
        let (limit, stages) = match rules.rounds() {
            None => (rules.recurring_scores(), players),
            Some(rounds) => (usual_scores(start, rounds, model.odds()), 2 * players),
        };
        // With two seats and a goal, there is nothing else for a bot to look at.
        let two_scores_decide = (players <= 2 && rules.goal().is_some())
            || bots.iter().all(|bot| bot.__bot_insight().sight() == Sight::TwoScores);
        let rival_bits = (limit as u32).next_power_of_two().ilog2();
        let pairs = ((stages * limit) as u64) << rival_bits;
        let bytes_left = usize::try_from(2 * pairs)
            .ok()
            .and_then(|used| MAX_BYTES.checked_sub(used))
            .ok_or(TooLarge)?;
        if !two_scores_decide
            || start.is_last_round()
            || start.scores().iter().any(|&score| score as usize >= limit)
        {
            return Err(TooLarge);
        }

        let lowest = start.scores().iter().copied().fold(u32::MAX, u32::min);
        let points = games.saturating_mul(players as u64 * (limit as u64 - u64::from(lowest)));
        let steps = points.saturating_mul(STEPS_PER_POINT).min(MAX_STEPS);
        // Without wipes, scores never fall below the lowest at the start.
        let scores = if rules.has_wipe() { 0 } else { lowest }..limit as u32;
        let rivals = if players == 1 { 0..1 } else { scores.clone() };
        let per_pair = |bot: &&dyn Bot| {
            STEPS_PER_PAIR[usize::from(bot.__bot_insight().hold_rule(start).is_none())]
        };
        let per_pair: usize = bots.iter().cycle().take(stages).map(per_pair).sum();
        if (per_pair * scores.len()) as u64 * rivals.len() as u64 > steps {
            return Err(TooLarge);
        }

        let budget = Budget::new(steps, 0);
        let mut turns = DistinctTurns { bytes_left, ..Default::default() };
        let (mut of_scores, mut of_first_turn) = (vec![0; pairs as usize], 0);
        for (stage, &bot) in bots.iter().cycle().take(stages).enumerate() {
            let seat = stage % players;
            let turns_before = rules
                .fixed_turns()
                .filter(|_| stage >= players)
                .map_or(seat, |all| all - players + seat);
            let mut follower =
                Follower::new(&model, bot, &budget).frugal(1.0 / SCALE, MAX_GAIN as usize);
            turns.change_bot();
            if stage == start.turn().seat() {
                of_first_turn = turns.number(&mut follower, start)?;
            }
            let mut game = Game::after_turns(rules, [0; MAX_PLAYERS], turns_before);
            let next = (seat + 1) % players;
            for own in scores.clone() {
                for rival in rivals.clone() {
                    game.set_score(next, rival);
                    game.set_score(seat, own);
                    of_scores[(stage * limit + own as usize) << rival_bits | rival as usize] =
                        turns.number(&mut follower, &game)?;
                }
            }
        }
        let (cells, remainders) = turns.into_tables();
        Ok(Self { limit, plays_on, of_scores, rival_bits, of_first_turn, cells, remainders })
    }

    /// The number of the table for each pair of scores.
    pub fn of_seat(&self, seat: usize, in_last_round: bool, players: usize) -> &[u16] {
        let stage = if in_last_round { players + seat } else { seat };
        &self.of_scores[(stage * self.limit) << self.rival_bits..]
    }
}

/// A limit that few scores reach in fixed rounds, or else the highest whose tables fit.
fn usual_scores(start: &Game, rounds: u32, odds: &Odds) -> usize {
    let usual = f64::from(start.own_score().max(start.rival_score()))
        + f64::from(rounds) * odds.mean_points();
    (usual.min(if start.scores().len() <= 4 { 512.0 } else { 256.0 }) as usize).next_power_of_two()
}

/// Numbers the distinct distributions of turns.
#[derive(Default)]
struct DistinctTurns {
    /// Each end is packed into one word: `probability << 16 | change in score`.
    numbers: BTreeMap<Vec<u64>, u16>,
    /// By index, the keys that have come up and their numbers, which spare following them again.
    of_keys: Vec<Option<(TurnKey, u16)>>,
    bytes_left: usize,
    packed: Vec<u64>,
}

impl DistinctTurns {
    /// Keeps only the keys of plain thresholds, whose turns are the same for every bot.
    fn change_bot(&mut self) {
        for known in &mut self.of_keys {
            known.take_if(|(key, _)| key.threshold().is_none());
        }
    }

    #[inline]
    fn number(&mut self, follower: &mut Follower<'_>, game: &Game) -> Result<u16> {
        let Some(key) = follower.key(game) else { return self.follow(follower, game) };
        let index = key.index().min(MAX_GAIN as usize);
        match self.of_keys.get(index) {
            Some(Some((known, number))) if *known == key => Ok(*number),
            _ => {
                let number = self.follow(follower, game)?;
                self.of_keys.resize(self.of_keys.len().max(index + 1), None);
                self.of_keys[index] = Some((key, number));
                Ok(number)
            }
        }
    }

    fn follow(&mut self, follower: &mut Follower<'_>, game: &Game) -> Result<u16> {
        self.packed.clear();
        for end in follower.follow(game)?.outcomes() {
            let change = match end.effect {
                Effect::Score(_) | Effect::Bank if end.banked > MAX_GAIN => return Err(TooLarge),
                Effect::Score(_) | Effect::Bank | Effect::Bust => end.banked as i16,
                Effect::Wipe => WIPED,
                Effect::Lose => LOST,
            };
            let share = (end.chance * SCALE + 0.5) as u64;
            self.packed.extend((share > 0).then_some(share << 16 | u64::from(change as u16)));
        }
        if let Some(&number) = self.numbers.get(&self.packed) {
            return Ok(number);
        }
        // The cells, the overhead of the map, and each end both here and in the remainder.
        let bytes = size_of::<Cells<i16>>() + 128 + 16 * self.packed.len();
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(TooLarge)?;
        let number = self.numbers.len() as u16;
        self.numbers.insert(self.packed.clone(), number);
        Ok(number)
    }

    fn into_tables(self) -> (Vec<Cells<i16>>, Vec<Remainder<i16>>) {
        let mut turns = vec![&[][..]; self.numbers.len()];
        self.numbers.iter().for_each(|(packed, &number)| turns[usize::from(number)] = packed);
        let unpack = |&end: &u64| (end as i16, (end >> 16) as f64 / SCALE);
        turns.iter().map(|packed| sampler::split(packed.iter().map(unpack), DRAW_AGAIN)).unzip()
    }
}
