//! Searches that their caller runs a step at a time.

use std::{fmt, task::Poll};

use super::Search;
use super::mode::{EveryPath, OneThread, Order, Plain};
use crate::best_first::{ByKey, ByRank, a_star::AStar};
use crate::control::{Controls, Driver, Instant, Outcome, Sequential, Standing, Stats};
use crate::control::{StepLimit, Stop, Strategy};
use crate::depth_first::best::{Bounding, BranchAndBound};
use crate::depth_first::engine::Pass;
use crate::depth_first::enumerate::{Count, First};
use crate::problem::{Cost, Keyed, Objective, Problem, Ranked, ScoredOf, SolutionOf, Weighted};

/// A search for a `T` that works only while it is [stepped](Stepped::step), as between the frames of
/// a game. It needs no thread and no file, and ends with the outcome of its plain namesake.
///
/// The search's own limits hold for all its steps together. The time between steps does not count.
/// It is not `Send`, so that the puzzle need not be.
///
/// ```
/// use std::{task::Poll, time::Duration};
/// use ransack::{Search, StepLimit, Stepped, from_fn};
///
/// let countdown = from_fn(16, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
/// let mut count: Stepped<u64> = Search::new(countdown).count_stepped();
/// assert!(count.step(StepLimit::Nodes(1000)).is_pending());
/// assert_eq!((count.stats().nodes, count.value()), (1000, 500));
///
/// let outcome = loop {
///     if let Poll::Ready(outcome) = count.step(StepLimit::Time(Duration::from_millis(4))) {
///         break outcome;
///     }
///     // Draw a frame here.
/// };
/// assert_eq!(outcome.complete(), Ok(1 << 15));
/// ```
#[must_use = "it does nothing until it is stepped"]
pub struct Stepped<'a, T> {
    search: Box<dyn Steps<T> + 'a>,
    stats: Stats,
    stop: Option<Stop>,
}

impl<'a, T: 'a> Stepped<'a, T> {
    fn new<P: 'a, S: Strategy<P> + 'a>(
        problem: P,
        strategy: S,
        controls: Controls<'a>,
        value: fn(&P, &Driver<'a, S>) -> T,
    ) -> Self {
        let driver = Driver::start(&problem, strategy, controls);
        let stats = driver.monitor.stats();
        let search = Box::new(Paused { problem, driver, value, since: Instant::now() });
        Stepped { search, stats, stop: None }
    }
}

impl<T> Stepped<'_, T> {
    /// Searches up to `limit`. Once the search is over, this and every later call give its outcome.
    pub fn step(&mut self, limit: StepLimit) -> Poll<Outcome<T>> {
        if self.stop.is_none() {
            (self.stop, self.stats) = self.search.step(limit);
        }
        self.stop
            .map_or(Poll::Pending, |stop| Poll::Ready(Outcome::new(self.value(), stop, self.stats)))
    }

    /// The answer so far: the solutions counted, or the best one found.
    pub fn value(&self) -> T {
        self.search.value()
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<T> fmt::Debug for Stepped<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stepped = f.debug_struct("Stepped");
        stepped.field("stats", &self.stats).field("stop", &self.stop).finish_non_exhaustive()
    }
}

/// Hides the puzzle and the strategy, so that a user's struct can name the type that it holds.
trait Steps<T> {
    fn step(&mut self, limit: StepLimit) -> (Option<Stop>, Stats);

    fn value(&self) -> T;
}

struct Paused<'a, P, S, T> {
    problem: P,
    driver: Driver<'a, S>,
    value: fn(&P, &Driver<'a, S>) -> T,
    since: Instant,
}

impl<P, S: Strategy<P>, T> Steps<T> for Paused<'_, P, S, T> {
    fn step(&mut self, limit: StepLimit) -> (Option<Stop>, Stats) {
        self.driver.monitor.leave_out(self.since.elapsed());
        let stop = self.driver.step(&self.problem, limit, |_| false);
        self.since = Instant::now();
        (stop, self.driver.monitor.stats())
    }

    fn value(&self) -> T {
        (self.value)(&self.problem, &self.driver)
    }
}

/// # A step at a time
///
/// [`Stepped`] has an example. The iterator has a [`step`](crate::Solutions::step) of its own.
impl<'a, P: Problem + 'a, T, O: 'a> Search<'a, P, T, O> {
    /// As [`first`](Self::first), a step at a time.
    pub fn first_stepped(self) -> Stepped<'a, Option<SolutionOf<P>>>
    where
        O: Order<P>,
        T: OneThread,
    {
        let observer = (O::pruner(&self.controls), First::<P>(None));
        let pass = Pass::<O::Loop<(O::Pruner, First<P>)>, _, _>::new(Sequential, observer);
        Stepped::new(self.problem, pass, self.controls, |_, driver| {
            driver.strategy.segments[0].observer.1.0.clone()
        })
    }

    /// As [`count`](Self::count), a step at a time.
    pub fn count_stepped(self) -> Stepped<'a, u64>
    where
        O: Order<P>,
        T: OneThread,
    {
        let observer = (O::pruner(&self.controls), Count);
        let pass = Pass::<O::Loop<(O::Pruner, Count)>, _, _>::new(Sequential, observer);
        Stepped::new(self.problem, pass, self.controls, |_, driver| driver.monitor.solutions)
    }

    /// As [`best`](Self::best), a step at a time.
    pub fn best_stepped<S: 'a>(self) -> Stepped<'a, Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
        O: EveryPath<P>,
        T: OneThread,
    {
        let search = BranchAndBound::<P, _, O::Loop<Bounding<P>>>::without_bound(
            Sequential,
            Standing::new(),
        );
        Stepped::new(self.problem, search, self.controls, |problem, driver| {
            driver.strategy.standing.incumbent.as_ref().map(|best| best.to_scored(problem))
        })
    }

    /// As [`a_star`](Self::a_star), a step at a time.
    pub fn a_star_stepped<C: Cost + 'a>(self) -> Stepped<'a, Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C> + Keyed,
        T: OneThread,
        O: Plain,
    {
        let search = AStar::<P, ByKey<P>>::new();
        Stepped::new(self.problem, search, self.controls, |problem, it| it.strategy.answer(problem))
    }

    /// As [`a_star_ranked`](Self::a_star_ranked), a step at a time.
    pub fn a_star_ranked_stepped<C: Cost + 'a>(self) -> Stepped<'a, Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C> + Ranked,
        T: OneThread,
        O: Plain,
    {
        let search = AStar::<P, ByRank<P>>::new();
        Stepped::new(self.problem, search, self.controls, |problem, it| it.strategy.answer(problem))
    }
}
