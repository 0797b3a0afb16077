//! The flags of the plug-in commands. These structs have no doc comments, which clap would take
//! for the command's description.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use ransack::{Controls, store::Jobs};

use crate::shell::{LimitArgs, MemoryArgs, duration, in_range};

const MOST_DRAWN_STATES: usize = 10_000_000;
const LONG_RUNS: &str = "Long runs";

#[derive(Args)]
pub struct SolveFlags {
    /// Stream every solution, in move order
    #[arg(long)]
    pub all: bool,

    /// Print the first K solutions
    #[arg(long, value_name = "K", value_parser = in_range(1..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    pub limit: Option<u64>,

    #[command(flatten)]
    pub depth: DepthFlags,

    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct CountFlags {
    #[command(flatten)]
    pub resumable: ResumableFlags,

    #[command(flatten)]
    pub depth: DepthFlags,

    /// Write J jobs of similar size for a cluster, and run none
    #[arg(long, value_name = "J", value_parser = in_range(1..=Jobs::MAX), requires = "dir")]
    #[arg(conflicts_with_all = ["checkpoint", "checkpoint_every", "time_limit", "node_limit"])]
    #[arg(allow_negative_numbers = true, help_heading = LONG_RUNS)]
    pub split: Option<usize>,

    /// The folder for the jobs, which every host must see
    #[arg(long, value_name = "D", requires = "split", help_heading = LONG_RUNS)]
    pub dir: Option<PathBuf>,
}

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

#[derive(Args)]
pub struct EstimateFlags {
    /// How many random paths to follow
    #[arg(long, value_name = "N", value_parser = in_range(2..=u64::MAX))]
    #[arg(default_value = "20000", allow_negative_numbers = true)]
    pub probes: u64,

    /// Chooses other random paths
    #[arg(long, value_name = "S", value_parser = in_range(0..=u64::MAX))]
    #[arg(default_value = "0", allow_negative_numbers = true)]
    pub probe_seed: u64,

    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct GraphFlags {
    /// Draw only the first D moves
    #[arg(long, value_name = "D", value_parser = in_range(0..=MOST_DRAWN_STATES))]
    #[arg(allow_negative_numbers = true)]
    pub depth: Option<usize>,

    /// Stop after drawing this many states
    #[arg(long, value_name = "N", value_parser = in_range(1..=MOST_DRAWN_STATES))]
    #[arg(default_value = "100000", allow_negative_numbers = true, help_heading = "Limits")]
    pub state_limit: usize,

    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct ShortestFlags {
    #[command(flatten)]
    pub limits: LimitArgs,

    #[command(flatten)]
    pub memory: MemoryArgs,
}

#[derive(Args)]
pub struct DistinctFlags {
    /// Visit each state once, as a puzzle with cycles needs
    #[arg(long)]
    pub distinct: bool,

    #[command(flatten)]
    pub memory: MemoryArgs,
}

#[derive(Args)]
pub struct CheckFlags {}

/// Every flag above, for telling whether a puzzle's own arguments clash with one.
pub fn all() -> clap::Command {
    let augments = [
        SolveFlags::augment_args,
        CountFlags::augment_args,
        EstimateFlags::augment_args,
        GraphFlags::augment_args,
        DistinctFlags::augment_args,
    ];
    augments.iter().fold(clap::Command::new("all"), |command, augment| augment(command))
}
