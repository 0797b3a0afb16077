//! A plug-in's commands: their clap definitions, and which function runs each.

use anyhow::{anyhow, bail, ensure};
use clap::{ArgMatches, Args, Command};
use ransack::store::{Checkpoint, Identity};
use ransack::{Controls, Outcome, Problem};

use super::flags::{
    CheckFlags, CountFlags, DistinctFlags, EstimateFlags, GraphFlags, ResumableFlags,
    ShortestFlags, SolveFlags,
};
use super::{Plugin, Puzzle, arguments, count, inspect, solve};
use crate::shell::{Context, Exit};

/// Counts one job of a puzzle that is already built.
pub type JobRunner<'a> =
    Box<dyn Fn(Controls<'_>, &Checkpoint) -> Result<Outcome<u64>, ransack::store::Error> + 'a>;

/// A [`Plugin`] without its types, so that one program can hold several.
pub trait Commands: Sync {
    /// The puzzle's commands and their descriptions.
    fn commands(&self) -> Vec<Command>;
    fn run(&self, command: &str, matches: &ArgMatches, context: &Context) -> anyhow::Result<Exit>;
    fn name(&self) -> &str;
    fn description(&self) -> &str;
    /// Fails if the jobs were split by another revision of the puzzle.
    fn accept(&self, identity: &Identity) -> anyhow::Result<()>;
    fn job_runner(&self, identity: &Identity) -> anyhow::Result<JobRunner<'_>>;
}

/// One run of one command.
pub struct Call<'a, A, P: Problem> {
    pub plugin: &'a Plugin<A, P>,
    pub puzzle: P,
    pub matches: &'a ArgMatches,
    pub context: &'a Context,
}

impl<A: Args, P: Puzzle> Call<'_, A, P> {
    pub fn flags<F: Args>(&self) -> anyhow::Result<F> {
        Ok(F::from_arg_matches(self.matches)?)
    }

    pub fn identity(&self) -> anyhow::Result<Identity> {
        let words = arguments::record::<A>(self.matches)?;
        Ok(Identity::new(self.plugin.name.clone(), self.plugin.revision, words))
    }

    pub fn checkpoint(&self, flags: &ResumableFlags) -> anyhow::Result<Option<Checkpoint>> {
        let Some(path) = &flags.checkpoint else { return Ok(None) };
        Ok(Some(Checkpoint::new(path, self.identity()?).every(flags.checkpoint_every)))
    }
}

impl<A, P: Problem> Plugin<A, P> {
    pub(super) fn make_puzzle(&self, arguments: A) -> anyhow::Result<P> {
        (self.build)(arguments).map_err(|error| anyhow!(error))
    }
}

impl<A: Args, P: Puzzle> Commands for Plugin<A, P> {
    fn commands(&self) -> Vec<Command> {
        let distinct = |command| match self.keyed {
            Some(_) => DistinctFlags::augment_args(command)
                .mut_arg("memory_limit", |limit| limit.requires("distinct")),
            None => command,
        };
        let best = || define::<A, ResumableFlags>("best", "Find the best solution");
        let shortest = || define::<A, ShortestFlags>("shortest", "Find a solution of fewest moves");
        let mut commands = vec![
            distinct(define::<A, SolveFlags>("solve", "Print the first solution, or all of them")),
            distinct(define::<A, CountFlags>("count", "Count the solutions")),
        ];
        commands.extend(self.best.is_some().then(best));
        commands.extend(self.keyed.is_some().then(shortest));
        commands.extend([
            define::<A, EstimateFlags>("estimate", "Estimate the size and run time of a count"),
            distinct(define::<A, GraphFlags>("graph", "Print the search tree as Graphviz DOT")),
            define::<A, CheckFlags>("check", "Check that the puzzle keeps its traits' contracts"),
        ]);
        commands
    }

    fn run(&self, command: &str, matches: &ArgMatches, context: &Context) -> anyhow::Result<Exit> {
        let puzzle = self.make_puzzle(A::from_arg_matches(matches)?)?;
        let call = Call { plugin: self, puzzle, matches, context };
        match (command, self.best, &self.keyed) {
            ("solve", ..) => solve::solve(&call),
            ("count", ..) => count::count(&call),
            ("estimate", ..) => inspect::estimate(&call),
            ("graph", ..) => inspect::graph(&call),
            ("check", ..) => inspect::check(&call),
            ("best", Some(best), _) => best(&call),
            ("shortest", _, Some(searches)) => solve::shortest(&call, searches),
            _ => bail!("{} has no command `{command}`", self.name),
        }
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn description(&self) -> &str {
        &self.about
    }

    fn accept(&self, identity: &Identity) -> anyhow::Result<()> {
        let (name, theirs, ours) = (&self.name, identity.revision(), self.revision);
        ensure!(theirs == ours, "they are of revision {theirs} of {name}, and this is {ours}");
        Ok(())
    }

    fn job_runner(&self, identity: &Identity) -> anyhow::Result<JobRunner<'_>> {
        let puzzle = self.make_puzzle(arguments::parse(identity.args())?)?;
        Ok(Box::new(move |controls, file| (self.count)(&puzzle, controls, Some(file))))
    }
}

/// Arguments are added only to the command that is run, which keeps start-up short.
fn define<A: Args, Flags: Args>(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).defer(|command| {
        // A doc comment on the puzzle's arguments would replace the description.
        let about = command.get_about().cloned().unwrap_or_default();
        let command = A::augment_args(command).next_help_heading(None);
        Flags::augment_args(command).about(about).long_about(None)
    })
}
