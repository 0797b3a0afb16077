//! Expanding a layer of states a batch at a time, within the limits.
//!
//! [`Batches`] sizes each batch from what the earlier batches took. That cannot foresee a state
//! with a million moves, so a [`Guard`] also checks the limits while the batch runs.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::{BatchSize, Cancel, Instant, Monitor, Stop, growth, reserve};

const BATCH_TIME: Duration = Duration::from_millis(10);
/// A batch is planned to take no more than one part in this many of the memory that is left.
const ROOM_PER_BATCH: u64 = 4;
/// A thread looks at the limits about this often, and at the latest after the number of moves
/// below.
const LOOK_EVERY: Duration = Duration::from_micros(500);
const MOST_MOVES_PER_LOOK: u64 = 1 << 12;
/// Threads contend for the count of free memory, so each thread may take one part in this many
/// before it updates that count.
const UNANNOUNCED_SHARE: u64 = 1 << 10;

pub(crate) struct Batches {
    size: BatchSize,
    /// The most moves and bytes that a parent has had, on average over a batch.
    branching: u64,
    parent_bytes: u64,
    moves_per_look: u64,
}

impl Batches {
    /// No batch has more than `largest` parents.
    pub fn new(largest: u64) -> Self {
        let size = BatchSize::new(4, largest, BATCH_TIME);
        Batches { size, branching: 1, parent_bytes: 1, moves_per_look: 8 }
    }

    /// How many of the `left` parents to give `threads` next, where the search holds `bytes`.
    pub fn begin(
        &mut self,
        monitor: &Monitor<'_>,
        left: usize,
        bytes: usize,
        threads: usize,
    ) -> Result<(usize, Guard), Stop> {
        monitor.check()?;
        let guard = self.guard(monitor, bytes)?;
        self.size.aim = BATCH_TIME.min(monitor.longest_round);
        let fitting = (guard.room() / ROOM_PER_BATCH / self.parent_bytes).max(1);
        let affordable = (monitor.limits.nodes - monitor.nodes).div_ceil(self.branching);
        let wanted = self.size.size().max(threads as u64);
        Ok((wanted.min(left as u64).min(fitting).min(affordable) as usize, guard))
    }

    /// A guard for work that begins now, where the search holds `bytes`.
    pub fn guard(&self, monitor: &Monitor<'_>, bytes: usize) -> Result<Guard, Stop> {
        let room = monitor.room(bytes)?;
        Ok(Guard {
            cancel: monitor.limits.cancel.clone(),
            deadline: monitor.deadline(),
            began: Instant::now(),
            moves_per_look: self.moves_per_look,
            first_room: room,
            room: room.into(),
            stop: OnceLock::new(),
        })
    }

    /// Learns from a batch that made `nodes` moves of `parents` states.
    pub fn end(&mut self, guard: &Guard, parents: usize, nodes: u64) {
        let (now, parents) = (Instant::now(), parents as u64);
        self.size.resume(guard.began);
        self.size.end_batch(now, parents >= self.size.size());
        self.branching = self.branching.max(nodes.div_ceil(parents));
        self.parent_bytes = self.parent_bytes.max((guard.first_room - guard.room()) / parents);
        let looks = (now - guard.began).div_duration_f64(LOOK_EVERY);
        let most = MOST_MOVES_PER_LOOK.min(4 * self.moves_per_look);
        self.moves_per_look = ((nodes.max(parents) as f64 / looks) as u64).clamp(1, most);
    }
}

/// The limits, as the threads of one batch share them.
pub(crate) struct Guard {
    cancel: Option<Cancel>,
    deadline: Option<Instant>,
    began: Instant,
    moves_per_look: u64,
    first_room: u64,
    room: AtomicU64,
    stop: OnceLock<Stop>,
}

impl Guard {
    /// The bytes that are still free.
    #[inline]
    pub fn room(&self) -> u64 {
        self.room.load(Relaxed)
    }

    /// Why the batch was cut short, if it was. Its work is then incomplete.
    #[inline]
    pub fn result(&self) -> Result<(), Stop> {
        self.stop.get().map_or(Ok(()), |&stop| Err(stop))
    }

    #[inline]
    pub fn meter(&self) -> Meter<'_> {
        let most_bytes = (self.room() / UNANNOUNCED_SHARE) as usize;
        Meter { guard: self, moves_left: self.moves_per_look, bytes: 0, most_bytes }
    }

    /// Takes `bytes`, and looks at the limits. Returns how many moves may be made before the next
    /// look, which is none once the batch is cut short.
    #[cold]
    pub fn take(&self, bytes: usize) -> u64 {
        let take = |room: u64| room.checked_sub(bytes as u64);
        let stop = if self.stop.get().is_some() {
            return 0;
        } else if self.room.fetch_update(Relaxed, Relaxed, take).is_err() {
            Stop::MemoryLimit
        } else if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Stop::Cancelled
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Stop::TimeLimit
        } else {
            return self.moves_per_look;
        };
        self.cut_short(stop);
        0
    }

    /// Makes room in `list` for `more` items, if the memory limit allows that.
    pub fn reserve<T>(&self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let spare = list.capacity() - list.len();
        if spare < more {
            self.take((growth::<T>(list.len()).max(more) - spare) * size_of::<T>());
            self.result()?;
        }
        reserve(list, more)
    }

    pub fn cut_short(&self, stop: Stop) {
        self.stop.get_or_init(|| stop);
    }
}

/// One thread's count of its moves and bytes, which goes to the guard now and then.
#[derive(Clone)]
pub(crate) struct Meter<'g> {
    guard: &'g Guard,
    moves_left: u64,
    bytes: usize,
    most_bytes: usize,
}

impl Meter<'_> {
    /// Whether one more move, or other call of the puzzle, may be made.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        if self.moves_left == 0 {
            self.moves_left = self.guard.take(std::mem::take(&mut self.bytes));
            if self.moves_left == 0 {
                return false;
            }
        }
        self.moves_left -= 1;
        true
    }

    /// How many moves take about as long as a thread may go without a look at the limits.
    #[inline(always)]
    pub fn moves_per_look(&self) -> u64 {
        self.guard.moves_per_look
    }

    /// Whether so many `bytes` are too small a share of the free memory to tell the guard of at once.
    #[inline(always)]
    pub fn is_negligible(&self, bytes: usize) -> bool {
        bytes <= self.most_bytes
    }

    /// Hears of moves that were made without `tick`.
    #[inline(always)]
    pub fn spend(&mut self, moves: u64) {
        self.moves_left = self.moves_left.saturating_sub(moves);
    }

    #[inline(always)]
    pub fn take(&mut self, bytes: usize) {
        self.bytes += bytes;
        if self.bytes > self.most_bytes {
            self.moves_left = 0;
        }
    }

    /// Reports to the guard the bytes that this thread has not reported yet.
    #[inline(always)]
    pub fn finish(self) {
        self.guard.take(self.bytes);
    }
}
