//! A plug-in without its types, so that one program can hold several.

use clap::{ArgMatches, Command};
use ransack::store::{self, Checkpoint, Jobs};
use ransack::{Controls, Outcome};

use crate::shell::{Context, Exit, Watch};

/// The value is a job's count, or its best score.
pub type JobOutcome = Result<Outcome<Option<String>>, store::Error>;
/// Runs one job of a puzzle that is already built.
pub type JobRunner<'a> =
    dyn for<'w> Fn(&'w Watch<'w>, Controls<'w>, &Checkpoint) -> JobOutcome + 'a;
pub type WithRunner<'a> = &'a dyn Fn(&JobRunner<'_>) -> anyhow::Result<Exit>;

pub type IsWanted<'a> = &'a dyn Fn(&str) -> bool;

pub trait AnyPlugin: Sync {
    fn name(&self) -> &str;
    fn revision(&self) -> u32;
    /// A command named after the puzzle, with the puzzle's commands under it. Only those whose name
    /// `is_wanted` get their arguments.
    fn define(&self, is_wanted: IsWanted<'_>) -> Command;
    fn run(&self, command: &str, matches: &ArgMatches, context: &Context) -> anyhow::Result<Exit>;
    /// Builds the puzzle of `jobs`, and calls `with`.
    fn work(&self, jobs: &Jobs, context: &Context, with: WithRunner<'_>) -> anyhow::Result<Exit>;
    /// Merges jobs that do more than count, which takes the puzzle.
    fn merge(&self, jobs: &Jobs, context: &Context) -> anyhow::Result<Exit>;
}
