//! The `ransack` program: the bundled puzzles under one command.

mod boggle;
mod cover;
mod hanoi;
mod input;
mod json;
mod paths;
mod queens;

use std::process::ExitCode;

use anyhow::Context as _;
use clap::{ArgMatches, Command};

use crate::plugin::erased::{AnyPlugin, IsWanted};
use crate::plugin::program;
use crate::shell::{Context, Exit};

/// The plug-ins. One named `a` gets every command, under `ransack a`; one named `a b` gets only
/// its count, as `ransack a b`, or is that one command if it has no count.
fn plugins() -> Vec<Box<dyn AnyPlugin>> {
    vec![
        hanoi::plugin().boxed(),
        boggle::plugin().boxed(),
        queens::plugin().boxed(),
        cover::plugin().boxed(),
        paths::plugin().boxed(),
        Box::new(boggle::BestBoard),
    ]
}

/// Runs the `ransack` program on the process's arguments.
pub fn run_bundled() -> ExitCode {
    let plugins = plugins();
    let plugins: Vec<_> = plugins.iter().map(Box::as_ref).collect();
    let mut invocation = crate::shell::Invocation::of_process();
    invocation.starts_threads_late = true;
    program::run(
        &|is_wanted| define(&plugins, is_wanted),
        &plugins,
        invocation,
        &|puzzle, matches, context| dispatch(&plugins, puzzle, matches, context),
    )
}

fn define(plugins: &[&dyn AnyPlugin], is_wanted: IsWanted<'_>) -> Command {
    let program = Command::new("ransack")
        .about("Solves, counts and explores puzzles by exhaustive search")
        .version(env!("CARGO_PKG_VERSION"));
    plugins.iter().fold(program, |program, plugin| {
        let Some((puzzle, name)) = plugin.name().split_once(' ') else {
            return program
                .subcommand(plugin.define(&|name| is_wanted(plugin.name()) && is_wanted(name)));
        };
        let commands = plugin.define(&|own| is_wanted(name) && (own == name || own == "count"));
        let about = commands.get_about().cloned().unwrap_or_default();
        let command = match commands.find_subcommand("count") {
            Some(count) => count.clone().name(name.to_owned()).about(about).display_order(99),
            None => commands.display_order(4),
        };
        program.mut_subcommand(puzzle, |puzzle| puzzle.subcommand(command))
    })
}

fn dispatch(
    plugins: &[&dyn AnyPlugin],
    puzzle: &str,
    matches: &ArgMatches,
    context: &Context,
) -> anyhow::Result<Exit> {
    let (command, command_matches) = matches.subcommand().context("no command was given")?;
    let named = |name: &str| plugins.iter().find(|plugin| plugin.name() == name);
    if let Some(plugin) = named(&format!("{puzzle} {command}")) {
        return plugin.run("count", command_matches, context);
    }
    let plugin = named(puzzle).with_context(|| format!("there is no puzzle `{puzzle}`"))?;
    plugin.run(command, command_matches, context)
}

/// `1 word` or `2 words`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_passes_claps_own_checks() {
        let plugins = plugins();
        let plugins: Vec<_> = plugins.iter().map(Box::as_ref).collect();
        crate::shell::with_global_flags(define(&plugins, &|_| true)).debug_assert();
    }
}
