//! The cheapest solution by a chosen method, with a bound on what it can cost.

use std::{fmt, marker::PhantomData};

use super::{Stepped, mode};
use crate::best_first::all_cheapest::{CheapestPaths, all_cheapest};
use crate::control::{Controls, Limits, Monitor, Outcome, Stop, Strategy, drive};
use crate::problem::{Keyed, Problem, Route, RouteOf, Weighted};

/// A search for a solution of least cost `C`: set its options, then ask it to [`find`](Self::find).
/// Even a stopped search gives a proven lower [bound](Route::bound).
///
/// | After [`Search::route`](crate::Search::route) | Remembers | Options beside [`max_cost`](Self::max_cost) |
/// |---|---|---|
/// | [`a_star`](crate::RouteMethods::a_star), [`a_star_ranked`](crate::RouteMethods::a_star_ranked) | Every state | [`heuristic_weight`](Self::heuristic_weight), [`greedy`](Self::greedy) |
/// | [`ida_star`](crate::RouteMethods::ida_star), [`iterative_deepening`](crate::RouteMethods::iterative_deepening) | The path | [`table`](Self::table) |
///
/// ```
/// use ransack::{Search, Stop};
#[doc = crate::problem::ladder!()]
///
/// let found = Search::new(ladder).route().a_star().find().complete()?;
/// assert_eq!((found.solution.unwrap().score, found.bound), (21, Some(21)));
///
/// let stopped = Search::new(ladder).node_limit(20).route().ida_star().table(1 << 20).find();
/// assert!(stopped.stop == Stop::NodeLimit && stopped.value.bound.unwrap() <= 21);
/// # Ok::<(), Stop>(())
/// ```
#[must_use = "a router does nothing until it is asked to `find`"]
pub struct Router<'a, P: Problem, C, Method> {
    problem: P,
    controls: Controls<'a>,
    pub(super) settings: Settings<C>,
    pub(super) build: Build<P, C>,
    method: PhantomData<Method>,
}

pub(super) struct Settings<C> {
    pub max_cost: Option<C>,
    pub heuristic_weight: f64,
    pub table_bytes: u64,
}

/// Makes the strategy. It is captured where the puzzle is known to have the traits for the method
/// and its threads. The last argument only tells the compiler what outlives the strategy.
pub(super) type Build<P, C> =
    for<'s> fn(P, Settings<C>, &mut Limits, PhantomData<&'s (P, C)>) -> BoxedRouting<'s, P, C>;

/// A strategy that holds its puzzle, and whose `finish` leaves it able to go on.
pub(super) type BoxedRouting<'s, P, C> = Box<dyn Strategy<(), Answer = RouteOf<P, C>> + 's>;

/// A strategy with the puzzle that it searches, which may be a wrapper of the user's.
pub(super) struct WithPuzzle<P, S>(pub P, pub S);

impl<P, S: Strategy<P>> Strategy<()> for WithPuzzle<P, S> {
    type Answer = S::Answer;

    fn start(&mut self, (): &(), monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.1.start(&self.0, monitor)
    }
    fn round(&mut self, (): &(), monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.1.round(&self.0, monitor)
    }
    fn finish(&mut self, (): &()) -> S::Answer {
        self.1.finish(&self.0)
    }
}

impl<'a, P: Problem, C, Method> Router<'a, P, C, Method> {
    pub(super) fn new(problem: P, controls: Controls<'a>, build: Build<P, C>) -> Self {
        let settings = Settings { max_cost: None, heuristic_weight: 1.0, table_bytes: 0 };
        Router { problem, controls, settings, build, method: PhantomData }
    }

    /// Seeks only solutions that cost `limit` or less, and follows no path whose estimate is higher.
    /// A complete search that finds none has proven that there is none.
    ///
    /// ```
    /// use ransack::Search;
    #[doc = crate::problem::ladder!()]
    ///
    /// let none = Search::new(ladder).route().a_star().max_cost(20).find().complete()?;
    /// assert_eq!((none.solution, none.bound), (None, Some(21)));
    /// # Ok::<(), ransack::Stop>(())
    /// ```
    pub fn max_cost(mut self, limit: C) -> Self {
        self.settings.max_cost = Some(limit);
        self
    }

