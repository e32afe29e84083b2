//! Many games between written plans.

use std::sync::Arc;

use pig_engine::{Bot, SharedGame};
use serde_json::json;

use crate::console::analyst::with_progress;
use crate::console::{Result, bad_flag, count, percent};
use crate::roster::Roster;
use crate::{Flags, say};

pub fn compare(
    start: &SharedGame,
    roster: &Roster,
    plans: &[Option<Arc<dyn Bot>>],
    games: u64,
    flags: &Flags,
) -> Result {
    let names: Vec<_> = roster.pupils().iter().map(|pupil| &pupil.name).collect();
    if let Some(pupil) = plans.iter().position(Option::is_none) {
        let name = names[pupil];
        return Err(bad_flag("--games", format!("`{name}` needs a plan, as in {name}=rolls:3")));
    }
    let mut dice = flags.chance.dice()?;
    let mut coin = flags.chance.coin()?;
    let mut points = vec![0_u64; plans.len()];
    let mut wins = vec![0_u64; plans.len()];
    let mut shared = vec![0_u64; plans.len()];
    with_progress("playing", |report| -> Result {
        for played in 0..games {
            let mut class = start.clone();
            while class.round().is_some() {
                class.roll(&mut dice)?;
                class.ask_bots(|pupil| plans[pupil].as_deref(), &mut coin)?;
            }
            for (sum, game) in points.iter_mut().zip(class.games()) {
                *sum += u64::from(game.own_score());
            }
            match &class.leaders()[..] {
                &[only] => wins[only] += 1,
                several => several.iter().for_each(|&pupil| shared[pupil] += 1),
            }
            report(played as f64 / games as f64);
        }
        Ok(())
    })?;

    let per_game = |sum: u64| sum as f64 / games as f64;
    let scores: Vec<_> = points.into_iter().map(per_game).collect();
    if flags.json {
        let results = json!({
            "names": names, "games": games, "mean_scores": scores, "wins": wins, "shared": shared,
        });
        return say!("{results}");
    }
    say!("{} of {}, with shared dice\n", count(games, "game"), flags.rules)?;
    say!("mean score  wins alone  shares the win")?;
    for (pupil, name) in names.iter().enumerate() {
        let [wins, shared] = [wins[pupil], shared[pupil]].map(|sum| percent(per_game(sum)));
        say!("{:10.2}  {wins:>10}  {shared:>14}  {name}", scores[pupil])?;
    }
    Ok(())
}
