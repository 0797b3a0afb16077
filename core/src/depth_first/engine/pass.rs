//! One search of the tree, a round at a time.

use super::budget::{Budget, Round};
use super::frontier::Frontier;
use super::{Scheduler, Segment, Status, Traversal};
use crate::control::{Monitor, Stop, Strategy};
use crate::problem::Problem;

/// Whatever the threads `S` do, `segments` stays in move order. That is why merging their
/// observers gives the answer of a sequential search.
pub(crate) struct Pass<T, W, S> {
    pub segments: Vec<Segment<T, W>>,
    pub threads: S,
    /// The share of the tree that counts as the whole, for progress; `None` to report no fraction.
    pub whole: Option<f64>,
    /// The share of the tree that is left to other passes.
    pub share_elsewhere: f64,
    /// Whether the caller cuts the results to the solution limit, so that threads need not.
    pub trims_solutions: bool,
    /// Whether the pass may be saved, which needs a path to every subtree that is left.
    pub keeps_paths: bool,
    /// Whether a halt must wait for the work that comes before it in move order.
    pub is_ordered: bool,
}

impl<T, W, S> Pass<T, W, S> {
    #[inline]
    pub fn new<P: Problem>(threads: S, observer: W) -> Self
    where
        T: Traversal<P, W>,
    {
        let segments = vec![Segment::new(T::new(Frontier::new()), observer, T::BATCH_SIZE)];
        Pass {
            segments,
            threads,
            whole: Some(1.0),
            share_elsewhere: 0.0,
            trims_solutions: false,
            keeps_paths: false,
            is_ordered: true,
        }
    }

    /// Gives up the work that is left, and merges the observers.
    #[inline]
    pub fn merge<P: Problem>(&mut self) -> &mut W
    where
        T: Traversal<P, W>,
        S: Scheduler<P, T, W>,
    {
        self.segments.iter_mut().for_each(|segment| segment.status = Status::Done);
        self.threads.merge_finished(&mut self.segments);
        &mut self.segments[0].observer
    }

    /// Tells the monitor of the work done, and drops the segments that a halt has made void.
    #[inline]
    fn tally(&mut self, monitor: &mut Monitor<'_>) {
        let (mut solutions, mut first_halt) = (0, None);
        for (at, segment) in self.segments.iter_mut().enumerate() {
            monitor.nodes += std::mem::take(&mut segment.counts.nodes);
            if first_halt.is_none() || !self.is_ordered {
                solutions += segment.counts.solutions;
            }
            if first_halt.is_none() && matches!(segment.status, Status::Halted(_)) {
                first_halt = Some(at);
            }
        }
        match first_halt {
            Some(at) if self.is_ordered => self.segments.truncate(at + 1),
            Some(at) => self.segments[0].status = self.segments[at].status,
            None => {}
        }
        if !self.trims_solutions {
            monitor.solutions = solutions;
        }
    }

    #[inline]
    fn bytes<P: Problem>(&self) -> usize
    where
        T: Traversal<P, W>,
    {
        let mut bytes = 0;
        for segment in &self.segments {
            bytes += segment.work.bytes(&segment.observer);
        }
        bytes
    }

    pub fn share_left<P: Problem>(&self) -> f64
    where
        T: Traversal<P, W>,
    {
        self.segments.iter().map(|it| it.work.frontier().share()).sum()
    }

    fn fraction<P: Problem>(&self) -> Option<f64>
    where
        T: Traversal<P, W>,
    {
        let left = self.share_left() + self.share_elsewhere;
        self.whole.filter(|&whole| whole > 0.0).map(|whole| 1.0 - left / whole)
    }
}

impl<P: Problem, T: Traversal<P, W>, W, S: Scheduler<P, T, W>> Strategy<P> for Pass<T, W, S> {
    type Answer = W;

    #[inline]
    fn start(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let Segment { work, observer, counts, status, batch_size } = &mut self.segments[0];
        *status = if monitor.limits.solutions == 0 {
            Status::Halted(Stop::SolutionLimit)
        } else {
            let round = Round::new(monitor, 1);
            work.visit_start(problem, observer, counts, Budget::new(&round, batch_size, 0))
        };
        if *status == Status::Ready && work.frontier().is_empty() {
            *status = Status::Done;
        }
        self.tally(monitor);
        Ok(())
    }

    #[inline]
    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        // Before the work, or a series of searches that each take one round would never report.
        monitor.report(&|| self.fraction());
        let limited = monitor.check().err();
        // The node limit is left to the budget: a tree that just fits it has not been cut short.
        if matches!(limited, None | Some(Stop::NodeLimit)) {
            let counts_solutions = monitor.limits.solutions != u64::MAX && !self.trims_solutions;
            let workers = if counts_solutions { 1 } else { self.threads.count() };
            let mut round = Round::new(monitor, workers);
            round.keeps_paths = self.keeps_paths;
            round.room = monitor.room(self.bytes()).unwrap_or(0) / workers as u64;
            self.threads.work(problem, &mut self.segments, &round);
        }
        self.tally(monitor);
        self.threads.merge_finished(&mut self.segments);

        let mut is_cut = false;
        for segment in &self.segments {
            match segment.status {
                Status::Done => is_cut |= segment.counts.cut,
                Status::Halted(stop) | Status::Stuck(stop) => return Err(stop),
                _ => return limited.map_or(monitor.room(self.bytes()).map(drop), Err),
            }
        }
        Err(if is_cut { Stop::DepthLimit } else { Stop::Exhausted })
    }

    #[inline]
    fn finish(&mut self, _: &P) -> W {
        self.merge();
        self.segments.swap_remove(0).observer
    }
}
