//! A search as an iterator.

use std::{fmt, iter::FusedIterator, task::Poll};

use super::mode::{InOrder, OneThread, Order};
use super::{Search, threads::HasLoop};
use crate::control::{Driver, Sequential, Stats, StepLimit, Stop};
use crate::depth_first::engine::Pass;
use crate::depth_first::stream::Buffer;
use crate::problem::{Problem, SolutionOf};

type LazyPass<P, O> = Pass<<O as HasLoop<P>>::Loop<Buffer<P>>, Buffer<P>, Sequential>;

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
    pass: LazyPass<P, O>,
    driver: Driver<'a>,
}

impl<P: Problem, O: Order<P>> Solutions<'_, P, O> {
    /// Why the search ended, or `None` while it can go on.
    pub fn stop(&self) -> Option<Stop> {
        self.driver.stop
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
        if !Self::has_one(&self.pass) {
            self.driver.step(limit, &mut |driver| {
                driver.round(&self.problem, &mut self.pass);
                !Self::has_one(&self.pass)
            });
        }
        match self.take_found() {
            None if self.driver.stop.is_none() => Poll::Pending,
            found => Poll::Ready(found),
        }
    }

    fn has_one(pass: &LazyPass<P, O>) -> bool {
        !pass.segments[0].observer.solutions.is_empty()
    }

    fn take_found(&mut self) -> Option<SolutionOf<P>> {
        let segment = &mut self.pass.segments[0];
        segment.stop_waiting();
        segment.observer.pop()
    }
}

impl<P: Problem, O: Order<P>> Iterator for Solutions<'_, P, O> {
    type Item = SolutionOf<P>;

    fn next(&mut self) -> Option<SolutionOf<P>> {
        while self.driver.stop.is_none() && !Self::has_one(&self.pass) {
            self.driver.round(&self.problem, &mut self.pass);
        }
        self.take_found()
    }
}

impl<P: Problem, O: Order<P>> FusedIterator for Solutions<'_, P, O> {}

impl<P: Problem, O: Order<P>> fmt::Debug for Solutions<'_, P, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("stop", &self.driver.stop).finish_non_exhaustive()
    }
}

impl<'a, P: Problem, T, O> Search<'a, P, T, O> {
    /// The same as [`IntoIterator`]'s method, but here the compiler can print advice about a
    /// missing trait.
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
        let mut pass = Pass::new(Sequential, Buffer::new(0));
        let driver = Driver::start(&self.problem, &mut pass, self.controls);
        Solutions { problem: self.problem, pass, driver }
    }
}
