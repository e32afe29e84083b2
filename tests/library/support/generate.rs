//! Generated rules and games, and shorthands that the other tests share.

use std::ops::RangeInclusive;

use pig_engine::{AnalysisError, Clause, Effect, Game, Pattern, Rules, Step, Throw, Turn, Win};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// Each preset with its name and its meaning.
pub const PRESETS: [(Rules, &str, &str); 9] = [
    (Rules::CLASSIC, "classic", "dice=1 goal=100 win=hold any1:bust"),
    (Rules::TWO_DICE, "two-dice", "dice=2 goal=100 win=reach all1:wipe any1:bust"),
    (Rules::TWO_DICE_GENTLE, "two-dice-gentle", "dice=2 goal=100 win=reach all1:wipe any1:bank"),
    (Rules::PRESS_YOUR_LUCK, "press-your-luck", "dice=2 win=duel sum2:lose sum7:lose sum12:lose"),
    (Rules::BIG_PIG, "big-pig", "dice=2 goal=100 win=hold all1:+25 any1:bust doubles:x2"),
    (Rules::PIGGY, "piggy", "dice=2 goal=100 win=hold doubles:bust"),
    (Rules::PIGGY_SEVENS, "piggy-sevens", "dice=2 goal=100 win=hold sum7:bust"),
    (Rules::PIGLET, "piglet", "dice=1 sides=2 goal=10 win=hold any1:bust else:+1"),
    (
        Rules::PASS_THE_PIGS,
        "pass-the-pigs",
        "dice=2 goal=100 win=hold weights=3490,3020,2240,880,300,61,19 points=0,0,5,5,10,15,0 \
        any7:wipe sum3:bust all1:+1 all2:+1 doubles:x2",
    ),
];

