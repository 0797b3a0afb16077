//! Shortest and cheapest solutions, by repeated depth-first passes.

use super::mode::{InOrder, Plain};
use super::{Search, threads::SharesTree};
use crate::control::{Outcome, drive};
use crate::depth_first::deepening::Passes;
use crate::depth_first::ida_star::{Forgetful, WithCost, Within};
use crate::depth_first::stream::Buffer;
use crate::problem::{Problem, ScoredOf, SolutionOf, Weighted};

/// # Shortest and cheapest solutions without memory
///
/// These remember no states, so they suit spaces too large to store. On a puzzle with cycles and
/// no solution they run until a limit stops them. After [`route`](Self::route) they can also keep a
/// table of states, run in place, and give a lower bound.
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// The solution with the fewest moves; of several, the first in move order.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let sums = from_fn(0, |_| [3, 5], |sum, coin| sum + coin, |&sum| sum == 18);
    /// assert_eq!(Search::new(sums).iterative_deepening().value.unwrap().moves, [3, 5, 5, 5]);
    /// ```
    pub fn iterative_deepening(mut self) -> Outcome<Option<SolutionOf<P>>>
    where
        O: Plain,
        T: SharesTree<P, InOrder, Buffer<P>>,
    {
        self.controls.limits.depth = Some(0);
        let mut passes = Passes::new(self.threads.pass(Buffer::FIRST));
        drive(&self.problem, &mut passes, self.controls).map(|mut first| first.pop())
    }

    /// The solution of least total [cost](Weighted::cost), by IDA\*; of several, the first in move
    /// order. It makes a pass for each distinct cost, so it suits small whole numbers. A cycle of
    /// moves that cost nothing ends it with [`Stop::TooDeep`](crate::Stop::TooDeep): such a puzzle
    /// needs [`a_star`](Self::a_star), or a [`table`](crate::Router::table).
    ///
    /// If a depth limit hid a path that might have been cheaper, the solution comes with
    /// [`Stop::DepthLimit`](crate::Stop::DepthLimit).
    ///
    /// ```
    /// use ransack::petgraph::{graph::DiGraph, visit::EdgeRef};
    /// use ransack::{GraphProblem, Search};
    ///
    /// let roads = DiGraph::<(), u32>::from_edges([(0, 2, 9), (0, 1, 2), (1, 2, 4)]);
    /// let route = GraphProblem::new(&roads, 0.into(), |town| town == 2.into());
    /// let cheapest = Search::new(route.with_costs(|road| *EdgeRef::weight(&road))).ida_star();
    /// assert_eq!(cheapest.value.unwrap().score, 6);
    /// ```
    pub fn ida_star<C>(self) -> Outcome<Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C>,
        O: Plain,
        T: SharesTree<WithCost<P>, InOrder, Within<P>>,
    {
        let mut passes = Passes::new(self.threads.pass(Within::first(None, Forgetful)));
        drive(&WithCost::new(self.problem), &mut passes, self.controls).map(|within| within.found)
    }
}
