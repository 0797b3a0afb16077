//! `count`.

use anyhow::ensure;
use clap::Args;
use ransack::store::Jobs;

use super::flags::{DepthFlags, ResumableFlags, SplitFlags};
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
                Some((keyed, memory)) => keyed.count(controls.memory_limit(memory)),
                None => call.puzzle.count(controls, checkpoint.as_ref())?,
            }
        };
        Total::of(&outcome).print(call.context)?;
        let exit = Exit::Yes.unless_stopped(outcome.stop);
        if checkpoint.is_some() {
            note_saved(outcome.stop, outcome.stats);
        }
        Ok(exit)
    }
}
