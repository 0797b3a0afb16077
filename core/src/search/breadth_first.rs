//! Breadth-first search: the shortest solution, and the number of states at each distance.

use super::Search;
use super::mode::{OneThread, Plain};
use crate::breadth_first::all_shortest::{Layers, ShortestPaths};
use crate::breadth_first::bidirectional::meet;
use crate::breadth_first::candidates::LayerWorkers;
use crate::breadth_first::distances::deliver_all;
use crate::breadth_first::ordered::Ordered;
use crate::breadth_first::seen_set::{Keys, Seen};
use crate::breadth_first::sharded::Shards;
use crate::breadth_first::sweep::{Expander, Until, sweep};
use crate::control::{Monitor, Outcome, Parallel, Sequential, Stop};
use crate::problem::{Keyed, Problem, Ranked, Reversible, SolutionOf};
use crate::seen::Bitmap;

impl<P: Problem, T: Copy, O> Search<'_, P, T, O> {
    fn shortest_with<S: Seen<P>>(self) -> Outcome<Option<SolutionOf<P>>>
    where
        T: LayerWorkers<P, S>,
    {
        let (problem, mut monitor) = (&self.problem, Monitor::new(self.controls));
        let mut ordered = match S::with_starts(problem, [problem.start()], monitor.limits.memory) {
            Ok((seen, start)) => Ordered::new(seen, start, self.threads).with_paths(),
            Err(stop) => return monitor.finish(None, stop),
        };
        let ended = sweep(problem, &mut ordered, Until::FirstSolution, &mut vec![], &mut monitor);
        let stop = ended.err().unwrap_or(Stop::Exhausted);
        let solution = (stop == Stop::Found).then(|| ordered.first_solution(problem));
        monitor.finish(solution.flatten(), stop)
    }

    fn all_shortest_with(self) -> Outcome<Option<ShortestPaths<P>>>
    where
        P: Keyed,
        T: LayerWorkers<P, Keys<P>>,
    {
        let (problem, mut monitor) = (self.problem, Monitor::new(self.controls));
        // The answer is one value, however many solved states it holds.
        if monitor.limits.solutions > 0 {
            monitor.limits.solutions = u64::MAX;
        }
        let mut layers = Layers::new();
        let seen = Keys::<P>::with_starts(&problem, [problem.start()], monitor.limits.memory);
        let swept = seen.and_then(|(seen, start)| {
            deliver_all(
                &problem,
                Ordered::new(seen, start, self.threads),
                &mut layers,
                &mut monitor,
            )
        });
        let found = swept.and_then(|()| layers.into_paths(problem, &mut monitor));
        monitor.conclude(found)
    }

    fn explore_with<S: Seen<P>, E: Expander<P>>(
        self,
        expander: impl FnOnce(S, Vec<P::State>, T) -> E,
    ) -> Outcome<Vec<u64>> {
        let (problem, mut monitor) = (&self.problem, Monitor::new(self.controls));
        let mut layers = Vec::new();
        let seen = S::with_starts(problem, [problem.start()], monitor.limits.memory);
        let ended = seen.and_then(|(seen, start)| {
            let mut expander = expander(seen, start, self.threads);
            sweep(problem, &mut expander, Until::Exhausted, &mut layers, &mut monitor)
        });
        monitor.finish(layers, ended.err().unwrap_or(Stop::Exhausted))
    }
}

