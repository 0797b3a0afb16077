//! Searches that pass over the tree again and again, and the simplest of them: iterative deepening.

use super::engine::{Pass, Scheduler, Traversal};
use super::stream::Buffer;
use crate::control::{Limits, Monitor, Stop, Strategy};
use crate::problem::Problem;

/// The observer of a pass, which also decides on the next.
pub(crate) trait Policy<P>: Sized {
    /// The observer of the next pass, given how this one ended; or why the search is over.
    fn next_pass(&mut self, problem: &P, stop: Stop, limits: &mut Limits) -> Result<Self, Stop>;

    /// See [`Pass::is_ordered`].
    fn is_ordered(&self) -> bool {
        true
    }
}

/// Searches the tree again and again, for as long as the policy `W` asks.
pub(crate) struct Passes<T, W, S>(Pass<T, W, S>);

impl<T, W, S> Passes<T, W, S> {
    /// The number of passes is not known in advance, so progress has no fraction.
    pub fn new(first: Pass<T, W, S>) -> Self {
        Passes(Pass { whole: None, ..first })
    }

    /// The observer of the earliest work of this pass.
    pub fn first_observer(&self) -> &W {
        &self.0.segments[0].observer
    }
}

impl<P: Problem, T: Traversal<P, W>, W: Policy<P>, S> Strategy<P> for Passes<T, W, S>
where
    S: Scheduler<P, T, W>,
{
    type Answer = W;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.0.start(problem, monitor)
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let stop = match self.0.round(problem, monitor) {
            going_on @ (Ok(()) | Err(Stop::TimeLimit | Stop::NodeLimit | Stop::Cancelled)) => {
                return going_on;
            }
            Err(stop) => stop,
        };
        let next = self.0.merge().next_pass(problem, stop, &mut monitor.limits)?;
        let is_ordered = next.is_ordered();
        *self = Passes::new(Pass { is_ordered, ..Pass::new(self.0.threads, next) });
        self.start(problem, monitor)
    }

    fn finish(&mut self, problem: &P) -> W {
        self.0.finish(problem)
    }
}

/// Iterative deepening: one move deeper in each pass, down to the user's own limit.
impl<P: Problem> Policy<P> for Buffer<P> {
    fn next_pass(&mut self, _: &P, stop: Stop, limits: &mut Limits) -> Result<Self, Stop> {
        if stop != Stop::DepthLimit || limits.depth == limits.deepest {
            return Err(stop);
        }
        limits.depth = limits.depth.map(|depth| depth + 1);
        Ok(Buffer::FIRST)
    }
}
