//! Builds the author's puzzle from its arguments.

use clap::{ArgMatches, Args};
use ransack::{Check, NoSuchMove, Report};

use super::{Instance, Puzzle};
use crate::plugin::definition::{Definition, Factory, WithPuzzle};
use crate::plugin::{Plugin, instance};
use crate::shell::{Context, Exit};

pub type Build<A, P> = dyn Fn(A, &Context) -> anyhow::Result<P> + Sync;

impl<A: Args, P: Puzzle> Plugin<A, P> {
    fn make_puzzle(&self, matches: &ArgMatches, context: &Context) -> anyhow::Result<P> {
        let built = (self.build)(A::from_arg_matches(matches).map_err(usage_error)?, context);
        built.map_err(|error| instance::with_missing_input(error, &self.definition, matches))
    }
}

impl<A: Args, P: Puzzle> Factory for Plugin<A, P> {
    fn definition(&self) -> &Definition {
        &self.definition
    }

    fn with_puzzle(
        &self,
        matches: &ArgMatches,
        after: &[usize],
        context: &Context,
        with: WithPuzzle<'_>,
    ) -> anyhow::Result<Exit> {
        let puzzle = self.make_puzzle(matches, context)?;
        with(&Instance::new(&puzzle, &self.hooks, after).map_err(path_error)?)
    }

    fn check(
        &self,
        matches: &ArgMatches,
        twins: usize,
        context: &Context,
    ) -> anyhow::Result<Report> {
        let mut puzzles = Vec::new();
        for _ in 0..=twins {
            puzzles.push(self.make_puzzle(matches, context)?);
        }
        let check =
            puzzles[1..].iter().fold(Check::new(&puzzles[0]), Check::against).catch_panics();
        let tally = &self.hooks.tally;
        let check = tally.check.iter().fold(check, |check, buckets| buckets(tally, check));
        Ok(self.hooks.checks.iter().fold(check, |check, more| more(check)).run())
    }
}

// A `?` in generic code would compile each error's conversion and its text again.
pub fn usage_error(error: clap::Error) -> anyhow::Error {
    error.into()
}

fn path_error(error: NoSuchMove) -> anyhow::Error {
    anyhow::Error::new(error).context("--after")
}
