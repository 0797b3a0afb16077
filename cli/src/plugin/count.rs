//! `count`.

use std::io;

use anyhow::ensure;
use clap::Args;
use indicatif::HumanCount;
use ransack::store::{self, Checkpoint};
use ransack::{Controls, Masked, Outcome, Search};
use serde::Serialize;

use super::{Puzzle, commands::Call, flags::CountFlags, jobs};
use crate::shell::{Context, Exit, output};

type Counted = Result<Outcome<u64>, store::Error>;
pub type Counter<P> = fn(&P, Controls<'_>, Option<&Checkpoint>) -> Counted;

pub fn recursively<P: Puzzle>(
    puzzle: &P,
    controls: Controls,
    file: Option<&Checkpoint>,
) -> Counted {
    let search = Search::new(puzzle).controls(controls).parallel();
    match file {
        Some(file) => search.count_resumable(file),
        None => Ok(search.count()),
    }
}

pub fn in_lockstep<P>(puzzle: &P, controls: Controls, file: Option<&Checkpoint>) -> Counted
where
    P: Puzzle + Masked,
{
    let search = Search::new(puzzle).controls(controls).parallel().lockstep();
    match file {
        Some(file) => search.count_resumable(file),
        None => Ok(search.count()),
    }
}

pub fn count<A: Args, P: Puzzle>(call: &Call<A, P>) -> anyhow::Result<Exit> {
    let flags: CountFlags = call.flags()?;
    let (checkpoint, distinct) = (call.checkpoint(&flags.resumable)?, call.distinct()?);
    ensure!(
        distinct.is_none() || (checkpoint.is_none() && flags.split.is_none()),
        "--distinct keeps its states in memory, so it cannot be used with --checkpoint or --split"
    );
    ensure!(
        flags.depth.depth_limit.is_none() || (checkpoint.is_none() && flags.split.is_none()),
        "files do not record --depth-limit, so it cannot be used with --checkpoint or --split"
    );
    if let (Some(count), Some(dir)) = (flags.split, &flags.dir) {
        return jobs::split(&call.puzzle, call.identity()?, count, dir, call.context);
    }

    let outcome = {
        let watch = call.context.watch("counting");
        let controls = flags.depth.apply(watch.controls(&flags.resumable.limits));
        match distinct {
            Some((keyed, memory)) => (keyed.count)(&call.puzzle, controls.memory_limit(memory)),
            None => (call.plugin.count)(&call.puzzle, controls, checkpoint.as_ref())?,
        }
    };
    Total::of(&outcome).print(call.context)?;
    let exit = Exit::Yes.unless_stopped(outcome.stop);
    if checkpoint.is_some() && !outcome.is_complete() {
        note_saved();
    }
    Ok(exit)
}

pub fn note_saved() {
    output::note("progress is saved; run the same command to carry on");
}

/// What `count`, `work` and `merge` print.
#[derive(Serialize)]
pub struct Total {
    #[serde(serialize_with = "as_decimal_string")]
    pub count: u64,
    pub nodes: u64,
    pub complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Vec<usize>>,
}

impl Total {
    pub fn of(outcome: &Outcome<u64>) -> Total {
        let (count, nodes) = (outcome.value, outcome.stats.nodes);
        Total { count, nodes, complete: outcome.is_complete(), missing: None }
    }

    pub fn print(&self, context: &Context) -> io::Result<()> {
        if context.json {
            output::json(self)
        } else if context.for_a_person() {
            output::line(self.in_words())
        } else {
            output::line(self.count)
        }
    }

    pub fn in_words(&self) -> String {
        let hedge = if self.complete { "" } else { "at least " };
        format!("{hedge}{} in {}", quantity(self.count, "solution"), quantity(self.nodes, "node"))
    }
}

pub fn quantity(count: u64, noun: &str) -> String {
    match count {
        1 => format!("1 {noun}"),
        _ => format!("{} {noun}s", HumanCount(count)),
    }
}

fn as_decimal_string<S: serde::Serializer>(count: &u64, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(count)
}
