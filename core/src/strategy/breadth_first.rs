//! Breadth-first search: the shortest solution, and the number of states at each distance.

use super::bitmap::{Bitmap, Unordered};
use super::layers::{Expander, Spread, Sweep};
use super::table::Table;
use crate::mode::{Parallel, Sequential};
use crate::monitor::Monitor;
use crate::problem::{moves_of, sink};
use crate::{Keyed, Outcome, Problem, Ranked, Search, Solution, SolutionOf, Stop};

/// A set of seen states.
trait Seen<P: Problem>: Sized {
    /// What stands for a state: its key or its rank.
    type Mark;

    fn with_start(problem: &P, start: &P::State, memory_limit: u64) -> Result<Self, Stop>;
    fn mark(problem: &P, state: &P::State) -> Self::Mark;
    fn contains(&self, mark: &Self::Mark) -> bool;
    /// Returns whether the mark is new.
    fn insert(&mut self, mark: Self::Mark, room: u64) -> Result<bool, Stop>;
    fn bytes(&self) -> usize;
    fn fraction(&self, seen: u64) -> Option<f64>;
}

type Keys<P> = Table<<P as Keyed>::Key, ()>;

impl<P: Keyed> Seen<P> for Keys<P> {
    type Mark = P::Key;

    fn with_start(problem: &P, start: &P::State, memory_limit: u64) -> Result<Self, Stop> {
        let mut keys = Table::new();
        keys.insert_new(problem.key(start), (), memory_limit)?;
        Ok(keys)
    }
    #[inline(always)]
    fn mark(problem: &P, state: &P::State) -> P::Key {
        problem.key(state)
    }
    #[inline(always)]
    fn contains(&self, key: &P::Key) -> bool {
        self.get(key).is_some()
    }
    #[inline(always)]
    fn insert(&mut self, key: P::Key, room: u64) -> Result<bool, Stop> {
        Ok(self.insert_new(key, (), room)?.is_none())
    }
    fn bytes(&self) -> usize {
        Table::bytes(self)
    }
    fn fraction(&self, _: u64) -> Option<f64> {
        None
    }
}

impl<P: Ranked> Seen<P> for Bitmap {
    type Mark = u64;

    fn with_start(problem: &P, start: &P::State, memory_limit: u64) -> Result<Self, Stop> {
        Bitmap::new(problem, start, memory_limit)
    }
    #[inline(always)]
    fn mark(problem: &P, state: &P::State) -> u64 {
        problem.rank(state)
    }
    #[inline(always)]
    fn contains(&self, rank: &u64) -> bool {
        Bitmap::contains(self, *rank)
    }
    #[inline(always)]
    fn insert(&mut self, rank: u64, _: u64) -> Result<bool, Stop> {
        Ok(self.claim::<false>(rank))
    }
    fn bytes(&self) -> usize {
        Bitmap::bytes(self)
    }
    fn fraction(&self, seen: u64) -> Option<f64> {
        Bitmap::fraction(self, seen)
    }
}

/// How a state was reached: the number of its parent, and the index of the move.
#[derive(Clone, Copy)]
struct Origin {
    parent: u32,
    index: u32,
}

/// The children of some states that may be new, and the moves applied to find them.
type Candidates<P, S> = (Vec<(<P as Problem>::State, <S as Seen<P>>::Mark, Origin)>, u64);

fn candidates<P: Problem, S: Seen<P>>(
    problem: &P,
    seen: &S,
    parents: &[P::State],
    offset: usize,
) -> Candidates<P, S> {
    let (mut found, mut nodes) = (Vec::with_capacity(parents.len()), 0);
    for (at, state) in parents.iter().enumerate() {
        let mut origin = Origin { parent: (offset + at) as u32, index: 0 };
        let consider = |mv| {
            let child = problem.apply(state, &mv);
            let mark = S::mark(problem, &child);
            if !seen.contains(&mark) {
                found.push((child, mark, origin));
            }
            origin.index += 1;
        };
        problem.moves(state, &mut sink(consider));
        nodes += u64::from(origin.index);
    }
    (found, nodes)
}

/// Who finds the candidates of a batch.
trait Scouts<P: Problem, S: Seen<P>>: Copy {
    fn scout(self, problem: &P, seen: &S, parents: &[P::State]) -> Vec<Candidates<P, S>>;
}

impl<P: Problem, S: Seen<P>> Scouts<P, S> for Sequential {
    fn scout(self, problem: &P, seen: &S, parents: &[P::State]) -> Vec<Candidates<P, S>> {
        vec![candidates(problem, seen, parents, 0)]
    }
}

impl<P: Problem<State: Send + Sync> + Sync, S: Seen<P, Mark: Send> + Sync> Scouts<P, S>
    for Parallel
{
    fn scout(self, problem: &P, seen: &S, parents: &[P::State]) -> Vec<Candidates<P, S>> {
        self.pieces(parents, |piece: &[_], offset, _| candidates(problem, seen, piece, offset))
    }
}

/// Threads only read the seen set; one then admits their candidates in move order. So each layer
/// is sorted by its states' first paths, on any number of threads.
struct Ordered<S, T> {
    seen: S,
    threads: T,
    /// For each state after the start, where paths are wanted.
    origins: Option<Vec<Origin>>,
    expanded: u32,
}

