//! The server behind `view`.
//!
//! It keeps nothing between requests: each names its node by a path of move indices. One thread
//! speaks HTTP, and hands the page's questions to a few workers, which alone call the puzzle.
//!
//! | Module | Job |
//! |---|---|
//! | `viewer` | The puzzle, and what kind of node a state is |
//! | `position`, `sizes`, `steps` | The tree around a node; the sizes of subtrees; depth-first search, step by step |
//! | `request` | What the page may ask |
//! | `page`, `http` | The page's files; the server and its guards |

mod http;
mod page;
mod position;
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

pub use viewer::{DEEPEST, Viewer};

/// Enough that a long search leaves the page free to move about.
const WORKERS: u64 = 4;
const WORKER_STACK: usize = 8 << 20;
const LONGEST_QUEUE: usize = 64;
/// How long after its time limit a search is taken to be stuck inside the puzzle.
const GRACE: Duration = Duration::from_secs(5);

/// Serves the page until a signal ends the program.
pub fn serve(listener: TcpListener, viewer: &Viewer<'_>) -> anyhow::Result<Infallible> {
    let (queue, requests) = mpsc::sync_channel::<http::Job>(LONGEST_QUEUE);
    let requests = Mutex::new(requests);
    let next = || requests.lock().unwrap_or_else(PoisonError::into_inner).recv();
    let work = || {
        // Each search stays on its worker's thread, in a pool of that thread alone.
        let _pool = ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
        while let Ok(job) = next() {
            if !job.cancel.is_cancelled() {
                let controls = Controls::new().cancel_on(&job.cancel).time_limit(viewer.time_limit);
                let controls = controls.memory_limit(viewer.memory_limit / WORKERS);
                let _ = job.reply.send(request::answer(viewer, &job.body, controls));
            }
        }
    };
    thread::scope(move |scope| {
        for _ in 0..WORKERS {
            let worker = thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, work);
            worker.context("cannot start a thread")?;
        }
        Ok(http::serve(listener, queue, viewer.time_limit.saturating_add(GRACE))?)
    })
}
