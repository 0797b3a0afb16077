//! `count`, and `tally`, which counts each bucket apart.

use anyhow::{Context as _, ensure};
use clap::Args;
use ransack::store::{self, Checkpoint, Jobs};
use ransack::{Controls, Outcome};

use super::flags::{DepthFlags, ResumableFlags, SplitFlags};
use super::method::CountMethod;
use crate::plugin::instance::Paths;
use crate::plugin::puzzle::{AnyTally, Counting, Tree};
use crate::plugin::total::{Total, note_saved};
use crate::plugin::{call::Call, cluster, entry::PuzzleCommand, erased::WithRunner};
use crate::shell::Exit;

#[derive(Args)]
pub struct Count<const BY_BUCKET: bool> {
    #[command(flatten)]
    resumable: ResumableFlags,

    #[command(flatten)]
    depth: DepthFlags,

    #[command(flatten)]
    jobs: SplitFlags,
}

impl<const BY_BUCKET: bool> PuzzleCommand for Count<BY_BUCKET> {
    const NAME: &str = if BY_BUCKET { "tally" } else { "count" };
    const ABOUT: &str =
        if BY_BUCKET { "Count the solutions of each bucket" } else { "Count the solutions" };

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        let tally = call.puzzle.tallied().filter(|_| BY_BUCKET);
        self.refuse_conflicts(&call)?;
        if let Some((count, dir)) = self.jobs.wanted() {
            let identity = call.identity(Paths::Absolute)?;
            return cluster::split(count, dir, call.context, || match tally {
                Some(tally) => tally.split(dir, identity, count),
                None => Jobs::split(&Tree(call.puzzle), dir, identity, count),
            });
        }

        let checkpoint = self.resumable.checkpoint(&call)?;
        let how = match (call.distinct, call.method) {
            (Some(keyed), _) => Counting::Distinct(keyed),
            (None, Some(CountMethod::Layers)) => Counting::Layers,
            (None, _) => Counting::Tree(checkpoint.as_ref()),
        };
        let outcome = {
            let watch = call.context.watch("counting");
            let mut controls = self.depth.apply(watch.controls(&self.resumable.limits));
            if call.distinct.is_some() || call.method.is_some() {
                controls = controls.memory_limit(call.memory_limit);
            }
            total(&call, tally, how, controls)?
        };
        outcome.value.print(call.context)?;
        let exit = Exit::Yes.unless_stopped(outcome.stop);
        if checkpoint.is_some() {
            note_saved(outcome.stop, outcome.stats);
        }
        Ok(exit)
    }
}

impl<const BY_BUCKET: bool> Count<BY_BUCKET> {
    fn refuse_conflicts(&self, call: &Call<'_>) -> anyhow::Result<()> {
        let has_files = self.resumable.checkpoint.is_some() || self.jobs.wanted().is_some();
        let (by_layers, is_distinct) =
            (call.method == Some(CountMethod::Layers), call.distinct.is_some());
        ensure!(
            !(by_layers && has_files),
            "counting by layers keeps its states in memory, so it cannot be used with --checkpoint \
             or --split; `--method tree` can"
        );
        ensure!(
            !(by_layers && is_distinct),
            "counting by layers counts paths, so it cannot be used with --distinct"
        );
        ensure!(
            !(is_distinct && has_files),
            "--distinct keeps its states in memory, so it cannot be used with --checkpoint or --split"
        );
        ensure!(
            !(self.depth.depth_limit.is_some() && has_files),
            "--depth-limit cannot be used with --checkpoint or --split"
        );
        Ok(())
    }
}

fn total(
    call: &Call<'_>,
    tally: Option<&dyn AnyTally>,
    how: Counting<'_>,
    controls: Controls<'_>,
) -> Result<Outcome<Total>, store::Error> {
    Ok(match (tally, how) {
        (Some(tally), _) => Total::of(tally.tally(how, controls)?, Total::of_rows),
        (None, Counting::Tree(file)) => Total::of(call.puzzle.count(controls, file)?, Total::new),
        (None, Counting::Layers) => Total::of(call.puzzle.count_by_layers(controls), Total::new),
        (None, Counting::Distinct(keyed)) => Total::of(keyed.count(controls), Total::new),
    })
}

fn tallied<'a>(call: &Call<'a>) -> anyhow::Result<&'a dyn AnyTally> {
    call.puzzle.tallied().context("these jobs are of a tally, which this program does not have")
}

pub fn work(call: &Call<'_>, by_bucket: bool, with: WithRunner<'_>) -> anyhow::Result<Exit> {
    let tally = by_bucket.then(|| tallied(call)).transpose()?;
    with(&|_, controls, file: &Checkpoint| {
        Ok(total(call, tally, Counting::Tree(Some(file)), controls)?.map(|it| Some(it.count)))
    })
}

pub fn merge_tally(call: &Call<'_>, jobs: &Jobs) -> anyhow::Result<Exit> {
    let (rows, merged) = tallied(call)?.merge(jobs)?;
    cluster::print_merged(Total::of_rows(rows), merged, call.context)
}
