//! How a question plugs into the recursion.

use crate::control::{Flow, Node, Stop};
use crate::problem::Problem;

/// After [`Action::Announce`] a traversal with more levels than this unwinds, so that
/// [`Node::to_path`] stays cheap on a long chain of such nodes.
pub(super) const MOST_ANNOUNCED_LEVELS: usize = 64;

/// Whether a state that was just reached is to be looked at.
pub(crate) enum Admit {
    Visit,
    /// It was visited before, but its subtree must be searched again.
    PassThrough,
    Reject,
    Halt(Stop),
}

pub(crate) enum Action {
    Continue,
    Skip,
    /// Continue, and end the round soon: the other workers need to hear of this node.
    Announce,
    /// Continue only once the caller has taken delivery of the results.
    Wait,
    /// Nothing later in move order is wanted.
    Halt(Stop),
}

impl From<Flow> for Action {
    #[inline(always)]
    fn from(flow: Flow) -> Self {
        match flow {
            Flow::Continue => Action::Continue,
            Flow::Skip => Action::Skip,
            Flow::Stop => Action::Halt(Stop::Requested),
        }
    }
}

/// Sees the nodes of a search in move order.
pub(crate) trait Observer<P: Problem> {
    /// Whether it recognises repeated states, so that great depth is no sign of a cycle.
    const REMEMBERS: bool = false;
    /// Whether its trees tend to have long chains of last moves, as "leave the item out" makes.
    const EXPECTS_CHAINS: bool = false;
    /// Whether `see` can be skipped for a state that is no solution.
    const SOLUTIONS_ONLY: bool = false;
    /// Whether its nodes are so cheap that compiling the puzzle twice, to save calls, is worth it.
    const UNROLLS: bool = true;

    /// Prunes a state before it counts as a solution.
    #[inline(always)]
    fn admit(&mut self, _problem: &P, _state: &P::State, _depth: usize) -> Admit {
        Admit::Visit
    }

    /// The memory held for remembered states and solutions.
    #[inline]
    fn bytes(&self) -> usize {
        0
    }

    /// The part of `bytes` that holds results which wait for delivery.
    #[inline]
    fn backlog(&self) -> usize {
        0
    }

    /// Tells the observer how many bytes it may hold in all, once the traversal's own memory is set
    /// aside.
    #[inline(always)]
    fn set_room(&mut self, _most_bytes: u64) {}

    fn see(&mut self, problem: &P, node: Node<'_, P::State, P::Move>) -> Action;

    /// Does a slice of the work that must come before the moves of `state`. True once it is done.
    #[inline(always)]
    fn prepare(&self, _problem: &P, _state: &P::State) -> bool {
        true
    }
}

/// Shows a state to the observer unless it is pruned, and counts the state if it is a solution.
/// `node` is told whether it is one. The node is made late, since many states never need theirs.
#[inline(always)]
pub(crate) fn show<'n, P: Problem<State: 'n, Move: 'n>, W: Observer<P>>(
    problem: &P,
    observer: &mut W,
    (state, depth): (&P::State, usize),
    node: impl FnOnce(bool) -> Node<'n, P::State, P::Move>,
    (solutions, solution_limit): (&mut u64, &u64),
) -> Action {
    match observer.admit(problem, state, depth) {
        Admit::Visit => {}
        Admit::PassThrough => return Action::Continue,
        Admit::Reject => return Action::Skip,
        Admit::Halt(stop) => return Action::Halt(stop),
    }
    let is_solution = problem.is_solution(state);
    if W::SOLUTIONS_ONLY && !is_solution {
        return Action::Continue;
    }
    let action = observer.see(problem, node(is_solution));
    if is_solution {
        *solutions += 1;
        if *solutions >= *solution_limit && !matches!(action, Action::Halt(_)) {
            return Action::Halt(Stop::SolutionLimit);
        }
    }
    action
}
