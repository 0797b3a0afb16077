//! Holds one run of any strategy to its controls.

use std::time::Duration;

use super::{Cancel, Controls, Instant, Limits, Outcome, Reporter, Stats, Stop};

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
}

impl<'a> Monitor<'a> {
    #[inline]
    pub fn new(controls: Controls<'a>) -> Self {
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
        self.ticks_left = self.batch_size.next(Instant::now()) - 1;
        self.report(|| None);
        self.check()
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
    pub fn report(&self, fraction: impl FnOnce() -> Option<f64>) {
        if let Some(reporter) = &self.reporter {
            reporter.report_if_due(|| (self.stats(), fraction()));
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

    /// When the search began, if it has made no move since. That is then as good as the time now.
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
        stats += Stats { nodes: self.nodes, solutions: self.solutions, elapsed };
        stats
    }

    #[inline]
    pub fn finish<T>(&self, value: T, stop: Stop) -> Outcome<T> {
        Outcome::new(value, stop, self.stats())
    }

    /// The outcome of a search for one solution.
    pub fn conclude<T>(&mut self, found: Result<T, Stop>) -> Outcome<Option<T>> {
        self.solutions = u64::from(found.is_ok());
        let stop = found.as_ref().err().copied().unwrap_or(Stop::Found);
        self.finish(found.ok(), stop)
    }
}

/// Sizes batches of work to take about a set time, so that a slow puzzle stops as promptly as a
/// fast one, and a fast one seldom reads the clock.
#[derive(Clone, Copy)]
pub(crate) struct BatchSize {
    size: u64,
    largest: u64,
    aim: Duration,
    last: Option<Instant>,
}

impl BatchSize {
    #[inline]
    pub const fn new(first: u64, largest: u64, aim: Duration) -> Self {
        BatchSize { size: first, largest, aim, last: None }
    }

    /// The size of the batch that is under way: at least 1.
    #[inline]
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Leaves a break in the work out of the timing.
    #[inline]
    pub fn resume(&mut self, now: Instant) {
        self.last = Some(now);
    }

    /// As `next`, for a batch that may have had less work than its size. Then it can only shrink.
    pub fn end_batch(&mut self, was_full: bool) {
        let most = if was_full { u64::MAX } else { self.size };
        self.size = self.next(Instant::now()).min(most);
    }

    /// The size of the next batch, given that the last one ended `now`.
    #[inline]
    pub fn next(&mut self, now: Instant) -> u64 {
        if let Some(last) = self.last.replace(now) {
            let ratio = self.aim.as_secs_f64() / now.duration_since(last).as_secs_f64();
            self.size = ((self.size as f64 * ratio.min(64.0)) as u64).clamp(1, self.largest);
        }
        self.size
    }
}
