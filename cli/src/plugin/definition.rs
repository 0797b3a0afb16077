//! What a plug-in has said of itself, apart from anything that names the author's types.

use clap::ArgMatches;
use ransack::Report;

use super::commands::method::CountMethod;
use super::{arguments::Arguments, entry::Entry, puzzle::AnyPuzzle};
use crate::shell::{Context, Exit};

#[derive(Default)]
pub struct Definition {
    pub name: String,
    pub about: String,
    pub version: Option<String>,
    pub revision: u32,
    pub arguments: Arguments,
    /// The ids of the arguments that name input files.
    pub inputs: Vec<String>,
    /// Whether it has replaced the `Debug` text of states.
    pub has_labels: bool,
    /// The commands that it brings itself. Each hides any other of its name.
    own: Vec<Entry>,
    /// Which of the built-in commands it can run.
    pub can_solve: bool,
    pub can_count: bool,
    pub has_tally: bool,
    pub has_shortest: bool,
    pub has_cheapest: bool,
    pub has_best: bool,
    pub prefers_beam: bool,
    /// The default of `count --method`, if it can count by layers.
    pub count_method: Option<CountMethod>,
}

impl Definition {
    pub fn new(name: String, arguments: Arguments) -> Self {
        Definition { name, arguments, revision: 1, ..Definition::default() }
    }

    pub fn own_commands(&self) -> &[Entry] {
        &self.own
    }

    pub fn add_command(&mut self, command: Entry) {
        self.own.retain(|old| old.name != command.name);
        self.own.push(command);
    }
}

pub type WithPuzzle<'a> = &'a mut dyn FnMut(&dyn AnyPuzzle) -> anyhow::Result<Exit>;

/// A plug-in, which makes its puzzle from the arguments in some `matches`.
pub trait Factory: Sync {
    fn definition(&self) -> &Definition;

    /// Builds the puzzle, and lends it to `with` from the state that the path `after` leads to.
    fn with_puzzle(
        &self,
        matches: &ArgMatches,
        after: &[usize],
        context: &Context,
        with: WithPuzzle<'_>,
    ) -> anyhow::Result<Exit>;

    /// Checks the puzzle, and holds it against some further instances, its `twins`.
    fn check(
        &self,
        matches: &ArgMatches,
        twins: usize,
        context: &Context,
    ) -> anyhow::Result<Report>;
}
