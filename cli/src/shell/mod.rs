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

/// A program's arguments, and whose thread it runs on.
pub struct Invocation {
    arguments: Vec<OsString>,
    /// Joining the pool spares starting a thread, but a thread can never leave one.
    joins_pool: bool,
}

impl Invocation {
    pub fn of_process() -> Self {
        let joins_pool = rayon::current_thread_index().is_none();
        Invocation { arguments: std::env::args_os().collect(), joins_pool }
    }

    pub fn with(arguments: Vec<OsString>) -> Self {
        Invocation { arguments, joins_pool: false }
    }
}

/// Parses the arguments, and runs `command` in a pool of the chosen size.
pub fn run(
    program: Command,
    Invocation { arguments, joins_pool }: Invocation,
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
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
        let pool = if joins_pool { pool.use_current_thread() } else { pool };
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
