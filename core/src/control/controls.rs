//! Limits, cancelling and progress: what every strategy obeys.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Instant, Monitor, Stats, lock};

/// Stops searches from another thread. Clones share one flag, which stays set.
///
/// ```
/// use ransack::{Cancel, Search, Stop, from_fn};
///
/// let huge = from_fn(0, |&depth| 0..if depth < 50 { 2 } else { 0 }, |n, _| n + 1, |_| false);
/// let cancel = Cancel::new();
/// let search = Search::new(huge).cancel_on(&cancel);
/// std::thread::spawn(move || cancel.cancel());
/// assert_eq!(search.count().stop, Stop::Cancelled);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that watches this handle, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Cancel::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl From<Arc<AtomicBool>> for Cancel {
    /// Watches a flag that something else sets, such as a signal handler.
    fn from(flag: Arc<AtomicBool>) -> Self {
        Cancel(flag)
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The work so far.
    pub stats: Stats,
    /// The share of the search that is done, from 0 to 1, where the search can tell.
    ///
    /// Tree searches take sibling subtrees to be of equal size, so it is rough on lopsided trees.
    /// Ranked searches give the states seen, with their multiplicities, as a share of the ranks.
    pub fraction: Option<f64>,
}

type Callback<'a> = Box<dyn FnMut(&Progress) + Send + 'a>;

/// A progress callback. Clones share the callback, and the time of its last call.
#[derive(Clone)]
pub(crate) struct Reporter<'a> {
    pub interval: Duration,
    callback: Arc<Mutex<(Instant, Callback<'a>)>>,
    /// The work of the searches before this one, and the part of the whole job that this search
    /// covers.
    earlier: Stats,
    span: Range<f64>,
}

impl Reporter<'_> {
    pub fn report_if_due(&self, monitor: &Monitor<'_>, fraction: &dyn Fn() -> Option<f64>) {
        let (last_call, callback) = &mut *lock(&self.callback);
        if last_call.elapsed() >= self.interval {
            *last_call = Instant::now();
            let mut stats = self.earlier;
            stats += monitor.stats();
            callback(&Progress { stats, fraction: fraction().map(|it| self.within_span(it)) });
        }
    }

    fn within_span(&self, fraction: f64) -> f64 {
        self.span.start + fraction.clamp(0.0, 1.0) * (self.span.end - self.span.start)
    }
}

/// The limits, cancel handle and progress callback of a search, as one value.
///
/// [`Search`](crate::Search) has the same setters. Use this type to pass them through a function
/// of your own, or to share one budget among several searches.
///
/// ```
/// use ransack::{Controls, Search, Stop, from_fn};
///
/// let chain = from_fn(0, |&n| (n < 60).then_some(()), |n, _| n + 1, |_| false);
/// let budget = Controls::new().node_limit(100);
/// let first = Search::new(&chain).controls(budget.clone()).count();
/// let second = Search::new(&chain).controls(budget.after(&first.stats)).count();
/// assert_eq!((first.stop, second.stop), (Stop::Exhausted, Stop::NodeLimit));
/// assert_eq!(second.stats.nodes, 40);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Controls<'a> {
    pub(crate) limits: Limits,
    pub(crate) reporter: Option<Reporter<'a>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub nodes: u64,
    pub depth: Option<usize>,
    /// The depth limit as it was set; iterative deepening raises `depth` up to it.
    pub deepest: Option<usize>,
    pub solutions: u64,
    pub memory: u64,
    pub cancel: Option<Cancel>,
}

impl Default for Limits {
    #[inline]
    fn default() -> Self {
        Limits {
            time: None,
            nodes: u64::MAX,
            depth: None,
            deepest: None,
            solutions: u64::MAX,
            memory: Controls::DEFAULT_MEMORY_LIMIT,
            cancel: None,
        }
    }
}

impl<'a> Controls<'a> {
    /// The memory limit unless another is set: 4 GiB.
    pub const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

    /// How deep a tree search with no depth limit goes before it suspects a cycle and ends with
    /// [`Stop::TooDeep`](crate::Stop::TooDeep).
    pub const DEPTH_CAP: usize = 2_000_000;

    /// No limits but the default one on memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops once `limit` has passed.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops after `limit` moves have been applied. Tree searches apply no more than that;
    /// searches that remember states first finish the states that they are expanding.
    pub fn node_limit(mut self, limit: u64) -> Self {
        self.limits.nodes = limit;
        self
    }

    /// Follows no path beyond `limit` moves.
    pub fn depth_limit(mut self, limit: usize) -> Self {
        (self.limits.depth, self.limits.deepest) = (Some(limit), Some(limit));
        self
    }

    /// Stops after `limit` solutions.
    ///
    /// To meet exactly that many, a parallel search runs on one thread, except for `all` and
    /// `for_each`.
    pub fn solution_limit(mut self, limit: u64) -> Self {
        self.limits.solutions = limit;
        self
    }

    /// Stops before the engine's frontier, tables and collected solutions pass `bytes`.
    ///
    /// States that own heap memory should say so in [`heap_size`](crate::Problem::heap_size).
    pub fn memory_limit(mut self, bytes: u64) -> Self {
        self.limits.memory = bytes;
        self
    }

    /// Stops when `handle` is cancelled.
    pub fn cancel_on(mut self, handle: &Cancel) -> Self {
        self.limits.cancel = Some(handle.clone());
        self
    }

    /// Calls `report` about once each `interval`, on the thread that started the search.
    pub fn on_progress(
        mut self,
        interval: Duration,
        report: impl FnMut(&Progress) + Send + 'a,
    ) -> Self {
        let callback = Arc::new(Mutex::new((Instant::now(), Box::new(report) as Callback<'a>)));
        self.reporter =
            Some(Reporter { interval, callback, earlier: Stats::default(), span: 0.0..1.0 });
        self
    }

    /// The same controls, with the time, nodes and solutions in `spent` taken off their limits,
    /// and added to the progress reports.
    pub fn after(&self, spent: &Stats) -> Self {
        let less = |limit: u64, used| match limit {
            u64::MAX => limit,
            _ => limit.saturating_sub(used),
        };
        let mut rest = self.clone();
        rest.limits.time = self.limits.time.map(|time| time.saturating_sub(spent.elapsed));
        rest.limits.nodes = less(self.limits.nodes, spent.nodes);
        rest.limits.solutions = less(self.limits.solutions, spent.solutions);
        if let Some(reporter) = &mut rest.reporter {
            reporter.earlier += *spent;
        }
        rest
    }

    /// Says that the search is only this `part` of a larger job, so that progress is reported for
    /// the whole job. With `0.5..1.0`, a search that is half done reports 0.75.
    pub fn covering(mut self, part: Range<f64>) -> Self {
        if let Some(reporter) = &mut self.reporter {
            reporter.span = reporter.within_span(part.start)..reporter.within_span(part.end);
        }
        self
    }

    /// The node limit in force; `u64::MAX` where there is none.
    pub fn node_budget(&self) -> u64 {
        self.limits.nodes
    }

    /// The memory limit in force, in bytes, for code that plans a search to fit it.
    pub fn memory_budget(&self) -> u64 {
        self.limits.memory
    }
}

impl fmt::Debug for Controls<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Controls").field("limits", &self.limits).finish_non_exhaustive()
    }
}
