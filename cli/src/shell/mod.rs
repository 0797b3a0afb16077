//! What every command shares: global flags, limits, exit codes, signals, progress and output.

mod args;
mod context;
mod exit;
pub mod output;
mod signals;

use std::{ffi::OsString, process::ExitCode};

use clap::{ArgMatches, Args, Command, FromArgMatches};

pub use args::{LimitArgs, MemoryArgs, duration, in_range};
pub use context::{Context, Watch};
pub use exit::Exit;

/// Parses `arguments`, and runs `command` in a pool of the chosen size.
pub fn run(
    program: Command,
    arguments: Vec<OsString>,
    command: impl FnOnce(&ArgMatches, &Context) -> anyhow::Result<Exit> + Send,
) -> ExitCode {
    let matches = match with_global_flags(program).try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(usage) => {
            // A closed pipe is no reason to fail `--help`, and otherwise the status tells.
            let _ = usage.print();
            return if usage.use_stderr() { Exit::BadInput } else { Exit::Yes }.into();
        }
    };
    let result = (|| {
        let global = args::GlobalArgs::from_arg_matches(&matches)?;
        let context = Context::new(global.json)?;
        let threads = global.threads.unwrap_or(0);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
        pool.build()?.install(|| command(&matches, &context))
    })();
    result.unwrap_or_else(|error| Exit::from_error(&error)).into()
}

/// `program` as the user meets it, which is also what completions are made from.
pub fn with_global_flags(program: Command) -> Command {
    let about = program.get_about().cloned().unwrap_or_default();
    args::GlobalArgs::augment_args(program)
        .about(about)
        .subcommand_required(true)
        .arg_required_else_help(true)
}
