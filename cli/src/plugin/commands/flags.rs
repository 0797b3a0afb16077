//! The flags that several commands take.

use std::{path::Path, path::PathBuf, time::Duration};

use clap::Args;
use ransack::{Controls, store::Checkpoint, store::Jobs};

use crate::plugin::call::Call;
use crate::plugin::instance::{self, Paths};
use crate::shell::{LimitArgs, duration, in_range};

pub const LONG_RUNS: &str = "Long runs";

#[derive(Args)]
pub struct DepthFlags {
    /// Follow no path beyond this many moves
    #[arg(long, value_name = "D", value_parser = in_range(0..=usize::MAX))]
    #[arg(allow_negative_numbers = true, help_heading = "Limits")]
    pub depth_limit: Option<usize>,
}

impl DepthFlags {
    pub fn apply<'a>(&self, controls: Controls<'a>) -> Controls<'a> {
        self.depth_limit.into_iter().fold(controls, Controls::depth_limit)
    }
}

#[derive(Args)]
pub struct ResumableFlags {
    #[command(flatten)]
    pub limits: LimitArgs,

    /// Save progress to this file, and resume from it
    #[arg(long, value_name = "FILE", help_heading = LONG_RUNS)]
    pub checkpoint: Option<PathBuf>,

    /// How often to save
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30s")]
    #[arg(requires = "checkpoint", allow_hyphen_values = true, help_heading = LONG_RUNS)]
    pub checkpoint_every: Duration,
}

impl ResumableFlags {
    pub fn checkpoint(&self, call: &Call<'_>) -> anyhow::Result<Option<Checkpoint>> {
        let Some(path) = &self.checkpoint else { return Ok(None) };
        let checkpoint = Checkpoint::new(path, call.identity(Paths::AsTyped)?);
        instance::warn_of(checkpoint.changes()?);
        Ok(Some(checkpoint.every(self.checkpoint_every)))
    }
}

// Goes beside `ResumableFlags`.
#[derive(Args)]
pub struct SplitFlags {
    /// Write J jobs of similar size for a cluster, and run none
    #[arg(long, value_name = "J", value_parser = in_range(1..=Jobs::MAX), requires = "dir")]
    #[arg(conflicts_with_all = ["checkpoint", "checkpoint_every", "time_limit", "node_limit"])]
    #[arg(allow_negative_numbers = true, help_heading = LONG_RUNS)]
    split: Option<usize>,

    /// The folder for the jobs, which every host must see
    #[arg(long, value_name = "D", requires = "split", help_heading = LONG_RUNS)]
    dir: Option<PathBuf>,
}

impl SplitFlags {
    /// The number of jobs and their folder, if the search is to be split.
    pub fn wanted(&self) -> Option<(usize, &Path)> {
        self.split.zip(self.dir.as_deref())
    }
}
