//! The commands that a plug-in brings itself.

use std::fmt::Display;

use clap::Args;
use ransack::{Controls, Outcome};
use serde::Serialize;
use serde_json::json;

use crate::plugin::entry::{Entry, described};
use crate::plugin::{call::make_puzzle, give_way, searches::Puzzle};
use crate::shell::{Exit, LimitArgs, MemoryArgs, output};

#[derive(Args)]
#[group(skip)]
struct Both<A: Args, F: Args> {
    #[command(flatten)]
    puzzle: A,
    #[command(flatten, next_help_heading = None)]
    flags: F,
}

#[derive(Args)]
struct Limits {
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

/// A command that takes the puzzle's arguments, `F` and the limits, and prints what `search` finds.
pub fn search<A: Args, P: Puzzle, F: Args, T: Display + Serialize>(
    name: String,
    about: String,
    search: impl Fn(&P, F, Controls<'_>) -> anyhow::Result<Outcome<Option<T>>> + Sync + 'static,
) -> Entry<A, P> {
    Entry {
        name,
        about,
        is_own: true,
        arguments: |command| described(command, give_way::define::<Both<A, F>, Limits>),
        run: Box::new(move |definition, build, matches, context| {
            let Limits { limits, memory } = give_way::read::<Both<A, F>, _>(matches)?;
            let puzzle = make_puzzle(definition, build, matches, context)?;
            let outcome = {
                let watch = context.watch("searching");
                let controls = watch.controls(&limits).memory_limit(memory.memory_limit);
                search(&puzzle, F::from_arg_matches(matches)?, controls)?
            };
            if context.json {
                let result = serde_json::to_value(&outcome.value)?;
                output::json(&json!({ "result": result, "complete": outcome.is_complete() }))?;
            } else if let Some(result) = &outcome.value {
                output::line(output::printable(&result.to_string()))?;
            }
            Ok(Exit::answer(outcome.value.is_some()).unless_stopped(outcome.stop))
        }),
    }
}

/// A command that takes `F` alone, and does its own building and printing.
#[cfg(feature = "bundled")]
pub fn standalone<A, P: Puzzle, F: Args>(
    name: &str,
    about: &str,
    run: impl Fn(F, &crate::shell::Context) -> anyhow::Result<Exit> + Sync + 'static,
) -> Entry<A, P> {
    Entry {
        name: name.into(),
        about: about.into(),
        is_own: true,
        arguments: |command| described(command, F::augment_args),
        run: Box::new(move |_, _, matches, context| run(F::from_arg_matches(matches)?, context)),
    }
}
