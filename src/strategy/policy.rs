//! A strategy stored as one bit for each position.

use core::fmt;

use super::{Heuristic, Strategy, hold_if};
use crate::game::{Action, Game};
use crate::rules::Rules;

const MAGIC: &[u8] = b"PIGP";
const VERSION: u8 = 1;

/// A strategy stored as one bit a position, played straight from borrowed bytes
/// without an allocator. `classic` takes under 62 KiB.
///
/// It always takes a winning hold. Playing or grading it under other rules gives an error. `decide`
/// cannot fail, so there it plays [`Heuristic::KeepPace`]. The bytes have a
/// [stable format](crate::guide::formats#stored-policies).
///
/// ```
/// use pig_engine::{Action, Game, Policy, Rules, Solver, Strategy};
///
/// let rules = Rules::CLASSIC;
/// let bytes = Policy::encode(rules, &Solver::new(rules).solve()?)?;
/// let policy = Policy::from_bytes(&bytes, rules)?;
/// let game: Game = "classic scores=41,49 seat=1 total=27".parse()?;
/// assert_eq!(policy.decide(&game), Action::Roll);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Policy<'a> {
    rules: Rules,
    holds: &'a [u8],
}

/// Why a policy could not be stored or read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    /// The rules have no numbered [positions](Rules::positions).
    #[error(
        "a stored policy needs two players who race to a goal of at most 1000, without a last round, \
        `safe=` or a `twice` clause"
    )]
    UnsupportedRules,
    /// The text of the rules does not fit in the header.
    #[error("a stored policy has room for rules whose text is at most 255 bytes long")]
    RulesTooLong,
    /// The policy is sound, but its positions cannot be counted in this target's `usize`.
    /// With 16 bits, the goal may be at most 50.
    #[error("the policy has more positions than this target's `usize` can count")]
    TooLargeForTarget,
    /// The strategy plays one seat otherwise than the other.
    #[error("the strategy plays the two seats differently, and a policy stores only one")]
    DependsOnSeat,
    /// The bytes do not start as a policy does.
    #[error("these bytes are not a stored policy")]
    NotAPolicy,
    /// The policy has this version, which is not known to this release.
    #[error("the policy has version {0}, expected {VERSION}")]
    Version(u8),
    /// Bytes are missing, added or changed.
    #[error("the policy is cut short or damaged")]
    Damaged,
    /// The policy, or the strategy to be stored, was made for these rules instead.
    #[error("the policy is for other rules: `{0}`")]
    OtherRules(Rules),
}

impl<'a> Policy<'a> {
    /// Reads a policy that was made for `rules`, checking every byte once.
    ///
    /// # Errors
    ///
    /// If the bytes are cut, damaged, of an unknown version or for other rules, or if
    /// they are [too large](PolicyError::TooLargeForTarget) for a 16-bit target.
    pub fn from_bytes(bytes: &'a [u8], rules: Rules) -> Result<Self, PolicyError> {
        let policy = match bytes.strip_prefix(MAGIC).ok_or(PolicyError::NotAPolicy)? {
            [VERSION, ..] | [] => Self::unpack(bytes).ok_or(PolicyError::Damaged)?,
            [other, ..] => return Err(PolicyError::Version(*other)),
        };
        let positions = policy.rules.positions().ok_or(PolicyError::TooLargeForTarget)?;
        if policy.holds.len() != positions.div_ceil(8) {
            return Err(PolicyError::Damaged);
        }
        if policy.rules == rules { Ok(policy) } else { Err(PolicyError::OtherRules(policy.rules)) }
    }

    fn unpack(bytes: &'a [u8]) -> Option<Self> {
        let (body, checksum) = bytes.split_last_chunk()?;
        let (&length, rest) = body.get(MAGIC.len() + 1..)?.split_first()?;
        let (text, holds) = rest.split_at_checked(length.into())?;
        let rules: Rules = core::str::from_utf8(text).ok()?.parse().ok()?;
        let is_sound = rules.indexed_goal().is_some() && crc32(body).to_le_bytes() == *checksum;
        is_sound.then_some(Self { rules, holds })
    }

    /// The bytes that store how `strategy` plays below the goal. A policy takes
    /// every winning hold, even if the strategy would roll on. Needs the feature `alloc`.
    ///
    /// # Errors
    ///
    /// If the rules have no numbered [positions](Rules::positions) or their text is over 255
    /// bytes long, or the strategy was made for other rules or plays the two seats differently.
    #[cfg(feature = "alloc")]
    pub fn encode<S: Strategy + ?Sized>(
        rules: Rules,
        strategy: &S,
    ) -> Result<alloc::vec::Vec<u8>, PolicyError> {
        use crate::game::Phase;
        use crate::rules::MAX_PLAYERS;

        let goal = rules.indexed_goal().ok_or(PolicyError::UnsupportedRules)?;
        let positions = rules.positions().ok_or(PolicyError::UnsupportedRules)?;
        super::check_rules(strategy, rules).map_err(PolicyError::OtherRules)?;
        let text = alloc::format!("{rules}");
        let length = text.len().try_into().map_err(|_| PolicyError::RulesTooLong)?;
        let mut bytes = [MAGIC, &[VERSION, length], text.as_bytes()].concat();
        let header = bytes.len();
        bytes.reserve_exact(positions.div_ceil(8) + size_of::<u32>());
        bytes.resize(header + positions.div_ceil(8), 0);

        for (own, rival) in (0..goal).flat_map(|own| (0..goal).map(move |rival| (own, rival))) {
            let mut seats =
                [(0, [own, rival]), (1, [rival, own])].map(|(seat, [first, second])| {
                    let mut scores = [0; MAX_PLAYERS];
                    (scores[0], scores[1]) = (first, second);
                    Game::starting(rules, scores, seat)
                });
            for total in 1.. {
                seats.iter_mut().for_each(|game| game.set_turn(total, Phase::PLAIN));
                let Some(index) = seats[0].index() else { break };
                let holds = |game: &Game| game.can_hold() && strategy.decide(game) == Action::Hold;
                let hold = holds(&seats[0]);
                if hold != holds(&seats[1]) {
                    return Err(PolicyError::DependsOnSeat);
                }
                bytes[header + index / 8] |= u8::from(hold) << (index % 8);
            }
        }
        bytes.extend(crc32(&bytes).to_le_bytes());
        Ok(bytes)
    }
}

impl Strategy for Policy<'_> {
    #[inline]
    fn decide(&self, game: &Game) -> Action {
        if game.rules != self.rules {
            return Heuristic::KeepPace.decide(game);
        }
        hold_if(game.index().is_none_or(|index| self.holds[index / 8] & (1 << (index % 8)) != 0))
    }

    fn made_for(&self) -> Option<Rules> {
        Some(self.rules)
    }
}

impl fmt::Debug for Policy<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy").field("rules", &self.rules).finish_non_exhaustive()
    }
}

/// The checksum of zip and PNG, without a table so as to spare a small flash.
fn crc32(bytes: &[u8]) -> u32 {
    const POLYNOMIAL: u32 = 0xEDB8_8320;
    let shift = |crc: u32, _| (crc >> 1) ^ (POLYNOMIAL * (crc & 1));
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))
}
