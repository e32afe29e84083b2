//! Following a given bot through one turn, to find how likely each end is.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use super::ends::Ends;
use super::spot_check::SpotCheck;
use crate::analysis::model::{
    AnalysisError, Budget, Column, MAX_TOTALS, Model, Odds, Result, steps,
};
use crate::game::Game;
use crate::strategy::{Bot, HoldRule, Insight, probability};

/// A turn is truncated at a total that is less likely than this.
const TRUNCATION: f64 = 1e-40;
/// The same for a turn that cannot recur.
const FINITE_TRUNCATION: f64 = 1e-20;
/// The same for totals below the goal, where only underflow is a reason to stop.
const TRUNCATION_BELOW_GOAL: f64 = 1e-300;
const CACHED_TURNS: usize = 1024;

/// All that decides the ends of a turn, where they can be cached.
#[derive(Clone, PartialEq)]
pub struct TurnKey(HoldRule);

impl TurnKey {
    /// The total to hold at, if the bot plays this turn by a plain threshold.
    pub fn threshold(&self) -> Option<u32> {
        if let HoldRule::Threshold(total) = self.0 { Some(total) } else { None }
    }

    /// A cheap hash: two keys of the same bot seldom collide.
    pub fn index(&self) -> usize {
        match self.0 {
            HoldRule::Between { low, high: u32::MAX } => low as usize,
            rule => rule.holds_from() as usize,
        }
    }
}

/// What is known of a turn that is under way, besides its position.
#[derive(Clone, Copy, Default)]
pub struct MidTurn {
    /// The throws that it has had. Otherwise the fewest are assumed.
    pub throws: Option<u32>,
    /// Whether the mover rolls now, whatever its bot would do.
    pub rolls: bool,
}

/// Follows a bot through turns, each from low totals to high.
pub struct Follower<'a> {
    bot: &'a dyn Bot,
    insight: &'a dyn Insight,
    odds: &'a Odds,
    budget: &'a Budget,
    uses_cache: bool,
    /// By the index of their key. Entry 0 also takes high indices, and turns without a key.
    cache: Vec<(Option<TurnKey>, Ends)>,
    cached_turns: usize,
    truncation: f64,
    max_totals: usize,
    mid_turn: MidTurn,
    spot_check: SpotCheck,
    // These are by the points gained, and are all zeros between turns.
    /// The probability of coming to each total and column, with the present count of throws.
    arrivals: Vec<f64>,
    /// The same with the next count.
    next_arrivals: Vec<f64>,
    /// The probability of banking each total.
    banked: Vec<f64>,
    /// For each group of phases, the mean number of throws in the latest turn.
    mean_throws: Vec<f64>,
}

impl<'a> Follower<'a> {
    pub fn new(model: &'a Model, bot: &'a dyn Bot, budget: &'a Budget) -> Self {
        Self {
            bot,
            insight: bot.__bot_insight(),
            odds: model.odds(),
            budget,
            uses_cache: model.shortcuts().threshold_cache,
            cache: Vec::new(),
            cached_turns: CACHED_TURNS,
            truncation: TRUNCATION,
            max_totals: MAX_TOTALS,
            mid_turn: MidTurn::default(),
            spot_check: SpotCheck::new(bot),
            arrivals: Vec::new(),
            next_arrivals: Vec::new(),
            banked: Vec::new(),
            mean_throws: vec![0.0; model.odds().groups().len()],
        }
    }

    /// For turns that cannot recur, where what is truncated does not add up over a long game.
    pub fn for_finite_play(self) -> Self {
        Self { truncation: FINITE_TRUNCATION, ..self }
    }

    pub fn resuming(self, mid_turn: MidTurn) -> Self {
        Self { mid_turn, ..self }
    }

    /// Saves time and memory: it truncates turns at a higher probability, refuses them at
    /// fewer totals, and keeps only the latest.
    pub fn frugal(self, truncation: f64, max_totals: usize) -> Self {
        Self { truncation, max_totals, cached_turns: 0, ..self }
    }

    #[inline]
    pub fn key(&self, game: &Game) -> Option<TurnKey> {
        self.key_of(game, self.insight.hold_rule(game))
    }

    #[inline]
    fn key_of(&self, game: &Game, rule: Option<HoldRule>) -> Option<TurnKey> {
        let rule = rule.filter(|_| self.uses_cache && game.turn().total() == 0)?;
        let highest = game.automatic_total().unwrap_or(u32::MAX);
        let clamped = |total: u32| total.min(highest).max(1);
        Some(TurnKey(HoldRule::between(clamped(rule.rolls_below()), clamped(rule.holds_from()))))
    }

    /// The ends of the turn that `game` is in. After an error, the follower is of no more use.
    #[inline]
    pub fn follow(&mut self, game: &Game) -> Result<&Ends> {
        let rule = self.insight.hold_rule(game);
        let cost = self.insight.steps_to_ask(game);
        self.budget.spend(cost)?;
        let (key, is_checked) = (self.key_of(game, rule), self.spot_check.start_turn());
        let slot = key.as_ref().map_or(0, TurnKey::index);
        let slot = if slot < self.cached_turns { slot } else { 0 };
        if key.is_none() || self.cache.get(slot).is_none_or(|cached| cached.0 != key) {
            self.cache.resize_with(self.cache.len().max(slot + 1), Default::default);
            self.walk(game, rule, slot, is_checked, cost)?;
            self.cache[slot].0 = key;
        }
        if is_checked {
            self.spot_check.ask_again(self.bot, game, rule)?;
        }
        Ok(&self.cache[slot].1)
    }

