//! How a question plugs into the recursion.

use crate::{Flow, Node, Problem, Stop};

/// Whether a state that was just reached is to be looked at.
#[derive(Debug)]
pub enum Admit {
    Visit,
    /// It was visited before, but its subtree must be searched again.
    PassThrough,
    Reject,
    Halt(Stop),
}

pub(crate) enum Verdict {
    Continue,
    Skip,
    /// Continue, and end the round soon: there is news for the other workers.
    Announce,
    /// Continue only once the caller has taken delivery of the results.
    Park,
    /// Nothing later in move order is wanted.
    Halt(Stop),
}

impl From<Flow> for Verdict {
    #[inline(always)]
    fn from(flow: Flow) -> Self {
        match flow {
            Flow::Continue => Verdict::Continue,
            Flow::Skip => Verdict::Skip,
            Flow::Stop => Verdict::Halt(Stop::Requested),
        }
    }
}

/// Prunes states before they count as solutions. Public only as the bound of a sealed trait.
pub trait Gate<P: Problem> {
    /// Whether it recognises repeated states, so that great depth is no sign of a cycle.
    const REMEMBERS: bool = false;

    #[inline(always)]
    fn admit(&mut self, _problem: &P, _state: &P::State, _depth: usize) -> Admit {
        Admit::Visit
    }

    /// The memory held for remembered states and undelivered solutions.
    #[inline]
    fn bytes(&self) -> usize {
        0
    }
}

/// The gate that admits everything.
#[derive(Debug)]
pub struct Open;

impl<P: Problem> Gate<P> for Open {}

pub(crate) trait Watcher<P: Problem>: Gate<P> {
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Verdict;
}

/// A watcher behind a further gate.
impl<P: Problem, G: Gate<P>, W: Watcher<P>> Gate<P> for (G, W) {
    const REMEMBERS: bool = G::REMEMBERS;

    #[inline(always)]
    fn admit(&mut self, problem: &P, state: &P::State, depth: usize) -> Admit {
        match self.0.admit(problem, state, depth) {
            Admit::Visit => self.1.admit(problem, state, depth),
            other => other,
        }
    }

    fn bytes(&self) -> usize {
        self.0.bytes() + self.1.bytes()
    }
}

impl<P: Problem, G: Gate<P>, W: Watcher<P>> Watcher<P> for (G, W) {
    #[inline(always)]
    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Verdict {
        self.1.see(problem, node)
    }
}
