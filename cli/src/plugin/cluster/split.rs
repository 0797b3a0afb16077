//! `--split`.

use std::path::Path;

use anyhow::Context as _;
use ransack::store::{self, Jobs};
use serde_json::json;

use super::schedulers::Recipes;
use crate::plugin::total::quantity;
use crate::shell::{Context, Exit, output};

/// Has `write` write `count` jobs into `dir`, and prints how to run them.
pub fn split(
    count: usize,
    dir: &Path,
    context: &Context,
    write: impl FnOnce() -> Result<Jobs, store::Error>,
) -> anyhow::Result<Exit> {
    let program = std::env::current_exe().context("cannot tell where this program is")?;
    let recipes = Recipes::new(&program, &std::path::absolute(dir)?, count)?;
    let goal = match write()?.question() {
        store::Question::Count => "total",
        store::Question::Tally => "tally",
        _ => "best",
    };

    let Recipes { slurm, parallel, merge } = recipes;
    if context.json {
        output::json(
            &json!({ "jobs": count, "slurm": slurm, "parallel": parallel, "merge": merge }),
        )?;
    } else {
        let jobs = quantity(count as u64, "job");
        output::line(format_args!(
            "# Wrote {jobs}. To run on Slurm:\n{slurm}\n\
             # Or with GNU parallel (for other hosts, begin with `parallel -S HOST,HOST`):\n{parallel}\n\
             # Then, for the {goal}:\n{merge}"
        ))?;
    }
    Ok(Exit::Yes)
}
