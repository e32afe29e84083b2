//! Ranks bots, exactly wherever that is quick.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../console/mod.rs"]
mod console;
mod measure;

use std::collections::BTreeSet;

use common::flags::ToolFlags;
use common::tie_rule;
use console::analyst::{Analyst, Answer, with_progress};
use console::{BOTS, Result, percent, prompt};
use measure::{Contest, SIMULATED_GAMES};
use pig_engine::{Aim, AnalysisError, BotName, Rules, Solver};
use serde_json::{Value, json};

/// Ranks bots. Two players meet in an exact round robin, which also gives each entrant's chance
/// against the bot that is best against it. At a larger table, each entrant sits among copies
/// of each other one. Under rules for one player, they are ranked by mean score or mean turns.
///
/// Each pairing may use the solver's whole time limit, so a tournament can take minutes.
#[derive(clap::Parser)]
struct Flags {
    #[arg(value_name = "BOT", required = true, help = BOTS)]
    bots: Vec<BotName>,
    #[command(flatten)]
    tool: ToolFlags,
}

struct Results {
    rules: Rules,
    names: Vec<String>,
    /// For each entrant, a cell for each entrant that it meets. Alone, it has one cell.
    cells: Vec<Vec<Answer<f64>>>,
    /// With two players, each entrant's chance against its best response.
    exploited: Vec<Answer<f64>>,
    is_exact: bool,
}

fn main() -> std::process::ExitCode {
    console::run(run)
}

fn run(Flags { bots, tool }: Flags) -> Result {
    let rules = tool.rules;
    let analyst = Analyst::new(tool.rules);
    let mut contest = Contest::new(rules, &analyst, &bots);
    let entrants = bots.len();
    let mut cells = vec![Vec::new(); entrants];
    let mut exploited = Vec::new();
    // A row has a job for each rival and, with two players, one for the best response.
    let jobs_in_row = match rules.players() {
        1 => 1,
        2 => entrants + 1,
        _ => entrants,
    };
    let jobs = entrants * jobs_in_row;
    with_progress("pairing", |report| {
        for job in 0..jobs {
            let own = job / jobs_in_row;
            let rival = job % jobs_in_row;
            let report = |done| report((job as f64 + done) / jobs as f64);
            let solver = Solver::new(rules).with_progress(&report);
            if rival < entrants {
                cells[own].push(contest.cell(solver, own, rival));
            } else {
                exploited.push(contest.against_best_response(solver, own));
            }
            report(1.0);
        }
    });
    if cells.iter().flatten().all(|cell| *cell == Err(AnalysisError::TooLarge)) {
        return Err(AnalysisError::TooLarge.into());
    }
    let names = bots.iter().map(ToString::to_string).collect();
    let results = Results { rules, names, cells, exploited, is_exact: contest.is_exact() };
    if tool.json { say!("{}", results.to_json()) } else { results.report() }
}

impl Results {
    /// The figure that an entrant is ranked by, from the cells that could be computed.
    fn mean(&self, own: usize) -> Option<f64> {
        let against = |rival: usize| match self.rules.players() {
            2 => Some((self.cells[own][rival].ok()? + 1.0 - self.cells[rival][own].ok()?) / 2.0),
            _ => self.cells[own][rival].ok(),
        };
        let rivals =
            (0..self.cells[own].len()).filter(|&rival| rival != own || self.rules.players() == 1);
        let figures: Vec<f64> = rivals.filter_map(against).collect();
        (!figures.is_empty()).then(|| figures.iter().sum::<f64>() / figures.len() as f64)
    }

    fn ranking(&self) -> Vec<usize> {
        let sign = if self.rules.aim() == Aim::FewestTurns { 1.0 } else { -1.0 };
        let keys: Vec<_> = (0..self.names.len())
            .map(|own| self.mean(own).map_or(f64::MAX, |mean| sign * mean))
            .collect();
        let mut ranking: Vec<_> = (0..keys.len()).collect();
        ranking.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
        ranking
    }

    fn to_json(&self) -> Value {
        let known = |row: &Vec<Answer<f64>>| row.iter().map(|cell| cell.ok()).collect::<Value>();
        let means: Value = (0..self.names.len()).map(|own| self.mean(own)).collect();
        let cells: Value = self.cells.iter().map(known).collect();
        let exploited = known(&self.exploited);
        let mut json = match self.rules.aim() {
            Aim::FewestTurns => json!({ "turns": means }),
            Aim::HighestScore => json!({ "scores": means }),
            Aim::Win if self.rules.players() > 2 => json!({ "among": cells, "mean": means }),
            Aim::Win => json!({ "win": cells, "mean": means, "against_best_response": exploited }),
        };
        json["rules"] = json!(self.rules.to_string());
        json["strategies"] = json!(self.names);
        json["ranking"] = json!(self.ranking());
        json["exact"] = json!(self.is_exact);
        json
    }

    fn report(&self) -> Result {
        let Self { rules, names, cells, exploited, .. } = self;
        let ranking = self.ranking();
        let width = names.iter().map(String::len).max().unwrap_or_default();
        let figure = |figure: Option<f64>| match figure {
            Some(mean) if rules.players() == 1 => format!("{mean:.2}"),
            chance => chance.map_or("-".into(), percent),
        };
        let (title, heading) = match rules.aim() {
            Aim::FewestTurns => (format!("Playing {rules}"), "mean turns"),
            Aim::HighestScore => (format!("Playing {rules}"), "mean score"),
            Aim::Win => {
                (format!("Chances of winning {rules}, over all seats"), "against the others")
            }
        };
        let worst = if exploited.is_empty() { "" } else { "  against its best response" };
        say!("{title}\n\n    {:width$}  {heading:>18}{worst}", "")?;
        for (rank, &own) in (1..).zip(&ranking) {
            let worst = exploited
                .get(own)
                .map_or(String::new(), |chance| format!("  {:>25}", figure(chance.ok())));
            say!("{rank:2}  {:width$}  {:>18}{worst}", names[own], figure(self.mean(own)))?;
        }
        if rules.aim() == Aim::Win {
            let meets =
                if rules.players() == 2 { "starts against" } else { "sits among copies of" };
            let columns: String = (1..=ranking.len()).map(|rank| format!("{rank:>10}")).collect();
            say!("\nWhen the row {meets} the column\n\n    {:width$}{columns}", "")?;
            for (rank, &own) in (1..).zip(&ranking) {
                let row =
                    ranking.iter().map(|&rival| format!("{:>10}", figure(cells[own][rival].ok())));
                say!("{rank:2}  {:width$}{}", names[own], row.collect::<String>())?;
            }
        }
        if !self.is_exact {
            say!("These are simulated, in {SIMULATED_GAMES} games a cell, to about half a point.")?;
        }
        prompt::write(tie_rule(*rules))?;
        let failures = cells.iter().flatten().chain(exploited).filter_map(|figure| figure.err());
        let causes: BTreeSet<_> = failures.map(|error| error.to_string()).collect();
        causes.iter().try_for_each(|cause| say!("\n- cannot be computed: {cause}"))
    }
}
