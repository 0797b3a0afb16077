//! How far every state lies from some starts, in moves or in cost.

use super::Search;
use super::mode::{OneThread, Plain};
use crate::best_first::{ByKey, ByRank, dijkstra::dijkstra};
use crate::breadth_first::candidates::SharesLayers;
use crate::breadth_first::distance_table::{Distance, DistanceTable};
use crate::breadth_first::sharded::{Shards, SharesRanks};
use crate::breadth_first::sweep::{EachState, Sweep};
use crate::breadth_first::{ordered::Ordered, seen_set::Keys};
use crate::control::{Outcome, Reply, Stats, drive};
use crate::problem::{Cost, Keyed, Problem, Ranked, Weighted};
use crate::seen::{index_of, list_by_rank};

/// # Distances
///
/// These search from `starts`, in place of [`Problem::start`], and go on past solutions. A state's
/// distance is from the nearest start. Whatever a stopped search has given is exact; under a depth
/// limit, a cost is the least in no more moves than that.
impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// Shows each state once with its fewest moves, nearest first, by breadth-first search.
    /// `receive` runs on this thread, and may [stop](Reply) the search.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let clock = from_fn(0, |_| [2], |hour, by| (hour + by) % 12, |_| false);
    /// let mut seen = Vec::new();
    /// let outcome = Search::new(clock).for_each_distance([0, 8], |&hour, moves| seen.push((hour, moves)));
    /// assert!(outcome.is_complete());
    /// assert_eq!(seen, [(0, 0), (8, 0), (2, 1), (10, 1), (4, 2), (6, 3)]);
    /// ```
    pub fn for_each_distance<R: Reply>(
        self,
        starts: impl IntoIterator<Item = P::State>,
        mut receive: impl FnMut(&P::State, usize) -> R,
    ) -> Outcome<()>
    where
        P: Keyed,
        O: Plain,
        T: SharesLayers<P, Keys<P>>,
    {
        let each = EachState(|state: &P::State, distance| receive(state, distance).decide());
        let mut sweep = Sweep::new(Ordered::<P, Keys<P>, T>::new(self.threads), each, starts);
        drive(&self.problem, &mut sweep, self.controls).map(drop)
    }

    /// The fewest moves to each [rank](Ranked), or `D::MAX` where it was not reached.
    ///
    /// It holds the table, a bitmap and two layers of states. If the table alone is too large, the
    /// result is empty, with [`Stop::MemoryLimit`](crate::Stop::MemoryLimit). A distance that `D`
    /// cannot hold ends the search with [`Stop::InvalidCost`](crate::Stop::InvalidCost).
    ///
    /// ```
    /// use ransack::petgraph::graph::DiGraph;
    /// use ransack::{GraphProblem, Search};
    ///
    /// let graph = DiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (3, 2)]);
    /// let walk = GraphProblem::new(&graph, 0.into(), |_| false);
    /// assert_eq!(Search::new(walk).distance_table::<u8>([0.into()]).value, [0, 1, 2, u8::MAX]);
    /// ```
    pub fn distance_table<D: Distance>(
        mut self,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Outcome<Vec<D>>
    where
        P: Ranked,
        O: Plain,
        T: SharesRanks<P>,
    {
        let table =
            match DistanceTable::new(&self.problem, self.threads, self.controls.limits.memory) {
                Ok(table) => table,
                Err(stop) => return Outcome::new(Vec::new(), stop, Stats::default()),
            };
        self.controls.limits.memory -= DistanceTable::bytes(&table) as u64;
        let mut sweep = Sweep::new(Shards::<P, T>::new(self.threads), table, starts);
        drive(&self.problem, &mut sweep, self.controls).map(|_| sweep.receiver.into_vec())
    }

    /// Shows each state once with its least [cost](Weighted::cost), cheapest first, by Dijkstra's
    /// algorithm. `receive` may [stop](Reply) it. The heuristic plays no part.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use ransack::{Search, from_successors};
    ///
    /// let ladder = from_successors(1, |&n| [(n + 1, 2), (n * 2, 3)], |_| false);
    /// let mut within_7 = Vec::new();
    /// let _ = Search::new(ladder).for_each_cost([1], |&n, cost| {
    ///     if cost > 7 {
    ///         return ControlFlow::Break(());
    ///     }
    ///     ControlFlow::Continue(within_7.push(n))
    /// });
    /// within_7.sort();
    /// assert_eq!(within_7, [1, 2, 3, 4, 5, 6]);
    /// ```
    pub fn for_each_cost<C, R: Reply>(
        self,
        starts: impl IntoIterator<Item = P::State>,
        mut receive: impl FnMut(&P::State, C) -> R,
    ) -> Outcome<()>
    where
        P: Weighted<Cost = C> + Keyed,
        C: Cost,
        T: OneThread,
        O: Plain,
    {
        let each = |state: &P::State, cost| receive(state, cost).decide();
        let mut search = dijkstra::<P, ByKey<P>, _, _>(starts, each, &self.controls.limits);
        drive(&self.problem, &mut search, self.controls)
    }

    /// The least [cost](Weighted::cost) of each [rank](Ranked), or `None` where it was not reached.
    ///
    /// Beside the table it holds what [`a_star_ranked`](Self::a_star_ranked) does. If the table
    /// alone is too large, it is empty, with [`Stop::MemoryLimit`](crate::Stop::MemoryLimit).
    ///
    /// ```
    /// use ransack::petgraph::{graph::DiGraph, visit::EdgeRef};
    /// use ransack::{GraphProblem, Search};
    ///
    /// let roads = DiGraph::<(), u32>::from_edges([(0, 2, 9), (0, 1, 2), (1, 2, 4), (3, 0, 1)]);
    /// let trip = GraphProblem::new(&roads, 0.into(), |_| false);
    /// let costs = Search::new(trip.with_costs(|road| *EdgeRef::weight(&road))).cost_table([0.into()]);
    /// assert_eq!(costs.value, [Some(0), Some(2), Some(6), None]);
    /// ```
    pub fn cost_table<C>(
        mut self,
        starts: impl IntoIterator<Item = P::State>,
    ) -> Outcome<Vec<Option<C>>>
    where
        P: Weighted<Cost = C> + Ranked,
        C: Cost,
        T: OneThread,
        O: Plain,
    {
        let problem = &self.problem;
        let mut table = match list_by_rank(problem, || None, self.controls.limits.memory) {
            Ok(table) => table,
            Err(stop) => return Outcome::new(Vec::new(), stop, Stats::default()),
        };
        self.controls.limits.memory -= size_of_val(&*table) as u64;
        let ranks = table.len();
        let fill = |state: &P::State, cost| {
            table[index_of(problem.rank(state), ranks)] = Some(cost);
            Ok(())
        };
        let limits = &self.controls.limits;
        let outcome = drive(
            problem,
            &mut dijkstra::<P, ByRank<P>, _, _>(starts, fill, limits),
            self.controls,
        );
        outcome.map(|()| table)
    }
}
