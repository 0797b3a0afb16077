//! Running a [`Plugin`]: as a program of its own, or as one of several.

use std::{ffi::OsString, fmt::Debug, process::ExitCode};

use anyhow::Context as _;
use clap::{ArgMatches, Args, Command};
use ransack::Problem;
use ransack::store::{Jobs, Question};

use super::erased::{AnyPlugin, WithRunner};
use super::instance::{self, Paths};
use super::{Plugin, after, call::Call, commands::BestJobs, definition::Definition};
use super::{entry::Entry, give_way, program, searches::Puzzle};
use crate::shell::{Context, Exit, Invocation, output};

impl<A: Args, P> Plugin<A, P>
where
    P: Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync,
{
    /// Runs the program on the process's arguments, and gives its exit status.
    ///
    /// It takes over Ctrl-C and SIGTERM, and the calling thread joins its pool, so call it last.
    pub fn main(self) -> ExitCode {
        self.run_alone(Invocation::of_process())
    }

    /// As [`main`](Plugin::main), on other arguments, of which the first is the program's name.
    /// It may be called any number of times, as by tests.
    pub fn main_with(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        self.run_alone(Invocation::with(arguments.into_iter().map(Into::into).collect()))
    }

    fn run_alone(&self, invocation: Invocation) -> ExitCode {
        if let Err(clash) = give_way::refuse_reserved::<A>() {
            output::error(clash);
            return Exit::BadInput.into();
        }
        let run = |name: &str, matches: &_, context: &_| self.run(name, matches, context);
        program::run(|| self.define(), &[self], invocation, run)
    }
}

impl<A: Args, P: Puzzle> AnyPlugin for Plugin<A, P> {
    fn name(&self) -> &str {
        &self.definition.name
    }

    fn revision(&self) -> u32 {
        self.definition.revision
    }

    fn define(&self) -> Command {
        let Definition { name, about, version, .. } = &self.definition;
        let (own, offered): (Vec<_>, Vec<_>) = self.commands.iter().partition(|it| it.is_own);
        let command = Command::new(name.clone())
            .about(about.clone())
            .subcommands(own.into_iter().chain(offered).map(Entry::define))
            .subcommand_required(true)
            .arg_required_else_help(true);
        version.iter().fold(command, |command, version| command.version(version.clone()))
    }

    fn run(&self, command: &str, matches: &ArgMatches, context: &Context) -> anyhow::Result<Exit> {
        let entry = self.commands.iter().find(|entry| entry.name == command);
        let entry = entry.with_context(|| format!("{} has no command `{command}`", self.name()))?;
        (entry.run)(&self.definition, &*self.build, matches, context)
    }

    fn work(&self, jobs: &Jobs, context: &Context, with: WithRunner<'_>) -> anyhow::Result<Exit> {
        self.with_puzzle_of(jobs, context, |call| match jobs.question() {
            Question::Best { beat, .. } => (self.best_jobs()?.work)(call, beat.as_deref(), with),
            _ => with(&|_, controls, file| {
                Ok((self.definition.count)(&call.puzzle, controls, Some(file))?.map(|_| None))
            }),
        })
    }

    fn merge_best(
        &self,
        jobs: &Jobs,
        beat: Option<&str>,
        context: &Context,
    ) -> anyhow::Result<Exit> {
        self.with_puzzle_of(jobs, context, |call| (self.best_jobs()?.merge)(call, beat, jobs))
    }
}

impl<A: Args, P: Puzzle> Plugin<A, P> {
    /// Builds the puzzle that `jobs` were split from, unless its inputs have changed.
    fn with_puzzle_of(
        &self,
        jobs: &Jobs,
        context: &Context,
        run: impl FnOnce(&Call<P>) -> anyhow::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        let (matches, after) = after::read_back::<A>(jobs.identity().args())?;
        let call = Call::new(&self.definition, &*self.build, &matches, after, context)?;
        instance::warn_of(jobs.changes(&call.identity(Paths::AsTyped)?)?);
        instance::warn_of_doubtful_switches::<A>(jobs.identity());
        run(&call)
    }

    fn best_jobs(&self) -> anyhow::Result<&BestJobs<P>> {
        self.best_jobs
            .as_ref()
            .context("these jobs seek the best solution, which this program cannot")
    }
}
