//! `best`, and the jobs that it splits into.

use anyhow::{Context as _, ensure};
use clap::{Args, ValueEnum};
use ransack::store::{self, Jobs};
use ransack::{Controls, Outcome, Stop};
use serde_json::json;

use super::flags::{ResumableFlags, SplitFlags};
use super::solutions::print_text;
use crate::plugin::puzzle::{AnyObjective, Optimizing, Optimum};
use crate::plugin::total::{note_saved, with_nodes};
use crate::plugin::{
    call::Call, cluster, entry::PuzzleCommand, erased::WithRunner, instance::Paths,
};
use crate::shell::{Exit, MemoryArgs, Watch, in_range, output};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    DepthFirst,
    Beam,
}

#[derive(Args)]
pub struct Best {
    /// How to search [default: beam if the puzzle prefers it, else depth-first]
    #[arg(long)]
    method: Option<Method>,

    /// Make one pass with a beam of W states, which may prove nothing
    #[arg(long, value_name = "W", value_parser = in_range(1..=usize::MAX))]
    #[arg(allow_negative_numbers = true)]
    width: Option<usize>,

    /// Seek only solutions that are better than this
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    beat: Option<String>,

    #[command(flatten)]
    resumable: ResumableFlags,

    #[command(flatten)]
    memory: MemoryArgs,

    #[command(flatten)]
    jobs: SplitFlags,
}

impl PuzzleCommand for Best {
    const NAME: &str = "best";
    const ABOUT: &str = "Find the best solution";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let (beat, splits) = (self.beat.as_deref(), self.jobs.wanted());
        let objective = objective(&call, beat, splits.is_some())?;
        let is_beam = self.is_beam(call.definition.prefers_beam)?;
        if let Some((count, dir)) = splits {
            let identity = call.identity(Paths::Absolute)?;
            return cluster::split(count, dir, call.context, || {
                objective.split(beat, dir, identity, count)
            });
        }

        let checkpoint = self.resumable.checkpoint(&call)?;
        // A beam frees all its lists whenever it narrows.
        crate::shell::return_freed_blocks(self.memory.memory_limit);
        let outcome = {
            let watch = call.context.watch("optimising");
            let controls =
                watch.controls(&self.resumable.limits).memory_limit(self.memory.memory_limit);
            let how =
                Optimizing { is_beam, width: self.width, beat, checkpoint: checkpoint.as_ref() };
            search(objective, how, controls, &watch)?
        };
        let (stop, width) = (outcome.stop, outcome.value.width);
        let answer = print(&call, outcome.value, outcome.stats.nodes, stop.is_complete(), &[])?;
        let exit = answer.unless_stopped(stop);
        if let (Stop::MemoryLimit, Some(width)) = (stop, width) {
            output::note(format_args!("the widest beam that fits has {width} states"));
        }
        if checkpoint.is_some() {
            note_saved(stop, outcome.stats);
        }
        Ok(exit)
    }
}

impl Best {
    fn is_beam(&self, prefers_beam: bool) -> anyhow::Result<bool> {
        let (has_width, splits) = (self.width.is_some(), self.jobs.wanted().is_some());
        let by_default = has_width || (prefers_beam && !splits);
        let is_beam = self.method.map_or(by_default, |method| method == Method::Beam);
        ensure!(is_beam || !has_width, "--width is for --method beam");
        ensure!(!is_beam || !splits, "--split makes depth-first jobs; a beam cannot be split");
        Ok(is_beam)
    }
}

/// The puzzle's searches, provided that it has scores and can read the one to `beat`.
fn objective<'a>(
    call: &Call<'a>,
    beat: Option<&str>,
    for_jobs: bool,
) -> anyhow::Result<&'a dyn AnyObjective> {
    let objective = call.puzzle.objective();
    let objective =
        objective.context("these jobs seek the best solution, which this program cannot")?;
    beat.into_iter().try_for_each(|text| objective.check_score(text, for_jobs))?;
    Ok(objective)
}

