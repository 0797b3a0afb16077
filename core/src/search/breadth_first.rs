//! Breadth-first search: the shortest solution, and the number of states at each distance.

use super::Search;
use super::mode::{OneThread, Plain};
use crate::breadth_first::all_shortest::{AllShortest, ShortestPaths};
use crate::breadth_first::bidirectional::Bidirectional;
use crate::breadth_first::candidates::SharesLayers;
use crate::breadth_first::ordered::{Ordered, Shortest};
use crate::breadth_first::seen_set::{Keys, Seen};
use crate::breadth_first::sharded::{Shards, SharesRanks};
use crate::breadth_first::sweep::{Sizes, Sweep};
use crate::control::{Outcome, Stop, drive};
use crate::problem::{Keyed, Problem, Ranked, Reversible, SolutionOf};
use crate::seen::Bitmap;

/// # Breadth-first search
impl<P: Problem, T, O> Search<'_, P, T, O> {
    fn shortest_with<S: Seen<P>>(self) -> Outcome<Option<SolutionOf<P>>>
    where
        T: SharesLayers<P, S>,
    {
        let mut sweep = Shortest::<P, S, T>::from_start(&self.problem, self.threads);
        drive(&self.problem, &mut sweep, self.controls).map(|_| sweep.solution(&self.problem))
    }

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
        T: SharesLayers<P, Keys<P>>,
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
        T: SharesLayers<P, Bitmap>,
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
        T: SharesLayers<P, Keys<P>>,
    {
        let mut search = AllShortest::new(&self.problem, self.threads);
        let found = drive(&self.problem, &mut search, self.controls);
        let is_whole = found.stop == Stop::Found;
        found.map(|it| it.filter(|_| is_whole).map(|it| ShortestPaths::new(self.problem, it)))
    }

    /// How many states lie at each distance from the start, each with its
    /// [multiplicity](Problem::multiplicity). A stopped search gives the layers that it had finished.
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
        T: SharesLayers<P, Keys<P>>,
    {
        let (layers, start) = (Ordered::<P, Keys<P>, T>::new(self.threads), [self.problem.start()]);
        drive(&self.problem, &mut Sweep::new(layers, Sizes::<false>, start), self.controls)
    }

    /// As [`explore`](Self::explore), but many times faster, and holding only a bitmap and two
    /// layers of states. Threads share the work by blocks of ranks, so ranks should be dense.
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
        T: SharesRanks<P>,
    {
        let (layers, start) = (Shards::<P, T>::new(self.threads), [self.problem.start()]);
        drive(&self.problem, &mut Sweep::new(layers, Sizes::<false>, start), self.controls)
    }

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
        drive(&self.problem, &mut Bidirectional::new(), self.controls)
    }
}
