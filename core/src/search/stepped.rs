//! Searches that their caller runs a step at a time.

use std::{cell::RefCell, fmt, task::Poll};

use super::mode::{EveryPath, OneThread, Order, Plain};
use super::{Search, threads::SharesTree};
use crate::best_first::{ByKey, ByRank, a_star::a_star};
use crate::breadth_first::{ordered::Shortest, seen_set::Keys};
use crate::control::{Controls, Driver, Instant, Outcome, Sequential, Stats, StepLimit, Strategy};
use crate::depth_first::{
    stream::Buffer,
    totals::{Count, RunningCount},
};
use crate::optimize::bounds::{Bounds, Optimize};
use crate::optimize::branch_and_bound::{Bounding, BranchAndBound};
use crate::problem::{Cost, Keyed, Objective, Problem, Ranked, ScoredOf, SolutionOf, Weighted};

/// A search for a `T` that works only while it is [stepped](Stepped::step), as between the frames of
/// a game. It needs no thread and no file, and ends with the outcome of the plain search:
/// `first_stepped` with that of `first`, and so on.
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
    search: RefCell<Box<dyn Steps<T> + 'a>>,
    driver: Driver<'a>,
    /// The work so far, and when the last step ended.
    stats: Stats,
    paused_at: Instant,
}

impl<'a, T: 'a> Stepped<'a, T> {
    /// `value` gives the answer so far, and leaves the search able to go on.
    pub(super) fn new<P: 'a, S: Strategy<P> + ?Sized + 'a>(
        problem: P,
        mut strategy: Box<S>,
        controls: Controls<'a>,
        value: fn(&P, &mut S, Stats) -> T,
    ) -> Self {
        let driver = Driver::start(&problem, &mut *strategy, controls);
        let search = RefCell::new(Box::new(Paused { problem, strategy, value }) as _);
        Stepped { search, stats: driver.monitor.stats(), driver, paused_at: Instant::now() }
    }
}

impl<T> Stepped<'_, T> {
    /// Searches up to `limit`. Once the search is over, this and every later call give its outcome.
    pub fn step(&mut self, limit: StepLimit) -> Poll<Outcome<T>> {
        if self.driver.stop.is_none() {
            self.driver.monitor.leave_out(self.paused_at.elapsed());
            self.driver.step(limit, &mut |driver| {
                self.search.get_mut().round(driver);
                true
            });
            (self.stats, self.paused_at) = (self.driver.monitor.stats(), Instant::now());
        }
        let outcome = self.driver.stop.map(|stop| Outcome::new(self.value(), stop, self.stats));
        outcome.map_or(Poll::Pending, Poll::Ready)
    }

    /// The answer so far: the solutions counted, or the best one found.
    pub fn value(&self) -> T {
        self.search.borrow_mut().value(self.stats)
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

impl<T> fmt::Debug for Stepped<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stepped = f.debug_struct("Stepped");
        stepped.field("stats", &self.stats).field("stop", &self.driver.stop).finish_non_exhaustive()
    }
}

/// Hides the puzzle and the strategy, so that a user's struct can name the type that it holds.
trait Steps<T> {
    fn round(&mut self, driver: &mut Driver<'_>);

    fn value(&mut self, stats: Stats) -> T;
}

struct Paused<P, S: ?Sized, T> {
    problem: P,
    strategy: Box<S>,
    value: fn(&P, &mut S, Stats) -> T,
}

impl<P, S: Strategy<P> + ?Sized, T> Steps<T> for Paused<P, S, T> {
    fn round(&mut self, driver: &mut Driver<'_>) {
        driver.round(&self.problem, &mut *self.strategy);
    }

    fn value(&mut self, stats: Stats) -> T {
        (self.value)(&self.problem, &mut self.strategy, stats)
    }
}

/// # A step at a time
///
/// [`Stepped`] has an example. The iterator has a [`step`](crate::Solutions::step) of its own, and
/// an optimizer has [`best_stepped`](crate::Optimizer::best_stepped).
impl<'a, P: Problem + 'a, T, O: 'a> Search<'a, P, T, O> {
    /// As [`first`](Self::first), a step at a time.
    pub fn first_stepped(self) -> Stepped<'a, Option<SolutionOf<P>>>
    where
        O: Order<P>,
        T: OneThread,
    {
        let pass = Box::new(SharesTree::<P, O, _>::pass(Sequential, Buffer::FIRST));
        Stepped::new(self.problem, pass, self.controls, |_, pass, _| {
            pass.segments[0].observer.solutions.front().cloned()
        })
    }

    /// As [`count`](Self::count), a step at a time.
    pub fn count_stepped(self) -> Stepped<'a, u64>
    where
        O: Order<P>,
        T: OneThread,
    {
        let count = RunningCount(SharesTree::<P, O, _>::pass(Sequential, Count::default()));
        Stepped::new(self.problem, Box::new(count), self.controls, |_, count, stats| {
            count.total(stats.solutions).unwrap_or(u64::MAX)
        })
    }

    /// As [`shortest`](Self::shortest), a step at a time.
    pub fn shortest_stepped(self) -> Stepped<'a, Option<SolutionOf<P>>>
    where
        P: Keyed,
        T: OneThread,
        O: Plain,
    {
        let sweep = Box::new(Shortest::<P, Keys<P>, _>::from_start(&self.problem, Sequential));
        Stepped::new(self.problem, sweep, self.controls, |problem, it, _| it.solution(problem))
    }

    /// As [`best`](Self::best), a step at a time.
    pub fn best_stepped<S: 'a>(self) -> Stepped<'a, Option<ScoredOf<P, S>>>
    where
        P: Objective<Score = S>,
        O: EveryPath<P>,
        T: OneThread,
    {
        let search =
            BranchAndBound::<P, _, O::Loop<Bounding<P>>>::without_bound(Sequential, Bounds::new());
        Stepped::new(self.problem, Box::new(search), self.controls, |problem, search, _| {
            search.bounds(problem).to_best(problem).solution
        })
    }

    /// As [`a_star`](Self::a_star), a step at a time.
    pub fn a_star_stepped<C: Cost + 'a>(self) -> Stepped<'a, Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C> + Keyed,
        T: OneThread,
        O: Plain,
    {
        let search = a_star::<P, ByKey<P>>(&self.controls.limits);
        Stepped::new(self.problem, Box::new(search), self.controls, |problem, it, _| {
            it.finish(problem)
        })
    }

    /// As [`a_star_ranked`](Self::a_star_ranked), a step at a time.
    pub fn a_star_ranked_stepped<C: Cost + 'a>(self) -> Stepped<'a, Option<ScoredOf<P, C>>>
    where
        P: Weighted<Cost = C> + Ranked,
        T: OneThread,
        O: Plain,
    {
        let search = a_star::<P, ByRank<P>>(&self.controls.limits);
        Stepped::new(self.problem, Box::new(search), self.controls, |problem, it, _| {
            it.finish(problem)
        })
    }
}
