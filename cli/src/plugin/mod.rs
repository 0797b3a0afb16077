//! The plug-in layer: from a `Problem` to a program.

mod arguments;
mod commands;
mod count;
mod flags;
mod inspect;
pub(crate) mod jobs;
mod keyed;
pub(crate) mod program;
mod schedulers;
mod solve;

use std::ffi::OsString;
use std::fmt::{self, Debug};
use std::process::ExitCode;

use clap::Args;
use itertools::Itertools;
use ransack::{Check, Keyed, Masked, Objective, Problem, SolutionOf};
use serde::Serialize;
use serde_json::Value;

use crate::shell::Invocation;

/// Why a puzzle could not be built from its arguments. `?` makes one of any error, and `.into()`
/// of a string. The program prints it and exits with status 2.
pub type BuildError = Box<dyn std::error::Error + Send + Sync>;

type Build<A, P> = Box<dyn Fn(A) -> Result<P, BuildError> + Sync>;
type Render<P, T, Out = String> = Box<dyn Fn(&P, &T) -> Out + Sync>;
type MoreChecks<P> = Box<dyn for<'a> Fn(Check<'a, P>) -> Check<'a, P> + Sync>;

/// What every command needs of a puzzle.
pub(crate) trait Puzzle:
    Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync
{
}

impl<P: Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync> Puzzle for P {}

/// A command line for the puzzle `P`, whose own arguments are `A`.
///
/// The program has `solve`, `count`, `estimate`, `graph`, `check`, `work`, `merge` and
/// `completions`, with `--json`, threads, limits, Ctrl-C and a progress bar. Generic code cannot
/// detect an opt-in trait, so name those that the puzzle has: [`lockstep`](Plugin::lockstep),
/// [`best`](Plugin::best), [`shortest`](Plugin::shortest).
///
/// The [crate's front page](crate) has a whole program.
#[must_use = "a plug-in does nothing until its `main` is called"]
pub struct Plugin<A, P: Problem> {
    name: String,
    about: String,
    version: Option<String>,
    revision: u32,
    build: Build<A, P>,
    show: Render<P, SolutionOf<P>>,
    draw: Option<Render<P, SolutionOf<P>>>,
    json: Option<Render<P, SolutionOf<P>, serde_json::Result<Value>>>,
    state_label: Render<P, P::State>,
    move_label: Render<P, P::Move>,
    checks: Vec<MoreChecks<P>>,
    count: count::Counter<P>,
    best: Option<solve::Best<A, P>>,
    keyed: Option<keyed::Searches<P>>,
}

impl<A: Args, P> Plugin<A, P>
where
    P: Problem<State: Debug + Send + Sync, Move: Debug + Send + Sync> + Sync,
{
    /// A program called `name`, which makes its puzzle with `build`.
    ///
    /// Checkpoints and job folders record the name and the arguments, and refuse any others.
    pub fn new(
        name: impl Into<String>,
        build: impl Fn(A) -> Result<P, BuildError> + Sync + 'static,
    ) -> Self {
        Plugin {
            name: name.into(),
            about: String::new(),
            version: None,
            revision: 1,
            build: Box::new(build),
            show: Box::new(|_, found| found.moves.iter().map(|mv| format!("{mv:?}")).join(" ")),
            draw: None,
            json: None,
            state_label: Box::new(|_, state| format!("{state:?}")),
            move_label: Box::new(|_, mv| format!("{mv:?}")),
            checks: Vec::new(),
            count: count::recursively,
            best: None,
            keyed: None,
        }
    }

    /// The first line of `--help`.
    pub fn about(mut self, about: impl Into<String>) -> Self {
        self.about = about.into();
        self
    }

    /// Adds `--version`, which prints this. Files do not record it.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.version = Some(version.into());
        self
    }

    /// Numbers the puzzle's rules; the default is 1. Raise it whenever the moves, their order or
    /// the solutions change, so that older checkpoints and job folders are refused.
    pub fn revision(mut self, revision: u32) -> Self {
        self.revision = revision;
        self
    }

    /// How a solution is printed, best on one line. The default is its moves, through `Debug`.
    pub fn show(mut self, show: impl Fn(&P, &SolutionOf<P>) -> String + Sync + 'static) -> Self {
        self.show = Box::new(show);
        self
    }

    /// How a solution is printed on a terminal, in place of [`show`](Plugin::show).
    pub fn draw(mut self, draw: impl Fn(&P, &SolutionOf<P>) -> String + Sync + 'static) -> Self {
        self.draw = Some(Box::new(draw));
        self
    }

    /// What stands for a solution under `--json`. The default is the text of
    /// [`show`](Plugin::show).
    pub fn json<T: Serialize>(
        mut self,
        convert: impl Fn(&P, &SolutionOf<P>) -> T + Sync + 'static,
    ) -> Self {
        self.json = Some(Box::new(move |puzzle, it| serde_json::to_value(convert(puzzle, it))));
        self
    }

    /// How `graph` labels states and moves. The default is `Debug`.
    pub fn labels(
        mut self,
        of_state: impl Fn(&P, &P::State) -> String + Sync + 'static,
        of_move: impl Fn(&P, &P::Move) -> String + Sync + 'static,
    ) -> Self {
        (self.state_label, self.move_label) = (Box::new(of_state), Box::new(of_move));
        self
    }

    /// Adds to what `check` does, as in `.checks(|check| check.ranks().heuristic())`. The traits
    /// behind `lockstep`, `best` and `shortest` are checked without this.
    pub fn checks(
        mut self,
        more: impl for<'a> Fn(Check<'a, P>) -> Check<'a, P> + Sync + 'static,
    ) -> Self {
        self.checks.push(Box::new(more));
        self
    }

    /// Makes `count` and `work` use the lockstep traversal.
    pub fn lockstep(mut self) -> Self
    where
        P: Masked,
    {
        self.count = count::in_lockstep;
        self.checks(|check| check.masks())
    }

    /// Adds the command `best`, which runs branch and bound.
    pub fn best(mut self) -> Self
    where
        P: Objective<Score: Debug + Send + Sync>,
    {
        self.best = Some(solve::best);
        self.checks(|check| check.bound())
    }

    /// Adds the command `shortest`, which searches breadth first, and the flag `--distinct` of
    /// `solve`, `count` and `graph`, which visits each state once.
    pub fn shortest(mut self) -> Self
    where
        P: Keyed<Key: Send + Sync>,
    {
        self.keyed = Some(keyed::Searches::new());
        self.checks(|check| check.keys())
    }

    /// Runs the program on the process's arguments, and gives its exit status.
    ///
    /// It takes over Ctrl-C and SIGTERM, and the calling thread joins its pool, so call it last.
    pub fn main(self) -> ExitCode {
        program::run_alone(&self, Invocation::of_process())
    }

    /// As [`main`](Plugin::main), on other arguments, of which the first is the program's name.
    /// It may be called any number of times, as by tests.
    pub fn main_with(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        program::run_alone(self, Invocation::with(arguments.into_iter().map(Into::into).collect()))
    }
}

impl<A, P: Problem> Debug for Plugin<A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plugin")
            .field("name", &self.name)
            .field("revision", &self.revision)
            .finish_non_exhaustive()
    }
}