/// # Breadth-first search
impl<P: Problem, O> Search<'_, P, Sequential, O> {
    /// The solution with the fewest moves; of several, the first in move order.
    ///
    /// Remembers the key of every state nearer than the solution, and 8 bytes more.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let clock = from_fn(0, |_| [5, 7], |hour, by| (hour + by) % 12, |&hour| hour == 3);
    /// assert_eq!(Search::new(clock).shortest().value.unwrap().moves, [5, 5, 5]);
    /// ```
    pub fn shortest(self) -> Outcome<Option<SolutionOf<P>>>
    where
        P: Keyed,
        O: Plain,
    {
        self.shortest_with::<Keys<P>>()
    }

    /// As [`shortest`](Self::shortest), with a bitmap in place of the keys.
    ///
    /// Ends at once with [`Stop::MemoryLimit`] if the bitmap alone is too large.
    ///
    /// ```
    /// use ransack::petgraph::graph::DiGraph;
    /// use ransack::{GraphProblem, Search};
    ///
    /// let graph = DiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3), (1, 3)]);
    /// let route = GraphProblem::new(&graph, 0.into(), |node| node == 3.into());
    /// assert_eq!(Search::new(route).shortest_ranked().value.unwrap().moves.len(), 2);
    /// ```
    pub fn shortest_ranked(self) -> Outcome<Option<SolutionOf<P>>>
    where
        P: Ranked,
        O: Plain,
    {
        self.shortest_with::<Bitmap>()
    }

    /// Every solution with the fewest moves, as a puzzle that has no other paths. Search that to
    /// count them with [`count_memoized`](Self::count_memoized), or to list them lazily.
    ///
    /// Holds every state as near as the solutions, but keeps only the keys on their paths. For an
    /// exact count, states with equal keys must reach the same keys equally often.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let steps = |_: &_| [(1, 0), (0, 1), (-1, 0), (0, -1)];
    /// let town = from_fn((0, 0), steps, |(x, y), (dx, dy)| (x + dx, y + dy), |&at| at == (40, 40));
    /// let paths = Search::new(town).all_shortest().value.unwrap();
    /// assert_eq!(Search::new(&paths).count_memoized()?.value, 107_507_208_733_336_176_461_620);
    /// assert!(Search::new(&paths).into_iter().take(3).all(|it| it.moves.len() == 80));
    /// # Ok::<(), ransack::CountError>(())
    /// ```
    pub fn all_shortest(self) -> Outcome<Option<ShortestPaths<P>>>
    where
        P: Keyed,
        O: Plain,
    {
        self.all_shortest_with()
    }

    /// How many states lie at each distance from the start. A stopped search gives the layers
    /// that it had finished.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let cube = from_fn(0_u8, |_| [1, 2, 4], |corner, edge| corner ^ edge, |_| false);
    /// assert_eq!(Search::new(cube).explore().value, [1, 3, 3, 1]);
    /// ```
    pub fn explore(self) -> Outcome<Vec<u64>>
    where
        P: Keyed,
        O: Plain,
    {
        self.explore_with(Ordered::<P, Keys<P>, _>::new)
    }

    /// As [`explore`](Self::explore), but many times faster, and holding only a bitmap and two
    /// layers of states.
    ///
    /// ```
    /// use ransack::petgraph::graph::DiGraph;
    /// use ransack::{GraphProblem, Search};
    ///
    /// let graph = DiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3), (1, 3)]);
    /// let everywhere = GraphProblem::new(&graph, 0.into(), |_| false);
    /// assert_eq!(Search::new(everywhere).explore_ranked().value, [1, 1, 2]);
    /// ```
    pub fn explore_ranked(self) -> Outcome<Vec<u64>>
    where
        P: Ranked,
        O: Plain,
    {
        self.explore_with(|bitmap, start, _| Shards::sequential(bitmap, start))
    }
}

impl<P: Problem, T, O> Search<'_, P, T, O> {
    /// A solution with the fewest moves, found by searching from the start and from the goals
    /// until the two meet. That remembers about the square root of the states that
    /// [`shortest`](Self::shortest) does.
    ///
    /// # Panics
    /// If the path through the [predecessors](Reversible::predecessors) cannot be made with moves.
    ///
    /// ```
    /// use ransack::petgraph::graph::DiGraph;
    /// use ransack::{GraphProblem, Search};
    ///
    /// let one_way = DiGraph::<(), ()>::from_edges([(0, 1), (1, 2), (2, 3), (3, 0)]);
    /// let route = GraphProblem::new(&one_way, 0.into(), |node| node == 3.into());
    /// assert_eq!(Search::new(route).bidirectional().value.unwrap().moves.len(), 3);
    /// ```
    pub fn bidirectional(self) -> Outcome<Option<SolutionOf<P>>>
    where
        P: Reversible,
        T: OneThread,
        O: Plain,
    {
        let mut monitor = Monitor::new(self.controls);
        let found = meet(&self.problem, &mut monitor);
        monitor.conclude(found)
    }
}

/// # Breadth-first search in parallel
///
/// Each gives exactly the answer of its sequential namesake.
impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync, O> Search<'_, P, Parallel, O> {
    /// The first of the solutions with the fewest moves.
    pub fn shortest(self) -> Outcome<Option<SolutionOf<P>>>
    where
        P: Keyed<Key: Send + Sync>,
        O: Plain,
    {
        self.shortest_with::<Keys<P>>()
    }

    /// The first of the solutions with the fewest moves, found with a bitmap.
    pub fn shortest_ranked(self) -> Outcome<Option<SolutionOf<P>>>
    where
        P: Ranked,
        O: Plain,
    {
        self.shortest_with::<Bitmap>()
    }

    /// Every solution with the fewest moves, as a puzzle that has no other paths.
    pub fn all_shortest(self) -> Outcome<Option<ShortestPaths<P>>>
    where
        P: Keyed<Key: Send + Sync>,
        O: Plain,
    {
        self.all_shortest_with()
    }

    /// How many states lie at each distance from the start.
    pub fn explore(self) -> Outcome<Vec<u64>>
    where
        P: Keyed<Key: Send + Sync>,
        O: Plain,
    {
        self.explore_with(Ordered::<P, Keys<P>, _>::new)
    }

    /// How many states lie at each distance from the start, found with a bitmap.
    ///
    /// Threads share the work by blocks of ranks, so ranks should be dense.
    pub fn explore_ranked(self) -> Outcome<Vec<u64>>
    where
        P: Ranked,
        O: Plain,
    {
        self.explore_with(|bitmap, start, _| Shards::parallel(bitmap, start))
    }
}
