//! The searches of `cheapest`.

use std::{convert::identity, fmt::Debug};

use anyhow::Context as _;
use ransack::{After, Controls, Cost, Keyed, Outcome, Problem, Route, Router, Search};
use ransack::{Solution, Stats, Stop, Undoable, Weighted};

use super::{Instance, Puzzle, best::Implemented, text};
use crate::plugin::puzzle::{AnyWeighted, Found, RouteMethod, Routed};

/// What `cheapest` needs of a puzzle.
pub trait Costing: Puzzle + Weighted<Cost: Debug + Send + Sync> + Keyed {}

impl<P: Puzzle + Weighted<Cost: Debug + Send + Sync> + Keyed> Costing for P {}

type Begun<'c, 'p, P> = Search<'c, After<&'p P>>;
type Limit<P> = Option<<P as Weighted>::Cost>;
type Ended<P, Move = <P as Problem>::Move> =
    Outcome<Route<<P as Problem>::State, Move, <P as Weighted>::Cost>>;

/// What the plug-in's other traits add to IDA*. These are trait objects, since the type of a
/// function pointer could not name the cost of a puzzle that has none.
pub struct Options<P> {
    pub in_place: Option<Box<dyn Deepens<P>>>,
    pub shared_keys: Option<Box<dyn SharesKeys<P>>>,
}

impl<P> Options<P> {
    pub const NONE: Self = Options { in_place: None, shared_keys: None };
}

/// IDA*, by copies or in place.
pub trait Deepens<P>: Sync {
    fn without_table(&self, search: Begun<'_, '_, P>, limit: Limit<P>) -> Ended<P>
    where
        P: Costing;

    /// On one thread, as `Plugin::cheapest` does not ask for keys that threads can share.
    fn with_table(&self, search: Begun<'_, '_, P>, bytes: u64, limit: Limit<P>) -> Ended<P>
    where
        P: Costing;

    fn with_shared_table(&self, search: Begun<'_, '_, P>, bytes: u64, limit: Limit<P>) -> Ended<P>
    where
        P: Costing + Keyed<Key: Send + Sync>;
}

pub trait SharesKeys<P>: Sync {
    fn with_table(
        &self,
        ida_star: &dyn Deepens<P>,
        search: Begun<'_, '_, P>,
        bytes: u64,
        limit: Limit<P>,
    ) -> Ended<P>
    where
        P: Costing;
}

struct ByCopies;

macro_rules! deepens {
    ($name:ty, $needs:path, $traversal:path) => {
        impl<P: $needs> Deepens<P> for $name {
            fn without_table(&self, search: Begun<'_, '_, P>, limit: Limit<P>) -> Ended<P>
            where
                P: Costing,
            {
                find($traversal(search).parallel().route().ida_star(), limit)
            }

            fn with_table(&self, search: Begun<'_, '_, P>, bytes: u64, limit: Limit<P>) -> Ended<P>
            where
                P: Costing,
            {
                find($traversal(search).route().ida_star().table(bytes), limit)
            }

            fn with_shared_table(
                &self,
                search: Begun<'_, '_, P>,
                bytes: u64,
                limit: Limit<P>,
            ) -> Ended<P>
            where
                P: Costing + Keyed<Key: Send + Sync>,
            {
                find($traversal(search).parallel().route().ida_star().table(bytes), limit)
            }
        }
    };
}

deepens!(ByCopies, Problem, identity);
deepens!(Implemented, Undoable, Search::in_place);

impl<P: Keyed<Key: Send + Sync>> SharesKeys<P> for Implemented {
    fn with_table(
        &self,
        ida_star: &dyn Deepens<P>,
        search: Begun<'_, '_, P>,
        bytes: u64,
        limit: Limit<P>,
    ) -> Ended<P>
    where
        P: Costing,
    {
        ida_star.with_shared_table(search, bytes, limit)
    }
}

fn find<P: Problem, C, M>(
    router: Router<'_, P, C, M>,
    limit: Option<C>,
) -> Outcome<Route<P::State, P::Move, C>> {
    limit.into_iter().fold(router, Router::max_cost).find()
}