    /// A solution, with a bound. It is proven cheapest if the outcome
    /// [is complete](Outcome::is_complete).
    ///
    /// A depth limit gives the cheapest solution of no more moves than that, with
    /// [`Stop::DepthLimit`] if a longer one might be cheaper.
    pub fn find(mut self) -> Outcome<Route<P::State, P::Move, C>> {
        let limits = &mut self.controls.limits;
        let mut method = (self.build)(self.problem, self.settings, limits, PhantomData);
        drive(&(), &mut *method, self.controls)
    }

    /// As [`find`](Self::find), a step at a time. After `parallel`, each step uses the pool.
    ///
    /// ```
    /// use ransack::{Search, StepLimit};
    #[doc = crate::problem::ladder!()]
    ///
    /// let mut route = Search::new(ladder).route().a_star().find_stepped();
    /// assert!(route.step(StepLimit::Nodes(20)).is_pending());
    /// let so_far = route.value();
    /// assert!(so_far.closest.unwrap().state > 1 && so_far.bound.unwrap() <= 21);
    /// ```
    pub fn find_stepped(mut self) -> Stepped<'a, Route<P::State, P::Move, C>>
    where
        P: 'a,
        C: 'a,
    {
        let limits = &mut self.controls.limits;
        let method = (self.build)(self.problem, self.settings, limits, PhantomData);
        Stepped::new((), method, self.controls, |(), method, _| method.finish(&()))
    }
}

impl<P: Problem, C> Router<'_, P, C, mode::AStar> {
    /// Weighted A\*: counts the heuristic `weight` times over (at least once), which often finds a
    /// solution far sooner. That costs at most `weight` times the [bound](Route::bound), and unless
    /// the two are equal, it comes with [`Stop::Unproven`].
    ///
    /// For a [`Cost`](crate::Cost) of your own, the weight is rounded down to a whole number.
    ///
    /// ```
    /// use ransack::{Search, Stop};
    #[doc = crate::problem::ladder!()]
    ///
    /// let quick = Search::new(ladder).route().a_star().heuristic_weight(3.0).find();
    /// let (cost, bound) = (quick.value.solution.unwrap().score, quick.value.bound.unwrap());
    /// assert!(quick.stop == Stop::Unproven && bound <= 21 && cost <= 3 * bound);
    /// ```
    pub fn heuristic_weight(mut self, weight: f64) -> Self {
        self.settings.heuristic_weight = weight.max(1.0);
        self
    }

    /// Greedy best-first search: expands the state of lowest heuristic, whatever it cost to reach.
    /// It is an infinite [`heuristic_weight`](Self::heuristic_weight), so only the bound tells how
    /// far from the cheapest its solution may be.
    pub fn greedy(self) -> Self {
        self.heuristic_weight(f64::INFINITY)
    }

    /// Every solution of least cost, as a puzzle that has no other paths. Search that to count them
    /// with [`count_memoized`](crate::Search::count_memoized), or to list them lazily.
    ///
    /// It keeps to [`max_cost`](Self::max_cost), and puts no weight on the heuristic. Costs tie only
    /// where they are equal, which sums of floats seldom are. A stopped search has no value, nor has
    /// one whose depth limit hid a move.
    ///
    /// ```
    /// use ransack::Search;
    #[doc = crate::problem::ladder!()]
    ///
    /// let paths = Search::new(ladder).route().a_star().all_cheapest().value.unwrap();
    /// assert_eq!((paths.least_cost(), Search::new(&paths).count_memoized()?.value), (21, 1));
    /// # Ok::<(), ransack::CountError>(())
    /// ```
    pub fn all_cheapest(self) -> Outcome<Option<CheapestPaths<P>>>
    where
        P: Weighted<Cost = C> + Keyed,
    {
        let mut search = all_cheapest(self.settings.max_cost, &self.controls.limits);
        let outcome = drive(&self.problem, &mut search, self.controls);
        outcome.map(|costs| Some(CheapestPaths::new(self.problem, costs?)))
    }
}

impl<P: Problem + fmt::Debug, C, Method> fmt::Debug for Router<'_, P, C, Method> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router")
            .field("problem", &self.problem)
            .field("controls", &self.controls)
            .finish_non_exhaustive()
    }
}
