//! The server behind `view`.
//!
//! It keeps nothing between requests: each names its node by a path of move indices. One thread
//! speaks HTTP, and hands the page's questions to the workers, which alone call the puzzle.
//!
//! | Module | Job |
//! |---|---|
//! | `viewer` | The puzzle, and what kind of node a state is |
//! | `position`, `sizes`, `steps` | The tree around a node; the sizes of subtrees; depth-first search, step by step |
//! | `debug_text` | The text of a state that has no label |
//! | `request`, `queue` | What the page may ask; which workers answer it |
//! | `page`, `http` | The page's files; the server and its guards |

mod debug_text;
mod http;
mod page;
mod position;
mod queue;
mod request;
mod sizes;
mod steps;
mod viewer;

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::{Mutex, PoisonError, mpsc};
use std::{thread, time::Duration};

use anyhow::Context as _;
use ransack::Controls;
use rayon::ThreadPoolBuilder;

use queue::{Job, Queue, Work};
pub use viewer::{DEEPEST, Viewer};

const WORKER_STACK: usize = 8 << 20;
/// How long after its time limit a search is taken to be stuck inside the puzzle.
const GRACE: Duration = Duration::from_secs(5);

/// Serves the page until a signal ends the program.
pub fn serve(listener: TcpListener, viewer: &Viewer<'_>) -> anyhow::Result<Infallible> {
    let (sender, jobs) = mpsc::channel::<Job>();
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv();
    let work = || {
        // Each search stays on its worker's thread, in a pool of that thread alone.
        let _pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        while let Ok(job) = next() {
            let controls = Controls::new().cancel_on(&job.cancel).time_limit(viewer.time_limit);
            let controls = controls.memory_limit(job.request.work().memory(viewer.memory_limit));
            let _ = job.reply.send(request::answer(viewer, job.request, controls));
        }
    };
    thread::scope(move |scope| {
        for _ in 0..Work::ALL.map(Work::workers).iter().sum() {
            let worker = thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, work);
            worker.context("cannot start a thread")?;
        }
        Ok(http::serve(listener, Queue::new(sender, viewer.time_limit.saturating_add(GRACE)))?)
    })
}
