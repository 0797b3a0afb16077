//! A rayon pool whose threads start when work turns out to need them. Starting them takes longer
//! than many commands do.

use std::io;
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// The threads that have not started. Until they do, the pool's first thread does their work.
pub struct Workers(Mutex<Vec<ThreadBuilder>>);

impl Workers {
    /// A pool of `threads`, or of one for each core. If the calling thread `joins` it, that spares
    /// starting any; but a thread can never leave a pool.
    pub fn pool(
        threads: Option<usize>,
        joins: bool,
    ) -> Result<(ThreadPool, Workers), ThreadPoolBuildError> {
        let (builder, mut waiting) =
            (ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)), Vec::new());
        let hold_back = |thread| {
            waiting.push(thread);
            Ok(())
        };
        let pool = match joins {
            true => builder.use_current_thread().spawn_handler(hold_back).build()?,
            false => builder.build()?,
        };
        Ok((pool, Workers(Mutex::new(waiting))))
    }

    pub fn start(&self) -> io::Result<()> {
        let mut waiting = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let spawn = |thread: ThreadBuilder| std::thread::Builder::new().spawn(|| thread.run());
        waiting.drain(..).try_for_each(|thread| spawn(thread).map(drop))
    }
}
