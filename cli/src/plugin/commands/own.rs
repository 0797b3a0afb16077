//! The commands that a plug-in brings itself.

use clap::{Args, Command};
use serde_json::{Value, json};

use crate::plugin::arguments::Arguments;
use crate::plugin::{call::Call, entry::Entry, give_way};
use crate::shell::{Exit, LimitArgs, MemoryArgs, output};

#[derive(Args)]
struct Limits {
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

/// A command that takes the puzzle's arguments, its own `flags` and the limits, and prints what the
/// plug-in's search of that `number` finds.
pub fn search(name: String, about: String, flags: fn(Command) -> Command, number: usize) -> Entry {
    let both =
        move |own: Arguments| move |command| flags((own.augment)(command).next_help_heading(None));
    Entry {
        name,
        about,
        arguments: Box::new(move |command, own| give_way::define::<Limits>(&both(own), command)),
        run: Box::new(move |factory, matches, context| {
            let Limits { limits, memory } =
                give_way::read(&both(factory.definition().arguments), matches)?;
            Call::run(factory, (matches, &[]), context, |call| {
                let outcome = {
                    let watch = context.watch("searching");
                    let controls = watch.controls(&limits).memory_limit(memory.memory_limit);
                    call.puzzle.run_own(number, matches, controls, context.json)?
                };
                if context.json {
                    output::json(
                        &json!({ "result": outcome.value, "complete": outcome.is_complete() }),
                    )?;
                } else if let Some(Value::String(text)) = &outcome.value {
                    output::line(output::printable(text))?;
                }
                Ok(Exit::answer(outcome.value.is_some()).unless_stopped(outcome.stop))
            })
        }),
    }
}

/// A command that takes `F` alone, and does its own building and printing.
#[cfg(feature = "bundled")]
pub fn standalone<F: Args>(
    name: &str,
    about: &str,
    run: impl Fn(F, &crate::shell::Context) -> anyhow::Result<Exit> + Sync + 'static,
) -> Entry {
    Entry {
        name: name.into(),
        about: about.into(),
        arguments: Box::new(|command, _| F::augment_args(command)),
        run: Box::new(move |_, matches, context| run(F::from_arg_matches(matches)?, context)),
    }
}
