//! IDA\*: depth-first passes under a rising threshold on the estimated cost.

mod ancestors;
mod order;
mod repeats;
mod table;
mod visits;
mod with_cost;

pub(crate) use repeats::{Forgetful, Remembering, Repeats};
pub(crate) use with_cost::{Spent, Trail, WithCost};

use super::deepening::{Passes, Policy};
use super::engine::{Action, Admit, Observer, Scheduler, Traversal};
use crate::control::{Fork, Limits, Monitor, Node, Stop, Strategy};
use crate::problem::{CheapestOf, Cost, CostFault, Route, RouteOf, Scored, Weighted};
use crate::problem::{is_within, lower, plus_heuristic};
use repeats::Reason;
use with_cost::CostState;

/// Finds the first solution among the states whose estimated cost is within `threshold`.
pub(crate) struct Within<P: Weighted, R = Forgetful> {
    threshold: P::Cost,
    /// The lowest estimated cost above the threshold.
    next_threshold: Option<P::Cost>,
    max_cost: Option<P::Cost>,
    /// See [`Route::bound`]. It is the threshold, unless the depth limit hid a move in the pass before.
    bound: Option<P::Cost>,
    overflowed: bool,
    repeats: R,
    pub found: Option<CheapestOf<P>>,
}

impl<P: Weighted, R: Repeats<P>> Within<P, R> {
    pub fn first(max_cost: Option<P::Cost>, repeats: R) -> Self {
        let (threshold, bound) = (Cost::ZERO, Some(Cost::ZERO));
        let (next_threshold, overflowed, found) = (None, false, None);
        Within { threshold, next_threshold, max_cost, bound, overflowed, repeats, found }
    }

    fn again(&mut self, threshold: P::Cost, reason: Reason) -> Self {
        let repeats = self.repeats.next_pass(reason);
        self.with(threshold, repeats)
    }

    fn with(&self, threshold: P::Cost, repeats: R) -> Self {
        Within { threshold, bound: self.bound, ..Within::first(self.max_cost, repeats) }
    }
}

impl<P: Weighted, R: Repeats<P>, T: Trail> Observer<WithCost<P, R, T>> for Within<P, R> {
    const UNROLLS: bool = R::UNROLLS;

    #[inline(always)]
    fn admit(
        &mut self,
        problem: &WithCost<P, R, T>,
        at: &CostState<P, R, T>,
        depth: usize,
    ) -> Admit {
        let (problem, (state, (spent, was_free), _)) = (&problem.0, at);
        let estimate = |spent| Ok((spent, plus_heuristic(spent, problem.heuristic(state))?));
        match spent.and_then(estimate) {
            Ok((spent, estimate)) if estimate <= self.threshold => {
                return self.repeats.admit(problem, state, (spent, depth), *was_free);
            }
            // A path that is known not to be the cheapest must not call for another pass, or those
            // of a finite puzzle would never end.
            Ok((spent, estimate)) => {
                if self.next_threshold.is_none_or(|next| estimate < next)
                    && !self.repeats.is_beaten(problem, state, (Some(spent), depth))
                {
                    self.next_threshold = Some(estimate);
                }
            }
            Err(CostFault::Overflow) => {
                self.overflowed |= !self.repeats.is_beaten(problem, state, (None, depth))
            }
            Err(CostFault::DeadEnd) => {}
            Err(CostFault::Invalid) => return Admit::Halt(Stop::InvalidCost),
        }
        Admit::Reject
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.repeats.bytes()
    }

    #[inline(always)]
    fn see(
        &mut self,
        _: &WithCost<P, R, T>,
        node: Node<'_, CostState<P, R, T>, P::Move>,
    ) -> Action {
        let (true, (state, (Ok(score), _), _)) = (node.is_solution(), node.state()) else {
            return Action::Continue;
        };
        self.found = Some(Scored { state: state.clone(), moves: node.moves(), score: *score });
        Action::Halt(Stop::Found)
    }
}

impl<P: Weighted, R: Repeats<P>> Fork for Within<P, R> {
    fn fork(&self) -> Self {
        self.with(self.threshold, self.repeats.fork())
    }
    fn merge(&mut self, later: Self) {
        self.found = self.found.take().or(later.found);
        self.overflowed |= later.overflowed;
        self.repeats.merge(&later.repeats);
        if let Some(estimate) = later.next_threshold {
            self.next_threshold = Some(lower(self.next_threshold, estimate));
        }
    }
}

impl<P: Weighted, R: Repeats<P>, T> Policy<WithCost<P, R, T>> for Within<P, R> {
    fn next_pass(
        &mut self,
        _: &WithCost<P, R, T>,
        stop: Stop,
        _: &mut Limits,
    ) -> Result<Self, Stop> {
        match stop {
            Stop::Cycle => return Ok(self.again(self.threshold, Reason::NeedsAncestors)),
            Stop::Found | Stop::InvalidCost if !self.repeats.is_ordered() => {
                return Ok(self.again(self.threshold, Reason::NeedsOrder));
            }
            Stop::Exhausted => self.bound = self.next_threshold.or(self.max_cost),
            Stop::InvalidCost => self.bound = None,
            _ => {}
        }
        match (stop, self.next_threshold) {
            (Stop::Exhausted | Stop::DepthLimit, Some(next)) if is_within(next, self.max_cost) => {
                Ok(self.again(next, Reason::HigherThreshold))
            }
            (Stop::Found, _) if self.bound < Some(self.threshold) => Err(Stop::DepthLimit),
            (Stop::Exhausted, None) if self.overflowed && self.max_cost.is_none() => {
                Err(Stop::InvalidCost)
            }
            _ => Err(stop),
        }
    }

    fn is_ordered(&self) -> bool {
        self.repeats.is_ordered()
    }
}

/// IDA\* that gives a [`Route`], in the loop `L` on the threads `S`. Its `finish` leaves it able to go on.
pub(crate) struct IdaStar<P: Weighted, R, L, S>(pub Passes<L, Within<P, R>, S>);

impl<P: Weighted, R: Repeats<P>, T: Trail, L, S> Strategy<WithCost<P, R, T>> for IdaStar<P, R, L, S>
where
    L: Traversal<WithCost<P, R, T>, Within<P, R>>,
    S: Scheduler<WithCost<P, R, T>, L, Within<P, R>>,
{
    type Answer = RouteOf<P>;

    fn start(
        &mut self,
        problem: &WithCost<P, R, T>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if !is_within(Cost::ZERO, self.0.first_observer().max_cost) {
            return Err(Stop::Exhausted);
        }
        self.0.start(problem, monitor)
    }

    fn round(
        &mut self,
        problem: &WithCost<P, R, T>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        self.0.round(problem, monitor)
    }

    fn finish(&mut self, _: &WithCost<P, R, T>) -> RouteOf<P> {
        let Within { found, bound, .. } = self.0.first_observer();
        let bound = bound.map(|bound| lower(found.as_ref().map(|it| it.score), bound));
        Route { solution: found.clone(), bound, closest: None }
    }
}
