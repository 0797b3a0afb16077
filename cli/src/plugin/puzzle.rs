//! A puzzle without its types. Long searches are methods here, and run on the author's own types;
//! short ones go through [`Tree`].

use std::{fmt, ops::ControlFlow, path::Path, sync::Arc};

use clap::ArgMatches;
use num_bigint::BigUint;
use ransack::store::{self, Checkpoint, Identity, Jobs, Merged};
use ransack::{Controls, Keyed, Moves, NoSuchMove, Outcome, Problem};
use serde_json::Value;

pub type Counted = Result<Outcome<u64>, store::Error>;
/// Takes a solution, and may end the search.
pub type Receive<'r, 'p> = &'r mut dyn FnMut(Found<'p>) -> ControlFlow<()>;

/// A puzzle, from the state that some moves lead to.
pub trait AnyPuzzle: Sync {
    /// The puzzle after `path`, which leads from its own start.
    fn after(&self, path: &[usize]) -> Result<Box<dyn AnyPuzzle + '_>, NoSuchMove>;

    fn start(&self) -> State<'_>;

    /// The start, if it is a solution.
    fn start_as_solution(&self) -> Option<Found<'_>>;

    /// The start as SVG, if the plug-in draws one.
    fn picture(&self) -> Option<String>;

    fn fingerprint(&self) -> Option<Vec<u8>>;

