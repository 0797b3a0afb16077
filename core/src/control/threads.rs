//! Who does the work.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, available_parallelism};
use std::{num::NonZero, time::Duration};

use super::Instant;

/// A round ends only when every worker has had a turn on a core, so far more workers than cores
/// would mostly wait.
const MOST_WORKERS_PER_CORE: usize = 4;
/// Tasks differ in size, so each thread takes several small portions of them.
const PORTIONS_PER_THREAD: usize = 16;
const STAY_AWAKE: Duration = Duration::from_millis(1);

/// Runs on the calling thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sequential;

/// Runs in the current rayon pool.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Parallel;

pub(crate) trait Threads: Copy + 'static {
    const MARKER: Self;
    const IS_PARALLEL: bool;

    /// How many to use now.
    fn count(self) -> usize;
}

impl Threads for Sequential {
    const MARKER: Self = Sequential;
    const IS_PARALLEL: bool = false;

    #[inline]
    fn count(self) -> usize {
        1
    }
}

impl Threads for Parallel {
    const MARKER: Self = Parallel;
    const IS_PARALLEL: bool = true;

    fn count(self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| available_parallelism().map_or(usize::MAX, NonZero::get));
        match rayon::current_num_threads() {
            // Counting the cores reads files, which takes longer than a small search.
            few @ ..=MOST_WORKERS_PER_CORE => few,
            many => many.min(CORES.saturating_mul(MOST_WORKERS_PER_CORE)),
        }
    }
}

type Run<'r, P, Shared, Task> = &'r (dyn Fn(&P, &Shared, &mut Task) + Sync);

/// Threads that can do a list of tasks, each of which reads the puzzle and something `Shared`.
pub(crate) trait Workers<P, Shared, Task>: Threads {
    fn each(self, problem: &P, shared: &Shared, tasks: &mut [Task], run: Run<'_, P, Shared, Task>);
}

impl<P, Shared, Task> Workers<P, Shared, Task> for Sequential {
    #[inline]
    fn each(self, problem: &P, shared: &Shared, tasks: &mut [Task], run: Run<'_, P, Shared, Task>) {
        for task in tasks {
            run(problem, shared, task);
        }
    }
}

impl<P: Sync, Shared: Sync, Task: Send> Workers<P, Shared, Task> for Parallel {
    fn each(self, problem: &P, shared: &Shared, tasks: &mut [Task], run: Run<'_, P, Shared, Task>) {
        let threads = if tasks.len() > 1 { self.count().min(tasks.len()) } else { 1 };
        if threads == 1 {
            return Sequential.each(problem, shared, tasks, run);
        }
        let portions =
            Mutex::new(tasks.chunks_mut(tasks.len().div_ceil(PORTIONS_PER_THREAD * threads)));
        let next = || lock(&portions).next();
        on_threads(threads, &|| {
            while let Some(portion) = next() {
                Sequential.each(problem, shared, portion, run);
            }
        });
    }
}

/// Calls `work` on this thread and on others of the pool. It keeps rayon out of generic code.
fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    /// Counts the calls, so that a waiting worker can tell that there is more to do.
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    let call = CALLS.fetch_add(1, Relaxed).wrapping_add(1);
    let (caller, working) = (thread::current().id(), AtomicUsize::new(0));
    rayon::in_place_scope(|scope| {
        for _ in 1..threads {
            scope.spawn(|_| {
                working.fetch_add(1, Relaxed);
                work();
                working.fetch_sub(1, Relaxed);
                let is_needed =
                    move || CALLS.load(Relaxed) != call || thread::current().id() == caller;
                rayon::spawn(move || stay_awake(is_needed));
            });
        }
        work();
        stay_awake(|| working.load(Relaxed) == 0);
    });
}

/// Waits briefly for `is_over`, without sleeping. Batches follow one another closely, and waking a
/// thread for each is slow; some kernels then even keep both threads on one core.
fn stay_awake(is_over: impl Fn() -> bool) {
    let began = Instant::now();
    while !is_over() && began.elapsed() < STAY_AWAKE {
        thread::yield_now();
    }
}

/// A panic under one of the engine's locks reaches the caller anyway, so poison is ignored.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
