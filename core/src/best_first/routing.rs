//! A\* with a limit on cost, a weight on the heuristic, a lower bound and the closest state.
//!
//! The bound rests on one fact. Until a cheapest solution is found, some state on its path is open
//! at its least cost, so the lowest estimate among the open states is no more than that solution
//! costs. Under a weight W, no state's priority is above W times its estimate. A solution leaves the
//! queue ahead of every open state, and so costs at most W times the bound.

use super::a_star::{AStar, FirstSolution, SolutionQuery};
use super::labels::Labels;
use super::paths::{ByDepthLimit, Entry, OnePerState, Paths};
use super::query::{OpenOf, Query, Reached};
use super::queue::Priority;
use crate::control::{Limits, Monitor, Stop, Strategy};
use crate::problem::{Cost, Route, RouteOf, Weighted, is_within, lower};
use crate::seen::{StateMap, Table};

/// Greedy search expands a state again only once nothing nearer than this many times its estimate
/// is left.
const GREEDY_DELAY: f64 = u32::MAX as f64;

/// An infinite `heuristic_weight` is greedy search. Its `finish` leaves it able to go on.
pub(crate) fn routing<P: Weighted, M: StateMap<P, Entry<P::Cost>>>(
    heuristic_weight: f64,
    max_cost: Option<P::Cost>,
    limits: &Limits,
) -> impl Strategy<P, Answer = RouteOf<P>> + use<P, M> {
    let query = RouteQuery {
        first: FirstSolution::NONE,
        heuristic_weight,
        max_cost,
        proven: None,
        in_hand: None,
        over_limit: None,
        closest: None,
        expanded: Table::new(),
    };
    ByDepthLimit::new(
        limits,
        query,
        |query| Routing::<P, M, OnePerState> { search: AStar::new(query), stop: None },
        |query| Routing::<P, M, Labels<_>> { search: AStar::new(query), stop: None },
    )
}

struct RouteQuery<C> {
    first: FirstSolution<C>,
    heuristic_weight: f64,
    max_cost: Option<C>,
    /// The highest estimate that is known to have been the lowest of all that were open.
    proven: Option<C>,
    /// Under a weight, the estimate of the state that left the queue last.
    in_hand: Option<C>,
    /// The lowest estimate that was above `max_cost`.
    over_limit: Option<C>,
    /// The lowest heuristic and then cost so far, with the number of that path.
    closest: Option<((C, C), u32)>,
    /// Under a weight, a bit for each state that has been expanded, in words of 64.
    expanded: Table<u32, u64>,
}

impl<C: Cost> RouteQuery<C> {
    #[inline(always)]
    fn is_exact(&self) -> bool {
        self.heuristic_weight == 1.0
    }

    /// A weight often reaches a state by a dear path first. To search on from it again at each
    /// small saving could take far longer than plain A\*, so that waits as long as the promise allows.
    fn inflated_priority(&self, reached: &Reached<C>) -> Priority<C> {
        let Reached { state, cost, heuristic, estimate, .. } = *reached;
        let is_reopened =
            self.expanded.get(&(state / 64)).is_some_and(|word| word >> (state % 64) & 1 == 1);
        match (self.heuristic_weight, is_reopened) {
            (f64::INFINITY, false) => Priority::InTurn(heuristic),
            (f64::INFINITY, true) => Priority::InTurn(estimate.scaled_cost(GREEDY_DELAY)),
            (weight, true) => Priority::Estimate(estimate.scaled_cost(weight)),
            (weight, false) => {
                let to_go = heuristic.scaled_cost(weight);
                let on_overflow = if to_go > estimate { to_go } else { estimate };
                Priority::Estimate(cost.checked_add(to_go).unwrap_or(on_overflow))
            }
        }
    }

    fn mark_expanded(&mut self, state: u32, room: u64) -> Result<(), Stop> {
        let bit = 1 << (state % 64);
        if let Some(word) = self.expanded.insert_new(state / 64, bit, room)? {
            *word |= bit;
        }
        Ok(())
    }

    /// The bound, given the `lowest` estimate of the open states.
    #[inline(always)]
    fn bound_from(&self, lowest: C) -> Option<C> {
        let bound = lower(self.first.cut, lowest);
        self.proven.filter(|&proven| proven > bound).or(Some(bound))
    }
}