    fn count(&self, controls: Controls<'_>, file: Option<&Checkpoint>) -> Counted;

    fn count_by_layers(&self, controls: Controls<'_>) -> Outcome<BigUint>;

    fn first(
        &self,
        how: Solving<'_>,
        controls: Controls<'_>,
    ) -> Result<Outcome<Option<Found<'_>>>, store::Error>;

    fn for_each<'p>(&'p self, controls: Controls<'_>, receive: Receive<'_, 'p>) -> Outcome<()>;

    fn tree_graph(&self, controls: Controls<'_>, most_states: usize) -> Outcome<Graph<'_>>;

    /// Runs the plug-in's own command of that number.
    fn run_own(
        &self,
        number: usize,
        flags: &ArgMatches,
        controls: Controls<'_>,
        as_json: bool,
    ) -> OwnOutcome;

    // The next four give `None` unless the plug-in has named the trait.
    fn shortest(&self, controls: Controls<'_>) -> Option<Outcome<Option<Found<'_>>>>;
    fn keyed(&self) -> Option<&dyn AnyKeyed>;
    fn weighted(&self) -> Option<&dyn AnyWeighted>;
    fn objective(&self) -> Option<&dyn AnyObjective>;
    fn tallied(&self) -> Option<&dyn AnyTally>;
}

#[derive(Clone, Copy)]
pub enum Solving<'a> {
    InOrder(Option<&'a Checkpoint>),
    WithRestarts { seed: u64 },
}

#[derive(Clone, Copy)]
pub enum Counting<'a> {
    Tree(Option<&'a Checkpoint>),
    Layers,
    Distinct(&'a dyn AnyKeyed),
}

/// The `Debug` text of each bucket, in order, with its count.
pub type Rows = Vec<(String, BigUint)>;

pub trait AnyTally {
    fn tally(
        &self,
        how: Counting<'_>,
        controls: Controls<'_>,
    ) -> Result<Outcome<Rows>, store::Error>;
    fn split(&self, dir: &Path, identity: Identity, count: usize) -> Result<Jobs, store::Error>;
    fn merge(&self, jobs: &Jobs) -> Result<(Rows, Merged), store::Error>;
}

/// The searches that visit each state once.
pub trait AnyKeyed {
    fn count(&self, controls: Controls<'_>) -> Outcome<u64>;
    fn for_each<'p>(&'p self, controls: Controls<'_>, receive: Receive<'_, 'p>) -> Outcome<()>;
    fn state_graph(&self, controls: Controls<'_>, most_states: usize) -> Outcome<Graph<'_>>;
}

pub const OFFERED: &str = "a command is offered only with its search";

pub trait AnyWeighted {
    /// For the viewer: the measure is the cost of the moves found, without those before the start.
    fn a_star(&self, controls: Controls<'_>) -> Outcome<Option<Found<'_>>>;

    /// Costs include those of the moves before the start. It fails if `max_cost` cannot be read.
    fn route(
        &self,
        method: RouteMethod,
        max_cost: Option<&str>,
        controls: Controls<'_>,
    ) -> anyhow::Result<Outcome<Routed<'_>>>;
}

#[derive(Clone, Copy)]
pub enum RouteMethod {
    AStar { heuristic_weight: f64 },
    IdaStar { table_bytes: Option<u64> },
}

#[derive(Default)]
pub struct Routed<'p> {
    pub found: Option<Found<'p>>,
    pub bound: Option<String>,
}

/// Scores are passed as their `Debug` text.
pub trait AnyObjective {
    /// Refuses a score to beat that cannot be read, or that `jobs` could not read back.
    fn check_score(&self, text: &str, for_jobs: bool) -> anyhow::Result<()>;

    fn best<'c>(
        &self,
        how: Optimizing<'_>,
        controls: Controls<'c>,
        on_gap: Option<OnGap<'c>>,
    ) -> Result<Outcome<Optimum<'_>>, store::Error>;

    fn split(
        &self,
        beat: Option<&str>,
        dir: &Path,
        identity: Identity,
        count: usize,
    ) -> Result<Jobs, store::Error>;

    fn merge(&self, beat: Option<&str>, jobs: &Jobs)
    -> Result<(Optimum<'_>, Merged), store::Error>;
}

/// Hears of the best score so far, and of the bound.
pub type OnGap<'a> = Box<dyn Fn(Option<String>, Option<String>) + 'a>;

#[derive(Clone, Copy, Default)]
pub struct Optimizing<'a> {
    pub is_beam: bool,
    pub width: Option<usize>,
    /// A score that has passed `check_score`.
    pub beat: Option<&'a str>,
    pub checkpoint: Option<&'a Checkpoint>,
}

pub struct Optimum<'p> {
    pub found: Option<Found<'p>>,
    pub bound: Option<String>,
    pub width: Option<usize>,
}

pub struct Found<'p> {
    pub solution: Box<dyn AnySolution + 'p>,
    /// The indices of the moves that the search made. Plain depth-first search and IDA* give none.
    pub path: Vec<usize>,
    /// Its score or its cost, where that was sought.
    pub measure: Option<String>,
}

/// A solution, with all its moves from the puzzle's own start.
pub trait AnySolution {
    /// As the plug-in shows it, or as it draws it if it does and that is wanted.
    fn text(&self, wants_drawing: bool) -> String;
    fn json(&self) -> serde_json::Result<Value>;
}

/// The result of a command of the plug-in's own: as JSON, or as a string of its text.
pub type OwnOutcome = anyhow::Result<Outcome<Option<Value>>>;

pub type Graph<'p> = Box<dyn AnyGraph + 'p>;

pub trait AnyGraph {
    /// Asks `goes_on` before each state.
    fn write_dot(&self, out: &mut fmt::Formatter<'_>, goes_on: &dyn Fn() -> bool) -> fmt::Result;
    fn edges(&self) -> Vec<(u32, u32)>;
}

pub type State<'p> = Arc<dyn AnyState<'p> + 'p>;

/// A state that knows its puzzle. Its moves go by their indices.
pub trait AnyState<'p>: Send + Sync {
    fn width(&self) -> usize;
    fn child(&self, index: usize) -> State<'p>;
    fn is_solution(&self) -> bool;
    fn heap_size(&self) -> usize;
    fn multiplicity(&self) -> u64;
    fn debug(&self) -> &dyn fmt::Debug;
    fn label(&self) -> String;
    fn move_label(&self, index: usize) -> String;

    /// A hash of its key, if the puzzle has keys.
    fn key(&self) -> Option<u64>;

    /// Its score and its bound, if the puzzle has them.
    fn score(&self) -> Option<String>;
    fn bound(&self) -> Option<String>;

    /// Makes this solution the puzzle's best so far if it beats that, and says whether it did.
    fn offer_as_best(&self) -> bool;
    /// Whether its bound shows that nothing below it beats the best so far.
    fn is_cut(&self) -> bool;
}

/// A puzzle as a `Problem` again. Each node costs a few allocations, so it suits a few million.
#[derive(Clone, Copy)]
pub struct Tree<'p>(pub &'p dyn AnyPuzzle);

#[warn(clippy::missing_trait_methods)]
impl<'p> Problem for Tree<'p> {
    type State = State<'p>;
    type Move = usize;

    fn start(&self) -> State<'p> {
        self.0.start()
    }
    fn moves(&self, state: &State<'p>, out: &mut impl Moves<usize>) {
        out.extend(0..state.width());
    }
    fn apply(&self, state: &State<'p>, &index: &usize) -> State<'p> {
        state.child(index)
    }
    fn is_solution(&self, state: &State<'p>) -> bool {
        state.is_solution()
    }
    fn heap_size(&self, state: &State<'p>) -> usize {
        state.heap_size()
    }
    fn multiplicity(&self, state: &State<'p>) -> u64 {
        state.multiplicity()
    }
}

/// A collision of hashes merges two states, so this serves only the viewer's sizes.
impl<'p> Keyed for Tree<'p> {
    type Key = Option<u64>;

    fn key(&self, state: &State<'p>) -> Option<u64> {
        state.key()
    }
}
