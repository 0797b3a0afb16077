//! `count`.

use anyhow::ensure;
use clap::Args;
use ransack::store::Jobs;

use super::flags::{DepthFlags, ResumableFlags, SplitFlags};
use super::method::CountMethod;
use crate::plugin::instance::Paths;
use crate::plugin::total::{Total, note_saved};
use crate::plugin::{call::Call, cluster, entry::PuzzleCommand, puzzle::Tree};
use crate::shell::Exit;

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    resumable: ResumableFlags,

    #[command(flatten)]
    depth: DepthFlags,

    #[command(flatten)]
    jobs: SplitFlags,
}

impl PuzzleCommand for Count {
    const NAME: &str = "count";
    const ABOUT: &str = "Count the solutions";

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit> {
        if call.method == Some(CountMethod::Layers) {
            return self.count_by_layers(&call);
        }
        let (checkpoint, distinct) = (self.resumable.checkpoint(&call)?, call.distinct);
        ensure!(
            distinct.is_none() || (checkpoint.is_none() && self.jobs.wanted().is_none()),
            "--distinct keeps its states in memory, so it cannot be used with --checkpoint or --split"
        );
        ensure!(
            self.depth.depth_limit.is_none()
                || (checkpoint.is_none() && self.jobs.wanted().is_none()),
            "--depth-limit cannot be used with --checkpoint or --split"
        );
        if let Some((count, dir)) = self.jobs.wanted() {
            let identity = call.identity(Paths::Absolute)?;
            let split = || Jobs::split(&Tree(call.puzzle), dir, identity, count);
            return cluster::split(count, dir, call.context, split);
        }

        let outcome = {
            let watch = call.context.watch("counting");
            let controls = self.depth.apply(watch.controls(&self.resumable.limits));
            match distinct {
                Some(keyed) => keyed.count(controls.memory_limit(call.memory_limit)),
                None if call.method.is_some() => call
                    .puzzle
                    .count(controls.memory_limit(call.memory_limit), checkpoint.as_ref())?,
                None => call.puzzle.count(controls, checkpoint.as_ref())?,
            }
        };
        Total::of(outcome.clone()).print(call.context)?;
        let exit = Exit::Yes.unless_stopped(outcome.stop);
        if checkpoint.is_some() {
            note_saved(outcome.stop, outcome.stats);
        }
        Ok(exit)
    }
}

impl Count {
    fn count_by_layers(&self, call: &Call<'_>) -> anyhow::Result<Exit> {
        ensure!(
            self.resumable.checkpoint.is_none() && self.jobs.wanted().is_none(),
            "counting by layers keeps its states in memory, so it cannot be used with --checkpoint \
             or --split; `--method tree` can"
        );
        ensure!(
            call.distinct.is_none(),
            "counting by layers counts paths, so it cannot be used with --distinct"
        );
        let outcome = {
            let watch = call.context.watch("counting");
            let controls = self.depth.apply(watch.controls(&self.resumable.limits));
            call.puzzle.count_by_layers(controls.memory_limit(call.memory_limit))
        };
        let stop = outcome.stop;
        Total::of(outcome).print(call.context)?;
        Ok(Exit::Yes.unless_stopped(stop))
    }
}
