//! `cheapest`.

use anyhow::ensure;
use clap::{Args, ValueEnum};
use serde_json::json;

use super::flags::DepthFlags;
use super::solutions::{conclude, print_text};
use crate::plugin::puzzle::{OFFERED, RouteMethod, Routed};
use crate::plugin::{call::Call, entry::PuzzleCommand, total::with_nodes};
use crate::shell::{Exit, LimitArgs, MemoryArgs, bytes, output};

#[derive(Args)]
pub struct Cheapest {
    /// How to search [default: a-star, or with --table ida-star]
    #[arg(long)]
    method: Option<Method>,

    /// Let IDA* skip repeated states, with a table of at most this size, such as 64MiB
    #[arg(long, value_name = "SIZE", value_parser = bytes, allow_hyphen_values = true)]
    table: Option<u64>,

    /// Count A*'s heuristic W times over: often far quicker, for at most W times the least cost
    #[arg(long, value_name = "W", value_parser = heuristic_weight, allow_negative_numbers = true)]
    weight: Option<f64>,

    /// Seek only solutions that cost this or less
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    max_cost: Option<String>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    depth: DepthFlags,

    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// A*, which remembers every state, on one thread
    AStar,
    /// IDA*, which remembers only what fits its --table
    IdaStar,
    /// Follow the heuristic alone, to a solution of any cost
    Greedy,
}

fn heuristic_weight(text: &str) -> Result<f64, &'static str> {
    let weight = text.trim().parse().ok().filter(|weight| (1.0..f64::INFINITY).contains(weight));
    weight.ok_or("expected a weight of 1 or more, such as 1.5")
}

impl PuzzleCommand for Cheapest {
    const NAME: &str = "cheapest";
    const ABOUT: &str = "Find a solution of least cost";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let (method, max_cost) = (self.route_method()?, self.max_cost.as_deref());
        let outcome = {
            let watch = call.context.watch("searching");
            let controls = self.depth.apply(watch.controls(&self.limits));
            let controls = controls.memory_limit(self.memory.memory_limit);
            let weighted = call.puzzle.weighted().expect(OFFERED);
            weighted.route(method, max_cost, controls)?
        };
        let (Routed { found, bound }, complete) = (&outcome.value, outcome.is_complete());
        let cost = found.as_ref().and_then(|found| found.measure.as_deref());
        if call.context.json {
            let solution = found.as_ref().map(|found| found.solution.json()).transpose()?;
            let document =
                json!({ "cost": cost, "bound": bound, "solution": solution, "complete": complete });
            output::json(&with_nodes(document, outcome.stats.nodes))?;
        } else if let Some((cost, found)) = cost.zip(found.as_ref()) {
            print_text(&call, "cost", cost, found)?;
        }
        if let (true, None, Some(max_cost)) = (complete, found, max_cost) {
            output::note(format_args!("no solution costs {} or less", max_cost.trim()));
            return Ok(Exit::No);
        }
        let exit = conclude(found.is_some(), outcome.stop);
        if let (false, Some(bound)) = (complete, bound) {
            output::note(format_args!("no solution costs less than {bound}"));
        }
        Ok(exit)
    }
}

impl Cheapest {
    fn route_method(&self) -> anyhow::Result<RouteMethod> {
        let by_default = if self.table.is_some() { Method::IdaStar } else { Method::AStar };
        let method = self.method.unwrap_or(by_default);
        ensure!(
            method == Method::IdaStar || self.table.is_none(),
            "--table is for --method ida-star"
        );
        ensure!(
            method == Method::AStar || self.weight.is_none(),
            "--weight is for --method a-star"
        );
        Ok(match method {
            Method::AStar => RouteMethod::AStar { heuristic_weight: self.weight.unwrap_or(1.0) },
            Method::IdaStar => RouteMethod::IdaStar { table_bytes: self.table },
            Method::Greedy => RouteMethod::AStar { heuristic_weight: f64::INFINITY },
        })
    }
}
