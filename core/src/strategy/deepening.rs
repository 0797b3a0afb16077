//! Iterative deepening and IDA\*: depth-first searches under a rising bound.

use super::watchers::First;
use crate::cost::{CostFault, plus_heuristic, plus_move};
use crate::engine::{Admit, Crew, Gate, Recursion, Run, Verdict, Watcher};
use crate::mode::Parallel;
use crate::monitor::Monitor;
use crate::{
    CheapestOf, Cost, Fork, Moves, Node, Outcome, Problem, Scored, ScoredOf, Search, SolutionOf,
};
use crate::{Stop, Weighted};

/// One pass. How much of the whole search it is cannot be told, so it reports no fraction.
fn pass<P: Problem, W: Watcher<P>>(
    problem: &P,
    crew: impl Crew<P, Recursion<P>, W>,
    watcher: W,
    monitor: &mut Monitor<'_>,
) -> (W, Stop) {
    let mut run = Run::start(problem, watcher, monitor);
    run.whole = None;
    run.finish(problem, crew, monitor)
}

/// A problem whose states also hold the cost of reaching them.
struct Metered<'a, P>(&'a P);

type MeteredState<P> = (<P as Problem>::State, Result<<P as Weighted>::Cost, CostFault>);

impl<P: Weighted> Problem for Metered<'_, P> {
    type State = MeteredState<P>;
    type Move = P::Move;

    fn start(&self) -> Self::State {
        (self.0.start(), Ok(Cost::ZERO))
    }
    #[inline(always)]
    fn moves(&self, (state, _): &Self::State, out: &mut impl Moves<P::Move>) {
        self.0.moves(state, out);
    }
    #[inline(always)]
    fn apply(&self, (state, spent): &Self::State, mv: &P::Move) -> Self::State {
        (self.0.apply(state, mv), spent.and_then(|spent| plus_move(spent, self.0.cost(state, mv))))
    }
    #[inline(always)]
    fn is_solution(&self, (state, _): &Self::State) -> bool {
        self.0.is_solution(state)
    }
    fn heap_size(&self, (state, _): &Self::State) -> usize {
        self.0.heap_size(state)
    }
}

/// Finds the first solution among the states that promise no more than `threshold`.
struct Within<P: Weighted> {
    threshold: P::Cost,
    /// The lowest promise above the threshold.
    next_threshold: Option<P::Cost>,
    overflowed: bool,
    found: Option<CheapestOf<P>>,
}

impl<P: Weighted> Within<P> {
    fn new(threshold: P::Cost) -> Self {
        Within { threshold, next_threshold: None, overflowed: false, found: None }
    }

    #[inline(always)]
    fn note_excess(&mut self, promise: P::Cost) {
        if self.next_threshold.is_none_or(|next| promise < next) {
            self.next_threshold = Some(promise);
        }
    }
}

impl<P: Weighted> Gate<Metered<'_, P>> for Within<P> {
    #[inline(always)]
    fn admit(&mut self, problem: &Metered<'_, P>, state: &MeteredState<P>, _: usize) -> Admit {
        match state.1.and_then(|spent| plus_heuristic(spent, problem.0.heuristic(&state.0))) {
            Ok(promise) if promise <= self.threshold => return Admit::Visit,
            Ok(promise) => self.note_excess(promise),
            Err(CostFault::Overflow) => self.overflowed = true,
            Err(CostFault::Invalid) => return Admit::Halt(Stop::InvalidCost),
        }
        Admit::Reject
    }
}

impl<P: Weighted> Watcher<Metered<'_, P>> for Within<P> {
    #[inline(always)]
    fn see(&mut self, _: &Metered<'_, P>, node: Node<'_, MeteredState<P>, P::Move>) -> Verdict {
        let (true, (state, Ok(score))) = (node.is_solution(), node.state()) else {
            return Verdict::Continue;
        };
        self.found = Some(Scored { state: state.clone(), moves: node.moves(), score: *score });
        Verdict::Halt(Stop::Found)
    }
}

impl<P: Weighted> Fork for Within<P> {
    fn fork(&self) -> Self {
        Within::new(self.threshold)
    }
    fn merge(&mut self, later: Self) {
        self.found = self.found.take().or(later.found);
        self.overflowed |= later.overflowed;
        later.next_threshold.into_iter().for_each(|promise| self.note_excess(promise));
    }
}

impl<P: Problem, T> Search<'_, P, T> {
    fn deepen(self) -> Outcome<Option<SolutionOf<P>>>
    where
        T: Crew<P, Recursion<P>, First<P>>,
    {
        let mut monitor = Monitor::new(self.controls);
        let (deepest, mut depth) = (monitor.limits.depth, 0);
        loop {
            monitor.limits.depth = Some(depth);
            let (First(found), stop) = pass(&self.problem, self.threads, First(None), &mut monitor);
            if stop != Stop::DepthLimit || deepest == Some(depth) {
                return monitor.finish(found, stop);
            }
            depth += 1;
        }
    }

    fn deepen_by_cost(self) -> Outcome<Option<CheapestOf<P>>>
    where
        P: Weighted,
        T: for<'p> Crew<Metered<'p, P>, Recursion<Metered<'p, P>>, Within<P>>,
    {
        let (problem, mut monitor) = (Metered(&self.problem), Monitor::new(self.controls));
        let (mut threshold, mut cut_before) = (Cost::ZERO, false);
        loop {
            let (seen, stop) = pass(&problem, self.threads, Within::new(threshold), &mut monitor);
            let stop = match (stop, seen.next_threshold) {
                (Stop::Exhausted | Stop::DepthLimit, Some(next)) => {
                    (threshold, cut_before) = (next, stop == Stop::DepthLimit);
                    continue;
                }
                (Stop::Found, _) if cut_before => Stop::DepthLimit,
                (Stop::Exhausted, None) if seen.overflowed => Stop::InvalidCost,
                _ => stop,
            };
            return monitor.finish(seen.found, stop);
        }
    }
}

/// # Shortest and cheapest solutions without memory
///
/// These remember no states, so they suit spaces too large to store. On a puzzle with cycles and
/// no solution they run until a limit stops them.
impl<P: Problem> Search<'_, P> {
    /// The solution with the fewest moves; of several, the first in move order.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let sums = from_fn(0, |_| [3, 5], |sum, coin| sum + coin, |&sum| sum == 18);
    /// assert_eq!(Search::new(sums).iterative_deepening().value.unwrap().moves, [3, 5, 5, 5]);
    /// ```
    pub fn iterative_deepening(self) -> Outcome<Option<SolutionOf<P>>> {
        self.deepen()
    }

    /// The solution of least total [cost](Weighted::cost), by IDA\*; of several, the first in move
    /// order. It makes a pass for each distinct cost, so it suits small whole numbers.
    ///
    /// If a depth limit hid a path that might have been cheaper, the solution comes with
    /// [`Stop::DepthLimit`].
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
    {
        self.deepen_by_cost()
    }
}

/// # Shortest and cheapest solutions without memory, in parallel
///
/// Each gives exactly the answer of its sequential namesake.
impl<P: Problem<State: Send + Sync, Move: Send + Sync> + Sync> Search<'_, P, Parallel> {
    /// The first of the solutions with the fewest moves.
    pub fn iterative_deepening(self) -> Outcome<Option<SolutionOf<P>>> {
        self.deepen()
    }

    /// The first of the solutions of least total cost, by IDA\*.
    pub fn ida_star<C>(self) -> Outcome<Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C>,
        C: Send + Sync,
    {
        self.deepen_by_cost()
    }
}
