//! What every command shares: global flags, limits, exit codes, signals, progress and output.

mod args;
mod context;
mod dot;
mod exit;
mod memory;
pub mod output;
mod progress;
mod signals;
mod system;
mod workers;

use std::{ffi::OsString, process::ExitCode};

use clap::{ArgMatches, Args, Command, FromArgMatches};

pub use args::{LimitArgs, MemoryArgs, bytes, duration, in_range};
pub use context::{Context, Watch};
pub use dot::DotText;
pub use exit::Exit;
pub use system::return_freed_blocks;

/// A program's arguments, and whose thread it runs on.
pub struct Invocation {
    arguments: Vec<OsString>,
    joins_pool: bool,
    /// Whether all use of the pool is under a [`Watch`], which starts its threads. A plug-in's own
    /// code may use it at any time.
    pub starts_threads_late: bool,
}

impl Invocation {
    pub fn of_process() -> Self {
        let joins_pool = rayon::current_thread_index().is_none();
        Invocation {
            arguments: std::env::args_os().collect(),
            joins_pool,
            starts_threads_late: false,
        }
    }

    pub fn with(arguments: Vec<OsString>) -> Self {
        Invocation { arguments, joins_pool: false, starts_threads_late: false }
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.arguments.iter().any(|argument| argument == word)
    }
}

/// Parses the arguments, and runs `command` in a pool of the chosen size.
pub fn run(
    program: Command,
    Invocation { arguments, joins_pool, starts_threads_late }: Invocation,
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
        system::limit_malloc_arenas();
        let signals = signals::Signals::of_process()?;
        let threads = global.threads.map(workers::within_reason);
        let (pool, workers) = match starts_threads_late && joins_pool {
            true => workers::late_pool(threads)?,
            false => {
                signals.allow_exit();
                (workers::started_pool(threads, joins_pool)?, workers::Workers::default())
            }
        };
        let context = Context::new(global.json, signals, workers);
        pool.install(|| command(&matches, &context))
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