/// The same cases in every run, unless `PROPTEST_RNG_SEED` asks for others.
pub fn cases(cases: u32) -> ProptestConfig {
    let mut config = ProptestConfig { cases, failure_persistence: None, ..Default::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// Discards a case that the solver refuses with the `expected` error, and fails on any other.
pub fn unless<T>(
    expected: AnalysisError,
    answer: Result<T, AnalysisError>,
) -> Result<T, TestCaseError> {
    prop_assume!(answer.as_ref().err() != Some(&expected));
    Ok(answer?)
}

pub fn rules(text: &str) -> Rules {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

pub fn throw(faces: &[u8]) -> Step {
    Step::Throw(Throw::new(faces).unwrap())
}

pub fn position(rules: Rules, scores: &[u32], seat: usize, total: u32) -> Game {
    Game::at(rules, scores, Turn::new(seat, total)).unwrap()
}

/// A new game after the steps written in `steps`.
pub fn played(rules: Rules, steps: &str) -> Game {
    let mut game = Game::new(rules);
    for step in steps.split_whitespace() {
        game.apply(step.parse().unwrap()).unwrap();
    }
    game
}

/// Valid rules of every kind, with small dice.
pub fn house_rules(
    max_goal: u32,
    players: impl Strategy<Value = usize>,
) -> impl Strategy<Value = Rules> {
    let pattern = prop_oneof![
        3 => (1..=3).prop_map(|face| format!("any{face}")),
        2 => (1..=3).prop_map(|face| format!("all{face}")),
        2 => (2..=6).prop_map(|sum| format!("sum{sum}")),
        2 => (1..=3).prop_map(|face| format!("twice{face}")),
        1 => select(&["doubles", "else"]).prop_map(String::from),
    ];
    let effect = select(&[
        "bust", "bust", "bust", "wipe", "bank", "lose", "+1", "+7", "x2", "again", "+3:again",
        "x2:again", "bust:+2",
    ]);
    let win = select(&[
        "hold",
        "hold",
        "reach",
        "reach",
        "round",
        "round",
        "duel",
        "duel",
        "last-turn",
        "last-turn",
        "rounds",
        "rounds",
    ]);
    let open_and_safe = (option::weighted(0.25, 1..=max_goal + 2), option::weighted(0.25, 1..=3));
    let lists =
        (option::weighted(0.25, vec(1..=4_u32, 6)), option::weighted(0.25, vec(0..=5_u32, 6)));
    (
        1..=max_goal,
        players,
        1..=3,
        2..=6_usize,
        win,
        open_and_safe,
        lists,
        vec((pattern, effect), 1..=4),
    )
        .prop_filter_map(
            "the rules make a game",
            |(goal, players, dice, sides, win, (open, safe), (weights, points), clauses)| {
                let mut text = format!("dice={dice} sides={sides} players={players} ");
                text += &match win {
                    "duel" => "win=duel".into(),
                    "rounds" => format!("rounds={}", goal.div_ceil(6)),
                    _ => format!("win={win} goal={goal} open={}", open.unwrap_or(0)),
                };
                text += &format!(" safe={}", safe.filter(|_| win != "duel").unwrap_or(0));
                for (key, list) in [("weights", weights), ("points", points)] {
                    let list: Vec<_> =
                        list.iter().flatten().take(sides).map(u32::to_string).collect();
                    text += &if list.is_empty() {
                        String::new()
                    } else {
                        format!(" {key}={}", list.join(","))
                    };
                }
                for (pattern, effect) in clauses {
                    let ends_duel = win == "duel" && effect.starts_with(['b', 'w']);
                    text += &format!(" {pattern}:{}", if ends_duel { "lose" } else { effect });
                }
                text.parse().ok()
            },
        )
}

pub fn any_rules() -> impl Strategy<Value = Rules> {
    let presets = select(&PRESETS).prop_map(|(rules, ..)| rules);
    prop_oneof![presets, house_rules(60, Just(2)), house_rules(60, 1..=10_usize)]
}

/// A start and legal steps from it, which may or may not finish the game.
pub fn any_play() -> impl Strategy<Value = (Game, Vec<Step>)> {
    play_under(any_rules())
}

pub fn play_under(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = (Game, Vec<Step>)> {
    (rules, any::<Index>(), vec((0..20, any::<[Index; 3]>()), 0..150)).prop_map(
        |(rules, first, choices)| {
            let start = position(rules, &vec![0; rules.players()], first.index(rules.players()), 0);
            let mut game = start;
            let steps = choices.into_iter().map(|(kind, faces)| match kind {
                0 => Step::Pass,
                1..=5 => Step::Hold,
                _ => {
                    let faces = faces.map(|face| face.index(rules.sides().into()) as u8 + 1);
                    throw(&faces[..rules.dice().into()])
                }
            });
            (start, steps.filter(|&step| game.apply(step).is_ok()).collect())
        },
    )
}

/// Every position of a played game, in order.
pub fn any_positions() -> impl Strategy<Value = Vec<Game>> {
    any_play().prop_map(positions_of)
}

pub fn positions_of((start, steps): (Game, Vec<Step>)) -> Vec<Game> {
    let later = steps.into_iter().scan(start, |game, step| game.apply(step).ok().map(|_| *game));
    [start].into_iter().chain(later).collect()
}

/// Rules that are quick to analyse: a low goal, and turns that end within a few throws.
pub fn small_rules(players: RangeInclusive<usize>) -> impl Strategy<Value = Rules> {
    let ends_soon = |rules: &Rules| {
        let scores = |throw| matches!(rules.effect(throw), Ok(Effect::Score(_)));
        let ending: u32 =
            rules.throws().filter(|&(throw, _)| !scores(throw)).map(|(_, weight)| weight).sum();
        // In a last round every score that a turn can come to needs a turn of its own.
        let most = rules.throws().map(|(throw, _)| {
            if let Ok(Effect::Score(points)) = rules.effect(throw) { points } else { 0 }
        });
        match rules.win() {
            // The scores of three seats fit in tables only if they stay very low.
            Win::FixedRounds if rules.players() > 2 => {
                let is_plain = |clause: Clause| {
                    !clause.forces_roll()
                        && !matches!(clause.pattern(), Pattern::Twice(_))
                        && clause.consolation() == 0
                        && clause.effect() != Some(Effect::Wipe)
                };
                rules.players() == 3
                    && rules.safe() == 0
                    && 2 * ending >= rules.total_weight()
                    && most.max() < Some(3)
                    && rules.clauses().all(is_plain)
            }
            Win::Round | Win::LastTurn | Win::FixedRounds => {
                3 * ending >= rules.total_weight() && most.max() < Some(8)
            }
            _ => 6 * ending >= rules.total_weight(),
        }
    };
    let of_table = |players| house_rules([12, 8, 5, 3][players - 1], Just(players));
    players.prop_flat_map(of_table).prop_filter("turns end soon", ends_soon)
}

/// The positions of a game under such rules, before it is over.
pub fn small_positions(players: RangeInclusive<usize>) -> impl Strategy<Value = Vec<Game>> {
    let in_play = |mut games: Vec<Game>| {
        games.retain(|game| game.winner().is_none());
        games
    };
    play_under(small_rules(players)).prop_map(positions_of).prop_map(in_play)
}

/// `text` with a few characters or words cut out or put in.
pub fn mutated(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let odd = &[
        "",
        " ",
        "\n",
        "\r",
        "0",
        "1",
        "9",
        "99999999999",
        "=",
        ":",
        ",",
        "+",
        "-",
        "\"",
        "\\",
        "#",
    ];
    let insert = prop_oneof![3 => select(odd).prop_map(String::from), 1 => "(?s).{1,3}"];
    (text, vec((any::<Index>(), 0..4_usize, insert), 1..4)).prop_map(|(text, edits)| {
        let mut letters: Vec<char> = text.chars().collect();
        for (place, cut, insert) in edits {
            let start = place.index(letters.len() + 1);
            letters.splice(start..letters.len().min(start + cut), insert.chars());
        }
        letters.into_iter().collect()
    })
}
