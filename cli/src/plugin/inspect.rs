//! The commands that look at a puzzle without solving it: `estimate`, `graph` and `check`.

use std::time::Duration;

use clap::Args;
use indicatif::{HumanCount, HumanDuration};
use ransack::{Check, Search, Stop};
use serde_json::json;

use super::flags::{EstimateFlags, GraphFlags};
use super::{Puzzle, commands::Call};
use crate::shell::{Exit, output};

/// How long a real count runs, to measure its pace.
const TRIAL: Duration = Duration::from_millis(100);
/// A `HashMap` of two entries has the same order in half of all instances.
const TWINS: usize = 4;

pub fn estimate<A: Args, P: Puzzle>(call: &Call<A, P>) -> anyhow::Result<Exit> {
    let flags: EstimateFlags = call.flags()?;
    let (outcome, trial) = {
        let watch = call.context.watch("probing");
        let controls = watch.controls(&flags.limits);
        let search = Search::new(&call.puzzle).controls(controls.clone());
        let outcome = search.estimate(flags.probes, flags.probe_seed);
        let time = flags.limits.time_limit.map_or(TRIAL, |limit| limit.min(TRIAL));
        (outcome, (call.plugin.count)(&call.puzzle, controls.time_limit(time), None)?)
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
            "nodes      {nodes}\nsolutions  {solutions}\ntime       {time}"
        ))?;
    }
    let stop = if trial.stop == Stop::Cancelled { trial.stop } else { outcome.stop };
    Ok(Exit::Yes.unless_stopped(stop))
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

pub fn graph<A: Args, P: Puzzle>(call: &Call<A, P>) -> anyhow::Result<Exit> {
    let (flags, plugin, puzzle) = (call.flags::<GraphFlags>()?, call.plugin, &call.puzzle);
    let most = flags.state_limit;
    let outcome = {
        let watch = call.context.watch("exploring");
        let mut controls = watch.controls(&flags.limits);
        if let Some(depth) = flags.depth {
            controls = controls.depth_limit(depth);
        }
        match call.distinct()? {
            Some((keyed, memory)) => (keyed.graph)(puzzle, controls.memory_limit(memory), most),
            None => Search::new(puzzle).controls(controls).tree_graph(most),
        }
    };
    // A graph cut by `--depth` is the graph that was asked for.
    let stop = if outcome.stop == Stop::DepthLimit { Stop::Exhausted } else { outcome.stop };
    let state_label = |state: &P::State| {
        let label = (plugin.state_label)(puzzle, state);
        if puzzle.is_solution(state) { label + "\n(solution)" } else { label }
    };
    let dot = ransack::dot(&outcome.value, state_label, |mv| (plugin.move_label)(puzzle, mv));

    let states = outcome.value.node_count();
    if call.context.json {
        output::json(&json!({ "dot": dot, "states": states, "complete": stop.is_complete() }))?;
    } else {
        let mark = if stop.is_complete() { "" } else { "// partial\n" };
        output::line(format_args!("{mark}{}", dot.trim_end()))?;
    }
    if stop == Stop::StateLimit {
        output::note(format_args!(
            "partial result: only {most} states are drawn; cut the graph with --depth, or raise \
             --state-limit"
        ));
        return Ok(Exit::Partial);
    }
    Ok(Exit::Yes.unless_stopped(stop))
}

pub fn check<A: Args, P: Puzzle>(call: &Call<A, P>) -> anyhow::Result<Exit> {
    let twin = |_| call.plugin.make_puzzle(call.flags()?);
    let twins = (0..TWINS).map(twin).collect::<anyhow::Result<Vec<_>>>()?;
    let check = twins.iter().fold(Check::new(&call.puzzle), Check::against);
    let report = call.plugin.checks.iter().fold(check, |check, more| more(check)).run();

    if call.context.json {
        let findings = report.findings.iter().map(|finding| {
            json!({
                "kind": format!("{:?}", finding.kind),
                "error": finding.is_error(),
                "detail": finding.detail,
                "moves": finding.moves,
                "cause": finding.likely_cause(),
            })
        });
        output::json(&json!({
            "ok": report.is_ok(),
            "states": report.states,
            "exhaustive": report.exhaustive,
            "findings": Vec::from_iter(findings),
        }))?;
    } else {
        output::line(output::printable(&report.to_string()))?;
    }
    Ok(Exit::answer(report.is_ok()))
}
