//! Bots that the tests play with.

use pig_engine::{Action, Bot, BotFn, BotName, Game, Rules};

pub fn named(name: &str, rules: Rules) -> Box<dyn Bot + Send> {
    name.parse::<BotName>().unwrap().resolve(rules).unwrap()
}

/// It looks at the position and at up to three throws, and is often in doubt.
pub fn wavering(seed: u32) -> impl Bot {
    BotFn::new(seed % 4, move |game, throws| match erratic(seed ^ throws)(game) {
        Action::Hold => [1.0, 0.6][throws as usize % 2],
        Action::Roll => [0.25, 0.0][game.turn().total() as usize % 2],
    })
}

/// No threshold: it looks at its seat, and may roll past the goal.
pub fn erratic(seed: u32) -> impl Fn(&Game) -> Action {
    move |game| {
        let memory = 16 * game.safe_throws() + game.last_face().unwrap_or(0);
        let seat_and_memory = game.turn().seat() as u32 + 16 * u32::from(memory);
        let parts = [game.own_score(), game.rival_score(), game.turn().total(), seat_and_memory];
        let mixed = parts
            .iter()
            .fold(seed, |mixed, part| (mixed ^ part).wrapping_mul(0x9e37_79b9).rotate_left(13));
        if mixed % 3 == 0 || game.turn().total() > 15 { Action::Hold } else { Action::Roll }
    }
}

pub fn never_holds(_: &Game) -> Action {
    Action::Roll
}