fn search<'p, 'w>(
    objective: &'p dyn AnyObjective,
    how: Optimizing<'_>,
    controls: Controls<'w>,
    watch: &'w Watch<'_>,
) -> Result<Outcome<Optimum<'p>>, store::Error> {
    let show = |score: Option<String>, bound: Option<String>| {
        watch.set_status(gap(score.as_deref(), bound.as_deref()))
    };
    objective.best(how, controls, watch.has_bar().then(|| Box::new(show) as _))
}

/// Prints the result, and gives the status that it has if it is `complete`.
fn print(
    call: &Call<'_>,
    best: Optimum<'_>,
    nodes: u64,
    complete: bool,
    missing: &[usize],
) -> anyhow::Result<Exit> {
    let found = best.found.as_ref();
    let (score, bound) = (found.and_then(|it| it.measure.as_deref()), best.bound.as_deref());
    if call.context.json {
        let solution = found.map(|found| found.solution.json()).transpose()?;
        let mut document =
            json!({ "score": score, "bound": bound, "solution": solution, "complete": complete });
        if !missing.is_empty() {
            document["missing"] = missing.into();
        }
        output::json(&with_nodes(document, nodes))?;
    } else if let Some((score, found)) = score.zip(found) {
        print_text(call, "score", score, found)?;
    }
    match (complete, score, bound) {
        (true, None, None) => output::note("there is no solution"),
        (true, None, Some(beat)) => output::note(format_args!("no solution beats {beat}")),
        (false, _, Some(_)) => output::note(gap(score, bound)),
        _ => {}
    }
    Ok(Exit::answer(score.is_some()))
}

/// `work`, for a folder that `best --split` wrote with this score to `beat`.
pub fn work(call: &Call<'_>, beat: Option<&str>, with: WithRunner<'_>) -> anyhow::Result<Exit> {
    let objective = objective(call, beat, false)?;
    with(&|watch, controls, file| {
        let how = Optimizing { beat, checkpoint: Some(file), ..Optimizing::default() };
        Ok(search(objective, how, controls, watch)?.map(|best| best.found?.measure))
    })
}

pub fn merge(call: &Call<'_>, beat: Option<&str>, jobs: &Jobs) -> anyhow::Result<Exit> {
    let (best, merged) = objective(call, beat, false)?.merge(beat, jobs)?;
    let answer = print(call, best, merged.nodes, merged.missing.is_empty(), &merged.missing)?;
    Ok(cluster::unless_missing(answer, &merged.missing))
}

/// Such as `score 420, bound 399, gap 5.0%`. The gap is given where both read as numbers.
fn gap(score: Option<&str>, bound: Option<&str>) -> String {
    let number = |text: Option<&str>| text?.parse::<f64>().ok();
    let gap = number(score).zip(number(bound)).map(|(a, b)| (a - b).abs() / a.abs().max(b.abs()));
    // Rounded up, so that only a proof shows no gap.
    let gap = gap.filter(|gap| gap.is_finite()).map(|gap| (gap * 1000.0).ceil() / 10.0);
    let parts = [
        Some(score.map_or("no solution yet".into(), |score| format!("score {score}"))),
        bound.map(|bound| format!("bound {bound}")),
        gap.map(|gap| format!("gap {gap:.1}%")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

#[cfg(test)]
mod tests {
    use super::gap;

    #[test]
    fn the_gap_is_a_share_of_the_larger_number() {
        assert_eq!(gap(Some("400"), Some("300")), "score 400, bound 300, gap 25.0%");
        assert_eq!(gap(Some("-99999"), Some("-100000")), "score -99999, bound -100000, gap 0.1%");
        assert_eq!(gap(Some("0"), Some("0")), "score 0, bound 0");
        assert_eq!(gap(Some("(1, 2)"), Some("(1, 0)")), "score (1, 2), bound (1, 0)");
        assert_eq!(gap(None, Some("7")), "no solution yet, bound 7");
    }
}
