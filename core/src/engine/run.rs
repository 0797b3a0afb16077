//! One tree search, driven in rounds.

use std::time::Duration;

use super::crew::Crew;
use super::frontier::Frontier;
use super::fuel::{Fuel, Round};
use crate::monitor::{Monitor, Pace};
use crate::{Problem, Stop};

/// Long enough that gathering the workers costs nothing, short enough to feel prompt.
const ROUND_LENGTH: Duration = Duration::from_millis(50);

/// One of the two loops, with the work that it has left. `W` watches the nodes.
pub(crate) trait Work<P: Problem, W>: Sized {
    const PACE: Pace;

    fn new(frontier: Frontier<P>) -> Self;

    /// Visits the start state, and takes on its moves.
    fn visit_start(
        &mut self,
        problem: &P,
        watcher: &mut W,
        tally: &mut Tally,
        fuel: Fuel<'_>,
    ) -> Status;

    /// Works until done, interrupted, or refused fuel.
    fn run(&mut self, problem: &P, watcher: &mut W, tally: &mut Tally, fuel: Fuel<'_>) -> Status;

    /// Gives away part of the work: the last part, where there is an order.
    fn split(&mut self, problem: &P) -> Option<Self>;

    /// Puts all that is left on the frontier.
    #[cfg_attr(not(feature = "checkpoint"), expect(dead_code))]
    fn unload(&mut self, _problem: &P) {}

    fn frontier(&self) -> &Frontier<P>;

    fn bytes(&self, watcher: &W) -> usize;

    /// The bytes of results that wait for delivery.
    fn backlog(_watcher: &W) -> usize {
        0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ready,
    /// Waiting for its results to be delivered.
    Parked,
    Done,
    /// Ended the search at its place in move order; later segments are void.
    Halted(Stop),
    /// Cannot go on, but has lost nothing.
    Stuck(Stop),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// Nodes that the monitor has not been told of.
    pub nodes: u64,
    pub solutions: u64,
    /// Whether the depth limit hid any move.
    pub cut: bool,
}

/// A stretch of the search that is unbroken in move order, with its own watcher.
pub(crate) struct Segment<T, W> {
    pub work: T,
    pub watcher: W,
    pub tally: Tally,
    pub status: Status,
    pub pace: Pace,
}

impl<T, W> Segment<T, W> {
    #[inline]
    pub fn run<P: Problem>(&mut self, problem: &P, round: &Round<'_>)
    where
        T: Work<P, W>,
    {
        let fuel = Fuel::new(round, &mut self.pace);
        self.status = self.work.run(problem, &mut self.watcher, &mut self.tally, fuel);
    }
}

/// Whatever the threads do, `segments` stays in move order. That is why merging their watchers
/// gives the answer of a sequential search.
pub(crate) struct Run<T, W> {
    pub segments: Vec<Segment<T, W>>,
    /// The share of the tree that counts as the whole, for progress; `None` to report no fraction.
    pub whole: Option<f64>,
    pub round_length: Duration,
    /// Whether the caller cuts the results to the solution limit, so that threads need not.
    pub trims_solutions: bool,
}

impl<T, W> Run<T, W> {
    /// A run of the work in `frontier`.
    #[inline]
    pub fn resume<P: Problem>(frontier: Frontier<P>, watcher: W) -> Self
    where
        T: Work<P, W>,
    {
        let (work, tally) = (T::new(frontier), Tally::default());
        Run {
            segments: vec![Segment { work, watcher, tally, status: Status::Ready, pace: T::PACE }],
            whole: Some(1.0),
            round_length: ROUND_LENGTH,
            trims_solutions: false,
        }
    }

    /// A run of the whole tree, with the start state visited.
    #[inline]
    pub fn start<P: Problem>(problem: &P, watcher: W, monitor: &mut Monitor<'_>) -> Self
    where
        T: Work<P, W>,
    {
        let mut run = Self::resume(Frontier::new(), watcher);
        let Segment { work, watcher, tally, status, pace } = &mut run.segments[0];
        if monitor.limits.solutions == 0 {
            *status = Status::Halted(Stop::SolutionLimit);
        } else {
            let round = Round::new(monitor, 1, ROUND_LENGTH);
            *status = work.visit_start(problem, watcher, tally, Fuel::new(&round, pace));
            monitor.solutions = tally.solutions;
            if *status == Status::Ready && work.frontier().is_empty() {
                *status = Status::Done;
            }
        }
        run
    }

    /// Works for one round. Returns why the search is over, if it is.
    #[inline]
    pub fn round<P: Problem, C: Crew<P, T, W>>(
        &mut self,
        problem: &P,
        crew: C,
        monitor: &mut Monitor<'_>,
    ) -> Option<Stop>
    where
        T: Work<P, W>,
    {
        let limited = monitor.check().err();
        // The node limit is left to the fuel: a tree that just fits it has not been cut short.
        if matches!(limited, None | Some(Stop::NodeLimit)) {
            let counts_solutions = monitor.limits.solutions != u64::MAX && !self.trims_solutions;
            let workers = if counts_solutions { 1 } else { crew.workers() };
            crew.work(
                problem,
                &mut self.segments,
                &Round::new(monitor, workers, self.round_length),
            );
        }
        self.settle(monitor);
        crew.merge_finished(&mut self.segments);

        match self.segments.iter().map(|it| it.status).find(|&status| status != Status::Done) {
            None if self.segments.iter().any(|it| it.tally.cut) => Some(Stop::DepthLimit),
            None => Some(Stop::Exhausted),
            Some(Status::Halted(stop) | Status::Stuck(stop)) => Some(stop),
            Some(_) => {
                monitor.report(|| self.fraction());
                let bytes = self.segments.iter().map(|it| it.work.bytes(&it.watcher)).sum();
                limited.or(monitor.room(bytes).err())
            }
        }
    }

    /// Tells the monitor of the work done, and drops the segments that a halt has made void.
    #[inline]
    fn settle(&mut self, monitor: &mut Monitor<'_>) {
        for segment in &mut self.segments {
            monitor.nodes += std::mem::take(&mut segment.tally.nodes);
        }
        let halted = self.segments.iter().position(|it| matches!(it.status, Status::Halted(_)));
        if let Some(halted) = halted {
            self.segments.truncate(halted + 1);
        }
        if !self.trims_solutions {
            monitor.solutions = self.segments.iter().map(|it| it.tally.solutions).sum();
        }
    }

    fn fraction<P: Problem>(&self) -> Option<f64>
    where
        T: Work<P, W>,
    {
        let left: f64 = self.segments.iter().map(|it| it.work.frontier().share()).sum();
        self.whole.filter(|&whole| whole > 0.0).map(|whole| 1.0 - left / whole)
    }

    /// Runs to the end, and merges the watchers.
    #[inline]
    pub fn finish<P: Problem>(
        mut self,
        problem: &P,
        crew: impl Crew<P, T, W>,
        monitor: &mut Monitor<'_>,
    ) -> (W, Stop)
    where
        T: Work<P, W>,
    {
        // A series of searches that each end within one round would otherwise never report.
        monitor.report(|| self.fraction());
        let stop = loop {
            if let Some(stop) = self.round(problem, crew, monitor) {
                break stop;
            }
        };
        self.segments.iter_mut().for_each(|segment| segment.status = Status::Done);
        crew.merge_finished(&mut self.segments);
        (self.segments.swap_remove(0).watcher, stop)
    }
}

/// Searches the whole tree with the loop `T`.
#[inline]
pub(crate) fn search<T: Work<P, W>, P: Problem, W>(
    problem: &P,
    crew: impl Crew<P, T, W>,
    watcher: W,
    controls: crate::Controls<'_>,
) -> crate::Outcome<W> {
    let mut monitor = Monitor::new(controls);
    let run = Run::<T, W>::start(problem, watcher, &mut monitor);
    let (watcher, stop) = run.finish(problem, crew, &mut monitor);
    monitor.finish(watcher, stop)
}
