//! `work` and `merge`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, anyhow, ensure};
use clap::{Args, Subcommand};
use itertools::Itertools;
use ransack::store::{self, Checkpoint, Jobs, Question};
use ransack::{Outcome, Stats, Stop};
use serde_json::json;

use crate::plugin::erased::{AnyPlugin, JobOutcome, JobRunner};
use crate::plugin::total::{Total, note_saved, quantity, with_nodes};
use crate::shell::{Context, Exit, LimitArgs, MemoryArgs, Watch, duration, in_range, output};

/// How often a job that another run holds is tried again.
const RETRY_EVERY: Duration = Duration::from_millis(50);

#[derive(Subcommand)]
pub enum JobCommand {
    /// Run one job of a search that was split
    Work(Work),
    /// Combine the jobs of a search that was split
    Merge {
        /// The folder that `--split` wrote
        dir: PathBuf,
    },
}

#[derive(Args)]
pub struct Work {
    /// The folder that `--split` wrote
    dir: PathBuf,

    // Its range is known only once the folder is read.
    /// The job's number, from 0
    #[arg(allow_negative_numbers = true)]
    job: String,

    /// How often to save the job's progress
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30s")]
    #[arg(allow_hyphen_values = true)]
    checkpoint_every: Duration,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    memory: MemoryArgs,
}

impl JobCommand {
    pub fn run(self, plugins: &[&dyn AnyPlugin], context: &Context) -> anyhow::Result<Exit> {
        let (JobCommand::Work(Work { dir, .. }) | JobCommand::Merge { dir }) = &self;
        let jobs = Jobs::open(dir)?;
        let plugin = owner(&jobs, plugins)
            .with_context(|| format!("cannot use the jobs in {}", dir.display()))?;
        match self {
            JobCommand::Work(flags) => work(plugin, &jobs, &flags, context),
            JobCommand::Merge { .. } => match jobs.question() {
                Question::Count | Question::Fold { .. } => {
                    let merged = jobs.merge()?;
                    print_merged(Total::new(merged.count), merged, context)
                }
                _ => plugin.merge(&jobs, context),
            },
        }
    }
}

/// The plug-in that split the jobs.
fn owner<'a>(jobs: &Jobs, plugins: &[&'a dyn AnyPlugin]) -> anyhow::Result<&'a dyn AnyPlugin> {
    let (name, theirs) = (jobs.identity().name(), jobs.identity().revision());
    let plugin = (plugins.iter().find(|plugin| plugin.name() == name))
        .with_context(|| format!("they belong to `{name}`, a puzzle that this program lacks"))?;
    let ours = plugin.revision();
    ensure!(theirs == ours, "they are of revision {theirs} of {name}, and this is {ours}");
    Ok(*plugin)
}

fn work(
    plugin: &dyn AnyPlugin,
    jobs: &Jobs,
    flags: &Work,
    context: &Context,
) -> anyhow::Result<Exit> {
    let number = in_range(0..=jobs.job_count() - 1)(&flags.job)
        .map_err(|expected| anyhow!("there is no job '{}': {expected}", flags.job))?;
    let checkpoint = jobs.checkpoint(number)?.every(flags.checkpoint_every);
    let is_count = matches!(jobs.question(), Question::Count | Question::Tally);
    plugin.work(jobs, context, &|run_job| {
        let activity = if is_count { "counting" } else { "optimising" };
        let outcome = run_when_free(run_job, number, &checkpoint, flags, &context.watch(activity))?;
        print_job(number, is_count, &outcome, context)?;
        let exit = Exit::Yes.unless_stopped(outcome.stop);
        note_saved(outcome.stop, outcome.stats);
        Ok(exit)
    })
}

/// Runs a job, after waiting for any other run of it.
fn run_when_free(
    run_job: &JobRunner<'_>,
    number: usize,
    checkpoint: &Checkpoint,
    flags: &Work,
    watch: &Watch<'_>,
) -> JobOutcome {
    let (began, mut waited) = (Instant::now(), Stats::default());
    loop {
        let controls = watch.controls(&flags.limits).memory_limit(flags.memory.memory_limit);
        match run_job(watch, controls.after(&waited), checkpoint) {
            // The other run may yet be killed, so success is not reported on its behalf.
            Err(store::Error::Busy { .. }) => {}
            result => return result,
        }
        if waited.elapsed.is_zero() {
            output::note(format_args!("waiting for another run of job {number}"));
        }
        std::thread::sleep(RETRY_EVERY);
        waited.elapsed = began.elapsed();
        if watch.is_cancelled() {
            return Ok(Outcome::new(None, Stop::Cancelled, waited));
        } else if flags.limits.time_limit.is_some_and(|limit| waited.elapsed >= limit) {
            return Ok(Outcome::new(None, Stop::TimeLimit, waited));
        }
    }
}

fn print_job(
    number: usize,
    is_count: bool,
    outcome: &Outcome<Option<String>>,
    context: &Context,
) -> std::io::Result<()> {
    let (nodes, complete) = (outcome.stats.nodes, outcome.is_complete());
    let total = Total { nodes, complete, ..Total::new(outcome.value.as_deref().unwrap_or("0")) };
    let score = outcome.value.as_ref().map_or("no solution".into(), |it| format!("score {it}"));
    match (is_count, context.json) {
        (true, true) => output::json(&total.document()),
        (true, false) => output::line(format_args!("job {number}: {}", total.in_words())),
        (false, true) => output::json(&with_nodes(
            json!({ "score": outcome.value, "complete": complete }),
            nodes,
        )),
        (false, false) => {
            output::line(format_args!("job {number}: {score} after {}", quantity(nodes, "node")))
        }
    }
}

/// Prints the `total` of some jobs.
pub fn print_merged(
    total: Total,
    merged: store::Merged,
    context: &Context,
) -> anyhow::Result<Exit> {
    let store::Merged { nodes, missing, .. } = merged;
    let complete = missing.is_empty();
    Total { nodes, complete, missing: (!complete).then(|| missing.clone()), ..total }
        .print(context)?;
    Ok(unless_missing(Exit::Yes, &missing))
}

/// `answer` if no job is missing. Otherwise says which are, and gives the status for that.
pub fn unless_missing(answer: Exit, missing: &[usize]) -> Exit {
    if missing.is_empty() {
        return answer;
    }
    output::note(format_args!("partial result: unfinished jobs: {}", as_ranges(missing)));
    Exit::Partial
}

/// Such as `0-3,7`, which is how `sbatch --array` takes them.
fn as_ranges(ascending: &[usize]) -> String {
    let mut ranges = ascending.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    ranges.join(",")
}
