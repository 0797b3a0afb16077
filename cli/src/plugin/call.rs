//! One run of one command, on a puzzle that has been built.

use std::borrow::Cow;

use anyhow::Context as _;
use clap::{ArgMatches, Args};
use ransack::store::Identity;
use ransack::{After, Problem, SolutionOf};
use serde_json::Value;

use super::definition::Definition;
use super::instance::{self, Paths};
use super::searches::{KeyedSearches, Puzzle};
use crate::shell::Context;

pub type Build<A, P> = dyn Fn(A, &Context) -> anyhow::Result<P> + Sync;
type Identify<P> = fn(&Definition<P>, &P, &ArgMatches, &[usize], Paths) -> anyhow::Result<Identity>;

/// Builds the puzzle. The system's error for a missing file does not name it, so this does.
pub fn make_puzzle<A: Args, P: Problem>(
    definition: &Definition<P>,
    build: &Build<A, P>,
    matches: &ArgMatches,
    context: &Context,
) -> anyhow::Result<P> {
    build(A::from_arg_matches(matches)?, context).map_err(|error| {
        let mut files = definition.inputs.iter().flat_map(|id| instance::files(matches, id));
        let is_cause = |why: std::io::Error| why.to_string() == error.to_string();
        match files.find(|file| file.metadata().is_err_and(is_cause)) {
            Some(file) => error.context(format!("cannot read {}", file.display())),
            None => error,
        }
    })
}

pub struct Call<'a, P: Problem> {
    pub definition: &'a Definition<P>,
    /// The puzzle from the state that `after` leads to.
    pub puzzle: After<P>,
    pub after: Vec<usize>,
    pub context: &'a Context,
    /// The keyed searches and their memory limit, if `--distinct` was given.
    pub distinct: Option<(&'a KeyedSearches<After<P>>, u64)>,
    matches: &'a ArgMatches,
    build: Box<dyn Fn() -> anyhow::Result<P> + Sync + 'a>,
    identity: Identify<P>,
}

impl<'a, P: Puzzle> Call<'a, P> {
    pub fn new<A: Args>(
        definition: &'a Definition<P>,
        build: &'a Build<A, P>,
        matches: &'a ArgMatches,
        after: Vec<usize>,
        context: &'a Context,
    ) -> anyhow::Result<Self> {
        let build = Box::new(move || make_puzzle(definition, build, matches, context));
        let puzzle = After::new(build()?, &after).context("--after")?;
        let identity = instance::identity::<A, P>;
        Ok(Call { definition, puzzle, after, context, distinct: None, matches, build, identity })
    }

    /// Another instance of the puzzle, from the same arguments.
    pub fn rebuild(&self) -> anyhow::Result<P> {
        (self.build)()
    }

    /// What a checkpoint or a job folder records of the puzzle.
    pub fn identity(&self, paths: Paths) -> anyhow::Result<Identity> {
        (self.identity)(self.definition, self.puzzle.get_ref(), self.matches, &self.after, paths)
    }

    /// `solution` with all its moves from the puzzle's own start, as a plug-in expects it.
    fn whole<'s>(&self, solution: &'s SolutionOf<P>) -> Cow<'s, SolutionOf<P>> {
        let mut whole = Cow::Borrowed(solution);
        if !self.after.is_empty() {
            whole.to_mut().moves.splice(0..0, self.puzzle.moves_made().iter().cloned());
        }
        whole
    }

    pub fn text_of(&self, solution: &SolutionOf<P>) -> String {
        let draw = self.definition.draw.as_ref().filter(|_| self.context.for_a_person());
        draw.unwrap_or(&self.definition.show)(self.puzzle.get_ref(), &self.whole(solution))
    }

    pub fn json_of(&self, solution: &SolutionOf<P>) -> serde_json::Result<Value> {
        match &self.definition.json {
            Some(convert) => convert(self.puzzle.get_ref(), &self.whole(solution)),
            None => Ok((self.definition.show)(self.puzzle.get_ref(), &self.whole(solution)).into()),
        }
    }
}