impl<P: Problem, S: Seen<P>, T: Scouts<P, S>> Expander<P> for Ordered<S, T> {
    const LARGEST_BATCH: u64 = 1 << 14;

    fn expand(
        &mut self,
        problem: &P,
        parents: &[P::State],
        next: &mut Vec<P::State>,
        room: u64,
    ) -> Result<u64, Stop> {
        let (first, mut nodes) = (self.expanded, 0);
        if self.origins.is_some() {
            self.expanded = first.checked_add(parents.len() as u32).ok_or(Stop::MemoryLimit)?;
        }
        for (children, moves) in self.threads.scout(problem, &self.seen, parents) {
            nodes += moves;
            for (child, mark, Origin { parent, index }) in children {
                if self.seen.insert(mark, room)? {
                    next.push(child);
                    if let Some(origins) = &mut self.origins {
                        origins.push(Origin { parent: first + parent, index });
                    }
                }
            }
        }
        Ok(nodes)
    }

    fn bytes(&self) -> usize {
        self.seen.bytes() + self.origins.as_deref().map_or(0, size_of_val)
    }

    fn fraction(&self, seen: u64) -> Option<f64> {
        self.seen.fraction(seen)
    }
}

/// Rebuilds the path to state number `goal` from the origins of the states after the start.
fn replay<P: Problem>(problem: &P, origins: &[Origin], goal: u64) -> SolutionOf<P> {
    let origin_of = |state: usize| state.checked_sub(1).map(|at| origins[at]);
    let back = std::iter::successors(origin_of(goal as usize), |it| origin_of(it.parent as usize));
    let indices: Vec<u32> = back.map(|origin| origin.index).collect();
    let (mut state, mut moves) = (problem.start(), Vec::with_capacity(indices.len()));
    for &index in indices.iter().rev() {
        let mv = moves_of(problem, &state).into_iter().nth(index as usize);
        let mv = mv.expect("`Problem::moves` must give the same moves every time");
        state = problem.apply(&state, &mv);
        moves.push(mv);
    }
    Solution { state, moves }
}

impl<P: Problem, T> Search<'_, P, T> {
    fn shortest_with<S: Seen<P>>(self) -> Outcome<Option<SolutionOf<P>>>
    where
        T: Scouts<P, S>,
    {
        let (problem, mut monitor) = (&self.problem, Monitor::new(self.controls));
        let (start, mut sweep) = (problem.start(), Sweep::default());
        let seen = match S::with_start(problem, &start, monitor.limits.memory) {
            Ok(seen) => seen,
            Err(stop) => return monitor.finish(None, stop),
        };
        let origins = Some(Vec::new());
        let mut expander = Ordered { seen, threads: self.threads, origins, expanded: 0 };
        let ended = sweep.run(problem, start, &mut expander, true, &mut monitor);
        let origins = expander.origins.unwrap_or_default();
        let solution = sweep.first_solution.map(|goal| replay(problem, &origins, goal));
        monitor.finish(solution, ended.err().unwrap_or(Stop::Exhausted))
    }

    fn explore_with<S: Seen<P>, E: Expander<P>>(
        self,
        expander: impl FnOnce(S, T) -> E,
    ) -> Outcome<Vec<u64>> {
        let (problem, mut monitor) = (&self.problem, Monitor::new(self.controls));
        let (start, mut sweep) = (problem.start(), Sweep::default());
        let ended = S::with_start(problem, &start, monitor.limits.memory).and_then(|seen| {
            sweep.run(problem, start, &mut expander(seen, self.threads), false, &mut monitor)
        });
        monitor.finish(sweep.layers, ended.err().unwrap_or(Stop::Exhausted))
    }
}

fn pathless<S, T>(seen: S, threads: T) -> Ordered<S, T> {
    Ordered { seen, threads, origins: None, expanded: 0 }
}

/// # Breadth-first search
impl<P: Problem> Search<'_, P> {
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
    {
        self.shortest_with::<Bitmap>()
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
    {
        self.explore_with(pathless::<Keys<P>, _>)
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
    {
        self.explore_with(|bitmap, threads| Unordered { bitmap, threads })
    }
}

/// # Breadth-first search in parallel
///
/// Each gives exactly the answer of its sequential namesake.
impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync> Search<'_, P, Parallel> {
    /// The first of the solutions with the fewest moves.
    pub fn shortest(self) -> Outcome<Option<SolutionOf<P>>>
    where
        P: Keyed<Key: Send + Sync>,
    {
        self.shortest_with::<Keys<P>>()
    }

    /// The first of the solutions with the fewest moves, found with a bitmap.
    pub fn shortest_ranked(self) -> Outcome<Option<SolutionOf<P>>>
    where
        P: Ranked,
    {
        self.shortest_with::<Bitmap>()
    }

    /// How many states lie at each distance from the start.
    pub fn explore(self) -> Outcome<Vec<u64>>
    where
        P: Keyed<Key: Send + Sync>,
    {
        self.explore_with(pathless::<Keys<P>, _>)
    }

    /// How many states lie at each distance from the start, found with a bitmap.
    pub fn explore_ranked(self) -> Outcome<Vec<u64>>
    where
        P: Ranked,
    {
        self.explore_with(|bitmap, threads| Unordered { bitmap, threads })
    }
}
