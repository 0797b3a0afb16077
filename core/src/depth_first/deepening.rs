//! Iterative deepening and IDA\*: depth-first searches under a rising bound.

use super::engine::{Action, Admit, Observer, Pass, Scheduler, Traversal};
use super::stream::Buffer;
use crate::control::{Fork, Limits, Monitor, Node, Stop, Strategy};
use crate::problem::{
    CheapestOf, Cost, CostFault, Moves, Problem, Scored, Weighted, plus_heuristic, plus_move,
};

/// The observer of a pass, which also decides on the next.
pub(crate) trait Policy<P>: Sized {
    /// The observer of the next pass, given how this one ended; or why the search is over.
    fn next_pass(&self, problem: &P, stop: Stop, limits: &mut Limits) -> Result<Self, Stop>;
}

/// Searches the tree again and again, for as long as the policy `W` asks.
pub(crate) struct Passes<T, W, S>(Pass<T, W, S>);

impl<T, W, S> Passes<T, W, S> {
    /// How much of the whole search a pass is cannot be told, so it reports no fraction.
    pub fn new(first: Pass<T, W, S>) -> Self {
        Passes(Pass { whole: None, ..first })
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
        *self = Passes::new(Pass::new(self.0.threads, next));
        self.start(problem, monitor)
    }

    fn finish(&mut self, problem: &P) -> W {
        self.0.finish(problem)
    }
}

/// Iterative deepening: one move deeper in each pass, down to the user's own limit.
impl<P: Problem> Policy<P> for Buffer<P> {
    fn next_pass(&self, _: &P, stop: Stop, limits: &mut Limits) -> Result<Self, Stop> {
        if stop != Stop::DepthLimit || limits.depth == limits.deepest {
            return Err(stop);
        }
        limits.depth = limits.depth.map(|depth| depth + 1);
        Ok(Buffer::FIRST)
    }
}

/// A problem whose states also hold the cost of reaching them.
pub(crate) struct WithCost<P>(pub P);

type CostState<P> = (<P as Problem>::State, Result<<P as Weighted>::Cost, CostFault>);

impl<P: Weighted> Problem for WithCost<P> {
    type State = CostState<P>;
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

/// Finds the first solution among the states whose estimated cost is within `threshold`.
pub(crate) struct Within<P: Weighted> {
    threshold: P::Cost,
    /// The lowest estimated cost above the threshold.
    next_threshold: Option<P::Cost>,
    overflowed: bool,
    /// Whether the depth limit hid a move in the pass before.
    cut_before: bool,
    pub found: Option<CheapestOf<P>>,
}

impl<P: Weighted> Within<P> {
    pub fn first() -> Self {
        Within::new(Cost::ZERO, false)
    }

    fn new(threshold: P::Cost, cut_before: bool) -> Self {
        Within { threshold, next_threshold: None, overflowed: false, cut_before, found: None }
    }

    #[inline(always)]
    fn note_excess(&mut self, estimated_cost: P::Cost) {
        if self.next_threshold.is_none_or(|next| estimated_cost < next) {
            self.next_threshold = Some(estimated_cost);
        }
    }
}

impl<P: Weighted> Observer<WithCost<P>> for Within<P> {
    #[inline(always)]
    fn admit(&mut self, problem: &WithCost<P>, state: &CostState<P>, _: usize) -> Admit {
        match state.1.and_then(|spent| plus_heuristic(spent, problem.0.heuristic(&state.0))) {
            Ok(estimated_cost) if estimated_cost <= self.threshold => return Admit::Visit,
            Ok(estimated_cost) => self.note_excess(estimated_cost),
            Err(CostFault::Overflow) => self.overflowed = true,
            Err(CostFault::DeadEnd) => {}
            Err(CostFault::Invalid) => return Admit::Halt(Stop::InvalidCost),
        }
        Admit::Reject
    }

    #[inline(always)]
    fn see(&mut self, _: &WithCost<P>, node: Node<'_, CostState<P>, P::Move>) -> Action {
        let (true, (state, Ok(score))) = (node.is_solution(), node.state()) else {
            return Action::Continue;
        };
        self.found = Some(Scored { state: state.clone(), moves: node.moves(), score: *score });
        Action::Halt(Stop::Found)
    }
}

impl<P: Weighted> Fork for Within<P> {
    fn fork(&self) -> Self {
        Within::new(self.threshold, self.cut_before)
    }
    fn merge(&mut self, later: Self) {
        self.found = self.found.take().or(later.found);
        self.overflowed |= later.overflowed;
        later
            .next_threshold
            .into_iter()
            .for_each(|estimated_cost| self.note_excess(estimated_cost));
    }
}

impl<P: Weighted> Policy<WithCost<P>> for Within<P> {
    fn next_pass(&self, _: &WithCost<P>, stop: Stop, _: &mut Limits) -> Result<Self, Stop> {
        match (stop, self.next_threshold) {
            (Stop::Exhausted | Stop::DepthLimit, Some(next)) => {
                Ok(Within::new(next, stop == Stop::DepthLimit))
            }
            (Stop::Found, _) if self.cut_before => Err(Stop::DepthLimit),
            (Stop::Exhausted, None) if self.overflowed => Err(Stop::InvalidCost),
            _ => Err(stop),
        }
    }
}
