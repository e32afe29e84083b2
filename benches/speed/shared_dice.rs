//! 100,000 games of SKUNK for a class of 30, beside as many games of one.

use pig_engine::Heuristic::HoldAt;
use pig_engine::{Bot, BotName, Game, SeededDice, SharedGame};

use crate::rules;

fn plans(start: &SharedGame) -> Vec<Box<dyn Bot + Send>> {
    let names =
        (0..15).flat_map(|n| [BotName::Rolls(1 + n / 3), HoldAt(10 + 2 * u32::from(n)).into()]);
    names.map(|name| name.resolve(start.rules()).expect("it needs no solving")).collect()
}

fn skunk() -> SharedGame {
    SharedGame::new(rules("two-dice rounds=5"), 30).expect("the rounds are fixed")
}

#[divan::bench(sample_count = 12)]
fn alone() -> u32 {
    let (start, mut dice, mut coin) = (skunk(), SeededDice::new(0), SeededDice::new(1));
    let play = |bot: &dyn Bot| {
        let mut game = Game::new(start.rules());
        game.play_bots(&[bot], &mut dice, &mut coin, drop).expect("it finishes");
        game.own_score()
    };
    plans(&start).iter().map(|bot| &**bot as _).cycle().take(3_000_000).map(play).sum()
}

#[divan::bench(sample_count = 12)]
fn together() -> usize {
    let (start, mut dice, mut coin) = (skunk(), SeededDice::new(0), SeededDice::new(1));
    let plans = plans(&start);
    let play = |_| {
        let mut class = start.clone();
        while class.round().is_some() {
            class.roll(&mut dice).expect("the game is on");
            class.ask_bots(|pupil| Some(&plans[pupil]), &mut coin).expect("all answer");
        }
        class.leaders().len()
    };
    (0..100_000).map(play).sum()
}
