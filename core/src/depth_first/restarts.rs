//! Restarts: passes in new random orders, each with a larger budget of nodes.
//!
//! A solution counts only if it is within the budget *in move order*. Each segment counts its own
//! nodes, and merging adds them up to the solution's place, so threads change nothing.

use super::deepening::Policy;
use super::engine::{Action, Observer};
use super::stream::Buffer;
use crate::control::{Fork, Limits, Node, Stop};
use crate::problem::{Problem, Shuffled, SolutionOf};

/// This and the growth decide which solution a seed gives, so neither may change.
const FIRST_BUDGET: u64 = 128;

/// One pass, which halts at its first solution or at the end of its budget.
pub(crate) struct Attempt<P: Problem> {
    budget: u64,
    /// The nodes that are known to come before this segment.
    before: u64,
    nodes: u64,
    first: Buffer<Shuffled<P>>,
}

impl<P: Problem> Attempt<P> {
    pub fn first() -> Self {
        Attempt::new(FIRST_BUDGET, 0)
    }

    fn new(budget: u64, before: u64) -> Self {
        Attempt { budget, before, nodes: 0, first: Buffer::FIRST }
    }

    pub fn into_solution(mut self) -> Option<SolutionOf<P>> {
        self.first.pop().map(Shuffled::<P>::plain)
    }

    fn is_over_budget(&self) -> bool {
        self.before + self.nodes > self.budget
    }
}

impl<P: Problem> Observer<Shuffled<P>> for Attempt<P> {
    const UNROLLS: bool = false;

    #[inline(always)]
    fn see(&mut self, problem: &Shuffled<P>, node: Node<'_, (P::State, usize), P::Move>) -> Action {
        self.nodes += 1;
        if self.is_over_budget() {
            return Action::Halt(Stop::Requested);
        }
        self.first.see(problem, node)
    }
}

impl<P: Problem> Fork for Attempt<P> {
    fn fork(&self) -> Self {
        Attempt::new(self.budget, self.before + self.nodes)
    }
    fn merge(&mut self, later: Self) {
        self.nodes += later.nodes;
        self.first.merge(later.first);
    }
}

impl<P: Problem> Policy<Shuffled<P>> for Attempt<P> {
    fn next_pass(
        &mut self,
        problem: &Shuffled<P>,
        stop: Stop,
        _: &mut Limits,
    ) -> Result<Self, Stop> {
        if !(matches!(stop, Stop::Found | Stop::Requested) && self.is_over_budget()) {
            return Err(stop);
        }
        problem.reshuffle();
        Ok(Attempt::new(self.budget.saturating_add(self.budget / 2), 0))
    }
}
