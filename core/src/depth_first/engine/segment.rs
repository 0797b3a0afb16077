//! A stretch of a tree search, and what the engine asks of the loop that runs it.

use super::budget::{Budget, Round, Status};
use super::frontier::Frontier;
use crate::control::BatchSize;
use crate::problem::{Problem, Restoration};

/// One of the loops, with the work that it has left. `W` observes the nodes.
pub(crate) trait Traversal<P: Problem, W>: Sized {
    type Restoration: Restoration<P>;

    const BATCH_SIZE: BatchSize;

    fn new(frontier: Frontier<P, Self::Restoration>) -> Self;

    /// Visits the start state, and takes on its moves.
    fn visit_start(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status;

    /// Works until done, interrupted, or refused more nodes.
    fn run(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status;

    /// Gives away part of the work: the last part, where there is an order.
    fn split(&mut self, problem: &P) -> Option<Self>;

    /// Puts all that is left on the frontier.
    #[cfg_attr(not(feature = "checkpoint"), expect(dead_code))]
    fn unload(&mut self, _problem: &P) {}

    fn frontier(&self) -> &Frontier<P, Self::Restoration>;

    fn bytes(&self, observer: &W) -> usize;

    /// The bytes of results that wait for delivery.
    fn backlog(_observer: &W) -> usize {
        0
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    /// Nodes that the monitor has not been told of.
    pub nodes: u64,
    pub solutions: u64,
    /// Whether the depth limit hid any move.
    pub cut: bool,
}

/// A stretch of the search that is unbroken in move order, with its own observer.
pub(crate) struct Segment<T, W> {
    pub work: T,
    pub observer: W,
    pub counts: Counts,
    pub status: Status,
    pub batch_size: BatchSize,
}

impl<T, W> Segment<T, W> {
    #[inline]
    pub fn new(work: T, observer: W, batch_size: BatchSize) -> Self {
        Segment { work, observer, counts: Counts::default(), status: Status::Ready, batch_size }
    }

    /// Lets the segment go on, once its results have been delivered.
    pub fn stop_waiting(&mut self) {
        if self.status == Status::Waiting {
            self.status = Status::Ready;
        }
    }

    #[inline]
    pub fn run<P: Problem>(&mut self, problem: &P, round: &Round<'_>)
    where
        T: Traversal<P, W>,
    {
        let budget = Budget::new(round, &mut self.batch_size, self.work.bytes(&self.observer));
        self.status = self.work.run(problem, &mut self.observer, &mut self.counts, budget);
    }
}