impl<P: Weighted> Query<P> for RouteQuery<P::Cost> {
    /// The estimate, which a weighted priority does not tell.
    type Note = P::Cost;

    fn max_cost(&self) -> Option<P::Cost> {
        self.max_cost
    }

    #[inline(always)]
    fn admits(&mut self, estimate: P::Cost) -> bool {
        let is_wanted = is_within(estimate, self.max_cost);
        if !is_wanted {
            self.over_limit = Some(lower(self.over_limit, estimate));
        }
        is_wanted
    }

    #[inline(always)]
    fn prioritize(&mut self, mut reached: Reached<P::Cost>) -> (Priority<P::Cost>, P::Cost) {
        if reached.heuristic < Cost::ZERO {
            reached.heuristic = Cost::ZERO;
        }
        let (nearness, estimate) = ((reached.heuristic, reached.cost), reached.estimate);
        if self.closest.is_none_or(|(closest, _)| nearness < closest) {
            self.closest = Some((nearness, reached.path));
        }
        // The first is the start, which is then the only open state.
        self.proven.get_or_insert(estimate);
        if self.is_exact() {
            (Priority::Estimate(estimate), estimate)
        } else {
            (self.inflated_priority(&reached), estimate)
        }
    }

    #[inline(always)]
    fn see(
        &mut self,
        problem: &P,
        open: &OpenOf<P, P::Cost>,
        state: u32,
        _: bool,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        if self.is_exact() {
            self.proven = self.bound_from(open.note);
        } else {
            self.in_hand = Some(open.note);
            self.mark_expanded(state, monitor.limits.memory)?;
        }
        self.first.stop_if_solved(problem, open, monitor)
    }

    fn cut(&mut self, _: &P, open: &OpenOf<P, P::Cost>) -> Result<(), Stop> {
        self.first.note_cut(open.note)
    }

    fn bytes(&self) -> usize {
        self.expanded.bytes()
    }
}

impl<P: Weighted> SolutionQuery<P> for RouteQuery<P::Cost> {
    fn first_solution(&mut self) -> &mut FirstSolution<P::Cost> {
        &mut self.first
    }

    fn forget_numbers(&mut self) {
        (self.closest, self.in_hand, self.expanded) = (None, None, Table::new());
    }
}

struct Routing<P: Weighted, M, L> {
    search: AStar<P, M, L, RouteQuery<P::Cost>>,
    /// How the last round ended.
    stop: Option<Stop>,
}

impl<P: Weighted, M: StateMap<P, Entry<P::Cost>>, L: Paths<P::Cost>> Routing<P, M, L> {
    /// A cost that no solution is below. Under a weight it takes a look at every open state.
    fn bound(&self) -> Option<P::Cost> {
        let (expansion, query) = (&self.search.0, &self.search.0.query);
        match (self.stop, query.in_hand) {
            (Some(Stop::InvalidCost), _) => None,
            (Some(Stop::Exhausted), _) => query.over_limit.or(query.max_cost),
            (_, Some(in_hand)) => {
                let lowest = expansion.open_notes().fold(in_hand, |low, &it| lower(Some(low), it));
                query.bound_from(lowest)
            }
            (_, None) => query.proven.or(Some(Cost::ZERO)),
        }
    }
}

impl<P: Weighted, M, L> Strategy<P> for Routing<P, M, L>
where
    M: StateMap<P, Entry<P::Cost>>,
    L: Paths<P::Cost>,
{
    type Answer = RouteOf<P>;

    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.search.start(problem, monitor).inspect_err(|&stop| self.stop = Some(stop))
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.stop = self.search.round(problem, monitor).err();
        if self.stop == Some(Stop::Found) && !self.search.0.query.is_exact() {
            let Route { solution, bound, .. } = self.finish(problem);
            if bound < solution.map(|it| it.score) {
                return Err(Stop::Unproven);
            }
        }
        self.stop.map_or(Ok(()), Err)
    }

    fn finish(&mut self, problem: &P) -> RouteOf<P> {
        let (solution, bound) = (self.search.finish(problem), self.bound());
        let closest = self.search.0.query.closest.filter(|_| solution.is_none());
        Route {
            bound: bound.map(|bound| lower(solution.as_ref().map(|it| it.score), bound)),
            closest: closest.map(|(_, path)| self.search.0.moves_along(problem, path)),
            solution,
        }
    }
}
