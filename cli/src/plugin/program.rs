//! What a program has beside its puzzles' commands: `work`, `merge` and `completions`.

use std::{io::Write, process::ExitCode};

use anyhow::Context as _;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use super::{
    cluster::JobCommand,
    erased::{AnyPlugin, IsWanted},
};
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

type RunOwn<'a> = &'a (dyn Fn(&str, &ArgMatches, &Context) -> anyhow::Result<Exit> + Sync);

/// Runs the program that `define` describes. `run_own` gets each command that `define` added.
pub fn run(
    define: &(dyn Fn(IsWanted<'_>) -> Command + Sync),
    plugins: &[&dyn AnyPlugin],
    invocation: Invocation,
    run_own: RunOwn<'_>,
) -> ExitCode {
    let program = with_shared(define(&|name| invocation.mentions(name)));
    shell::run(program, invocation, |matches, context| {
        let (name, own_matches) = matches.subcommand().context("no command was given")?;
        if !Shared::has_subcommand(name) || define(&|_| false).find_subcommand(name).is_some() {
            return run_own(name, own_matches, context);
        }
        match Shared::from_arg_matches(matches)? {
            Shared::Jobs(command) => command.run(plugins, context),
            Shared::Completions { shell } => {
                print_completions(shell, with_shared(define(&|_| true)), context)
            }
        }
    })
}

/// Adds the shared commands whose names are free.
fn with_shared(program: Command) -> Command {
    let shared = Shared::augment_subcommands(Command::new("shared"));
    shared.get_subcommands().fold(program, |program, command| {
        match program.find_subcommand(command.get_name()) {
            Some(_) => program,
            None => program.subcommand(command.clone().display_order(None)),
        }
    })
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
