//! Solutions delivered in move order, in bounded memory: to an iterator, or from several threads.

use std::collections::VecDeque;
use std::{fmt, iter::FusedIterator, ops::ControlFlow};

use crate::engine::{Gate, Recursion, Run, Status, Verdict, Watcher};
use crate::mode::{InOrder, Order, Parallel, Sequential};
use crate::monitor::Monitor;
use crate::{Controls, Fork, Node, Outcome, Problem, SolutionOf, Stats, Stop};

/// How many bytes of solutions a parallel segment gathers before it waits for their delivery.
const PARALLEL_BUFFER: usize = 256 << 10;

pub(crate) fn solution_bytes<P: Problem>(problem: &P, solution: &SolutionOf<P>) -> usize {
    size_of_val(solution) + size_of_val(&*solution.moves) + problem.heap_size(&solution.state)
}

struct Buffer<P: Problem> {
    solutions: VecDeque<SolutionOf<P>>,
    bytes: usize,
    capacity: usize,
}

impl<P: Problem> Buffer<P> {
    fn new(capacity: usize) -> Self {
        Buffer { solutions: VecDeque::new(), bytes: 0, capacity }
    }

    fn pop(&mut self) -> Option<SolutionOf<P>> {
        self.bytes = 0;
        self.solutions.pop_front()
    }
}

impl<P: Problem> Gate<P> for Buffer<P> {
    fn bytes(&self) -> usize {
        self.bytes
    }
}

impl<P: Problem> Watcher<P> for Buffer<P> {
    #[inline(always)]
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Verdict {
        if !node.is_solution() {
            return Verdict::Continue;
        }
        let solution = node.to_solution();
        self.bytes += solution_bytes(problem, &solution);
        self.solutions.push_back(solution);
        if self.bytes > self.capacity { Verdict::Park } else { Verdict::Continue }
    }
}

impl<P: Problem> Fork for Buffer<P> {
    fn fork(&self) -> Self {
        Buffer::new(self.capacity)
    }
    fn merge(&mut self, mut later: Self) {
        self.solutions.append(&mut later.solutions);
        self.bytes += later.bytes;
    }
}

/// Searches on the current pool, and calls `deliver` on this thread, between rounds.
pub(crate) fn in_parallel<P>(
    problem: &P,
    controls: Controls<'_>,
    mut deliver: impl FnMut(SolutionOf<P>) -> ControlFlow<Stop>,
) -> Outcome<()>
where
    P: Problem<State: Send + Sync, Move: Send + Sync> + Sync,
{
    let mut monitor = Monitor::new(controls);
    let mut run =
        Run::<Recursion<P>, _>::start(problem, Buffer::new(PARALLEL_BUFFER), &mut monitor);
    // Solutions count as they are delivered.
    (run.trims_solutions, monitor.solutions) = (true, 0);
    loop {
        let stop = run.round(problem, Parallel, &mut monitor);
        for segment in &mut run.segments {
            while let Some(solution) = segment.watcher.pop() {
                monitor.solutions += 1;
                if let ControlFlow::Break(stop) = deliver(solution) {
                    return monitor.finish((), stop);
                }
                // The reader may be slow, so it is not kept waiting for the rest of the buffer.
                if let Err(stop @ (Stop::SolutionLimit | Stop::Cancelled | Stop::TimeLimit)) =
                    monitor.check()
                {
                    return monitor.finish((), stop);
                }
            }
            if segment.status == Status::Parked {
                segment.status = Status::Ready;
            }
            if segment.status != Status::Done {
                break;
            }
        }
        if let Some(stop) = stop {
            return monitor.finish((), stop);
        }
    }
}

type LazyRun<P, G> = Run<Recursion<P>, (G, Buffer<P>)>;

/// The solutions in move order, each found only when it is asked for.
///
/// A time limit runs from the iterator's creation. Once it has returned `None`,
/// [`stop`](Solutions::stop) says why.
///
/// ```
/// use ransack::{Search, Stop, from_fn};
///
/// let naturals = from_fn(1_u32, |_| [1], |n, step| n + step, |n| n.is_power_of_two());
/// let mut powers = Search::new(naturals).depth_limit(20).into_iter();
/// assert!(powers.by_ref().map(|solution| solution.state).eq([1, 2, 4, 8, 16]));
/// assert_eq!(powers.stop(), Some(Stop::DepthLimit));
/// ```
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: Problem, O: Order<P> = InOrder> {
    problem: P,
    monitor: Monitor<'a>,
    run: LazyRun<P, O::Gate>,
    stop: Option<Stop>,
}

impl<'a, P: Problem, O: Order<P>> Solutions<'a, P, O> {
    pub(crate) fn new(problem: P, controls: Controls<'a>) -> Self {
        let watcher = (O::gate(&controls), Buffer::new(0));
        let mut monitor = Monitor::new(controls);
        let run = Run::start(&problem, watcher, &mut monitor);
        Solutions { problem, monitor, run, stop: None }
    }

    /// Why the search ended, or `None` while it can go on.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.monitor.stats()
    }
}

impl<P: Problem, O: Order<P>> Iterator for Solutions<'_, P, O> {
    type Item = SolutionOf<P>;

    fn next(&mut self) -> Option<SolutionOf<P>> {
        loop {
            let segment = &mut self.run.segments[0];
            let solution = segment.watcher.1.pop();
            if solution.is_some() || self.stop.is_some() {
                return solution;
            }
            if segment.status == Status::Parked {
                segment.status = Status::Ready;
            }
            self.stop = self.run.round(&self.problem, Sequential, &mut self.monitor);
        }
    }
}

impl<P: Problem, O: Order<P>> FusedIterator for Solutions<'_, P, O> {}

impl<P: Problem, O: Order<P>> fmt::Debug for Solutions<'_, P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stop", &self.stop).finish_non_exhaustive()
    }
}
