//! `estimate`.

use std::time::Duration;

use clap::Args;
use indicatif::{HumanCount, HumanDuration};
use ransack::petgraph::{algo::toposort, graph::DiGraph};
use ransack::{Controls, Search, Stop};
use serde_json::json;

use crate::plugin::{
    call::Call,
    entry::PuzzleCommand,
    puzzle::{AnyKeyed, Tree},
};
use crate::shell::{Exit, LimitArgs, in_range, output};

/// How long a real count runs, to measure its pace.
const TRIAL: Duration = Duration::from_millis(100);

#[derive(Args)]
pub struct Estimate {
    /// How many random paths to follow
    #[arg(long, value_name = "N", value_parser = in_range(2..=u64::MAX))]
    #[arg(default_value = "20000", allow_negative_numbers = true)]
    probes: u64,

    /// Chooses other random paths
    #[arg(long, value_name = "S", value_parser = in_range(0..=u64::MAX))]
    #[arg(default_value = "0", allow_negative_numbers = true)]
    probe_seed: u64,

    #[command(flatten)]
    limits: LimitArgs,
}

impl PuzzleCommand for Estimate {
    const NAME: &str = "estimate";
    const ABOUT: &str = "Estimate the size and run time of `count`, which prunes nothing";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let (outcome, trial, is_endless) = {
            let watch = call.context.watch("probing");
            let controls = watch.controls(&self.limits);
            let search = Search::new(Tree(call.puzzle)).controls(controls.clone());
            let outcome = search.estimate(self.probes, self.probe_seed);
            let time = self.limits.time_limit.map_or(TRIAL, |limit| limit.min(TRIAL));
            let controls = controls.time_limit(time);
            let trial = call.puzzle.count(controls.clone(), None)?;
            let is_endless = !trial.is_complete()
                && call.puzzle.keyed().is_some_and(|it| shows_a_cycle(it, controls));
            (outcome, trial, is_endless)
        };
        let (size, pace) = (&outcome.value, trial.stats);
        let seconds = match (trial.is_complete(), pace.nodes) {
            (true, _) => Some(pace.elapsed.as_secs_f64()),
            (false, 0) => None,
            (false, nodes) => Some(size.nodes * pace.elapsed.as_secs_f64() / nodes as f64),
        };

        if call.context.json {
            output::json(&json!({
                "nodes": size.nodes,
                "nodes_error": size.nodes_error,
                "solutions": size.solutions,
                "solutions_error": size.solutions_error,
                "seconds": seconds,
                "probes": size.probes,
                "complete": outcome.is_complete(),
            }))?;
        } else if size.probes == 0 {
            output::line("no probe was finished")?;
        } else {
            let solutions = match size.solutions {
                0.0 => "none met by any probe".to_owned(),
                _ => roughly(size.solutions, size.solutions_error),
            };
            let nodes = roughly(size.nodes, size.nodes_error);
            let time = seconds.map_or("unknown".to_owned(), rough_time);
            output::line(format_args!(
                "nodes      {nodes}\nsolutions  {solutions}\ntime       {time}, to run `count`"
            ))?;
        }
        if is_endless {
            output::note("warning: the puzzle has a cycle, so its tree and `count` never end");
        }
        let stop = if trial.stop == Stop::Cancelled { trial.stop } else { outcome.stop };
        Ok(Exit::Yes.unless_stopped(stop))
    }
}

/// Whether the states nearest the start have a cycle, which makes the tree endless.
fn shows_a_cycle(puzzle: &dyn AnyKeyed, controls: Controls<'_>) -> bool {
    const MOST_STATES: usize = 10_000;
    let edges = puzzle.state_graph(controls, MOST_STATES).value.edges();
    toposort(&DiGraph::<(), ()>::from_edges(edges), None).is_err()
}

fn roughly(value: f64, error: f64) -> String {
    let percent = if value > 0.0 { 100.0 * error / value } else { 0.0 };
    match value < 1e6 {
        true => format!("{} ± {percent:.1}%", HumanCount(value.round() as u64)),
        false => format!("{value:.2e} ± {percent:.1}%"),
    }
}

fn rough_time(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    match seconds {
        ..0.1 => "under 0.1 seconds".to_owned(),
        ..60.0 => format!("about {seconds:.1} seconds"),
        _ if seconds < 1000.0 * YEAR => {
            format!("about {}", HumanDuration(Duration::from_secs_f64(seconds)))
        }
        _ => format!("about {:.0e} years", seconds / YEAR),
    }
}
