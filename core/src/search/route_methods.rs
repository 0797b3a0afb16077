//! The methods that a [`Router`] can have.

use super::mode::{self, EveryPath, InOrder, InPlace, OneThread, Plain};
use super::router::{BoxedRouting, Router, Settings, WithPuzzle};
use super::{Search, threads::SharesTree};
use crate::best_first::{ByKey, ByRank, Entry, routing::routing};
use crate::control::Limits;
use crate::depth_first::deepening::Passes;
use crate::depth_first::ida_star::{Forgetful, IdaStar, Remembering, Repeats};
use crate::depth_first::ida_star::{Spent, Trail, WithCost, Within};
use crate::problem::{Cost, Keyed, Problem, Ranked, UnitCosts, Weighted};
use crate::seen::StateMap;

/// # The cheapest solution, with a bound
impl<'a, P: Problem, T, O> Search<'a, P, T, O> {
    /// A search for the cheapest or the shortest solution, with all that a [`Router`] adds: a lower
    /// bound, a limit on cost, a table of states, or a weight on the heuristic. Name its method next.
    ///
    /// ```
    /// use ransack::Search;
    #[doc = crate::problem::ladder!()]
    ///
    /// let route = Search::new(ladder).parallel().route().ida_star().table(1 << 20).find();
    /// assert_eq!(route.complete()?.solution.unwrap().score, 21);
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn route(self) -> RouteMethods<'a, P, T, O> {
        RouteMethods(self)
    }
}

/// The choice of a method, which [`Search::route`] leads to. Each gives a [`Router`].
#[derive(Clone, Debug)]
#[must_use = "name a method, such as `a_star`, and then ask it to `find`"]
pub struct RouteMethods<'a, P, Threads, Traversal>(Search<'a, P, Threads, Traversal>);

impl<'a, P: Problem, T, O> RouteMethods<'a, P, T, O> {
    /// The search of [`Search::a_star`].
    pub fn a_star<C: Cost>(self) -> Router<'a, P, C, mode::AStar>
    where
        P: Weighted<Cost = C> + Keyed,
        T: OneThread,
        O: Plain,
    {
        Router::new(self.0.problem, self.0.controls, |problem, settings, limits, _| {
            best_first::<P, ByKey<P>>(problem, settings, limits)
        })
    }

    /// The search of [`Search::a_star_ranked`].
    pub fn a_star_ranked<C: Cost>(self) -> Router<'a, P, C, mode::AStar>
    where
        P: Weighted<Cost = C> + Ranked,
        T: OneThread,
        O: Plain,
    {
        Router::new(self.0.problem, self.0.controls, |problem, settings, limits, _| {
            best_first::<P, ByRank<P>>(problem, settings, limits)
        })
    }

    /// The search of [`Search::ida_star`], which here can also follow
    /// [`in_place`](Search::in_place). Of several cheapest solutions it gives the first in move order.
    pub fn ida_star<C: Cost>(self) -> Router<'a, P, C, mode::IdaStar<T, O>>
    where
        P: Weighted<Cost = C>,
        O: EveryPath<P>,
        T: SharesPasses<P, O, Forgetful>,
    {
        Router::new(self.0.problem, self.0.controls, |problem, settings, _, _| {
            T::deepen(problem, settings.max_cost, Forgetful)
        })
    }

    /// As [`ida_star`](Self::ida_star), for the fewest moves: each move costs 1.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let evens = from_fn(0, |_| [2, 4], |hour, by| (hour + by) % 12, |&hour| hour == 7);
    /// let route = Search::new(evens).route().iterative_deepening().table(1 << 20).find();
    /// assert_eq!(route.complete()?.solution, None);
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn iterative_deepening(self) -> Router<'a, P, usize, mode::IterativeDeepening<T, O>>
    where
        O: EveryPath<P>,
        T: SharesPasses<UnitCosts<P>, O, Forgetful>,
    {
        Router::new(self.0.problem, self.0.controls, |problem, settings, _, _| {
            T::deepen(UnitCosts(problem), settings.max_cost, Forgetful)
        })
    }
}

impl<P: Problem, C, T, O> Router<'_, P, C, mode::IdaStar<T, O>> {
    /// Skips the states that it has already reached as cheaply, by a table of their
    /// [keys](Keyed) that all threads share. The table grows up to `bytes`, or to three quarters of
    /// the memory limit. A full table forgets states, which makes the search slower, but never wrong.
    ///
    /// Cycles of no cost are then no trouble, and a puzzle with no solution ends if the table
    /// holds all its states. The solution is the first cheapest in move order that repeats no state.
    pub fn table(mut self, bytes: u64) -> Self
    where
        P: Weighted<Cost = C> + Keyed,
        T: SharesPasses<P, O, Remembering<P>>,
    {
        self.settings.table_bytes = bytes;
        self.build = |problem, settings, limits, _| {
            let repeats = Remembering::new(settings.table_bytes, T::MARKER.count(), limits);
            T::deepen(problem, settings.max_cost, repeats)
        };
        self
    }
}

impl<P: Problem, T, O> Router<'_, P, usize, mode::IterativeDeepening<T, O>> {
    /// As the [`table`](Router#method.table) of IDA\*.
    pub fn table(mut self, bytes: u64) -> Self
    where
        P: Keyed,
        T: SharesPasses<UnitCosts<P>, O, Remembering<UnitCosts<P>>>,
    {
        self.settings.table_bytes = bytes;
        self.build = |problem, settings, limits, _| {
            let repeats = Remembering::new(settings.table_bytes, T::MARKER.count(), limits);
            T::deepen(UnitCosts(problem), settings.max_cost, repeats)
        };
        self
    }
}

fn best_first<'s, P: Weighted + 's, M: StateMap<P, Entry<P::Cost>> + 's>(
    problem: P,
    settings: Settings<P::Cost>,
    limits: &Limits,
) -> BoxedRouting<'s, P, P::Cost> {
    let search = routing::<P, M>(settings.heuristic_weight, settings.max_cost, limits);
    Box::new(WithPuzzle(problem, search))
}

/// What the states of a traversal keep, to get back the cost before a move.
trait HasTrail: 'static {
    type Trail<S: Clone>: Trail;
}

impl HasTrail for InOrder {
    type Trail<S: Clone> = ();
}

impl HasTrail for InPlace {
    type Trail<S: Clone> = Vec<S>;
}

type Costed<P, O, R> = WithCost<P, R, <O as HasTrail>::Trail<Spent<P, R>>>;

/// Threads that can make the passes of IDA\* in the order `O`, with `R` to recognise repeated states.
trait SharesPasses<P: Weighted, O, R>: crate::control::Threads {
    fn deepen<'s>(
        problem: P,
        max_cost: Option<P::Cost>,
        repeats: R,
    ) -> BoxedRouting<'s, P, P::Cost>
    where
        P: 's,
        R: 's;
}

impl<P: Weighted, O: HasTrail, R: Repeats<P>, T> SharesPasses<P, O, R> for T
where
    T: SharesTree<Costed<P, O, R>, O, Within<P, R>>,
{
    fn deepen<'s>(problem: P, max_cost: Option<P::Cost>, repeats: R) -> BoxedRouting<'s, P, P::Cost>
    where
        P: 's,
        R: 's,
    {
        let passes = Passes::new(T::MARKER.pass(Within::first(max_cost, repeats)));
        Box::new(WithPuzzle(Costed::<P, O, R>::new(problem), IdaStar(passes)))
    }
}
