//! One command in a plug-in's list: its name, its arguments, and what runs it.

use clap::{ArgMatches, Args, Command};

use super::arguments::{Arguments, Augment};
use super::{after::WithAfter, call::Call, definition::Factory, give_way};
use crate::shell::{Context, Exit};

/// A command that searches a plug-in's puzzle, implemented on its flags.
pub trait PuzzleCommand: Args + 'static {
    const NAME: &str;
    const ABOUT: &str;

    fn run(self, call: Call<'_>) -> anyhow::Result<Exit>;
}

type Run = dyn Fn(&dyn Factory, &ArgMatches, &Context) -> anyhow::Result<Exit> + Sync;

pub struct Entry {
    pub name: String,
    pub about: String,
    /// Adds the command's arguments, given the puzzle's.
    pub arguments: Box<dyn Fn(Command, Arguments) -> Command + Sync>,
    pub run: Box<Run>,
}

impl Entry {
    pub fn of<C: PuzzleCommand>() -> Self {
        Entry {
            name: C::NAME.into(),
            about: C::ABOUT.into(),
            arguments: Box::new(|command, own| {
                give_way::define::<WithAfter<C>>(&own.augment, command)
            }),
            run: Box::new(|factory, matches, context| {
                let own = factory.definition().arguments.augment;
                let WithAfter::<C> { command, after } = give_way::read(&own, matches)?;
                Call::run(factory, (matches, &after.unwrap_or_default()), context, |call| {
                    command.run(call)
                })
            }),
        }
    }

    /// Arguments are added only to a command that `is_wanted`, which keeps start-up short.
    pub fn define(&self, own: Arguments, is_wanted: bool) -> Command {
        let command = Command::new(self.name.clone()).about(self.about.clone());
        if is_wanted {
            described(command, &|command| (self.arguments)(command, own))
        } else {
            command
        }
    }
}

/// Adds arguments and keeps the description, which a doc comment on their struct would replace.
pub fn described(command: Command, add_arguments: Augment<'_>) -> Command {
    let about = command.get_about().cloned().unwrap_or_default();
    add_arguments(command).about(about).long_about(None)
}
