//! Running a plug-in: as a program of its own, or as one of several.

use std::process::ExitCode;

use anyhow::Context as _;
use clap::{ArgMatches, Command};
use ransack::store::{Jobs, Question};

use super::erased::{AnyPlugin, IsWanted, WithRunner};
use super::instance::{self, Paths};
use super::{after, call::Call, commands, definition::Factory, entry::Entry, give_way, program};
use crate::shell::{Context, Exit, Invocation, output};

pub fn alone(factory: &dyn Factory, invocation: Invocation) -> ExitCode {
    if let Err(clash) = give_way::refuse_reserved(&factory.definition().arguments.augment) {
        output::error(clash);
        return Exit::BadInput.into();
    }
    let plugin = Program(factory);
    let run = |name: &str, matches: &_, context: &_| plugin.run(name, matches, context);
    program::run(&|is_wanted| plugin.define(is_wanted), &[&plugin], invocation, &run)
}

/// A plug-in's commands.
pub struct Program<'a>(pub &'a dyn Factory);

impl AnyPlugin for Program<'_> {
    fn name(&self) -> &str {
        &self.0.definition().name
    }

    fn revision(&self) -> u32 {
        self.0.definition().revision
    }

    fn define(&self, is_wanted: IsWanted<'_>) -> Command {
        let (definition, offered) = (self.0.definition(), commands::offered(self.0.definition()));
        let define = |it: &Entry| it.define(definition.arguments, is_wanted(&it.name));
        let command = Command::new(definition.name.clone())
            .about(definition.about.clone())
            .subcommands(definition.own_commands().iter().chain(&offered).map(define))
            .subcommand_required(true)
            .arg_required_else_help(true);
        definition.version.iter().fold(command, |command, version| command.version(version.clone()))
    }

    fn run(&self, command: &str, matches: &ArgMatches, context: &Context) -> anyhow::Result<Exit> {
        let (own, offered) =
            (self.0.definition().own_commands(), commands::offered(self.0.definition()));
        let entry = own.iter().chain(&offered).find(|entry| entry.name == command);
        let entry = entry.with_context(|| format!("{} has no command `{command}`", self.name()))?;
        (entry.run)(self.0, matches, context)
    }

    fn work(&self, jobs: &Jobs, context: &Context, with: WithRunner<'_>) -> anyhow::Result<Exit> {
        with_puzzle_of(self.0, jobs, context, |call| match jobs.question() {
            Question::Best { beat, .. } => commands::best::work(&call, beat.as_deref(), with),
            question => commands::count::work(&call, question == Question::Tally, with),
        })
    }

    fn merge(&self, jobs: &Jobs, context: &Context) -> anyhow::Result<Exit> {
        with_puzzle_of(self.0, jobs, context, |call| match jobs.question() {
            Question::Tally => commands::count::merge_tally(&call, jobs),
            Question::Best { beat, .. } => commands::best::merge(&call, beat.as_deref(), jobs),
            _ => commands::best::merge(&call, None, jobs),
        })
    }
}

/// Builds the puzzle that `jobs` were split from, unless its inputs have changed.
fn with_puzzle_of(
    factory: &dyn Factory,
    jobs: &Jobs,
    context: &Context,
    run: impl FnOnce(Call<'_>) -> anyhow::Result<Exit>,
) -> anyhow::Result<Exit> {
    let own = factory.definition().arguments;
    let (matches, after) = after::read_back(own, jobs.identity().args())?;
    Call::run(factory, (&matches, &after), context, |call| {
        instance::warn_of(jobs.changes(&call.identity(Paths::AsTyped)?)?);
        instance::warn_of_doubtful_switches(own, jobs.identity());
        run(call)
    })
}
