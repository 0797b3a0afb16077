//! One run of one command, on a puzzle that has been built.

use clap::ArgMatches;
use ransack::store::Identity;

use super::commands::method::CountMethod;
use super::definition::{Definition, Factory};
use super::instance::{self, Paths};
use super::puzzle::{AnyKeyed, AnyPuzzle, Found};
use crate::shell::{Context, Exit};

pub struct Call<'a> {
    pub definition: &'a Definition,
    /// The puzzle from the state that `after` leads to.
    pub puzzle: &'a dyn AnyPuzzle,
    pub after: &'a [usize],
    pub context: &'a Context,
    /// The keyed searches, if `--distinct` was given.
    pub distinct: Option<&'a dyn AnyKeyed>,
    /// These are from the flags that only some puzzles have.
    pub memory_limit: u64,
    pub method: Option<CountMethod>,
    matches: &'a ArgMatches,
}

impl Call<'_> {
    /// Builds the puzzle, and calls `run`.
    pub fn run(
        factory: &dyn Factory,
        (matches, after): (&ArgMatches, &[usize]),
        context: &Context,
        run: impl FnOnce(Call<'_>) -> anyhow::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        let (definition, mut run) = (factory.definition(), Some(run));
        factory.with_puzzle(matches, after, context, &mut |puzzle| {
            let run = run.take().expect("the puzzle is lent once");
            let (distinct, memory_limit, method) = (None, u64::MAX, None);
            run(Call {
                definition,
                puzzle,
                after,
                context,
                distinct,
                memory_limit,
                method,
                matches,
            })
        })
    }

    /// What a checkpoint or a job folder records of the puzzle.
    pub fn identity(&self, paths: Paths) -> anyhow::Result<Identity> {
        instance::identity(
            self.definition,
            self.puzzle.fingerprint(),
            self.matches,
            self.after,
            paths,
        )
    }

    /// The puzzle's arguments as they were typed, with each file's folders left out.
    #[cfg(feature = "view")]
    pub fn instance_name(&self) -> String {
        instance::name(self.definition.arguments, self.matches)
    }

    pub fn text_of(&self, found: &Found<'_>) -> String {
        found.solution.text(self.context.for_a_person())
    }
}
