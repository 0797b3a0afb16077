//! The one loop over rounds. Checkpoints, stepped searches and iterators only pause this loop, so
//! they work with any strategy.

use std::time::Duration;

use super::{Controls, Instant, Monitor, Outcome, Stop};

/// A search of `P` that works a round at a time, and holds all its progress between rounds.
///
/// An error says why the search is over. After `NodeLimit` no work is lost, so a later round may go
/// on.
pub(crate) trait Strategy<P> {
    type Answer;

    /// Takes on the whole puzzle. A search that is restored from a file is not started.
    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop>;

    /// Works for about [`Monitor::round_length`].
    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop>;

    /// Takes the answer, or as much of it as was found.
    fn finish(&mut self, problem: &P) -> Self::Answer;
}

/// How much of a search to do before its caller gets the thread back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepLimit {
    /// About this long. Even a step of no time makes some progress.
    Time(Duration),
    /// At most this many moves. Breadth-first search and the beam first finish the states that they
    /// are expanding.
    Nodes(u64),
}

/// Runs a strategy from the start to a stop. It is inlined, so that a small search stays cheap.
#[inline]
pub(crate) fn drive<P, S: Strategy<P> + ?Sized>(
    problem: &P,
    strategy: &mut S,
    controls: Controls<'_>,
) -> Outcome<S::Answer> {
    let mut driver = Driver::start(problem, strategy, controls);
    loop {
        match driver.stop {
            Some(stop) => {
                return Outcome::new(strategy.finish(problem), stop, driver.monitor.stats());
            }
            None => driver.round(problem, strategy),
        }
    }
}

/// One run of a strategy under its controls.
pub(crate) struct Driver<'a> {
    pub monitor: Monitor<'a>,
    /// Why the search is over, once it is.
    pub stop: Option<Stop>,
}

impl<'a> Driver<'a> {
    #[inline]
    pub fn new(controls: Controls<'a>) -> Self {
        Driver { monitor: Monitor::new(controls), stop: None }
    }

    #[inline]
    pub fn start<P>(
        problem: &P,
        strategy: &mut (impl Strategy<P> + ?Sized),
        controls: Controls<'a>,
    ) -> Self {
        let mut driver = Driver::new(controls);
        driver.stop = strategy.start(problem, &mut driver.monitor).err();
        driver
    }

    #[inline]
    pub fn round<P>(&mut self, problem: &P, strategy: &mut (impl Strategy<P> + ?Sized)) {
        self.stop = strategy.round(problem, &mut self.monitor).err();
    }

    /// Calls `round` until the search is over, `limit` is reached, or `round` returns false.
    pub fn step(&mut self, limit: StepLimit, round: &mut dyn FnMut(&mut Self) -> bool) {
        let (all_nodes, longest_round) = (self.monitor.limits.nodes, self.monitor.longest_round);
        let (began, mut time) = (Instant::now(), Duration::MAX);
        match limit {
            StepLimit::Time(limit) => time = limit,
            StepLimit::Nodes(limit) => {
                self.monitor.limits.nodes = all_nodes.min(self.monitor.nodes.saturating_add(limit));
            }
        }
        let mut time_left = Some(time);
        while let Some(left) = time_left.filter(|_| self.stop.is_none()) {
            self.monitor.longest_round = longest_round.min(left);
            let goes_on = round(self);
            time_left = time.checked_sub(began.elapsed()).filter(|left| goes_on && !left.is_zero());
        }
        (self.monitor.limits.nodes, self.monitor.longest_round) = (all_nodes, longest_round);
        self.stop.take_if(|stop| *stop == Stop::NodeLimit && self.monitor.nodes < all_nodes);
    }
}
