//! Nodes are handed to workers in batches, so that all checking happens off the hot path.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::control::{BatchSize, Cancel, Controls, Instant, Limits, Monitor, Stop};

/// How a stretch of work stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ready,
    /// Waiting for its results to be delivered.
    Waiting,
    Done,
    /// Ended the search at its place in move order; later segments are void.
    Halted(Stop),
    /// Cannot go on, but has lost nothing.
    Stuck(Stop),
}

/// What the workers of one round share.
pub(crate) struct Round<'a> {
    pub limits: &'a Limits,
    pub workers: usize,
    pub reports_progress: bool,
    /// Whether the work that is left may be saved.
    pub keeps_paths: bool,
    /// How many more bytes each worker may take.
    pub room: u64,
    /// How many bytes of `room` the segments that have paused in this round have taken.
    pub grown: AtomicIsize,
    /// Workers that have no work left, and would take a share of another's work.
    pub idle: AtomicUsize,
    length: Duration,
    nodes_left: Option<AtomicU64>,
    over: AtomicBool,
    /// When the round began, where that is known without reading the clock.
    known_start: Option<Instant>,
    /// When the round began, if there is no `known_start`. The first worker to read the clock sets
    /// it.
    began: OnceLock<Instant>,
}

impl<'a> Round<'a> {
    #[inline]
    pub fn new(monitor: &'a Monitor<'_>, workers: usize) -> Self {
        let limits = &monitor.limits;
        let nodes_left = limits.nodes.saturating_sub(monitor.nodes);
        Round {
            limits,
            workers,
            reports_progress: monitor.reports_progress(),
            keeps_paths: false,
            room: limits.memory,
            grown: AtomicIsize::new(0),
            idle: AtomicUsize::new(0),
            length: monitor.round_length(),
            nodes_left: (limits.nodes != u64::MAX).then_some(AtomicU64::new(nodes_left)),
            over: AtomicBool::new(false),
            known_start: monitor.just_began().filter(|_| workers == 1),
            began: OnceLock::new(),
        }
    }

    #[inline]
    pub fn end(&self) {
        self.over.store(true, Relaxed);
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }

    #[inline]
    fn began(&self, now: Instant) -> Instant {
        self.known_start.unwrap_or_else(|| *self.began.get_or_init(|| now))
    }

    #[inline]
    fn take_nodes(&self, wanted: u64) -> Option<u64> {
        let Some(left) = &self.nodes_left else { return Some(wanted) };
        let take = |left: u64| (left > 0).then(|| left.saturating_sub(wanted));
        left.fetch_update(Relaxed, Relaxed, take).ok().map(|before| before.min(wanted))
    }
}

/// One worker's nodes and memory, for one stretch of work.
pub(crate) struct Budget<'a> {
    pub round: &'a Round<'a>,
    batch_size: &'a mut BatchSize,
    /// All the nodes handed out so far.
    pub drawn: u64,
    most_bytes: u64,
}

impl<'a> Budget<'a> {
    /// For work that holds `bytes` now.
    #[inline]
    pub fn new(round: &'a Round<'a>, batch_size: &'a mut BatchSize, bytes: usize) -> Self {
        let room = round.room.saturating_sub(round.grown.load(Relaxed).max(0) as u64);
        Budget { round, batch_size, drawn: 0, most_bytes: room.saturating_add(bytes as u64) }
    }

    /// What is left for anything else, where the work holds `bytes`.
    #[inline]
    pub fn room(&self, bytes: usize) -> u64 {
        self.most_bytes.saturating_sub(bytes as u64)
    }

    /// Why work that has grown to this size must pause, if it must. Memory is the sum over all
    /// workers, so it is judged between rounds.
    #[inline]
    pub fn check_growth(&self, bytes: usize, suspect_depth: usize) -> Option<Status> {
        if self.round.limits.depth.is_none() && suspect_depth > Controls::DEPTH_CAP {
            return Some(Status::Stuck(Stop::TooDeep));
        }
        (bytes as u64 > self.most_bytes).then(|| self.round.end()).map(|()| Status::Ready)
    }

    /// Whether the round is over, or another worker wants a share.
    #[inline]
    pub fn must_pause(&self, now: Instant) -> bool {
        let (round, began) = (self.round, self.round.began(now));
        let cancelled = round.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        if cancelled || now.duration_since(began) >= round.length {
            round.end();
        }
        round.is_over() || round.idle.load(Relaxed) > 0
    }

    /// The next batch of nodes; `None` when the round is over or another worker wants a share.
    /// Neither reason refuses the first batch, so that every stretch of work makes progress.
    #[inline]
    pub fn draw(&mut self) -> Option<u64> {
        let round = self.round;
        if self.drawn == 0 {
            let now = round.known_start.unwrap_or_else(Instant::now);
            round.began(now);
            self.batch_size.resume(now);
        } else {
            let now = Instant::now();
            self.batch_size.next(now);
            if self.must_pause(now) {
                return None;
            }
        }
        let nodes = round.take_nodes(self.batch_size.size());
        match nodes {
            Some(nodes) => self.drawn += nodes,
            None => round.end(),
        }
        nodes
    }
}