impl<P: Costing> AnyWeighted for Instance<'_, P> {
    fn a_star(&self, controls: Controls<'_>) -> Outcome<Option<Found<'_>>> {
        self.best_first(1.0, None, Some(Cost::ZERO), controls).map(|routed| routed.found)
    }

    fn route(
        &self,
        method: RouteMethod,
        max_cost: Option<&str>,
        controls: Controls<'_>,
    ) -> anyhow::Result<Outcome<Routed<'_>>> {
        let (max_cost, before) =
            (max_cost.map(read_cost::<P::Cost>).transpose()?, self.cost_so_far());
        let limit = match max_cost.zip(before) {
            Some((max_cost, before)) if before > max_cost => {
                let routed = Routed { found: None, bound: Some(text(&before)) };
                return Ok(Outcome::new(routed, Stop::Exhausted, Stats::default()));
            }
            both => both.and_then(|(max_cost, before)| max_cost.cost_left_after(before)),
        };
        Ok(match method {
            RouteMethod::AStar { heuristic_weight } => {
                self.best_first(heuristic_weight, limit, before, controls)
            }
            RouteMethod::IdaStar { table_bytes } => {
                let ended = self.ida_star(table_bytes, limit, controls);
                Self::routed(ended, before, |solution| self.found(solution))
            }
        })
    }
}

fn read_cost<C: Cost + Debug>(given: &str) -> anyhow::Result<C> {
    let zero = text(&C::ZERO);
    C::parse_cost(&zero).context("--max-cost is only for costs that are numbers or times")?;
    let cost = C::parse_cost(given.trim()).filter(|cost| *cost >= C::ZERO);
    let kind = std::any::type_name::<C>().rsplit("::").next().unwrap_or_default();
    cost.with_context(|| format!("--max-cost takes a {kind} of {zero} or more, and not '{given}'"))
}

impl<P: Costing> Instance<'_, P> {
    fn best_first(
        &self,
        heuristic_weight: f64,
        limit: Limit<P>,
        before: Option<P::Cost>,
        controls: Controls<'_>,
    ) -> Outcome<Routed<'_>> {
        let router = self.numbered(controls).route().a_star().heuristic_weight(heuristic_weight);
        Self::routed(find(router, limit), before, |solution| self.found_with_path(solution))
    }

    fn ida_star(&self, table: Option<u64>, limit: Limit<P>, controls: Controls<'_>) -> Ended<P> {
        let Options { in_place, shared_keys } = &self.hooks.cheapest;
        let ida_star = in_place.as_deref().unwrap_or(&ByCopies);
        let search = Search::new(self.puzzle.clone()).controls(controls);
        match (table, shared_keys) {
            (None, _) => ida_star.without_table(search, limit),
            (Some(bytes), None) => ida_star.with_table(search, bytes, limit),
            (Some(bytes), Some(shared)) => shared.with_table(ida_star, search, bytes, limit),
        }
    }

    /// Adds the cost of the moves `before` the start, which is `None` if it does not fit its type.
    fn routed<'s, Move>(
        ended: Ended<P, Move>,
        before: Option<P::Cost>,
        found: impl FnOnce(Solution<P::State, Move>) -> Found<'s>,
    ) -> Outcome<Routed<'s>> {
        let total = |cost| Some(text(&before?.checked_add(cost)?));
        let mut routed = Routed { found: None, bound: ended.value.bound.and_then(total) };
        if let Some(solution) = ended.value.solution {
            let Some(cost) = total(solution.score) else {
                return Outcome::new(Routed::default(), Stop::InvalidCost, ended.stats);
            };
            routed.found = Some(Found { measure: Some(cost), ..found(solution.into()) });
        }
        Outcome::new(routed, ended.stop, ended.stats)
    }

    /// The cost of the moves before the start, if it fits its type.
    fn cost_so_far(&self) -> Option<P::Cost> {
        let (mut state, mut sum) = (self.whole().start(), P::Cost::ZERO);
        for mv in self.puzzle.moves_made() {
            sum = sum.checked_add(self.whole().cost(&state, mv))?;
            state = self.whole().apply(&state, mv);
        }
        Some(sum)
    }
}
