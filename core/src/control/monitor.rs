//! Holds one run of any strategy to its controls.

use std::time::Duration;

use super::{BatchSize, Cancel, Controls, Instant, Limits, Reporter, Stats, Stop};

/// Long enough that gathering the workers costs nothing, short enough to feel prompt.
const LONGEST_ROUND: Duration = Duration::from_millis(50);

pub(crate) struct Monitor<'a> {
    pub limits: Limits,
    pub nodes: u64,
    pub solutions: u64,
    /// The work of earlier runs that this one resumes: reported, but not held against the limits.
    pub resumed: Stats,
    pub longest_round: Duration,
    began: Instant,
    reporter: Option<Reporter<'a>>,
    batch_size: BatchSize,
    ticks_left: u64,
    /// Whether `tick` has read the clock since the last step of `run_steps`.
    has_looked: bool,
}

impl<'a> Monitor<'a> {
    #[inline]
    pub(super) fn new(controls: Controls<'a>) -> Self {
        Monitor {
            limits: controls.limits,
            nodes: 0,
            solutions: 0,
            resumed: Stats::default(),
            longest_round: LONGEST_ROUND,
            began: Instant::now(),
            reporter: controls.reporter,
            batch_size: BatchSize::new(1, 1024, Duration::from_micros(200)),
            ticks_left: 0,
            has_looked: false,
        }
    }

    /// Looks at every limit but depth and memory.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.solutions >= self.limits.solutions {
            Err(Stop::SolutionLimit)
        } else if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.nodes >= self.limits.nodes {
            Err(Stop::NodeLimit)
        } else if self.limits.time.is_some_and(|limit| self.began.elapsed() >= limit) {
            Err(Stop::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// `check` and `report` for a loop to call at every step: it reads the clock only now and then.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Stop> {
        if self.ticks_left > 0
            && self.nodes < self.limits.nodes
            && self.solutions < self.limits.solutions
        {
            self.ticks_left -= 1;
            return Ok(());
        }
        self.look()
    }

    /// As `tick`, before a step that makes no move. Such a step may run even when the limits on
    /// nodes and solutions are used up.
    #[inline]
    pub fn tick_aside(&mut self) -> Result<(), Stop> {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            return Ok(());
        }
        self.look().or_else(|stop| match stop {
            Stop::NodeLimit | Stop::SolutionLimit => Ok(()),
            _ => Err(stop),
        })
    }

    #[cold]
    fn look(&mut self) -> Result<(), Stop> {
        (self.ticks_left, self.has_looked) = (self.batch_size.next(Instant::now()) - 1, true);
        self.report(&|| None);
        self.check()
    }

    /// One round of a strategy that works in short steps, each of which may end the search. A step
    /// is either a timed batch, or calls `tick` for each move.
    #[inline]
    pub fn run_steps(
        &mut self,
        mut step: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (began, length) = (Instant::now(), self.round_length());
        loop {
            step(self)?;
            let is_clock_due = self.ticks_left == 0 || std::mem::take(&mut self.has_looked);
            if is_clock_due && began.elapsed() >= length {
                return Ok(());
            }
        }
    }

    /// The bytes still free once `used` are taken.
    #[inline]
    pub fn room(&self, used: usize) -> Result<u64, Stop> {
        self.limits.memory.checked_sub(used as u64).ok_or(Stop::MemoryLimit)
    }

    /// Whether a state at `depth` may not be expanded.
    #[inline]
    pub fn is_at_depth_limit(&self, depth: usize) -> bool {
        self.limits.depth.is_some_and(|limit| depth >= limit)
    }

    #[inline]
    pub fn reports_progress(&self) -> bool {
        self.reporter.is_some()
    }

    /// Calls the progress callback, if that is due.
    #[inline]
    pub fn report(&self, fraction: &dyn Fn() -> Option<f64>) {
        if let Some(reporter) = &self.reporter {
            reporter.report_if_due(self, fraction);
        }
    }

    /// How long work may go on before a report or the time limit is due.
    #[inline]
    pub fn round_length(&self) -> Duration {
        let longest = self.longest_round;
        let report = self.reporter.as_ref().map_or(longest, |reporter| reporter.interval);
        let left = self.limits.time.map_or(longest, |it| it.saturating_sub(self.began.elapsed()));
        longest.min(report).min(left)
    }

    /// When the time limit passes.
    pub fn deadline(&self) -> Option<Instant> {
        self.began.checked_add(self.limits.time?)
    }

    /// When the search began, if it has made no move since. The caller can use that in place of
    /// reading the clock.
    #[inline]
    pub fn just_began(&self) -> Option<Instant> {
        (self.nodes == 0).then_some(self.began)
    }

    /// Takes a pause off the time that the search has run.
    pub fn leave_out(&mut self, pause: Duration) {
        self.began += pause;
    }

    #[inline]
    pub fn stats(&self) -> Stats {
        let mut stats = self.resumed;
        let elapsed = self.began.elapsed();
        stats += Stats { nodes: self.nodes, solutions: self.solutions, elapsed, resumed_nodes: 0 };
        stats
    }
}
