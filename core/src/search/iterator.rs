//! A search as an iterator.

use std::{fmt, iter::FusedIterator, task::Poll};

use super::Search;
use super::mode::{HasLoop, InOrder, OneThread, Order};
use crate::control::{Driver, Sequential, Stats, StepLimit, Stop};
use crate::depth_first::engine::Pass;
use crate::depth_first::stream::Buffer;
use crate::problem::{Problem, SolutionOf};

type Buffered<P, O> = (<O as Order<P>>::Pruner, Buffer<P>);
type LazyPass<P, O> = Pass<<O as HasLoop<P>>::Loop<Buffered<P, O>>, Buffered<P, O>, Sequential>;

/// The solutions in move order, each found only when it is asked for.
///
/// A time limit runs from the iterator's creation. Once it has returned `None`,
/// [`stop`](Solutions::stop) says why.
///
/// ```
/// use ransack::{Search, Stop, from_fn};
///
/// let naturals = from_fn(1_u32, |_| [1], |n, step| n + step, |n| n.is_power_of_two());
/// let mut powers = Search::new(naturals).depth_limit(20).into_iter();
/// assert!(powers.by_ref().map(|solution| solution.state).eq([1, 2, 4, 8, 16]));
/// assert_eq!(powers.stop(), Some(Stop::DepthLimit));
/// ```
#[must_use = "iterators are lazy"]
pub struct Solutions<'a, P: Problem, O: Order<P> = InOrder> {
    problem: P,
    driver: Driver<'a, LazyPass<P, O>>,
    stop: Option<Stop>,
}

impl<P: Problem, O: Order<P>> Solutions<'_, P, O> {
    /// Why the search ended, or `None` while it can go on.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        self.driver.monitor.stats()
    }

    /// As `next`, but pending if `limit` is reached first. A later call of either carries on.
    ///
    /// ```
    /// use std::task::Poll;
    /// use ransack::{Search, StepLimit, from_fn};
    ///
    /// let naturals = from_fn(1, |_| [1], |n, step| n + step, |n| n % 100 == 0);
    /// let mut hundreds = Search::new(naturals).into_iter();
    /// assert_eq!(hundreds.step(StepLimit::Nodes(60)), Poll::Pending);
    /// assert!(matches!(hundreds.step(StepLimit::Nodes(60)), Poll::Ready(Some(it)) if it.state == 100));
    /// ```
    pub fn step(&mut self, limit: StepLimit) -> Poll<Option<SolutionOf<P>>> {
        if self.stop.is_none() {
            self.stop = self.driver.step(&self.problem, limit, Self::has_one);
        }
        match self.take_found() {
            None if self.stop.is_none() => Poll::Pending,
            found => Poll::Ready(found),
        }
    }

    fn has_one(pass: &LazyPass<P, O>) -> bool {
        !pass.segments[0].observer.1.solutions.is_empty()
    }

    fn take_found(&mut self) -> Option<SolutionOf<P>> {
        let segment = &mut self.driver.strategy.segments[0];
        segment.stop_waiting();
        segment.observer.1.pop()
    }
}

impl<P: Problem, O: Order<P>> Iterator for Solutions<'_, P, O> {
    type Item = SolutionOf<P>;

    fn next(&mut self) -> Option<SolutionOf<P>> {
        if self.stop.is_none() {
            self.stop = self.driver.run_until(&self.problem, Self::has_one);
        }
        self.take_found()
    }
}

impl<P: Problem, O: Order<P>> FusedIterator for Solutions<'_, P, O> {}

impl<P: Problem, O: Order<P>> fmt::Debug for Solutions<'_, P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stop", &self.stop).finish_non_exhaustive()
    }
}

impl<'a, P: Problem, T, O> Search<'a, P, T, O> {
    /// The same as [`IntoIterator`]'s method, whose bounds would bring no advice.
    #[doc(hidden)]
    #[expect(clippy::should_implement_trait, reason = "it is implemented")]
    pub fn into_iter(self) -> Solutions<'a, P, O>
    where
        T: OneThread,
        O: Order<P>,
    {
        IntoIterator::into_iter(self.with_mode::<_, O>(|_| Sequential))
    }
}

impl<'a, P: Problem, O: Order<P>> IntoIterator for Search<'a, P, Sequential, O> {
    type Item = SolutionOf<P>;
    type IntoIter = Solutions<'a, P, O>;

    fn into_iter(self) -> Self::IntoIter {
        let pass = Pass::new(Sequential, (O::pruner(&self.controls), Buffer::new(0)));
        let driver = Driver::start(&self.problem, pass, self.controls);
        Solutions { problem: self.problem, driver, stop: None }
    }
}
