//! What every search returns.

use std::time::Duration;

/// The result of a search: what it found, why it stopped, and what that took.
///
/// ```
/// use ransack::{Search, Stop, from_fn};
///
/// let endless = from_fn(0_u64, |_| [1, 2], |n, step| n + step, |n| n % 5 == 0);
/// let outcome = Search::new(endless).node_limit(100).count();
/// assert_eq!((outcome.value, outcome.stop), (21, Stop::NodeLimit));
/// assert_eq!(outcome.complete(), Err(Stop::NodeLimit));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the search may have stopped early; look at its `value` and `stop`"]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The answer, or as much of it as was found.
    pub value: T,
    /// Why the search ended.
    pub stop: Stop,
    /// The work done. It may vary with the number of threads.
    pub stats: Stats,
}

impl<T> Outcome<T> {
    /// An outcome made of its parts, for code that combines searches.
    pub fn new(value: T, stop: Stop, stats: Stats) -> Self {
        Outcome { value, stop, stats }
    }

    /// Whether the value is the whole answer: an exact count, a proven optimum, a certain "none".
    pub fn is_complete(&self) -> bool {
        self.stop.is_complete()
    }

    /// The value if it is the whole answer, and otherwise the reason why it is not.
    ///
    /// # Errors
    /// Any [`Stop`] that is not [complete](Stop::is_complete).
    pub fn complete(self) -> Result<T, Stop> {
        if self.is_complete() { Ok(self.value) } else { Err(self.stop) }
    }

    /// The same outcome with its value converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Outcome<U> {
        Outcome::new(convert(self.value), self.stop, self.stats)
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// Nothing was left to search.
    #[error("searched everything")]
    Exhausted,
    /// The one solution that was asked for was found.
    #[error("found the solution")]
    Found,
    /// A visitor or a callback asked to stop.
    #[error("stopped on request")]
    Requested,
    /// The limit on solutions was reached.
    #[error("reached the solution limit")]
    SolutionLimit,
    /// The time limit passed.
    #[error("reached the time limit")]
    TimeLimit,
    /// The limit on nodes was reached.
    #[error("reached the node limit")]
    NodeLimit,
    /// Everything within the depth limit was searched, and moves led beyond it.
    #[error("reached the depth limit")]
    DepthLimit,
    /// Going on would have passed the memory limit.
    #[error("reached the memory limit")]
    MemoryLimit,
    /// An exported graph would have had more states than was allowed.
    #[error("reached the limit on states")]
    StateLimit,
    /// A tree search with no depth limit went deeper than
    /// [`Controls::DEPTH_CAP`](crate::Controls::DEPTH_CAP).
    #[error(
        "went millions of moves deep: if the puzzle has cycles, give it a key and search with \
         `distinct`, `shortest` or, for the least cost, `a_star`; if it is that deep, set a \
         depth limit"
    )]
    TooDeep,
    /// A move cost was negative or NaN, a heuristic was NaN, or every remaining path cost more
    /// than its type holds; or a distance was too large for its table.
    #[error("met a cost that is negative, NaN or too large for its type")]
    InvalidCost,
    /// The [`Cancel`](crate::Cancel) handle was used.
    #[error("was cancelled")]
    Cancelled,
    /// The one pass of a beam search dropped states that might lead to a better solution.
    #[error("reached the limit on its width")]
    WidthLimit,
    /// A local search has stopped finding better solutions. Better ones may still exist.
    #[error("stopped finding better solutions")]
    Stalled,
    /// A search that needs every path to end met one that returns to an earlier state.
    #[error(
        "met a cycle, so the paths have no end: set a depth limit, or count the solved states with \
         `distinct`"
    )]
    Cycle,
    /// A weighted or greedy search found a solution, and a cheaper one may exist.
    #[error("found a solution that may not be the cheapest")]
    Unproven,
    /// [Multiplicities](crate::Problem::multiplicity) made a count or the size of a layer too large
    /// for `u64`.
    #[error("counted more than 64 bits can hold; a tally, or a count by layers, has no such limit")]
    Overflow,
}

impl Stop {
    /// Whether the search answered its question in full: `Exhausted` or `Found`.
    pub fn is_complete(self) -> bool {
        matches!(self, Stop::Exhausted | Stop::Found)
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Moves applied. The start is not counted, nor are moves replayed to rebuild a path.
    pub nodes: u64,
    /// Solutions met.
    pub solutions: u64,
    /// Wall-clock time.
    pub elapsed: Duration,
    /// For a search that resumed from a checkpoint, how many of the `nodes` were applied by earlier
    /// runs. If this equals `nodes`, the latest run was too short to get any further.
    pub resumed_nodes: u64,
}

impl std::ops::AddAssign for Stats {
    /// Adds the work of a search that ran after this one.
    fn add_assign(&mut self, later: Stats) {
        self.nodes = self.nodes.saturating_add(later.nodes);
        self.solutions = self.solutions.saturating_add(later.solutions);
        self.resumed_nodes = self.resumed_nodes.saturating_add(later.resumed_nodes);
        self.elapsed = self.elapsed.saturating_add(later.elapsed);
    }
}
