//! An exact round robin: no dice are rolled, so there is no sampling error.

mod common;

use std::collections::BTreeSet;

use common::analyst::{Analyst, Answer, with_progress};
use common::flags::ToolFlags;
use common::{Result, STRATEGIES, explain_ties, percent};
use pig_engine::AnalysisError::{NeedsTwoPlayers, TooLarge};
use pig_engine::{BotName, Rules, Solver};
use serde_json::json;

/// An exact round robin of two-player games, ranked, with each entrant's chance
/// against the strategy that is best against it.
#[derive(clap::Parser)]
struct Flags {
    #[arg(value_name = "STRATEGY", required = true, help = STRATEGIES)]
    strategies: Vec<BotName>,
    #[command(flatten)]
    tool: ToolFlags,
}

struct Entrant {
    name: String,
    /// Its chance when it starts, against each entrant.
    starting: Vec<Answer<f64>>,
    /// Its chance against its best response, over both seats.
    exploited: Answer<f64>,
}

fn main() -> std::process::ExitCode {
    common::run(run)
}

fn run(Flags { strategies, tool }: Flags) -> Result {
    let entrants = round_robin(tool.rules, &strategies);
    let all_fail = entrants.iter().flat_map(|entrant| &entrant.starting).all(Answer::is_err);
    if let (true, Err(error @ (NeedsTwoPlayers | TooLarge))) = (all_fail, entrants[0].starting[0]) {
        return Err(error.into());
    }
    let means: Vec<_> = (0..entrants.len()).map(|index| mean_chance(&entrants, index)).collect();
    let mut ranking: Vec<_> = (0..entrants.len()).collect();
    ranking.sort_by(|&a, &b| means[b].unwrap_or(-1.0).total_cmp(&means[a].unwrap_or(-1.0)));

    if !tool.json {
        return report(tool.rules, &entrants, &means, &ranking);
    }
    let known = |entrant: &Entrant| entrant.starting.iter().map(|chance| chance.ok()).collect();
    let results = json!({
        "rules": tool.rules.to_string(),
        "strategies": entrants.iter().map(|entrant| &entrant.name).collect::<Vec<_>>(),
        "win": entrants.iter().map(known).collect::<Vec<Vec<_>>>(),
        "mean": means,
        "ranking": ranking,
        "against_best_response": entrants.iter().map(|entrant| entrant.exploited.ok()).collect::<Vec<_>>(),
    });
    say!("{results}")
}

fn round_robin(rules: Rules, names: &[BotName]) -> Vec<Entrant> {
    let (analyst, solver) = (Analyst::new(rules), Solver::new(rules));
    let strategies: Vec<_> = names.iter().map(|&name| analyst.bot(name)).collect();
    let entrant = |row: usize, report: &dyn Fn(f64)| {
        let starting = strategies.iter().enumerate().map(|(column, rival)| {
            report((row * names.len() + column) as f64 / names.len().pow(2) as f64);
            solver.matchup(&*strategies[row].clone()?, &*rival.clone()?)
        });
        let exploited = strategies[row].clone().and_then(|own| {
            let response = solver.best_response(&*own)?;
            over_both_seats(solver.matchup(&*own, &response), solver.matchup(&response, &*own))
        });
        Entrant { name: names[row].to_string(), starting: starting.collect(), exploited }
    };
    with_progress("pairing", |report| (0..names.len()).map(|row| entrant(row, report)).collect())
}

fn over_both_seats(when_starting: Answer<f64>, rivals_when_starting: Answer<f64>) -> Answer<f64> {
    Ok((when_starting? + 1.0 - rivals_when_starting?) / 2.0)
}

/// Against the other entrants, as far as those pairings could be computed.
fn mean_chance(entrants: &[Entrant], own: usize) -> Option<f64> {
    let starting = |row: usize, column: usize| entrants[row].starting[column];
    let rivals = (0..entrants.len()).filter(|&rival| rival != own);
    let against = |rival| over_both_seats(starting(own, rival), starting(rival, own)).ok();
    let chances: Vec<f64> = rivals.filter_map(against).collect();
    (!chances.is_empty()).then(|| chances.iter().sum::<f64>() / chances.len() as f64)
}

fn report(rules: Rules, entrants: &[Entrant], means: &[Option<f64>], ranking: &[usize]) -> Result {
    let cell = |chance: Option<f64>| chance.map_or("-".into(), percent);
    let width = entrants.iter().map(|entrant| entrant.name.len()).max().unwrap_or_default();
    let ranked = || (1..).zip(ranking.iter().map(|&index| (&entrants[index], means[index])));

    say!("Chances of winning {rules}, over both seats\n")?;
    say!("    {:width$}  against the others  against its best response", "")?;
    for (rank, (Entrant { name, exploited, .. }, mean)) in ranked() {
        say!("{rank:2}  {name:width$}  {:>18}  {:>25}", cell(mean), cell(exploited.ok()))?;
    }
    let columns: String = ranked().map(|(rank, _)| format!("{rank:>10}")).collect();
    say!("\nWhen the row starts against the column\n\n    {:width$}{columns}", "")?;
    for (rank, (Entrant { name, starting, .. }, _)) in ranked() {
        let row = ranking.iter().map(|&rival| format!("{:>10}", cell(starting[rival].ok())));
        say!("{rank:2}  {name:width$}{}", row.collect::<String>())?;
    }
    explain_ties(rules)?;
    let all = entrants.iter().flat_map(|own| own.starting.iter().chain([&own.exploited]));
    let causes: BTreeSet<_> = all.filter_map(|chance| Some(chance.err()?.to_string())).collect();
    causes.iter().try_for_each(|cause| say!("\n- cannot be computed: {cause}"))
}
