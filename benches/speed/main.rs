//! The library beside plain programs for the same jobs, in one run.

mod baselines;
mod exact;
mod playing;
mod shared_dice;

use pig_engine::Rules;

fn main() {
    exact::check_baselines();
    playing::check_baselines();
    divan::main();
}

/// Rules that the compiler cannot know.
fn rules(text: &str) -> Rules {
    std::hint::black_box(text).parse().expect("the rules are valid")
}
