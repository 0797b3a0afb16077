//! The `ransack` program: the bundled puzzles under one command.

mod boggle;
mod hanoi;
mod paths;
mod queens;

use std::process::ExitCode;

use anyhow::Context as _;
use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use crate::plugin::program::{self, Commands};
use crate::shell::{Context, Exit};

/// The plug-ins. One named `a` gets every command, under `ransack a`; one named `a b` gets only
/// its count, as `ransack a b`.
fn plugins() -> Vec<Box<dyn Commands>> {
    vec![Box::new(queens::plugin()), Box::new(paths::plugin())]
}

/// Runs the `ransack` program on the process's arguments.
pub fn run_bundled() -> ExitCode {
    let plugins = plugins();
    let plugins: Vec<_> = plugins.iter().map(Box::as_ref).collect();
    let mut invocation = crate::shell::Invocation::of_process();
    invocation.starts_threads_late = true;
    program::run(
        || define(&plugins),
        &plugins,
        invocation,
        |puzzle, matches, context| dispatch(&plugins, puzzle, matches, context),
    )
}

fn define(plugins: &[&dyn Commands]) -> Command {
    let program = Command::new("ransack")
        .about("Solves, counts and explores puzzles by exhaustive search")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand(own_commands::<hanoi::Command>(
            "hanoi",
            "The Tower of Hanoi, with any pegs, positions and rules",
        ))
        .subcommand(own_commands::<boggle::Command>(
            "boggle",
            "Boggle: find words, solve and score boards, roll the dice",
        ));
    plugins.iter().fold(program, |program, &plugin| match plugin.name().split_once(' ') {
        None => program.subcommand(program::group(plugin)),
        Some((puzzle, name)) => {
            let about = plugin.description().to_owned();
            let count = plugin.commands().into_iter().find(|it| it.get_name() == "count");
            let count = count.map(|it| it.name(name.to_owned()).about(about).display_order(99));
            program.mut_subcommand(puzzle, |puzzle| puzzle.subcommands(count))
        }
    })
}

/// A puzzle with commands of its own. They are defined only if it is chosen, to keep start-up short.
fn own_commands<C: Subcommand>(name: &'static str, about: &'static str) -> Command {
    let puzzle = Command::new(name).about(about);
    puzzle.subcommand_required(true).arg_required_else_help(true).defer(C::augment_subcommands)
}

fn dispatch(
    plugins: &[&dyn Commands],
    puzzle: &str,
    matches: &ArgMatches,
    context: &Context,
) -> anyhow::Result<Exit> {
    let (command, command_matches) = matches.subcommand().context("no command was given")?;
    for plugin in plugins {
        if plugin.name() == puzzle {
            return plugin.run(command, command_matches, context);
        } else if plugin.name().split_once(' ') == Some((puzzle, command)) {
            return plugin.run("count", command_matches, context);
        }
    }
    match puzzle {
        "hanoi" => hanoi::Command::from_arg_matches(matches)?.run(context),
        "boggle" => boggle::Command::from_arg_matches(matches)?.run(context),
        _ => anyhow::bail!("there is no puzzle `{puzzle}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_passes_claps_own_checks() {
        let plugins = plugins();
        let plugins: Vec<_> = plugins.iter().map(Box::as_ref).collect();
        crate::shell::with_global_flags(define(&plugins)).debug_assert();
    }
}
