//! Solutions with their moves, in move order and in bounded memory: the first, or each in turn.

use std::collections::VecDeque;

use super::engine::{Action, Observer, Pass, Scheduler, Status, Traversal};
use crate::control::{Fork, Monitor, Node, Stop, Strategy};
use crate::problem::{Problem, SolutionOf, solution_bytes};

/// How many bytes of solutions a parallel segment gathers before it waits for their delivery.
const PARALLEL_BUFFER: u64 = 256 << 10;

/// Takes a solution, and says how many bytes it keeps of it. An error ends the search.
pub(crate) type Receive<'r, P> = &'r mut dyn FnMut(SolutionOf<P>) -> Result<usize, Stop>;

/// Hands each solution straight to a receiver.
pub(crate) struct Each<'r, P: Problem> {
    receive: Receive<'r, P>,
    kept_bytes: usize,
    most_bytes: u64,
}

impl<'r, P: Problem> Each<'r, P> {
    pub fn new(receive: Receive<'r, P>) -> Self {
        Each { receive, kept_bytes: 0, most_bytes: 0 }
    }
}

impl<P: Problem> Observer<P> for Each<'_, P> {
    #[inline(always)]
    fn see(&mut self, _: &P, node: Node<'_, P::State, P::Move>) -> Action {
        match node.is_solution().then(|| (self.receive)(node.to_solution())) {
            Some(Ok(bytes)) => self.kept_bytes += bytes,
            Some(Err(stop)) => return Action::Halt(stop),
            None => return Action::Continue,
        }
        if self.kept_bytes as u64 > self.most_bytes {
            Action::Halt(Stop::MemoryLimit)
        } else {
            Action::Continue
        }
    }

    fn bytes(&self) -> usize {
        self.kept_bytes
    }

    #[inline(always)]
    fn set_room(&mut self, most_bytes: u64) {
        self.most_bytes = most_bytes;
    }
}

/// Keeps solutions. One type serves `first` and the streams, so that they share one recursion.
pub(crate) struct Buffer<P: Problem> {
    pub solutions: VecDeque<SolutionOf<P>>,
    /// The move indices of the solution that has ended the search, for a checkpoint.
    pub last_path: Vec<usize>,
    bytes: usize,
    /// Beyond this many bytes the search waits. With `None` it ends at the first solution.
    capacity: Option<usize>,
}

impl<P: Problem> Buffer<P> {
    pub const FIRST: Self =
        Buffer { solutions: VecDeque::new(), last_path: Vec::new(), bytes: 0, capacity: None };

    pub fn new(capacity: usize) -> Self {
        Buffer { capacity: Some(capacity), ..Self::FIRST }
    }

    pub fn pop(&mut self) -> Option<SolutionOf<P>> {
        self.bytes = 0;
        self.solutions.pop_front()
    }

    #[inline(never)]
    fn keep(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Action {
        let solution = node.to_solution();
        self.bytes += solution_bytes(problem, &solution);
        self.solutions.push_back(solution);
        match self.capacity {
            None => {
                self.last_path = node.indices();
                Action::Halt(Stop::Found)
            }
            Some(capacity) if self.bytes > capacity => Action::Wait,
            Some(_) => Action::Continue,
        }
    }
}

impl<P: Problem> Observer<P> for Buffer<P> {
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Action {
        if node.is_solution() { self.keep(problem, node) } else { Action::Continue }
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn backlog(&self) -> usize {
        self.bytes
    }
}

impl<P: Problem> Fork for Buffer<P> {
    fn fork(&self) -> Self {
        Buffer { capacity: self.capacity, ..Self::FIRST }
    }
    fn merge(&mut self, mut later: Self) {
        self.solutions.append(&mut later.solutions);
        self.bytes += later.bytes;
    }
}

/// Searches on the threads `S`, and calls a receiver on this thread, between rounds.
pub(crate) struct Delivery<'r, P: Problem, T, S>(Pass<T, Buffer<P>, S>, Receive<'r, P>);

impl<'r, P: Problem, T: Traversal<P, Buffer<P>>, S> Delivery<'r, P, T, S> {
    pub fn new(threads: S, receive: Receive<'r, P>) -> Self {
        let pass = Pass::new(threads, Buffer::new(0));
        Delivery(Pass { trims_solutions: true, ..pass }, receive)
    }
}

impl<P: Problem, T: Traversal<P, Buffer<P>>, S: Scheduler<P, T, Buffer<P>>> Strategy<P>
    for Delivery<'_, P, T, S>
{
    type Answer = ();

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let share = monitor.limits.memory / 16 / self.0.threads.count() as u64;
        self.0.segments[0].observer.capacity = Some(share.min(PARALLEL_BUFFER) as usize);
        self.0.start(problem, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let searched = self.0.round(problem, monitor);
        for segment in &mut self.0.segments {
            while let Some(solution) = segment.observer.pop() {
                monitor.solutions += 1;
                monitor.limits.memory = monitor.room((self.1)(solution)?)?;
                // The reader may be slow, so it is not kept waiting for the rest of the buffer.
                monitor
                    .check()
                    .or_else(|stop| if stop == Stop::NodeLimit { Ok(()) } else { Err(stop) })?;
            }
            segment.stop_waiting();
            if segment.status != Status::Done {
                break;
            }
        }
        searched
    }

    fn finish(&mut self, _: &P) {}
}
