//! Proof that the core needs neither `std` nor an allocator: with the first this
//! would have two panic handlers, and with the second it would not link.
#![no_std]

use pig_engine::{BotFn, Game, Heuristic, Policy, SeededDice};

static POLICY: &[u8] = include_bytes!("../../tests/data/v1/classic-goal-25.policy");

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// The winner's seat, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn play_pig(seed: u64) -> i32 {
    play(seed).map_or(-1, |seat| seat as i32)
}

fn play(seed: u64) -> Option<usize> {
    let rules = "classic goal=25".parse().ok()?;
    let policy = Policy::from_bytes(POLICY, rules).ok()?;
    let (mut game, mut dice) = (Game::new(rules), SeededDice::new(seed));
    let tiring = BotFn::new(5, |_, throws| f64::from(throws) / 5.0);
    game.act(game.ask_bot(&tiring, 0, &mut dice).ok()?, &mut dice).ok()?;
    game.play(&[&policy, &Heuristic::KeepPace], &mut dice, drop).ok()
}