    /// Pushes probability from each total on to the higher ones, and fills `cache[slot]`.
    ///
    /// It takes one pass over the totals for each count of throws. Once the bot has stopped
    /// counting, a last pass takes all throws.
    #[inline(never)]
    fn walk(
        &mut self,
        game: &Game,
        rule: Option<HoldRule>,
        slot: usize,
        is_checked: bool,
        cost: usize,
    ) -> Result<()> {
        let Self {
            bot,
            odds,
            budget,
            arrivals,
            next_arrivals,
            banked,
            mean_throws,
            spot_check,
            ..
        } = self;
        let (columns, most_points, counts_to) =
            (odds.columns(), odds.most_points(), bot.counts_to());
        let (first, goal) = (game.turn().total(), game.rules.recurring_scores());
        let wins_from = game.automatic_total().map_or(u64::MAX, u64::from);
        let holds_from = rule.map_or(u64::MAX, |rule| rule.holds_from().into());
        let asks_from = game.lowest_hold().max(rule.map_or(0, HoldRule::rolls_below));
        let asks_from = u64::from(asks_from).max(u64::from(first) + u64::from(self.mid_turn.rolls));

        let (mut at, mut throws) = (*game, game.throws_for(*bot, self.mid_turn.throws));
        let (mut gains, mut furthest, mut truncated) = (0..1, 0, 0.0);
        mean_throws.fill(0.0);
        grow(arrivals, columns)[odds.column(game)?.index()] = 1.0;
        while !gains.is_empty() {
            let (is_counting, mut next_gains) = (throws < counts_to, None);
            let (mut gained, mut work) = (gains.start, 0);
            while gained < gains.end {
                let (total, mut banks) = (u64::from(first) + gained as u64, 0.0);
                let least =
                    if total < goal as u64 { TRUNCATION_BELOW_GOAL } else { self.truncation };
                for (number, group) in odds.groups().iter().enumerate() {
                    let place = |is_open| gained * columns + Column::new(number, is_open).index();
                    let open = mem::take(&mut arrivals[place(true)]);
                    let closed = mem::take(&mut arrivals[place(false)]);
                    let (holds, rolls) = match group.open.filter(|_| open > 0.0) {
                        _ if total >= wins_from => (closed + open, 0.0),
                        Some(_) if total >= asks_from.max(holds_from) => (open, closed),
                        Some(phase) if total >= asks_from => {
                            at.set_turn(first.saturating_add(gained as u32), phase);
                            let answer = bot.hold_probability(&at, throws);
                            let hold = probability(answer).ok_or(AnalysisError::BadProbability)?;
                            if is_checked {
                                spot_check.note(&at, throws, hold);
                            }
                            work += steps::ASK + cost;
                            (open * hold, open * (1.0 - hold) + closed)
                        }
                        _ => (0.0, closed + open),
                    };
                    banks += holds;
                    if rolls < least {
                        truncated += rolls;
                        continue;
                    }
                    let end = gained + most_points + 1;
                    if end > self.max_totals {
                        return Err(AnalysisError::TooLarge);
                    }
                    let onward = if is_counting {
                        next_gains.get_or_insert(gained + 1..end).end = end;
                        &mut *next_arrivals
                    } else {
                        gains.end = gains.end.max(end);
                        &mut *arrivals
                    };
                    let onward = &mut grow(onward, end * columns)[gained * columns..];
                    for score in group.odds.scoring() {
                        onward[score.offset] += rolls * score.chance;
                    }
                    banks += rolls * group.odds.bank();
                    mean_throws[number] += rolls;
                    work += group.steps() + group.odds.scoring().len() / 2;
                }
                if banks > 0.0 {
                    furthest = furthest.max(gained);
                    grow(banked, gained + 1)[gained] += banks;
                }
                gained += 1;
            }
            budget.spend(work + gains.len() * steps::PASS_TOTAL)?;
            if is_counting {
                mem::swap(arrivals, next_arrivals);
            }
            (gains, throws) = (next_gains.unwrap_or_default(), throws.saturating_add(1));
        }

        let banks = banked.iter_mut().take(furthest + 1).map(mem::take);
        let banks = (0..).map(|gained| first.saturating_add(gained)).zip(banks);
        let ends = &mut self.cache[slot].1;
        ends.refill(odds, mean_throws, banks, truncated);
        budget.spend(ends.outcomes().len() * steps::VALUE_END)
    }
}

/// Adds zeros to `list` until it has at least this length.
#[inline(always)]
fn grow(list: &mut Vec<f64>, length: usize) -> &mut [f64] {
    if list.len() < length {
        list.resize(length.next_multiple_of(64), 0.0);
    }
    list
}
