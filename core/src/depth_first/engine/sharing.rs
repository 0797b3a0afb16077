//! Shares a round's segments among threads. It knows them only by number, so it is compiled once.
//!
//! Workers wait for each other only at the end of a round. A worker with no work left counts itself
//! idle and returns. A busy worker notices that when it next draws nodes, splits its segment, and
//! spawns a worker for the later half. So the root's moves are shared out first, and lopsided trees
//! are split wherever the work turns out to be.

use std::sync::{Mutex, atomic::Ordering::Relaxed};

use super::budget::{Round, Status};
use crate::control::lock;

/// With this many bytes of results waiting their turn, or a quarter of the memory limit, only the
/// earliest segment goes on.
const MAX_BACKLOG: u64 = 64 << 20;
/// After this many splits for each worker a round ends, so that finished segments are merged.
const SPLITS_PER_ROUND: usize = 64;

/// How one segment stands.
pub(super) struct Slot {
    pub number: usize,
    /// `None` while a worker has the segment.
    pub status: Option<Status>,
    /// The bytes of its results that wait for delivery.
    pub backlog: usize,
}

/// Splits a segment if it can, and returns the number of the later part.
type Split<'a> = &'a mut dyn FnMut() -> Option<usize>;
/// Runs the segment of some number for as long as it can go on. At each pause it offers a `Split`.
type Run<'a> = &'a (dyn Fn(usize, &dyn Fn(Split<'_>)) -> Slot + Sync);

/// Does one round. The slots, both those given and those returned, are in move order.
pub(super) fn share_out(slots: Vec<Slot>, round: &Round<'_>, run: Run<'_>) -> Vec<Slot> {
    let ready = slots.iter().filter(|slot| slot.status == Some(Status::Ready)).count();
    let starting = ready.clamp(1, round.workers);
    round.idle.store(round.workers - starting, Relaxed);
    let split_limit = slots.len() + SPLITS_PER_ROUND * round.workers;
    let workers = SharedRound { round, run, slots: Mutex::new(slots), split_limit };
    rayon::in_place_scope(|scope| {
        for _ in 1..starting {
            scope.spawn(|scope| workers.work(scope));
        }
        workers.work(scope);
    });
    std::mem::take(&mut lock(&workers.slots))
}

struct SharedRound<'a> {
    round: &'a Round<'a>,
    run: Run<'a>,
    slots: Mutex<Vec<Slot>>,
    split_limit: usize,
}

impl SharedRound<'_> {
    fn work<'scope>(&'scope self, scope: &rayon::Scope<'scope>) {
        let _stops_the_others = EndOnPanic(self.round);
        while let Some(number) = self.take_earliest() {
            self.put_back((self.run)(number, &|split| {
                if self.share(number, split) {
                    scope.spawn(|scope| self.work(scope));
                }
            }));
        }
        self.round.idle.fetch_add(1, Relaxed);
    }

    fn take_earliest(&self) -> Option<usize> {
        let mut slots = lock(&self.slots);
        let (congested, mut is_earliest) = (self.is_congested(&slots), true);
        for slot in slots.iter_mut() {
            match slot.status {
                _ if self.round.is_over() || (congested && !is_earliest) => break,
                Some(Status::Halted(_) | Status::Stuck(_)) => break,
                Some(Status::Ready) => return slot.status.take().map(|_| slot.number),
                Some(Status::Done) => {}
                Some(Status::Waiting) | None => is_earliest = false,
            }
        }
        None
    }

    fn put_back(&self, slot: Slot) {
        let mut slots = lock(&self.slots);
        let at = position(&slots, slot.number);
        let needs_the_caller = match slot.status {
            Some(Status::Waiting) => slots[..at].iter().all(|it| it.status == Some(Status::Done)),
            status => matches!(status, Some(Status::Halted(_) | Status::Stuck(_))),
        };
        if needs_the_caller {
            self.round.end();
        }
        slots[at] = slot;
    }

    /// Splits segment `number` for an idle worker. Returns whether one is to be spawned.
    fn share(&self, number: usize, split: Split<'_>) -> bool {
        let idle = &self.round.idle;
        if idle.fetch_update(Relaxed, Relaxed, |idle| idle.checked_sub(1)).is_err() {
            return false;
        }
        if self.is_congested(&lock(&self.slots)) {
            // The worker stays out for the rest of the round, as it could take nothing.
            return false;
        }
        let Some(later) = split() else {
            idle.fetch_add(1, Relaxed);
            return false;
        };
        let mut slots = lock(&self.slots);
        let at = position(&slots, number);
        slots.insert(at + 1, Slot { number: later, status: Some(Status::Ready), backlog: 0 });
        if slots.len() >= self.split_limit {
            self.round.end();
        }
        true
    }

    fn is_congested(&self, slots: &[Slot]) -> bool {
        slots.iter().map(|slot| slot.backlog).sum::<usize>() as u64
            > MAX_BACKLOG.min(self.round.limits.memory / 4)
    }
}

fn position(slots: &[Slot], number: usize) -> usize {
    slots.iter().position(|slot| slot.number == number).expect("a taken segment keeps its slot")
}

struct EndOnPanic<'a>(&'a Round<'a>);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.end();
        }
    }
}
