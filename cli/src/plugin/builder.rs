//! [`Plugin`], which gathers a puzzle's definition and its commands.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use anyhow::anyhow;
use clap::Args;
use ransack::{Check, Controls, Outcome, Packed, Problem, SolutionOf};
use ransack::{Dominance, Keyed, Masked, Objective, Undoable, Weighted};
use serde::Serialize;

use super::commands::{self, BestJobs, WithDistinct, own};
use super::entry::{Entry, PuzzleCommand};
use super::scores::Able;
use super::searches::{self, KeyedSearches, Solvers};
use super::{call::Build, definition::Definition};
use crate::shell::Context;

/// Why a puzzle could not be built from its arguments. `?` makes one of any error, and `.into()`
/// of a string. The program prints it and exits with status 2.
pub type BuildError = Box<dyn std::error::Error + Send + Sync>;

/// A command line for the puzzle `P`, whose own arguments are `A`.
///
/// The program has `solve`, `count`, `estimate`, `graph`, `check`, `work`, `merge`,
/// `completions` and, under the feature `view`, `view`. They come with
/// `--json`, threads, limits, Ctrl-C and a progress bar. Generic code cannot
/// detect an opt-in trait, so name those that the puzzle has: [`lockstep`](Plugin::lockstep),
/// [`lanes`](Plugin::lanes), [`in_place`](Plugin::in_place), [`best`](Plugin::best),
/// [`dominance`](Plugin::dominance), [`shortest`](Plugin::shortest), [`cheapest`](Plugin::cheapest).
///
/// The [crate's front page](crate) has a whole program.
#[must_use = "a plug-in does nothing until its `main` is called"]
pub struct Plugin<A, P: Problem> {
    pub(super) definition: Definition<P>,
    pub(super) build: Box<Build<A, P>>,
    pub(super) commands: Vec<Entry<A, P>>,
    pub(super) best_jobs: Option<BestJobs<P>>,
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
        Self::with_context(name, move |arguments, _| build(arguments).map_err(|it| anyhow!(it)))
    }

    /// As [`new`](Plugin::new), for a puzzle that shows progress while it loads.
    pub(crate) fn with_context(
        name: impl Into<String>,
        build: impl Fn(A, &Context) -> anyhow::Result<P> + Sync + 'static,
    ) -> Self {
        let definition = Definition::new(name.into());
        let plugin =
            Plugin { definition, build: Box::new(build), commands: Vec::new(), best_jobs: None }
                .offer::<commands::Solve>()
                .offer::<commands::Count>()
                .offer::<commands::Estimate>()
                .offer::<commands::Graph>()
                .offer::<commands::CheckCommand>();
        #[cfg(feature = "view")]
        let plugin = plugin.offer::<commands::View>();
        plugin
    }

    /// The first line of `--help`.
    pub fn about(mut self, about: impl Into<String>) -> Self {
        self.definition.about = about.into();
        self
    }

    /// Adds `--version`, which prints this. Files do not record it.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.definition.version = Some(version.into());
        self
    }

    /// Numbers the puzzle's rules; the default is 1. Raise it whenever the moves, their order or
    /// the solutions change, so that older checkpoints and job folders are refused.
    pub fn revision(mut self, revision: u32) -> Self {
        self.definition.revision = revision;
        self
    }

    /// Says that the puzzle reads the files that its argument `id` names: with clap's derive, the
    /// field's name. Checkpoints and jobs are then refused once such a file has changed, and jobs
    /// record its absolute path. Call it once for each such argument.
    ///
    /// A plug-in that declares no input and no [fingerprint](Plugin::fingerprint) only gives a
    /// warning, when a file that any of its arguments names has changed.
    pub fn input(mut self, id: impl Into<String>) -> Self {
        self.definition.inputs.push(id.into());
        self
    }

    /// As [`input`](Plugin::input), for an instance that comes from elsewhere: checkpoints and jobs
    /// are refused once `describe` gives other bytes for the puzzle.
    pub fn fingerprint<T: Into<Vec<u8>>>(
        mut self,
        describe: impl Fn(&P) -> T + Sync + 'static,
    ) -> Self {
        self.definition.fingerprint = Some(Box::new(move |puzzle| describe(puzzle).into()));
        self
    }

    /// How a solution is printed, best on one line. The default is its moves, through `Debug`.
    pub fn show(mut self, show: impl Fn(&P, &SolutionOf<P>) -> String + Sync + 'static) -> Self {
        self.definition.show = Box::new(show);
        self
    }

    /// How a solution is printed on a terminal, in place of [`show`](Plugin::show).
    pub fn draw(mut self, draw: impl Fn(&P, &SolutionOf<P>) -> String + Sync + 'static) -> Self {
        self.definition.draw = Some(Box::new(draw));
        self
    }

    /// What stands for a solution under `--json`. The default is the text of
    /// [`show`](Plugin::show).
    pub fn json<T: Serialize>(
        mut self,
        convert: impl Fn(&P, &SolutionOf<P>) -> T + Sync + 'static,
    ) -> Self {
        self.definition.json =
            Some(Box::new(move |puzzle, it| serde_json::to_value(convert(puzzle, it))));
        self
    }

    /// How `graph` and `view` label states and moves. The default is `Debug`.
    pub fn labels(
        mut self,
        of_state: impl Fn(&P, &P::State) -> String + Sync + 'static,
        of_move: impl Fn(&P, &P::Move) -> String + Sync + 'static,
    ) -> Self {
        self.definition.state_label = Box::new(of_state);
        self.definition.move_label = Box::new(of_move);
        self
    }

    /// How `view` draws a state, given the moves that lead to it: as a whole SVG document of up to
    /// 1 MiB, or an empty string for none. It is shown as an image, on white, and runs no script.
    ///
    /// ```
    /// use ransack::from_fn;
    /// use ransack_cli::Plugin;
    ///
    /// let fill = |()| Ok(from_fn(0, |&n: &u8| 1..=(9 - n).min(2), |n, by| n + by, |&n| n == 9));
    /// let gauge = Plugin::new("gauge", fill).picture(|_, level, _moves| {
    ///     let bar = format!("<rect width='{level}' height='1' fill='teal'/>");
    ///     format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 1'>{bar}</svg>")
    /// });
    /// assert_eq!(gauge.main_with(["gauge", "count"]), std::process::ExitCode::SUCCESS);
    /// ```
    pub fn picture(
        mut self,
        draw: impl Fn(&P, &P::State, &[P::Move]) -> String + Sync + 'static,
    ) -> Self {
        self.definition.picture = Some(Box::new(draw));
        self
    }

    /// Adds to what `check` does, as in `.checks(|check| check.ranks())`. The traits behind
    /// `lockstep`, `lanes`, `in_place`, `best`, `shortest` and `cheapest` are checked without this.
    pub fn checks(
        mut self,
        more: impl for<'a> Fn(Check<'a, P>) -> Check<'a, P> + Sync + 'static,
    ) -> Self {
        self.definition.checks.push(Box::new(more));
        self
    }

    /// Makes `count` and `work` use the lockstep traversal.
    pub fn lockstep(mut self) -> Self
    where
        P: Masked,
    {
        self.definition.count = searches::count_in_lockstep;
        self.checks(|check| check.masks())
    }

    /// Makes `solve`, `count`, `work` and a depth-first `best` change one state
    /// [in place](ransack::Search::in_place).
    pub fn in_place(mut self) -> Self
    where
        P: Undoable,
    {
        self.definition.solve = Solvers::in_place();
        self.definition.count = searches::count_in_place;
        self.definition.best.in_place = Some(Box::new(Able));
        self.checks(|check| check.undo())
    }

    /// Makes `count` and `work` use lockstep in vector lanes.
    pub fn lanes<const N: usize>(mut self) -> Self
    where
        P: Packed<N>,
    {
        self.definition.count = searches::count_in_lanes;
        self.checks(|check| check.packing())
    }

    /// For a bundled puzzle that has a faster form of itself to count.
    #[cfg(feature = "bundled")]
    pub(crate) fn counter(mut self, count: searches::Counter<ransack::After<P>>) -> Self {
        self.definition.count = count;
        self
    }

    /// Adds the command `best`, which runs branch and bound unless it is given `--method beam`.
    pub fn best(mut self) -> Self
    where
        P: Objective<Score: Debug + Send + Sync>,
    {
        #[cfg(feature = "view")]
        self.definition.viewable.add_best();
        self.best_jobs = Some(BestJobs::new());
        self.offer::<commands::Best>().checks(|check| check.bound())
    }

    /// As [`best`](Plugin::best), with beam search as the default method.
    pub fn beam(mut self) -> Self
    where
        P: Objective<Score: Debug + Send + Sync>,
    {
        #[cfg(feature = "view")]
        self.definition.viewable.add_beam();
        self.definition.best.prefers_beam = true;
        self.best()
    }

    /// As [`beam`](Plugin::beam), with a beam that drops dominated states.
    pub fn dominance(mut self) -> Self
    where
        P: Dominance<Score: Debug + Send + Sync>,
    {
        #[cfg(feature = "view")]
        self.definition.viewable.add_dominance();
        self.definition.best.dominance = Some(Box::new(Able));
        self.beam().checks(|check| check.dominance())
    }

    /// As [`best`](Plugin::best), and lets its flag `--beat` read a score.
    pub fn beat(mut self) -> Self
    where
        P: Objective<Score: Debug + Send + Sync + FromStr<Err: Display>>,
    {
        self.definition.best.scores = Some(Box::new(Able));
        self.best()
    }

    /// Adds the command `shortest`, which searches breadth first, and the flag `--distinct` of
    /// `solve`, `count` and `graph`, which visits each state once.
    pub fn shortest(mut self) -> Self
    where
        P: Keyed<Key: Send + Sync>,
    {
        #[cfg(feature = "view")]
        self.definition.viewable.add_shortest();
        self.definition.keyed = Some(KeyedSearches::new());
        self.definition.shows_a_cycle = searches::shows_a_cycle;
        self.offer::<commands::Shortest>()
            .offer::<WithDistinct<commands::Solve>>()
            .offer::<WithDistinct<commands::Count>>()
            .offer::<WithDistinct<commands::Graph>>()
            .checks(|check| check.keys())
    }

    /// Adds the command `cheapest`, which runs A\* or IDA\*.
    pub fn cheapest(mut self) -> Self
    where
        P: Weighted<Cost: Debug + Send + Sync> + Keyed,
    {
        #[cfg(feature = "view")]
        self.definition.viewable.add_cheapest();
        self.definition.shows_a_cycle = searches::shows_a_cycle;
        self.offer::<commands::Cheapest>().checks(|check| check.keys().heuristic())
    }

    /// Adds a command of the puzzle's own, in place of any other of that name, now or later.
    ///
    /// It takes the puzzle's arguments, the flags `F` (`()` for none) and the limits. `search` gets
    /// [`Controls`] that obey those limits and Ctrl-C, and drive the progress bar. Its value is
    /// printed through `Display`, or under `--json` as `{"result": …, "complete": …}`. The exit
    /// status is 1 for `None`, 2 for an error, and 3 if a limit stopped the search.
    ///
    /// ```
    /// use std::process::ExitCode;
    ///
    /// use ransack::{Search, from_fn};
    /// use ransack_cli::{Plugin, clap};
    ///
    /// #[derive(clap::Args)]
    /// struct Countdown {
    ///     from: u8,
    /// }
    ///
    /// #[derive(clap::Args)]
    /// struct Within {
    ///     #[arg(long)]
    ///     moves: usize,
    /// }
    ///
    /// let countdown = Plugin::new("countdown", |Countdown { from }| {
    ///     Ok(from_fn(from, |&n: &u8| 1..=n.min(2), |n, step| n - step, |&n| n == 0))
    /// })
    /// .command("within", "Tell whether so many moves do", |puzzle, flags: Within, controls| {
    ///     let shortest = Search::new(puzzle).controls(controls).shortest();
    ///     Ok(shortest.map(|found| found.map(|it| it.moves.len()).filter(|&n| n <= flags.moves)))
    /// });
    ///
    /// assert_eq!(countdown.main_with(["countdown", "within", "6", "--moves=3"]), ExitCode::SUCCESS);
    /// assert_eq!(countdown.main_with(["countdown", "within", "7", "--moves=3"]), ExitCode::from(1));
    /// ```
    pub fn command<F: Args, T: Display + Serialize>(
        self,
        name: impl Into<String>,
        about: impl Into<String>,
        search: impl Fn(&P, F, Controls<'_>) -> Result<Outcome<Option<T>>, BuildError> + Sync + 'static,
    ) -> Self {
        self.register(own::search(name.into(), about.into(), move |puzzle, flags, controls| {
            search(puzzle, flags, controls).map_err(|error| anyhow!(error))
        }))
    }

    /// As [`command`](Plugin::command), for one that takes `F` alone and does its own printing.
    #[cfg(feature = "bundled")]
    pub(crate) fn standalone<F: Args>(
        self,
        name: &str,
        about: &str,
        run: impl Fn(F, &Context) -> anyhow::Result<crate::shell::Exit> + Sync + 'static,
    ) -> Self {
        self.register(own::standalone(name, about, run))
    }

    /// Drops a command that makes no sense for the puzzle.
    #[cfg(feature = "bundled")]
    pub(crate) fn without(mut self, name: &str) -> Self {
        self.commands.retain(|command| command.name != name);
        self
    }

    fn offer<C: PuzzleCommand<P>>(self) -> Self {
        self.register(Entry::of::<C>())
    }

    fn register(mut self, new: Entry<A, P>) -> Self {
        match self.commands.iter().position(|old| old.name == new.name) {
            Some(old) if new.is_own => drop(self.commands.remove(old)),
            Some(old) if self.commands[old].is_own => return self,
            Some(old) => {
                self.commands[old] = new;
                return self;
            }
            None => {}
        }
        self.commands.push(new);
        self
    }
}

impl<A, P: Problem> Debug for Plugin<A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plugin")
            .field("name", &self.definition.name)
            .field("revision", &self.definition.revision)
            .finish_non_exhaustive()
    }
}
