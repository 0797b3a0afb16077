//! The result of a search for a route.

use super::{Problem, Scored, Weighted};

/// The solution that a [`Router`](crate::Router) found, and what it proved about the least cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route<State, Move, Cost> {
    /// The solution, with its cost.
    pub solution: Option<Scored<State, Move, Cost>>,
    /// A cost that no solution is below, however the search ended, and even beyond a depth limit.
    /// It equals the solution's cost once that is proven least.
    ///
    /// It is `None` where a search without a [`max_cost`](crate::Router::max_cost) has proven that
    /// there is no solution, and after [`Stop::InvalidCost`](crate::Stop::InvalidCost).
    pub bound: Option<Cost>,
    /// Where A\* has no solution: the way to the state of lowest heuristic that it met, with the cost
    /// of getting there. If several states tie, the cheapest to reach is chosen.
    pub closest: Option<Scored<State, Move, Cost>>,
}

pub(crate) type RouteOf<P, C = <P as Weighted>::Cost> =
    Route<<P as Problem>::State, <P as Problem>::Move, C>;
