//! What a program has beside its puzzles' commands: `work`, `merge` and `completions`.

use std::{io::Write, process::ExitCode};

use anyhow::Context as _;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};

pub use super::commands::Commands;
use super::{Plugin, Puzzle, arguments, jobs::JobCommand};
use crate::shell::{self, Context, Exit, Invocation, output};

#[derive(Subcommand)]
enum Shared {
    #[command(flatten)]
    Jobs(JobCommand),
    /// Print a script that completes this program's commands in a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs the program that `define` describes. `run_own` gets each command that `define` added.
pub fn run(
    define: impl Fn() -> Command + Sync,
    plugins: &[&dyn Commands],
    invocation: Invocation,
    run_own: impl FnOnce(&str, &ArgMatches, &Context) -> anyhow::Result<Exit> + Send,
) -> ExitCode {
    let program = || Shared::augment_subcommands(define());
    shell::run(program(), invocation, |matches, context| {
        let (name, own_matches) = matches.subcommand().context("no command was given")?;
        if !Shared::has_subcommand(name) {
            return run_own(name, own_matches, context);
        }
        match Shared::from_arg_matches(matches)? {
            Shared::Jobs(command) => command.run(plugins, context),
            Shared::Completions { shell } => print_completions(shell, program(), context),
        }
    })
}

/// Runs a program whose only puzzle is `plugin`.
pub(super) fn run_alone<A: Args, P: Puzzle>(
    plugin: &Plugin<A, P>,
    invocation: Invocation,
) -> ExitCode {
    if let Err(clash) = arguments::refuse_clashes::<A>() {
        output::error(clash);
        return Exit::BadInput.into();
    }
    let define = || match &plugin.version {
        Some(version) => group(plugin).version(version.clone()),
        None => group(plugin),
    };
    run(define, &[plugin], invocation, |name, it, context| plugin.run(name, it, context))
}

/// A command named after the puzzle, with the puzzle's commands under it.
pub fn group(plugin: &dyn Commands) -> Command {
    Command::new(plugin.name().to_owned())
        .about(plugin.description().to_owned())
        .subcommands(plugin.commands())
        .subcommand_required(true)
        .arg_required_else_help(true)
}

fn print_completions(
    target: clap_complete::Shell,
    program: Command,
    context: &Context,
) -> anyhow::Result<Exit> {
    // Through a buffer, because clap_complete panics on a closed pipe.
    let (name, mut script) = (program.get_name().to_owned(), Vec::new());
    clap_complete::generate(target, &mut shell::with_global_flags(program), name, &mut script);
    if context.json {
        output::json(&serde_json::json!({ "script": String::from_utf8_lossy(&script) }))?;
    } else {
        let mut out = output::stdout();
        out.write_all(&script)?;
        out.flush()?;
    }
    Ok(Exit::Yes)
}
