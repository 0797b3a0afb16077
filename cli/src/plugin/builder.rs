//! [`Plugin`], which gathers a puzzle's definition and its commands.

use std::fmt::{self, Debug, Display};
use std::{ffi::OsString, process::ExitCode, str::FromStr};

use anyhow::anyhow;
use clap::Args;
use ransack::{Check, Controls, Outcome, Packed, Problem, SolutionOf};
use ransack::{Dominance, Keyed, Masked, Objective, Tallied, Undoable, Weighted};
use serde::{Serialize, de::DeserializeOwned};

use super::commands::method::CountMethod;
use super::typed::best::{Implemented, Scores};
use super::typed::{
    Hooks,
    factory::{Build, usage_error},
    keyed, tally, tree,
};
use super::{arguments::Arguments, commands::own, definition::Definition, run};
use crate::shell::{Context, Invocation};

/// Why a puzzle could not be built from its arguments. `?` makes one of any error, and `.into()`
/// of a string. The program prints it and exits with status 2.
pub type BuildError = Box<dyn std::error::Error + Send + Sync>;

/// A command line for the puzzle `P`, whose own arguments are `A`.
///
/// The program has `solve`, `count`, `estimate`, `graph`, `check`, `work`, `merge`,
/// `completions` and, under the feature `view`, `view`. They come with
/// `--json`, threads, limits, Ctrl-C and a progress bar. Generic code cannot
/// detect an opt-in trait, so name those that the puzzle has: [`lockstep`](Plugin::lockstep),
/// [`lanes`](Plugin::lanes), [`in_place`](Plugin::in_place), [`layers`](Plugin::layers), [`tally`](Plugin::tally),
/// [`best`](Plugin::best), [`dominance`](Plugin::dominance), [`shortest`](Plugin::shortest), [`cheapest`](Plugin::cheapest).
///
/// The [crate's front page](crate) has a whole program.
#[must_use = "a plug-in does nothing until its `main` is called"]
pub struct Plugin<A, P: Problem> {
    pub(super) definition: Definition,
    pub(super) hooks: Hooks<P>,
    pub(super) build: Box<Build<A, P>>,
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
        let mut plugin = Self::bare(name, build)
            .counter(|puzzle, controls, file| tree::count_recursively(puzzle, controls, file));
        (plugin.hooks.solve, plugin.definition.can_solve) =
            (Some(tree::Solvers::by_copies()), true);
        plugin
    }

    /// As [`with_context`](Plugin::with_context), without `solve`, `count` and `estimate`, so that a
    /// puzzle that replaces those does not compile their searches.
    pub(crate) fn bare(
        name: impl Into<String>,
        build: impl Fn(A, &Context) -> anyhow::Result<P> + Sync + 'static,
    ) -> Self {
        let definition = Definition::new(name.into(), Arguments::of::<A>());
        Plugin { definition, hooks: Hooks::new(), build: Box::new(build) }
    }

    /// Runs the program on the process's arguments, and gives its exit status.
    ///
    /// It takes over Ctrl-C and SIGTERM, and the calling thread joins its pool, so call it last.
    pub fn main(self) -> ExitCode {
        run::alone(&self, Invocation::of_process())
    }

    /// As [`main`](Plugin::main), on other arguments, of which the first is the program's name.
    /// It may be called any number of times, as by tests.
    pub fn main_with(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> ExitCode {
        run::alone(self, Invocation::with(arguments.into_iter().map(Into::into).collect()))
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
        self.hooks.fingerprint = Some(Box::new(move |puzzle| describe(puzzle).into()));
        self
    }

    /// How a solution is printed, best on one line. The default is its moves, through `Debug`.
    pub fn show(mut self, show: impl Fn(&P, &SolutionOf<P>) -> String + Sync + 'static) -> Self {
        self.hooks.show = Box::new(show);
        self
    }

    /// How a solution is printed on a terminal, in place of [`show`](Plugin::show).
    pub fn draw(mut self, draw: impl Fn(&P, &SolutionOf<P>) -> String + Sync + 'static) -> Self {
        self.hooks.draw = Some(Box::new(draw));
        self
    }

    /// What stands for a solution under `--json`. The default is the text of
    /// [`show`](Plugin::show).
    pub fn json<T: Serialize>(
        mut self,
        convert: impl Fn(&P, &SolutionOf<P>) -> T + Sync + 'static,
    ) -> Self {
        self.hooks.json =
            Some(Box::new(move |puzzle, it| serde_json::to_value(convert(puzzle, it))));
        self
    }

    /// How `graph` and `view` label states and moves. The default is `Debug`.
    pub fn labels(
        mut self,
        of_state: impl Fn(&P, &P::State) -> String + Sync + 'static,
        of_move: impl Fn(&P, &P::Move) -> String + Sync + 'static,
    ) -> Self {
        self.hooks.state_label = Box::new(of_state);
        self.hooks.move_label = Box::new(of_move);
        self.definition.has_labels = true;
        self
    }

    /// How `view` labels a move, where that needs the state in which the move is made. A
    /// knapsack's move may be only `true`, and its label "take item 7". `graph` keeps to
    /// [`labels`](Plugin::labels).
    pub fn move_labels(
        mut self,
        label: impl Fn(&P, &P::State, &P::Move) -> String + Sync + 'static,
    ) -> Self {
        self.hooks.move_label_at = Some(Box::new(label));
        self
    }

    /// How `view` draws a state, given the moves that lead to it: as a whole SVG document of up to
    /// 1 MiB, or an empty string for none. It is shown as an image, on white, and runs no script.
    ///
    /// A click on a shape with the attribute `data-move="2"` plays the state's move of index 2, in
    /// the order of [`moves_of`](ransack::moves_of). For a move of two clicks, also list its index
    /// on the shape to click first, as in `data-from="2 3"`.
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
        self.hooks.picture = Some(Box::new(draw));
        self
    }

    /// Adds to what `check` does, as in `.checks(|check| check.ranks())`. The traits behind
    /// `lockstep`, `lanes`, `in_place`, `layers`, `best`, `shortest` and `cheapest` are checked
    /// without this. So are the buckets of a plug-in that has both `tally` and `layers`.
    pub fn checks(
        mut self,
        more: impl for<'a> Fn(Check<'a, P>) -> Check<'a, P> + Sync + 'static,
    ) -> Self {
        self.hooks.checks.push(Box::new(more));
        self
    }

    /// Makes `count`, `tally` and `work` use the lockstep traversal.
    pub fn lockstep(mut self) -> Self
    where
        P: Masked,
    {
        self.hooks.tally.tree = Some(Box::new(tally::InLockstep));
        self.counter(|puzzle, controls, file| tree::count_in_lockstep(puzzle, controls, file))
            .checks(|check| check.masks())
    }

    /// Makes `solve`, `count`, `tally`, `work`, IDA\* and a depth-first `best` change one state
    /// [in place](ransack::Search::in_place).
    pub fn in_place(mut self) -> Self
    where
        P: Undoable,
    {
        self.hooks.solve = Some(tree::Solvers::in_place());
        self.hooks.tally.tree = Some(Box::new(tally::InPlace));
        self.hooks.best.in_place = Some(Box::new(Implemented));
        self.hooks.cheapest.in_place = Some(Box::new(Implemented));
        self.counter(|puzzle, controls, file| tree::count_in_place(puzzle, controls, file))
            .checks(|check| check.undo())
    }

    /// Makes `count`, `tally` and `work` use lockstep in vector lanes.
    pub fn lanes<const N: usize>(mut self) -> Self
    where
        P: Packed<N>,
    {
        self.hooks.tally.tree = Some(Box::new(tally::InLanes::<N>));
        self.counter(|puzzle, controls, file| tree::count_in_lanes(puzzle, controls, file))
            .checks(|check| check.packing())
    }

    /// Gives `count` and `tally` the flag `--method tree|layers`, with this default. Counting
    /// [by layers](ransack::Search::count_by_layers) merges equal states, and its count may be of
    /// any size.
    pub fn layers(mut self, default: CountMethod) -> Self
    where
        P: Keyed,
    {
        self.hooks.layers = Some(|search| search.count_by_layers());
        self.hooks.tally.layers = Some(Box::new(tally::ByLayers));
        self.definition.count_method = Some(default);
        self.checks(|check| check.keys())
    }

    /// Adds the command `tally`, which counts the solutions of each [bucket](Tallied), and prints
    /// the buckets through `Debug`. It has the flags of `count`. Checkpoints and jobs store the
    /// buckets, so raise the [revision](Plugin::revision) when they change.
    pub fn tally(mut self) -> Self
    where
        P: Tallied<Bucket: Debug + Send + Serialize + DeserializeOwned>,
    {
        self.hooks.tally.searches = Some(|instance| instance);
        self.hooks.tally.tree.get_or_insert(Box::new(tally::ByCopies));
        self.definition.has_tally = true;
        self.hooks.tally.check = Some(tally::check_buckets);
        self
    }

    /// Sets the search of `count` and `work`.
    pub(crate) fn counter(mut self, count: tree::Counter<P>) -> Self {
        (self.hooks.count, self.definition.can_count) = (Some(count), true);
        self
    }

    /// Adds the command `best`, which runs branch and bound unless it is given `--method beam`.
    pub fn best(mut self) -> Self
    where
        P: Objective<Score: Debug + Send + Sync>,
    {
        (self.hooks.best.scores, self.definition.has_best) = (Some(Scores::new()), true);
        self.checks(|check| check.bound())
    }

    /// As [`best`](Plugin::best), with beam search as the default method.
    pub fn beam(mut self) -> Self
    where
        P: Objective<Score: Debug + Send + Sync>,
    {
        self.definition.prefers_beam = true;
        self.best()
    }

    /// As [`beam`](Plugin::beam), with a beam that drops dominated states.
    pub fn dominance(mut self) -> Self
    where
        P: Dominance<Score: Debug + Send + Sync>,
    {
        self.hooks.best.dominance = Some(Box::new(Implemented));
        self.beam().checks(|check| check.dominance())
    }

    /// As [`best`](Plugin::best), and lets its flag `--beat` read a score.
    pub fn beat(mut self) -> Self
    where
        P: Objective<Score: Debug + Send + Sync + FromStr<Err: Display>>,
    {
        self.hooks.best.reader = Some(Box::new(Implemented));
        self.best()
    }

    /// Adds the command `shortest`, which searches breadth first, and the flag `--distinct` of
    /// `solve`, `count`, `tally` and `graph`, which visits each state once.
    pub fn shortest(mut self) -> Self
    where
        P: Keyed<Key: Send + Sync>,
    {
        self.hooks.keys = Some(keyed::Keys::new());
        self.hooks.shortest = Some(keyed::shortest);
        self.hooks.tally.distinct = Some(Box::new(tally::EachOnce));
        self.hooks.cheapest.shared_keys = Some(Box::new(Implemented));
        self.definition.has_shortest = true;
        self.checks(|check| check.keys())
    }

    /// Adds the command `cheapest`, which runs A\* or IDA\*. With `--table`, IDA\* uses one thread,
    /// unless [`shortest`](Plugin::shortest) has also shown that threads can share the keys.
    pub fn cheapest(mut self) -> Self
    where
        P: Weighted<Cost: Debug + Send + Sync> + Keyed,
    {
        self.hooks.keys = Some(keyed::Keys::new());
        self.hooks.weighted = Some(|instance| instance);
        self.definition.has_cheapest = true;
        self.checks(|check| check.keys().heuristic())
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
        mut self,
        name: impl Into<String>,
        about: impl Into<String>,
        search: impl Fn(&P, F, Controls<'_>) -> Result<Outcome<Option<T>>, BuildError> + Sync + 'static,
    ) -> Self {
        let number = self.hooks.own.len();
        self.definition.add_command(own::search(
            name.into(),
            about.into(),
            F::augment_args,
            number,
        ));
        self.hooks.own.push(Box::new(move |puzzle, matches, controls, as_json| {
            let outcome =
                search(puzzle, F::from_arg_matches(matches).map_err(usage_error)?, controls)
                    .map_err(|it| anyhow!(it))?;
            let shown =
                |it: &T| if as_json { serde_json::to_value(it) } else { Ok(it.to_string().into()) };
            let value = outcome.value.as_ref().map(shown).transpose()?;
            Ok(outcome.map(|_| value))
        }));
        self
    }

    /// The plug-in, as one of a program's several. It lasts as long as the process.
    #[cfg(feature = "bundled")]
    pub(crate) fn boxed(self) -> Box<dyn super::erased::AnyPlugin>
    where
        Self: 'static,
    {
        Box::new(run::Program(Box::leak(Box::new(self))))
    }

    /// As [`command`](Plugin::command), for one that takes `F` alone and does its own printing.
    #[cfg(feature = "bundled")]
    pub(crate) fn standalone<F: Args>(
        mut self,
        name: &str,
        about: &str,
        run: impl Fn(F, &Context) -> anyhow::Result<crate::shell::Exit> + Sync + 'static,
    ) -> Self {
        self.definition.add_command(own::standalone(name, about, run));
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
