//! The solution of least cost, with every state remembered.

use super::Search;
use super::mode::{OneThread, Plain};
use crate::best_first::{ByKey, ByRank, a_star::a_star};
use crate::control::{Outcome, drive};
use crate::problem::{Cost, Keyed, Problem, Ranked, ScoredOf, Weighted};

/// # Least cost
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// The solution of least total [cost](Weighted::cost), by A\*.
    ///
    /// Remembers the key of every state that it meets, with a cost and about 12 bytes more, and the
    /// states that wait to be expanded. More than 4 billion states end the search with
    /// [`Stop::MemoryLimit`].
    ///
    /// [`route`](Self::route) adds a lower bound, a limit on cost, and weighted search.
    ///
    /// Under a depth limit it gives the cheapest solution of no more moves than that. If the limit
    /// hid a path that might have been cheaper, the solution comes with [`Stop::DepthLimit`].
    ///
    /// [`Stop::MemoryLimit`]: crate::Stop::MemoryLimit
    /// [`Stop::DepthLimit`]: crate::Stop::DepthLimit
    ///
    /// ```
    /// use ransack::petgraph::{graph::DiGraph, visit::EdgeRef};
    /// use ransack::{GraphProblem, Search};
    ///
    /// let roads = DiGraph::<(), f64>::from_edges([(0, 2, 9.0), (0, 1, 2.5), (1, 2, 4.0)]);
    /// let route = GraphProblem::new(&roads, 0.into(), |town| town == 2.into());
    /// let cheapest = Search::new(route.with_costs(|road| *EdgeRef::weight(&road))).a_star();
    /// assert_eq!(cheapest.value.unwrap().score, 6.5);
    /// ```
    pub fn a_star<C>(self) -> Outcome<Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C> + Keyed,
        C: Cost,
        T: OneThread,
        O: Plain,
    {
        drive(&self.problem, &mut a_star::<P, ByKey<P>>(&self.controls.limits), self.controls)
    }

    /// As [`a_star`](Self::a_star), but faster, with an array in place of the keys.
    ///
    /// The array holds a cost and 4 bytes for each rank, in pages that are allocated as the search
    /// reaches them. More than 4 billion ranks end the search with
    /// [`Stop::MemoryLimit`](crate::Stop::MemoryLimit).
    ///
    /// ```
    /// use ransack::petgraph::{graph::DiGraph, visit::EdgeRef};
    /// use ransack::{GraphProblem, Search};
    ///
    /// let roads = DiGraph::<(), u32>::from_edges([(0, 2, 9), (0, 1, 2), (1, 2, 4)]);
    /// let route = GraphProblem::new(&roads, 0.into(), |town| town == 2.into());
    /// let cheapest = Search::new(route.with_costs(|road| *EdgeRef::weight(&road))).a_star_ranked();
    /// assert_eq!(cheapest.value.unwrap().score, 6);
    /// ```
    pub fn a_star_ranked<C>(self) -> Outcome<Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C> + Ranked,
        C: Cost,
        T: OneThread,
        O: Plain,
    {
        drive(&self.problem, &mut a_star::<P, ByRank<P>>(&self.controls.limits), self.controls)
    }
}
